//! `report.html`: the whole report in one file that needs no network.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use minijinja::value::Serde;
use minijinja::{Environment, Value as Markup, context};
use serde::Serialize;
use serde_json::Value;

use super::frame::Frame;
use super::{Report, RunRecord};
use crate::words::grouped;

const MOST_ROWS: usize = 2000;
const MOST_LINES: usize = 600;

#[derive(Serialize)]
struct Table<'a> {
    name: &'a str,
    headers: Vec<&'a str>,
    rows: Vec<Vec<Cell>>,
    left_out: usize,
}

#[derive(Serialize)]
struct Cell {
    text: String,
    /// The full figure, to sort by.
    number: Option<f64>,
}

pub(super) fn page(report: &Report, run: &RunRecord, pictures: &[Vec<u8>]) -> String {
    let chart = |(chart, png): (&super::Chart, &Vec<u8>)| {
        // Base64 has nothing to escape, and escaping its slashes would bloat it.
        let png = Markup::from_safe_string(STANDARD.encode(png));
        context! { title => chart.title.as_str(), png }
    };
    let source = |name: &str, text: &str| {
        let shown = text.lines().take(MOST_LINES).collect::<Vec<_>>().join("\n");
        let left_out = text.lines().count().saturating_sub(MOST_LINES);
        context! { name, text => shown, left_out }
    };
    let attached = report
        .attachments
        .iter()
        .map(|(name, bytes)| source(name, &crate::encoding::decode(bytes.clone()).0));
    let strategies = attached
        .chain(run.strategies.iter().map(|strategy| source(&strategy.name, &strategy.text)));
    let values = context! {
        command => run.command.as_str(),
        heading => report.heading.as_str(),
        verdict => report.verdict.as_str(),
        summary => report.details.to_string(),
        charts => report.charts.iter().zip(pictures).map(chart).collect::<Vec<_>>(),
        tables => Serde(report.frames.iter().map(table).collect::<Vec<_>>()),
        strategies => strategies.collect::<Vec<_>>(),
        rules => run.rules_text().unwrap_or_default(),
        command_line => run.command_line(),
        version => run.version.as_str(),
        started => run.started.as_str(),
    };
    // The template's name turns on HTML escaping.
    Environment::new()
        .render_named_str("report.html", include_str!("report.html"), values)
        .expect("the template is valid")
}

fn table(frame: &Frame) -> Table<'_> {
    let rows = frame.rows();
    let shown = rows.iter().take(MOST_ROWS).map(|row| row.iter().map(cell).collect()).collect();
    Table {
        name: frame.name,
        headers: frame.headers(),
        rows: shown,
        left_out: rows.len().saturating_sub(MOST_ROWS),
    }
}

fn cell(value: &Value) -> Cell {
    let text = match (value, value.as_f64()) {
        (Value::Null, _) => String::new(),
        (Value::String(text), _) => text.clone(),
        (_, Some(number)) if value.is_f64() && number != 0.0 && number.abs() < 1e-4 => {
            format!("{number:.2e}")
        }
        (_, Some(number)) if value.is_f64() => format!("{number:.5}"),
        _ => value.as_u64().map_or_else(|| value.to_string(), grouped),
    };
    Cell { text, number: value.as_f64() }
}
