//! Wording that the reports share.

use crate::report::labels::shorten_apart;
use crate::report::unit::Unit;
use crate::words::{counted, printable, shorten};
use midnight_sim::{Dice, Player, Rules, Score};
use midnight_sim::{Goal, Measure, Table};

/// More rows than this are drawn as dots, and cut short in a terminal.
pub(crate) const MOST_ROWS: usize = 24;

/// A label short enough for a sentence.
pub(super) fn name(label: &str) -> String {
    shorten(&printable(label), 40)
}

/// The same for labels that must be told apart.
pub(super) fn names(labels: &[String]) -> Vec<String> {
    shorten_apart(labels, 40)
}

/// A page's title: the strategies by name if they are few, and else as "`count` `noun`s".
pub(super) fn matchup(players: &[Player], noun: &str) -> String {
    match &shorten_apart(&labels(players), 24)[..] {
        names @ ([_] | [_, _]) => names.join(" against "),
        _ => counted(players.len() as u64, noun),
    }
}

/// `1st`, `22nd`.
pub(super) fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) | (0 | 4.., _) => "th",
        (last, _) => ["st", "nd", "rd"][last - 1],
    };
    format!("{number}{ending}")
}

/// `1,000 turns (seed 7)`, or `Exact odds` where nothing was rolled.
pub(super) fn played(count: u64, noun: &str, seed: u64) -> String {
    match count {
        0 => "Exact odds".to_owned(),
        _ => format!("{} (seed {seed})", counted(count, noun)),
    }
}

/// Where a chart's figures come from.
pub(super) fn basis(count: u64, noun: &str) -> String {
    if count == 0 { "exact odds".to_owned() } else { counted(count, &format!("simulated {noun}")) }
}

/// A sentence about the rules, unless they are Midnight's own.
pub(super) fn house_rules(rules: &Rules) -> String {
    let changes = rules.changes();
    if changes.is_empty() {
        String::new()
    } else {
        format!(" House rules: {}.", changes.join("; "))
    }
}

/// ` on roll 2 under a cap of 3`, as far as those are known.
pub(super) fn counts(roll_number: Option<usize>, cap: Option<usize>) -> String {
    let parts = [
        roll_number.map(|number| format!(" on roll {number}")),
        cap.map(|cap| format!(" under a cap of {cap}")),
    ];
    parts.into_iter().flatten().collect()
}

/// What an advisor's values are, in a round.
pub(super) fn advised(goal: Goal, rules: &Rules) -> &'static str {
    if goal == Goal::Win && rules.loser_pays() { "chance of not paying" } else { measure_of(goal) }
}

/// `1 4 6`, or `nothing`.
pub(crate) fn spaced(dice: Dice) -> String {
    if dice.is_empty() {
        return "nothing".to_owned();
    }
    dice.faces().map(|face| face.to_string()).collect::<Vec<_>>().join(" ")
}

pub(super) fn score_axis(rules: &Rules, what: &str) -> String {
    if rules.low_wins() { format!("{what} (lowest wins)") } else { what.to_owned() }
}

pub(super) fn can_bust(rules: &Rules) -> bool {
    !rules.qualifiers().is_empty()
}

pub(super) fn number(rules: &Rules, score: Score) -> i64 {
    rules.to_number(score).into()
}

/// -1 where the lowest score is best, else 1.
pub(super) fn sign(rules: &Rules) -> f64 {
    if rules.low_wins() { -1.0 } else { 1.0 }
}

pub(super) fn labels(players: &[Player]) -> Vec<String> {
    players.iter().map(|player| player.label().to_owned()).collect()
}

/// What a goal measures.
pub(super) fn goal_name(table: &Table) -> &'static str {
    if table.race { "win rate" } else { measure_of(table.goal) }
}

/// The same in a round.
fn measure_of(goal: Goal) -> &'static str {
    match goal {
        Goal::Win => "win share",
        Goal::Score => "mean score",
        Goal::Qualify => "chance of qualifying",
        Goal::Net => "net per round",
        _ => "result",
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// The first and last few of many rows, with a gap between them.
pub(super) fn abridged(
    mut rows: Vec<(String, Vec<(Unit, Measure)>)>,
) -> Vec<(String, Vec<(Unit, Measure)>)> {
    if rows.len() > MOST_ROWS {
        let gap = (
            format!("… {} more", rows.len() - 12),
            vec![(Unit::Percent, Measure::default()); rows[0].1.len()],
        );
        rows.splice(6..rows.len() - 6, [gap]);
    }
    rows
}
