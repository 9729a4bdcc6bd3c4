//! Small random changes to a draft, in words that mean something at its table.

use std::ops::RangeInclusive;

use super::draft::{Draft, DraftRule, most_clauses};
use crate::game::random::Random;
use crate::game::{Face, Rules, Situation};
use crate::strategy::keep::clause::{Clause, Scale};
use crate::strategy::keep::syntax::{Action, Flag, Name, Relation};

/// What rules can be made of. Likelier choices are listed more than once.
pub(super) struct Vocabulary {
    actions: Vec<Action>,
    terms: Vec<Term>,
    qualifiers: Vec<Face>,
    most_clauses: usize,
}

#[derive(Clone)]
enum Term {
    Flag(Flag),
    /// Keeping everything would not be a bust. Where low wins, that is a bank of at most this.
    CanQualify(Option<i64>),
    Bounded(Name, RangeInclusive<i64>),
    /// A name against some multiple of another, and something more.
    Scaled(Name, Name, [RangeInclusive<i64>; 2]),
}

fn pick<T: Clone>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())].clone()
}

fn add<T: Clone>(items: &mut Vec<T>, times: usize, item: T) {
    items.extend(std::iter::repeat_n(item, times));
}

impl Vocabulary {
    pub fn new(rules: &Rules, situations: &[Situation], simple: bool) -> Self {
        let (dice, points) = (rules.dice() as i64, i64::from(rules.most_points()));
        let mut faces = Face::ALL;
        faces.sort_by_key(|&face| {
            i16::from(rules.value(face)) * if rules.low_wins() { 1 } else { -1 }
        });
        let (mut actions, mut terms) = (Vec::new(), Vec::new());
        for (face, times) in faces.into_iter().zip([6, 6, 3, 1, 1, 1]) {
            add(&mut actions, times, Action::Every(face));
            add(&mut actions, times / 3, Action::One(face));
            add(&mut terms, times / 3, Term::Bounded(Name::Showing(face), 0..=dice / 2));
        }
        add(&mut actions, 3, Action::All);
        add(&mut actions, 2, Action::Any);
        add(&mut actions, 2, if rules.low_wins() { Action::Lowest } else { Action::Highest });
        if rules.counts_rolls() {
            let rolls = i64::from(rules.most_rolls());
            add(&mut terms, 6, Term::Bounded(Name::RollsLeft, 0..=rolls - 1));
            add(
                &mut terms,
                3 * usize::from(rules.leader_caps()),
                Term::Bounded(Name::RollNumber, 1..=rolls),
            );
            add(&mut terms, 2, Term::Scaled(Name::Die, Name::RollsLeft, [1..=1, 1..=4]));
        }
        add(&mut terms, 4, Term::Bounded(Name::Left, 1..=dice));
        add(&mut terms, 2, Term::Bounded(Name::Rolled, 1..=dice));
        add(&mut terms, 3, Term::Bounded(Name::Taken, 0..=dice / 2));
        add(&mut terms, 2, Term::Bounded(Name::Die, 1..=6));
        add(&mut terms, 1, Term::Bounded(Name::Score, 0..=points));
        add(&mut terms, 2, Term::Bounded(Name::Bank, points / 3..=points));
        let qualifiers = rules.qualifiers().len() as i64;
        if qualifiers > 0 {
            add(&mut actions, 4, Action::Qualifiers);
            add(&mut actions, 3, Action::OneQualifier);
            add(&mut terms, 4, Term::Flag(Flag::Qualified));
            add(&mut terms, 4, Term::CanQualify(rules.low_wins().then_some(points)));
            add(&mut terms, 4, Term::Bounded(Name::Missing, 0..=qualifiers));
            rules.qualifiers().iter().for_each(|&face| add(&mut actions, 2, Action::One(face)));
            add(&mut terms, 4, Term::Bounded(Name::Spare, 0..=dice - qualifiers));
        }
        let dearest =
            Face::ALL.into_iter().map(|face| i64::from(rules.value(face))).fold(1, i64::max);
        let scoring_dice = if qualifiers > 0 { Name::Spare } else { Name::Left };
        if situations.iter().any(|situation| situation.target.is_some()) {
            add(&mut terms, 2, Term::Flag(Flag::BankWins));
            add(&mut terms, 4, Term::Bounded(Name::Target, points / 3..=points));
            add(&mut terms, 2, Term::Bounded(Name::Need, 0..=points));
            add(&mut terms, 7, Term::Scaled(Name::Need, scoring_dice, [1..=dearest, -2..=4]));
            add(&mut terms, 1, Term::Scaled(Name::Bank, Name::Target, [1..=1, -2..=2]));
            add(
                &mut terms,
                2 * usize::from(situations.iter().any(|situation| situation.target.is_none())),
                Term::Flag(Flag::HasTarget),
            );
        }
        let afters = || situations.iter().map(|situation| situation.after as i64);
        if let (Some(least), Some(most)) = (afters().min(), afters().max()) {
            add(
                &mut terms,
                3 * usize::from(least < most),
                Term::Bounded(Name::After, least..=most),
            );
            // With seats to come, a hand must be good by itself as well as beat the target.
            let good = if rules.low_wins() { 0..=points / 3 } else { points * 2 / 3..=points };
            let pace =
                [-dearest..=-1, if rules.low_wins() { 0..=points / 2 } else { good.clone() }];
            add(
                &mut terms,
                4 * usize::from(most > 0),
                Term::Scaled(Name::Score, scoring_dice, pace),
            );
            add(&mut terms, 3 * usize::from(most > 0), Term::Bounded(Name::Bank, good.clone()));
            let by_seats = if rules.low_wins() { -1..=-1 } else { 1..=1 };
            add(
                &mut terms,
                2 * usize::from(least < most),
                Term::Scaled(Name::Bank, Name::After, [by_seats, good]),
            );
        }
        terms.retain(|term| !(simple && matches!(term, Term::Scaled(..))));
        Self {
            actions,
            terms,
            qualifiers: rules.qualifiers().to_vec(),
            most_clauses: most_clauses(simple),
        }
    }

