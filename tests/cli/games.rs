//! Rounds, races and tournaments on the command line.

use crate::sandbox::{Sandbox, column};

#[test]
fn a_round_fills_its_seats_and_its_money_sums_to_zero() {
    let sandbox = Sandbox::new();
    let json = sandbox.json(
        "round optimal greedy --players 3 --rotate --ties carry --rounds 10k --seed 1 --out out",
    );
    assert_eq!(json["seats"][2]["strategy"], "optimal #2");
    assert!(column(&json["seats"], "net").iter().sum::<f64>().abs() < 1e-9);
    assert!(
        ["seats.png", "winning_scores.png", "evenings.png", "seats.csv"]
            .iter()
            .all(|name| sandbox.files("out").contains_key(*name))
    );
}

#[test]
fn a_table_too_large_to_solve_says_why_its_exact_cells_are_empty() {
    let sandbox = Sandbox::new();
    let line = "round greedy chase --players 40 --rounds 100";
    let json = sandbox.json(line);
    assert!(
        json["seats"][0]["pot_share_exact"].is_null() && json["run"]["why_not_exact"].is_string()
    );
    sandbox.refuses(&format!("{line} --exact"), "leave out --exact");
    sandbox.refuses("round optimal chase --players 40", "limit of 400,000");
}

#[test]
fn flags_override_the_rules_file() {
    let sandbox = Sandbox::new();
    sandbox.write("bar.toml", "ties = 'earlier'\nrace_to = 1");
    let first_seat = |flags: &str| {
        let json = sandbox.json(&format!("round chase chase --exact --rules bar.toml {flags}"));
        column(&json["seats"], "pot_share_exact")[0]
    };
    assert!(first_seat("") > 0.54 && first_seat("--ties later") < 0.46);
    let shortest = |flags: &str| {
        let json = sandbox.json(&format!("race chase chase --games 1k --rules bar.toml {flags}"));
        column(&json["lengths"], "turns")[0]
    };
    assert_eq!([shortest(""), shortest("--to 25")], [1.0, 3.0]);
}

#[test]
fn a_tournament_ranks_and_has_both_orders() {
    let json = Sandbox::new().json("tournament greedy best-mean chase --rounds 5k --rules 2-4-24");
    assert_eq!(json["pairs"].as_array().unwrap().len(), 6);
    assert_eq!(json["ranking"][0]["strategy"], "best-mean");
}

#[cfg(target_os = "linux")]
#[test]
fn the_largest_tournament_fits_in_2_gb_of_address_space() {
    // A repeated name is compiled and solved once, so these must all differ.
    let names = (0..63).map(|n| format!("house:gamble_at={},nerve={} ", 14 + n / 6, n % 6));
    let line = format!(
        "tournament optimal {}--rounds 10 --threads 2 --no-report",
        String::from_iter(names)
    );
    assert!(Sandbox::new().limited("ulimit -v 2000000", &line).status.success());
}

#[test]
fn under_threes_the_lowest_score_is_best() {
    let sandbox = Sandbox::new();
    let json = sandbox.json("compare greedy threes --rules threes --target none --exact");
    assert!(json["verdict"].as_str().unwrap().starts_with("threes has the best mean score"));
    sandbox.refuses("race threes threes --rules threes", "lowest score wins");
}
