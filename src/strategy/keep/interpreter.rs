//! Running a file's rules over a roll, in up to 64 situations at once.
//!
//! The situations go through the rules together, and part ways only at a condition that holds
//! in some of them. At a rule with `chance`, they go on once for each way that its draws can fall.

use std::cell::RefCell;

use super::KeepFile;
use super::condition::{Batch, Lookup, Test};
use super::long::LongTest;
use super::names::{Change, NameValues, Slot};
use super::syntax::{Action, Chance, Condition, Name, Number};
use crate::game::{Course, Dice, Face, Holding, MOST_DICE, Rank, Rules, Situation};
use crate::strategy::Lanes;

/// Which line of the file kept each die of one roll, in the order that they were kept.
#[derive(Debug, Default)]
pub(crate) struct Explanation {
    pub dice: Vec<(Face, usize)>,
    /// The chance of the draws that lead this way.
    pub weight: f64,
}

impl Explanation {
    pub fn keep(&self) -> Dice {
        self.dice.iter().fold(Dice::NONE, |keep, &(face, _)| keep.with(face))
    }
}

pub(crate) struct Interpreter<'a> {
    rules: &'a Rules,
    course: Course<'a>,
    situations: Vec<Situation>,
    targets: Vec<i64>,
    steps: Vec<Step>,
    /// Lowest value first, and among equals the lower face.
    by_value: [Face; 6],
    needed: [u8; 6],
    /// Each qualifier, and how many of its face are listed before it.
    qualifiers: Vec<(Face, u8)>,
    keeping: [[Change; 2]; 6],
    /// The rank of each finished hand, and what showing it adds for each rank.
    ranks: Vec<Rank>,
    banks: Vec<Change>,
    /// For each set of faces, the one worth least and the one worth most.
    ends: [[Face; 2]; 64],
    /// For each 64 steps and each [`outlook`], those that have a die to offer.
    able: Vec<[u64; 256]>,
}

/// A rule whose condition is the `and` of its lookups and its other tests.
struct Step {
    otherwise: bool,
    action: Action,
    line: usize,
    sees_die: bool,
    lookups: Vec<Lookup>,
    others: Vec<Test>,
    long: Option<LongTest>,
    /// Each appearance of `chance`, and the percentage of rolls in which it holds.
    chances: Vec<(u8, i64)>,
}

/// All that decides whether a rule has anything to offer: a bit for each face that is showing, one
/// for a missing qualifier among them, and one for having kept a die of this roll.
fn outlook(names: &NameValues) -> usize {
    usize::from(names.faces)
        | usize::from(names.faces & names.lacking != 0) << 6
        | usize::from(names.get(Slot::TAKEN) > 0) << 7
}

impl Step {
    fn is_able(&self, outlook: usize) -> bool {
        let wanted = match self.action {
            Action::Every(face) | Action::One(face) => 1 << face.index(),
            Action::Qualifiers | Action::OneQualifier => 1 << 6,
            _ => 63,
        };
        outlook & wanted != 0 && !(self.otherwise && outlook >> 7 == 1)
    }

    /// Each way that this rule's draws can fall.
    fn draws(&self, before: NameValues) -> impl Iterator<Item = NameValues> {
        let fallen = move |bits: u32| {
            self.chances.iter().zip(0..).fold(before, |names, (&(index, percent), place)| {
                let holds = bits >> place & 1 == 1;
                names.drawn(
                    index,
                    holds,
                    if holds { percent } else { 100 - percent } as f64 / 100.0,
                )
            })
        };
        (0..1 << self.chances.len()).map(fallen).filter(|names| names.weight > 0.0)
    }
}

/// The dice that a rule has still to offer, four bits each.
#[derive(Clone, Copy, Default)]
struct Offers(u32);

impl Offers {
    /// Puts `count` dice at the front of the queue.
    fn after(self, face: Face, count: u8) -> Self {
        let width = 4 * u32::from(count);
        let dice = (0x11_1111 & ((1 << width) - 1)) * u32::from(face.pips());
        Self((self.0 << width) | dice)
    }

    fn next(&mut self) -> Option<Face> {
        let face = Face::new(self.0 as u8 & 7);
        self.0 >>= 4;
        face
    }
}

