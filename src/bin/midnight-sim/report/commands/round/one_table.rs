//! The report of `round` at one table.

use midnight_sim::{Measure, Score, SeatResult};

use super::frames::{seat_frame, size_frame};
use super::played::{Played, seats};
use super::{bankroll, bankroll_chart, evenings};
use crate::report::chart::{Chart, Mark};
use crate::report::commands::common::lead::{Better, Lead};
use crate::report::commands::common::measures::exactly;
use crate::report::commands::common::phrases::{capitalised, labels};
use crate::report::commands::common::pictures::{histogram, seat_bars, shares};
use crate::report::commands::common::scores::{can_bust, score_axis, score_number};
use crate::report::content::{Figures, Report};
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::FrameGrid;
use crate::report::grid::{Grid, GridColumns};
use crate::report::screen::Screen;
use crate::report::unit::Unit;

pub(crate) fn round(table: Played<'_>, seed: u64) -> Report<'_> {
    let setting = format!("{} seats{}", table.size(), table.manner());
    let heading = format!("{}, {setting}", table.sample().played(seed));
    let source = format!("{}, {setting}", table.sample().source());
    let winner =
        if table.rules.has_side_payments() { winner_by_net(table) } else { winner_by_share(table) };
    let title = format!("Rounds at a table of {}", table.size());
    Report::new(heading, details(table), winner + ".", seat_frame(&[table]))
        .with_page(title, move |seats| figures(table, seats, &source))
}

fn winner_by_net(table: Played<'_>) -> String {
    let nets: Vec<Measure> = table.results.seats.iter().map(|seat| seat.net).collect();
    let lead = Lead::among(&nets, Better::More);
    lead.verdict(&table.names(), Unit::Antes, "wins the most antes a round", table.sample())
}

fn winner_by_share(table: Played<'_>) -> String {
    let words = table.words();
    let shares: Vec<Measure> = table.results.seats.iter().map(words.share).collect();
    let lead = Lead::among(&shares, words.better_share);
    lead.verdict(&table.names(), Unit::Percent, words.leader_does, table.sample())
}

fn commonest_score(table: Played<'_>) -> String {
    let shares = table.results.best_scores.iter().map(|row| {
        let share = row.share.value().unwrap_or(0.0);
        (row.value, share)
    });
    let (score, share) =
        shares.max_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap_or((Score::Bust, 0.0));
    format!(
        "The {} score is most often {score} ({} of rounds)",
        table.words().deciding_score,
        Unit::Percent.show(share)
    )
}

/// The standard deviation of a round's net.
fn swing(seat: &SeatResult) -> Option<f64> {
    seat.net_sd.or(seat.net_sd_exact)
}

fn details(table: Played<'_>) -> Screen {
    let lacks_swing = table.results.seats.iter().any(|seat| swing(seat).is_none());
    let where_known =
        if lacks_swing && table.sample().is_empty() { ", where that is known exactly" } else { "" };
    let mut screen = Screen::default();
    screen.grid(seat_grid(table));
    screen.paragraph(&format!(
        "Net is in antes, and swing is its standard deviation{where_known}. {}. It is tied in {} \
         of rounds.",
        commonest_score(table),
        Unit::Percent.show_measure(table.results.tie_rate)
    ));
    bankroll::tell(&[table], &mut screen);
    screen
}

fn seat_grid(table: Played<'_>) -> Grid {
    let words = table.words();
    let seats = seats(&[table]);
    let mut columns = GridColumns::of(&seats)
        .text("seat", |seat| seat.number_and_label())
        .measure(words.share_heading, Unit::Percent, |seat| (words.share)(seat.result))
        .measure("net a round", Unit::Antes, |seat| seat.result.net);
    if table.rules.has_side_payments() {
        columns = columns.headline();
    }
    columns = columns.measure("swing", Unit::Points, |seat| exactly(swing(seat.result)));
    if can_bust(table.rules) {
        columns = columns.measure("bust rate", Unit::Percent, |seat| seat.result.bust_rate);
    }
    columns.finish().abridged()
}

fn figures(table: Played<'_>, seats: &Frame, source: &str) -> Figures {
    let results = table.results;
    let scores = Columns::of(&results.best_scores)
        .whole("score", |row| score_number(table.rules, row.value))
        .flag("bust", |row| row.value == Score::Bust)
        .whole("count", |row| row.count as i64)
        .number("share_exact", |row| row.share.exact)
        .named("winning_scores")
        .with_shares(results.rounds);
    let ties = Columns::of_one(&results.tie_rate).measure("tie_rate", |&rate| rate).named("ties");
    let evenings = evenings::frame(table);

    let mut charts = vec![seat_chart(table, seats, source), score_chart(table, &scores, source)];
    charts.extend(bankroll_chart::chart(&[table]));
    charts.extend(evenings::chart(table, &evenings));
    let by_score = FrameGrid::of(&scores)
        .score("score", "score", "bust")
        .figure("share", "share", Unit::Percent)
        .count("rounds", "count")
        .titled(&format!("{} scores", capitalised(table.words().deciding_score)));
    Figures {
        charts,
        grids: vec![by_score, evenings::grid(&evenings)],
        frames: vec![
            scores.without(&["drawn"]),
            ties,
            evenings,
            size_frame(&[table]),
            bankroll::frame(&[table]),
        ],
    }
}

fn seat_chart(table: Played<'_>, seats: &Frame, source: &str) -> Chart {
    let words = table.words();
    let seat_axis = table.seat_axis();
    let marks = seats.measures(words.share_column).into_iter().map(Mark::Measure);
    let bars = seat_bars(table.players, marks);
    Chart {
        name: "seats",
        title: winner_by_share(table),
        subtitle: format!("{} by {}, from {source}", words.share_axis, seat_axis.to_lowercase()),
        picture: shares(bars, &labels(table.players), seat_axis, words.share_axis),
    }
}

fn score_chart(table: Played<'_>, scores: &Frame, source: &str) -> Chart {
    let median = table.results.best_scores[scores.row_reaching("drawn", 0.5)].value;
    let x_label = format!("The round's {} score", table.words().deciding_score);
    Chart {
        name: "winning_scores",
        title: format!("{}, and its median is {median}", commonest_score(table)),
        subtitle: format!("Before any tie is settled and without the rarest scores, from {source}"),
        picture: histogram(scores, "score", score_axis(table.rules, &x_label), "Share of rounds"),
    }
}
