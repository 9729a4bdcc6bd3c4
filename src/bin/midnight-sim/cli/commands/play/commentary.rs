//! What `play` says of the game as it goes. Each function gives whole lines.

use midnight_sim::{Rules, Score, Scoreboard, Turn};

use super::game::Start;
use crate::cli::flags::game::GameKind;
use crate::cli::log_rows::RecordedTurn;
use crate::report::commands::{PLANNERS_VALUES, contest_ties, race_goal, race_ties, spaced};
use crate::report::wrapped;
use crate::words::{counted, listed};

/// What the person is called in a list of names.
pub(super) const YOU: &str = "you";

fn line(text: &str) -> String {
    wrapped("", text) + "\n"
}

/// How a race or a match is won, and whose the coach's figures are. A round needs no telling.
pub(super) fn introduction(kind: GameKind, rules: &Rules, seats: usize) -> String {
    let mut text = how_to_win(kind, rules);
    if kind != GameKind::Round && seats > 2 {
        text += &line(&format!("The coach gives each keep's chance of winning. {PLANNERS_VALUES}"));
    }
    text
}

fn how_to_win(kind: GameKind, rules: &Rules) -> String {
    let best = if rules.low_wins() { "lowest" } else { "highest" };
    match (kind, race_ties(rules)) {
        (GameKind::Round, _) => String::new(),
        (GameKind::Race, None) => line(&format!("The first to {} wins.", rules.race_to())),
        (GameKind::Race, Some(ties)) => line(&format!(
            "The race is {}: the highest total wins, with {}.",
            race_goal(rules),
            ties.phrase()
        )),
        (GameKind::Match { rounds }, _) => line(&format!(
            "The {best} total of {} wins, with {}.",
            counted(rounds.into(), "round"),
            contest_ties(rules).phrase()
        )),
    }
}

pub(super) fn heading(kind: GameKind, number: u64) -> String {
    let game = match kind {
        GameKind::Round => "Round",
        GameKind::Race => "Race",
        GameKind::Match { .. } => "Match",
    };
    format!("\n{game} {number}\n")
}

pub(super) fn start(start: &Start, names: &[String]) -> String {
    let mut passes = Vec::new();
    for throws in &start.passes {
        let each: Vec<String> =
            throws.iter().map(|throw| format!("{} {}", names[throw.seat], throw.pips)).collect();
        passes.push(each.join(", "));
    }
    let starter = &names[start.seat];
    line(&format!("Six dice for the start: {}. First to roll: {starter}.", passes.join("; then ")))
}

/// `names` and `totals` are in one order.
pub(super) fn totals(heading: &str, names: &[String], totals: &[u32]) -> String {
    let each: Vec<String> =
        names.iter().zip(totals).map(|(name, total)| format!("{name} {total}")).collect();
    line(&format!("{heading}: {}.", each.join(", ")))
}

/// What the person faces. `names` are in the game's seat order.
pub(super) fn your_turn(kind: GameKind, rules: &Rules, turn: &Turn, names: &[String]) -> String {
    let Some(board) = turn.scoreboard() else { return in_a_round(turn) };
    let faced = in_a_contest(kind, rules, board);
    totals("Totals", names, board.totals()) + &format!("Your turn: {faced}.\n")
}

fn in_a_round(turn: &Turn) -> String {
    let mut faced = match turn.target() {
        Some(target) => format!("{target} to beat"),
        None => "you roll first".to_owned(),
    };
    if let Some(cap) = turn.cap() {
        faced += &format!(" in {}", counted(cap as u64, "roll"));
    }
    format!("Your turn: {faced}, and {} to come.\n", counted(turn.after() as u64, "seat"))
}

fn in_a_contest(kind: GameKind, rules: &Rules, board: &Scoreboard) -> String {
    let goal = rules.race_to();
    let totals = board.totals();
    if kind == GameKind::Race && totals.iter().all(|&total| total < goal) {
        return format!("{} to go", goal - totals[board.seat()]);
    }
    match board.turns_left() {
        0 => format!("your last, with {} to come", counted(board.after() as u64, "seat")),
        left => format!("you have {left} more after this one"),
    }
}

/// `total` is the seat's new one, if the turn counts towards one.
pub(super) fn your_score(played: &RecordedTurn, total: Option<u32>) -> String {
    let ending = match played.turn().score() {
        Some(Score::Points(points)) => format!("score {points}"),
        _ => "bust".to_owned(),
    };
    let total = total.map_or(String::new(), |total| format!(" Your total is {total}."));
    format!("You {ending}, with {}.{total}\n", spaced(played.turn().kept()))
}

pub(super) fn bots_score(name: &str, played: &RecordedTurn, total: Option<u32>) -> String {
    let ending = match played.turn().score() {
        Some(Score::Points(points)) => format!("scores {points}"),
        _ => "busts".to_owned(),
    };
    let total = total.map_or(String::new(), |total| format!(", and has {total}"));
    let steps: Vec<String> =
        played.steps().iter().map(|step| format!("{}:{}", step.roll, step.keep)).collect();
    format!("{name} {ending}{total}  ({})\n", steps.join(" "))
}

/// What the person has won in the games that are over.
#[derive(Clone, Copy, Default)]
pub(super) struct Winnings {
    pub games: u64,
    /// A shared win counts as a part.
    pub wins: f64,
    /// In antes.
    pub net: f64,
}

/// `names` took the pot or paid the bill, and the person's part in it was `net`.
pub(super) fn end_of_round(rules: &Rules, names: &[&str], net: f64, so_far: Winnings) -> String {
    let ending = if rules.loser_pays() { "Paid for" } else { "Won" };
    let names = listed(names, "and");
    format!("{ending} by {names}. Your net is {}, and {} in all.\n", antes(net), antes(so_far.net))
}

pub(super) fn end_of_contest(winners: &[&str], so_far: Winnings) -> String {
    let ending = if winners.len() > 1 { "Shared" } else { "Won" };
    let winners = listed(winners, "and");
    let wins = rounded(so_far.wins);
    line(&format!("{ending} by {winners}. You have won {wins} of {}.", so_far.games))
}

pub(super) fn end_of_sitting(kind: GameKind, winnings: Winnings) -> String {
    let Winnings { games, wins, net } = winnings;
    if kind == GameKind::Round {
        return format!("\nAfter {} your net is {}.\n", counted(games, "round"), antes(net));
    }
    format!("\nAfter {} you have won {}.\n", counted(games, "game"), rounded(wins))
}

/// With its sign.
fn antes(net: f64) -> String {
    format!("{:+}", rounded(net))
}

/// To two decimals at most. Adding zero turns -0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}
