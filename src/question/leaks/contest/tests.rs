//! Leaks in races and matches, against the gaps that other questions find.

use proptest::prelude::*;
use proptest::sample::select;

use crate::judge::Judge;
use crate::testing::{any_player, assert_close, player, players, rules, seeded};
use crate::{
    Advisor, Audit, Dice, Footing, Goal, Leaks, Matches, Phase, Player, Position, Rules, Table,
};

/// Scores run from 1 to 6, so that games are quick to solve and often end level.
const SMALL: &str = "dice = 3\nqualifiers = [1]\nvalues = [0, 1, 1, 2, 2, 3]\n";

fn race(toml: &str, goal: u32, opponents: &str) -> Table {
    let rules = rules(&format!("{toml}\nrace_to = {goal}"));
    Table { race: true, ..Table::new(rules, Goal::Win, players(opponents)) }
}

fn match_of(toml: &str, rounds: u32, opponents: &str) -> Table {
    Table { match_rounds: Some(rounds), ..Table::new(rules(toml), Goal::Win, players(opponents)) }
}

fn win_rate(table: &Table, player: &Player) -> f64 {
    Judge::new(table.clone()).unwrap().score_player(player).unwrap()
}

#[track_caller]
fn assert_costs_add_up_to(found: &Leaks, gap: f64) {
    assert_close(found.leaks.iter().map(|leak| leak.cost).sum(), gap, 1e-11);
    assert_close(found.lessons.iter().map(|lesson| lesson.cost).sum(), gap, 1e-11);
    assert_close(found.phases.iter().map(|turns| turns.cost).sum(), gap, 1e-11);
}

/// Each kind of game for two, in each seat.
fn small_games(ties: &str, opponent: &str) -> Vec<Table> {
    let toml = format!("{SMALL}ties = '{ties}'\n");
    vec![
        race(&toml, 11, opponent),
        Table { seat: 0, ..race(&format!("{toml}equal_turns = true"), 11, opponent) },
        match_of(&toml, 3, opponent),
        Table { seat: 0, ..match_of(&format!("{toml}wins = 'low'"), 2, opponent) },
        Table { rotate: true, ..match_of(&format!("{toml}rolls = 2"), 2, opponent) },
    ]
}

#[test]
fn the_leaks_of_two_add_up_to_the_gap_to_best_play() {
    for name in ["greedy", "human", "planner", "planner+greedy"] {
        for table in
            small_games("split", "chase").into_iter().chain(small_games("later", "planner"))
        {
            let own = player(name);
            let found = Audit::new(table.clone()).run(&own).unwrap();
            assert_close(found.result, win_rate(&table, &own), 1e-12);
            assert_close(found.reference, win_rate(&table, &Player::optimal()), 1e-12);
            assert_costs_add_up_to(&found, found.reference - found.result);
            assert!(found.leaks.iter().all(|leak| leak.cost > 0.0), "{name} {table}");
        }
    }
}

#[test]
fn a_match_has_its_known_gap() {
    let table = Table { seat: 1, ..match_of("", 3, "chase") };
    let found = Audit::new(table).run(&player("chase")).unwrap();
    assert_costs_add_up_to(&found, 0.594_074_914_240_821_5 - 0.5);
}

#[test]
fn playoffs_and_an_opponent_who_plays_best_are_held_as_they_are() {
    let own = player("greedy");
    let mut differences = 0;
    for table in small_games("playoff", "chase").into_iter().chain(small_games("split", "optimal"))
    {
        let found = Audit::new(table.clone()).run(&own).unwrap();
        assert_close(found.result, win_rate(&table, &own), 1e-12);
        assert_costs_add_up_to(&found, found.reference - found.result);
        let in_play = found.reference_in_play.unwrap();
        assert_close(in_play, win_rate(&table, &Player::optimal()), 1e-12);
        differences += usize::from((in_play - found.reference).abs() > 1e-9);
    }
    assert!(differences >= 5, "{differences}");
}

#[test]
fn best_play_has_no_leaks() {
    for table in small_games("playoff", "optimal").into_iter().chain([race("", 30, "chase")]) {
        assert_eq!(Audit::new(table).run(&Player::optimal()).unwrap().leaks, []);
    }
}

#[test]
fn a_match_of_one_round_has_the_lessons_of_a_round() {
    let lessons = |table| Audit::new(table).run(&player("chase")).unwrap().lessons;
    let in_round = lessons(Table::new(Rules::default(), Goal::Win, players("greedy")));
    let in_match = lessons(match_of("", 1, "greedy"));
    assert_eq!(in_round.len(), in_match.len());
    for (expected, found) in in_round.iter().zip(&in_match) {
        assert_eq!(found.habit, expected.habit);
        assert_close(found.cost, expected.cost, 1e-12);
        assert_close(found.frequency, expected.frequency, 1e-12);
    }
}

