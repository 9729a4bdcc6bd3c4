//! Plays, expanded so that a turn is one lookup a roll and no branch.
//!
//! Turns are played a level at a time: all the throws of six dice, then those of five, and so on.
//! [`rows`] says what the lookups give. [`loads`] and [`shuffles`] are two ways to make them. Plays
//! that have no such rows are left to [`keeps`], which is slower and can play any.

mod by_target;
mod keeps;
mod loads;
mod places;
mod plays;
mod reading;
mod rows;
mod shuffles;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock, OnceLock};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x32};

use super::dealing::{BLOCK, Throws, VECTOR};
use super::kernel::Kernel;
use crate::game::{MOST_RANKS, Rank};
use crate::strategy::Play;
pub(crate) use by_target::PlaysByTarget;
use by_target::Starts;
use keeps::KeepTable;
use loads::LoadTable;
use places::State;
pub(crate) use plays::Plays;
use reading::Reading;
use rows::Rows;
use shuffles::{ShuffleTable, TURNS_AT_ONCE};

/// In the place of a play's first state. No play starts there, since it is a rank.
const NOT_EXPANDED: State = 0;

/// The number of each turn of a block.
static EVERY_TURN: LazyLock<[u16; BLOCK]> =
    LazyLock::new(|| std::array::from_fn(|turn| turn as u16));

/// Some plays. As many as fit are expanded, unless they have chance or a roll may keep nothing.
pub(crate) struct PlayTable {
    pub plays: Arc<Plays>,
    loads: LoadTable,
    /// Each play's first state.
    starts: Vec<State>,
    has_expanded: bool,
    reading: Reading,
    /// The plays that set a cap again, to be read for that. A state has no room for both.
    caps: Option<Box<Self>>,
}

/// One play, ready to use on many turns.
pub(crate) struct OnePlay {
    play: usize,
    /// Made when first wanted, and absent if the play has too many rows.
    shuffles: OnceLock<Option<ShuffleTable>>,
}

impl OnePlay {
    pub fn new(play: usize) -> Self {
        Self { play, shuffles: OnceLock::new() }
    }
}

impl PlayTable {
    /// Expands the plays that `wanted` lists, in its order, until the table is full.
    pub fn new(plays: &Arc<Plays>, wanted: impl IntoIterator<Item = usize>) -> Self {
        let rules = plays.rules();
        let can_expand =
            |&play: &usize| rules.must_keep() && !matches!(*plays[play], Play::Mixed(_));
        let mut wanted: Vec<usize> = wanted.into_iter().filter(can_expand).collect();
        let mut table = Self::expand(Reading::Rank, plays, &wanted);
        if rules.leader_caps() {
            wanted.retain(|&play| Reading::Rolls.is_wanted_of(&plays[play]));
            table.caps = Some(Box::new(Self::expand(Reading::Rolls, plays, &wanted)));
        }
        table
    }

    fn expand(reading: Reading, plays: &Arc<Plays>, wanted: &[usize]) -> Self {
        let rules = plays.rules();
        let mut rows = Rows::default();
        let mut first_rows = vec![None; plays.len()];
        let mut counts_that_fit = rows.counts();
        for &play in wanted {
            if first_rows[play].is_some() {
                continue;
            }
            let first_row = rows.add(&plays[play], rules, reading);
            if !LoadTable::holds(rows.counts()) {
                break;
            }
            first_rows[play] = Some(first_row);
            counts_that_fit = rows.counts();
        }
        let loads = LoadTable::new(&rows, counts_that_fit, rules.dice());
        let starts =
            first_rows.iter().map(|row| row.map_or(NOT_EXPANDED, |row| loads.state(row))).collect();
        let has_expanded = first_rows.iter().any(Option::is_some);
        Self { plays: Arc::clone(plays), loads, starts, has_expanded, reading, caps: None }
    }

    /// Where the first seat sets a cap: a table that gives each turn's rolls in place of its rank.
    pub fn caps(&self) -> Option<&Self> {
        self.caps.as_deref()
    }

