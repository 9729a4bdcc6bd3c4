//! The charts of `review`.

use super::graded::Graded;
use super::verdict::verdict;
use crate::report::chart::{Bar, Bars, Chart, Ink, Picture, Scatter};
use crate::report::commands::common::lessons::total_cost;
use crate::report::commands::common::measures::exactly;
use crate::report::commands::common::pictures::{Span, bar};
use crate::report::frame::{Frame, Order};
use crate::words::counted;

/// Of more players than these, those with the most turns are drawn.
const MOST_SPOTS: usize = 500;
const MOST_BARS: usize = 12;

const MOST_LESSONS: usize = 8;

pub fn all(graded: Graded<'_>, players: &Frame, lessons: &Frame) -> Vec<Chart> {
    let mut charts = vec![luck_chart(graded, players), loss_chart(graded, players)];
    if lessons.len() > 0 {
        charts.push(lesson_chart(graded, lessons));
    }
    charts
}

/// All the players, or the `most` of them that have the greatest count in the column `by`.
pub fn busiest(players: &Frame, by: &str, most: usize) -> Frame {
    if players.len() <= most {
        return players.clone();
    }
    players.sorted(by, Order::Descending).slice(0, most)
}

/// What the log is, and which of its players are `drawn`, to end a subtitle.
fn source(graded: Graded<'_>, drawn: &Frame) -> String {
    let mut source = graded.heading();
    if drawn.len() < graded.players().len() {
        source += &format!(" These are the {} players with the most turns.", drawn.len());
    }
    source
}

fn axis(graded: Graded<'_>, label: &str) -> String {
    format!("{label} ({})", graded.unit().gap_noun())
}

fn luck_chart(graded: Graded<'_>, players: &Frame) -> Chart {
    let unit = graded.unit().in_a_title();
    let drawn = busiest(players, "turns", MOST_SPOTS);
    let lucks = drawn.measures("luck");
    let losses = drawn.measures("loss");
    let mut spots = Vec::new();
    for (row, player) in drawn.texts("player").into_iter().enumerate() {
        if let Some(luck) = lucks[row].simulated
            && let Some(loss) = losses[row].simulated
        {
            spots.push((player, [luck, loss]));
        }
    }

    let title = if spots.len() == 1 {
        verdict(graded, unit)
    } else {
        let luck = Span::of(spots.iter().map(|(_, [luck, _])| luck.value));
        format!(
            "Luck ran from {} to {} {} a turn, and the keeps cost {} on average",
            unit.of_gaps().show(luck.least),
            unit.of_gaps().show(luck.most),
            unit.gap_noun(),
            unit.show_gap(total_cost(&graded.reviewed.lessons))
        )
    };
    let source = source(graded, &drawn);
    Chart {
        name: "luck_and_skill",
        title,
        subtitle: format!("Higher is more skilful, and further right is luckier. {source}"),
        picture: Picture::Scatter(Scatter {
            x_label: axis(graded, "Luck a turn"),
            y_label: axis(graded, "Loss a turn"),
            unit: graded.unit().of_gaps(),
            spots,
        }),
    }
}

fn loss_chart(graded: Graded<'_>, players: &Frame) -> Chart {
    let drawn = busiest(players, "turns", MOST_BARS);
    let losses = drawn.measures("loss");
    let mut rows = Vec::new();
    for (row, player) in drawn.texts("player").into_iter().enumerate() {
        rows.push(bar(player, Ink::Strategy(row), losses[row]));
    }
    let source = source(graded, &drawn);
    Chart {
        name: "loss",
        title: verdict(graded, graded.unit().in_a_title()),
        subtitle: format!("What each player's keeps cost, with 95% intervals. {source}"),
        picture: loss_bars(graded, rows),
    }
}

fn lesson_chart(graded: Graded<'_>, lessons: &Frame) -> Chart {
    let costliest = lessons
        .summed(&["lesson"], &["share"])
        .sorted("share", Order::Descending)
        .slice(0, MOST_LESSONS);
    let mut rows = Vec::new();
    for (habit, cost) in costliest.texts("lesson").into_iter().zip(costliest.numbers("share")) {
        rows.push(bar(habit, Ink::Neutral, exactly(cost)));
    }
    Chart {
        name: "lessons",
        title: format!("The costliest habit: {}", costliest.first_text("lesson").to_lowercase()),
        subtitle: format!(
            "The {} lost to each habit, over all {}.",
            graded.goal_words().keep_value,
            counted(graded.turns(), "turn")
        ),
        picture: loss_bars(graded, rows),
    }
}

fn loss_bars(graded: Graded<'_>, rows: Vec<Bar>) -> Picture {
    Picture::Bars(Bars {
        axis_label: axis(graded, "Loss a turn"),
        unit: graded.unit().of_gaps(),
        rows,
        yardstick: None,
    })
}
