//! Long conditions, which are worked out only once for each view of the dice.
//!
//! A condition of hundreds of terms still reads only a few names, and those take few values
//! together. So its answer is remembered by their values, in place of a table for each term.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::batch::Batch;
use super::compiled::{Compiler, Test};
use super::linear::Linear;
use super::param::Param;
use super::slot::{DrawBit, Slot};
use super::syntax::{Condition, Flag};
use super::view::View;
use crate::game::Rules;
use crate::strategy::Lanes;

/// A condition with more names and numbers than this is long.
const LONG: usize = 24;
/// About how often one rule is tested in a walk through every position.
pub(super) const MOST_VIEWS: u64 = 20_000;

pub(super) fn is_long(condition: &Condition) -> bool {
    condition.size() > LONG
}

pub(super) struct LongTest {
    test: Test,
    slots: Vec<Slot>,
    /// The lanes that pass, by [`Self::key`].
    known: RefCell<FxHashMap<u128, Lanes>>,
}

impl LongTest {
    pub fn new(condition: &Condition, params: &[Param], batch: &Batch<'_>) -> Self {
        Self {
            test: Compiler { params, batch, tabulates: false }.compile(condition),
            slots: slots_read(condition, batch.rules),
            known: RefCell::default(),
        }
    }

    pub fn lanes(&self, view: &View, batch: &Batch<'_>) -> Lanes {
        let mut known = self.known.borrow_mut();
        *known.entry(self.key(view)).or_insert_with(|| {
            let every_lane = batch.lanes_where(|_| true);
            self.test.lanes(view, every_lane, batch)
        })
    }

    /// The values of the slots that the condition reads, as the digits of one number.
    fn key(&self, view: &View) -> u128 {
        let mut key = 0;
        for &slot in &self.slots {
            let digit = i64::from(view.get(slot)) - slot.range().start();
            key = key * u128::from(slot.value_count()) + digit as u128;
        }
        key
    }
}

/// At most how many steps a long condition takes in one situation.
pub(super) fn effort(condition: &Condition, rules: &Rules) -> u64 {
    if !is_long(condition) {
        return 0;
    }
    let mut views: u64 = 1;
    for slot in slots_read(condition, rules) {
        // Only about half of a slot's values come up, and fewer in company.
        views = views.saturating_mul(slot.value_count().div_ceil(2));
    }
    let most_views = MOST_VIEWS << condition.chances().len();
    condition.size() as u64 * views.min(most_views)
}

/// What a condition reads of the dice.
fn slots_read(condition: &Condition, rules: &Rules) -> Vec<Slot> {
    let mut slots = Vec::new();
    condition.each_name(&mut |name| {
        slots.extend(Linear::of_name(name, rules).terms.iter().map(|term| term.slot));
    });
    if condition.tests(Flag::Qualified) {
        slots.push(Slot::MISSING);
    }
    if condition.tests(Flag::BankWins) {
        slots.push(Slot::BANK_RANK);
    }
    for chance in condition.chances() {
        slots.push(DrawBit::of(chance.index).slot);
    }
    slots.sort_unstable();
    slots.dedup();
    slots
}
