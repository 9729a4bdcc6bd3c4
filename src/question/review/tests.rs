//! Reviews and fits of simulated logs, where the truth is known.

use std::slice;

use crate::testing::{assert_close, collect, player, players, rules};
use crate::{
    Advisor, Audit, Comparison, Fitting, Goal, Log, Player, PlayerReview, Races, Review, Rounds,
    Rules, Score, Table, Turn,
};

/// Under these rules 0 is a real score, so a raw file has to mark its busts.
const ONES_SCORE_NOTHING: &str = "values = [0, 2, 3, 4, 5, 6]\nties = 'split'";

fn read(rules: &Rules, csv: &str) -> Log {
    Log::new(rules).add("log", csv).unwrap()
}

fn after_chase() -> Comparison {
    Comparison::new(Rules::default()).against(player("chase")).seed(1)
}

fn raw_file(players: &[Player], turns: u64) -> String {
    let mut csv = String::new();
    after_chase().turns(turns).run_logged(players, collect(&mut csv)).unwrap();
    csv
}

fn log_of(players: &[Player], turns: u64) -> Log {
    read(&Rules::default(), &raw_file(players, turns))
}

/// A raw file with its turns dealt out to many players.
fn dealt_out(csv: &str, people: u64) -> Log {
    let mut lines = csv.lines();
    let mut named = format!("player,{}\n", lines.next().unwrap());
    for (row, person) in lines.zip((0..people).cycle()) {
        named += &format!("{person},{row}\n");
    }
    read(&Rules::default(), &named)
}

/// A row of a raw file, read apart from the log reader.
#[derive(serde::Deserialize)]
struct RawTurn {
    target: u8,
    rolls: String,
    keeps: String,
    score: u8,
}

impl RawTurn {
    /// What the advisor says that its keeps lose, one by one.
    fn advised_loss(&self, advisor: &Advisor) -> f64 {
        let target = if self.target == 0 { Score::Bust } else { Score::Points(self.target) };
        let mut turn = Turn::new(&Rules::default()).with_target(target).unwrap();
        let mut loss = 0.0;
        for (roll, keep) in self.rolls.split('|').zip(self.keeps.split('|')) {
            let keep = keep.parse().unwrap();
            let advice = advisor.advise(&turn.roll(roll.parse().unwrap()).unwrap()).unwrap();
            loss += advice.iter().find(|advice| advice.keep == keep).unwrap().loss;
            turn.keep(keep).unwrap();
        }
        loss
    }
}

/// Reviews 300 careless turns, each as a player of its own. Any values at all would add up, so each
/// loss is also held to the advisor's, and the caller holds the par and the result to the truth.
fn review_turn_by_turn(goal: Goal) -> Vec<(RawTurn, PlayerReview)> {
    let csv = raw_file(&players("human:level=10"), 300);
    let reviews = Review::new().goal(goal).run(&dealt_out(&csv, 300)).unwrap().players;
    let turns: Vec<RawTurn> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!(reviews.len(), 300);
    let with_a_loss = reviews.iter().filter(|own| own.loss.value > 0.01).count();
    assert!(with_a_loss > 100, "only {with_a_loss} turns lose anything");

    let advisor = Advisor::new(Rules::default()).goal(goal);
    for (turn, own) in turns.iter().zip(&reviews) {
        assert_close(own.loss.value, turn.advised_loss(&advisor), 1e-9);
        assert_close(own.par + own.luck.value - own.loss.value, own.result, 1e-11);
    }
    turns.into_iter().zip(reviews).collect()
}

#[test]
fn the_best_mean_plus_luck_less_loss_is_the_score_in_the_log() {
    let best = after_chase().exact_only().run(&players("best-mean")).unwrap();
    for (turn, own) in review_turn_by_turn(Goal::Score) {
        assert_close(own.par, best[0].mean.exact.unwrap(), 1e-9);
        assert_close(own.result, f64::from(turn.score), 1e-11);
    }
}

#[test]
fn par_plus_luck_less_loss_is_one_for_a_win_and_zero_for_a_defeat() {
    for (turn, own) in review_turn_by_turn(Goal::Win) {
        if turn.score != turn.target {
            assert_close(own.result, f64::from(turn.score > turn.target), 1e-11);
        }
    }
}

