//! Judging, tuning and distilling in races and matches, checked against the games themselves.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::testing::{assert_close, player, players, rules};
use crate::{
    Distillation, Distilled, Error, Goal, Judging, Matches, Measure, Player, Races, Stage, Table,
    Tuning, Watch, Yardstick,
};

const SHORT: &str = "dice = 3\nqualifiers = [1]\nrace_to = 30";

/// Gambles once the rival is near the goal, or it is behind in a match.
fn worrier(worry: i64) -> Player {
    let text = format!(
        "param worry = {worry} in 0..12
        keep all if bank_wins
        keep qualifiers
        keep 6s if qualified or (spare > 0 and (rival_to_go <= worry or lead + worry < 0))
        otherwise keep highest"
    );
    Player::from_keep("worrier", &text).unwrap()
}

fn race(toml: &str, opponents: &str) -> Table {
    Table { race: true, ..Table::new(rules(toml), Goal::Win, players(opponents)) }
}

fn match_of(rounds: u32, opponents: &str) -> Table {
    Table { match_rounds: Some(rounds), ..Table::new(rules(SHORT), Goal::Win, players(opponents)) }
}

/// Every kind of contest, against these opponents.
fn contests(opponents: &str) -> [Table; 4] {
    [
        race(SHORT, opponents),
        race(&format!("{SHORT}\nequal_turns = true\nties = 'playoff'"), opponents),
        Table { seat: 0, ..match_of(3, opponents) },
        Table { rotate: true, ..match_of(2, opponents) },
    ]
}

/// What the game itself gives for a player at a table, with seed 1.
fn played(table: &Table, own: &Player, games: u64) -> Measure {
    let mut seated = table.opponents.clone();
    seated.insert(table.seat, own.clone());
    let rules = table.rules.clone();
    let by_player = match table.match_rounds {
        Some(rounds) => {
            let matches = Matches::new(rules).rounds(rounds).rotate(table.rotate);
            matches.games(games).seed(1).run(&seated).unwrap().by_player
        }
        None => Races::new(rules).games(games).seed(1).run(&seated).unwrap().by_player,
    };
    by_player[table.seat]
}

fn exact(table: &Table, own: &Player) -> f64 {
    played(table, own, 1).exact.unwrap()
}

#[test]
fn two_players_are_judged_exactly_beside_best_play() {
    for table in contests("chase") {
        let judged = Judging::new(table.clone()).run(&worrier(6)).unwrap().remove(0);
        assert_close(judged.measure.exact.unwrap(), exact(&table, &worrier(6)), 1e-12);
        assert_eq!((judged.games, judged.benchmark.yardstick), (0, Yardstick::BestPlay));
        assert_close(judged.best_play.unwrap(), exact(&table, &Player::optimal()), 1e-12);
        let hardest = table.against(Player::optimal());
        assert_close(judged.against_best_play.unwrap(), exact(&hardest, &worrier(6)), 1e-12);
    }
}

#[test]
fn more_players_are_judged_beside_planner_and_with_dice_if_somebody_watches() {
    for table in contests("chase greedy") {
        let judging = Judging::new(table.clone()).games(500).seed(1);
        let simulated = |table: &Table, own: &Player| played(table, own, 500).simulated;

        let blind = judging.run(&player("house")).unwrap().remove(0);
        assert_close(blind.measure.exact.unwrap(), exact(&table, &player("house")), 1e-12);

        let judged = judging.run(&worrier(6)).unwrap().remove(0);
        assert_eq!(judged.measure, Measure::new(simulated(&table, &worrier(6)), None));
        assert_eq!((judged.games, judged.benchmark.yardstick), (500, Yardstick::Planner));
        assert!(judged.best_play.is_err() && judged.against_best_play.is_err());
        let benchmark = judged.benchmark;
        assert_eq!(benchmark.result.unwrap().simulated, simulated(&table, &Player::planner()));
        let hardest = table.against(Player::planner());
        assert_eq!(benchmark.as_opponents.unwrap().simulated, simulated(&hardest, &worrier(6)));
    }
}

#[test]
fn what_can_be_neither_solved_nor_simulated_is_refused() {
    let best_of_three = Judging::new(race(SHORT, "chase chase")).games(10).run(&Player::optimal());
    assert!(best_of_three.unwrap_err().to_string().contains("solved for 2 players"));

    let planners = Table { opponents: vec![Player::planner(); 99], ..match_of(20, "") };
    let error = Judging::new(planners).run(&player("chase")).unwrap_err();
    assert!(matches!(error, Error::TooCostly { .. }) && error.to_string().contains("too slow"));
    assert!(Judging::new(match_of(2, "chase")).games(0).run(&player("chase")).is_err());
}

