//! The report of `tournament`.

use super::lead::Lead;
use super::phrases::{basis, house_rules, labels, names, played};
use crate::report::chart::{Bar, Bars, Chart, HeatMap, Ink};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::counted;
use midnight_sim::Measure;
use midnight_sim::Rules;
use midnight_sim::{Player, TournamentResults};

pub(crate) fn tournament(
    rules: &Rules,
    players: &[Player],
    standings: &TournamentResults,
    seed: u64,
) -> Report {
    let labels = &labels(players);
    let setting =
        format!("for each pair in each order, {}.{}", standings.ties.phrase(), house_rules(rules));
    let ranking = Columns::of(&standings.ranking)
        .text("strategy", |&player| labels[player].clone())
        .measure("pot_share", |&player| standings.pot_shares[player])
        .named("ranking");
    let pairs = Columns::of(&standings.pairs)
        .text("first", |pair| labels[pair.first].clone())
        .text("second", |pair| labels[pair.second].clone())
        .measure("pot_share", |pair| pair.pot_share)
        .named("pairs");
    let (ranked, shares) = (ranking.texts("strategy"), ranking.measures("pot_share"));
    let names = names(&ranked);
    let winner = Lead::among(&shares, 1.0).verdict(
        &names,
        &shares,
        Unit::Percent,
        "takes the most pots",
        &counted(standings.rounds, "round"),
    );

    let mut details = Screen::default();
    let rows =
        ranked.iter().zip(&shares).zip(1..).map(|((label, &share), place)| {
            (format!("{place} {label}"), vec![(Unit::Percent, share)])
        });
    details.measures(&["strategy", "pot share"], rows);
    let source = format!("{} {setting}", basis(standings.rounds, "round"));
    let bar = |(&player, &figure): (&usize, &Measure)| Bar {
        label: labels[player].clone(),
        ink: Ink::Strategy(player),
        figure,
    };
    let rows = standings.ranking.iter().zip(&shares).map(bar).collect();
    let bars = Bars {
        axis_label: "Share of pots, over all opponents and both seats".into(),
        unit: Unit::Percent,
        rows,
        yardstick: Some((0.5, "even")),
    };
    let charts = vec![
        Chart::new("ranking", winner.clone(), format!("From {source}"), bars),
        heat_map(&pairs, ranked, &source),
    ];
    Report::new(
        format!("{} {setting}", played(standings.rounds, "round", seed)),
        details,
        winner + ".",
        vec![ranking, pairs],
        charts,
    )
}

fn heat_map(pairs: &Frame, labels: Vec<String>, source: &str) -> Chart {
    let places = |column| {
        pairs
            .texts(column)
            .into_iter()
            .map(|label| labels.iter().position(|known| *known == label).unwrap_or(0))
    };
    let shares = pairs.measures("pot_share").into_iter().map(|share| share.value().unwrap_or(0.5));
    let cells: Vec<(usize, usize, f64)> = places("first")
        .zip(places("second"))
        .zip(shares)
        .map(|((row, column), share)| (row, column, share))
        .collect();
    let first_seat = cells.iter().map(|&(.., share)| share).sum::<f64>() / cells.len() as f64;
    let title =
        format!("The first seat takes {} of pots over all pairs", Unit::Percent.show(first_seat));
    let map = HeatMap { labels, row_title: "Rolls first", column_title: "Rolls second", cells };
    Chart::new("pairs", title, format!("The first seat's share of pots, from {source}"), map)
}
