//! The tables that every `round` writes, however many sizes it plays.

use super::played::{Played, Seat, named_seats, seats};
use crate::report::frame::{Columns, Frame};

pub fn seat_frame(tables: &[Played<'_>]) -> Frame {
    let seats = seats(tables);
    let mut columns = Columns::of(&seats)
        .whole("seat", |seat| seat.number() as i64)
        .text("strategy", |seat| seat.label())
        .measure("pot_share", |seat| seat.result.pot_share)
        .measure("net", |seat| seat.result.net)
        .measure("bust_rate", |seat| seat.result.bust_rate)
        .number("net_sd", net_sd)
        .number("net_sd_exact", |seat| seat.result.net_sd_exact)
        .whole("players", |seat| seat.table.size() as i64);
    let words = tables[0].words();
    if !columns.has(words.share_column) {
        columns = columns.measure(words.share_column, |seat| (words.share)(seat.result));
    }
    columns.named("seats")
}

/// The exact figure stands in where nothing was simulated.
fn net_sd(seat: &Seat<'_>) -> Option<f64> {
    if seat.table.sample().is_empty() {
        seat.result.net_sd.or(seat.result.net_sd_exact)
    } else {
        seat.result.net_sd
    }
}

pub fn size_frame(tables: &[Played<'_>]) -> Frame {
    Columns::of(&named_seats(tables))
        .whole("players", |seat| seat.table.size() as i64)
        .text("strategy", |seat| seat.label())
        .measure("pot_share", |seat| seat.result.pot_share)
        .measure("net", |seat| seat.result.net)
        .whole("seat", |seat| seat.number() as i64)
        .named("sizes")
}
