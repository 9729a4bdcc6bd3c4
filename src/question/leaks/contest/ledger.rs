//! Adding up the leaks of many turns.
//!
//! A race to 100 has ten thousand turns with thousands of leaks in each, which nobody could read or
//! store. So a decision is listed once for each phase and footing, with its costliest turn.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::seating::ValuedTurn;
use crate::game::{Rules, Situation};
use crate::question::leaks::leak::{Disagreement, Leak, Occasion};
use crate::question::leaks::phase::{Footing, Phase, PhaseCost};
use crate::question::leaks::turn::{Followed, Slip};

/// A turn, and how the game stands before it.
#[derive(Clone, Copy)]
pub(super) struct PlacedTurn<'a> {
    pub turn: &'a ValuedTurn,
    /// The reference's chance of winning.
    pub chance: f64,
    pub phase: Phase,
    pub footing: Footing,
}

/// The slips of the turns that share one play. There are many millions, so they are added up in a
/// list for each decision before any is made a [`Leak`].
pub(super) struct SlipSums<'a> {
    by_decision: Vec<Vec<SlipSum<'a>>>,
}

struct SlipSum<'a> {
    frequency: f64,
    cost: f64,
    costliest: Slip,
    costliest_in: PlacedTurn<'a>,
}

/// All the leaks so far.
#[derive(Default)]
pub(super) struct Ledger {
    leaks: FxHashMap<Heading, Leak>,
    phases: BTreeMap<(Phase, Footing), PhaseCost>,
}

/// What leaks must share to be listed as one.
#[derive(PartialEq, Eq, Hash)]
struct Heading {
    /// Without its situation.
    disagreement: Disagreement,
    should_bank: bool,
    line: Option<usize>,
    phase: Phase,
    footing: Footing,
}

impl<'a> SlipSums<'a> {
    pub fn new(followed: &Followed<'_>) -> Self {
        Self { by_decision: (0..followed.decision_count()).map(|_| Vec::new()).collect() }
    }

    #[inline]
    pub fn add(&mut self, slip: Slip, placed: PlacedTurn<'a>) {
        let sums = &mut self.by_decision[slip.place];
        let cost = slip.frequency * slip.loss;
        let Some(sum) = sums.iter_mut().find(|sum| sum.is_for(slip, placed)) else {
            let frequency = slip.frequency;
            sums.push(SlipSum { frequency, cost, costliest: slip, costliest_in: placed });
            return;
        };
        sum.frequency += slip.frequency;
        sum.cost += cost;
        if cost.abs() > sum.weight() {
            sum.costliest = slip;
            sum.costliest_in = placed;
        }
    }

    pub fn into_leaks(self, followed: &Followed<'_>, rules: &Rules) -> impl Iterator<Item = Leak> {
        self.by_decision.into_iter().flatten().map(move |sum| sum.leak(followed, rules))
    }
}

impl SlipSum<'_> {
    fn is_for(&self, slip: Slip, placed: PlacedTurn<'_>) -> bool {
        self.costliest.instead == slip.instead
            && self.costliest.should_bank == slip.should_bank
            && self.costliest_in.phase == placed.phase
            && self.costliest_in.footing == placed.footing
    }

    fn weight(&self) -> f64 {
        (self.costliest.frequency * self.costliest.loss).abs()
    }

    fn leak(&self, followed: &Followed<'_>, rules: &Rules) -> Leak {
        let PlacedTurn { turn, chance, .. } = self.costliest_in;
        let occasion = Occasion::new(rules, Arc::clone(&turn.board), chance, self.costliest.loss);
        let leak = followed.leak(self.costliest, turn.situation);
        Leak { frequency: self.frequency, cost: self.cost, ..leak }
            .on(Occasion { weight: self.weight(), ..occasion })
    }
}

impl Ledger {
    /// `loss` is what the player gives away in the turn, each time that it comes up.
    pub fn add_turn(&mut self, placed: PlacedTurn<'_>, loss: f64) {
        let PlacedTurn { turn, phase, footing, .. } = placed;
        let nothing = PhaseCost { phase, footing, turns: 0.0, cost: 0.0 };
        let sum = self.phases.entry((phase, footing)).or_insert(nothing);
        sum.turns += turn.reach;
        sum.cost += turn.reach * loss;
    }

    pub fn add_leak(&mut self, mut leak: Leak) {
        let Some(Occasion { phase, footing, weight, .. }) = leak.occasion else { return };
        let heading = Heading {
            disagreement: Disagreement { situation: Situation::SOLO, ..leak.disagreement() },
            should_bank: leak.should_bank,
            line: leak.line,
            phase,
            footing,
        };
        let known = match self.leaks.entry(heading) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => {
                room.insert(leak);
                return;
            }
        };
        if known.occasion.as_ref().is_some_and(|occasion| weight > occasion.weight) {
            std::mem::swap(known, &mut leak);
        }
        known.frequency += leak.frequency;
        known.cost += leak.cost;
    }

    /// In the order of a game, and in each phase from behind to ahead.
    pub fn phases(&self) -> Vec<PhaseCost> {
        self.phases.values().copied().collect()
    }

    /// Costliest first.
    pub fn into_leaks(self) -> Vec<Leak> {
        let mut leaks: Vec<Leak> = self.leaks.into_values().collect();
        leaks.sort_unstable_by(Leak::costliest_first);
        leaks
    }
}
