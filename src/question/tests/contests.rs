//! Races and matches: known answers, and the exact engine against stepped and simulated games.

use std::ops::ControlFlow;

use proptest::prelude::*;

use crate::game::{Contest, SteppedContest};
use crate::question::contest_plan::ContestPlan;
use crate::sim::{self, Control};
use crate::testing::{
    any_contest, any_entrant, assert_agrees, assert_close, every_ending, hasty, player, players,
    rules, seeded, watchful,
};
use crate::{
    Advisor, Card, Error, MatchResults, Matches, Measure, Player, Position, RaceResults, Races,
    Rounds, Rules, Stage, Turn, Watch,
};

fn race(toml: &str, table: &[Player], games: u64) -> crate::Result<RaceResults> {
    let races = Races::new(rules(toml)).seed(1);
    if games == 0 { races.exact_only().run(table) } else { races.games(games).run(table) }
}

fn matches(toml: &str, rounds: u32, table: &[Player]) -> crate::Result<MatchResults> {
    Matches::new(rules(toml)).rounds(rounds).games(20_000).seed(1).run(table)
}

fn plan(
    rules: &Rules,
    contest: Contest,
    rotate: bool,
    table: &[Player],
    games: u64,
) -> ContestPlan {
    ContestPlan::new(rules, contest, rotate, table, games, &Watch::default()).unwrap()
}

/// Each player's share, and then each place's.
fn shares(plan: &ContestPlan) -> Vec<Measure> {
    let tally = sim::run(&plan.game, &Control::new(1)).unwrap();
    [plan.by_player(&tally), plan.by_place(&tally)].concat()
}

fn assert_shares_agree(results: &RaceResults) {
    for &share in results.by_player.iter().chain(&results.by_place) {
        assert_agrees(share);
    }
}

/// Each seat's share of the wins, from every way that the game can be stepped.
fn by_stepping(rules: &Rules, contest: Contest, seated: &[Player]) -> Vec<f64> {
    let advisor_of = |seat: usize| {
        let plays_best = seated[seat].plays_like(&Player::optimal());
        plays_best.then(|| Advisor::new(rules.clone()).against(vec![seated[1 - seat].clone()]))
    };
    let advisors: Vec<Option<Advisor>> = (0..seated.len()).map(advisor_of).collect();
    let choices = |game: &SteppedContest, position: &Position<'_>| {
        let seat = game.seat().unwrap();
        match &advisors[seat] {
            Some(advisor) => vec![(advisor.advise(position).unwrap()[0].keep, 1.0)],
            None => seated[seat].choices(position).unwrap(),
        }
    };
    let start = SteppedContest::new(rules, contest, seated.len()).unwrap();
    let mut wins = vec![0.0; seated.len()];
    for (game, chance) in every_ending(start, |game| game.turn().map(Turn::dice_to_roll), choices) {
        for (wins, payout) in wins.iter_mut().zip(game.payouts().unwrap()) {
            *wins += chance * payout.pot_share;
        }
    }
    wins
}

#[test]
fn the_exact_engine_agrees_with_stepped_games() {
    let bold = "keep all if bank_wins\nkeep qualifiers if chance(60)\notherwise keep highest";
    let bold = Player::from_keep("bold", bold).unwrap();
    let chase = player("chase");
    let optimal = Player::optimal();
    let planner = Player::planner();
    let crowd = Player::crowd("crowd", vec![(planner.clone(), 1.0), (bold.clone(), 2.0)]).unwrap();
    let hasty = hasty();
    let watchful = watchful();
    // With some rounds it is a match.
    for (setting, rounds, table) in [
        ("race_to = 9", None, vec![&bold, &chase]),
        ("race_to = 4", None, vec![&chase, &bold, &hasty]),
        ("race_to = 8", None, vec![&optimal, &bold]),
        ("race_to = 7", None, vec![&optimal, &optimal]),
        ("race_to = 7", None, vec![&watchful, &crowd]),
        ("race_to = 3\nequal_turns = true", None, vec![&chase, &bold, &hasty]),
        ("race_to = 7\nequal_turns = true\nties = 'later'", None, vec![&optimal, &watchful]),
        ("race_to = 5\nequal_turns = true", None, vec![&planner, &chase]),
        ("", Some(1), vec![&chase, &bold, &hasty, &chase]),
        ("ties = 'earlier'", Some(2), vec![&chase, &bold, &hasty]),
        ("ties = 'playoff'", Some(1), vec![&chase, &bold, &chase]),
        ("ties = 'playoff'", Some(2), vec![&optimal, &bold]),
        ("wins = 'low'", Some(2), vec![&watchful, &optimal]),
        ("", Some(3), vec![&crowd, &watchful]),
    ] {
        let rules =
            rules(&format!("dice = 2\nqualifiers = [1]\nrolls = 2\nmust_keep = false\n{setting}"));
        let contest =
            rounds.map_or(Contest::race(&rules), |rounds| Contest::match_of(&rules, rounds));
        let table: Vec<Player> = table.into_iter().cloned().collect();
        let count = table.len();
        let mut by_player = vec![0.0; count];
        let mut by_place = vec![0.0; count];
        for starter in 0..count {
            let mut seated = table.clone();
            seated.rotate_left(starter);
            for (place, wins) in by_stepping(&rules, contest, &seated).into_iter().enumerate() {
                by_player[(starter + place) % count] += wins / count as f64;
                by_place[place] += wins / count as f64;
            }
        }
        let exact = shares(&plan(&rules, contest, true, &table, 0));
        for (exact, stepped) in exact.iter().zip([by_player, by_place].concat()) {
            let exact = exact.exact.unwrap();
            assert!((exact - stepped).abs() < 1e-8, "{setting}: {exact} is not {stepped}");
        }
    }
}