    /// A different draft of at most `most_rules` rules, with the same last rule. It may borrow
    /// `proven` rules.
    pub fn mutate(
        &self,
        draft: &Draft,
        most_rules: usize,
        proven: &[DraftRule],
        random: &mut Random,
    ) -> Draft {
        for _ in 0..100 {
            let mut changed = draft.clone();
            let last = changed.rules.pop();
            for _ in 0..if random.chance(0.2) { 2 } else { 1 } {
                match random.chance(0.1) && !proven.is_empty() {
                    true => borrow(&mut changed.rules, pick(proven, random), random),
                    false => self.change(&mut changed.rules, random),
                }
            }
            while changed.rules.len() >= most_rules {
                changed.rules.remove(random.below(changed.rules.len()));
            }
            changed.rules.extend(last);
            if changed != *draft
                && changed.rules.iter().all(|rule| makes_sense(rule) || draft.rules.contains(rule))
            {
                return changed;
            }
        }
        draft.clone()
    }

    fn change(&self, rules: &mut Vec<DraftRule>, random: &mut Random) {
        let place = random.below(rules.len() + 1);
        let kind = if rules.is_empty() { 0 } else { random.below(100) };
        let index = random.below(rules.len().max(1));
        match kind {
            0..18 => {
                let clauses = (0..pick(&[0, 1, 1, 1, 2, 2, 2, self.most_clauses], random))
                    .map(|_| self.clause(random))
                    .collect();
                rules.insert(
                    place,
                    DraftRule {
                        otherwise: random.chance(0.2),
                        action: pick(&self.actions, random),
                        clauses,
                    },
                );
            }
            // A special case of a rule, just before it or just after.
            18..30 if random.chance(0.6) => {
                let mut copy = DraftRule {
                    action: self.relative(rules[index].action, random),
                    ..rules[index].clone()
                };
                copy.clauses.retain(|_| random.chance(0.8));
                copy.clauses.truncate(self.most_clauses - 1);
                copy.clauses.push(self.clause(random));
                rules.insert(index + usize::from(random.chance(0.3)), copy);
            }
            18..30 => {
                let mut copy = rules[index].clone();
                (0..2).for_each(|_| self.change_rule(&mut copy, random));
                rules.insert(if random.chance(0.5) { index + 1 } else { place }, copy);
            }
            30..37 => {
                let rule = rules.remove(index);
                rules.insert(place.min(rules.len()), rule);
            }
            37..39 => drop(rules.remove(index)),
            _ => self.change_rule(&mut rules[index], random),
        }
    }

