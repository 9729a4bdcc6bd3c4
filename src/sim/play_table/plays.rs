//! The plays of a table, and how to play those that have no rows in it.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::draws::{self, DrawRows, UNSETTLED};
use super::reading::{ByReading, Reading};
use super::shortlists::Shortlists;
use crate::game::{Hands, Rules};
use crate::sim::dealing::Throws;
use crate::sim::reference;
use crate::strategy::Play;

/// Some plays by number. The seats of one table share them.
pub(crate) struct Plays {
    rules: Rules,
    plays: Vec<Arc<Play>>,
    /// The rows of each play with chance. They are made when it is first played.
    drawn: Vec<ByReading<OnceLock<Option<Box<DrawRows>>>>>,
    solved: OnceLock<SolvedPlays>,
}

struct SolvedPlays {
    /// One for each cap.
    shortlists: Vec<Shortlists>,
    /// For each play, if it is solved.
    places: Vec<Option<Place>>,
}

/// Which of the shortlists a solved play uses, and its number among the plays that do.
#[derive(Clone, Copy)]
struct Place {
    group: u8,
    number: u32,
}

impl SolvedPlays {
    fn among(plays: &[Arc<Play>]) -> Self {
        let mut hands_by_group: Vec<&Arc<Hands>> = Vec::new();
        let mut preferences_by_group: Vec<Vec<&[i16]>> = Vec::new();
        let mut places = Vec::new();
        for play in plays {
            let Play::Preferring { hands, preference } = &**play else {
                places.push(None);
                continue;
            };
            let known = hands_by_group.iter().position(|known| Arc::ptr_eq(known, hands));
            let group = known.unwrap_or(hands_by_group.len());
            if known.is_none() {
                hands_by_group.push(hands);
                preferences_by_group.push(Vec::new());
            }
            let preferences = &mut preferences_by_group[group];
            places.push(Some(Place { group: group as u8, number: preferences.len() as u32 }));
            preferences.push(preference);
        }
        let mut shortlists = Vec::new();
        for (hands, preferences) in hands_by_group.into_iter().zip(&preferences_by_group) {
            shortlists.push(Shortlists::new(hands, preferences));
        }
        Self { shortlists, places }
    }
}

/// Turns that wait to be played in the same way, each with its play in the form that suits that.
#[derive(Clone)]
struct Queue<P> {
    turns: Vec<u16>,
    plays: Vec<P>,
}

impl<P> Queue<P> {
    fn new() -> Self {
        Self { turns: Vec::new(), plays: Vec::new() }
    }

    #[inline(always)]
    fn push(&mut self, turn: u16, play: P) {
        self.turns.push(turn);
        self.plays.push(play);
    }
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
            drawn: plays.iter().map(|_| ByReading::default()).collect(),
            plays,
            solved: OnceLock::new(),
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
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
        let SolvedPlays { shortlists, places } =
            self.solved.get_or_init(|| SolvedPlays::among(&self.plays));
        let die_by_die = |turn: u16| {
            let play = &self.plays[choose(turn.into())];
            let end = reference::finish_turn(play, &self.rules, dice, turn.into(), |_, _, _| {});
            reading.of(&self.rules, end)
        };

        let mut solved = vec![Queue::new(); shortlists.len()];
        let mut mixed = Queue::new();
        for &turn in turns {
            let play = choose(turn.into());
            if let Some(place) = places[play]
                && self.rules.must_keep()
            {
                solved[usize::from(place.group)].push(turn, place.number);
            } else if let Some(rows) = self.draw_rows(play, reading) {
                mixed.push(turn, rows);
            } else {
                finish(turn.into(), die_by_die(turn));
            }
        }

        for (shortlists, queue) in shortlists.iter().zip(solved) {
            if !queue.turns.is_empty() {
                shortlists.play(reading, dice, &queue.turns, &queue.plays, &mut finish);
            }
        }
        if !mixed.turns.is_empty() {
            let states = draws::play(self.rules.dice(), dice, &mixed.turns, &mixed.plays);
            for (&turn, state) in mixed.turns.iter().zip(states) {
                finish(turn.into(), if state == UNSETTLED { die_by_die(turn) } else { state });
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
        self.drawn[play].get(reading).get_or_init(make).as_deref()
    }
}
