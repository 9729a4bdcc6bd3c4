//! `report.html`: the whole report in one file that needs no network.

use minijinja::value::Serde;
use minijinja::{Environment, Value as Markup, context};
use serde_json::Value;

use super::chart::Chart;
use super::content::{Figures, Report};
use super::frame::Frame;
use super::frame_grid::TitledGrid;
use super::grid::{Cell, Grid};
use super::kind::ReportKind;
use super::run_record::RunRecord;
use super::screen::{Block, printable_lines};
use crate::encoding::decode;
use crate::words::printable;

const MOST_ROWS: usize = 1000;
const MOST_LINES: usize = 600;

/// A chart in every form that a report has.
pub(super) struct DrawnChart<'a> {
    pub chart: &'a Chart,
    pub png: Vec<u8>,
    pub phone_png: Option<Vec<u8>>,
    pub wide_svg: String,
    /// For a phone.
    pub narrow_svg: String,
}

pub(super) fn page(
    report: &Report<'_>,
    figures: &Figures,
    run: &RunRecord,
    charts: &[DrawnChart<'_>],
) -> String {
    let details = if report.page_has_details { &report.details.blocks[..] } else { &[] };
    let values = context! {
        title => printable(&report.title),
        heading => printable_lines(&report.heading),
        verdict => printable(&report.verdict),
        summary => Vec::from_iter(details.iter().map(block)),
        charts => Vec::from_iter(charts.iter().map(chart)),
        grids => Vec::from_iter(figures.grids.iter().map(titled_table)),
        raw => Vec::from_iter(report.frames(figures).into_iter().map(raw_table)),
        has_a_game => ReportKind::of_command(&run.command).is_some_and(ReportKind::has_a_game),
        strategies => strategies(report, run),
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
        Block::Grid(grid) => table("", grid.clone().with_headline_first(), grid.rows.len()),
        Block::Caption(text) => context! { text => text.as_str() },
        Block::Command(line) => context! { command => line.as_str() },
        Block::Listing(lines) => context! { command => lines.join("\n") },
    }
}

fn chart(drawn: &DrawnChart<'_>) -> Markup {
    context! {
        name => drawn.chart.name,
        title => printable(&drawn.chart.title),
        wide => inline_svg(&drawn.wide_svg),
        narrow => inline_svg(&drawn.narrow_svg),
    }
}

/// plotters has escaped the text. Inside a page an SVG needs no namespace.
fn inline_svg(svg: &str) -> Markup {
    Markup::from_safe_string(svg.replacen(" xmlns=\"http://www.w3.org/2000/svg\"", "", 1))
}

/// The text of each strategy that the run found, and then of each that it was given.
fn strategies(report: &Report<'_>, run: &RunRecord) -> Vec<Markup> {
    let mut listings = Vec::new();
    for file in &report.attachments {
        let (text, ..) = decode(file.bytes.clone());
        listings.push(listing(&file.name, &text));
    }
    for strategy in &run.strategies {
        listings.push(listing(&strategy.name, &strategy.text));
    }
    listings
}

fn listing(name: &str, text: &str) -> Markup {
    let shown: Vec<&str> = text.lines().take(MOST_LINES).collect();
    let left_out = text.lines().count() - shown.len();
    context! { name => printable(name), text => printable_lines(&shown.join("\n")), left_out }
}

/// `grid` has the first of `all_rows` rows.
fn table(name: &str, mut grid: Grid, all_rows: usize) -> Markup {
    let left_out = all_rows.saturating_sub(MOST_ROWS);
    grid.rows.truncate(MOST_ROWS);
    context! { name, grid => Serde(grid), left_out }
}

fn titled_table(titled: &TitledGrid) -> Markup {
    table(&titled.title, titled.grid.clone(), titled.grid.rows.len())
}

/// A frame as its CSV has it, but for the last decimals.
fn raw_table(frame: &Frame) -> Markup {
    let rows = frame.slice(0, MOST_ROWS).rows();
    let mut grid = Grid::with_rows(rows.len());
    for (column, heading) in frame.headers().into_iter().enumerate() {
        grid.add_column(heading, rows.iter().map(|row| Cell::text(&raw_text(&row[column]))));
    }
    table(frame.name, grid, frame.len())
}

fn raw_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => rounded(number.as_f64().unwrap_or_default()),
        other => other.to_string(),
    }
}

fn rounded(number: f64) -> String {
    let is_tiny = number != 0.0 && number.abs() < 1e-4;
    if is_tiny { format!("{number:.2e}") } else { format!("{number:.5}") }
}
