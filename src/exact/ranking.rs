//! Keeping the hands of a turn in order of preference while they are valued.

use crate::game::Hand;

/// Values closer than this, relative to the largest payoff, differ only by rounding.
pub(super) const ROUNDING: f64 = 1e-13;
/// The same for mean scores, which are below 64.
const ROUNDING_OF_MEANS: f64 = 64.0 * ROUNDING;

/// What is expected from a hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub payoff: f64,
    /// The mean score, negated where low wins. It decides between equal payoffs.
    pub merit: f64,
}

/// The hands valued so far, least preferred first. Inserting never reorders the others, so the
/// final order makes every choice that was made on the way.
pub(super) struct Ranking {
    /// For each hand.
    pub worth: Vec<Worth>,
    order: Vec<Hand>,
    tolerance: f64,
}

/// A ranking in arrays of a fixed size, which can be read without bounds checks.
pub(super) struct Snapshot<const ROOM: usize> {
    /// Each hand's place in the order, or -1 if it has not been valued.
    pub preference: [i16; ROOM],
    /// The hand in each place.
    pub order: [Hand; ROOM],
}

impl<const ROOM: usize> Snapshot<ROOM> {
    pub const EMPTY: Self = Self { preference: [-1; ROOM], order: [Hand(0); ROOM] };
}

impl Ranking {
    pub fn new(hands: usize, tolerance: f64) -> Self {
        Self { worth: Vec::with_capacity(hands), order: Vec::with_capacity(hands), tolerance }
    }

    /// Adds the next hand. Of equal hands the earlier is preferred: it has fewer dice to roll.
    #[inline]
    pub fn insert(&mut self, new: Worth) {
        // Near the tolerance the order is not quite consistent, so exported modules halve just like
        // this.
        let mut place = 0;
        let mut end = self.order.len();
        while place < end {
            let middle = (place + end) / 2;
            let old = self.worth[self.order[middle].index()];
            let gain = new.payoff - old.payoff;
            let beats = gain > self.tolerance
                || (gain >= -self.tolerance && new.merit - old.merit > ROUNDING_OF_MEANS);
            // A branch is quicker than a select, because one turn's order is much like the next's.
            // Neither side is rare: the hint only stops the compiler from making it a select.
            if beats {
                place = middle + 1;
            } else {
                std::hint::cold_path();
                end = middle;
            }
        }
        self.order.insert(place, Hand(self.worth.len() as u16));
        self.worth.push(new);
    }

    /// Brings an earlier snapshot up to date.
    #[inline]
    pub fn update<const ROOM: usize>(&self, snapshot: &mut Snapshot<ROOM>) {
        snapshot.order[..self.order.len()].copy_from_slice(&self.order);
        for (hand, place) in self.order.iter().zip(0..) {
            snapshot.preference[hand.index() % ROOM] = place;
        }
    }
}