#[test]
fn an_occasion_has_the_loss_that_the_advisor_gives() {
    let table = race("", 35, "chase");
    let found = Audit::new(table.clone()).run(&player("greedy")).unwrap();
    let advisor = Advisor::new(table.rules.clone()).against(players("chase"));
    for leak in found.lessons.iter().map(|lesson| &lesson.example).take(4) {
        let occasion = leak.occasion.as_ref().unwrap();
        let position = Position::new(&table.rules, leak.kept, leak.roll).unwrap();
        let position = position.with_scoreboard(&occasion.scoreboard).unwrap();
        assert_eq!(player("greedy").keep(&position).unwrap(), leak.keep);
        let keeps = advisor.advise(&position).unwrap();
        let loss = |keep: Dice| keeps.iter().find(|row| row.keep == keep).unwrap().loss;
        assert_close(loss(leak.best), 0.0, 1e-12);
        assert_close(loss(leak.keep), occasion.loss, 1e-12);
    }
}

#[test]
fn phases_and_footings_follow_the_totals() {
    let table = race(&format!("{SMALL}equal_turns = true"), 20, "chase");
    let found = Audit::new(table).run(&player("greedy")).unwrap();
    for leak in &found.leaks {
        let occasion = leak.occasion.as_ref().unwrap();
        let board = &occasion.scoreboard;
        let own = board.totals()[board.seat()];
        let rival = board.totals()[1 - board.seat()];
        let expected = match (own, rival) {
            (_, 20..) => Phase::LastTurn,
            (14.., 14..) => Phase::BothNearGoal,
            (14.., _) => Phase::NearGoal,
            (_, 14..) => Phase::RivalNearGoal,
            _ => Phase::Early,
        };
        assert_eq!(occasion.phase, expected);
        assert_eq!(occasion.lead, own as i32 - rival as i32);
        assert!(occasion.lead < 8 || occasion.footing == Footing::Ahead);
        assert!(occasion.lead > -10 || occasion.footing == Footing::Behind);
    }
}

#[test]
fn a_sample_comes_near_the_gain_that_planner_makes() {
    // Against `best-mean`, planner's values are exact for a match's last turn, and nearly so before.
    let table = match_of(SMALL, 2, "best-mean best-mean");
    let own = player("greedy");
    let found = Audit::new(table.clone()).games(4000).seed(1).run(&own).unwrap();
    let sample = found.sample.unwrap();
    assert_eq!(sample.games, 4000);
    assert_costs_add_up_to(&found, sample.cost.value);
    assert_close(found.phases.iter().map(|turns| turns.turns).sum(), 2.0, 1e-12);

    let own_rate = win_rate(&table, &own);
    assert_close(sample.win_rate.value, own_rate, 2.5 * sample.win_rate.margin());
    let matches = Matches::new(table.rules).rounds(2).games(400_000).seed(2);
    let planned = matches.run(&players("best-mean best-mean planner")).unwrap();
    let gain = planned.by_player[2].value().unwrap() - own_rate;
    assert_close(sample.cost.value, gain, 0.15 * gain);
}

#[test]
fn a_seed_fixes_the_sample_and_planner_has_no_leaks_in_it() {
    let audit = Audit::new(race(SMALL, 15, "chase planner")).games(200);
    let leaks = |seed, name| audit.clone().seed(seed).run(&player(name)).unwrap().leaks;
    assert_eq!(leaks(1, "greedy"), leaks(1, "greedy"));
    assert_ne!(leaks(1, "greedy"), leaks(2, "greedy"));
    assert_eq!(leaks(1, "planner"), []);
}

#[test]
fn what_cannot_be_audited_is_refused() {
    let error = |audit: Audit| audit.run(&player("greedy")).unwrap_err().to_string();
    let of_three = Audit::new(race("", 100, "chase chase"));
    assert!(error(Audit::new(race("", 301, "chase"))).contains("limit of 300"));
    assert!(error(Audit::new(race("", 100, "chase")).games(10)).contains("exact"));
    assert!(error(of_three.clone().games(1_000_000)).contains("sampled turns"));
    assert!(error(of_three.versus(Player::optimal())).contains("2 players, not 3"));
    assert!(error(Audit::new(race("", 100, "chase optimal"))).contains("2 players, not 3"));
    assert!(error(Audit::new(match_of("", 0, "chase"))).contains("1 to 100"));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_costs_versus_another_strategy_add_up_to_their_gap(
        own in prop_oneof![4 => any_player(), 1 => Just(Player::optimal())],
        other in prop_oneof![4 => any_player(), 1 => Just(Player::planner())],
        table in select(small_games("earlier", "chase")),
    ) {
        let found = Audit::new(table.clone()).versus(other.clone()).run(&own).unwrap();
        assert_costs_add_up_to(&found, win_rate(&table, &other) - win_rate(&table, &own));
    }
}
