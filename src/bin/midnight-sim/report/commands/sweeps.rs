//! Strategies that differ in a parameter: its column, and the result charted against it.

use midnight_sim::{Measure, Player, Sweep};

use super::phrases::{capitalised, name};
use super::shared_charts::{level, points};
use crate::report::chart::{Chart, HeatMap, Picture, Plot, Plots, Series, inks};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;

/// The players of a run, and the arguments that they came from.
pub(crate) struct Field {
    pub players: Vec<Player>,
    pub sweeps: Vec<Sweep>,
}

/// What is charted: a figure for each player, in order.
pub(super) struct Results<'a> {
    pub measures: Vec<Measure>,
    /// As in "win share".
    pub name: &'a str,
    pub unit: Unit,
    pub less_is_better: bool,
    pub source: &'a str,
}

fn value(player: &Player, name: &str) -> Option<i64> {
    player.params().iter().find(|param| param.name == name).map(|param| param.value)
}

impl Field {
    /// Adds a column for each swept parameter. `player` gives a row's index.
    pub(super) fn add_columns<'a, Row>(
        &self,
        columns: Columns<'a, Row>,
        player: impl Fn(&Row) -> usize,
    ) -> Columns<'a, Row> {
        let mut names: Vec<&String> = Vec::new();
        for name in self.sweeps.iter().flat_map(|sweep| &sweep.params) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let add = |columns: Columns<'a, Row>, name: &&String| {
            columns.whole(&format!("param_{name}"), |row| value(&self.players[player(row)], name))
        };
        names.iter().fold(columns, add)
    }

    /// A line for each sweep of one parameter, and a heat map for the first sweep of two.
    pub(super) fn charts(&self, results: &Results<'_>) -> Vec<Chart> {
        let mut measures = &results.measures[..];
        let frames = self.sweeps.iter().map(|sweep| {
            let rows: Vec<_> = sweep
                .players
                .iter()
                .zip(measures.split_off(..sweep.players.len()).unwrap_or_default())
                .collect();
            let param =
                |index: usize| move |row: &(&Player, _)| value(row.0, sweep.params.get(index)?);
            let columns = Columns::of(&rows)
                .text("label", |row| row.0.label().to_owned())
                .whole("x", param(0))
                .whole("y", param(1));
            (sweep, columns.number("result", |row| row.1.value()).named("sweep"))
        });
        let frames: Vec<(&Sweep, Frame)> = frames.collect();
        let with =
            |params: usize| frames.iter().filter(move |(sweep, _)| sweep.params.len() == params);
        let lines = with(1).next().map(|first| (line_chart(with(1), with(0), results), first));
        let map = with(2).next().map(|first| (heat_map(first, results), first));
        let chart = |((picture, (sweep, frame)), name): ((Picture, &(&Sweep, Frame)), _)| Chart {
            name,
            title: title(sweep, frame, results),
            subtitle: format!(
                "{} for each setting, from {}",
                capitalised(results.name),
                results.source
            ),
            picture,
        };
        lines.into_iter().chain(map).zip(["sweep", "sweep_2"]).map(chart).collect()
    }
}

fn title(sweep: &Sweep, frame: &Frame, results: &Results<'_>) -> String {
    let ranked = frame.sorted("result", !results.less_is_better);
    let end = |row: usize| {
        let values = sweep
            .params
            .iter()
            .zip(["x", "y"])
            .map(|(param, column)| format!("{}={}", name(param), ranked.texts(column)[row]));
        format!(
            "{} at {}",
            results.unit.show(ranked.numbers("result")[row].unwrap_or(0.0)),
            values.collect::<Vec<_>>().join(", ")
        )
    };
    format!("The {} runs from {} to {}", results.name, end(ranked.len() - 1), end(0))
}

type Framed<'a> = (&'a Sweep, Frame);

/// Strategies that are not swept are level lines.
fn line_chart<'a>(
    swept: impl Iterator<Item = &'a Framed<'a>> + Clone,
    others: impl Iterator<Item = &'a Framed<'a>> + Clone,
    results: &Results<'_>,
) -> Picture {
    let firsts = swept.clone().chain(others.clone()).map(|(sweep, _)| sweep.players[0].clone());
    let (mut panels, mut inks) = (Vec::<Plot>::new(), inks(&Vec::from_iter(firsts)).into_iter());
    for ((sweep, frame), ink) in swept.zip(&mut inks) {
        let (param, first) = (&sweep.params[0], &sweep.players[0]);
        let setting = format!("{param}={}", value(first, param).unwrap_or(0));
        let series = Series {
            label: first.label().replacen(&setting, &format!("{param}=…"), 1),
            ink,
            points: points(frame, "x", "result"),
        };
        match panels.iter_mut().find(|panel| panel.x_label == *param) {
            Some(panel) => panel.series.push(series),
            None => panels.push(Plot {
                x_label: param.clone(),
                y_label: capitalised(results.name),
                unit: results.unit,
                series: vec![series],
                ..Plot::default()
            }),
        }
    }
    for panel in &mut panels {
        let xs = panel.series.iter().flat_map(|series| &series.points).filter_map(|point| point.x);
        let ends = xs.fold([f64::MAX, f64::MIN], |[least, most], x| [least.min(x), most.max(x)]);
        for ((_, frame), ink) in others.clone().zip(inks.clone()) {
            let flat =
                level(&frame.texts("label")[0], frame.numbers("result")[0].unwrap_or(0.0), ends);
            panel.series.push(Series { ink, ..flat });
        }
    }
    Picture::Plots(Plots { across: panels.len().min(2), panels })
}

fn heat_map((sweep, frame): &Framed<'_>, results: &Results<'_>) -> Picture {
    let rows = frame.parts("x");
    let figures = rows.iter().map(|row| row.numbers("result").into_iter().flatten().enumerate());
    let cells: Vec<_> = figures
        .enumerate()
        .flat_map(|(row, figures)| figures.map(move |(column, figure)| (row, column, figure)))
        .collect();
    let ranked = frame.sorted("result", false).numbers("result");
    Picture::HeatMap(HeatMap {
        rows: rows.iter().map(|row| row.texts("x").swap_remove(0)).collect(),
        columns: rows[0].texts("y"),
        row_title: sweep.params[0].clone(),
        column_title: sweep.params[1].clone(),
        middle: [ranked[0], ranked[ranked.len() - 1]].into_iter().flatten().sum::<f64>() / 2.0,
        cells,
        unit: results.unit,
    })
}