#[test]
fn tuning_on_the_totals_equals_brute_force_for_two() {
    for table in contests("chase") {
        let tuned = Tuning::new(table.clone()).run(&worrier(0)).unwrap();
        assert!(tuned.proven && tuned.trial_games == 0 && tuned.lowest < tuned.highest);
        assert_eq!(tuned.sweeps.len(), 13);
        for point in &tuned.sweeps {
            assert_close(point.result.unwrap(), exact(&table, &worrier(point.value)), 1e-12);
            assert!(point.result.unwrap() <= tuned.after + 1e-12);
        }
    }
}

#[test]
fn a_simulated_tuning_proves_nothing_and_reports_other_dice_than_it_chose_by() {
    let text = "param bad = 1 in 0..1
        keep lowest if bad == 1 and lead <= 0
        keep qualifiers
        otherwise keep highest";
    let bot = Player::from_keep("bot", text).unwrap();
    let table = match_of(2, "chase chase");
    let tuned = Tuning::new(table.clone()).games(2000).seed(1).run(&bot).unwrap();
    assert_eq!(tuned.player.params()[0].value, 0);
    assert_eq!((tuned.proven, tuned.tried, tuned.trial_games), (false, 2, 2000));
    assert_eq!(tuned.measure_before.unwrap().simulated, played(&table, &bot, 2000).simulated);
    assert_eq!(tuned.measure_after.simulated, played(&table, &tuned.player, 2000).simulated);
    assert_ne!(tuned.after, tuned.highest);
}

fn reads_totals(player: &Player) -> bool {
    player.keep_file().unwrap().sight().sees_others()
}

/// Eight short rules from each of a few seeds. The totals are worth little in so small a game, so
/// not every search keeps a rule about them.
fn some_searches(table: &Table) -> [Distilled; 4] {
    let search = Distillation::new(table.clone()).most_rules(8).candidates(3000).games(20_000);
    [1, 2, 3, 4].map(|seed| search.clone().seed(seed).run().unwrap())
}

#[test]
fn distilled_rules_for_two_score_what_is_claimed() {
    let mut readers = 0;
    for table in [race(SHORT, "chase"), Table { seat: 0, ..match_of(2, "chase") }] {
        for found in some_searches(&table) {
            readers += usize::from(reads_totals(&found.player));
            assert!(!found.ranked_by_planner);
            assert_close(found.result, exact(&table, &found.player), 1e-12);
            assert!(found.result > exact(&table, &player("chase")));
            assert!(found.result <= found.best_play.unwrap());
        }
    }
    assert!(readers > 0);
}

#[test]
fn distilled_rules_for_more_are_ranked_by_planner_and_then_played() {
    let table = Table { seat: 0, ..match_of(2, "chase chase") };
    let (found, seed) = some_searches(&table)
        .into_iter()
        .zip(1..)
        .find(|(found, _)| reads_totals(&found.player))
        .unwrap();
    assert!(found.ranked_by_planner);
    let judged = Judging::new(table.clone()).games(20_000).seed(seed).run(&found.player).unwrap();
    assert_eq!(found.measure, judged[0].measure);
    assert!(found.measure.simulated.unwrap().low > exact(&table, &player("chase")));
    assert_eq!(found.steps.len(), found.rules.len());
}

#[test]
fn a_stopped_search_still_simulates_its_result() {
    let has_searched = AtomicBool::new(false);
    let watch = Watch::new(move |progress| {
        let is_searching = progress.stage == Stage::Searching;
        let was_searching = has_searched.fetch_or(is_searching, Ordering::Relaxed);
        if is_searching || was_searching {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let search = Distillation::new(match_of(2, "chase chase")).games(200).seed(1).watch(watch);
    let found = search.run().unwrap();
    assert!(found.tables.is_empty() && found.measure.simulated.is_some());
}

#[test]
fn a_very_long_race_is_searched_without_the_totals() {
    let table = race(&SHORT.replace("30", "400"), "chase");
    let found =
        Distillation::new(table.clone()).most_rules(3).candidates(300).seed(1).run().unwrap();
    assert!(!reads_totals(&found.player));
    assert!(found.tried > 250 && found.result > 0.01, "{:?}", found.rules);
    assert_close(found.result, exact(&table, &found.player), 1e-12);
}
