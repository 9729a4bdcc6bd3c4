//! The plays of a table, and how to play those that have no rows in it.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::Reading;
use super::draws::{self, DrawRows, UNSETTLED};
use super::shortlists::Shortlists;
use crate::game::{Hands, Rules};
use crate::sim::dealing::Throws;
use crate::sim::reference;
use crate::strategy::Play;

/// Some plays by number. The seats of one table share them.
pub(crate) struct Plays {
    rules: Rules,
    plays: Vec<Arc<Play>>,
    /// The rows of each play with chance, for each reading. They are made when it is first played.
    drawn: Vec<[OnceLock<Option<Box<DrawRows>>>; 2]>,
    solved: OnceLock<Solved>,
}

/// The shortlists for each cap, and for each solved play which of them it is in and its number
/// there.
struct Solved {
    shortlists: Vec<Shortlists>,
    places: Vec<Option<(u8, u32)>>,
}

impl Deref for Plays {
    type Target = [Arc<Play>];

    fn deref(&self) -> &[Arc<Play>] {
        &self.plays
    }
}

impl Plays {
    pub fn new(rules: &Rules, plays: impl IntoIterator<Item = Arc<Play>>) -> Arc<Self> {
        let plays = Vec::from_iter(plays);
        Arc::new(Self {
            rules: rules.clone(),
            drawn: plays.iter().map(|_| Default::default()).collect(),
            plays,
            solved: OnceLock::new(),
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    fn solve(&self) -> Solved {
        let mut groups: Vec<(&Arc<Hands>, Vec<&[i16]>)> = Vec::new();
        let mut places = Vec::new();
        for play in &self.plays {
            let Play::Preferring { hands, preference } = &**play else {
                places.push(None);
                continue;
            };
            let group =
                groups.iter().position(|group| Arc::ptr_eq(group.0, hands)).unwrap_or(groups.len());
            groups.extend((group == groups.len()).then(|| (hands, Vec::new())));
            places.push(Some((group as u8, groups[group].1.len() as u32)));
            groups[group].1.push(preference);
        }
        Solved {
            shortlists: groups.iter().map(|(hands, plays)| Shortlists::new(hands, plays)).collect(),
            places,
        }
    }

    /// Plays each of `turns` with the play that `choose` gives for it, and gives `finish` the turn
    /// and its reading.
    pub(super) fn play(
        &self,
        reading: Reading,
        dice: Throws<'_>,
        turns: &[u16],
        choose: impl Fn(usize) -> usize,
        mut finish: impl FnMut(usize, u8),
    ) {
        let Solved { shortlists, places } = self.solved.get_or_init(|| self.solve());
        let (mut solved, mut mixed) =
            (vec![(Vec::new(), Vec::new()); shortlists.len()], (Vec::new(), Vec::new()));
        let play_of = |turn: u16| choose(turn.into());
        let plainly = |turn: u16| {
            reading.of(
                &self.rules,
                reference::finish_turn(
                    &self.plays[play_of(turn)],
                    &self.rules,
                    dice,
                    turn.into(),
                    |_, _, _| {},
                ),
            )
        };
        for &turn in turns {
            let play = play_of(turn);
            if let Some((group, number)) = places[play].filter(|_| self.rules.must_keep()) {
                solved[usize::from(group)].0.push(turn);
                solved[usize::from(group)].1.push(number);
            } else if let Some(rows) = self.draw_rows(play, reading) {
                mixed.0.push(turn);
                mixed.1.push(rows);
            } else {
                finish(turn.into(), plainly(turn));
            }
        }
        for (shortlists, (turns, plays)) in
            shortlists.iter().zip(solved).filter(|(_, own)| !own.0.is_empty())
        {
            shortlists.play(reading, dice, &turns, &plays, &mut finish);
        }
        if !mixed.0.is_empty() {
            for (&turn, state) in
                mixed.0.iter().zip(draws::play(self.rules.dice(), dice, &mixed.0, &mixed.1))
            {
                finish(turn.into(), if state == UNSETTLED { plainly(turn) } else { state });
            }
        }
    }

    fn draw_rows(&self, play: usize, reading: Reading) -> Option<&DrawRows> {
        let make = || match &*self.plays[play] {
            Play::Mixed(mix) if self.rules.must_keep() => {
                DrawRows::new(mix, &self.rules, reading).map(Box::new)
            }
            _ => None,
        };
        self.drawn[play][reading as usize].get_or_init(make).as_deref()
    }
}
