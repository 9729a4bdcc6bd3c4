//! The actions and clauses that mean something at a table, and drawing them at random.

use std::cmp::max_by_key;
use std::ops::RangeInclusive;

use super::draft::most_clauses;
use crate::game::random::Random;
use crate::game::{Face, Rules, Sight, Situation};
use crate::strategy::keep::clause::{Clause, Scale};
use crate::strategy::keep::syntax::{Action, Flag, Name, Relation};

/// How often each face is named, from the best to the worst.
const FACE_WEIGHTS: [usize; 6] = [6, 6, 3, 1, 1, 1];

/// What rules can be made of. Likelier choices are listed more than once. A seed picks them by
/// their places, so their order matters too.
pub(super) struct Vocabulary {
    actions: Vec<Action>,
    patterns: Vec<Pattern>,
    qualifiers: Vec<Face>,
    pub most_clauses: usize,
}

/// A kind of clause, with its numbers still to be drawn.
#[derive(Clone)]
enum Pattern {
    Flag(Flag),
    /// Keeping everything would not be a bust, which is when `bank` is so related to `limit`.
    CanQualify {
        relation: Relation,
        limit: i64,
    },
    /// A name against a number in this range.
    Bounded(Name, RangeInclusive<i64>),
    /// A name against some multiple of another, and something more.
    Scaled {
        name: Name,
        of: Name,
        times: RangeInclusive<i64>,
        extra: RangeInclusive<i64>,
    },
}

pub(super) fn pick<T: Clone>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())].clone()
}

impl Vocabulary {
    pub fn new(rules: &Rules, situations: &[Situation], simple: bool) -> Self {
        let mut vocabulary = Self {
            actions: Vec::new(),
            patterns: Vec::new(),
            qualifiers: rules.qualifiers().to_vec(),
            most_clauses: most_clauses(simple),
        };
        vocabulary.add_faces(rules);
        vocabulary.add_rolls(rules);
        vocabulary.add_dice(rules);
        vocabulary.add_qualifiers(rules);
        vocabulary.add_targets(rules, situations);
        vocabulary.add_seats_to_come(rules, situations);
        vocabulary.add_totals(rules, situations);
        if simple {
            vocabulary.patterns.retain(|pattern| !matches!(pattern, Pattern::Scaled { .. }));
        }
        vocabulary
    }

    pub fn action(&self, random: &mut Random) -> Action {
        pick(&self.actions, random)
    }

    /// Often an action that keeps some of what `action` does, and otherwise any.
    pub fn narrower_action(&self, action: Action, random: &mut Random) -> Action {
        if matches!(action, Action::Qualifiers | Action::OneQualifier) && random.chance(0.5) {
            return Action::One(pick(&self.qualifiers, random));
        }
        self.action(random)
    }

    pub fn clause(&self, random: &mut Random) -> Clause {
        let relation = if random.chance(0.5) { Relation::AtMost } else { Relation::AtLeast };
        match pick(&self.patterns, random) {
            Pattern::Flag(flag) => Clause::Is(flag, random.chance(0.75)),
            Pattern::CanQualify { relation, limit } => {
                Clause::Compare { name: Name::Bank, relation, scale: None, extra: limit }
            }
            Pattern::Bounded(name, range) => {
                let is_exact = random.chance(0.1);
                let extra = random.within(&range);
                // `at most` the greatest value says nothing, and nor does `at least` the least.
                let idle = if relation == Relation::AtMost { range.end() } else { range.start() };
                let relation = if is_exact || extra == *idle { Relation::Equal } else { relation };
                Clause::Compare { name, relation, scale: None, extra }
            }
            Pattern::Scaled { name, of, times, extra } => {
                // The larger of two draws, since what a die must bring is seldom low.
                let first = random.within(&times);
                let second = random.within(&times);
                let times = max_by_key(first, second, |times| times.abs());
                let extra = random.within(&extra);
                Clause::Compare { name, relation, scale: Some(Scale { times, of }), extra }
            }
        }
    }

    fn add_action(&mut self, weight: usize, action: Action) {
        self.actions.extend(std::iter::repeat_n(action, weight));
    }

    fn add(&mut self, weight: usize, pattern: Pattern) {
        self.patterns.extend(std::iter::repeat_n(pattern, weight));
    }

    fn add_faces(&mut self, rules: &Rules) {
        let dice = rules.dice() as i64;
        let sign = if rules.low_wins() { 1 } else { -1 };
        let mut best_first = Face::ALL;
        best_first.sort_by_key(|&face| sign * i16::from(rules.value(face)));
        for (face, weight) in best_first.into_iter().zip(FACE_WEIGHTS) {
            self.add_action(weight, Action::Every(face));
            self.add_action(weight / 3, Action::One(face));
            self.add(weight / 3, Pattern::Bounded(Name::Showing(face), 0..=dice / 2));
        }
    }

    fn add_rolls(&mut self, rules: &Rules) {
        if !rules.counts_rolls() {
            return;
        }
        let rolls = i64::from(rules.most_rolls());
        self.add(6, Pattern::Bounded(Name::RollsLeft, 0..=rolls - 1));
        if rules.leader_caps() {
            self.add(3, Pattern::Bounded(Name::RollNumber, 1..=rolls));
        }
        self.add(2, scaled(Name::Die, 1..=1, Name::RollsLeft, 1..=4));
    }