    fn start(&self, play: usize) -> Option<State> {
        Some(self.starts[play]).filter(|&start| start != NOT_EXPANDED)
    }

    pub fn by_target(&self, plays: [u16; MOST_RANKS]) -> PlaysByTarget {
        let starts: Option<Vec<State>> =
            plays.iter().map(|&play| self.start(play.into())).collect();
        PlaysByTarget { plays, starts: starts.as_deref().map(Starts::new) }
    }

    /// Plays every turn alike.
    pub fn play_alike(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        single: &OnePlay,
        ranks: &mut [Rank],
    ) {
        let Some(start) = self.start(single.play) else {
            self.play_each(kernel, dice, |_| single.play, ranks);
            return;
        };
        if kernel.shuffles
            && dice.len().is_multiple_of(TURNS_AT_ONCE)
            && let Some(shuffles) = self.shuffles(single)
        {
            shuffles.play(kernel, dice, ranks);
        } else {
            self.loads.play(kernel, dice, &mut [start; BLOCK], ranks);
        }
    }

    fn shuffles<'a>(&self, single: &'a OnePlay) -> Option<&'a ShuffleTable> {
        let make = || ShuffleTable::new(&self.plays[single.play], self.plays.rules(), self.reading);
        single.shuffles.get_or_init(make).as_ref()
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
            self.play_each(kernel, dice, |turn| by_target.play_for(targets[turn]), ranks);
            return;
        };
        let mut states = [0; BLOCK];
        dispatch!(kernel.level, simd => starts.look_up(simd, targets, &mut states));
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
        let plays: Vec<u32> = (0..dice.len()).map(|turn| choose(turn) as u32).collect();
        self.play_numbered(kernel, dice, &plays, ranks);
    }

    /// The same with the number of each turn's play.
    pub fn play_numbered(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        plays: &[u32],
        ranks: &mut [Rank],
    ) {
        if !self.has_expanded {
            self.keep_table().play(kernel, dice, &EVERY_TURN[..dice.len()], plays, ranks);
            return;
        }
        let mut states = [0; BLOCK];
        let starts = &self.starts[..];
        for (state, &play) in states.iter_mut().zip(&plays[..dice.len()]) {
            *state = starts[play as usize];
        }
        self.play_unexpanded(kernel, dice, plays, &mut states);
        self.loads.play(kernel, dice, &mut states, ranks);
    }

    /// Plays the turns whose plays have no rows. A state may be a rank, so they join the others
    /// already finished.
    fn play_unexpanded(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        plays: &[u32],
        states: &mut [State; BLOCK],
    ) {
        let turns = dispatch!(kernel.level, simd => unexpanded(simd, states, dice.len()));
        if turns.is_empty() {
            return;
        }
        let mut ranks = vec![Rank::BUST; turns.len()];
        self.keep_table().play(kernel, dice, &turns, plays, &mut ranks);
        for (&turn, rank) in turns.iter().zip(ranks) {
            states[usize::from(turn) % BLOCK] = rank.0.into();
        }
    }

    fn keep_table(&self) -> &KeepTable {
        self.plays.keep_table(self.reading)
    }
}

/// Lists those of the first `count` turns whose plays have no rows.
#[inline(always)]
fn unexpanded<S: Simd>(simd: S, states: &[State; BLOCK], count: usize) -> Vec<u16> {
    let mut turns = Vec::new();
    let (vectors, _) = states.as_chunks::<VECTOR>();
    for (states, first) in vectors.iter().zip((0..count).step_by(VECTOR)) {
        let mut lanes = u16x32::load_array_ref(simd, states).simd_eq(NOT_EXPANDED).to_bitmask();
        while lanes != 0 {
            let turn = first + lanes.trailing_zeros() as usize;
            if turn >= count {
                break;
            }
            turns.push(turn as u16);
            lanes &= lanes - 1;
        }
    }
    turns
}
