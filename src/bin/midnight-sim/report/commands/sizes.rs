//! The report of `round` over a range of table sizes, and the tables that any `round` shares with
//! it.

use midnight_sim::{Estimate, Measure, Player, SeatResult};

use super::phrases::{basis, house_rules, name, played};
use super::shared_charts::{level, points};
use super::{Played, bankroll};
use crate::report::chart::{Chart, HeatMap, Picture, Plot, Series, inks};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::report::{Figures, Report, Screen};

/// One seat at one of the tables.
#[derive(Clone, Copy)]
pub(super) struct Seat<'a> {
    pub table: Played<'a>,
    /// From 0.
    pub place: usize,
    pub player: &'a Player,
    pub result: &'a SeatResult,
}

pub(super) fn seats<'a>(tables: &[Played<'a>]) -> Vec<Seat<'a>> {
    let seats = |&table: &Played<'a>| {
        table
            .players
            .iter()
            .zip(&table.results.seats)
            .enumerate()
            .map(move |(place, (player, result))| Seat { table, place, player, result })
    };
    tables.iter().flat_map(seats).collect()
}

pub(super) fn named_seats<'a>(tables: &[Played<'a>]) -> Vec<Seat<'a>> {
    seats(tables)
        .into_iter()
        .filter(|seat| (seat.table.named[0]..seat.table.named[1]).contains(&seat.place))
        .collect()
}

impl Seat<'_> {
    pub fn size(self) -> usize {
        self.table.players.len()
    }
}

impl Played<'_> {
    /// Whether the strategies that were named are repeated to fill the other seats.
    fn repeats_named(self) -> bool {
        self.named[1] < self.players.len()
    }
}