    fn add_dice(&mut self, rules: &Rules) {
        let dice = rules.dice() as i64;
        let points = i64::from(rules.most_points());
        self.add_action(3, Action::All);
        self.add_action(2, Action::Any);
        self.add_action(2, if rules.low_wins() { Action::Lowest } else { Action::Highest });
        self.add(4, Pattern::Bounded(Name::Left, 1..=dice));
        self.add(2, Pattern::Bounded(Name::Rolled, 1..=dice));
        self.add(3, Pattern::Bounded(Name::Taken, 0..=dice / 2));
        self.add(2, Pattern::Bounded(Name::Die, 1..=6));
        self.add(1, Pattern::Bounded(Name::Score, 0..=points));
        self.add(2, Pattern::Bounded(Name::Bank, points / 3..=points));
    }

    fn add_qualifiers(&mut self, rules: &Rules) {
        let qualifiers = rules.qualifiers().len() as i64;
        if qualifiers == 0 {
            return;
        }
        self.add_action(4, Action::Qualifiers);
        self.add_action(3, Action::OneQualifier);
        for &face in rules.qualifiers() {
            self.add_action(2, Action::One(face));
        }
        let can_qualify = if rules.low_wins() {
            Pattern::CanQualify { relation: Relation::AtMost, limit: rules.most_points().into() }
        } else {
            Pattern::CanQualify { relation: Relation::AtLeast, limit: 1 }
        };
        self.add(4, Pattern::Flag(Flag::Qualified));
        self.add(4, can_qualify);
        self.add(4, Pattern::Bounded(Name::Missing, 0..=qualifiers));
        self.add(4, Pattern::Bounded(Name::Spare, 0..=rules.dice() as i64 - qualifiers));
    }

    fn add_targets(&mut self, rules: &Rules, situations: &[Situation]) {
        if situations.iter().all(|situation| situation.target.is_none()) {
            return;
        }
        let points = i64::from(rules.most_points());
        self.add(2, Pattern::Flag(Flag::BankWins));
        self.add(4, Pattern::Bounded(Name::Target, points / 3..=points));
        self.add(2, Pattern::Bounded(Name::Need, 0..=points));
        self.add(7, scaled(Name::Need, 1..=top_value(rules), scoring_dice(rules), -2..=4));
        self.add(1, scaled(Name::Bank, 1..=1, Name::Target, -2..=2));
        if situations.iter().any(|situation| situation.target.is_none()) {
            self.add(2, Pattern::Flag(Flag::HasTarget));
        }
    }

    fn add_seats_to_come(&mut self, rules: &Rules, situations: &[Situation]) {
        let afters = situations.iter().map(|situation| situation.after as i64);
        let least = afters.clone().min().unwrap_or(0);
        let most = afters.max().unwrap_or(0);
        let points = i64::from(rules.most_points());
        let good = if rules.low_wins() { 0..=points / 3 } else { points * 2 / 3..=points };
        if least < most {
            self.add(3, Pattern::Bounded(Name::After, least..=most));
        }
        if most > 0 {
            // With seats to come, a hand must be good by itself as well as beat the target.
            let aim = if rules.low_wins() { 0..=points / 2 } else { good.clone() };
            self.add(4, scaled(Name::Score, -top_value(rules)..=-1, scoring_dice(rules), aim));
            self.add(3, Pattern::Bounded(Name::Bank, good.clone()));
        }
        if least < most {
            let for_each_seat = if rules.low_wins() { -1..=-1 } else { 1..=1 };
            self.add(2, scaled(Name::Bank, for_each_seat, Name::After, good));
        }
    }

    fn add_totals(&mut self, rules: &Rules, situations: &[Situation]) {
        let totals = situations.iter().map(|situation| situation.totals);
        let sight = Sight::of(totals.clone());
        let points = i64::from(rules.most_points());
        if sight.to_go {
            // Play changes most within two turns of the goal.
            let near = 1..=i64::from(rules.race_to()).min(2 * points);
            self.add(3, Pattern::Bounded(Name::ToGo, near.clone()));
            self.add(7, Pattern::Bounded(Name::RivalToGo, near));
            self.add(2, scaled(Name::Bank, 1..=1, Name::ToGo, -points..=0));
        }
        if sight.lead {
            self.add(7, Pattern::Bounded(Name::Lead, -points..=points));
        }
        if sight.turns_left {
            let most = totals.map(|totals| totals.turns_left).max().unwrap_or(0);
            self.add(4, Pattern::Bounded(Name::TurnsLeft, 0..=most.into()));
        }
        if sight.lead && !sight.to_go {
            // In a match, the score that is good enough depends on the lead that it adds to.
            let for_each_point = if rules.low_wins() { 1..=1 } else { -1..=-1 };
            self.add(2, scaled(Name::Bank, for_each_point, Name::Lead, 0..=points));
        }
    }
}

/// `name` against `times * of + extra`.
fn scaled(name: Name, times: RangeInclusive<i64>, of: Name, extra: RangeInclusive<i64>) -> Pattern {
    Pattern::Scaled { name, of, times, extra }
}

/// The most that one die is worth, and at least 1.
fn top_value(rules: &Rules) -> i64 {
    let top = Face::ALL.into_iter().map(|face| rules.value(face)).max();
    top.unwrap_or(0).max(1).into()
}

/// The name for how many of the dice that are showing can still score.
fn scoring_dice(rules: &Rules) -> Name {
    if rules.qualifiers().is_empty() { Name::Left } else { Name::Spare }
}
