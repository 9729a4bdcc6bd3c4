//! Plays, expanded so that a turn is one lookup a roll and no branch.
//!
//! Turns are played a level at a time: all the throws of six dice, then those of five, and so on.
//! [`rows`] says what the lookups give. [`loads`] and [`shuffles`] are two ways to make them. Plays
//! that have no rows are left to [`plays`].

mod draws;
mod levels;
mod loads;
mod plays;
mod rows;
mod shortlists;
mod shuffles;

use std::sync::{Arc, OnceLock};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::Kernel;
use super::dealing::{BLOCK, Throws};
use crate::game::{Clock, Holding, MOST_RANKS, Rank, Rules};
use crate::strategy::Play;
use loads::{LoadTable, State};
pub(crate) use plays::Plays;
use rows::Rows;
use shuffles::{STRETCH, ShuffleTable};

/// What a table gives for a finished turn.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Rank,
    /// The rolls that it used, in the place of a rank.
    Rolls,
}

impl Reading {
    fn of(self, rules: &Rules, finished: Holding) -> u8 {
        if self == Self::Rolls { finished.rolls } else { rules.rank_of(finished.kept).0 }
    }
}

/// Some plays, as many as fit expanded. Where a roll may keep nothing, none is.
pub(crate) struct PlayTable {
    pub plays: Arc<Plays>,
    loads: LoadTable,
    /// Each play's first state, or 0 if it was not expanded.
    starts: Vec<State>,
    reading: Reading,
    /// The plays that set a cap again, to be read for that. A state has no room for both.
    caps: Option<Box<Self>>,
}

/// A play for each target, ready to use on many turns.
pub(crate) struct PlaysByTarget {
    plays: [u16; MOST_RANKS],
    /// Their first states, low bytes and then high ones, if all were expanded.
    starts: Option<[[u8; MOST_RANKS]; 2]>,
}

/// One play, ready to use on many turns.
pub(crate) struct OnePlay {
    play: usize,
    shuffles: OnceLock<Option<ShuffleTable>>,
}

impl OnePlay {
    pub fn new(play: usize) -> Self {
        Self { play, shuffles: OnceLock::new() }
    }
}

impl PlaysByTarget {
    pub fn play_for(&self, target: Rank) -> usize {
        self.plays[target.index() % MOST_RANKS].into()
    }

    /// The play, if it is the same for every target.
    pub fn only_play(&self) -> Option<usize> {
        (self.plays == [self.plays[0]; MOST_RANKS]).then_some(self.plays[0].into())
    }
}

impl PlayTable {
    /// Expands the plays that `wanted` lists, in its order, until the table is full.
    pub fn new(plays: &Arc<Plays>, wanted: impl IntoIterator<Item = usize>) -> Self {
        let rules = plays.rules();
        let wanted: Vec<usize> = wanted.into_iter().filter(|_| rules.must_keep()).collect();
        let opening = wanted.iter().copied().filter(|&play| plays[play].clock() == Clock::SetsCap);
        let caps =
            rules.leader_caps().then(|| Box::new(Self::reading(Reading::Rolls, plays, opening)));
        Self { caps, ..Self::reading(Reading::Rank, plays, wanted) }
    }

    fn reading(
        reading: Reading,
        plays: &Arc<Plays>,
        wanted: impl IntoIterator<Item = usize>,
    ) -> Self {
        let rules = plays.rules();
        let (mut rows, mut roots) = (Rows::default(), vec![None; plays.len()]);
        let mut counts = rows.counts();
        for play in wanted.into_iter().filter(|&play| !matches!(*plays[play], Play::Mixed(_))) {
            let root = roots[play].unwrap_or_else(|| rows.add(&plays[play], rules, reading));
            if !LoadTable::holds(rows.counts()) {
                break;
            }
            (roots[play], counts) = (Some(root), rows.counts());
        }
        let loads = LoadTable::new(&rows, counts, rules.dice());
        let starts =
            roots.into_iter().map(|root| root.map_or(0, |root| loads.state(root))).collect();
        Self { plays: Arc::clone(plays), loads, starts, reading, caps: None }
    }

