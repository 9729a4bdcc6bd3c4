//! The notes under a card's rules: how to use them, and what their terms mean.

use super::phrases;
use crate::game::{Rules, Score};
use crate::strategy::keep::syntax::Name;

const HOW_TO_USE: &str = "“New” means from this roll. Keep one die at a time, and check the rule \
    again before the next. At the end of the list, roll the dice that are still showing.";
const SPARE_DICE: &str = "Spare dice: those showing, less one for each qualifier that you lack.";

const TO_GO: &str = "To go: the points needed to reach the goal, as this turn began.";
const LEAD: &str = "Ahead, behind and lead: your total against the best other, as this turn began.";

/// The game that a card is for, which decides what its target is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CardGame {
    Round,
    Race,
    Match,
    RaceOrMatch,
}

/// What a card's rules speak of, and so what its notes must explain.
#[derive(Default)]
pub(super) struct Mentions {
    pub names: Vec<Name>,
    pub chance: bool,
}

pub(super) fn notes(mentions: &Mentions, rules: &Rules, game: CardGame) -> Vec<String> {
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
        // A plain race's target is nobody's score.
        let is_plain_race = matches!(game, CardGame::Race) && !rules.equal_turns();
        let busted = if is_plain_race { "" } else { &busted };
        notes.push(format!("Target: {}.{busted}", target(rules, game)));
    }
    if uses(Name::Score) || uses(Name::Need) {
        let besides = if has_qualifiers { ", leaving out your qualifiers" } else { "" };
        notes.push(format!("Score so far: the points that you hold{besides}."));
    }
    if uses(Name::Need) {
        let need =
            if rules.low_wins() { "Room: the target less 1" } else { "Need: the target plus 1" };
        notes.push(format!("{need}, less your score so far."));
    }
    if uses(Name::Bank) {
        notes.push(format!("Stopping now: keeping every die that is showing.{busted}"));
    }
    if uses(Name::Spare) {
        notes.push(SPARE_DICE.to_owned());
    }
    if uses(Name::ToGo) || uses(Name::RivalToGo) {
        notes.push(TO_GO.to_owned());
    }
    if uses(Name::Lead) {
        notes.push(LEAD.to_owned());
    }
    if uses(Name::TurnsLeft) {
        notes.push("Turns left: your own turns of the match, after this one.".to_owned());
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

fn target(rules: &Rules, game: CardGame) -> String {
    let tying = "the score that would tie the best finished total";
    let in_a_match = format!("in the last round of a match, {tying}");
    let reach = rules.most_points();
    let mut in_a_race =
        format!("in a race, your points to go less 1, once those are {reach} or fewer");
    if rules.equal_turns() {
        in_a_race += &format!("; once somebody has reached the goal, {tying}");
    }
    let until_then = "Until then there is none, and it counts as 0";
    match game {
        CardGame::Round => {
            let which = if rules.loser_pays() { "worst" } else { "best" };
            format!("the {which} score so far, or 0 if you roll first")
        }
        CardGame::Race => format!("{in_a_race}. {until_then}"),
        CardGame::Match => format!("{in_a_match}. {until_then}"),
        CardGame::RaceOrMatch => format!("{in_a_race}; {in_a_match}. {until_then}"),
    }
}