    /// Often an action that keeps some of what `action` does, and otherwise any.
    fn relative(&self, action: Action, random: &mut Random) -> Action {
        match action {
            Action::Qualifiers | Action::OneQualifier if random.chance(0.5) => {
                Action::One(pick(&self.qualifiers, random))
            }
            _ => pick(&self.actions, random),
        }
    }

    fn change_rule(&self, rule: &mut DraftRule, random: &mut Random) {
        let index = random.below(rule.clauses.len().max(1));
        match random.below(100) {
            0..10 => rule.action = pick(&self.actions, random),
            10..13 => rule.otherwise = !rule.otherwise,
            _ if rule.clauses.is_empty() => rule.clauses.push(self.clause(random)),
            13..38 if rule.clauses.len() < self.most_clauses => {
                rule.clauses.push(self.clause(random))
            }
            13..60 => rule.clauses[index] = self.clause(random),
            60..68 => drop(rule.clauses.remove(index)),
            _ => nudge(&mut rule.clauses[index], random),
        }
    }

    fn clause(&self, random: &mut Random) -> Clause {
        let relation = if random.chance(0.5) { Relation::AtMost } else { Relation::AtLeast };
        match pick(&self.terms, random) {
            Term::Flag(flag) => Clause::Is(flag, random.chance(0.75)),
            Term::CanQualify(worst) => {
                let relation = if worst.is_some() { Relation::AtMost } else { Relation::AtLeast };
                Clause::Compare {
                    name: Name::Bank,
                    relation,
                    scale: None,
                    extra: worst.unwrap_or(1),
                }
            }
            Term::Bounded(name, range) => {
                let relation = if random.chance(0.1) { Relation::Equal } else { relation };
                // `at most` the greatest value says nothing, and nor does `at least` the least.
                let extra = random.within(&range);
                let is_idle = extra
                    == if relation == Relation::AtMost { *range.end() } else { *range.start() };
                Clause::Compare {
                    name,
                    relation: if is_idle { Relation::Equal } else { relation },
                    scale: None,
                    extra,
                }
            }
            Term::Scaled(name, of, [times, extra]) => {
                // The larger of two draws, since what a die must bring is seldom low.
                let draws = [random.within(&times), random.within(&times)];
                let times = std::cmp::max_by_key(draws[0], draws[1], |times| times.abs());
                Clause::Compare {
                    name,
                    relation,
                    scale: Some(Scale { times, of }),
                    extra: random.within(&extra),
                }
            }
        }
    }
}

/// Adds a rule that has done well elsewhere, or puts it in the place of one with a like action.
fn borrow(rules: &mut Vec<DraftRule>, mut rule: DraftRule, random: &mut Random) {
    rule.clauses.retain(|_| random.chance(0.85));
    let like =
        rules.iter().position(|own| own.action == rule.action).filter(|_| random.chance(0.5));
    let place = like.inspect(|&place| drop(rules.remove(place))).filter(|_| random.chance(0.5));
    rules.insert(place.unwrap_or_else(|| random.below(rules.len() + 1)), rule);
}

fn nudge(clause: &mut Clause, random: &mut Random) {
    let step = if random.chance(0.5) { 1 } else { -1 };
    match clause {
        Clause::Is(_, holds) => *holds = !*holds,
        Clause::Compare { name: Name::Need | Name::Score, scale: Some(scale), extra, .. }
            if random.chance(0.4) =>
        {
            scale.times += if scale.times == -step { 0 } else { step };
            *extra -= step * random.within(&(0..=3));
        }
        Clause::Compare { extra, .. } => *extra += step,
        Clause::Other(_) => {}
    }
}

fn makes_sense(rule: &DraftRule) -> bool {
    let face_varies = matches!(rule.action, Action::Any | Action::Highest | Action::Lowest);
    rule.clauses.iter().all(|clause| match *clause {
        Clause::Compare { name: Name::Die, .. } => face_varies,
        Clause::Compare { scale: Some(Scale { of: Name::Die, .. }), .. } => {
            rule.action.offers_dice()
        }
        Clause::Other(ref condition) => {
            rule.action.offers_dice() || !condition.uses(|name| name == Name::Die)
        }
        Clause::Compare { name, scale: None, extra, .. } => {
            extra >= 0 || matches!(name, Name::Need | Name::Spare)
        }
        _ => true,
    })
}
