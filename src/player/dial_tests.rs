//! The players with a `skill`: how strong they are, and how they lose.

use proptest::prelude::*;

use super::tests::{after_chase, win_shares};
use crate::testing::{any_table_rules, assert_close, player, players, rules, seeded};
use crate::{Audit, Goal, Judging, Player, Position, Rules, Score, Table};

const BEST_WIN_SHARE: f64 = 0.6005495888038866;

fn at_skills(player: &Player, skills: impl Iterator<Item = i64>) -> Vec<Player> {
    skills.map(|skill| player.clone().with_param("skill", skill).unwrap()).collect()
}

fn small_rules() -> Rules {
    rules("dice = 4\nqualifiers = [4]\nrace_to = 40")
}

#[track_caller]
fn assert_strength_rises(player: &Player, table: &Table, step: usize) {
    let judging = Judging::new(table.clone());
    let mut results = Vec::new();
    for setting in at_skills(player, (0..=100).step_by(step)) {
        results.push(table.sign() * judging.run(&setting).unwrap()[0].result);
    }
    let rises = results.is_sorted() && results[0] < results[results.len() - 1];
    assert!(rises, "{player:?}: {results:?}");
}

#[test]
fn casual_gains_strength_evenly_up_to_best_play() {
    let shares = win_shares(&at_skills(&player("casual"), (0..=100).step_by(10)));
    assert!(shares[0] <= 0.47);
    assert_close(shares[10], BEST_WIN_SHARE, 1e-12);
    let mean_step = (shares[10] - shares[0]) / 10.0;
    for pair in shares.windows(2) {
        assert_close(pair[1] - pair[0], mean_step, 0.1 * mean_step);
    }
}

#[test]
fn casual_gains_strength_in_every_game() {
    let table = Table::new(small_rules(), Goal::Win, players("chase"));
    for table in [
        Table { seat: 0, ..Table::new(small_rules(), Goal::Win, players("chase greedy")) },
        Table { race: true, ..table.clone() },
        Table { match_rounds: Some(3), ..table },
        Table::new(small_rules(), Goal::Score, Vec::new()),
        Table::new(Rules::load("threes").unwrap(), Goal::Win, players("best-mean")),
    ] {
        assert_strength_rises(&player("casual"), &table, 10);
    }
}

#[test]
fn a_beginner_has_the_habits_of_one() {
    let rules = Rules::default();
    let keep = |name, kept: &str, roll: &str, target| {
        let position = Position::new(&rules, kept.parse().unwrap(), roll.parse().unwrap());
        let position = position.unwrap().with_target(Score::Points(target)).unwrap();
        player(name).keep(&position).unwrap().to_string()
    };
    for (kept, roll, target, by_habit, best) in [
        ("", "122336", 21, "16", "6"),
        ("", "223366", 16, "66", "6"),
        ("", "123456", 21, "1456", "6"),
        ("", "146666", 20, "146666", "146666"),
        ("", "122334", 5, "122334", "134"),
        ("6666", "26", 20, "26", "26"),
    ] {
        assert_eq!(keep("casual:skill=0", kept, roll, target), by_habit);
        assert_eq!(keep("casual:skill=100", kept, roll, target), best);
    }
}

#[test]
fn casual_never_blunders_in_midnight_or_a_contest() {
    let small = Table::new(small_rules(), Goal::Win, players("chase"));
    for table in [
        after_chase(),
        Table { race: true, ..small.clone() },
        Table { match_rounds: Some(2), ..small },
    ] {
        for casual in at_skills(&player("casual"), [0, 70].into_iter()) {
            let found = Audit::new(table.clone()).run(&casual).unwrap();
            assert!(!found.leaks.is_empty());
            assert_eq!(found.blunders.any_with_harmless(), 0.0);
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]
    #[test]
    fn casual_never_blunders_under_any_rules(toml in any_table_rules(), skill in 0..=100, seat in 0..2usize) {
        let table = Table { seat, ..Table::new(rules(&toml), Goal::Win, players("best-mean")) };
        let casual = player(&format!("casual:skill={skill}"));
        prop_assert_eq!(Audit::new(table).run(&casual).unwrap().blunders.any_with_harmless(), 0.0);
    }
}

const STORED_FIT: &str = include_str!("../../tests/stored/players-2.fit");

fn stored_fit() -> Player {
    Player::from_fit("night.fit", STORED_FIT).unwrap()
}

#[test]
fn a_fit_runs_from_below_a_beginner_through_itself_to_best_play() {
    let fit = stored_fit();
    let settings = at_skills(&fit, [0, 49, 50, 51, 100].into_iter());
    assert!(settings[2].plays_like(&fit) && !settings[3].plays_like(&fit));
    let shares = win_shares(&settings);
    assert!(shares[0] < 0.45 && shares.is_sorted());
    assert_close(shares[1], shares[3], 0.01);
    assert_close(shares[4], BEST_WIN_SHARE, 1e-12);
}

#[test]
fn a_fit_gains_strength_with_skill_however_it_plays() {
    let with_line = |key: &str, value: &str| {
        let line = STORED_FIT.lines().find(|line| line.starts_with(&format!("{key} "))).unwrap();
        Player::from_fit(key, &STORED_FIT.replace(line, &format!("{key} = {value}"))).unwrap()
    };
    let always = "[30, 0, 0, 0, 0, 0]";
    let round = Table::new(small_rules(), Goal::Win, players("chase"));
    for fit in [
        stored_fit(),
        with_line("slips", "1"),
        with_line("best", always),
        with_line("like_greedy", always),
        with_line("one_die", always),
        with_line("all", always),
    ] {
        assert_strength_rises(&fit, &round, 5);
        assert_strength_rises(&fit, &Table { race: true, ..round.clone() }, 20);
    }
}
