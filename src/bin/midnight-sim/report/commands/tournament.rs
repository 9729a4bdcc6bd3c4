//! The report of `tournament`.

use midnight_sim::{Measure, Rules, TournamentResults};
use polars::prelude::IntoColumn;

use super::lead::Lead;
use super::phrases::{basis, house_rules, labels, names, played};
use super::sweeps::{Field, Results};
use crate::report::chart::{Bar, Bars, Chart, HeatMap, Mark, Picture, inks};
use crate::report::frame::{Columns, Frame};
use crate::report::grid::{Grid, Shown};
use crate::report::unit::Unit;
use crate::report::{Figures, Report, Screen};
use crate::words::counted;

pub(crate) fn tournament<'a>(
    rules: &Rules,
    field: &'a Field,
    results: &'a TournamentResults,
    seed: u64,
) -> Report<'a> {
    let players = &field.players;
    let setting =
        format!("for each pair in each order, {}.{}", results.ties.phrase(), house_rules(rules));
    let (labels, ranking) = (labels(players), &results.ranking);
    let (ranked, shares): (Vec<String>, Vec<Measure>) =
        ranking.iter().map(|&player| (labels[player].clone(), results.pot_shares[player])).unzip();
    let sample = counted(results.rounds, "round");
    let winner = Lead::among(&shares, 1.0).verdict(
        &names(&ranked),
        &shares,
        Unit::Percent,
        "takes the most pots",
        &sample,
    );

    let mut details = Screen::default();
    let rows = ranked.iter().zip(&shares).zip(1..);
    details.measures(
        &["strategy", "pot share"],
        0,
        rows.map(|((label, &share), place)| {
            (format!("{place} {label}"), vec![(Unit::Percent, share)])
        }),
    );
    let main = Columns::of(ranking)
        .text("strategy", |&player| labels[player].clone())
        .measure("pot_share", |&player| results.pot_shares[player]);
    let main = field.add_columns(main, |&player| player);
    let heading = format!("{} {setting}", played(results.rounds, "round", seed));
    let report = Report::new(heading, details, format!("{winner}."), main.named("ranking"));
    report.with_page(format!("A tournament of {}", players.len()), move |main| {
        let (source, inks) =
            (format!("{} {setting}", basis(results.rounds, "round")), inks(players));
        let place =
            |player: usize| ranking.iter().position(|&own| own == player).map(|place| place as i64);
        let pairs = Columns::of(&results.pairs)
            .text("first", |pair| labels[pair.first].clone())
            .text("second", |pair| labels[pair.second].clone())
            .measure("pot_share", |pair| pair.pot_share)
            .whole("row", |pair| place(pair.first))
            .whole("column", |pair| place(pair.second))
            .named("pairs");
        let bar = |(&player, share): (&usize, Measure)| Bar {
            label: labels[player].clone(),
            ink: inks[player],
            mark: Mark::Measure(share),
        };
        let bars = Bars {
            axis_label: "Share of pots".into(),
            unit: Unit::Percent,
            rows: ranking.iter().zip(main.measures("pot_share")).map(bar).collect(),
            yardstick: Some((0.5, "even".into())),
        };
        let subtitle = format!("Over all opponents and both seats, from {source}");
        let shown = [
            ("first", "first", Shown::Text),
            ("second", "second", Shown::Text),
            ("first's share", "pot_share", Shown::Figure(Unit::Percent)),
        ];
        let measures = results.pot_shares.clone();
        let mut charts = field.charts(&Results {
            measures,
            name: "pot share",
            unit: Unit::Percent,
            less_is_better: false,
            source: &source,
        });
        charts.push(Chart {
            name: "ranking",
            title: winner.clone(),
            subtitle,
            picture: Picture::Bars(bars),
        });
        charts.push(heat_map(&pairs, &ranked, results.rounds, &source));
        Figures {
            charts,
            grids: vec![("Pots at each table", Grid::of(&pairs, &shown))],
            frames: vec![pairs.without(&["row", "column"])],
        }
    })
}

/// Each pair over both its orders, so that the last seat's advantage drops out.
fn heat_map(pairs: &Frame, ranked: &[String], rounds: u64, source: &str) -> Chart {
    let drawn = if rounds > 0 { "pot_share" } else { "pot_share_exact" };
    let first = pairs.select(&["row", "column", drawn]);
    let both = first.joined(&first, &["row", "column"], &["column", "row"]);
    let share = (both.floats(drawn) - both.floats(&format!("{drawn}_right")) + 1.0) / 2.0;
    let both = both.with("share", share.into_column());
    let [rows, columns, shares] =
        ["row", "column", "share"].map(|name| both.numbers(name).into_iter().flatten());
    let cells: Vec<_> = rows
        .zip(columns)
        .zip(shares)
        .map(|((row, column), share)| (row as usize, column as usize, share))
        .collect();
    let hardest = cells
        .iter()
        .filter(|cell| cell.0 == 0)
        .min_by(|a, b| a.2.total_cmp(&b.2))
        .copied()
        .unwrap_or_default();
    let names = names(ranked);
    let title = format!(
        "{} takes {} of pots in its hardest match, against {}",
        names[0],
        Unit::Percent.show(hardest.2),
        names[hardest.1]
    );
    let map = HeatMap {
        rows: ranked.to_vec(),
        columns: ranked.to_vec(),
        row_title: "Strategy".into(),
        column_title: "Opponent".into(),
        cells,
        middle: 0.5,
        unit: Unit::Percent,
    };
    let subtitle = format!(
        "Each row's share of pots over both seats: blue above half, orange below. From {source}"
    );
    Chart { name: "pairs", title, subtitle, picture: Picture::HeatMap(map) }
}
