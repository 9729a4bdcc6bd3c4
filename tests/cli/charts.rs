//! `chart`: a strategy as grids.

use serde_json::Value;

use crate::sandbox::{Sandbox, column, csv_rows, unwrapped};

/// The one row of a table that has these values.
#[track_caller]
fn row<'a>(table: &'a Value, values: &[(&str, i64)]) -> &'a Value {
    let fits = |row: &&Value| values.iter().all(|&(name, value)| row[name] == value);
    let rows: Vec<&Value> = table.as_array().unwrap().iter().filter(fits).collect();
    assert_eq!(rows.len(), 1, "{values:?}");
    rows[0]
}

fn first_keep(json: &Value, facing: (&str, i64), qualifiers: i64, sixes: i64) -> ([i64; 3], f64) {
    let row = row(&json["first_roll"], &[facing, ("qualifiers", qualifiers), ("sixes", sixes)]);
    let keep =
        ["keep_qualifiers", "keep_sixes", "keep_others"].map(|name| row[name].as_i64().unwrap());
    (keep, row["share"].as_f64().unwrap())
}

fn svg_height(svg: &str) -> u32 {
    let (_, rest) = svg.split_once("height=\"").unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

#[test]
fn best_play_is_charted_by_default_for_every_target_and_first_roll() {
    let sandbox = Sandbox::new();
    let json = sandbox.json("chart --out out");
    assert_eq!(json["first_roll"].as_array().unwrap().len(), 22 * 18);
    assert!((column(&json["first_roll"], "frequency").iter().sum::<f64>() - 22.0).abs() < 1e-9);
    assert_eq!(first_keep(&json, ("target", 23), 0, 4), ([0, 3, 0], 1.0));
    assert_eq!(first_keep(&json, ("target", 12), 1, 2), ([1, 0, 0], 1.0));
    assert_eq!(row(&json["settling"], &[("target", 19), ("dice", 4)])["settle"], "beat");

    let svg = sandbox.read("out/chart.svg");
    assert!(svg.contains("in the last seat, after chase, ties split") && svg.contains("<circle"));
    assert!(svg_height(&svg) <= 1552);
    assert!(sandbox.path("out/chart_phone.png").exists());
}

#[test]
fn a_cell_has_the_share_of_its_rolls_that_agree() {
    let sandbox = Sandbox::new();
    sandbox.write("fives.keep", "keep qualifiers\nkeep 5s\notherwise keep highest");
    sandbox.write("moody.keep", "keep qualifiers\nkeep 6s if chance(30)\notherwise keep highest");
    let json = sandbox.json("chart fives.keep --no-report");
    let (keep, share) = first_keep(&json, ("target", 20), 1, 0);
    assert_eq!(keep, [1, 0, 1]);
    // Of the rolls with a 1 and no 4 or 6, those with exactly one 5. It can fall in 6 places.
    assert!((share - 6.0 * (243.0 - 32.0) / (4096.0 - 729.0)).abs() < 1e-9, "{share}");

    let json = sandbox.json("chart moody.keep --no-report");
    assert_eq!(first_keep(&json, ("target", 20), 2, 2), ([2, 0, 0], 0.7));
    assert!(sandbox.run("chart moody.keep --no-report").contains("14*"));
}

#[test]
fn later_rolls_say_how_many_sixes_go_with_a_missing_qualifier_and_when_to_settle() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.keep",
        "keep all if bank >= 19\nkeep qualifiers\nkeep 6s if qualified or spare > 1\notherwise keep highest",
    );
    let json = sandbox.json("chart mine.keep --no-report");
    let cell = [("target", 10), ("missing", 1), ("qualifiers", 0), ("dice", 5)];
    let later = row(&json["later_rolls"], &cell);
    assert_eq!((&later["most_sixes"], &later["share"]), (&3.into(), &1.0.into()));
    let settling = row(&json["settling"], &[("target", 10), ("dice", 6)]);
    assert_eq!((&settling["settle"], &settling["bound"]), (&"score".into(), &19.into()));
}

#[test]
fn versus_marks_just_the_cells_where_two_strategies_differ() {
    let sandbox = Sandbox::new();
    let summary = sandbox.run("chart greedy --versus chase --out out");
    assert!(summary.contains("[66]"), "{summary}");
    for row in csv_rows(&sandbox.read("out/first_roll.csv")) {
        let differs = ["keep_qualifiers", "keep_sixes", "keep_others"]
            .iter()
            .any(|&name| row[name] != row[&format!("versus_{name}")]);
        assert_eq!(row["differs"], differs.to_string());
    }
    let frames = |name: &str| sandbox.read(name).matches("fill=\"#000000\"").count();
    assert!(frames("out/chart.svg") > 5 && frames("out/versus.svg") > 5);

    let summary = sandbox.run("chart chase --versus chase --out out");
    assert!(unwrapped(&summary).contains("chase and chase #2 keep alike"));
    // The two that are left are the key's.
    assert_eq!(frames("out/chart.svg"), 2);
    sandbox.run("chart chase --out out");
    assert!(!sandbox.path("out/versus_phone.png").exists());
}

