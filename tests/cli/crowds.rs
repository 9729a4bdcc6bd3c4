//! Crowds, chance and `human` on the command line.

use crate::sandbox::{Sandbox, column, tables};

fn shares(sandbox: &Sandbox, strategies: &str) -> Vec<f64> {
    let json = sandbox.json(&format!("compare {strategies} --exact --no-report"));
    column(&json["summary"], "win_share_exact")
}

#[test]
fn a_crowd_file_finds_its_members_beside_it_and_a_rerun_needs_none_of_them() {
    let sandbox = Sandbox::new();
    sandbox.write("bar/bots/ann.keep", sandbox.run("strategies house"));
    sandbox.write("bar/inner.crowd", "1 chase\n");
    sandbox
        .write("bar/all.crowd", "# Friday\n2,5 bots/ann.keep:fives=1\n7.5% inner.crowd # most\n");
    let found = shares(&sandbox, "bar/all.crowd house:fives=1 chase");
    assert!((found[0] - 0.25 * found[1] - 0.75 * found[2]).abs() < 1e-12);

    let first = sandbox.json("round bar/all.crowd greedy+human --rounds 3k --out out");
    std::fs::remove_dir_all(sandbox.path("bar")).unwrap();
    assert_eq!(tables(sandbox.json("rerun out --no-report")), tables(first));
}

#[test]
fn a_bad_crowd_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for depth in 1..5 {
        sandbox.write(&format!("{depth}.crowd"), format!("1 {}.crowd", depth + 1));
    }
    sandbox.write("5.crowd", "1 chase");
    for (text, because) in [
        ("-1 greedy".to_owned(), "`-1` is not a weight"),
        ("# nobody".to_owned(), "no members"),
        ("0 greedy".to_owned(), "no member with a weight above 0"),
        ("1 ./bad.crowd".to_owned(), "contains itself"),
        ("1 optimal".to_owned(), "use `planner`"),
        ("1 2.crowd".to_owned(), "limit of 4 crowds"),
        ("1 greedy\n".repeat(65), "limit of 64 members"),
    ] {
        sandbox.write("bad.crowd", text);
        sandbox.refuses("compare bad.crowd", because);
    }
    sandbox.refuses("compare greedy+", "no strategy beside it");
}

#[test]
fn a_file_with_a_plus_in_its_name_is_that_file() {
    let sandbox = Sandbox::new();
    sandbox.write("greedy+chase.keep", sandbox.run("strategies house"));
    let found = shares(&sandbox, "greedy+chase.keep house");
    assert_eq!(found[0], found[1]);
}

#[test]
fn tuning_a_human_meets_the_aim_and_saves_a_strategy() {
    let sandbox = Sandbox::new();
    let tuned = sandbox.json("tune human --aim 0.42 --save easy.crowd --no-report");
    let after = column(&tuned["result"], "after")[0];
    assert!(
        (after - 0.42).abs() < 0.003 && (shares(&sandbox, "easy.crowd")[0] - after).abs() < 1e-12
    );
}

#[test]
fn advice_and_traces_show_the_chances() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.keep", "keep all if chance(25)\notherwise keep highest");
    let advice = sandbox.json("advise 52 --kept 1466 --as bot.keep");
    assert_eq!(column(&advice["keeps"], "weight"), [0.75, 0.25, 0.0]);
    assert!(sandbox.run("trace bot.keep+bot.keep --seed 1").contains("out of 100, among"));
}

#[test]
fn a_crowds_weights_are_read_as_meant_or_refused() {
    let sandbox = Sandbox::new();
    let line = "compare bar.crowd --exact --no-report";
    for [greedy, chase] in [["1000", "250"], ["1,000", "250.0"], ["1.000", "250,0"], ["80%", "0.2"]]
    {
        sandbox.write("bar.crowd", format!("{greedy} greedy\n{chase} chase"));
        assert!(sandbox.run(line).contains("48.42%"), "{greedy} and {chase}");
    }
    sandbox.write("bar.crowd", "1,000 greedy\n250 chase");
    sandbox.refuses(line, "ambiguous: its comma could mark thousands or decimals");
}
