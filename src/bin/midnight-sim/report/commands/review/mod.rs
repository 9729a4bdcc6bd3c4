//! The report of `review`.

mod charts;
mod frames;
mod graded;
mod one_turn;
mod pots;
mod summary;
mod verdict;

use super::common::phrases::name;
use crate::report::content::{Figures, Report};
use crate::report::frame::Frame;
use crate::words::counted;
pub(crate) use graded::Graded;

pub(crate) fn review(graded: Graded<'_>) -> Report<'_> {
    let details = match graded.rolls {
        Some(rolls) => one_turn::details(graded, rolls),
        None => summary::details(graded),
    };
    let verdict = match graded.rolls {
        Some(rolls) => one_turn::verdict(graded, rolls),
        None => verdict::verdict(graded),
    };
    let title = match graded.players() {
        [only] => format!("A review of {}", name(&only.player)),
        players => format!("A review of {}", counted(players.len() as u64, "player")),
    };
    let report = Report::new(graded.heading(), details, verdict + ".", frames::players(graded))
        .with_page(title, move |players| figures(graded, players));
    match graded.fitted {
        Some(fitted) => report.with_attachment("players.fit", fitted.text.as_str()),
        None => report,
    }
}

fn figures(graded: Graded<'_>, players: &Frame) -> Figures {
    let mistakes = frames::mistakes(graded);
    let dice = frames::dice(graded);
    let lessons = frames::lessons(graded);
    let mut charts = charts::all(graded, players, &lessons);
    let mut grids = vec![frames::mistake_grid(graded, &mistakes), frames::dice_grid(&dice)];

    let mut frames = vec![mistakes, dice, lessons.without(&["share"])];
    frames.extend(graded.rolls.map(|rolls| frames::rolls(graded, rolls)));
    frames.extend(graded.fitted.map(frames::fit));
    if !graded.reviewed.pots.is_empty() {
        let pots = pots::frame(graded);
        charts.push(pots::chart(&pots));
        grids.insert(0, pots::grid(graded, &pots));
        frames.push(pots);
    }
    Figures { frames, charts, grids }
}
