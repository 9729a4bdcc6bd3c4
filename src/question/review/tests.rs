//! Reviews and fits of simulated logs, where the truth is known.

use std::ops::ControlFlow;

use crate::testing::{assert_close, player, players, rules};
use crate::{Audit, Comparison, Fitting, Goal, Log, Player, Races, Review, Rounds, Rules, Table};

fn collect(csv: &mut Vec<u8>) -> impl FnMut(&[u8]) -> ControlFlow<()> {
    |rows| {
        csv.extend(rows);
        ControlFlow::Continue(())
    }
}

fn read(rules: &Rules, csv: Vec<u8>) -> Log {
    Log::new(rules).add("log", &String::from_utf8(csv).unwrap()).unwrap()
}

fn after_chase() -> Comparison {
    Comparison::new(Rules::default()).against(player("chase")).seed(1)
}

fn log_of(players: &[Player], turns: u64) -> Log {
    let mut csv = Vec::new();
    after_chase().turns(turns).run_logged(players, collect(&mut csv)).unwrap();
    read(&Rules::default(), csv)
}

/// Turns of `chase`, dealt out to many players.
fn fair_log(people: u64, turns_each: u64) -> Log {
    let mut csv = Vec::new();
    let comparison = after_chase().turns(people * turns_each);
    comparison.run_logged(&players("chase"), collect(&mut csv)).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    let mut lines = csv.lines();
    let mut named = format!("player,{}\n", lines.next().unwrap());
    for (row, person) in lines.zip((0..people).cycle()) {
        named += &format!("{person},{row}\n");
    }
    read(&Rules::default(), named.into())
}

#[test]
fn every_result_is_par_plus_luck_less_loss() {
    let log = log_of(&players("human:level=10"), 300);
    for turn in 0..log.turns.len() {
        let mut one = log.clone();
        one.turns = vec![log.turns[turn]];
        let goal = if turn % 30 == 0 { Goal::Win } else { Goal::Score };
        let own = Review::new().goal(goal).run(&one).unwrap().players.remove(0);
        assert_close(own.par + own.luck.value - own.loss.value, own.result, 1e-11);
    }
}

#[test]
fn a_long_log_has_no_luck_and_the_loss_that_leaks_finds() {
    let reviewed = Review::new().run(&log_of(&players("greedy optimal"), 40_000)).unwrap();
    let [greedy, optimal] = &reviewed.players[..] else { panic!() };
    let table = Table::new(Rules::default(), Goal::Win, players("chase"));
    let leaks = Audit::new(table).run(&player("greedy")).unwrap();
    assert_close(greedy.loss.value, leaks.reference - leaks.result, 2.0 * greedy.loss.margin());
    assert_close(greedy.lessons.iter().map(|lesson| lesson.cost).sum(), greedy.loss.value, 1e-9);
    assert_eq!(greedy.lessons[0].habit, leaks.lessons[0].habit);
    assert_eq!((optimal.loss.value, optimal.mistakes.len(), greedy.mistakes.len()), (0.0, 0, 100));
    reviewed
        .players
        .iter()
        .for_each(|own| assert_close(own.luck.value, 0.0, 2.0 * own.luck.margin()));
}

#[test]
fn loaded_dice_are_caught_and_fair_ones_flagged_as_often_as_the_test_allows() {
    let fair = Review::new().run(&fair_log(1000, 40)).unwrap().players;
    assert!((30..75).contains(&fair.iter().filter(|own| own.p_value < 0.05).count()));
    assert!(fair.iter().all(|own| own.has_uneven_dice == Some(false)));

    let loaded =
        format!("player,rolls,keeps\n{}", "Ann,123456,\nAnn,123456,\nAnn,146666,\n".repeat(40));
    let ann = &Review::new().run(&read(&Rules::default(), loaded.into())).unwrap().players[0];
    assert!(ann.p_value < 1e-6 && ann.has_uneven_dice == Some(true));
}

#[test]
fn the_logs_of_rounds_and_races_hold_the_turns_that_were_counted() {
    let (rules, table, mut csv) = (
        rules("values = [0, 2, 3, 4, 5, 6]\nties = 'split'"),
        players("greedy optimal"),
        Vec::new(),
    );
    let results = Rounds::new(rules.clone())
        .rounds(1500)
        .rotate(true)
        .seed(1)
        .run_logged(&table, collect(&mut csv))
        .unwrap();
    let reviewed = Review::new().against(players("greedy")).run(&read(&rules, csv)).unwrap();
    assert_eq!((reviewed.players[0].turns, reviewed.players[1].loss.value), (1500, 0.0));
    let busts = Review::new().goal(Goal::Qualify);

    let mut csv = Vec::new();
    Rounds::new(rules.clone())
        .rounds(1500)
        .rotate(true)
        .seed(1)
        .run_logged(&table, collect(&mut csv))
        .unwrap();
    let qualified = busts.run(&read(&rules, csv)).unwrap().players[1].result;
    assert_close(1.0 - qualified, results.seats[1].bust_rate.value().unwrap(), 1e-12);

    let (rules, mut csv) = (rules.with_race_to(30).unwrap(), Vec::new());
    let results = Races::new(rules.clone())
        .games(1100)
        .seed(1)
        .run_logged(&table, collect(&mut csv))
        .unwrap();
    let turns: u64 = results.lengths.iter().map(|length| length.value as u64 * length.count).sum();
    assert_eq!(read(&rules, csv).files()[0].turns, turns);
}

#[test]
fn a_fit_wins_as_often_as_the_bot_that_it_has_never_seen() {
    let plain = "keep all if bank >= 19 and bank >= target\nkeep one qualifier\nkeep 6s if spare > 1\n\
                 keep 5s if qualified\notherwise keep highest";
    for text in [plain.to_owned(), format!("keep lowest if chance(8)\nstop if taken > 0\n{plain}")]
    {
        let bot = Player::from_keep("bot", &text).unwrap();
        let fitted = Fitting::new().run(&log_of(std::slice::from_ref(&bot), 2000)).unwrap();
        let results = after_chase().exact_only().run(&[bot, fitted.player]).unwrap();
        assert_close(
            results[1].win_share.exact.unwrap(),
            results[0].win_share.exact.unwrap(),
            0.01,
        );
        assert!(
            fitted.predicted.unwrap().low > fitted.predicted_by_best_play.unwrap().high
                && !fitted.is_short
        );
    }
}
