//! Small random changes to a draft.
//!
//! Stored runs repeat only while the same numbers are drawn in the same order, so some are drawn
//! even where they turn out not to be needed.

use super::draft::{Draft, DraftRule};
use super::vocabulary::{Vocabulary, pick};
use crate::game::random::Random;
use crate::strategy::keep::clause::{Clause, Scale};
use crate::strategy::keep::syntax::{Action, Name};

const MOST_ATTEMPTS: usize = 100;

pub(super) struct Mutator<'a> {
    pub vocabulary: &'a Vocabulary,
    /// Rules that have done well elsewhere.
    pub borrowable: &'a [DraftRule],
    pub most_rules: usize,
}

impl Mutator<'_> {
    /// A different draft of at most `most_rules` rules, with the same last rule.
    pub fn mutate(&self, draft: &Draft, random: &mut Random) -> Draft {
        for _ in 0..MOST_ATTEMPTS {
            let changed = self.attempt(draft, random);
            let is_allowed = |rule| makes_sense(rule) || draft.rules.contains(rule);
            if changed != *draft && changed.rules.iter().all(is_allowed) {
                return changed;
            }
        }
        draft.clone()
    }

    fn attempt(&self, draft: &Draft, random: &mut Random) -> Draft {
        let mut rules = draft.rules.clone();
        let last = rules.pop();
        let changes = if random.chance(0.2) { 2 } else { 1 };
        for _ in 0..changes {
            if random.chance(0.1) && !self.borrowable.is_empty() {
                self.borrow_rule(&mut rules, random);
            } else {
                self.change_list(&mut rules, random);
            }
        }
        while rules.len() >= self.most_rules {
            rules.remove(random.below(rules.len()));
        }
        rules.extend(last);
        Draft { rules }
    }

    /// Adds a rule that has done well elsewhere, or puts it in the place of one with a like action.
    fn borrow_rule(&self, rules: &mut Vec<DraftRule>, random: &mut Random) {
        let mut borrowed = pick(self.borrowable, random);
        borrowed.clauses.retain(|_| random.chance(0.85));
        if let Some(like) = rules.iter().position(|rule| rule.action == borrowed.action)
            && random.chance(0.5)
        {
            rules.remove(like);
            if random.chance(0.5) {
                rules.insert(like, borrowed);
                return;
            }
        }
        let place = random.below(rules.len() + 1);
        rules.insert(place, borrowed);
    }

    /// Adds, copies, moves, removes or changes one rule.
    fn change_list(&self, rules: &mut Vec<DraftRule>, random: &mut Random) {
        let place = random.below(rules.len() + 1);
        let percentile = if rules.is_empty() { 0 } else { random.below(100) };
        let index = random.below(rules.len().max(1));
        match percentile {
            0..18 => rules.insert(place, self.new_rule(random)),
            18..30 => {
                if random.chance(0.6) {
                    let special = self.special_case(&rules[index], random);
                    let beside = if random.chance(0.3) { index + 1 } else { index };
                    rules.insert(beside, special);
                } else {
                    let mut copy = rules[index].clone();
                    self.change_rule(&mut copy, random);
                    self.change_rule(&mut copy, random);
                    let place = if random.chance(0.5) { index + 1 } else { place };
                    rules.insert(place, copy);
                }
            }
            30..37 => {
                let rule = rules.remove(index);
                rules.insert(place.min(rules.len()), rule);
            }
            37..39 => {
                rules.remove(index);
            }
            _ => self.change_rule(&mut rules[index], random),
        }
    }

    fn new_rule(&self, random: &mut Random) -> DraftRule {
        let count = pick(&[0, 1, 1, 1, 2, 2, 2, self.vocabulary.most_clauses], random);
        let clauses = (0..count).map(|_| self.vocabulary.clause(random)).collect();
        let otherwise = random.chance(0.2);
        let action = self.vocabulary.action(random);
        DraftRule { otherwise, action, clauses }
    }

    /// A rule with most of this one's clauses, one more, and an action of its own.
    fn special_case(&self, rule: &DraftRule, random: &mut Random) -> DraftRule {
        let mut special = rule.clone();
        special.action = self.vocabulary.narrower_action(rule.action, random);
        special.clauses.retain(|_| random.chance(0.8));
        special.clauses.truncate(self.vocabulary.most_clauses - 1);
        special.clauses.push(self.vocabulary.clause(random));
        special
    }

    fn change_rule(&self, rule: &mut DraftRule, random: &mut Random) {
        let vocabulary = self.vocabulary;
        let has_room = rule.clauses.len() < vocabulary.most_clauses;
        let index = random.below(rule.clauses.len().max(1));
        match random.below(100) {
            0..10 => rule.action = vocabulary.action(random),
            10..13 => rule.otherwise = !rule.otherwise,
            13.. if rule.clauses.is_empty() => rule.clauses.push(vocabulary.clause(random)),
            13..38 if has_room => rule.clauses.push(vocabulary.clause(random)),
            13..60 => rule.clauses[index] = vocabulary.clause(random),
            60..68 => {
                rule.clauses.remove(index);
            }
            _ => nudge(&mut rule.clauses[index], random),
        }
    }
}

/// Turns a flag round, or moves a number by one. Totals range more widely, and move by up to four.
fn nudge(clause: &mut Clause, random: &mut Random) {
    let step = if random.chance(0.5) { 1 } else { -1 };
    match clause {
        Clause::Is(_, holds) => *holds = !*holds,
        Clause::Compare { name, scale, extra, .. } => {
            if let Some(scale) = scale
                && matches!(name, Name::Need | Name::Score)
                && random.chance(0.4)
            {
                // The multiple never becomes 0, and the constant moves the other way to make up.
                if scale.times + step != 0 {
                    scale.times += step;
                }
                *extra -= step * random.within(&(0..=3));
            } else if matches!(name, Name::ToGo | Name::RivalToGo | Name::Lead) {
                *extra += step * random.within(&(1..=4));
            } else {
                *extra += step;
            }
        }
        Clause::Other(_) => {}
    }
}

/// Whether it asks about `die` only where there is one to ask about, and has a negative limit only
/// for a name that can be negative.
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
            extra >= 0 || matches!(name, Name::Need | Name::Spare | Name::Lead)
        }
        _ => true,
    })
}
