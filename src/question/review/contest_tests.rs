//! Reviews and fits of simulated races and matches, where the truth is known.

use crate::testing::{assert_close, collect, players, rules, without_columns};
use crate::{
    Advisor, Fitting, Goal, Log, Matches, Position, Races, Review, Reviewed, Rules, Scoreboard,
    Setting,
};

/// Totals often end level, and a game is solved in no time.
const SMALL: &str = "dice = 4\nqualifiers = [1]\nvalues = [0, 0, 1, 1, 2, 2]\nrace_to = 12";

fn raw_races(rules: &Rules, names: &str, games: u64) -> String {
    let mut csv = String::new();
    let races = Races::new(rules.clone()).games(games).seed(1);
    races.run_logged(&players(names), collect(&mut csv)).unwrap();
    csv
}

fn matches(rules: &Rules) -> Matches {
    Matches::new(rules.clone()).rounds(2).games(200).seed(1)
}

fn review(rules: &Rules, csv: &str) -> Reviewed {
    Review::new().run(&Log::new(rules).add("log", csv).unwrap()).unwrap()
}

/// A raw file as a person might have kept it, with no targets and no seats to come.
fn by_hand(csv: &str) -> String {
    without_columns(csv, &["target", "after", "target_is_bust"])
}

#[test]
fn best_play_of_two_and_the_planning_of_three_lose_nothing() {
    for names in ["optimal optimal", "planner planner planner"] {
        for more in ["", "equal_turns = true", "equal_turns = true\nties = 'playoff'"] {
            let rules = rules(&format!("{SMALL}\n{more}"));
            let mut of_matches = String::new();
            let rotating = matches(&rules).rotate(true);
            rotating.run_logged(&players(names), collect(&mut of_matches)).unwrap();
            for csv in [raw_races(&rules, names, 200), of_matches] {
                let reviewed = review(&rules, &csv);
                let games = reviewed.games.unwrap();
                assert_eq!((games.count, games.unfinished), (200, 0));
                assert_eq!(games.by_planner > 0, names.starts_with("planner"));
                for own in &reviewed.players {
                    assert_eq!(own.loss.value, 0.0, "{names}: {more}");
                }
            }
        }
    }
}

/// Between two, one's result is what the other's next par leaves. So over a match the first seat's
/// gains, less the second's, take its chance from that of best play to its share of the win.
#[test]
fn luck_and_loss_add_up_to_who_won_the_matches() {
    for more in ["", "ties = 'later'", "ties = 'playoff'\nbust_pays = 2", "wins = 'low'"] {
        let rules = rules(&format!("{SMALL}\n{more}"));
        let mut csv = String::new();
        let played =
            matches(&rules).run_logged(&players("greedy human:level=0"), collect(&mut csv));
        let share = played.unwrap().by_player[0].simulated.unwrap().value;
        let best = matches(&rules).exact_only().run(&players("optimal optimal")).unwrap();

        let reviewed = review(&rules, &csv);
        let mut gain = 0.0;
        for (own, sign) in reviewed.players.iter().zip([1.0, -1.0]) {
            gain += sign * own.turns as f64 * (own.luck.value - own.loss.value);
            assert_close(own.lessons.iter().map(|one| one.cost).sum(), own.loss.value, 1e-12);
        }
        assert!(reviewed.players[1].loss.value > 0.001, "{more}");
        assert_close(best.by_player[0].exact.unwrap() + gain / 200.0, share, 1e-9);
    }
}

#[derive(serde::Deserialize)]
struct RawTurn {
    game: u64,
    seat: usize,
    score: u32,
}

#[test]
fn each_keep_of_a_race_loses_what_the_advisor_says_at_those_totals() {
    let rules = rules("race_to = 35");
    for (names, seats) in [("greedy chase", 2), ("greedy chase veteran", 3)] {
        let csv = raw_races(&rules, names, 20);
        let log = Log::new(&rules).races().add("log", &by_hand(&csv)).unwrap();
        let rolls = Review::new().rolls(&log).unwrap();
        assert!(rolls.iter().filter(|roll| roll.loss > 0.01).count() > 10);

        let advisor = Advisor::new(rules.clone());
        let mut totals = vec![vec![0; seats]; 21];
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        for (row, graded) in reader.deserialize().zip(rolls.chunk_by(|a, b| a.line == b.line)) {
            let RawTurn { game, seat, score } = row.unwrap();
            let totals = &mut totals[game as usize];
            let mut own_first = totals.clone();
            own_first.rotate_left(seat - 1);
            let board = Scoreboard::in_race(&rules, &own_first, 0).unwrap();
            for roll in graded {
                let position = Position::new(&rules, roll.kept, roll.roll).unwrap();
                let advice = advisor.advise(&position.with_scoreboard(&board).unwrap()).unwrap();
                let made = advice.iter().find(|advice| advice.keep == roll.keep).unwrap();
                assert_close(roll.loss, made.loss, 1e-9);
                assert_eq!(roll.to_go, Some(35 - own_first[0]));
            }
            totals[seat - 1] += score;
        }
    }
}

#[test]
fn a_player_is_graded_alike_when_the_others_are_left_out() {
    let rules = rules(SMALL);
    let log = Log::new(&rules).add("log", &raw_races(&rules, "greedy chase", 50)).unwrap();
    let all = Review::new().run(&log).unwrap().players;
    let among_all = all.iter().find(|own| own.player == "chase").unwrap();
    let alone = Review::new().run(&log.only(&["chase"]).unwrap()).unwrap().players;
    assert_eq!(alone.len(), 1);
    assert_eq!(alone[0].mistakes, among_all.mistakes);
    assert_close(alone[0].luck.value, among_all.luck.value, 1e-12);
}

#[test]
fn best_play_against_an_opponent_loses_nothing_against_that_opponent() {
    let rules = rules("race_to = 50");
    let log = Log::new(&rules).add("log", &raw_races(&rules, "optimal human:level=0", 300));
    let log = log.unwrap().only(&["optimal"]).unwrap();
    let loss = |review: Review| review.run(&log).unwrap().players[0].loss.value;
    assert_eq!(loss(Review::new().against(players("human:level=0"))), 0.0);
    assert!(loss(Review::new()) > 0.0);
}

#[test]
fn a_raw_file_shows_its_own_goal_and_is_graded_for_score_without_it() {
    let csv = raw_races(&rules("race_to = 50"), "chase greedy", 1);
    let log = Log::new(&Rules::default()).add("log", &csv).unwrap();
    let error = Review::new().run(&log).unwrap_err();
    assert!(error.to_string().contains("a race to 100, but would fit one to 50"), "{error}");
    assert_eq!(error.setting(), Some(Setting::RaceTo));
    assert_eq!(Review::new().goal(Goal::Score).run(&log).unwrap().games, None);
}

#[test]
fn a_fit_to_races_sees_the_targets_that_the_players_saw() {
    let rules = rules("race_to = 35\nequal_turns = true");
    let csv = raw_races(&rules, "target-aware target-aware", 15);
    let fit = |log: Log, csv: &str| Fitting::new().run(&log.add("log", csv).unwrap()).unwrap().text;
    let as_logged = fit(Log::new(&rules), &csv);
    assert_eq!(fit(Log::new(&rules).races(), &by_hand(&csv)), as_logged);
    assert_ne!(fit(Log::new(&rules), &by_hand(&csv)), as_logged);
}
