//! Running a file's rules over a roll, in up to 64 situations at once.
//!
//! The situations go through the rules together, and part ways only at a condition that holds
//! in some of them. At a rule with `chance`, they go on once for each way that its draws can fall.
//!
//! Take `keep 6s if target >= 22` and then `otherwise keep lowest`, with a lane for each target
//! and a roll of 2, 6, 6. At the first 6, the lanes below 22 fail. They are run to the end by
//! themselves, and keep the 2. The others take that 6, go on to the second, and keep both.

use super::batch::Batch;
use super::file::KeepFile;
use super::offers::{Offerer, Offers};
use super::step::{Step, StepFinder};
use super::syntax::Action;
use super::view::{Effects, View};
use crate::game::{Course, Dice, Face, Holding, MOST_DICE, Rules, Situation};
use crate::strategy::Lanes;

pub(crate) struct Interpreter<'a> {
    course: Course<'a>,
    batch: Batch<'a>,
    steps: Vec<Step>,
    finder: StepFinder,
    offerer: Offerer,
    effects: Effects,
}

/// Which line of the file kept each die of one roll, in the order that they were kept.
#[derive(Debug, Default)]
pub(crate) struct Explanation {
    pub dice: Vec<(Face, usize)>,
    /// Dice that no line kept, but that had to be kept in place of those put back.
    substitutes: Dice,
    /// The chance of the draws that lead this way.
    pub weight: f64,
}

impl Explanation {
    pub fn keep(&self) -> Dice {
        let mut keep = self.substitutes;
        for &(face, _) in &self.dice {
            keep = keep.with(face);
        }
        keep
    }

    /// Explains this keep in place of its own, which a house rule has changed.
    fn cut_to(&mut self, keep: Dice) {
        let mut unexplained = keep;
        for (face, line) in std::mem::take(&mut self.dice) {
            if unexplained.count(face) > 0 {
                unexplained = unexplained.minus(Dice::NONE.with(face));
                self.dice.push((face, line));
            }
        }
        self.substitutes = unexplained;
    }
}

/// How far through the rules some lanes are.
#[derive(Clone, Copy)]
struct Cursor {
    step: usize,
    /// What the step has still to offer, if it has begun.
    offers: Option<Offers>,
}

impl Cursor {
    const START: Self = Self::before(0);

    const fn before(step: usize) -> Self {
        Self { step, offers: None }
    }

    fn within(step: usize, offers: Offers) -> Self {
        if offers.is_empty() { Self::before(step + 1) } else { Self { step, offers: Some(offers) } }
    }
}

impl<'a> Interpreter<'a> {
    /// The situations must all have one cap.
    pub fn new(file: &KeepFile, rules: &'a Rules, situations: &[Situation]) -> Self {
        let cap = situations.first().map_or(0, |situation| situation.cap);
        let batch = Batch::new(rules, situations);
        let steps: Vec<Step> =
            file.rules().iter().map(|rule| Step::new(rule, file.params(), &batch)).collect();
        Self {
            course: Course::new(rules, cap),
            batch,
            finder: StepFinder::new(&steps),
            steps,
            offerer: Offerer::new(rules),
            effects: Effects::new(rules),
        }
    }

    /// For each of the `rolls` that follow `from`, calls `decided` with the roll, the dice then
    /// held, the chance of that keep, and the lanes that make it.
    pub fn decide_rolls(
        &self,
        from: Holding,
        rolls: impl Iterator<Item = Dice>,
        lanes: Lanes,
        decided: &mut impl FnMut(Dice, Dice, f64, Lanes),
    ) {
        let before = View::before_roll(self.course, from);
        for roll in rolls {
            if self.course.is_forced(from, roll) {
                decided(roll, from.kept.plus(roll), 1.0, lanes);
                continue;
            }
            let mut listener = |view: &View, lanes| {
                decided(roll, self.allowed(from, roll, view.held), view.weight, lanes);
            };
            self.run(Cursor::START, self.effects.show(before, roll), lanes, &mut listener);
        }
    }

