//! Losing nights and the money for them, in the report of `round`.

use std::collections::BTreeSet;

use midnight_sim::{Bankroll, Measure};
use serde::Serialize;

use super::Played;
use super::phrases::abridged;
use super::shared_charts::level;
use super::sizes::{Seat, last_named, named_seats, seats};
use crate::report::Screen;
use crate::report::chart::{Band, Chart, Picture, Plot, Point, Series, inks};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::words::{counted, grouped, listed};

/// The run of nights that was asked about.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Stakes {
    pub night: u64,
    pub nights: u64,
    pub risk: f64,
    pub ante: f64,
}

impl Stakes {
    /// Exact if that is known.
    fn money(self, bankroll: &Bankroll) -> Option<f64> {
        Some(self.ante * bankroll.exact.or(bankroll.simulated)?)
    }

    fn run(self) -> String {
        format!("{} of {}", counted(self.nights, "night"), counted(self.night, "round"))
    }

    fn percent(self) -> String {
        Unit::Percent.tick(self.risk, self.risk)
    }
}

fn with_bankrolls<'a>(seats: Vec<Seat<'a>>) -> Vec<(Seat<'a>, &'a Bankroll)> {
    seats.into_iter().filter_map(|seat| Some((seat, seat.result.bankroll.as_ref()?))).collect()
}

pub(super) fn frame(tables: &[Played<'_>]) -> Frame {
    let stakes = tables[0].stakes;
    Columns::of(&with_bankrolls(seats(tables)))
        .whole("seat", |row| row.0.place as i64 + 1)
        .text("strategy", |row| row.0.player.label().to_owned())
        .measure("losing_night", |row| row.1.losing_night)
        .measure("losing_run", |row| row.1.losing_run)
        .number("bankroll", |row| stakes.money(row.1))
        .number("bankroll_exact", |row| row.1.exact.map(|antes| antes * stakes.ante))
        .number("bankroll_simulated", |row| row.1.simulated.map(|antes| antes * stakes.ante))
        .whole("players", |row| row.0.size() as i64)
        .named("bankroll")
}

pub(super) fn tell(tables: &[Played<'_>], screen: &mut Screen) {
    let named = with_bankrolls(named_seats(tables));
    let known: Vec<_> =
        named.iter().copied().filter(|(_, own)| own.losing_night.value().is_some()).collect();
    if !known.is_empty() {
        tabulate(tables, &known, screen);
    }
    let gaps = gaps(tables, &named);
    if !gaps.is_empty() {
        screen.paragraph(&gaps.join(" "));
    }
}

/// A sentence for each reason that a bankroll is missing, or not exact.
fn gaps(tables: &[Played<'_>], named: &[(Seat<'_>, &Bankroll)]) -> Vec<String> {
    let stakes = tables[0].stakes;
    let mut gaps = Vec::new();
    if named.len() < named_seats(tables).len() {
        gaps.push("Only the first 12 seats and the last 4 have a bankroll.".to_owned());
    }
    let reasons: BTreeSet<&String> = named.iter().flat_map(|(_, own)| &own.why_not_exact).collect();
    if !reasons.is_empty() {
        let is_general = named.iter().all(|(_, own)| own.exact.is_none());
        let lack =
            if is_general { "There is no exact bankroll" } else { "Some bankrolls are not exact" };
        gaps.push(format!("{lack}, because {}.", listed(reasons, "or")));
    }
    let lacking = named.iter().find(|(_, own)| stakes.money(own).is_none());
    match lacking {
        Some((seat, _)) if seat.table.results.rounds == 0 => {
            gaps.push("Leave out --exact to simulate it.".to_owned());
        }
        Some((_, own)) => gaps.push(format!(
            "A risk of {} takes {} of {} to simulate, and this simulation has {}.",
            stakes.percent(),
            counted((1.0 / stakes.risk).ceil() as u64, "run"),
            counted(stakes.night * stakes.nights, "round"),
            grouped(own.runs)
        )),
        None if named.iter().any(|(_, own)| own.exact.is_none()) => {
            gaps.push("A simulated one is shown instead.".to_owned());
        }
        None => {}
    }
    gaps
}

fn tabulate(tables: &[Played<'_>], named: &[(Seat<'_>, &Bankroll)], screen: &mut Screen) {
    let stakes = tables[0].stakes;
    let shown = |cells: [_; 3]| {
        cells
            .into_iter()
            .zip([true, stakes.nights > 1, true])
            .filter(|cell| cell.1)
            .map(|cell| cell.0)
    };
    let row = |(seat, own): &(Seat<'_>, &Bankroll)| {
        let mut money = Measure::default();
        money.exact = stakes.money(own);
        let number = if tables.len() > 1 { seat.size() } else { seat.place + 1 };
        let measures = [
            (Unit::Percent, own.losing_night),
            (Unit::Percent, own.losing_run),
            (Unit::Money, money),
        ];
        (
            format!("{number} {}", seat.player.label()),
            shown([0, 1, 2]).map(|column: usize| measures[column]).collect(),
        )
    };
    let columns = shown([0, 1, 2]).map(|column| ["losing night", "losing run", "bankroll"][column]);
    let header: Vec<&str> =
        [if tables.len() > 1 { "players" } else { "seat" }].into_iter().chain(columns).collect();
    screen.measures(&header, 0, abridged(named.iter().map(row).collect())).caption(&format!(
        "A bankroll lasts {} at an ante of {}, with a risk of {}.",
        stakes.run(),
        stakes.ante,
        stakes.percent()
    ));
}

