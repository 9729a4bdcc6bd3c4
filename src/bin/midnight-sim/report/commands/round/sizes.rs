//! The report of `round` over a range of table sizes.

use midnight_sim::{Estimate, Measure};

use super::frames::{seat_frame, size_frame};
use super::played::{Played, last_named, named_seats};
use super::{bankroll, bankroll_chart};
use crate::report::chart::{Chart, HeatMap, Picture, Plot, Series, inks};
use crate::report::commands::common::pictures::{Span, level, one_panel, points};
use crate::report::content::{Figures, Report};
use crate::report::frame::Frame;
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;
use crate::report::unit::Unit;

/// There are two tables or more, smallest first.
pub(crate) fn sizes<'a>(tables: &'a [Played<'a>], seed: u64) -> Report<'a> {
    let smallest = tables[0];
    let largest = tables[tables.len() - 1];
    let range = format!("{} to {}", smallest.size(), largest.size());
    let setting = format!("at each table of {range}{}", smallest.manner());
    let heading = format!("{} {setting}", smallest.sample().played(seed));
    let source = format!("{} {setting}", smallest.sample().source());

    let verdict = finding(tables, Unit::Antes) + ".";
    let report = Report::new(heading, details(tables), verdict, size_frame(tables));
    report.with_page(format!("Rounds at tables of {range}"), move |sizes| {
        let seats = seat_frame(tables);
        let mut charts =
            vec![size_chart(tables, sizes, &source), seat_chart(tables, &seats, &source)];
        charts.extend(bankroll_chart::chart(tables));
        let frames = vec![seats, bankroll::frame(tables)];
        Figures { frames, charts, grids: Vec::new() }
    })
}

fn details(tables: &[Played<'_>]) -> Screen {
    let grid = GridColumns::of(&named_seats(tables))
        .text("players", |seat| seat.size_and_label())
        .measure("net a round", Unit::Antes, |seat| seat.result.net)
        .measure("pot share", Unit::Percent, |seat| seat.result.pot_share)
        .finish();
    let mut details = Screen::default();
    details.grid(grid).caption("Net is in antes.");
    if tables[tables.len() - 1].repeats_named() {
        details.caption(
            "The strategies are repeated to fill the seats. Each row is for a strategy's first \
             seat alone.",
        );
    }
    bankroll::tell(tables, &mut details);
    details
}

/// How the last strategy named does, over all and at both ends of the range.
fn finding(tables: &[Played<'_>], unit: Unit) -> String {
    let mut seats = named_seats(tables);
    seats.retain(|seat| seat.is_last_named());
    let nets: Vec<Measure> = seats.iter().map(|seat| seat.result.net).collect();
    let smallest = seats[0];
    let largest = seats[seats.len() - 1];
    format!(
        "{} nets {} antes a round over these sizes: {} with {} players, and {} with {}",
        last_named(tables),
        unit.show_measure(mean_measure(&nets)),
        unit.show(smallest.result.net.value().unwrap_or(0.0)),
        smallest.table.size(),
        unit.show(largest.result.net.value().unwrap_or(0.0)),
        largest.table.size()
    )
}

fn mean_measure(measures: &[Measure]) -> Measure {
    Measure::new(mean_estimate(measures), mean_of(measures, |measure| measure.exact))
}

/// The sizes share their dice, so the mean of their intervals' ends is what is sure to hold.
fn mean_estimate(measures: &[Measure]) -> Option<Estimate> {
    let mut mean = Estimate::default();
    mean.value = mean_of(measures, |measure| Some(measure.simulated?.value))?;
    mean.low = mean_of(measures, |measure| Some(measure.simulated?.low))?;
    mean.high = mean_of(measures, |measure| Some(measure.simulated?.high))?;
    Some(mean)
}

/// Nothing if any measure lacks that part.
fn mean_of(measures: &[Measure], part: fn(&Measure) -> Option<f64>) -> Option<f64> {
    let sum: Option<f64> = measures.iter().map(part).sum();
    Some(sum? / measures.len() as f64)
}

fn size_chart(tables: &[Played<'_>], sizes: &Frame, source: &str) -> Chart {
    let smallest = tables[0];
    let net = smallest.sample().drawn_column("net");
    let inks = inks(&smallest.players[smallest.named_places()]);
    let mut series = Vec::new();
    for (rows, ink) in sizes.parts("strategy").iter().zip(inks) {
        let label = rows.first_text("strategy");
        series.push(Series { label, ink, points: points(rows, "players", &net) });
    }
    series.push(level("even", 0.0, Span::of(tables.iter().map(|table| table.size() as f64))));
    Chart {
        name: "sizes",
        title: finding(tables, Unit::BriefAntes),
        subtitle: format!("Each line is for one seat, from {source}"),
        picture: one_panel(Plot {
            x_label: "Players".into(),
            y_label: "Antes won a round".into(),
            unit: Unit::Antes,
            series,
            ..Plot::default()
        }),
    }
}

fn seat_chart(tables: &[Played<'_>], seats: &Frame, source: &str) -> Chart {
    let smallest = tables[0];
    let largest = tables[tables.len() - 1];
    let mut cells = Vec::new();
    for (row, size) in seats.parts("players").iter().enumerate() {
        for (place, net) in size.measures("net").into_iter().enumerate() {
            cells.push((row, place, net.value().unwrap_or(0.0)));
        }
    }
    let nets = Span::of(cells.iter().map(|&(.., net)| net));
    Chart {
        name: "size_and_seat",
        title: format!(
            "A seat nets from {} to {} antes a round",
            Unit::BriefAntes.show(nets.least),
            Unit::BriefAntes.show(nets.most)
        ),
        subtitle: format!("Antes won a round: blue wins, and orange loses. From {source}"),
        picture: Picture::HeatMap(HeatMap {
            rows: tables.iter().map(|table| table.size().to_string()).collect(),
            columns: (1..=largest.size()).map(|seat| seat.to_string()).collect(),
            row_title: "Players".into(),
            column_title: smallest.seat_axis().into(),
            cells,
            middle: 0.0,
            unit: Unit::Antes,
        }),
    }
}