#[test]
fn matches_have_their_known_answers() {
    for (rounds, table, last_seat) in [
        (3, "greedy chase", 0.591_719_851_868_491_9),
        (3, "chase optimal", 0.594_074_914_240_821_5),
        (3, "optimal optimal", 0.524_031_791_709_160_4),
        (3, "greedy chase chase", 0.359_479_357_880_937_7),
        (1, "chase optimal", 0.600_549_588_803_866_6),
    ] {
        let results = matches("", rounds, &players(table)).unwrap();
        assert_close(results.by_player.last().unwrap().exact.unwrap(), last_seat, 1e-9);
        for &share in &results.by_player {
            assert_agrees(share);
        }
        for totals in &results.totals {
            assert_eq!(totals.iter().map(|total| total.count).sum::<u64>(), 20_000);
            assert_close(totals.iter().filter_map(|total| total.share.exact).sum(), 1.0, 1e-7);
            for total in totals {
                assert_agrees(total.share);
            }
        }
    }
}

#[test]
fn a_match_of_thirty_is_solved() {
    let results = matches("", 3, &players(&"greedy chase ".repeat(15))).unwrap();
    assert_close(results.by_player.iter().map(|share| share.exact.unwrap()).sum(), 1.0, 1e-11);
    for share in results.by_player {
        assert_agrees(share);
    }
}

#[test]
fn a_race_with_equal_turns_has_its_known_answer() {
    let results = race("equal_turns = true", &players("greedy chase"), 50_000).unwrap();
    assert_close(results.by_player[0].exact.unwrap(), 0.344_585_017_099_843_6, 1e-12);
    assert_shares_agree(&results);
    for length in results.lengths {
        assert_eq!(length.value % 2, 0);
        assert_agrees(length.share);
    }
}

#[test]
fn a_race_against_a_reader_of_totals_has_its_known_answer() {
    let text = "keep all if bank_wins\nkeep qualifiers\n\
        keep 6s if qualified or (spare > 0 and rival_to_go <= 20 and to_go >= 21)\n\
        keep 5s if qualified and left <= 2 and lead >= 0\notherwise keep highest";
    let table = [Player::from_keep("watcher", text).unwrap(), player("chase")];
    let results = race("", &table, 50_000).unwrap();
    assert_close(results.by_player[0].exact.unwrap(), 0.522_213_330_793_826_3, 1e-12);
    assert_shares_agree(&results);
}

#[test]
fn the_planner_is_close_to_best_play_in_a_race_of_two() {
    for (table, least, best_play) in
        [("planner best-mean", 0.5315, 0.5326), ("planner chase", 0.578, 0.5794)]
    {
        let share = race("", &players(table), 0).unwrap().by_player[0].exact.unwrap();
        assert!((least..best_play).contains(&share), "{table}: {share}");
    }
}

#[test]
fn the_planner_does_better_than_best_mean_and_veteran_at_three_to_six() {
    for others in 2..=5 {
        let table = |own: &str| players(&format!("{own}{}", " best-mean".repeat(others)));
        let in_a_race = |own, games| race("", &table(own), games).unwrap().by_player[0];
        let in_a_match = |own, games| {
            let matches = Matches::new(Rules::default()).rotate(true).games(games).seed(1);
            matches.run(&table(own)).unwrap().by_player[0]
        };
        let planned_race = in_a_race("planner", 10_000).simulated.unwrap();
        let planned_match = in_a_match("planner", 6_000).simulated.unwrap();
        for other in ["best-mean", "veteran"] {
            assert!(planned_race.low > in_a_race(other, 1).exact.unwrap(), "{other} {others}");
            assert!(planned_match.low > in_a_match(other, 1).exact.unwrap(), "{other} {others}");
        }
    }
}

