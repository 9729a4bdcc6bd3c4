//! Tuning and distilling, checked against exact comparisons of the files that they give.

mod contests;

use std::ops::ControlFlow;

use crate::judge::Judge;
use crate::testing::{assert_close, player, players, rules};
use crate::{
    Comparison, Distillation, Distilled, Error, Goal, Player, Rules, Stage, Table, Tuning, Watch,
};

/// A file with three parameters. With `c = 0` it can keep nothing from the last two dice.
fn small_file(a: i64, b: i64, c: i64) -> String {
    format!(
        "param a = {a} in 0..4
        param b = {b} in 3..7
        param c = {c} in 0..1
        keep all if bank_wins
        keep qualifiers
        keep any if die >= b and spare > a
        otherwise keep highest if c == 1 or left > 2"
    )
}

fn bot(text: &str) -> Player {
    Player::from_keep("bot", text).unwrap()
}

fn usual() -> Table {
    Table::new(Rules::default(), Goal::Win, players("chase"))
}

fn tiny() -> Table {
    Table::new(rules("dice = 3\nqualifiers = [1]"), Goal::Win, players("chase"))
}

/// After `chase`. Only a file that keeps nothing in some position has none.
fn win_share(text: &str, rules: &Rules) -> Option<f64> {
    let comparison = Comparison::new(rules.clone()).against(player("chase")).exact_only();
    match comparison.run(&[bot(text)]) {
        Ok(summaries) => Some(summaries[0].win_share.exact.unwrap()),
        Err(Error::IllegalKeep { .. }) => None,
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn tuning_equals_brute_force_and_counts_what_it_skips() {
    let rules = Rules::default();
    let mut shares = Vec::new();
    for a in 0..=4 {
        for b in 3..=7 {
            for c in 0..=1 {
                shares.extend(win_share(&small_file(a, b, c), &rules));
            }
        }
    }
    shares.sort_by(f64::total_cmp);
    assert_eq!(shares.len(), 25);

    let tuned = Tuning::new(usual()).run(&bot(&small_file(0, 3, 0))).unwrap();
    assert!(tuned.proven);
    assert_eq!(tuned.before, None);
    assert_eq!(tuned.tried, 50);
    assert_eq!(tuned.skipped, 25);
    assert_close(tuned.lowest, shares[0], 1e-12);
    assert_close(tuned.highest, shares[24], 1e-12);
    assert_close(tuned.after, shares[24], 1e-12);
    let saved = tuned.player.keep_text().unwrap();
    assert_close(tuned.after, win_share(&saved, &rules).unwrap(), 1e-12);

    let hardest = Judge::new(Table::new(rules, Goal::Win, vec![Player::optimal()])).unwrap();
    let against_best_play = hardest.score_player(&tuned.player).unwrap();
    assert_close(tuned.against_best_play.unwrap(), against_best_play, 1e-12);
    assert!(against_best_play < tuned.after);
}

#[test]
fn settings_that_share_their_odds_score_as_they_do_alone() {
    let start = player("target-aware");
    let table = Table { rotate: true, rules: rules("dice = 5\nties = 'playoff'"), ..usual() };
    let tuned = Tuning::new(table.clone()).run(&start).unwrap();
    assert_eq!(tuned.sweeps.len(), 24);
    for point in &tuned.sweeps {
        let name = &start.params()[point.param].name;
        let setting = tuned.player.clone().with_param(name, point.value).unwrap();
        let alone = Judge::new(table.clone()).unwrap().score_player(&setting).unwrap();
        assert_close(point.result.unwrap(), alone, 1e-12);
    }
}

#[test]
fn house_can_be_made_easy_fair_or_hard() {
    for aim in [0.45, 0.5, 0.55] {
        let tuning = Tuning::new(usual()).aim(aim).candidates(400).seed(1);
        let tuned = tuning.run(&player("house")).unwrap();
        assert_close(tuned.after, aim, 0.005);
        let saved = tuned.player.keep_text().unwrap();
        assert_close(win_share(&saved, &Rules::default()).unwrap(), tuned.after, 1e-12);
        assert!(!tuned.proven);
        assert_eq!(tuned.tried, 400);
        assert!(tuned.lowest <= 0.42 && tuned.highest >= 0.58);
    }
}

#[test]
fn a_search_finds_one_value_in_a_vast_range() {
    let text = "param p = 0 in -1000000000..1000000000
        keep qualifiers
        keep 6s if p > 999999990
        keep lowest if taken == 0";
    let tuned = Tuning::new(tiny()).candidates(300).seed(1).run(&bot(text)).unwrap();
    assert!(tuned.player.params()[0].value > 999_999_990);
}

#[test]
fn rotating_seats_average_the_fixed_ones() {
    let score = |table| Judge::new(table).unwrap().score_player(&player("target-aware")).unwrap();
    let first = score(Table { seat: 0, ..usual() });
    let last = score(Table { seat: 1, ..usual() });
    assert!(first < last);
    assert_close(score(Table { rotate: true, ..usual() }), (first + last) / 2.0, 1e-12);
}

#[test]
fn distilling_recovers_best_play_in_a_tiny_game() {
    for (toml, goal) in [
        ("dice = 2\nqualifiers = [1]", Goal::Win),
        ("dice = 2\nqualifiers = []\nwins = 'low'", Goal::Score),
    ] {
        let table = Table::new(rules(toml), goal, players("chase"));
        let distilled = Distillation::new(table).most_rules(6).seed(1).run().unwrap();
        assert_close(distilled.result, distilled.best_play.unwrap(), 1e-12);
    }
}

fn run_on_threads(distillation: &Distillation, threads: usize) -> Distilled {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| distillation.run().unwrap())
}

/// The rule without each of its clauses in turn.
fn without_a_clause(rule: &str) -> Vec<String> {
    let Some((action, condition)) = rule.split_once(" if ") else { return Vec::new() };
    let clauses: Vec<&str> = condition.split(" and ").collect();
    let mut simpler = Vec::new();
    for gone in 0..clauses.len() {
        let mut rest = clauses.clone();
        rest[gone] = "1 == 1";
        simpler.push(format!("{action} if {}", rest.join(" and ")));
    }
    simpler
}

#[test]
fn distilled_rules_repeat_for_a_seed_and_have_no_idle_part() {
    let rules = tiny().rules;
    let distillation = Distillation::new(tiny()).most_rules(8).candidates(3000).seed(2);
    let distilled = run_on_threads(&distillation, 1);
    assert_eq!(distilled.rules, run_on_threads(&distillation, 3).rules);
    assert_eq!(distilled.tried, 3000);
    assert_eq!(distilled.rules.len(), 5);
    assert_eq!(distilled.steps.len(), 5);
    assert!(distilled.steps.is_sorted());
    assert_close(distilled.result, 0.528_624_418_697_966, 1e-12);
    assert_close(win_share(&distilled.rules.join("\n"), &rules).unwrap(), distilled.result, 1e-12);

    let share_with = |index: usize, rule: &str| {
        let mut lines = distilled.rules.clone();
        lines[index] = rule.to_owned();
        win_share(&lines.join("\n"), &rules)
    };
    // Without its last rule a file cannot be played. Without anything else it can, but worse.
    assert_eq!(share_with(4, ""), None);
    for (index, rule) in distilled.rules[..4].iter().enumerate() {
        for simpler in without_a_clause(rule).into_iter().chain([String::new()]) {
            let share = share_with(index, &simpler).unwrap();
            assert!(share < distilled.result - 1e-6, "`{rule}` does no more than `{simpler}`");
        }
    }
}

#[test]
fn idle_rules_and_clauses_are_pruned() {
    let padded = bot("keep qualifiers if target <= 12 and taken <= 1
        keep 2s if score >= 50
        keep 6s if missing == 0 and score <= 40
        otherwise keep highest");
    let distillation = Distillation::new(tiny()).starting_from(padded).candidates(1).seed(2);
    assert_eq!(
        distillation.run().unwrap().rules,
        ["keep qualifiers", "keep 6s if missing == 0", "otherwise keep highest"]
    );
}

#[test]
fn an_interrupted_search_keeps_its_best_and_can_be_repeated() {
    let distillation = Distillation::new(tiny()).most_rules(8).candidates(1_000_000).seed(1);
    let stop_at = |count| {
        let watch = Watch::new(move |progress| match progress.stage {
            Stage::Searching if progress.done >= count => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        distillation.clone().watch(watch).run().unwrap()
    };
    let stopped = stop_at(1);
    // It first looks up after one stride of each chain.
    assert_eq!(stopped.tried, 192);
    assert!(stopped.result > stopped.steps[0]);
    let share = win_share(&stopped.rules.join("\n"), &tiny().rules).unwrap();
    assert_close(share, stopped.result, 1e-12);
    assert_eq!(stop_at(stopped.tried).rules, stopped.rules);
}

#[test]
fn aiming_a_dial_finds_the_setting_that_a_scan_does() {
    for name in ["casual", "human"] {
        let scan = Tuning::new(tiny()).run(&player(name)).unwrap();
        assert!(scan.proven && !scan.dialled);
        let param = &scan.player.params()[0].name;
        let judge = Judge::new(tiny()).unwrap();
        let mut results = Vec::new();
        for value in 0..=100 {
            let setting = player(name).with_param(param, value).unwrap();
            results.push(judge.score_player(&setting).unwrap());
        }
        for part in [-1.0, 0.03, 0.4, 0.77, 2.0] {
            let aim = scan.lowest + part * (scan.highest - scan.lowest);
            let tuned = Tuning::new(tiny()).aim(aim).run(&player(name)).unwrap();
            let nearest = results.iter().map(|result| (result - aim).abs()).fold(1.0, f64::min);
            assert_close((tuned.after - aim).abs(), nearest, 1e-12);
            assert!(tuned.dialled && tuned.tried <= 12, "{name} tried {}", tuned.tried);
            assert_eq!(tuned.sweeps.len() as u64, tuned.tried);
            assert_close(tuned.lowest, scan.lowest, 1e-12);
            assert_close(tuned.highest, scan.highest, 1e-12);
        }
    }
}

#[test]
fn aiming_a_dial_keeps_to_a_budget_and_does_not_claim_to_have_finished() {
    let middle = Judge::new(tiny()).unwrap().score_player(&player("human:level=77")).unwrap();
    for candidates in 1..=3 {
        let tuning = Tuning::new(tiny()).aim(middle).candidates(candidates);
        let tuned = tuning.run(&player("human")).unwrap();
        assert!(!tuned.dialled && tuned.tried == candidates);
    }
}
