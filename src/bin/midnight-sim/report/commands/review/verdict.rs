//! Who in a log plays best, and whether the log can tell.

use midnight_sim::{Measure, PlayerReview};

use super::graded::Graded;
use crate::report::commands::common::lead::{Better, Lead};
use crate::report::commands::common::measures::estimated;
use crate::report::commands::common::phrases::{name, names};
use crate::report::unit::Unit;
use crate::words::counted;

/// A sentence without its full stop.
pub fn verdict(graded: Graded<'_>, unit: Unit) -> String {
    match graded.players() {
        [only] => of_one(only, unit),
        players => of_several(players, unit),
    }
}

fn of_one(review: &PlayerReview, unit: Unit) -> String {
    let dice_did = if review.luck.value < 0.0 { "took" } else { "added" };
    format!(
        "{} gave away {} a turn, and the dice {dice_did} {}",
        name(&review.player),
        unit.say_gap(review.loss.value),
        unit.show_gap(review.luck.value)
    )
}

fn of_several(players: &[PlayerReview], unit: Unit) -> String {
    let losses: Vec<Measure> = players.iter().map(|review| estimated(review.loss)).collect();
    let lead = Lead::among(&losses, Better::Less);
    let leader = &players[lead.first];

    let mut too_close = Vec::new();
    for (index, other) in players.iter().enumerate() {
        if index != lead.first && other.loss.low <= leader.loss.high {
            too_close.push(other);
        }
    }
    let closest = too_close.iter().copied().min_by(|a, b| a.loss.value.total_cmp(&b.loss.value));
    let rival = closest.unwrap_or(&players[lead.second]);

    let names = names(&[leader.player.clone(), rival.player.clone()]);
    let leaders_name = &names[0];
    let rivals_name = &names[1];
    let figures = format!(
        "{} a turn, against {} for {rivals_name}",
        unit.say_gap(leader.loss.value),
        unit.show_gap(rival.loss.value)
    );
    if too_close.is_empty() {
        return format!("{leaders_name} gives away least: {figures}");
    }
    let mut verdict = format!(
        "This log cannot tell who plays best: {leaders_name} gave away {figures}, which is too \
         close to call"
    );
    if too_close.len() > 1 {
        let others = counted(too_close.len() as u64 - 1, "other player");
        verdict += &format!(", and so is the gap to {others}");
    }
    verdict
}
