//! The chart of how a seat's winnings spread out over a run of nights.

use super::bankroll::SeatBankroll;
use super::played::{Played, last_named, named_seats};
use crate::report::chart::{Band, Chart, Picture, Plot, Point, Series, inks};
use crate::report::commands::common::pictures::{Span, level, one_panel};
use crate::report::unit::Unit;
use crate::words::counted;

/// For the last strategy named, at the size where it needs most.
pub fn chart(tables: &[Played<'_>]) -> Option<Chart> {
    let neediest = SeatBankroll::of(&named_seats(tables))
        .into_iter()
        .filter(|row| row.seat.is_last_named() && !row.bankroll.spread.is_empty())
        .max_by(|a, b| a.money().unwrap_or(0.0).total_cmp(&b.money().unwrap_or(0.0)))?;

    let losing = Unit::Percent.show(neediest.bankroll.losing_run.truest()?);
    let mut title = format!("{} ends {losing} of runs behind", last_named(tables));
    if let Some(money) = neediest.money() {
        title += &format!(", and needs a bankroll of {}", Unit::Money.show(money));
    }
    Some(Chart { name: "bankroll", title, subtitle: subtitle(neediest), picture: fan(neediest) })
}

fn subtitle(SeatBankroll { seat, bankroll }: SeatBankroll<'_>) -> String {
    let stakes = seat.table.stakes;
    let source = if bankroll.spread_is_exact {
        "exact odds".to_owned()
    } else {
        counted(bankroll.runs, "simulated run")
    };
    format!(
        "{} at a table of {}, an ante of {} and a risk of {}. The bands hold the middle half and \
         90% of runs, from {source}.",
        stakes.say_run(),
        seat.table.size(),
        stakes.ante,
        stakes.say_risk()
    )
}

/// The median winnings, in two bands, above the level at which the money is gone.
fn fan(row: SeatBankroll<'_>) -> Picture {
    let table = row.seat.table;
    let ink = inks(table.players)[row.seat.place];
    let [p5, p25, median, p75, p95] = percentile_lines(row);

    let mut series = vec![Series { label: "the median".into(), ink, points: median }];
    if let Some(money) = row.money() {
        let whole_run = Span { least: 0.0, most: table.stakes.rounds() as f64 };
        series.push(level("the bankroll is gone", -money, whole_run));
    }
    one_panel(Plot {
        x_label: "Rounds played".into(),
        y_label: "Money won".into(),
        unit: Unit::Money,
        series,
        bands: vec![
            Band { label: String::new(), ink, strength: 0.18, edges: [p5, p95] },
            Band { label: String::new(), ink, strength: 0.27, edges: [p25, p75] },
        ],
        ..Plot::default()
    })
}

/// A line of the money won for each percentile of the spread, lowest first.
fn percentile_lines(row: SeatBankroll<'_>) -> [Vec<Point>; 5] {
    let ante = row.seat.table.stakes.ante;
    let start = Point { x: Some(0.0), y: 0.0 };
    let mut lines = std::array::from_fn(|_| vec![start]);
    for &(round, percentiles) in &row.bankroll.spread {
        for (line, antes) in lines.iter_mut().zip(percentiles) {
            line.push(Point { x: Some(round as f64), y: antes * ante });
        }
    }
    lines
}
