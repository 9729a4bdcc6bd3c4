//! What each hand is worth under best play, roughly, for many payoffs at once.
//!
//! Each payoff is stretched to run from 0 to 1, and has a lane of 32-bit floats. Hands are valued from
//! the finished ones backwards, over their [`Shortlists`]. Nothing is ever subtracted, so
//! rounding changes a worth by a small part of itself at most, however small it is.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::dominance::Dominance;
use crate::exact::Payoff;
use crate::game::{Dice, Hand, Hands, Rank};
use crate::sim::Kernel;
use crate::sim::shortlist::Shortlists;

const VECTOR: usize = 16;
/// Enough that reading the lists costs little, and few enough to stay in the nearest cache.
pub(in crate::sim::contest) const LANES: usize = 2 * VECTOR;

/// How far a payoff may be out, as a part of its greatest worth. It is also more than the exact
/// solver can lose by taking worths that are very close to be equal.
pub(super) const PAYOFF_ERROR: f64 = 1e-9;
/// The greatest part of itself that a sum or a product is rounded by.
const ROUNDING: f32 = f32::EPSILON / 2.0;

pub(super) struct RoughSolver {
    /// For each finished hand.
    ranks: Vec<Rank>,
    /// For each other hand, but the one that a turn begins with: no keep leads there.
    lists: Vec<Vec<List>>,
    /// The hands of all those lists, end to end.
    options: Vec<Hand>,
    /// The greatest part of itself that rounding changes any worth by.
    rounding: f32,
}

struct List {
    length: u32,
    /// Of all the rolls that have it.
    chance: f32,
}

/// One hand's worth in each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([[f32; VECTOR]; 2]);

pub(super) struct Worths {
    by_hand: Vec<Lanes>,
    /// As in the solver.
    rounding: f32,
    /// In each lane, how far the payoff may be out.
    payoff_errors: [f32; LANES],
}

impl RoughSolver {
    pub fn new(hands: &Hands) -> Self {
        let rules = hands.course().rules;
        let ranks = hands.finished().map(|hand| rules.rank_of(hands.example(hand).kept)).collect();
        let mut solver = Self { ranks, lists: Vec::new(), options: Vec::new(), rounding: ROUNDING };
        let dominance = Dominance::new(hands);
        let mut errors = vec![ROUNDING; hands.finished().len()];
        for hand in hands.finished().end..hands.len() - 1 {
            let shortlists = Shortlists::new(hands, hand, |a, b| dominance.is_as_good(a, b));
            let options = shortlists.lists.iter().flatten();
            let inherited = options.map(|next| errors[next.index()]).fold(0.0, f32::max);
            // Each list has a sum. All the chances and the products round by as much as two more.
            let error = inherited + ROUNDING * (shortlists.lists.len() + 2) as f32;
            errors.push(error);
            solver.rounding = solver.rounding.max(error);
            solver.add_hand(hands.left(hand), shortlists);
        }
        solver
    }

    fn add_hand(&mut self, left: usize, shortlists: Shortlists) {
        let mut lists: Vec<(Vec<Hand>, f64)> =
            shortlists.lists.into_iter().map(|list| (list, 0.0)).collect();
        for (roll, list) in Dice::of_size(left).zip(shortlists.list_of_roll) {
            let (_, chance) = &mut lists[list];
            *chance += roll.chance();
        }
        // So that the CPU can foresee where each ends.
        lists.sort_by_key(|(list, _)| list.len());
        let mut own = Vec::new();
        for (list, chance) in lists {
            own.push(List { length: list.len() as u32, chance: chance as f32 });
            self.options.extend(list);
        }
        self.lists.push(own);
    }

    /// Nothing, unless the hand is finished.
    pub fn rank_of(&self, hand: Hand) -> Option<Rank> {
        self.ranks.get(hand.index()).copied()
    }

    /// There may be up to [`LANES`] payoffs. None may be worth less for a better score.
    pub fn worths(&self, kernel: Kernel, payoffs: &[Payoff]) -> Worths {
        let mut by_hand = Vec::with_capacity(self.ranks.len() + self.lists.len());
        by_hand.resize(self.ranks.len(), Lanes([[0.0; VECTOR]; 2]));
        let mut payoff_errors = [f32::INFINITY; LANES];
        for (lane, payoff) in payoffs.iter().enumerate() {
            let least = payoff.of(Rank::BUST);
            let greatest = payoff.figures().last().copied().unwrap_or(least);
            let stretch = 1.0 / (greatest - least);
            if !(stretch.is_finite() && stretch > 0.0) {
                continue;
            }
            for (worth, &rank) in by_hand.iter_mut().zip(&self.ranks) {
                let stretched = (payoff.of(rank) - least) * stretch;
                // Floats that are very near 0 are very slow.
                let is_negligible = stretched < PAYOFF_ERROR;
                worth.0.as_flattened_mut()[lane] =
                    if is_negligible { 0.0 } else { stretched as f32 };
            }
            // Once as it was given, once for what is negligible, and once for the exact solver.
            payoff_errors[lane] = (3.0 * PAYOFF_ERROR * greatest * stretch) as f32;
        }
        dispatch!(kernel.level, simd => self.add_unfinished(simd, &mut by_hand));
        Worths { by_hand, rounding: self.rounding, payoff_errors }
    }

    #[inline(always)]
    fn add_unfinished<S: Simd>(&self, simd: S, by_hand: &mut Vec<Lanes>) {
        let zero = f32x16::splat(simd, 0.0);
        let mut options = &self.options[..];
        for lists in &self.lists {
            let known = &by_hand[..];
            let mut expected = [zero; 2];
            for list in lists {
                let (own, later) = options.split_at(list.length as usize);
                options = later;
                let mut best = [zero; 2];
                for option in own {
                    for (best, worth) in best.iter_mut().zip(&known[option.index()].0) {
                        *best = best.max(f32x16::load_array_ref(simd, worth));
                    }
                }
                for (expected, best) in expected.iter_mut().zip(best) {
                    *expected += best * list.chance;
                }
            }
            by_hand.push(Lanes(expected.map(f32x16::to_array)));
        }
    }
}

impl Worths {
    fn of(&self, lane: usize, hand: Hand) -> f32 {
        self.by_hand[hand.index()].0.as_flattened()[lane % LANES]
    }

    /// Those of `options` that best play may take.
    pub fn may_be_best(&self, lane: usize, options: &[Hand]) -> impl Iterator<Item = Hand> {
        let best = options.iter().map(|&hand| self.of(lane, hand)).fold(0.0, f32::max);
        // Two hands can be out in opposite ways, and the third covers the rounding of this sum.
        let least = best - 3.0 * (best * self.rounding + self.payoff_errors[lane]);
        options.iter().copied().filter(move |&hand| self.of(lane, hand) >= least)
    }
}
