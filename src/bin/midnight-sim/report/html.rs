//! `report.html`: the whole report in one file that needs no network.

use minijinja::value::Serde;
use minijinja::{Environment, Value as Markup, context};
use serde_json::Value;

use super::frame::Frame;
use super::grid::{Cell, Grid};
use super::screen::Block;
use super::screen::printable_lines;
use super::{Figures, Report, RunRecord};
use crate::words::printable;

const MOST_ROWS: usize = 1000;
const MOST_LINES: usize = 600;

/// `svgs` has each chart's wide and narrow layout.
pub(super) fn page(
    report: &Report<'_>,
    figures: &Figures,
    frames: &[&Frame],
    run: &RunRecord,
    svgs: &[[String; 2]],
) -> String {
    let chart = |(chart, layouts): (&super::Chart, &[String; 2])| {
        // plotters has escaped the text. Inside a page an SVG needs no namespace.
        let inline = |svg: &String| {
            Markup::from_safe_string(svg.replacen(" xmlns=\"http://www.w3.org/2000/svg\"", "", 1))
        };
        context! { name => chart.name, title => printable(&chart.title), wide => inline(&layouts[0]), narrow => inline(&layouts[1]) }
    };
    let source = |name: &str, text: &str| {
        let shown = text.lines().take(MOST_LINES).collect::<Vec<_>>().join("\n");
        let left_out = text.lines().count().saturating_sub(MOST_LINES);
        context! { name => printable(name), text => printable_lines(&shown), left_out }
    };
    let attached = report
        .attachments
        .iter()
        .map(|(name, bytes)| source(name, &crate::encoding::decode(bytes.clone()).0));
    let strategies = attached
        .chain(run.strategies.iter().map(|strategy| source(&strategy.name, &strategy.text)));
    let values = context! {
        title => printable(&report.title),
        heading => printable(&report.heading),
        verdict => printable(&report.verdict),
        summary => report.details.0.iter().map(block).collect::<Vec<_>>(),
        charts => figures.charts.iter().zip(svgs).map(chart).collect::<Vec<_>>(),
        grids => figures.grids.iter().map(|(name, grid)| table(name, grid.clone(), grid.rows.len())).collect::<Vec<_>>(),
        raw => frames.iter().map(|frame| table(frame.name, raw(&frame.slice(0, MOST_ROWS)), frame.len())).collect::<Vec<_>>(),
        strategies => strategies.collect::<Vec<_>>(),
        rules => run.rules_text().unwrap_or_default(),
        command_line => printable(&run.command_line()),
        version => run.version.as_str(),
        started => run.started.as_str(),
    };
    // The template's name turns on HTML escaping.
    Environment::new()
        .render_named_str("report.html", include_str!("report.html"), values)
        .expect("the template is valid")
}

fn block(block: &Block) -> Markup {
    match block {
        Block::Item { marker, text } => {
            context! { text => format!("{}{text}", marker.trim_start()) }
        }
        Block::Table(grid, headline) if *headline < grid.header.len() => {
            table("", grid.clone().leading_with(*headline), grid.rows.len())
        }
        Block::Table(grid, _) => table("", grid.clone(), grid.rows.len()),
        Block::Caption(text) => context! { text => text.as_str() },
        Block::Command(line) => context! { command => line.as_str() },
    }
}

fn table(name: &str, mut grid: Grid, rows: usize) -> Markup {
    let left_out = rows.saturating_sub(MOST_ROWS);
    grid.rows.truncate(MOST_ROWS);
    context! { name, grid => Serde(grid), left_out }
}

/// A frame as its CSV has it, but for the last decimals.
fn raw(frame: &Frame) -> Grid {
    let cell = |value: &Value| {
        let text = match (value, value.as_f64().filter(|_| value.is_f64())) {
            (Value::Null, _) => String::new(),
            (Value::String(text), _) => printable(text),
            (_, Some(number)) if number != 0.0 && number.abs() < 1e-4 => format!("{number:.2e}"),
            (_, Some(number)) => format!("{number:.5}"),
            _ => value.to_string(),
        };
        Cell { text, exact: None, number: None }
    };
    let rows = frame.rows().iter().map(|row| row.iter().map(cell).collect()).collect();
    Grid { header: frame.headers().into_iter().map(printable).collect(), rows, texts: 0 }
}