/// For the last strategy named, at the size where it needs most.
pub(super) fn chart(tables: &[Played<'_>]) -> Option<Chart> {
    let stakes = tables[0].stakes;
    let last = with_bankrolls(named_seats(tables))
        .into_iter()
        .filter(|(seat, own)| seat.place + 1 == seat.table.named[1] && !own.spread.is_empty());
    let (seat, own) = last.max_by(|a, b| {
        stakes.money(a.1).unwrap_or(0.0).total_cmp(&stakes.money(b.1).unwrap_or(0.0))
    })?;
    let line = |percentile: usize| {
        let points = own.spread.iter().map(|(round, spread)| Point {
            x: Some(*round as f64),
            y: spread[percentile] * stakes.ante,
        });
        Vec::from_iter([Point { x: Some(0.0), y: 0.0 }].into_iter().chain(points))
    };
    let (ink, ends) =
        (inks(seat.table.players)[seat.place], [0.0, (stakes.night * stakes.nights) as f64]);
    let mut series = vec![Series { label: "the median".into(), ink, points: line(2) }];
    series.extend(stakes.money(own).map(|money| level("the bankroll is gone", -money, ends)));
    let bands = [(0.18, [0, 4]), (0.4, [1, 3])].map(|(strength, edges)| Band {
        ink,
        strength,
        edges: edges.map(line),
    });
    let plot = Plot {
        x_label: "Rounds played".into(),
        y_label: "Money won".into(),
        unit: Unit::Money,
        series,
        bands: bands.into(),
        ..Plot::default()
    };

    let label = last_named(tables);
    let losing = Unit::Percent.show(own.losing_run.truest()?);
    let needs = stakes
        .money(own)
        .map(|money| format!(", and needs a bankroll of {}", Unit::Money.show(money)))
        .unwrap_or_default();
    let source = if own.spread_is_exact {
        "exact odds".to_owned()
    } else {
        counted(own.runs, "simulated run")
    };
    let subtitle = format!(
        "{} at a table of {}, an ante of {} and a risk of {}. The bands hold the middle half and 90% of runs, from {source}.",
        stakes.run(),
        seat.size(),
        stakes.ante,
        stakes.percent()
    );
    Some(Chart {
        name: "bankroll",
        title: format!("{label} ends {losing} of runs behind{needs}"),
        subtitle,
        picture: Picture::Plots(plot.into()),
    })
}
