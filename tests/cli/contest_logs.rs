//! `review` of races and matches.

use serde_json::Value;

use crate::sandbox::{Sandbox, column, tables, text, unwrapped};

/// Bo banks a bust at 24 to 32, and Ann then reaches 40. The second race is unfinished.
const RACES: &str = "game,player,rolls,keeps\n1,Ann,145555,\n1,Bo,146666,\n1,Ann,143333,\n\
                     1,Bo,166662,\n1,Ann,142223,\n2,Bo,146666,\n";

fn review(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.json(&format!("review {flags} --no-report"))
}

#[test]
fn a_race_is_graded_as_advise_grades_it_and_repeats() {
    let sandbox = Sandbox::new();
    sandbox.write("races.csv", RACES);
    let graded = sandbox.json("review races.csv --to 40 --player Bo --out out");
    let worst = &graded["mistakes"][0];
    assert_eq!([&worst["line"], &worst["to_go"], &worst["lead"]], [5, 16, -8]);
    let advice = sandbox.json("advise 166662 --totals 24,32 --to 40");
    let keeps = advice["keeps"].as_array().unwrap();
    let made = keeps.iter().find(|row| row["keep"] == "126666").unwrap();
    assert!((made["loss"].as_f64().unwrap() - worst["loss"].as_f64().unwrap()).abs() < 1e-9);
    assert_eq!(graded["run"]["graded_games"]["unfinished"], 1);
    assert_eq!(tables(sandbox.json("rerun out --no-report")), tables(graded));

    let output = sandbox.exits(0, "review races.csv --to 40 --no-report");
    let printed = unwrapped(&text(&output.stdout));
    assert!(printed.contains("6 turns of 2 races to 40, valued by win rate under best play"));
    assert!(printed.contains("For example, at 24 to 32, from 1 2 6 6 6 6"), "{printed}");
    assert!(unwrapped(&text(&output.stderr)).contains("1 of 2 games"));
    assert_eq!(review(&sandbox, "races.csv")["run"]["for"], "score");
}

#[test]
fn among_three_the_values_are_said_to_be_planners() {
    let sandbox = Sandbox::new();
    sandbox
        .run("race planner planner planner --to 40 --games 20 --raw raw.csv --no-report --seed 1");
    assert_eq!(column(&review(&sandbox, "raw.csv --to 40")["players"], "loss"), [0.0; 3]);
    let printed = unwrapped(&sandbox.run("review raw.csv --to 40 --no-report"));
    assert!(printed.contains("these values are planner's") && !printed.contains("best play"));
}

#[test]
fn games_that_do_not_fit_their_flags_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("races.csv", RACES);
    sandbox.run("race chase greedy --to 40 --games 2 --raw raw.csv --no-report --seed 1");
    for (flags, because) in [
        ("races.csv --to 24", "--to"),
        ("raw.csv", "--to"),
        ("raw.csv --to 30", "--to"),
        ("raw.csv --match 3", "has races, not matches of 3 rounds"),
        ("races.csv --match 101", "1 to 100"),
        ("races.csv --to 400", "--for"),
        ("races.csv --to 40 --against chase --against greedy", "one opponent, not 2"),
        ("races.csv --to 40 --for net", "only to win"),
        ("races.csv --race --rules threes", "lowest score wins"),
        ("--turn 146666 --race", "cannot be used with"),
    ] {
        sandbox.refuses(&format!("review {flags}"), because);
    }
    assert!(!sandbox.path("reports").exists());
    assert_eq!(review(&sandbox, "raw.csv --for score")["run"]["for"], "score");
}

#[test]
fn a_stored_review_that_graded_races_for_score_by_default_still_does() {
    let sandbox = Sandbox::new();
    sandbox.run("race chase greedy --to 50 --games 5 --raw raw.csv --no-report --seed 1");
    let for_score = review(&sandbox, "raw.csv --for score");
    let mut run = for_score["run"].clone();
    run["arguments"] = serde_json::json!(["review", "raw.csv"]);
    sandbox.write("run.json", run.to_string());
    assert_eq!(tables(sandbox.json("rerun run.json --no-report")), tables(for_score));
}
