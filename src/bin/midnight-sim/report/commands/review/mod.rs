//! The report of `review`.

mod charts;
mod frames;
mod graded;
mod one_turn;
mod pots;
mod scores;
mod summary;
mod verdict;

use super::common::phrases::name;
use crate::report::content::{Figures, Report};
use crate::report::frame::Frame;
use crate::words::counted;
pub(crate) use graded::Graded;
pub(crate) use scores::SCORES_ALONE;

pub(crate) fn review(graded: Graded<'_>) -> Report<'_> {
    let details = match graded.rolls {
        Some(rolls) => one_turn::details(graded, rolls),
        None => summary::details(graded),
    };
    let verdict = match graded.rolls {
        Some(rolls) => one_turn::verdict(graded, rolls),
        None if graded.has_dice() => verdict::verdict(graded, graded.unit()),
        None => scores::verdict(&graded.reviewed.scores),
    };
    let title = match graded.names()[..] {
        [only] => format!("A review of {}", name(only)),
        ref players => format!("A review of {}", counted(players.len() as u64, "player")),
    };
    let main = if graded.has_dice() { frames::players(graded) } else { scores::frame(graded) };
    let report = Report::new(graded.heading(), details, verdict + ".", main)
        .with_page(title, move |main| figures(graded, main));
    match graded.fitted {
        Some(fitted) => report.with_attachment("players.fit", fitted.text.as_str()),
        None => report,
    }
}

fn figures(graded: Graded<'_>, main: &Frame) -> Figures {
    let mut figures = if graded.has_dice() { of_dice(graded, main) } else { Figures::default() };
    figures.frames.extend(graded.fitted.map(frames::fit));
    if !graded.reviewed.scores.is_empty() {
        let scores = if graded.has_dice() { scores::frame(graded) } else { main.clone() };
        figures.charts.push(scores::chart(graded, &scores));
        if graded.has_dice() {
            figures.grids.insert(0, scores::grid(&scores));
            figures.frames.push(scores);
        }
    }
    if !graded.reviewed.pots.is_empty() {
        let pots = pots::frame(graded);
        figures.charts.push(pots::chart(graded, &pots));
        figures.grids.insert(0, pots::grid(graded, &pots));
        figures.frames.push(pots);
    }
    figures
}

fn of_dice(graded: Graded<'_>, players: &Frame) -> Figures {
    let mistakes = frames::mistakes(graded);
    let dice = frames::dice(graded);
    let lessons = frames::lessons(graded);
    let charts = charts::all(graded, players, &lessons);
    let grids = vec![frames::mistake_grid(graded, &mistakes), frames::dice_grid(&dice)];

    let mut frames = vec![mistakes, dice, lessons.without(&["share"])];
    frames.extend(graded.rolls.map(|rolls| frames::rolls(graded, rolls)));
    Figures { frames, charts, grids }
}
