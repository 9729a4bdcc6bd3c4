//! Losing nights and the money for them, as a table and in the summary.

use std::collections::BTreeSet;

use midnight_sim::Bankroll;

use super::played::{Played, Seat, Stakes, named_seats, seats};
use crate::report::commands::common::measures::exactly;
use crate::report::frame::{Columns, Frame};
use crate::report::grid::{Grid, GridColumns};
use crate::report::screen::Screen;
use crate::report::unit::Unit;
use crate::words::{counted, grouped, listed};

/// A seat for which a bankroll was worked out.
#[derive(Clone, Copy)]
pub struct SeatBankroll<'a> {
    pub seat: Seat<'a>,
    pub bankroll: &'a Bankroll,
}

impl<'a> SeatBankroll<'a> {
    /// One for each of the `seats` that has a bankroll.
    pub fn of(seats: &[Seat<'a>]) -> Vec<Self> {
        let mut found = Vec::new();
        for &seat in seats {
            if let Some(bankroll) = &seat.result.bankroll {
                found.push(Self { seat, bankroll });
            }
        }
        found
    }

    /// What the seat needs to bring: the exact figure if that is known.
    pub fn money(self) -> Option<f64> {
        self.in_money(self.bankroll.exact.or(self.bankroll.simulated))
    }

    fn in_money(self, antes: Option<f64>) -> Option<f64> {
        Some(antes? * self.seat.table.stakes.ante)
    }
}

impl Stakes {
    pub(super) fn rounds(self) -> u64 {
        self.night * self.nights
    }

    /// `10 nights of 50 rounds`.
    pub(super) fn say_run(self) -> String {
        format!("{} of {}", counted(self.nights, "night"), counted(self.night, "round"))
    }

    /// `5%`, or `0.25%`.
    pub(super) fn say_risk(self) -> String {
        Unit::Percent.tick(self.risk, self.risk)
    }
}

pub fn frame(tables: &[Played<'_>]) -> Frame {
    Columns::of(&SeatBankroll::of(&seats(tables)))
        .whole("seat", |row| row.seat.number() as i64)
        .text("strategy", |row| row.seat.label())
        .measure("losing_night", |row| row.bankroll.losing_night)
        .measure("losing_run", |row| row.bankroll.losing_run)
        .number("bankroll", |row| row.money())
        .number("bankroll_exact", |row| row.in_money(row.bankroll.exact))
        .number("bankroll_simulated", |row| row.in_money(row.bankroll.simulated))
        .whole("players", |row| row.seat.table.size() as i64)
        .named("bankroll")
}

/// Adds the bankrolls of the named strategies to a summary, and says why any is missing.
pub fn tell(tables: &[Played<'_>], screen: &mut Screen) {
    let stakes = tables[0].stakes;
    let seats = named_seats(tables);
    let rows = SeatBankroll::of(&seats);

    let mut known = rows.clone();
    known.retain(|row| row.bankroll.losing_night.value().is_some());
    if !known.is_empty() {
        screen.grid(grid(tables, &known));
        screen.caption(&format!(
            "A bankroll lasts {} at an ante of {}, with a risk of {}.",
            stakes.say_run(),
            stakes.ante,
            stakes.say_risk()
        ));
    }

    let mut notes = Vec::new();
    if rows.len() < seats.len() {
        notes.push("Only the first 12 seats and the last 4 have a bankroll.".to_owned());
    }
    notes.extend(why_not_exact(&rows));
    notes.extend(about_simulating(&rows, stakes));
    if !notes.is_empty() {
        screen.paragraph(&notes.join(" "));
    }
}

fn grid(tables: &[Played<'_>], rows: &[SeatBankroll<'_>]) -> Grid {
    let mut columns = if tables.len() > 1 {
        GridColumns::of(rows).text("players", |row| row.seat.size_and_label())
    } else {
        GridColumns::of(rows).text("seat", |row| row.seat.number_and_label())
    };
    columns = columns.measure("losing night", Unit::Percent, |row| row.bankroll.losing_night);
    if tables[0].stakes.nights > 1 {
        columns = columns.measure("losing run", Unit::Percent, |row| row.bankroll.losing_run);
    }
    columns.measure("bankroll", Unit::Money, |row| exactly(row.money())).finish().abridged()
}

fn why_not_exact(rows: &[SeatBankroll<'_>]) -> Option<String> {
    let reasons: BTreeSet<&String> =
        rows.iter().filter_map(|row| row.bankroll.why_not_exact.as_ref()).collect();
    if reasons.is_empty() {
        return None;
    }
    let lack = if rows.iter().all(|row| row.bankroll.exact.is_none()) {
        "There is no exact bankroll"
    } else {
        "Some bankrolls are not exact"
    };
    Some(format!("{lack}, because {}.", listed(reasons, "or")))
}

/// That a simulated bankroll stands in for an exact one, or what it would take to simulate one.
fn about_simulating(rows: &[SeatBankroll<'_>], stakes: Stakes) -> Option<String> {
    let Some(lacking) = rows.iter().find(|row| row.money().is_none()) else {
        let any_is_simulated = rows.iter().any(|row| row.bankroll.exact.is_none());
        return any_is_simulated.then(|| "A simulated one is shown instead.".to_owned());
    };
    if lacking.seat.table.sample().is_empty() {
        return Some("Leave out --exact to simulate it.".to_owned());
    }
    let runs_needed = (1.0 / stakes.risk).ceil() as u64;
    Some(format!(
        "A risk of {} takes {} of {} to simulate, and this simulation has {}.",
        stakes.say_risk(),
        counted(runs_needed, "run"),
        counted(stakes.rounds(), "round"),
        grouped(lacking.bankroll.runs)
    ))
}