/// The last strategy named, and the one seat that its figures are for at every size.
pub(super) fn last_named(tables: &[Played<'_>]) -> String {
    let largest = tables[tables.len() - 1];
    let seat = largest.named[1];
    let label = name(largest.players[seat - 1].label());
    match (largest.rotate, largest.repeats_named()) {
        (true, true) => format!("{label}, starting in seat {seat},"),
        (true, false) => label,
        (false, true) => format!("{label} in seat {seat}"),
        (false, false) => format!("{label} in the last seat"),
    }
}

pub(super) fn seat_frame(tables: &[Played<'_>]) -> Frame {
    let seats = seats(tables);
    let columns = Columns::of(&seats)
        .whole("seat", |seat| seat.place as i64 + 1)
        .text("strategy", |seat| seat.player.label().to_owned())
        .measure("pot_share", |seat| seat.result.pot_share)
        .measure("net", |seat| seat.result.net)
        .measure("bust_rate", |seat| seat.result.bust_rate)
        .number("net_sd", |seat| {
            seat.result
                .net_sd
                .or(seat.result.net_sd_exact.filter(|_| seat.table.results.rounds == 0))
        })
        .number("net_sd_exact", |seat| seat.result.net_sd_exact)
        .whole("players", |seat| seat.size() as i64);
    if tables[0].rules.loser_pays() {
        columns.measure("pays", |seat| seat.result.pays)
    } else {
        columns
    }
    .named("seats")
}

pub(super) fn size_frame(tables: &[Played<'_>]) -> Frame {
    Columns::of(&named_seats(tables))
        .whole("players", |seat| seat.size() as i64)
        .text("strategy", |seat| seat.player.label().to_owned())
        .measure("pot_share", |seat| seat.result.pot_share)
        .measure("net", |seat| seat.result.net)
        .whole("seat", |seat| seat.place as i64 + 1)
        .named("sizes")
}

/// There are two tables or more, smallest first.
pub(crate) fn sizes<'a>(tables: &'a [Played<'a>], seed: u64) -> Report<'a> {
    let (first, named) = (tables[0], named_seats(tables));
    let [least, most] = [0, tables.len() - 1].map(|end| tables[end].players.len());
    let moving = if first.rotate { ", moving on one seat each round" } else { "" };
    let setting = format!(
        "at each table of {least} to {most}{moving}, {}.{}",
        first.results.ties.phrase(),
        house_rules(first.rules)
    );

    let mut details = Screen::default();
    let row = |seat: &Seat<'_>| {
        (
            format!("{} {}", seat.size(), seat.player.label()),
            vec![(Unit::Antes, seat.result.net), (Unit::Percent, seat.result.pot_share)],
        )
    };
    details
        .measures(&["players", "net a round", "pot share"], 0, named.iter().map(row))
        .caption("Net is in antes.");
    if tables[tables.len() - 1].repeats_named() {
        details.caption("The strategies are repeated to fill the seats. Each row is for a strategy's first seat alone.");
    }
    bankroll::tell(tables, &mut details);

    let last: Vec<&Seat<'_>> =
        named.iter().filter(|seat| seat.place + 1 == seat.table.named[1]).collect();
    let [start, end] = [0, last.len() - 1]
        .map(|end| Unit::Antes.show(last[end].result.net.value().unwrap_or(0.0)));
    let over_all =
        Unit::Antes.show_measure(mean(&Vec::from_iter(last.iter().map(|seat| seat.result.net))));
    let verdict = format!(
        "{} nets {over_all} antes a round over these sizes: {start} with {least} players, and {end} with {most}",
        last_named(tables)
    );
    let heading = format!("{} {setting}", played(first.results.rounds, "round", seed));
    let report = Report::new(heading, details, format!("{verdict}."), size_frame(tables));
    report.with_page(format!("Rounds at tables of {least} to {most}"), move |sizes| {
        let source = format!("{} {setting}", basis(first.results.rounds, "round"));
        let charts = [by_size(first, sizes, &verdict, &source), by_seat(tables, &source)]
            .into_iter()
            .chain(bankroll::chart(tables));
        Figures {
            frames: vec![seat_frame(tables), bankroll::frame(tables)],
            charts: charts.collect(),
            grids: Vec::new(),
        }
    })
}

/// The sizes share their dice, so the mean of their intervals' ends is what is sure to hold.
fn mean(measures: &[Measure]) -> Measure {
    let mean = |part: fn(&Measure) -> Option<f64>| {
        Some(measures.iter().map(part).sum::<Option<f64>>()? / measures.len() as f64)
    };
    let estimate = || {
        let mut estimate = Estimate::default();
        estimate.value = mean(|one| Some(one.simulated?.value))?;
        (estimate.low, estimate.high) =
            (mean(|one| Some(one.simulated?.low))?, mean(|one| Some(one.simulated?.high))?);
        Some(estimate)
    };
    let mut measure = Measure::default();
    (measure.simulated, measure.exact) = (estimate(), mean(|one| one.exact));
    measure
}

fn by_size(first: Played<'_>, sizes: &Frame, title: &str, source: &str) -> Chart {
    let (drawn, inks) = (
        if first.results.rounds > 0 { "net" } else { "net_exact" },
        inks(&first.players[first.named[0]..first.named[1]]),
    );
    let line = |(own, ink): (&Frame, _)| Series {
        label: own.texts("strategy").swap_remove(0),
        ink,
        points: points(own, "players", drawn),
    };
    let mut series: Vec<Series> = sizes.parts("strategy").iter().zip(inks).map(line).collect();
    series.push(level(
        "even",
        0.0,
        [0, sizes.len() - 1].map(|row| sizes.numbers("players")[row].unwrap_or(0.0)),
    ));
    let plot = Plot {
        x_label: "Players".into(),
        y_label: "Antes won a round".into(),
        unit: Unit::Antes,
        series,
        ..Plot::default()
    };
    Chart {
        name: "sizes",
        title: title.to_owned(),
        subtitle: format!("Each line is for one seat, from {source}"),
        picture: Picture::Plots(plot.into()),
    }
}

fn by_seat(tables: &[Played<'_>], source: &str) -> Chart {
    let (seats, least) = (seats(tables), tables[0].players.len());
    let cells: Vec<_> = seats
        .iter()
        .map(|seat| (seat.size() - least, seat.place, seat.result.net.value().unwrap_or(0.0)))
        .collect();
    let [low, high] = [f64::min, f64::max]
        .map(|pick| Unit::Antes.show(cells.iter().map(|cell| cell.2).reduce(pick).unwrap_or(0.0)));
    let map = HeatMap {
        rows: tables.iter().map(|table| table.players.len().to_string()).collect(),
        columns: (1..least + tables.len()).map(|seat| seat.to_string()).collect(),
        row_title: "Players".into(),
        column_title: if tables[0].rotate { "Starting seat" } else { "Seat" }.into(),
        cells,
        middle: 0.0,
        unit: Unit::Antes,
    };
    let subtitle = format!("Antes won a round: blue wins, and orange loses. From {source}");
    Chart {
        name: "size_and_seat",
        title: format!("A seat nets from {low} to {high} antes a round"),
        subtitle,
        picture: Picture::HeatMap(map),
    }
}