    /// Plays one roll in the first situation, in each way that chance can take it. Dice that a
    /// house rule keeps have line 0.
    pub fn explain(&self, from: Holding, roll: Dice) -> Vec<Explanation> {
        if self.course.is_forced(from, roll) {
            let dice = roll.faces().map(|face| (face, 0)).collect();
            return vec![Explanation { dice, weight: 1.0, substitutes: Dice::NONE }];
        }
        let view = self.effects.show(View::before_roll(self.course, from), roll);
        let mut explainer = Explainer::new(from.kept);
        self.run(Cursor::START, view, Lanes::only(0), &mut explainer);
        for way in &mut explainer.ways {
            way.cut_to(self.allowed(from, roll, from.kept.plus(way.keep())).minus(from.kept));
        }
        explainer.ways
    }

    /// What the house rules leave of the dice that the file's rules came to hold.
    #[inline(always)]
    fn allowed(&self, from: Holding, roll: Dice, wanted: Dice) -> Dice {
        let rules = self.course.rules;
        rules.keeping().allowed(rules.scoring(), from.kept, roll, wanted)
    }

    /// Runs the rules from `place` to their end.
    fn run(
        &self,
        mut place: Cursor,
        mut view: View,
        mut lanes: Lanes,
        listener: &mut impl Listener,
    ) {
        'steps: while let Some(index) = self.next_step(place, &view) {
            let step = &self.steps[index];
            let mut offers = match place.offers {
                Some(offers) => offers,
                None => self.offerer.offers(step.action, &view),
            };
            if place.offers.is_none() && step.has_chance() {
                for drawn in step.ways_to_draw(view) {
                    self.run(Cursor::within(index, offers), drawn, lanes, listener);
                }
                return;
            }
            while let Some(face) = offers.pop() {
                if !self.offerer.may_keep(face, &view) && step.action.offers_dice() {
                    continue;
                }
                if step.sees_die {
                    view.offer(face);
                }
                let passed = step.passing(&view, lanes, &self.batch);
                if passed.is_empty() {
                    continue;
                }
                if passed != lanes {
                    let failed = lanes ^ passed;
                    self.run(Cursor::within(index, offers), view, failed, listener);
                    lanes = passed;
                }
                match step.action {
                    Action::Stop => break 'steps,
                    Action::All => {
                        hold_all(&mut view, step.line, listener);
                        break 'steps;
                    }
                    Action::One(_) | Action::OneQualifier => offers = Offers::NONE,
                    _ => {}
                }
                listener.took(view.held, face, step.line);
                self.effects.take(&mut view, face);
            }
            place = Cursor::before(index + 1);
        }
        listener.decided(&view, lanes);
    }

    #[inline(always)]
    fn next_step(&self, place: Cursor, view: &View) -> Option<usize> {
        match place.offers {
            Some(_) => Some(place.step),
            None => self.finder.next(place.step, view),
        }
    }
}

/// Keeps every die that is showing. No rule follows, so only `held` is brought up to date.
#[inline(always)]
fn hold_all(view: &mut View, line: usize, listener: &mut impl Listener) {
    for face in Face::ALL {
        for _ in 0..view.showing(face) {
            listener.took(view.held, face, line);
            view.held = view.held.with(face);
        }
    }
}

/// Hears what becomes of one roll.
trait Listener {
    /// The rule on this line adds a die to those held.
    fn took(&mut self, _held: Dice, _face: Face, _line: usize) {}

    /// These lanes have come to the end of the rules.
    fn decided(&mut self, view: &View, lanes: Lanes);
}

impl<F: FnMut(&View, Lanes)> Listener for F {
    fn decided(&mut self, view: &View, lanes: Lanes) {
        self(view, lanes);
    }
}

/// Notes the line that keeps each die.
struct Explainer {
    /// How many dice were kept from earlier rolls.
    earlier: usize,
    /// The way being followed. Ways branch, so a new one writes over the end of the last.
    path: [(Face, usize); MOST_DICE],
    ways: Vec<Explanation>,
}

impl Explainer {
    fn new(kept: Dice) -> Self {
        Self { earlier: kept.len(), path: [(Face::ALL[0], 0); MOST_DICE], ways: Vec::new() }
    }
}

impl Listener for Explainer {
    fn took(&mut self, held: Dice, face: Face, line: usize) {
        self.path[held.len()] = (face, line);
    }

    fn decided(&mut self, view: &View, _: Lanes) {
        let dice = self.path[self.earlier..view.held.len()].to_vec();
        self.ways.push(Explanation { dice, weight: view.weight, substitutes: Dice::NONE });
    }
}
