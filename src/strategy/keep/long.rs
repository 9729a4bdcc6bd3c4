//! Long conditions, which are worked out only once for each view of the dice.
//!
//! A condition of hundreds of terms still reads only a few names, and those take few values
//! together. So its answer is remembered by their values, in place of a table for each term.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Param;
use super::condition::{Batch, Test};
use super::names::{Linear, NameValues, Slot};
use super::syntax::{Condition, Flag};
use crate::game::Rules;
use crate::strategy::Lanes;

/// A condition with more names and numbers than this is long.
const LONG: usize = 24;
/// About how often one rule is tested in a walk through every position.
pub(super) const MOST_VIEWS: u64 = 20_000;
/// Some seconds' work.
pub(super) const MOST_EFFORT: u64 = 10_000_000_000;

pub(super) struct LongTest {
    test: Test,
    slots: Vec<Slot>,
    known: RefCell<FxHashMap<u128, Lanes>>,
}

impl LongTest {
    /// Nothing, for a short condition.
    pub fn new(condition: &Condition, params: &[Param], batch: Batch<'_>) -> Option<Self> {
        (condition.size() > LONG).then(|| Self {
            test: Test::new(condition, params, Batch { tabulates: false, ..batch }),
            slots: slots(condition, batch.rules),
            known: RefCell::default(),
        })
    }

    pub fn lanes(&self, names: &NameValues, batch: Batch<'_>) -> Lanes {
        let digit = |view: u128, &slot: &Slot| {
            view * slot.values() as u128
                + (i64::from(names.get(slot)) - slot.range().start()) as u128
        };
        let all = || self.test.lanes(names, Lanes::select(batch.situations, |_| true), batch);
        *self.known.borrow_mut().entry(self.slots.iter().fold(0, digit)).or_insert_with(all)
    }
}

/// At most how many steps a long condition takes in one situation.
pub(super) fn effort(condition: &Condition, rules: &Rules) -> u64 {
    if condition.size() <= LONG {
        return 0;
    }
    // Only about half of a slot's values come up, and fewer in company.
    let views = slots(condition, rules).into_iter().map(|slot| slot.values().div_ceil(2));
    condition.size() as u64
        * views.fold(1, u64::saturating_mul).min(MOST_VIEWS << condition.chances().len())
}

/// What a condition reads of the dice.
fn slots(condition: &Condition, rules: &Rules) -> Vec<Slot> {
    let mut slots = Vec::new();
    condition.each_name(&mut |name| {
        slots.extend(Linear::of_name(name, rules).slots.iter().map(|&(slot, _)| slot))
    });
    for (flag, slot) in [(Flag::Qualified, Slot::MISSING), (Flag::BankWins, Slot::BANK_RANK)] {
        slots.extend(condition.tests(flag).then_some(slot));
    }
    slots.extend(condition.chances().iter().map(|chance| Slot::of_draw(chance.index).0));
    slots.sort_unstable();
    slots.dedup();
    slots
}
