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
