//! Any plays under any rules, as rows whose entries list the keeps that may be made.
//!
//! This plays what plain loads cannot: plays with chance, solved plays by the thousand, and rules
//! where a roll may keep nothing. Its tables outgrow the nearest caches, so every turn passes through
//! every level, in short loops that have no branch and whose loads do not wait for one another.
//!
//! # Example
//!
//! The level of four dice comes up for three turns. Position 0 stands for no throw:
//!
//! ```text
//! state                     80             31             7
//! its row                   4 dice, 253    2 dice, 43     finished
//! place of the roll         17             90             5
//! position                  270            0              0
//! next state of its keep    52             anything       anything
//! state afterwards          52             31             7
//! ```
//!
//! [`level`] finds the keep that a turn's draw falls on, and [`builder`] makes the rows.

mod batch;
mod builder;
mod level;
mod solved;

use crate::game::{MOST_DICE, Rank};
use crate::sim::dealing::{Throws, places_by_number, places_by_slot};
use crate::sim::kernel::Kernel;
use batch::{BATCH, Batch, LANES, Row};
use level::Level;

pub(super) struct KeepTable {
    /// For each state.
    rows: Vec<Row>,
    /// For each play.
    starts: Vec<Start>,
    levels: Levels,
}

enum Levels {
    /// From one die up.
    ByDiceLeft(Vec<Level>),
    /// Where a roll may keep nothing, so that a turn can throw as many dice again.
    One(Level),
}

#[derive(Clone, Copy)]
struct Start {
    /// The state that the play's keeps count from, so that they need only 16 bits.
    base: u32,
    state: u32,
}

impl KeepTable {
    /// Plays some of a block's `turns`, and gives their `readings` in that order. `plays` has the
    /// number of the play for each turn of the block.
    pub fn play(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        turns: &[u16],
        plays: &[u32],
        readings: &mut [Rank],
    ) {
        let mut batch = Batch::new();
        for (turns, readings) in turns.chunks(BATCH).zip(readings.chunks_mut(BATCH)) {
            batch.begin(turns);
            find_starts(&self.starts, plays, turns, &mut batch);
            match &self.levels {
                Levels::ByDiceLeft(levels) => {
                    self.play_by_dice_left(levels, kernel, dice, &mut batch);
                }
                Levels::One(level) => self.play_by_roll(level, kernel, dice, &mut batch),
            }
            read(&self.rows, &batch.states.as_flattened()[..turns.len()], readings);
        }
    }

    #[cfg(test)]
    pub fn states(&self) -> usize {
        self.rows.len()
    }

    /// Every throw of six dice, then of five, and so on.
    fn play_by_dice_left(
        &self,
        levels: &[Level],
        kernel: Kernel,
        dice: Throws<'_>,
        batch: &mut Batch,
    ) {
        if levels.iter().any(Level::has_chance) {
            batch.find_chances(dice);
        }
        for (left, level) in (1..levels.len() + 1).zip(levels).rev() {
            batch.find_slots(dice, left);
            throw(&self.rows, left, batch);
            batch.find_positions(kernel, left..=left);
            if level.has_chance() {
                batch.draw(kernel, left);
            }
            level.keep(kernel, batch);
        }
    }

    /// Every first roll, then every second, and so on.
    fn play_by_roll(&self, level: &Level, kernel: Kernel, dice: Throws<'_>, batch: &mut Batch) {
        let places = places_by_number();
        for rolls in 0.. {
            for vector in 0..batch.vectors {
                for lane in 0..LANES {
                    let turn = batch.turns[vector][lane].into();
                    let row = self.rows[batch.states[vector][lane] as usize];
                    let (number, draw) = dice.numbered_roll(turn, rolls, row.left());
                    batch.positions[vector][lane] = row.thrown(places[row.left()][number]);
                    if level.has_chance() {
                        batch.draws[vector][lane] = draw;
                    }
                }
            }
            batch.find_positions(kernel, 1..=MOST_DICE);
            level.keep(kernel, batch);

            let mut states = batch.states[..batch.vectors].as_flattened().iter();
            if states.all(|&state| self.rows[state as usize].left() == 0) {
                break;
            }
        }
    }
}

// These loops are kept out of line, where the compiler knows that their arguments do not overlap.

#[inline(never)]
fn find_starts(starts: &[Start], plays: &[u32], turns: &[u16], batch: &mut Batch) {
    let bases = batch.bases.as_flattened_mut();
    let states = batch.states.as_flattened_mut();
    for ((&turn, base), state) in turns.iter().zip(bases).zip(states) {
        let start = starts[plays[usize::from(turn)] as usize];
        *base = start.base;
        *state = start.state;
    }
}

#[inline(never)]
fn read(rows: &[Row], states: &[u32], readings: &mut [Rank]) {
    for (reading, &state) in readings.iter_mut().zip(states) {
        *reading = Rank(rows[state as usize].reading());
    }
}

/// Gives every turn its throw of `left` dice, whether or not it has so many.
#[inline(never)]
fn throw(rows: &[Row], left: usize, batch: &mut Batch) {
    let places = places_by_slot(left);
    for vector in 0..batch.vectors {
        for lane in 0..LANES {
            let row = rows[batch.states[vector][lane] as usize];
            let slot = batch.slots[vector][lane];
            batch.positions[vector][lane] = row.thrown(places[usize::from(slot) % places.len()]);
        }
    }
}
