//! A result charted against the parameters that were swept.

use midnight_sim::{Measure, Sweep};

use super::field::{Field, param_value};
use super::lead::Better;
use super::phrases::{capitalised, name};
use super::pictures::{Span, level, points, two_abreast};
use crate::report::chart::{Chart, HeatMap, Picture, Plot, Series, inks};
use crate::report::frame::{Columns, Frame, Order};
use crate::report::unit::Unit;

/// The columns for a sweep's first parameter and its second.
const PARAM_COLUMNS: [&str; 2] = ["x", "y"];

/// What is charted.
pub struct SweptFigure<'a> {
    /// One for each player of the field, in order.
    pub measures: &'a [Measure],
    /// As in `win share`.
    pub name: &'a str,
    pub unit: Unit,
    pub better: Better,
    /// How the figures came about, to end a subtitle.
    pub source: &'a str,
}

/// One argument's players, and a frame with each one's parameters and `result`.
struct SweepResults<'a> {
    sweep: &'a Sweep,
    frame: Frame,
}

/// A line for each sweep of one parameter, and a heat map for the first sweep of two.
pub fn sweep_charts(field: &Field, figure: &SweptFigure<'_>) -> Vec<Chart> {
    let mut unswept = Vec::new();
    let mut of_one_param = Vec::new();
    let mut of_two_params = Vec::new();
    let mut first_player = 0;
    for sweep in &field.sweeps {
        let results = SweepResults::new(sweep, &figure.measures[first_player..]);
        first_player += sweep.players.len();
        match sweep.params.len() {
            0 => unswept.push(results),
            1 => of_one_param.push(results),
            2 => of_two_params.push(results),
            _ => {}
        }
    }

    let mut charts = Vec::new();
    if let Some(first) = of_one_param.first() {
        charts.push(first.chart("sweep", lines(&of_one_param, &unswept, figure), figure));
    }
    if let Some(first) = of_two_params.first() {
        let name = if charts.is_empty() { "sweep" } else { "sweep_2" };
        charts.push(first.chart(name, first.heat_map(figure.unit), figure));
    }
    charts
}

/// A panel for each parameter, in which the strategies that are not swept are level lines.
fn lines(
    swept: &[SweepResults<'_>],
    unswept: &[SweepResults<'_>],
    figure: &SweptFigure<'_>,
) -> Picture {
    let firsts: Vec<_> =
        swept.iter().chain(unswept).map(|results| results.sweep.players[0].clone()).collect();
    let inks = inks(&firsts);
    let (swept_inks, unswept_inks) = inks.split_at(swept.len());

    let mut panels: Vec<Plot> = Vec::new();
    for (results, &ink) in swept.iter().zip(swept_inks) {
        let param = &results.sweep.params[0];
        let points = points(&results.frame, "x", "result");
        let series = Series { label: results.label_without_value(), ink, points };
        match panels.iter_mut().find(|panel| panel.x_label == *param) {
            Some(panel) => panel.series.push(series),
            None => panels.push(Plot {
                x_label: param.clone(),
                y_label: capitalised(figure.name),
                unit: figure.unit,
                series: vec![series],
                ..Plot::default()
            }),
        }
    }
    for panel in &mut panels {
        let drawn = panel.series.iter().flat_map(|series| &series.points);
        let xs = Span::of(drawn.filter_map(|point| point.x));
        for (results, &ink) in unswept.iter().zip(unswept_inks) {
            let result = results.frame.numbers("result")[0].unwrap_or(0.0);
            let flat = level(results.sweep.players[0].label(), result, xs);
            panel.series.push(Series { ink, ..flat });
        }
    }
    two_abreast(panels)
}

impl<'a> SweepResults<'a> {
    /// `measures` begins with those of the sweep's players.
    fn new(sweep: &'a Sweep, measures: &[Measure]) -> Self {
        let rows: Vec<_> = sweep.players.iter().zip(measures).collect();
        let mut columns = Columns::of(&rows).number("result", |(_, measure)| measure.value());
        for (param, column) in sweep.params.iter().zip(PARAM_COLUMNS) {
            columns = columns.whole(column, |(player, _)| param_value(player, param));
        }
        Self { sweep, frame: columns.named("sweep") }
    }

    /// `house:nerve=…`.
    fn label_without_value(&self) -> String {
        let param = &self.sweep.params[0];
        let first = &self.sweep.players[0];
        let setting = format!("{param}={}", param_value(first, param).unwrap_or(0));
        first.label().replacen(&setting, &format!("{param}=…"), 1)
    }

    fn chart(&self, name: &'static str, picture: Picture, figure: &SweptFigure<'_>) -> Chart {
        let best_first = match figure.better {
            Better::More => self.frame.sorted("result", Order::Descending),
            Better::Less => self.frame.sorted("result", Order::Ascending),
        };
        let best = self.result_and_setting(&best_first, 0, figure.unit);
        let worst = self.result_and_setting(&best_first, best_first.len() - 1, figure.unit);
        let subtitle =
            format!("{} for each setting, from {}", capitalised(figure.name), figure.source);
        let title = format!("The {} runs from {worst} to {best}", figure.name);
        Chart { name, title, subtitle, picture }
    }

    /// `52.10% at nerve=2`.
    fn result_and_setting(&self, frame: &Frame, row: usize, unit: Unit) -> String {
        let mut setting = Vec::new();
        for (param, column) in self.sweep.params.iter().zip(PARAM_COLUMNS) {
            setting.push(format!("{}={}", name(param), frame.texts(column)[row]));
        }
        let result = frame.numbers("result")[row].unwrap_or(0.0);
        format!("{} at {}", unit.in_a_title().show(result), setting.join(", "))
    }

    fn heat_map(&self, unit: Unit) -> Picture {
        let rows = self.frame.parts("x");
        let mut cells = Vec::new();
        for (row, frame) in rows.iter().enumerate() {
            for (column, result) in frame.numbers("result").into_iter().flatten().enumerate() {
                cells.push((row, column, result));
            }
        }
        let least = self.frame.least("result").unwrap_or(0.0);
        let greatest = self.frame.greatest("result").unwrap_or(0.0);
        Picture::HeatMap(HeatMap {
            rows: rows.iter().map(|row| row.first_text("x")).collect(),
            columns: rows[0].texts("y"),
            row_title: self.sweep.params[0].clone(),
            column_title: self.sweep.params[1].clone(),
            cells,
            middle: (least + greatest) / 2.0,
            unit,
        })
    }
}