#[test]
fn racer_fits_a_card_and_beats_chase_as_its_file_says() {
    let share = race("", &players("racer chase"), 0).unwrap().by_player[0].exact.unwrap();
    assert_close(share, 0.5698, 0.00005);
    assert_eq!(Card::new(&player("racer"), &Rules::default()).unwrap().rules.len(), 12);
}

#[test]
fn what_cannot_be_solved_is_still_simulated() {
    let table = [watchful(), player("chase"), Player::planner()];
    let results = race("race_to = 20", &table, 100).unwrap();
    assert!(results.why_not_exact.unwrap().contains("solved for 2 players, not 3"));
    assert_close(results.by_player.iter().filter_map(|share| share.value()).sum(), 1.0, 1e-12);
    assert!(race("race_to = 20", &table, 0).unwrap_err().to_string().contains("no exact figures"));
}

#[test]
fn a_run_that_is_stopped_before_it_has_any_figure_says_so() {
    let at_once = Watch::new(|progress| match progress.stage {
        Stage::Playing => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    let races = Races::new(Rules::default()).watch(at_once.clone());
    assert!(matches!(races.run(&players("planner chase chase")), Err(Error::Stopped)));
    assert_eq!(races.run(&players("chase chase")).unwrap().games, 0);
    let too_many_to_solve = players(&"chase greedy house ".repeat(30));
    let rounds = Rounds::new(Rules::default()).watch(at_once);
    assert!(matches!(rounds.run(&too_many_to_solve), Err(Error::Stopped)));
}

#[test]
fn matches_that_cannot_work_are_explained() {
    for (toml, rounds, table, expected) in [
        ("", 0, "chase chase", "limit of 1 to 100"),
        ("", 101, "chase chase", "limit of 1 to 100"),
        ("", 3, "chase", "at least 2 players"),
        ("ties = 'carry'", 3, "chase chase", "no pot to carry"),
        ("rolls = 'leader'", 3, "chase chase", "caps the others"),
        ("", 3, "chase chase optimal", "`planner` in place of `optimal`"),
    ] {
        let error = matches(toml, rounds, &players(table)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn chase_beats_greedy_as_often_as_is_known() {
    let results = race("", &players("chase greedy"), 50_000).unwrap();
    assert_close(results.by_player[0].exact.unwrap(), 0.638_987_625_861_612_6, 1e-12);
    assert_shares_agree(&results);
    assert_eq!(results.lengths.iter().map(|length| length.count).sum::<u64>(), 50_000);
}

#[test]
fn a_race_to_one_point_is_won_by_the_first_to_qualify() {
    let bust = 949_276_269_895_146.0 / 6u64.pow(21) as f64;
    for table in ["chase chase", "optimal chase"] {
        let results = race("race_to = 1", &players(table), 0).unwrap();
        assert_close(results.by_place[0].exact.unwrap(), 1.0 / (1.0 + bust), 1e-12);
        let turns =
            results.lengths.iter().map(|length| length.value as f64 * length.share.exact.unwrap());
        assert_close(turns.sum(), 1.0 / (1.0 - bust), 1e-7);
    }
}

#[test]
fn races_that_cannot_work_are_explained() {
    let hopeless = vec![Player::from_keep("hopeless", "keep all").unwrap(); 2];
    for (toml, table, expected) in [
        ("wins = 'low'", players("chase chase"), "lowest score wins"),
        ("rolls = 'leader'", players("chase chase"), "no first seat"),
        ("values = [0, 0, 0, 0, 0, 0]", players("chase chase"), "never end"),
        ("qualifiers = [1, 1, 1, 1, 1]\nrace_to = 10000", hopeless, "never end"),
        ("", players("optimal chase chase"), "solved for 2 players"),
        ("race_to = 301", players("optimal chase"), "limit of a race to 300"),
    ] {
        assert!(race(toml, &table, 10).err().unwrap().to_string().contains(expected), "{toml}");
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn simulated_games_agree_with_the_exact_ones(
        (rules, contest) in any_contest(),
        mut table in prop::collection::vec(any_entrant(), 2..=4),
        rotate: bool,
    ) {
        if plan(&rules, contest, rotate, &table, 1).why_not_exact().is_some() {
            table.truncate(2);
        }
        let best_first = [Player::optimal(), table[1].clone()];
        let all = shares(&plan(&rules, contest, rotate, &table, 12_000));
        let pair = shares(&plan(&rules, contest, rotate, &table[..2], 0));
        let duel = shares(&plan(&rules, contest, rotate, &best_first, 12_000));
        prop_assert!(duel[0].exact.unwrap() >= pair[0].exact.unwrap() - 1e-12);
        for shares in [all, duel] {
            assert_close(shares.iter().filter_map(|share| share.exact).sum(), 2.0, 1e-11);
            for share in shares {
                assert_agrees(share);
            }
        }
    }
}
