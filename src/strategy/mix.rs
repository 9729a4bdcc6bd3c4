//! A play that leaves some keeps to chance.
//!
//! Chance gives a draw of 32 bits. Each choice has a limit, and the first whose limit the draw does
//! not pass is made. Weights of 0.75 and 0.25 have the limits 0xBFFF_FFFF and 0xFFFF_FFFF.

use std::ops::Range;

use super::choices::{Choices, normalise_choices};
use crate::game::{Clock, Dice, Holding};

/// Its dice, its weight and its limit.
pub(super) const BYTES_A_CHOICE: usize = 14;
/// How many different draws there are.
pub(crate) const DRAWS: f64 = (1u64 << 32) as f64;

/// For each position that play reaches, the dice that it may go on to hold, likeliest first.
#[derive(Debug)]
pub(crate) struct Mix {
    pub clock: Clock,
    /// Each holding's first position in `starts`. Its other rolls follow in order.
    rows: Vec<u32>,
    /// Where each position's choices begin, and then where the last one's end.
    starts: Vec<u32>,
    held: Vec<Dice>,
    weights: Vec<f64>,
    /// The greatest draw that makes each choice.
    limits: Vec<u32>,
}

/// What is equal for equal mixes.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct MixKey<'a> {
    starts: &'a [u32],
    held: &'a [Dice],
    weight_bits: &'a [u64],
}

/// The greatest draw for each of some weights that add up to 1.
pub(crate) fn limits(weights: impl ExactSizeIterator<Item = f64>) -> impl Iterator<Item = u32> {
    let last = weights.len().saturating_sub(1);
    let mut total = 0.0;
    weights.enumerate().map(move |(index, weight)| {
        total += weight;
        if index == last { u32::MAX } else { (total * DRAWS - 1.0) as u32 }
    })
}

impl Mix {
    /// With no positions yet, and room for so many choices.
    pub(super) fn new(clock: Clock, room: usize) -> Self {
        Self {
            clock,
            rows: Vec::new(),
            starts: vec![0],
            held: Vec::with_capacity(room),
            weights: Vec::with_capacity(room),
            limits: Vec::with_capacity(room),
        }
    }

    /// Positions come in the order of their holdings' indexes, and for each roll by roll. `choices` are
    /// of all the dice that are held afterwards, and must all be different.
    pub(super) fn add_position(&mut self, from: Holding, choices: &mut Choices) {
        debug_assert!(self.rows.len() <= from.index() + 1);
        if self.rows.len() <= from.index() {
            self.rows.resize(from.index(), u32::MAX);
            self.rows.push(self.starts.len() as u32 - 1);
        }
        normalise_choices(choices);
        let weights = choices.iter().map(|&(_, weight)| weight);
        self.held.extend(choices.iter().map(|&(held, _)| held));
        self.weights.extend(weights.clone());
        self.limits.extend(limits(weights));
        self.starts.push(self.held.len() as u32);
    }

    /// Gives back the room that it does not use.
    pub(super) fn shrunk(mut self) -> Self {
        self.starts.shrink_to_fit();
        self.held.shrink_to_fit();
        self.weights.shrink_to_fit();
        self.limits.shrink_to_fit();
        self
    }

    /// Where each holding's row begins, and the dice held after each position. Each must have only
    /// one choice.
    pub(super) fn into_rows(self) -> (Vec<u32>, Vec<Dice>) {
        (self.rows, self.held)
    }

    pub fn choice_count(&self) -> usize {
        self.held.len()
    }

    pub fn bytes(&self) -> usize {
        BYTES_A_CHOICE * self.held.len() + 4 * self.starts.len()
    }

    /// The dice that may be held after the roll in this place, each with its chance.
    pub fn choices(&self, from: Holding, roll: usize) -> impl Iterator<Item = (Dice, f64)> {
        let span = self.span(from, roll);
        self.held[span.clone()].iter().copied().zip(self.weights[span].iter().copied())
    }

    /// The same, each with the greatest draw that makes it.
    pub fn limits(&self, from: Holding, roll: usize) -> impl Iterator<Item = (Dice, u32)> {
        self.span(from, roll).map(|choice| (self.held[choice], self.limits[choice]))
    }

    /// The dice held after the likeliest keep from the roll in this place.
    pub fn likeliest(&self, from: Holding, roll: usize) -> Dice {
        self.held[self.span(from, roll).start]
    }

    /// The dice held after the roll in this place, when chance gives `draw`.
    pub fn draw(&self, from: Holding, roll: usize, draw: u32) -> Dice {
        let drawn = self.limits(from, roll).find(|&(_, limit)| draw <= limit);
        drawn.map_or(from.kept, |(held, _)| held)
    }

    fn span(&self, from: Holding, roll: usize) -> Range<usize> {
        let position = self.rows[self.clock.sees(from).index()] as usize + roll;
        self.starts[position] as usize..self.starts[position + 1] as usize
    }

    pub(super) fn key(&self) -> MixKey<'_> {
        MixKey {
            starts: &self.starts,
            held: &self.held,
            weight_bits: bytemuck::cast_slice(&self.weights),
        }
    }
}
