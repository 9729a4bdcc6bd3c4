//! `diff`: what differs between stored runs, and what that did.

use std::fs;

use serde_json::Value;

use crate::sandbox::{Sandbox, column, csv_rows, repository, unwrapped};

const CAUTIOUS: &str = "keep qualifiers\nkeep 6s if qualified\notherwise keep highest\n";
const BOLD: &str = "keep qualifiers\r\nkeep 6s if spare > 0\r\notherwise keep highest\r\n";

fn rows<'a>(json: &'a Value, run: i64, measure: &str) -> Vec<&'a Value> {
    let changes = json["changes"].as_array().unwrap();
    changes.iter().filter(|row| row["run"] == run && row["measure"] == measure).collect()
}

#[test]
fn an_edit_is_shown_line_by_line_with_its_exact_effect() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.keep", CAUTIOUS);
    sandbox.run("compare mine.keep greedy --turns 1k --seed 1 --out a");
    sandbox.write("mine.keep", BOLD);
    sandbox.run("compare mine.keep greedy --turns 1k --seed 2 --out b");

    let summary = sandbox.run("diff a b/run.json --out out");
    assert!(
        summary.contains("\n- 2: keep 6s if qualified\n+ 2: keep 6s if spare > 0\n"),
        "{summary}"
    );
    assert!(summary.contains("--seed: 1 → 2") && !summary.contains("different questions"));
    assert!(unwrapped(&summary).contains("falls from 50.00% to 48.02% in run 2."));
    assert!(summary.lines().all(|line| line.chars().count() <= 80));
    assert!(sandbox.read("out/changes.svg").contains("50.00% → 48.02%"));
    assert!(
        sandbox
            .read("out/changes.csv")
            .starts_with("strategy,measure,run,value,change,exact,change_low,change_high,")
    );

    let json = sandbox.json("diff a b --no-report");
    let [mine, greedy] = rows(&json, 2, "win_share")[..] else { panic!("two strategies") };
    assert!((mine["change"].as_f64().unwrap() + 0.0198).abs() < 1e-4);
    assert!(mine["exact"] == true && mine["change_low"].is_null());
    assert!(greedy["change"] == 0.0 && greedy["shown"] == false);
    assert_eq!(column(&json["edits"], "run"), [2.0; 3]);
}

#[test]
fn a_house_rule_or_another_target_is_another_question() {
    let sandbox = Sandbox::new();
    sandbox.write("three.toml", "rolls = 3");
    sandbox.write("rival.keep", CAUTIOUS);
    sandbox.run("compare chase --exact --against rival.keep --out a");
    sandbox.run("compare chase --exact --against rival.keep --rules three.toml --out b");
    sandbox.run("compare chase --exact --target 20 --out c");
    sandbox.write("rival.keep", BOLD);
    sandbox.run("compare chase --exact --against rival.keep --out d");
    sandbox.run("race chase greedy --to 20 --exact --out e");

    let summary = unwrapped(&sandbox.run("diff a b c d e --no-report"));
    assert!(summary.contains("rolls: (not set) → 3"));
    for (run, what) in
        [(2, "the rules"), (3, "the target"), (4, "the opponents"), (5, "the command")]
    {
        let sentence =
            format!("Runs 1 and {run} answer different questions: they differ in {what}.");
        assert!(summary.contains(&sentence), "{summary}");
    }
    assert!(unwrapped(&sandbox.run("diff a e --out out")).contains("no figure in common"));
}

#[test]
fn an_edited_opponent_may_have_a_space_in_its_name() {
    let sandbox = Sandbox::new();
    for (text, folder) in [(CAUTIOUS, "a"), (BOLD, "b")] {
        sandbox.write("my rival.keep", text);
        sandbox.run(&format!("compare chase --exact --against 'my rival.keep' --out {folder}"));
    }
    let summary = unwrapped(&sandbox.run("diff a b --no-report"));
    assert!(summary.contains("they differ in the opponents."), "{summary}");
}

