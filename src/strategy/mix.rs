//! A play that leaves some keeps to chance.

use super::play::Decision;
use crate::game::{Clock, Dice, Holding};

/// Its dice, its weight and its limit.
pub(super) const BYTES_A_CHOICE: usize = 14;
/// How many different draws there are.
pub(crate) const DRAWS: f64 = (1u64 << 32) as f64;

/// For each position that play reaches, the dice that it may go on to hold, likeliest first.
#[derive(Debug)]
pub(crate) struct Mix {
    pub clock: Clock,
    rows: Vec<u32>,
    /// Where each position's choices begin, and then where the last one's end.
    starts: Vec<u32>,
    held: Vec<Dice>,
    weights: Vec<f64>,
    /// The greatest draw that makes each choice.
    limits: Vec<u32>,
}

/// The greatest draw for each of some weights that add up to 1.
pub(crate) fn limits(weights: impl ExactSizeIterator<Item = f64>) -> impl Iterator<Item = u32> {
    let (last, mut total) = (weights.len().saturating_sub(1), 0.0);
    weights.enumerate().map(move |(index, weight)| {
        total += weight;
        if index == last { u32::MAX } else { (total * DRAWS - 1.0) as u32 }
    })
}

impl Mix {
    /// `decisions` come holding by holding and roll by roll, as a walk gives them.
    pub(super) fn new(clock: Clock, decisions: &[Decision]) -> Self {
        let (starts, held, weights, limits_so_far) = Default::default();
        let mut mix = Self {
            clock,
            rows: super::play::no_rows(decisions),
            starts,
            held,
            weights,
            limits: limits_so_far,
        };
        let mut choices = Vec::new();
        for same in decisions.chunk_by(|a, b| (a.from, a.roll) == (b.from, b.roll)) {
            let row = &mut mix.rows[same[0].from.index()];
            *row = (*row).min(mix.starts.len() as u32);
            mix.starts.push(mix.held.len() as u32);
            choices.clear();
            choices.extend(same.iter().map(|decision| (decision.held, decision.weight)));
            super::tidy_choices(&mut choices);
            mix.held.extend(choices.iter().map(|choice| choice.0));
            mix.weights.extend(choices.iter().map(|choice| choice.1));
            mix.limits.extend(limits(choices.iter().map(|choice| choice.1)));
        }
        mix.starts.push(mix.held.len() as u32);

        mix
    }

    pub fn choice_count(&self) -> usize {
        self.held.len()
    }

    pub fn bytes(&self) -> usize {
        BYTES_A_CHOICE * self.held.len() + 4 * self.starts.len()
    }

    /// The dice that may be held after the roll in this place, each with its chance.
    pub fn choices(&self, from: Holding, roll: usize) -> (&[Dice], &[f64]) {
        let span = self.span(from, roll);
        (&self.held[span.clone()], &self.weights[span])
    }

    /// The same, each with the greatest draw that makes it.
    pub fn limits(&self, from: Holding, roll: usize) -> impl Iterator<Item = (Dice, u32)> {
        self.span(from, roll).map(|choice| (self.held[choice], self.limits[choice]))
    }

    fn span(&self, from: Holding, roll: usize) -> std::ops::Range<usize> {
        let entry = self.rows[self.clock.sees(from).index()] as usize + roll;
        self.starts[entry] as usize..self.starts[entry + 1] as usize
    }

    /// The dice held after the roll in this place, when chance gives `draw`.
    pub fn draw(&self, from: Holding, roll: usize, draw: u32) -> Dice {
        self.limits(from, roll)
            .find(|&(_, limit)| draw <= limit)
            .map_or(from.kept, |(held, _)| held)
    }

    /// Equal for equal mixes.
    pub(super) fn key(&self) -> (&[u32], &[Dice], &[u64]) {
        (&self.starts, &self.held, bytemuck::cast_slice(&self.weights))
    }
}
