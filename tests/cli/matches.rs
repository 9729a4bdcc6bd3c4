//! Matches, and races with equal turns, on the command line.

use crate::sandbox::{Sandbox, column, csv_rows, tables, text, unwrapped};

fn exact_wins(sandbox: &Sandbox, line: &str) -> Vec<f64> {
    column(&sandbox.json(&format!("{line} --exact --no-report"))["players"], "win_rate_exact")
}

#[test]
fn a_match_has_its_known_win_rates_and_the_dice_agree() {
    let sandbox = Sandbox::new();
    let json = sandbox.json("match greedy chase --games 20k --seed 1 --no-report");
    let chase = &json["players"][1];
    let figure = |name: &str| chase[name].as_f64().unwrap();
    assert!((figure("win_rate_exact") - 0.591_719_851_868_491_9).abs() < 1e-10);
    assert!((figure("win_rate") - figure("win_rate_exact")).abs() < 0.012);
    assert!(json["verdict"].as_str().unwrap().starts_with("chase in seat 2 wins the most games"));
    assert_eq!(json["run"]["rounds"], 3);

    // Three turns of chase's known mean, 18.335.
    let printed = sandbox.run("match greedy chase --games 1 --seed 1 --no-report");
    assert!(
        printed.lines().any(|line| line.contains("59.17%") && line.ends_with(" 55.0")),
        "{printed}"
    );

    let three = exact_wins(&sandbox, "match greedy chase chase");
    assert!((three[0] - 0.281_041_284_238_125_5).abs() < 1e-10);
}

#[test]
fn a_seat_matters_until_the_seats_rotate() {
    let sandbox = Sandbox::new();
    let line = "match chase chase --rounds 2 --ties later --exact --no-report";
    let fixed = unwrapped(&sandbox.run(line));
    assert!(fixed.contains("chase #2 in seat 2 wins the most games"), "{fixed}");
    assert!(fixed.contains("--rotate evens that out"));

    let moving = sandbox.json(&format!("{line} --rotate"));
    assert!(moving["verdict"].as_str().unwrap().contains("exactly level at 50.00%"));
    assert!(column(&moving["start"], "win_rate_exact")[1] > 0.51);
}

#[test]
fn the_totals_are_those_of_the_raw_file() {
    let sandbox = Sandbox::new();
    let line =
        "match greedy chase --rounds 2 --games 300 --rotate --seed 1 --raw raw.csv --out out";
    sandbox.run(line);
    let mut games = [0; 300];
    for row in csv_rows(&sandbox.read("raw.csv")) {
        if row["strategy"] == "chase" {
            let game: usize = row["match"].parse().unwrap();
            games[game - 1] += row["score"].parse::<u32>().unwrap();
        }
    }
    let totals = sandbox.read("out/totals.csv");
    assert!(totals.starts_with("strategy,total,count,share,share_exact\n"));
    let mut counted = 0;
    for row in csv_rows(&totals).iter().filter(|row| row["strategy"] == "chase") {
        let total: u32 = row["total"].parse().unwrap();
        let count = games.iter().filter(|&&made| made == total).count();
        assert_eq!(row["count"], count.to_string());
        counted += count;
    }
    assert_eq!(counted, 300);
}

#[test]
fn the_chart_of_totals_names_the_best_mean_which_under_threes_is_the_lowest() {
    let sandbox = Sandbox::new();
    sandbox.run("match greedy best-mean --rules threes --rounds 2 --exact --out two");
    // Twice the published 6.254 a turn.
    assert!(sandbox.read("two/totals.svg").contains("best-mean averages a total of 12.5"));
    sandbox.run("match greedy best-mean --players 12 --rounds 2 --exact --out twelve");
    assert!(sandbox.read("twelve/totals.svg").contains("Mean totals run from 37.4 for best-mean"));
}

#[test]
fn a_race_with_equal_turns_has_its_known_win_rate_and_a_tie_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("equal.toml", "equal_turns = true");
    let wins = exact_wins(&sandbox, "race greedy chase --rules equal.toml");
    assert!((wins[0] - 0.344_585_017_099_843_6).abs() < 1e-10);

    let line = "race chase chase --rules equal.toml --to 20 --exact --no-report";
    let starter = |ties: &str| {
        column(&sandbox.json(&format!("{line} --ties {ties}"))["start"], "win_rate_exact")[0]
    };
    assert!(starter("earlier") > starter("split") && starter("split") > starter("later"));
    assert!(unwrapped(&sandbox.run(line)).contains("racing to 20 with equal turns, ties split."));
    sandbox.refuses(&format!("{line} --ties carry"), "carr");
}

#[test]
fn planner_among_three_plays_fewer_games_and_a_rerun_plays_as_many() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", "dice = 2\nqualifiers = []");
    let line = "match planner --players 3 --rules small.toml --seed 1 --out out --format json";
    let output = sandbox.exits(0, line);
    assert!(text(&output.stderr).contains("the default is 20,000 games"));
    let first: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(first["run"]["games"], 20_000);
    assert!(first["run"]["arguments"].to_string().contains(r#""--games","20000""#));
    assert!(first["run"]["why_not_exact"].is_string());
    assert_eq!(tables(sandbox.json("rerun out --no-report")), tables(first));
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    for (line, because) in [
        ("match chase chase --rounds 0", "100"),
        ("match chase chase --rounds 101", "100"),
        ("match chase", "at least 2 players"),
        ("match chase chase --ties carry", "carr"),
        ("match optimal chase chase", "2 players"),
        ("match planner chase chase --exact", "leave out --exact"),
        ("judge chase --match 3 --race", "cannot be used with"),
        ("judge chase --to 50 --rotate", "cannot be used with"),
    ] {
        Sandbox::new().refuses(line, because);
    }
}

#[test]
fn a_second_run_replaces_the_files_of_the_first() {
    let sandbox = Sandbox::new();
    for line in [
        "match chase greedy --rotate --games 10 --raw raw.csv --out out",
        "race chase greedy --games 10 --raw raw.csv --out out",
        "export planner --match 2 --as json --tests tests.json",
    ] {
        sandbox.run(line);
        sandbox.run(line);
    }
    assert!(!sandbox.path("out/totals.csv").exists());
}
