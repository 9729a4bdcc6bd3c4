//! A file's rules, compiled for a batch of situations, and finding the next that has a die to
//! offer.

use super::batch::Batch;
use super::compiled::{Compiler, Lookup, Test};
use super::long::{LongTest, is_long};
use super::param::Param;
use super::slot::{DrawBit, Slot};
use super::syntax::{Action, Condition, Name, Number, Rule};
use super::view::View;
use crate::strategy::Lanes;

/// A compiled rule, whose condition is the `and` of its lookups and its other tests.
pub(super) struct Step {
    otherwise: bool,
    pub action: Action,
    pub line: usize,
    /// Whether the condition uses `die`.
    pub sees_die: bool,
    lookups: Vec<Lookup>,
    others: Vec<Test>,
    long: Option<LongTest>,
    draws: Vec<Draw>,
}

/// An appearance of `chance`.
struct Draw {
    bit: DrawBit,
    /// The percentage of rolls in which it holds.
    percent: i64,
}

impl Step {
    pub fn new(rule: &Rule, params: &[Param], batch: &Batch<'_>) -> Self {
        let mut step = Self {
            otherwise: rule.otherwise,
            action: rule.action,
            line: rule.line,
            sees_die: false,
            lookups: Vec::new(),
            others: Vec::new(),
            long: None,
            draws: Vec::new(),
        };
        let Some(condition) = &rule.condition else { return step };
        step.sees_die = condition.uses(|name| name == Name::Die);
        step.draws = draws_in(condition, params);
        if is_long(condition) {
            step.long = Some(LongTest::new(condition, params, batch));
        } else {
            step.require(Compiler { params, batch, tabulates: true }.compile(condition));
        }
        step
    }

    fn require(&mut self, test: Test) {
        match test {
            Test::And(parts) => {
                for part in parts.into_iter().rev() {
                    self.require(part);
                }
            }
            Test::Lookup(lookup) => self.lookups.push(lookup),
            other => self.others.push(other),
        }
    }

    /// Which of `lanes` the condition holds in.
    #[inline(always)]
    pub fn passing(&self, view: &View, mut lanes: Lanes, batch: &Batch<'_>) -> Lanes {
        for lookup in &self.lookups {
            lanes = lanes & lookup.lanes(view);
        }
        if let Some(long) = &self.long {
            lanes = lanes & long.lanes(view, batch);
        }
        for test in &self.others {
            lanes = test.lanes(view, lanes, batch);
        }
        lanes
    }

    pub fn has_chance(&self) -> bool {
        !self.draws.is_empty()
    }

    /// The view after each way that this rule's draws can fall.
    pub fn ways_to_draw(&self, before: View) -> impl Iterator<Item = View> {
        let ways = 0..1 << self.draws.len();
        ways.map(move |way| self.drawn(before, way)).filter(|view| view.weight > 0.0)
    }

    /// `way` has a bit for each of this rule's draws, which is set if it holds.
    fn drawn(&self, mut view: View, way: u32) -> View {
        for (place, draw) in self.draws.iter().enumerate() {
            let holds = way >> place & 1 == 1;
            let percent = if holds { draw.percent } else { 100 - draw.percent };
            view.draw(draw.bit, holds, percent as f64 / 100.0);
        }
        view
    }

    fn has_offer(&self, outlook: Outlook) -> bool {
        let wanted = match self.action {
            Action::Every(face) | Action::One(face) => 1 << face.index(),
            Action::Qualifiers | Action::OneQualifier => Outlook::QUALIFIER,
            _ => Outlook::ANY_FACE,
        };
        outlook.has(wanted) && !(self.otherwise && outlook.has(Outlook::TAKEN))
    }
}

fn draws_in(condition: &Condition, params: &[Param]) -> Vec<Draw> {
    let mut draws = Vec::new();
    for chance in condition.chances() {
        let percent = match chance.percent {
            Number::Param(index) => params[index].value,
            Number::Literal(percent) => percent,
            _ => unreachable!("the parser allows nothing else"),
        };
        draws.push(Draw { bit: DrawBit::of(chance.index), percent });
    }
    draws
}

/// All that decides whether a rule has anything to offer, as bits, so that it can index a table.
#[derive(Clone, Copy)]
struct Outlook(u8);

impl Outlook {
    /// A bit for each face that is showing.
    const ANY_FACE: u8 = 0b11_1111;
    /// A missing qualifier is among them.
    const QUALIFIER: u8 = 1 << 6;
    /// A die of this roll has been kept.
    const TAKEN: u8 = 1 << 7;

    fn of(view: &View) -> Self {
        let shows_qualifier = view.showing_faces & view.missing_faces != 0;
        let has_taken = view.get(Slot::TAKEN) > 0;
        Self(
            view.showing_faces
                | (u8::from(shows_qualifier) * Self::QUALIFIER)
                | (u8::from(has_taken) * Self::TAKEN),
        )
    }

    fn has(self, bits: u8) -> bool {
        self.0 & bits != 0
    }
}

/// Which steps have a die to offer. Most have none, and a test for each would be mispredicted.
pub(super) struct StepFinder {
    /// For each 64 steps and each [`Outlook`], a bit for each step that has.
    chunks: Vec<[u64; 256]>,
}

impl StepFinder {
    pub fn new(steps: &[Step]) -> Self {
        let mut chunks = vec![[0; 256]; steps.len().div_ceil(64)];
        for (index, step) in steps.iter().enumerate() {
            for (outlook, offering) in chunks[index / 64].iter_mut().enumerate() {
                *offering |= u64::from(step.has_offer(Outlook(outlook as u8))) << (index % 64);
            }
        }
        Self { chunks }
    }

    /// The first step from `first` that has a die to offer.
    #[inline(always)]
    pub fn next(&self, mut first: usize, view: &View) -> Option<usize> {
        let outlook = usize::from(Outlook::of(view).0);
        loop {
            let chunk = first / 64;
            let offering = self.chunks.get(chunk)?[outlook] >> (first % 64);
            if offering != 0 {
                return Some(first + offering.trailing_zeros() as usize);
            }
            first = (chunk + 1) * 64;
        }
    }
}
