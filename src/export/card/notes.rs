//! The notes under a card's rules: how to use them, and what their terms mean.

use super::phrases;
use crate::game::{Rules, Score};
use crate::strategy::keep::syntax::Name;

const HOW_TO_USE: &str = "“New” means from this roll. Keep one die at a time, and check the rule \
    again before the next. At the end of the list, roll the dice that are still showing.";
const SPARE_DICE: &str = "Spare dice: those showing, less one for each qualifier that you lack.";

/// What a card's rules speak of, and so what its notes must explain.
#[derive(Default)]
pub(super) struct Mentions {
    pub names: Vec<Name>,
    pub chance: bool,
}

pub(super) fn notes(mentions: &Mentions, rules: &Rules) -> Vec<String> {
    let uses = |name| mentions.names.contains(&name);
    let has_qualifiers = !rules.qualifiers().is_empty();
    let busted = if has_qualifiers {
        format!(" A bust counts as {}.", rules.to_number(Score::Bust))
    } else {
        String::new()
    };

    let mut notes = vec![HOW_TO_USE.to_owned()];
    if has_qualifiers {
        let qualifiers = phrases::qualifiers("and", rules);
        notes.push(format!("Qualifiers: you must end up holding {qualifiers}, or you bust."));
    }
    if uses(Name::Target) || uses(Name::Need) {
        let which = if rules.loser_pays() { "worst" } else { "best" };
        notes.push(format!("Target: the {which} score so far, or 0 if you roll first.{busted}"));
    }
    if uses(Name::Score) || uses(Name::Need) {
        let besides = if has_qualifiers { ", leaving out your qualifiers" } else { "" };
        notes.push(format!("Total so far: the points that you hold{besides}."));
    }
    if uses(Name::Need) {
        let need =
            if rules.low_wins() { "Room: the target less 1" } else { "Need: the target plus 1" };
        notes.push(format!("{need}, less your total so far."));
    }
    if uses(Name::Bank) {
        notes.push(format!("Stopping now: keeping every die that is showing.{busted}"));
    }
    if uses(Name::Spare) {
        notes.push(SPARE_DICE.to_owned());
    }
    for reminder in rules.keeping().reminders(rules.counts_rolls()) {
        notes.push(reminder.to_owned());
    }
    if uses(Name::RollsLeft) {
        notes.push("Rolls left: the most that can follow this one.".to_owned());
    }
    if mentions.chance {
        notes.push("Chances: draw each one by itself, once a roll.".to_owned());
    }
    notes
}
