//! Turning plays into a [`KeepTable`], with equal rows stored once.
//!
//! Plays that list their keeps share their states, so that one state serves all the holdings and
//! plays with the same future. Solved plays are too many for that. Each has a state for each of its
//! hands, and only the rows are shared.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::batch::{IDLE, Row};
use super::level::{Keep, Level, Lists, NO_ROOM};
use super::solved::SolvedRows;
use super::{KeepTable, Levels, Start};
use crate::game::{Dice, Hands, Holding, MOST_RANKS, Rules};
use crate::sim::play_table::reading::Reading;
use crate::strategy::Play;

impl KeepTable {
    pub fn new(plays: &[Arc<Play>], rules: &Rules, reading: Reading) -> Self {
        let levels = if rules.must_keep() { rules.dice() } else { 1 };
        let mut builder = Builder {
            rules,
            reading,
            rows: Vec::new(),
            levels: (0..levels).map(|_| Lists::new()).collect(),
            base: 0,
            state_of_row: FxHashMap::default(),
        };
        let mut starts = vec![Start { base: 0, state: IDLE }; plays.len()];
        builder.move_base();
        for (start, play) in starts.iter_mut().zip(plays) {
            if reading.is_wanted_of(play) && !matches!(**play, Play::Preferring { .. }) {
                *start = builder.add_listing(play);
            }
        }
        for group in SolvedGroup::among(plays, reading) {
            builder.add_solved(&group, &mut starts);
        }
        let mut levels: Vec<Level> = builder.levels.into_iter().map(Level::new).collect();
        let levels = if rules.must_keep() {
            Levels::ByDiceLeft(levels)
        } else {
            Levels::One(levels.remove(0))
        };
        Self { rows: builder.rows, starts, levels }
    }
}

/// Solved plays that have the same hands, as all those under one cap do.
struct SolvedGroup<'a> {
    hands: &'a Arc<Hands>,
    // These have an item for each play.
    numbers: Vec<usize>,
    preferences: Vec<&'a [i16]>,
}

impl<'a> SolvedGroup<'a> {
    fn among(plays: &'a [Arc<Play>], reading: Reading) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for (number, play) in plays.iter().enumerate() {
            let Play::Preferring { hands, preference } = &**play else { continue };
            if !reading.is_wanted_of(play) {
                continue;
            }
            let known = groups.iter().position(|group| Arc::ptr_eq(group.hands, hands));
            let index = known.unwrap_or(groups.len());
            if known.is_none() {
                groups.push(Self { hands, numbers: Vec::new(), preferences: Vec::new() });
            }
            groups[index].numbers.push(number);
            groups[index].preferences.push(preference);
        }
        groups
    }
}

struct Builder<'a> {
    rules: &'a Rules,
    reading: Reading,
    rows: Vec<Row>,
    levels: Vec<Lists>,
    /// The state that plays which list their keeps count from. The first states are the readings.
    base: usize,
    /// By the hash of its keeps, and counted from that base.
    state_of_row: FxHashMap<u64, u16>,
}

impl Builder<'_> {
    fn move_base(&mut self) {
        self.base = self.rows.len();
        self.rows.extend((0..MOST_RANKS as u8).map(Row::finished));
        self.state_of_row.clear();
    }

    fn level(&mut self, left: usize) -> &mut Lists {
        &mut self.levels[if self.rules.must_keep() { left - 1 } else { 0 }]
    }

    /// `keeps` has the list for each roll of so many dice.
    fn add_row(&mut self, left: usize, keeps: &[Keep]) -> Row {
        Row::new(left, self.level(left).add(keeps))
    }

    fn add_listing(&mut self, play: &Play) -> Start {
        let holdings = play.clock().room(self.rules);
        if self.rows.len() - self.base + holdings > NO_ROOM.into() {
            self.move_base();
        }
        let start = self.state(play, Holding::START, &mut vec![None; holdings]);
        Start { base: self.base as u32, state: self.base as u32 + u32::from(start) }
    }

    /// `known` has the state of each holding that has one so far.
    #[inline(always)]
    fn state(&mut self, play: &Play, from: Holding, known: &mut [Option<u16>]) -> u16 {
        known[from.index()].unwrap_or_else(|| self.new_state(play, from, known))
    }

    fn new_state(&mut self, play: &Play, from: Holding, known: &mut [Option<u16>]) -> u16 {
        let state = match self.rules.dice() - from.kept.len() {
            0 => self.reading.of(self.rules, from).into(),
            left => {
                let keeps = self.keeps(play, from, known);
                self.state_of(left, &keeps)
            }
        };
        known[from.index()] = Some(state);
        state
    }

    fn keeps(&mut self, play: &Play, from: Holding, known: &mut [Option<u16>]) -> Vec<Keep> {
        let clock = play.clock();
        let mut keeps = Vec::new();
        for roll in Dice::of_size(self.rules.dice() - from.kept.len()) {
            let Play::Mixed(mix) = play else {
                let next = self.state(play, clock.next(from, play.hold(from, roll)), known);
                keeps.push(Keep::certain(next));
                continue;
            };
            for (held, limit) in mix.limits(from, roll.place()) {
                let keep = Keep { limit, next: self.state(play, clock.next(from, held), known) };
                keeps.push(keep);
                // No draw makes any keep after one whose limit is the greatest.
                if keep.is_last() {
                    break;
                }
            }
        }
        keeps
    }

    fn state_of(&mut self, left: usize, keeps: &[Keep]) -> u16 {
        let hash = FxBuildHasher.hash_one(keeps);
        if let Some(&state) = self.state_of_row.get(&hash) {
            let row = self.rows[self.base + usize::from(state)];
            if row.left() == left && self.level(left).has_at(row.first_position(), keeps) {
                return state;
            }
        }
        let state = (self.rows.len() - self.base) as u16;
        let row = self.add_row(left, keeps);
        self.rows.push(row);
        self.state_of_row.insert(hash, state);
        state
    }

    /// Fills in these plays' `starts`.
    fn add_solved(&mut self, group: &SolvedGroup<'_>, starts: &mut [Start]) {
        let hands = group.hands;
        let mut solved = SolvedRows::new(hands, &group.preferences);
        let first_hand = u32::from(hands.of(Holding::START).0);
        for (&number, preference) in group.numbers.iter().zip(&group.preferences) {
            let mut rows = solved.of_play(preference, |left, keeps| self.add_row(left, keeps));
            for hand in hands.finished() {
                rows[hand] = Row::finished(self.reading.of(self.rules, hands.example(hand)));
            }
            let base = self.rows.len() as u32;
            self.rows.extend(rows);
            starts[number] = Start { base, state: base + first_hand };
        }
    }
}
