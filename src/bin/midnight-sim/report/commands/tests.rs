//! What the charts contain: each series under its own name, and drawn where its figures say.

use midnight_sim::{Comparison, Player, Roster, Rules, Score, Summary, Tournament};
use plotters::style::RGBColor;

use super::common::field::Field;
use super::compare::{Targets, compare};
use super::tournament::tournament;
use crate::report::chart::{Chart, Ink, Picture, Plot, WIDE, inks};

fn players(names: &str) -> Vec<Player> {
    names.split(' ').map(|name| Player::built_in(name).unwrap()).collect()
}

fn field(names: &str) -> Field {
    let sweep = |name| Roster::new(&Rules::default()).sweep(name).unwrap();
    let sweeps: Vec<_> = names.split(' ').map(sweep).collect();
    Field { players: sweeps.iter().flat_map(|sweep| sweep.players.clone()).collect(), sweeps }
}

fn compare_charts(names: &str) -> (Vec<Chart>, Vec<Summary>) {
    let rules = Rules::default();
    let field = field(names);
    let chase = Player::built_in("chase").unwrap();
    let summaries = Comparison::new(rules.clone())
        .against(chase.clone())
        .exact_only()
        .run(&field.players)
        .unwrap();
    let figures = compare(&rules, &Targets::SetBy(chase), &field, &summaries, 0).figures();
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
    let cell = map.cells.iter().find(|&&(row, column, _)| row == 1 && column == 0);
    let &(row, column, figure) = cell.unwrap();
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
    assert_eq!(charts[0].name, "win_share");
    assert!(charts.iter().all(|chart| !chart.title.starts_with("greedy")));
    let [wins, busts, often] = panels(&charts, "by_target") else { panic!("three panels") };
    let scores = &panels(&charts, "scores")[0];
    let at_least = &panels(&charts, "at_least")[0];
    for (summary, &(drawn_mean, _)) in summaries.iter().zip(&scores.posts) {
        let label = &summary.strategy;
        let at_20 = summary.targets.iter().find(|row| row.target == Score::Points(20)).unwrap();
        for (found, expected) in [
            (figure(wins, label, Some(20.0)), at_20.win_share),
            (figure(busts, label, Some(20.0)), at_20.bust_rate),
            (figure(scores, label, None), summary.bust_rate),
            (figure(at_least, label, Some(24.0)), summary.midnight_rate),
            (1.0 - figure(at_least, label, Some(4.0)), summary.bust_rate),
            (drawn_mean, summary.mean),
        ] {
            assert!((found - expected.exact.unwrap()).abs() < 1e-12, "{label}: {found}");
        }
    }
    // chase scores 24 in 4.52% of turns, and below 13 in under 1% each.
    assert!((figure(often, "", Some(24.0)) - 0.045_186).abs() < 1e-6);
    assert_eq!(often.series[0].points[1].x, Some(13.0));
}

/// The width of the first rectangle that is filled with `ink`.
fn bar_length(svg: &str, ink: Ink) -> f64 {
    let RGBColor(red, green, blue) = ink.colour();
    let fill = format!("fill=\"#{red:02X}{green:02X}{blue:02X}\"");
    let bar = svg.lines().find(|line| line.starts_with("<rect") && line.contains(&fill)).unwrap();
    let (_, from_width) = bar.split_once(" width=\"").unwrap();
    let (width, _) = from_width.split_once('"').unwrap();
    width.parse().unwrap()
}

#[test]
fn a_bar_is_as_long_as_its_figure_and_has_its_strategys_colour() {
    let (charts, summaries) = compare_charts("target-aware greedy");
    let svg = charts[0].to_svg(WIDE);
    let lengths = bar_length(&svg, Ink::Strategy(1)) / bar_length(&svg, Ink::Strategy(0));
    let shares = summaries[0].win_share.exact.unwrap() / summaries[1].win_share.exact.unwrap();
    assert!((lengths - shares).abs() < 0.005);
}

#[test]
fn a_strategy_keeps_its_colour_in_any_company() {
    let many = inks(&players("house:fives=0 chase house:fives=1 greedy chase"));
    assert_eq!([many[3], many[1]], inks(&players("greedy chase"))[..]);
    assert_eq!(many[1], many[4]);
    assert!((1..4).all(|index| !many[..index].contains(&many[index])));
}

#[test]
fn the_best_strategy_wins_every_cell_of_its_row() {
    let rules = Rules::default();
    let field = field("greedy optimal chase");
    let results = Tournament::new(rules.clone()).exact_only().run(&field.players).unwrap();
    let charts = tournament(&rules, &field, &results, 0).figures().unwrap().charts;
    let Picture::HeatMap(map) = &charts[1].picture else { panic!("a heat map") };
    assert_eq!(map.rows, ["optimal", "chase", "greedy"]);
    assert_eq!(map.cells.len(), 6);
    assert!(map.cells.iter().all(|&(row, column, share)| (share > 0.5) == (row < column)));
}

#[test]
fn the_legend_of_columns_has_blocks_and_no_lines() {
    let (charts, _) = compare_charts("greedy target-aware");
    let svg = charts.iter().find(|chart| chart.name == "scores").unwrap().to_svg(WIDE);
    assert!(!svg.contains("stroke=\"#0072B2\""));
    assert_eq!(bar_length(&svg, Ink::Strategy(0)), 24.0);
}

/// Where the text that reads `text` begins or is centred, from the left.
fn text_place(svg: &str, text: &str) -> i32 {
    let (before, _) = svg.split_once(&format!(">\n{text}\n")).unwrap();
    let (_, element) = before.rsplit_once("<text x=\"").unwrap();
    element.split('"').next().unwrap().parse().unwrap()
}

#[test]
fn a_bars_figure_stands_clear_of_the_yardstick() {
    let (charts, _) = compare_charts("target-aware greedy");
    let svg = charts[0].to_svg(WIDE);
    let yardstick = text_place(&svg, "best play 60.05%");
    assert!(text_place(&svg, "58.76%") > yardstick);
    assert!(text_place(&svg, "48.02%") < yardstick - 100);
}

#[test]
fn of_many_strategies_the_best_two_and_the_worst_have_lines_in_a_band_of_all() {
    let (charts, summaries) = compare_charts("house:nerve=1..5 greedy chase optimal optimal");
    let scores = &panels(&charts, "scores")[0];
    let labels: Vec<&str> = scores.series.iter().map(|series| series.label.as_str()).collect();
    assert_eq!(labels, ["optimal", "house:nerve=3", "greedy"]);
    let [lows, highs] = &scores.bands[0].edges;
    let bust_rate = |player: usize| summaries[player].bust_rate.exact.unwrap();
    assert!((lows[0].y - bust_rate(6)).abs() < 1e-12 && (highs[0].y - bust_rate(4)).abs() < 1e-12);
}

#[test]
fn a_title_has_two_decimals() {
    let (charts, _) = compare_charts("greedy target-aware");
    let scores = charts.iter().find(|chart| chart.name == "scores").unwrap();
    assert_eq!(scores.title, "target-aware averages 16.19 points, and greedy 16.65");
}

#[test]
fn an_axis_leaves_room_for_the_ticks_that_it_has_at_its_own_height() {
    let (charts, _) = compare_charts("house:gamble_at=14..25");
    let svg = charts[0].to_svg(WIDE);
    // The tick ends at its place and is about 50 pixels wide. The axis's name takes 22.
    assert!(text_place(&svg, "58.0%") - text_place(&svg, "Win share") >= 80);
}