#[test]
fn a_file_called_pairs_is_read_only_beside_a_tournament() {
    let sandbox = Sandbox::new();
    sandbox.run("compare chase greedy --exact --out a");
    let alone = sandbox.run("diff a a --no-report --format csv");
    sandbox.write("a/pairs.csv", "first,second\ngreedy,chase\nchase,greedy\n");
    assert_eq!(sandbox.run("diff a a --no-report --format csv"), alone);
}

#[test]
fn noise_is_not_called_a_change_but_a_real_one_is() {
    let sandbox = Sandbox::new();
    let watcher = "keep 6s if lead < -20\n";
    sandbox.write("mine.keep", format!("{watcher}{CAUTIOUS}"));
    let race = "race mine.keep chase greedy --to 40 --games 3000 --no-report --format json";
    for seed in 1..=8 {
        sandbox.write(&format!("{seed}.json"), sandbox.run(&format!("{race} --seed {seed}")));
    }
    let json =
        sandbox.json("diff 1.json 2.json 3.json 4.json 5.json 6.json 7.json 8.json --no-report");
    assert!(
        json["verdict"]
            .as_str()
            .unwrap()
            .contains("no change in any measure that is more than noise")
    );
    for row in rows(&json, 2, "win_rate") {
        assert!(row["exact"] == false && row["change"] != 0.0);
        assert!(
            row["change_low"].as_f64().unwrap() < 0.0 && row["change_high"].as_f64().unwrap() > 0.0
        );
    }

    sandbox.write("mine.keep", format!("{watcher}keep all"));
    sandbox.write("worse.json", sandbox.run(&format!("{race} --seed 1")));
    let json = sandbox.json("diff 1.json worse.json --no-report");
    assert!(json["verdict"].as_str().unwrap().starts_with("The win rate of mine"));
    assert!(rows(&json, 2, "win_rate")[0]["change_high"].as_f64().unwrap() < 0.0);
}

#[test]
fn a_renamed_strategy_is_set_against_the_one_that_it_replaced() {
    let sandbox = Sandbox::new();
    sandbox.run("compare @x=greedy house:nerve=1 --exact --out a");
    sandbox.run("compare house:nerve=3 @x=greedy --exact --out b");
    let json = sandbox.json("diff a b --no-report");
    let [house, greedy] = rows(&json, 2, "win_share")[..] else { panic!("two strategies") };
    assert!(house["baseline"] == "house:nerve=1" && house["shown"] == true);
    assert!(greedy["strategy"] == "@x" && greedy["change"] == 0.0);
    assert!(sandbox.run("diff a b --no-report").contains("house:nerve=1 → house:nerve=3  "));

    // The two are ranked the other way round in the second run.
    sandbox.run("tournament a=greedy b=expert --exact --out c");
    sandbox.run("tournament c=veteran d=chase --exact --out d");
    let json = sandbox.json("diff c d --no-report");
    let pairs: Vec<_> = rows(&json, 2, "pot_share")
        .iter()
        .map(|row| [&row["baseline"], &row["strategy"]])
        .collect();
    assert_eq!(pairs, [["a", "c"], ["b", "d"]]);
    assert!(json["edits"].as_array().unwrap().iter().all(|edit| edit["kind"] == "flag"));
}

