//! How a turn goes, and how a run's figure settles.

use std::collections::BTreeMap;

use crate::sandbox::{Sandbox, column, csv_rows};

#[test]
fn rolls_are_counted_from_the_turns_of_the_raw_file() {
    let sandbox = Sandbox::new();
    sandbox.run("compare chase casual --turns 3000 --seed 1 --raw raw.csv --out out");
    let mut counts: BTreeMap<(String, String), u32> = BTreeMap::new();
    for turn in csv_rows(&sandbox.read("raw.csv")) {
        let rolls = turn["rolls"].split('|').count().to_string();
        *counts.entry((turn["strategy"].clone(), rolls)).or_default() += 1;
    }
    assert_eq!(sandbox.read("out/rolls_used.svg").matches("stroke=\"#1F2430\"").count(), 12);
    let table = sandbox.read("out/rolls_used.csv");
    assert!(table.starts_with("strategy,rolls,count,share,share_exact\n"));
    assert_eq!(csv_rows(&table).len(), 12);
    for row in csv_rows(&table) {
        let count = counts.get(&(row["strategy"].clone(), row["rolls"].clone())).unwrap_or(&0);
        assert_eq!(row["count"], count.to_string());
        assert_eq!(row["share"].parse::<f64>().unwrap(), f64::from(*count) / 3000.0);
    }
}

#[test]
fn a_turn_that_never_qualifies_is_a_bust() {
    let json = Sandbox::new().json("compare greedy --turns 5000 --seed 1 --no-report");
    let never = &json["qualified_by"][0];
    assert_eq!(never["roll"], 0);
    assert_eq!(never["share"], json["summary"][0]["bust_rate"]);
    let exact = column(&json["qualified_by"], "share_exact");
    assert!((exact[0] - column(&json["summary"], "bust_rate_exact")[0]).abs() < 1e-12);
    assert!((exact.iter().sum::<f64>() - 1.0).abs() < 1e-12);
}

#[test]
fn without_qualifiers_there_is_no_roll_of_qualifying() {
    let sandbox = Sandbox::new();
    sandbox.run("compare threes --rules threes --exact --out out");
    assert_eq!(sandbox.read("out/qualified_by.csv"), "strategy,roll,count,share,share_exact\n");
    assert!(sandbox.path("out/rolls_used.png").exists());
    assert!(!sandbox.path("out/qualified_by.png").exists());
}

#[test]
fn the_running_figure_ends_on_the_summarys_and_its_interval_narrows() {
    let sandbox = Sandbox::new();
    for (facing, measure) in [("", "win_share"), ("--target none", "mean")] {
        let json =
            sandbox.json(&format!("compare chase {facing} --turns 400k --seed 1 --no-report"));
        let running = &json["convergence"];
        assert_eq!(column(running, "turns").len(), 20);
        assert_eq!(running[19]["turns"], 400_000);
        for ending in ["", "_low", "_high", "_exact"] {
            let name = format!("{measure}{ending}");
            assert_eq!(running[19][&name], json["summary"][0][&name]);
        }
        let lows = column(running, &format!("{measure}_low"));
        let highs = column(running, &format!("{measure}_high"));
        assert!(highs[0] - lows[0] > 40.0 * (highs[19] - lows[19]));
    }
}

#[test]
fn a_run_of_one_turn_is_charted_and_an_exact_one_has_nothing_to_converge() {
    let sandbox = Sandbox::new();
    sandbox.run("compare greedy --turns 1 --seed 1 --out out");
    assert!(sandbox.path("out/convergence.png").exists());
    sandbox.run("compare greedy --exact --out out");
    assert_eq!(sandbox.read("out/convergence.csv").lines().count(), 1);
    assert!(!sandbox.path("out/convergence.png").exists());
}