impl<'a> Interpreter<'a> {
    /// The situations must all have one cap.
    pub fn new(file: &KeepFile, rules: &'a Rules, situations: &[Situation]) -> Self {
        let number = |situation: &Situation| situation.target.map_or(0, |rank| rules.number(rank));
        let targets: Vec<i64> =
            situations.iter().map(|situation| number(situation).into()).collect();
        let batch = Batch { rules, situations, targets: &targets, tabulates: true };
        let steps = file.rules.iter().map(|rule| {
            let (otherwise, action, line) = (rule.otherwise, rule.action, rule.line);
            let long = rule.condition.as_ref().and_then(|c| LongTest::new(c, &file.params, batch));
            let short = rule.condition.iter().filter(|_| long.is_none());
            let mut tests = Vec::from_iter(short.map(|c| Test::new(c, &file.params, batch)));
            let percent = |chance: &Chance| match chance.percent {
                Number::Param(index) => (chance.index, file.params[index].value),
                Number::Literal(percent) => (chance.index, percent),
                _ => unreachable!("the parser allows nothing else"),
            };
            let chances = rule.condition.iter().flat_map(Condition::chances).map(percent).collect();
            let mut step = Step {
                otherwise,
                action,
                line,
                sees_die: rule
                    .condition
                    .iter()
                    .any(|condition| condition.uses(|name| name == Name::Die)),
                lookups: Vec::new(),
                others: Vec::new(),
                long,
                chances,
            };
            while let Some(test) = tests.pop() {
                match test {
                    Test::And(parts) => tests.extend(parts),
                    Test::Lookup(lookup) => step.lookups.push(lookup),
                    other => step.others.push(other),
                }
            }
            step
        });
        let mut by_value = Face::ALL;
        by_value.sort_by_key(|&face| rules.value(face));
        let mut needed = [0; 6];
        let qualifiers = rules.qualifiers().iter().map(|&face| {
            needed[face.index()] += 1;
            (face, needed[face.index()] - 1)
        });
        let qualifiers = qualifiers.collect();
        let steps: Vec<Step> = steps.collect();
        let able = |steps: &[Step]| {
            std::array::from_fn(|outlook| {
                steps
                    .iter()
                    .rev()
                    .fold(0, |bits, step| bits << 1 | u64::from(step.is_able(outlook)))
            })
        };
        let ends = |bits: usize| {
            let showing = || by_value.into_iter().filter(|face| bits >> face.index() & 1 == 1);
            [showing().next(), showing().next_back()].map(|face| face.unwrap_or(Face::ALL[0]))
        };
        Self {
            rules,
            course: Course::new(rules, situations.first().map_or(0, |situation| situation.cap)),
            situations: situations.to_vec(),
            targets,
            by_value,
            needed,
            qualifiers,
            keeping: Face::ALL.map(|face| {
                [Some(rules.value(face)), None].map(|value| Change::keeping(face, value))
            }),
            ranks: Dice::of_size(rules.dice()).map(|all| rules.rank_of(all)).collect(),
            banks: rules.ranks().map(|rank| Change::banking(rules.number(rank), rank.0)).collect(),
            ends: std::array::from_fn(ends),
            able: steps.chunks(64).map(able).collect(),
            steps,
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
        let before = NameValues::holding(self.course, from);
        for roll in rolls {
            if self.course.is_forced(from, roll) {
                decided(roll, from.kept.plus(roll), 1.0, lanes);
                continue;
            }
            let mut decided =
                |names: &NameValues, lanes| decided(roll, names.held, names.weight, lanes);
            self.run(0, None, self.see(before, roll), lanes, &mut decided, &mut |_, _, _| {});
        }
    }

    /// Plays one roll in the first situation, in each way that chance can take it. Dice that a
    /// house rule keeps have line 0.
    pub fn explain(&self, from: Holding, roll: Dice) -> Vec<Explanation> {
        if self.course.is_forced(from, roll) {
            return vec![Explanation {
                dice: roll.faces().map(|face| (face, 0)).collect(),
                weight: 1.0,
            }];
        }
        let (names, kept) = (self.see(NameValues::holding(self.course, from), roll), from.kept);
        // The ways branch, so each die is filed under how many were held before it.
        let (path, mut ways) = (RefCell::new([(Face::ALL[0], 0); MOST_DICE]), Vec::new());
        let mut took = |before: Dice, face, line| path.borrow_mut()[before.len()] = (face, line);
        let mut decided = |names: &NameValues, _| {
            let dice = path.borrow()[kept.len()..names.held.len()].to_vec();
            ways.push(Explanation { dice, weight: names.weight });
        };
        self.run(0, None, names, Lanes::only(0), &mut decided, &mut took);
        ways
    }

    fn see(&self, before: NameValues, roll: Dice) -> NameValues {
        before.rolled(roll, &self.banks[self.ranks[before.held.plus(roll).place()].index()])
    }

    /// The first step from `first` that has a die to offer. Most have none, and a test for each
    /// would be mispredicted.
    #[inline(always)]
    fn next_able(&self, mut first: usize, names: &NameValues) -> Option<usize> {
        loop {
            match self.able.get(first / 64)?[outlook(names) % 256] >> (first % 64) {
                0 => first = (first / 64 + 1) * 64,
                able => return Some(first + able.trailing_zeros() as usize),
            }
        }
    }

    /// Runs the steps from `first`, which may be part-way through its offers.
    fn run(
        &self,
        mut first: usize,
        mut begun: Option<Offers>,
        mut names: NameValues,
        mut lanes: Lanes,
        decided: &mut impl FnMut(&NameValues, Lanes),
        took: &mut impl FnMut(Dice, Face, usize),
    ) {
        'rules: while let Some(index) =
            if begun.is_some() { Some(first) } else { self.next_able(first, &names) }
        {
            let step = &self.steps[index];
            first = index + 1;
            let mut offers = match begun.take() {
                Some(offers) => offers,

                None if step.chances.is_empty() => self.offers(step.action, &names),
                None => {
                    let offers = self.offers(step.action, &names);

                    return step.draws(names).for_each(|names| {
                        self.run(index, Some(offers), names, lanes, decided, took)
                    });
                }
            };
            while let Some(face) = offers.next() {
                if self.only_keepable(&names).is_some_and(|next| next != face)
                    && step.action.offers_dice()
                {
                    continue;
                }
                if step.sees_die {
                    names.offer(face);
                }
                let passed = self.passing(step, &names, lanes);
                if passed.is_empty() {
                    continue;
                }
                if passed != lanes {
                    self.run(
                        index + usize::from(offers.0 == 0),
                        (offers.0 != 0).then_some(offers),
                        names,
                        lanes ^ passed,
                        decided,
                        took,
                    );
                    lanes = passed;
                }
                match step.action {
                    Action::Stop => break 'rules,
                    Action::All => {
                        for face in Face::ALL {
                            for _ in 0..names.showing(face) {
                                took(names.held, face, step.line);
                                names.held = names.held.with(face);
                            }
                        }
                        break 'rules;
                    }
                    Action::One(_) | Action::OneQualifier => offers = Offers::default(),
                    _ => {}
                }
                took(names.held, face, step.line);
                names.take(face, self.needed[face.index()], &self.keeping[face.index()]);
            }
        }
        decided(&names, lanes);
    }

    /// The next qualifier, where they must come first and in order.
    #[inline(always)]
    fn only_keepable(&self, names: &NameValues) -> Option<Face> {
        (self.rules.in_order() && names.lacking != 0)
            .then(|| self.qualifiers[self.qualifiers.len() - names.get(Slot::MISSING) as usize].0)
    }

    #[inline(always)]
    fn passing(&self, step: &Step, names: &NameValues, lanes: Lanes) -> Lanes {
        let lanes = step.lookups.iter().fold(lanes, |lanes, lookup| lanes & lookup.lanes(names));
        let Self { rules, situations, targets, .. } = self;
        let batch = Batch { rules, situations, targets, tabulates: true };
        let lanes = step.long.iter().fold(lanes, |lanes, test| lanes & test.lanes(names, batch));
        step.others.iter().fold(lanes, |lanes, test| test.lanes(names, lanes, batch))
    }

    #[inline(always)]
    fn offers(&self, action: Action, names: &NameValues) -> Offers {
        let none = Offers::default();
        let just = |face: Face| none.after(face, 1);
        match action {
            Action::Every(face) => none.after(face, names.showing(face)),
            // A second die of the same face would meet the same condition.
            Action::One(face) => just(face),
            Action::Any => self
                .by_value
                .iter()
                .fold(none, |offers, &face| offers.after(face, names.showing(face))),
            Action::Highest | Action::Lowest if let Some(face) = self.only_keepable(names) => {
                none.after(face, names.showing(face).min(1))
            }
            Action::Highest => just(self.ends[usize::from(names.faces % 64)][1]),
            Action::Lowest => just(self.ends[usize::from(names.faces % 64)][0]),
            Action::Qualifiers | Action::OneQualifier => {
                self.qualifiers.iter().rev().fold(none, |offers, &(face, earlier)| {
                    let kept = names.kept(face);
                    offers.after(
                        face,
                        u8::from((kept..kept + names.showing(face)).contains(&earlier)),
                    )
                })
            }
            // One test of the condition, which cannot look at the die.
            Action::All | Action::Stop => just(Face::ALL[0]),
        }
    }
}
