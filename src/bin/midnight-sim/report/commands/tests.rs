//! What the charts contain: each series under its own name, and drawn where its figures say.

use midnight_sim::{Comparison, Player, Roster, Rules, Score, Tournament};

use super::compare::Targets;
use crate::report::chart::{Chart, Ink, Picture, Plot, WIDE, inks};

fn players(names: &str) -> Vec<Player> {
    names.split(' ').map(|name| Player::built_in(name).unwrap()).collect()
}

fn field(names: &str) -> super::Field {
    let sweep = |name| Roster::new(&Rules::default()).sweep(name).unwrap();
    let sweeps: Vec<_> = names.split(' ').map(sweep).collect();
    super::Field {
        players: sweeps.iter().flat_map(|sweep| sweep.players.clone()).collect(),
        sweeps,
    }
}

fn compare_charts(names: &str) -> (Vec<Chart>, Vec<midnight_sim::Summary>) {
    let (rules, field, chase) = (Rules::default(), field(names), players("chase").remove(0));
    let summaries = Comparison::new(rules.clone())
        .against(chase.clone())
        .exact_only()
        .run(&field.players)
        .unwrap();
    let figures = super::compare(&rules, &Targets::SetBy(chase), &field, &summaries, 0).figures();
    (figures.unwrap().charts, summaries)
}

#[test]
fn a_sweep_is_charted_against_its_parameters() {
    let (charts, summaries) =
        compare_charts("chase house:nerve=1..3 house:fives=0..1,settle_at=17..19");
    let share =
        |label: &str| summaries.iter().find(|own| own.strategy == label).unwrap().win_share.exact;
    let line = &panels(&charts, "sweep")[0];
    assert_eq!(Some(figure(line, "house:nerve=…", Some(2.0))), share("house:nerve=2"));
    assert_eq!(Some(figure(line, "chase", Some(3.0))), share("chase"));
    let Picture::HeatMap(map) = &charts[1].picture else { panic!("a heat map") };
    let &(row, column, figure) = map.cells.iter().find(|cell| (cell.0, cell.1) == (1, 0)).unwrap();
    assert_eq!(
        Some(figure),
        share(&format!("house:fives={},settle_at={}", map.rows[row], map.columns[column]))
    );
}

fn panels<'a>(charts: &'a [Chart], name: &str) -> &'a [Plot] {
    match &charts.iter().find(|chart| chart.name == name).unwrap().picture {
        Picture::Plots(plots) => &plots.panels,
        _ => panic!("{name} is not a plot"),
    }
}

fn figure(plot: &Plot, label: &str, x: Option<f64>) -> f64 {
    let series = plot.series.iter().find(|series| series.label == label).unwrap();
    series.points.iter().find(|point| point.x == x).unwrap().y
}

#[test]
fn each_series_of_a_comparison_is_its_own_strategys() {
    let (charts, summaries) = compare_charts("greedy target-aware");
    assert!(
        charts[0].name == "win_share"
            && charts.iter().all(|chart| !chart.title.starts_with("greedy"))
    );
    let [wins, busts, often] = panels(&charts, "by_target") else { panic!("three panels") };
    for (summary, post) in summaries.iter().zip(&panels(&charts, "scores")[0].posts) {
        let (label, at_20) = (
            &summary.strategy,
            summary.targets.iter().find(|row| row.target == Score::Points(20)).unwrap(),
        );
        for (found, expected) in [
            (figure(wins, label, Some(20.0)), at_20.win_share),
            (figure(busts, label, Some(20.0)), at_20.bust_rate),
            (figure(&panels(&charts, "scores")[0], label, None), summary.bust_rate),
            (figure(&panels(&charts, "at_least")[0], label, Some(24.0)), summary.midnight_rate),
            (1.0 - figure(&panels(&charts, "at_least")[0], label, Some(4.0)), summary.bust_rate),
            (post.0, summary.mean),
        ] {
            assert!((found - expected.exact.unwrap()).abs() < 1e-12, "{label}: {found}");
        }
    }
    // chase scores 24 in 4.52% of turns, and below 13 in under 1% each.
    assert!((figure(often, "", Some(24.0)) - 0.045_186).abs() < 1e-6);
    assert_eq!(often.series[0].points[1].x, Some(13.0));
}

#[test]
fn a_bar_is_as_long_as_its_figure_and_has_its_strategys_colour() {
    let (charts, summaries) = compare_charts("target-aware greedy");
    let svg = charts[0].to_svg(WIDE);
    let length = |ink: Ink| {
        let colour =
            format!("fill=\"#{:02X}{:02X}{:02X}\"", ink.colour().0, ink.colour().1, ink.colour().2);
        let bar =
            svg.lines().find(|line| line.starts_with("<rect") && line.contains(&colour)).unwrap();
        bar.split_once(" width=\"").unwrap().1.split('"').next().unwrap().parse::<f64>().unwrap()
    };
    let shares = [0, 1].map(|player| summaries[player].win_share.exact.unwrap());
    assert!(
        (length(Ink::Strategy(1)) / length(Ink::Strategy(0)) - shares[0] / shares[1]).abs() < 0.005
    );
}

#[test]
fn a_strategy_keeps_its_colour_in_any_company() {
    let many = inks(&players("house:fives=0 chase house:fives=1 greedy chase"));
    assert_eq!([many[3], many[1]], inks(&players("greedy chase"))[..]);
    assert!(many[1] == many[4] && (1..4).all(|index| !many[..index].contains(&many[index])));
}

#[test]
fn the_best_strategy_wins_every_cell_of_its_row() {
    let (rules, field) = (Rules::default(), field("greedy optimal chase"));
    let results = Tournament::new(rules.clone()).exact_only().run(&field.players).unwrap();
    let charts = super::tournament(&rules, &field, &results, 0).figures().unwrap().charts;
    let Picture::HeatMap(map) = &charts[1].picture else { panic!("a heat map") };
    assert_eq!(map.rows, ["optimal", "chase", "greedy"]);
    assert!(
        map.cells.len() == 6
            && map.cells.iter().all(|&(row, column, share)| (share > 0.5) == (row < column))
    );
}
