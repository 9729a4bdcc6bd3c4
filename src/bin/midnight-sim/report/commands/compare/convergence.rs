//! The headline figure as a run goes on, with its interval closing on the exact value.

use midnight_sim::{Detail, Estimate, Measure};

use super::compared::Compared;
use super::frames::column;
use super::untangle;
use crate::report::chart::{Band, Chart, Look, Plot, Point, Series};
use crate::report::commands::common::phrases::capitalised;
use crate::report::commands::common::pictures::{one_panel, points};
use crate::report::content::Figures;
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::FrameGrid;

pub fn figures(compared: &Compared<'_>, details: &[&Detail]) -> Figures {
    let headline = &compared.headline;
    let running = frame(compared, details);
    let grid = FrameGrid::of(&running)
        .text("strategy", "strategy")
        .count("turns", "turns")
        .figure(headline.name, column(headline.figure), headline.unit)
        .titled("As the run went on");
    let mut charts = Vec::new();
    if !compared.sample.is_empty() {
        charts.push(chart(compared, &running));
    }
    Figures { frames: vec![running.without(&["player", "log_turns"])], charts, grids: vec![grid] }
}

struct Row {
    player: usize,
    turns: u64,
    measure: Measure,
}

fn frame(compared: &Compared<'_>, details: &[&Detail]) -> Frame {
    let figure = compared.headline.figure;
    let mut rows = Vec::new();
    for (player, detail) in details.iter().enumerate() {
        let exact = compared.summaries[player].figure(figure).exact;
        for &(turns, estimate) in &detail.running {
            rows.push(Row { player, turns, measure: Measure::new(Some(estimate), exact) });
        }
    }
    Columns::of(&rows)
        .whole("player", |row| row.player as i64)
        .text("strategy", |row| compared.labels[row.player].clone())
        .whole("turns", |row| row.turns as i64)
        .number("log_turns", |row| libm::log10(row.turns as f64))
        .measure(column(figure), |row| row.measure)
        .named("convergence")
}

fn chart(compared: &Compared<'_>, running: &Frame) -> Chart {
    let headline = &compared.headline;
    let measure = column(headline.figure);
    let by_player = running.parts("player");
    let inks = compared.inks();
    let mut plot = Plot {
        x_label: "Turns played".into(),
        y_label: capitalised(headline.name),
        unit: headline.unit,
        look: Look::LogLines,
        ..Plot::default()
    };
    for player in untangle::featured(compared) {
        let ink = inks[player];
        let line = |ending: &str| -> Vec<Point> {
            points(&by_player[player], "log_turns", &format!("{measure}{ending}"))
        };
        let edges = [line("_low"), line("_high")];
        plot.series.push(Series { label: compared.labels[player].clone(), ink, points: line("") });
        plot.bands.push(Band { label: String::new(), ink, strength: 0.18, edges });
        plot.levels.extend(line("_exact").first().map(|exact| (exact.y, ink)));
    }
    let subtitle = format!(
        "Bands are 95% intervals, and dashed lines are the exact figures. From {}{}",
        compared.source,
        untangle::note(compared)
    );
    Chart { name: "convergence", title: title(compared), subtitle, picture: one_panel(plot) }
}

fn title(compared: &Compared<'_>) -> String {
    let headline = &compared.headline;
    let estimates =
        compared.summaries.iter().filter_map(|own| own.figure(headline.figure).simulated);
    let widest = estimates.map(Estimate::margin).fold(0.0, f64::max);
    let unit = headline.unit.in_a_title();
    format!(
        "After {}, the margin is within {} {}",
        compared.sample.size(),
        unit.show_margin(widest),
        unit.gap_noun()
    )
}
