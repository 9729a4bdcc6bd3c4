//! What heads a report, a chart and a card.

use crate::sandbox::{Sandbox, unwrapped};

#[test]
fn a_title_heads_the_page_and_the_first_chart_and_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.run("compare greedy chase --exact --title 'Bo <b>& me' --out out");
    assert!(sandbox.read("out/report.html").contains("<h1>Bo &lt;b&gt;&amp; me</h1>"));
    let chart = unwrapped(&sandbox.read("out/win_share.svg"));
    assert!(chart.contains("Bo &lt;b&gt;&amp; me </text>") && chart.contains("chase wins most"));
    assert!(!sandbox.read("out/scores.svg").contains("Bo "));
}

#[test]
fn a_repeated_run_keeps_its_title_unless_it_is_given_another() {
    let sandbox = Sandbox::new();
    sandbox.run("race greedy chase --to 20 --exact --title Friday --out first");
    sandbox.run("rerun first --out second");
    sandbox.run("rerun first --title Monday --out third");
    assert!(sandbox.read("second/report.html").contains("<h1>Friday</h1>"));
    assert!(sandbox.read("third/report.html").contains("<h1>Monday</h1>"));
}

#[test]
fn an_empty_title_or_a_very_long_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("compare greedy --title ' '", "the title is empty");
    sandbox.refuses(&format!("compare greedy --title {}", "a".repeat(121)), "120 characters");
}

#[test]
fn a_card_says_which_seat_and_tie_rule_it_is_for() {
    let sandbox = Sandbox::new();
    sandbox.run("tune target-aware --seat 1 --ties later --candidates 2 --seed 1 --save mine.keep");
    for (strategy, purpose) in [
        ("expert", "For play in the last seat, after chase, ties split."),
        ("veteran --title Ours", "What to keep. For play in every seat in turn against chase"),
        ("mine.keep", "in the first seat, before chase, ties to the later seat."),
        ("greedy", "For any seat and any tie rule."),
        ("greedy --ties carry", "For any seat, ties carried."),
    ] {
        sandbox.run(&format!("strategies {strategy} --card card.svg"));
        assert!(sandbox.read("card.svg").contains(purpose), "{strategy}");
    }
}

#[test]
fn a_card_does_not_tell_the_edge_that_its_strategy_was_tuned_for() {
    let sandbox = Sandbox::new();
    sandbox.run("tune target-aware --for net --aim 0.12 --candidates 2 --seed 1 --save mine.keep");
    assert!(sandbox.read("mine.keep").contains("+0.120"));
    sandbox.run("strategies mine.keep --card card.svg");
    let card = sandbox.read("card.svg");
    assert!(card.contains("Tuned for play in the last seat, after chase, ties split."));
    assert!(!card.contains("+0.1"));
}