#[test]
fn a_long_log_has_no_luck_and_the_loss_that_leaks_finds() {
    let reviewed = Review::new().run(&log_of(&players("greedy optimal"), 40_000)).unwrap();
    let [greedy, optimal] = &reviewed.players[..] else { panic!("the log has two players") };
    let table = Table::new(Rules::default(), Goal::Win, players("chase"));
    let leaks = Audit::new(table).run(&player("greedy")).unwrap();
    assert!(greedy.loss.margin() < 0.003 && greedy.luck.margin() < 0.005);
    assert_close(greedy.loss.value, leaks.reference - leaks.result, 2.0 * greedy.loss.margin());
    assert_close(greedy.lessons.iter().map(|lesson| lesson.cost).sum(), greedy.loss.value, 1e-9);
    assert_eq!(greedy.lessons[0].habit, leaks.lessons[0].habit);
    assert_eq!(greedy.mistakes.len(), 100);
    assert!(greedy.mistakes.is_sorted_by(|a, b| a.loss >= b.loss));
    assert_eq!(optimal.loss.value, 0.0);
    assert!(optimal.mistakes.is_empty());
    for own in &reviewed.players {
        assert_close(own.luck.value, 0.0, 2.0 * own.luck.margin());
    }
}

#[test]
fn fair_dice_are_flagged_as_often_as_the_test_allows() {
    let log = dealt_out(&raw_file(&players("chase"), 40_000), 1000);
    let fair = Review::new().run(&log).unwrap().players;
    let unlikely = fair.iter().filter(|own| own.p_value < 0.05).count();
    assert!((30..75).contains(&unlikely), "{unlikely} in 1,000");
    assert!(fair.iter().all(|own| own.has_uneven_dice == Some(false)));
}

#[test]
fn loaded_dice_are_caught() {
    let rows = "Ann,123456,\nAnn,123456,\nAnn,146666,\n".repeat(40);
    let log = read(&Rules::default(), &format!("player,rolls,keeps\n{rows}"));
    let ann = &Review::new().run(&log).unwrap().players[0];
    assert_eq!(ann.faces, [120, 80, 80, 120, 80, 240]);
    assert!(ann.p_value < 1e-6);
    assert_eq!(ann.has_uneven_dice, Some(true));
}

#[test]
fn the_log_of_rounds_holds_the_turns_that_were_counted() {
    let rules = rules(ONES_SCORE_NOTHING);
    let rounds = Rounds::new(rules.clone()).rounds(1500).rotate(true).seed(1);
    let mut csv = String::new();
    let results = rounds.run_logged(&players("greedy optimal"), collect(&mut csv)).unwrap();
    let log = read(&rules, &csv);

    let reviewed = Review::new().against(players("greedy")).run(&log).unwrap();
    let [greedy, optimal] = &reviewed.players[..] else { panic!("the log has two players") };
    assert_eq!(greedy.turns, 1500);
    assert_eq!(optimal.loss.value, 0.0);

    let qualified = Review::new().goal(Goal::Qualify).run(&log).unwrap().players[1].result;
    assert_close(1.0 - qualified, results.seats[1].bust_rate.value().unwrap(), 1e-12);
}

#[test]
fn the_log_of_races_holds_the_turns_that_were_counted() {
    let rules = rules(ONES_SCORE_NOTHING).with_race_to(30).unwrap();
    let races = Races::new(rules.clone()).games(1100).seed(1);
    let mut csv = String::new();
    let results = races.run_logged(&players("greedy optimal"), collect(&mut csv)).unwrap();
    let turns: u64 = results.lengths.iter().map(|length| length.value as u64 * length.count).sum();
    assert_eq!(read(&rules, &csv).files()[0].turns, turns);
}

#[test]
fn a_fit_wins_as_often_as_the_bot_that_it_has_never_seen() {
    let plain = "keep all if bank >= 19 and bank >= target\nkeep one qualifier\n\
                 keep 6s if spare > 1\nkeep 5s if qualified\notherwise keep highest";
    let careless = format!("keep lowest if chance(8)\nstop if taken > 0\n{plain}");
    for text in [plain, &careless] {
        let bot = Player::from_keep("bot", text).unwrap();
        let fitted = Fitting::new().run(&log_of(slice::from_ref(&bot), 2000)).unwrap();
        let results = after_chase().exact_only().run(&[bot, fitted.player]).unwrap();
        let bot_share = results[0].win_share.exact.unwrap();
        let fit_share = results[1].win_share.exact.unwrap();
        assert_close(fit_share, bot_share, 0.01);
        assert!(fitted.predicted.unwrap().low > fitted.predicted_by_best_play.unwrap().high);
        assert!(!fitted.is_short);
    }
}
