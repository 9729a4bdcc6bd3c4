use std::ops::ControlFlow;

use crate::game::Rules;
use crate::judge::{Goal, Judge, Table};
use crate::search::distill::{Distillation, Distilled};
use crate::search::tune::Tuning;

use crate::testing::{assert_close, player, players, rules};
use crate::work::watch::{Stage, Watch};
use crate::{Comparison, Player};

const SMALL: &str = "param a = 0 in 0..4\nparam b = 3 in 3..7\nparam c = 0 in 0..1
keep all if bank_wins\nkeep qualifiers\nkeep any if die >= b and spare > a\notherwise keep highest \
                     if c == 1 or left > 2";

fn usual() -> Table {
    Table::new(Rules::default(), Goal::Win, players("chase"))
}

fn tiny() -> Table {
    Table::new(rules("dice = 3\nqualifiers = [1]"), Goal::Win, players("chase"))
}

fn win_share(text: &str, rules: &Rules) -> Option<f64> {
    let players = [Player::from_keep("bot", text).ok()?];
    Comparison::new(rules.clone()).against(player("chase")).exact_only().run(&players).ok()?[0]
        .win_share
        .exact
}

fn lines(distilled: &Distilled) -> Vec<String> {
    distilled.rules.clone()
}

#[test]
fn tuning_equals_brute_force_and_counts_what_it_skips() {
    let settings = (0..=4).flat_map(|a| (3..=7).flat_map(move |b| [0, 1].map(|c| (a, b, c))));
    let text = |(a, b, c)| {
        SMALL
            .replace("a = 0", &format!("a = {a}"))
            .replace("b = 3", &format!("b = {b}"))
            .replace("c = 0", &format!("c = {c}"))
    };
    let shares: Vec<f64> =
        settings.filter_map(|setting| win_share(&text(setting), &Rules::default())).collect();
    let tuned = Tuning::new(usual()).run(&Player::from_keep("small", SMALL).unwrap()).unwrap();
    assert_eq!(
        (tuned.proven, tuned.before, tuned.tried, tuned.skipped),
        (true, None, 50, 50 - shares.len() as u64)
    );
    assert_close(tuned.after, shares.iter().copied().fold(0.0, f64::max), 1e-12);
    assert_close(
        tuned.after,
        win_share(&tuned.player.keep_text().unwrap(), &Rules::default()).unwrap(),
        1e-12,
    );
    assert!(tuned.against_best_play.unwrap() < tuned.after);
}

#[test]
fn settings_that_share_their_odds_score_as_they_do_alone() {
    let bot = player("target-aware");
    let table = Table { rotate: true, rules: rules("dice = 5\nties = 'playoff'"), ..usual() };
    let tuned = Tuning::new(table.clone()).run(&bot).unwrap();
    for point in &tuned.sweeps {
        let alone =
            tuned.player.clone().with_param(&bot.params()[point.param].name, point.value).unwrap();
        assert_close(
            point.result.unwrap(),
            Judge::new(table.clone()).unwrap().score_player(&alone).unwrap(),
            1e-12,
        );
    }
    assert_eq!(tuned.sweeps.len(), 24);
}

#[test]
fn house_can_be_made_easy_fair_or_hard() {
    for aim in [0.45, 0.5, 0.55] {
        let tuned =
            Tuning::new(usual()).aim(aim).candidates(400).seed(1).run(&player("house")).unwrap();
        assert_close(tuned.after, aim, 0.005);
        assert!(!tuned.proven && tuned.lowest <= 0.42 && tuned.highest >= 0.58);
    }
}

#[test]
fn a_search_finds_one_value_in_a_vast_range() {
    let text = "param p = 0 in -1000000000..1000000000\nkeep qualifiers\nkeep 6s if p > \
                999999990\nkeep lowest if taken == 0";
    let tuned = Tuning::new(tiny())
        .candidates(300)
        .seed(1)
        .run(&Player::from_keep("vast", text).unwrap())
        .unwrap();
    assert!(tuned.player.params()[0].value > 999_999_990);
}

#[test]
fn rotating_seats_average_the_fixed_ones() {
    let score = |seat, rotate| {
        Judge::new(Table { seat, rotate, ..usual() })
            .unwrap()
            .score_player(&player("target-aware"))
            .unwrap()
    };
    assert_close(score(1, true), (score(0, false) + score(1, false)) / 2.0, 1e-12);
}

#[test]
fn distilling_recovers_best_play_in_a_tiny_game() {
    for (toml, goal) in [
        ("dice = 2\nqualifiers = [1]", Goal::Win),
        ("dice = 2\nqualifiers = []\nwins = 'low'", Goal::Score),
    ] {
        let distilled = Distillation::new(Table::new(rules(toml), goal, players("chase")))
            .most_rules(6)
            .seed(1)
            .run()
            .unwrap();
        assert_close(distilled.result, *distilled.best_play.as_ref().unwrap(), 1e-12);
    }
}

#[test]
fn distilled_rules_repeat_for_a_seed_and_have_no_idle_part() {
    let job = Distillation::new(tiny()).most_rules(8).candidates(3000).seed(2);
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| job.run().unwrap())
    };
    let distilled = on(1);
    assert_eq!(lines(&distilled), lines(&on(3)));
    assert!(distilled.steps.is_sorted() && distilled.tried <= 3000);
    let (rules, text) = (tiny().rules, lines(&distilled).join("\n") + "\n");
    assert_close(win_share(&text, &rules).unwrap(), distilled.result, 1e-12);
    for (index, line) in lines(&distilled).iter().enumerate() {
        let (action, condition) = line.split_once(" if ").unwrap_or((line, ""));
        let clauses: Vec<&str> = condition.split_terminator(" and ").collect();
        let without = |gone| {
            format!(
                "{action} if {}",
                [&["1 == 1"], &clauses[..gone], &clauses[gone + 1..]].concat().join(" and ")
            )
        };
        for simpler in (0..clauses.len()).map(without).chain([String::new()]) {
            let mut lines = lines(&distilled);
            lines[index] = simpler;
            assert!(win_share(&lines.join("\n"), &rules) < Some(distilled.result - 1e-9), "{line}");
        }
    }
}

#[test]
fn an_interrupted_search_keeps_its_best_and_can_be_repeated() {
    let job = Distillation::new(tiny()).most_rules(8).candidates(1_000_000).seed(1);
    let stop_at = |count| {
        let watch = Watch::new(move |progress| match progress.stage {
            Stage::Searching if progress.done >= count => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        job.clone().watch(watch).run().unwrap()
    };
    let stopped = stop_at(1);
    assert!(stopped.tried < 1000 && stopped.result > stopped.steps[0]);
    assert_eq!(lines(&stop_at(stopped.tried)), lines(&stopped));
}
