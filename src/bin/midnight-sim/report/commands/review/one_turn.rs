//! What `review` prints about one disputed turn.

use midnight_sim::GradedRoll;

use super::graded::Graded;
use crate::report::commands::common::phrases::spaced;
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;

pub fn details(graded: Graded<'_>, rolls: &[GradedRoll]) -> Screen {
    let turn = &graded.players()[0];
    let unit = graded.unit();
    let columns = GridColumns::of(rolls)
        .text("roll", |roll| spaced(roll.roll))
        .text("keep", |roll| spaced(roll.keep))
        .text("best", |roll| spaced(roll.best))
        .figure("luck", |roll| unit.of_gaps().show(roll.luck))
        .figure("loss", |roll| unit.show_gap(roll.loss));
    let mut screen = Screen::default();
    screen.grid(columns.finish()).caption(&graded.note_on_units());
    screen.paragraph(&format!(
        "The turn began at {} and ended at {}: luck {}, loss {}.",
        unit.show(turn.par),
        unit.show(turn.result),
        unit.of_gaps().show(turn.luck.value),
        unit.show_gap(turn.loss.value)
    ));
    screen
}

/// A sentence without its full stop.
pub fn verdict(graded: Graded<'_>, rolls: &[GradedRoll]) -> String {
    let mistakes = rolls.iter().filter(|roll| roll.loss > 0.0);
    let Some(worst) = mistakes.max_by(|a, b| a.loss.total_cmp(&b.loss)) else {
        return "No keep gave anything away".to_owned();
    };
    format!(
        "The worst keep was {} from {}: keeping {} is {} better",
        spaced(worst.keep),
        spaced(worst.roll),
        spaced(worst.best),
        graded.unit().say_gap(worst.loss)
    )
}
