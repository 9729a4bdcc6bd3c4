//! Bots with a dial: checking them for blunders, aiming them and saving them.

use crate::sandbox::{Sandbox, column, repository, unwrapped};

/// Its `small.toml` has rules that are quick to solve.
pub fn sandbox_with_a_fit(path: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", "dice = 4\nqualifiers = [4]\nrace_to = 40");
    sandbox.write(path, std::fs::read(repository("tests/stored/players-2.fit")).unwrap());
    sandbox
}

#[test]
fn leaks_has_a_row_for_each_kind_of_blunder() {
    let sandbox = Sandbox::new();
    let blunders = &sandbox.json("leaks veteran")["blunders"];
    assert_eq!(column(blunders, "kind"), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert!((column(blunders, "blunder_rate")[0] - 0.0005).abs() < 0.0001);

    let printed = unwrapped(&sandbox.run("leaks casual --match 2"));
    assert!(printed.contains("None of casual's turns has a blunder"), "{printed}");
    let sampled = sandbox.run("leaks greedy --to 30 --against chase --against chase --games 20");
    assert!(unwrapped(&sampled).contains("Of greedy's sampled turns"), "{sampled}");
}

#[test]
fn an_aim_out_of_reach_gives_the_range() {
    let sandbox = Sandbox::new();
    let printed = unwrapped(&sandbox.run("tune casual --aim 0.7 --no-report"));
    assert!(printed.contains("out of reach") && printed.contains("45.27% to 60.05%"), "{printed}");
}

#[test]
fn a_tuned_fit_is_saved_as_a_crowd_that_finds_it_from_any_folder() {
    let sandbox = sandbox_with_a_fit("logs/friday night.fit");
    sandbox.write("bots/readme.txt", "");
    let tune = "tune 'logs/friday night.fit' --aim 0.52 --rules small.toml";
    let tuned = sandbox.json(&format!("{tune} --save bots/bot.crowd --out out"));
    assert!(sandbox.read("bots/bot.crowd").starts_with("1 ../logs/friday night.fit:skill="));
    let after = column(&tuned["result"], "after")[0];
    assert!((after - 0.52).abs() < 0.002);

    sandbox.json("rerun out --out again");
    for saved in ["bots/bot.crowd", "out/tuned.crowd", "again/tuned.crowd"] {
        let judged = sandbox.json(&format!("judge {saved} --rules small.toml"));
        assert!((column(&judged["sizes"], "result")[0] - after).abs() < 1e-12, "{saved}");
    }
}

#[test]
fn a_tuned_fit_is_saved_neither_over_itself_nor_under_a_name_that_would_be_misread() {
    let sandbox = sandbox_with_a_fit("night #2.fit");
    let before = sandbox.files("");
    let tune = "tune 'night #2.fit' --aim 0.55 --rules small.toml --no-report";
    sandbox.refuses(&format!("{tune} --save 'night #2.fit' --force"), "would replace");
    sandbox.refuses(&format!("{tune} --save bot.crowd"), "a crowd file cannot name");
    assert_eq!(sandbox.files(""), before);
}

#[test]
fn a_tuned_fit_is_not_taken_for_the_built_in_strategy_of_its_name() {
    let sandbox = sandbox_with_a_fit("greedy");
    sandbox.run("tune ./greedy --aim 0.5 --rules small.toml --no-report --save bot.crowd");
    assert!(sandbox.read("bot.crowd").starts_with("1 ./greedy:skill="));
    sandbox.run("judge bot.crowd --rules small.toml");
}
