//! The charts of `round`, drawn from its frames.

use super::phrases::{basis, score_axis};

use super::shared_charts::{points, seat_bars, share_chart};
use crate::report::chart::{Bars, Chart, Ink, Look, Plot, Plots, Series, Spread};
use crate::report::frame::Frame;
use crate::report::unit::Unit;
use midnight_sim::Rules;

use crate::words::counted;

/// The columns of `evenings`, and the share of evenings that end below each.
pub(super) const PERCENTILES: [(&str, f64); 5] =
    [("p5", 0.05), ("p25", 0.25), ("median", 0.5), ("p75", 0.75), ("p95", 0.95)];

/// Who played, and how.
pub(super) struct RoundTable<'a> {
    pub rules: &'a Rules,
    pub labels: Vec<String>,
    pub rotate: bool,
}

pub(super) fn charts(
    [seats, scores, _, evenings]: &[Frame; 4],
    round: &RoundTable<'_>,
    rounds: u64,
    titles: [&str; 2],
    setting: &str,
) -> Vec<Chart> {
    let (labels, shares) = (seats.texts("strategy"), seats.measures("pot_share"));
    let source = format!("{}, {setting}", basis(rounds, "round"));
    let seat = if round.rotate { "Starting seat" } else { "Seat" };
    let headings =
        [titles[0].to_owned(), format!("Share of pots by {}, from {source}", seat.to_lowercase())];
    let by_seat =
        share_chart("seats", headings, [seat, "Share of pots"], seat_bars(&labels, shares));

    let points = points(&scores.numbers("score"), &scores.flags("bust"), scores.shares());
    let plot = Plot {
        x_label: score_axis(round.rules, "Best score of the round"),
        y_label: "Share of rounds".into(),
        unit: Unit::Percent,
        look: Look::Columns,
        series: vec![Series { label: String::new(), ink: Ink::Strategy(11), points }],
    };
    let subtitle = format!("Before any tie is settled, from {source}");
    let winning = Chart::new("winning_scores", titles[1].to_owned(), subtitle, Plots::from(plot));
    [by_seat, winning].into_iter().chain(evening_chart(evenings, labels.len())).collect()
}

fn evening_chart(evenings: &Frame, seats: usize) -> Option<Chart> {
    let (labels, count) =
        (evenings.texts("strategy"), (*evenings.numbers("evenings").first()?)? as u64);
    let columns = PERCENTILES.map(|(name, _)| evenings.numbers(name));
    let spreads = (0..labels.len())
        .map(|row| Spread(columns.each_ref().map(|column| column[row].unwrap_or(0.0))));
    let (worst, best) = spreads.clone().fold((0.0f64, 0.0f64), |(worst, best), spread| {
        (worst.min(spread.0[0]), best.max(spread.0[4]))
    });
    let title = format!("Most evenings end between {:.0} antes down and {best:.0} up", worst.abs());
    let shown = if labels.len() < seats {
        format!(" for the first {} seats", labels.len())
    } else {
        String::new()
    };
    let subtitle = format!(
        "Winnings over {} of 50 rounds{shown}. Boxes hold the middle half, split at the \
         median; whiskers hold 90%.",
        counted(count, "simulated evening")
    );
    let bars = Bars {
        axis_label: "Antes won in an evening".into(),
        unit: Unit::Antes,
        rows: seat_bars(&labels, spreads),
        yardstick: Some((0.0, "even")),
    };
    Some(Chart::new("evenings", title, subtitle, bars))
}
