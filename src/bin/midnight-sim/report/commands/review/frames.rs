//! The tables of `review`.

use midnight_sim::{Estimate, Fitted, GradedRoll, Measure, Rules, Score};

use super::graded::{Graded, Hand};
use crate::report::commands::common::scores::score_number;
use crate::report::frame::{Columns, Frame, Order};
use crate::report::frame_grid::{FrameGrid, TitledGrid};
use crate::report::unit::Unit;

const FACES: [&str; 6] = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const MOST_HANDS_ON_PAGE: usize = 100;

pub fn players(graded: Graded<'_>) -> Frame {
    Columns::of(graded.players())
        .text("player", |review| review.player.clone())
        .whole("turns", |review| review.turns as i64)
        .whole("decisions", |review| review.decisions as i64)
        .number("par", |review| review.par)
        .number("luck", |review| review.luck.value)
        .number("loss", |review| review.loss.value)
        .number("result", |review| review.result)
        .number("luck_low", |review| review.luck.low)
        .number("luck_high", |review| review.luck.high)
        .number("loss_low", |review| review.loss.low)
        .number("loss_high", |review| review.loss.high)
        .named("players")
}

/// Everybody's, costliest first.
pub fn mistakes(graded: Graded<'_>) -> Frame {
    let hands = graded.mistakes(usize::MAX);
    hand_columns(graded.rules, &hands)
        .whole("to_go", |hand| hand.roll.to_go.map(i64::from))
        .whole("rival_to_go", |hand| hand.roll.rival_to_go.map(i64::from))
        .whole("lead", |hand| hand.roll.lead.map(i64::from))
        .whole("turns_left", |hand| hand.roll.turns_left.map(i64::from))
        .named("mistakes")
        .sorted("loss", Order::Descending)
}

/// Those of one disputed turn.
pub fn rolls(graded: Graded<'_>, rolls: &[GradedRoll]) -> Frame {
    let player = &graded.players()[0].player;
    let hands: Vec<Hand<'_>> = rolls.iter().map(|roll| Hand { player, roll }).collect();
    hand_columns(graded.rules, &hands).number("luck", |hand| hand.roll.luck).named("rolls")
}

fn hand_columns<'a, 'h>(rules: &Rules, hands: &'a [Hand<'h>]) -> Columns<'a, Hand<'h>> {
    Columns::of(hands)
        .text("player", |hand| hand.player.to_owned())
        .whole("line", |hand| hand.roll.line as i64)
        .text("kept", |hand| hand.roll.kept.to_string())
        .text("roll", |hand| hand.roll.roll.to_string())
        .whole("target", |hand| hand.roll.target.map(|target| score_number(rules, target)))
        .whole("after", |hand| hand.roll.after as i64)
        .text("keep", |hand| hand.roll.keep.to_string())
        .text("best", |hand| hand.roll.best.to_string())
        .number("loss", |hand| hand.roll.loss)
        .flag("target_is_bust", |hand| hand.roll.target == Some(Score::Bust))
        .whole("file", |hand| hand.roll.file as i64 + 1)
        .whole("roll_number", |hand| hand.roll.roll_number as i64)
        .whole("cap", |hand| hand.roll.cap.map(|cap| cap as i64))
}

pub fn mistake_grid(graded: Graded<'_>, mistakes: &Frame) -> TitledGrid {
    FrameGrid::of(&mistakes.slice(0, MOST_HANDS_ON_PAGE))
        .text("player", "player")
        .text("kept", "kept")
        .text("roll", "roll")
        .text("keep", "keep")
        .text(graded.best_heading(), "best")
        .figure("loss", "loss", graded.unit().of_gaps())
        .score("target", "target", "target_is_bust")
        .count("to go", "to_go")
        .signed("lead", "lead")
        .count("turns left", "turns_left")
        .count("line", "line")
        .titled("The costliest mistakes")
}

pub fn dice(graded: Graded<'_>) -> Frame {
    let mut columns = Columns::of(graded.players())
        .text("player", |review| review.player.clone())
        .whole("dice", |review| review.faces.iter().sum::<u64>() as i64);
    for (index, face) in FACES.into_iter().enumerate() {
        columns = columns.whole(face, |review| review.faces[index] as i64);
    }
    columns
        .number("p_value", |review| review.p_value)
        .flag("uneven", |review| review.has_uneven_dice == Some(true))
        .named("dice")
}

pub fn dice_grid(dice: &Frame) -> TitledGrid {
    let mut grid =
        FrameGrid::of(dice).text("player", "player").figure("p", "p_value", Unit::Points);
    for face in FACES {
        grid = grid.count(face, face);
    }
    grid.titled("Dice")
}

/// Each player's. `share` is a lesson's part in the mean loss of the whole log.
pub fn lessons(graded: Graded<'_>) -> Frame {
    let all_turns = graded.turns() as f64;
    let mut rows = Vec::new();
    for review in graded.players() {
        rows.extend(review.lessons.iter().map(|lesson| (review, lesson)));
    }
    Columns::of(&rows)
        .text("player", |(review, _)| review.player.clone())
        .text("lesson", |(_, lesson)| lesson.habit.of_a_person())
        .number("cost", |(_, lesson)| lesson.cost)
        .number("frequency", |(_, lesson)| lesson.frequency)
        .number("share", |(review, lesson)| lesson.cost * review.turns as f64 / all_turns)
        .named("lessons")
}

pub fn fit(fitted: &Fitted) -> Frame {
    Columns::of_one(fitted)
        .whole("turns", |fit| fit.turns as i64)
        .flag("short", |fit| fit.is_short)
        .whole("held_out", |fit| fit.held_out as i64)
        .number("predicted", |fit| fit.predicted.map(|share| share.value))
        .number("predicted_by_best_play", |fit| fit.predicted_by_best_play.map(|share| share.value))
        .measure("bust_rate", |fit| log_beside_fit(fit.bust_rate, fit.fitted_bust_rate))
        .measure("mean", |fit| log_beside_fit(fit.mean, fit.fitted_mean))
        .whole("skill", |fit| fit.skill.map(i64::from))
        .named("fit")
}

/// The log's figure goes where a simulated one would, and the fit's is the exact one.
fn log_beside_fit(in_log: Estimate, of_fit: f64) -> Measure {
    Measure::new(Some(in_log), Some(of_fit))
}