#[test]
fn one_run_is_set_against_the_latest_earlier_one_of_its_command() {
    let sandbox = Sandbox::new();
    for (command, folder) in
        [("compare", "z"), ("compare", "y"), ("round", "x"), ("compare", "w"), ("compare", "v")]
    {
        sandbox.run(&format!("{command} greedy chase --exact --out runs/{folder}"));
    }
    sandbox.write("runs/u/run.json", r#"{"command": "compare", "argu"#);
    let json = sandbox.json("diff runs/w --out out");
    assert_eq!(json["run"]["runs"][0].as_str().unwrap().replace('\\', "/"), "runs/y");
    assert_eq!(json["verdict"], "There is no change in any measure.");
    assert_eq!(sandbox.json("rerun out --no-report")["changes"], json["changes"]);
    sandbox.refuses("diff runs/z", "no earlier report of `compare`");
}

#[test]
fn the_reports_of_earlier_releases_are_read() {
    let sandbox = Sandbox::new();
    for (sample, table) in [
        ("compare-1", "summary"),
        ("round-1", "seats"),
        ("race-1", "players"),
        ("tournament-1", "ranking"),
        ("tune-1", "result"),
        ("house-2", "seats"),
    ] {
        let stored =
            |ending| fs::read(repository(&format!("tests/stored/{sample}.{ending}"))).unwrap();
        sandbox.write(&format!("{sample}/run.json"), stored("json"));
        sandbox.write(&format!("{sample}/{table}.csv"), stored("csv"));
        sandbox
            .write("again.json", sandbox.run(&format!("rerun {sample} --no-report --format json")));
        let changes =
            csv_rows(&sandbox.run(&format!("diff {sample} again.json --no-report --format csv")));
        assert!(changes.iter().any(|row| row["run"] == "2"), "{sample}");
        assert!(changes.iter().all(|row| row["change"] == "0.0"), "{sample}: {changes:?}");
    }
}

#[test]
fn results_that_are_missing_or_edited_are_refused_and_no_run_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run("compare greedy --exact --out a");
    sandbox.run("compare greedy --exact --out b");
    sandbox.refuses("diff a b --out b", "would replace a run being compared");
    sandbox.refuses("diff a b --ties later", "its own seed, rules and ties");
    sandbox.refuses("diff a nowhere", "cannot read nowhere");

    let table = sandbox.read("b/summary.csv");
    sandbox.write("b/summary.csv", format!("\u{feff}{}", table.replace('\n', "\r\n")));
    assert!(sandbox.run("diff a b --no-report").contains("no change"));
    sandbox.write("b/summary.csv", table.replace(',', ";"));
    sandbox.refuses("diff a b", "no column `strategy`");
    sandbox.write("b/summary.csv", format!("{}%", table.trim_end()));
    sandbox.refuses("diff a b", "is no plain number");
    fs::remove_file(sandbox.path("b/summary.csv")).unwrap();
    sandbox.refuses("diff a b", "summary.csv");

    sandbox.run("chart greedy --seat 1 --out c");
    sandbox.refuses("diff a c", "chart --versus");
}

#[test]
fn a_range_of_sizes_is_set_against_the_size_that_it_shares() {
    let sandbox = Sandbox::new();
    sandbox.run("round house --against chase --players 2..3 --ties split --exact --out a");
    sandbox.run("round house --against chase --players 3 --ties split --exact --out b");
    let json = sandbox.json("diff a b --no-report");
    assert!(rows(&json, 2, "net").iter().all(|row| row["change"] == 0.0));
    assert_eq!(rows(&json, 2, "net")[2]["strategy"], "house in seat 3 of 3");
}

#[test]
fn what_a_search_found_and_the_log_that_a_review_read_are_compared_too() {
    let sandbox = Sandbox::new();
    sandbox.run("distill --max-rules 1 --candidates 30 --seed 1 --out a");
    sandbox.run("distill --max-rules 2 --candidates 30 --seed 1 --out b");
    let summary = sandbox.run("diff a b --no-report");
    assert!(summary.contains("the report's distilled.keep, from run 1 to run 2:"), "{summary}");

    for (turns, folder) in [(50, "c"), (80, "d")] {
        sandbox.run(&format!("compare greedy --turns {turns} --seed 1 --raw log.csv --no-report"));
        sandbox.run(&format!("review log.csv --out {folder}"));
    }
    let summary = unwrapped(&sandbox.run("diff c d --no-report"));
    assert!(summary.contains("log.csv: 50 turns (checksum") && summary.contains("→ 80 turns"));
    assert!(summary.contains("more than noise"), "{summary}");
}
