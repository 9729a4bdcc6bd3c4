//! How much each seat wins or loses in an evening.

use midnight_sim::Measure;

use super::played::{Played, Seat, seats};
use crate::report::chart::{Bars, Chart, Mark, Picture};
use crate::report::commands::common::lead::{Better, Lead};
use crate::report::commands::common::pictures::seat_bars;
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::{FrameGrid, TitledGrid};
use crate::report::unit::Unit;
use crate::words::counted;

const ANTES_WON: &str = "Antes won in an evening";

/// The columns of `evenings`, and the share of evenings that end below each.
const PERCENTILES: [(&str, f64); 5] =
    [("p5", 0.05), ("p25", 0.25), ("median", 0.5), ("p75", 0.75), ("p95", 0.95)];

/// A row for each of the first seats, for as many as had their evenings recorded.
pub fn frame(table: Played<'_>) -> Frame {
    let recorded: Vec<Seat<'_>> =
        seats(&[table]).into_iter().take_while(|seat| !seat.result.evenings.is_empty()).collect();
    let count = table.results.seats[0].evenings.len();
    let mut frame = Columns::of(&recorded)
        .whole("seat", |seat| seat.number() as i64)
        .text("strategy", |seat| seat.label())
        .whole("evenings", |_| count as i64)
        .named("evenings");
    let winnings = winnings(&recorded);
    for (name, below) in PERCENTILES {
        frame = frame.with(name, winnings.quantile("seat", "won", below, count));
    }
    frame
}

/// A row for each seat and evening.
fn winnings(seats: &[Seat<'_>]) -> Frame {
    let mut rows = Vec::new();
    for seat in seats {
        rows.extend(seat.result.evenings.iter().map(|&won| (seat.number(), won)));
    }
    Columns::of(&rows)
        .whole("seat", |&(seat, _)| seat as i64)
        .number("won", |&(_, won)| won)
        .named("won")
}

pub fn grid(evenings: &Frame) -> TitledGrid {
    FrameGrid::of(evenings)
        .text("strategy", "strategy")
        .figure("median", "median", Unit::Antes)
        .figure("1 in 20 below", "p5", Unit::Antes)
        .figure("1 in 20 above", "p95", Unit::Antes)
        .titled(ANTES_WON)
}

/// Nothing if no evening was simulated.
pub fn chart(table: Played<'_>, evenings: &Frame) -> Option<Chart> {
    let count = evenings.greatest("evenings")? as u64;
    let seats = evenings.len();
    let spreads: Vec<[f64; 5]> = (0..seats).map(|seat| percentiles(evenings, seat)).collect();

    let nets: Vec<Measure> = table.results.seats[..seats].iter().map(|seat| seat.net).collect();
    let best = Lead::among(&nets, Better::More).first;
    let [p5, .., p95] = spreads[best];
    let title = format!(
        "{} ends 9 evenings in 10 between {} and {} antes",
        table.names()[best],
        Unit::Antes.tick(p5, 1.0),
        Unit::Antes.tick(p95, 1.0)
    );
    let for_whom =
        if seats < table.size() { format!(" for the first {seats} seats") } else { String::new() };
    let subtitle = format!(
        "Winnings over {} of 50 rounds{for_whom}. Boxes hold the middle half, split at the \
         median; lines hold 90%.",
        counted(count, "simulated evening")
    );
    let picture = Picture::Bars(Bars {
        axis_label: ANTES_WON.into(),
        unit: Unit::Antes,
        rows: seat_bars(table.players, spreads.into_iter().map(Mark::Spread)),
        yardstick: Some((0.0, "even".to_owned())),
    });
    Some(Chart { name: "evenings", title, subtitle, picture })
}

fn percentiles(evenings: &Frame, seat: usize) -> [f64; 5] {
    PERCENTILES.map(|(name, _)| evenings.numbers(name)[seat].unwrap_or(0.0))
}
