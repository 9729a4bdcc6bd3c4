//! The report of `advise`.

mod so_far;
mod verdict;

use midnight_sim::{Advice, Dice, Goal, Player, Position, Table};

use super::common::game_words::{GoalWords, PLANNERS_VALUES, house_rules, roll_and_cap_at};
use super::common::phrases::{name, spaced};
use super::common::scores::can_bust;
use crate::report::content::Report;
use crate::report::frame::{Columns, Frame};
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;
use crate::report::unit::Unit;
pub(crate) use so_far::GameSoFar;

/// What a strategy does with the roll.
#[derive(Clone, Copy)]
struct Choices<'a> {
    player: &'a Player,
    /// Its keeps and how often it makes each, likeliest first.
    weighted_keeps: &'a [(Dice, f64)],
}

impl Choices<'_> {
    fn weight(self, advice: &Advice) -> f64 {
        let choice = self.weighted_keeps.iter().find(|(keep, _)| *keep == advice.keep);
        choice.map_or(0.0, |(_, weight)| *weight)
    }

    /// A sentence on how they compare with the best keep.
    fn judged(self, keeps: &[Advice], unit: Unit) -> String {
        let (likeliest, weight) = self.weighted_keeps[0];
        let mut keeps_what = spaced(likeliest);
        if self.weighted_keeps.len() > 1 {
            keeps_what += &format!(" {} of the time", Unit::Percent.show(weight));
        }
        let loss: f64 = keeps.iter().map(|advice| self.weight(advice) * advice.loss).sum();
        let given_up = if loss > 0.0 { unit.say_gap(loss) } else { "nothing".to_owned() };
        format!("{} keeps {keeps_what}, and gives up {given_up} here.", name(self.player.label()))
    }
}

/// `keeps` are ranked. `played` is a strategy to judge, with its weighted keeps.
pub(crate) fn advise(
    table: &Table,
    position: &Position<'_>,
    so_far: &GameSoFar,
    keeps: &[Advice],
    played: Option<(&Player, &[(Dice, f64)])>,
) -> Report<'static> {
    let goal = GoalWords::at(table);
    let choices = played.map(|(player, weighted_keeps)| Choices { player, weighted_keeps });
    let heading = format!(
        "Rolled {}{}, with {} kept. Playing for {} {}.{}",
        spaced(position.roll()),
        roll_and_cap_at(position),
        spaced(position.kept()),
        goal.keep_value,
        so_far.describe(table, position),
        house_rules(position.rules())
    );
    let mut verdict = verdict::verdict(table, position, keeps);
    if let Some(choices) = choices {
        verdict += &format!(" {}", choices.judged(keeps, goal.unit));
    }
    if so_far.is_planned() {
        verdict += &format!(" {PLANNERS_VALUES}");
    }
    let details = details(table, keeps, choices);
    Report::new(heading, details, verdict, frame(keeps, choices)).answering_first()
}

fn frame(keeps: &[Advice], choices: Option<Choices<'_>>) -> Frame {
    let mut columns = Columns::of(keeps)
        .text("keep", |advice| advice.keep.to_string())
        .number("value", |advice| advice.value)
        .number("loss", |advice| advice.loss)
        .number("mean", |advice| advice.mean)
        .number("bust_rate", |advice| advice.bust_rate);
    if let Some(choices) = choices {
        columns = columns.number("weight", |advice| choices.weight(advice));
    }
    columns.named("keeps")
}

fn details(table: &Table, keeps: &[Advice], choices: Option<Choices<'_>>) -> Screen {
    let goal = GoalWords::at(table);
    let values_are_chances = goal.unit == Unit::Percent;
    let left_out = if values_are_chances { hopeless_to_leave_out(keeps, choices) } else { 0 };

    let mut columns = GridColumns::of(&keeps[..keeps.len() - left_out])
        .text("keep", |advice| spaced(advice.keep))
        .figure(goal.keep_value, |advice| goal.unit.show(advice.value))
        .figure("loss", |advice| goal.unit.show_gap(advice.loss));
    if table.goal != Goal::Score {
        columns = columns.figure("mean", |advice| Unit::Points.show(advice.mean));
    }
    if can_bust(&table.rules) {
        columns = columns.figure("bust rate", |advice| Unit::Percent.show(advice.bust_rate));
    }
    if let Some(choices) = choices {
        columns = columns.figure("played", |advice| {
            let weight = choices.weight(advice);
            if weight > 0.0 { Unit::Percent.show(weight) } else { String::new() }
        });
    }

    let mut details = Screen::default();
    details.grid(columns.finish());
    if values_are_chances {
        details.caption("Loss is in percentage points.");
    }
    if left_out > 0 {
        details.caption(&format!("The other {left_out} keeps have no chance."));
    }
    details
}

/// How many of the worst keeps need no row: those with no chance, below any that is played.
fn hopeless_to_leave_out(keeps: &[Advice], choices: Option<Choices<'_>>) -> usize {
    if keeps[0].value == 0.0 {
        return 0;
    }
    let is_unplayed = |advice: &&Advice| choices.is_none_or(|made| made.weight(advice) == 0.0);
    let unplayed = keeps.iter().rev().take_while(is_unplayed);
    let hopeless = unplayed.filter(|advice| advice.value == 0.0).count();
    // The caption takes as much room as one row.
    if hopeless > 1 { hopeless } else { 0 }
}