#[test]
fn a_race_is_charted_by_the_points_to_go_and_a_match_by_the_lead() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.keep",
        "keep 6s if to_go == 30 or lead == -7\nkeep qualifiers\notherwise keep highest",
    );
    let race = sandbox.json("chart mine.keep --race --no-report");
    assert_eq!(first_keep(&race, ("to_go", 30), 1, 2).0, [1, 2, 0]);
    assert_eq!(first_keep(&race, ("to_go", 100), 1, 2).0, [1, 0, 0]);
    let behind = sandbox.json("chart mine.keep --race --lead -7 --no-report");
    assert_eq!(first_keep(&behind, ("to_go", 100), 1, 2).0, [1, 2, 0]);
    let in_a_match = sandbox.json("chart mine.keep --match 3 --turns-left 1 --no-report");
    assert_eq!(first_keep(&in_a_match, ("lead", -7), 1, 2).0, [1, 2, 0]);
    assert_eq!(first_keep(&in_a_match, ("lead", -8), 1, 2).0, [1, 0, 0]);
}

#[test]
fn any_strategy_under_any_rules_fits_a_page_and_80_columns() {
    let sandbox = Sandbox::new();
    sandbox.write("cap.toml", "dice = 4\nrolls = 'leader'");
    sandbox.write("two.toml", "dice = 2\nqualifiers = [1]");
    sandbox.write("many.toml", "qualifiers = [1, 2, 3, 4, 5]");
    for arguments in [
        "--rules threes",
        "regulars --rules 2-4-24 --seat 1",
        "--rules ship-captain-crew --versus ship-captain-crew",
        "casual --rules cap.toml --cap 2",
        "--rules two.toml --to 10",
        "--rules many.toml --versus greedy",
        "--for score --against none",
    ] {
        let summary = sandbox.run(&format!("chart {arguments} --out out"));
        assert!(summary.lines().all(|line| line.chars().count() <= 80), "{summary}");
        assert!(svg_height(&sandbox.read("out/chart.svg")) <= 1552, "{arguments}");
    }
}

#[test]
fn a_chart_is_for_one_seat_at_one_table() {
    let sandbox = Sandbox::new();
    sandbox.refuses("chart --players 2..4", "one table");
    sandbox.refuses("chart --rotate", "one seat");
    sandbox.refuses("chart --race --players 3", "planner");
    assert!(sandbox.files("").is_empty());
}

#[test]
fn a_qualifier_that_must_wait_for_another_is_not_counted() {
    let json = Sandbox::new().json("chart ship-captain-crew --rules ship-captain-crew --no-report");
    assert_eq!(first_keep(&json, ("target", 7), 0, 0), ([0, 0, 0], 1.0));
    assert_eq!(first_keep(&json, ("target", 7), 2, 0), ([2, 0, 0], 1.0));
}

#[test]
fn best_play_is_shown_settling_on_a_sure_win_and_never_on_a_sure_loss() {
    let json = Sandbox::new().json("chart --no-report");
    for row in json["settling"].as_array().unwrap() {
        let target = row["target"].as_i64().unwrap();
        if (4..=23).contains(&target) {
            assert!(
                row["settle"] == "beat" || row["settle"] == "tie" || row["settle"] == "always",
                "{row}"
            );
        }
    }
}

#[test]
fn a_difference_from_only_some_rolls_is_marked_too() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "moody.keep",
        "keep qualifiers\nkeep 6s if qualified or chance(30)\notherwise keep highest",
    );
    let json = sandbox.json("chart chase --versus moody.keep --no-report");
    let cell = row(&json["first_roll"], &[("target", 20), ("qualifiers", 1), ("sixes", 2)]);
    assert_eq!(cell["differs"], false);
    assert!((cell["share_apart"].as_f64().unwrap() - 0.3).abs() < 1e-9);
    assert!(sandbox.run("chart chase --versus moody.keep --no-report").contains("(Q)"));
}

#[test]
fn the_key_says_which_qualifier_is_kept_and_which_dice_are_good_enough() {
    let sandbox = Sandbox::new();
    sandbox.run("chart --out out");
    assert!(sandbox.read("out/chart.svg").contains("given a choice, the 4"));
    sandbox.run("chart best-mean --rules threes --out out");
    assert!(sandbox.read("out/chart.svg").contains("each new scoring die is a 1, 2 or 3"));
}

#[test]
fn a_race_is_charted_from_the_least_points_to_go_to_the_most() {
    let summary = Sandbox::new().run("chart racer --race --lead -70 --no-report");
    assert!(unwrapped(&summary).contains("Past 71 to go, it is worked out only for 75 and 100."));
}
