//! `advise` in races and matches.

use serde_json::Value;

use crate::sandbox::{Sandbox, column, text, unwrapped};

fn advice(flags: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("equal.toml", "equal_turns = true");
    sandbox.json(&format!("advise 652 --kept 146 {flags}"))
}

#[track_caller]
fn assert_same_values(flags: &str, other_flags: &str) {
    let values = column(&advice(flags)["keeps"], "value");
    let others = column(&advice(other_flags)["keeps"], "value");
    assert_eq!(values.len(), others.len());
    for (value, other) in values.iter().zip(others) {
        assert!((value - other).abs() < 1e-9, "{flags}: {value} and {other}");
    }
}

#[test]
fn the_last_turn_of_a_game_is_a_round_with_a_target() {
    for flags in [
        "--totals 38,59 --turns-left 0",
        "--totals 38,10,59 --turns-left 0 --match 3",
        "--totals 38,59 --turns-left 0 --seat 2",
        "--totals 15,36 --to 30 --rules equal.toml",
    ] {
        assert_same_values(flags, "--target 21");
    }
    assert_same_values("--match 1 --against greedy", "--after 1 --against greedy");
}

#[test]
fn a_game_without_totals_is_at_its_start() {
    assert_same_values("--to 30", "--totals 0,0 --to 30");
    assert_same_values("--match 2", "--totals 0,0 --turns-left 1 --after 1");
    assert_same_values("--match 2 --after 2", "--totals 0,0,0 --turns-left 1 --seat 1");
}

#[test]
fn values_are_said_to_be_planners_only_among_more_than_two() {
    let two = advice("--totals 7,29 --to 30");
    assert_eq!(two["run"]["values"], "optimal");
    assert!(!two["verdict"].as_str().unwrap().contains("planner"));

    let three = advice("--totals 77,99,40 --as planner");
    assert_eq!(three["run"]["values"], "planner");
    assert_eq!(three["keeps"][0]["weight"], 1.0);
    assert!(three["verdict"].as_str().unwrap().contains("these values are planner's"));
    let csv = Sandbox::new().exits(0, "advise 664231 --totals 77,99,40 --format csv");
    assert!(text(&csv.stderr).contains("planner's"));
}

#[test]
fn opponents_among_more_than_two_only_count_the_seats_and_a_note_says_so() {
    let flags = "--race --against chase --against greedy";
    assert_same_values(flags, "--totals 0,0,0");
    let output = Sandbox::new().exits(0, &format!("advise 664231 {flags}"));
    assert!(unwrapped(&text(&output.stderr)).contains("do not depend on who is --against"));
}

#[test]
fn a_game_with_turns_to_come_is_not_called_over() {
    let verdict = advice("--totals 0,400 --turns-left 20")["verdict"].to_string();
    assert!(!verdict.contains("already"), "{verdict}");
}

#[test]
fn the_heading_says_how_the_game_stands() {
    let printed =
        Sandbox::new().run("advise 664231 --totals 20,18,41 --match 4 --turns-left 2 --after 1");
    let stands = "at 20 points to 18 and 41, in a match, with 1 seat to come in this round and 2 \
                  rounds after it, ties split.";
    assert!(unwrapped(&printed).contains(stands), "{printed}");
}

#[test]
fn flags_that_do_not_fit_the_game_are_refused() {
    for (flags, because) in [
        ("--totals 77", "not two totals or more"),
        ("--totals 77,99 --against chase --against greedy", "this game has 1"),
        ("--totals 77,99,40 --as optimal", "2 players"),
        ("--totals 77,99 --after 1", "equal_turns"),
        ("--totals 77,99 --for score", "only to win"),
        ("--race --target 20", "cannot be used with"),
        ("--race --turns-left 1", "cannot be used with"),
        ("--match 3 --turns-left 3", "cannot have 3 turns left"),
        ("--match 3 --totals 40,38", "cannot have a total of 38"),
        ("--match 3 --seat 2", "add --totals"),
        ("--totals 0,20 --turns-left 1 --seat 3", "no seat 3"),
        ("--totals 0,20 --turns-left 1 --seat 2 --after 1", "not both"),
    ] {
        Sandbox::new().refuses(&format!("advise 664231 {flags}"), because);
    }
}