    /// Where the first seat sets a cap: a table that gives each turn's rolls in place of its rank.
    pub fn caps(&self) -> Option<&Self> {
        self.caps.as_deref()
    }

    #[cfg(test)]
    pub fn expanded(&self) -> usize {
        self.starts.iter().filter(|&&start| start > 0).count()
    }

    fn start(&self, play: usize) -> Option<State> {
        Some(self.starts[play]).filter(|&start| start > 0)
    }

    pub fn by_target(&self, plays: [u16; MOST_RANKS]) -> PlaysByTarget {
        let starts: Option<Vec<State>> =
            plays.iter().map(|&play| self.start(play.into())).collect();
        let bytes = |starts: Vec<State>| {
            [0, 1].map(|byte| std::array::from_fn(|rank| starts[rank].to_ne_bytes()[byte]))
        };
        PlaysByTarget { plays, starts: starts.map(bytes) }
    }

    /// Plays every turn alike.
    pub fn play_alike(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        single: &OnePlay,
        ranks: &mut [Rank],
    ) {
        let shuffles = || {
            single
                .shuffles
                .get_or_init(|| {
                    ShuffleTable::new(&self.plays[single.play], self.plays.rules(), self.reading)
                })
                .as_ref()
        };
        let start = self.start(single.play);
        match (
            (kernel.shuffles && start.is_some() && dice.len().is_multiple_of(STRETCH))
                .then(shuffles)
                .flatten(),
            start,
        ) {
            (Some(shuffles), _) => shuffles.play(kernel, dice, ranks),
            (None, Some(start)) => self.loads.play(kernel, dice, &mut [start; BLOCK], ranks),
            (None, None) => self.play_each(kernel, dice, |_| single.play, ranks),
        }
    }

    /// Plays each turn with the play for its target.
    pub fn play_by_target(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        by_target: &PlaysByTarget,
        targets: &[Rank; BLOCK],
        ranks: &mut [Rank],
    ) {
        let Some(starts) = &by_target.starts else {
            return self.play_each(kernel, dice, |turn| by_target.play_for(targets[turn]), ranks);
        };
        let mut states = [0; BLOCK];
        dispatch!(kernel.level, simd => first_states(simd, starts, targets, &mut states));
        self.loads.play(kernel, dice, &mut states, ranks);
    }

    /// Plays each turn with the play that `choose` gives for it.
    pub fn play_each(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        choose: impl Fn(usize) -> usize,
        ranks: &mut [Rank],
    ) {
        let (mut states, mut count) = ([0; BLOCK], 0);
        for (turn, state) in states.iter_mut().enumerate().take(dice.len()) {
            *state = self.starts[choose(turn)];
        }
        if states[..dice.len()].contains(&0) {
            let mut others = [0; BLOCK];
            for (turn, &state) in states.iter().enumerate().take(dice.len()) {
                others[count % BLOCK] = turn as u16;
                count += usize::from(state == 0);
            }
            // A state may be a rank, so a turn played some other way joins the others finished.
            self.plays.play(self.reading, dice, &others[..count], &choose, |turn, reading| {
                states[turn % BLOCK] = reading.into()
            });
        }
        if count == dice.len() {
            return ranks
                .iter_mut()
                .zip(states)
                .for_each(|(rank, state)| *rank = Rank(state as u8));
        }
        self.loads.play(kernel, dice, &mut states, ranks);
    }
}

#[inline(always)]
fn first_states<S: Simd>(
    simd: S,
    starts: &[[u8; MOST_RANKS]; 2],
    targets: &[Rank; BLOCK],
    states: &mut [State; BLOCK],
) {
    let (low, high) =
        (u8x64::load_array_ref(simd, &starts[0]), u8x64::load_array_ref(simd, &starts[1]));
    let (targets, states): (&[[u8; 64]], &mut [[[u8; 64]; 2]]) =
        (bytemuck::cast_slice(targets), bytemuck::cast_slice_mut(states));
    for (states, targets) in states.iter_mut().zip(targets) {
        let targets = u8x64::load_array_ref(simd, targets);
        let (low, high) = (low.swizzle_dyn(targets), high.swizzle_dyn(targets));
        *states = [low.zip_low(high).to_array(), low.zip_high(high).to_array()];
    }
}
