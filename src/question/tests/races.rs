use proptest::prelude::*;

use crate::question::race::{RacePlan, RaceResults};
use crate::sim::Control;
use crate::testing::{
    any_player, any_race_rules, assert_agrees, assert_close, every_ending, players, rules, seeded,
};
use crate::{Advisor, Measure, Player, Position, Race, Rules, Turn};

fn race(toml: &str, table: &[Player], games: u64) -> crate::Result<RaceResults> {
    RacePlan::new(&rules(toml), table, games, &Default::default())?.run(&Control::new(1))
}

fn assert_shares_agree(results: &RaceResults) {
    for &share in results.by_player.iter().chain(&results.by_place) {
        assert_agrees(share);
    }
}

/// Each seat's chance of winning, from every way that a [`Race`] can be stepped.
fn by_stepping(rules: &Rules, seated: &[Player]) -> Vec<f64> {
    let advisor_of = |seat: usize| {
        let plays_best = seated[seat].plays_like(&Player::optimal());
        plays_best.then(|| Advisor::new(rules.clone()).against(vec![seated[1 - seat].clone()]))
    };
    let advisors: Vec<Option<Advisor>> = (0..seated.len()).map(advisor_of).collect();
    let choices = |race: &Race, position: &Position<'_>| {
        let seat = race.seat().unwrap();
        let Some(advisor) = &advisors[seat] else { return seated[seat].choices(position).unwrap() };
        let totals = [race.totals()[seat], race.totals()[1 - seat]];
        vec![(advisor.advise_in_race(position, totals).unwrap()[0].keep, 1.0)]
    };
    let start = Race::new(rules, seated.len()).unwrap();
    let mut wins = vec![0.0; seated.len()];
    for (race, chance) in every_ending(start, |race| race.turn().map(Turn::dice_to_roll), choices) {
        for (wins, payout) in wins.iter_mut().zip(race.payouts().unwrap()) {
            *wins += chance * payout.pot_share;
        }
    }
    wins
}

#[test]
fn the_exact_engine_agrees_with_a_stepped_race() {
    let bold = "keep all if bank_wins\nkeep qualifiers if chance(60)\notherwise keep highest";
    let bold = Player::from_keep("bold", bold).unwrap();
    let chase = players("chase").remove(0);
    for (goal, table) in [
        (9, vec![bold.clone(), chase.clone()]),
        (4, vec![chase.clone(), bold.clone(), chase.clone()]),
        (8, vec![Player::optimal(), bold]),
        (7, vec![Player::optimal(), Player::optimal()]),
    ] {
        let toml =
            format!("dice = 2\nqualifiers = [1]\nrolls = 2\nmust_keep = false\nrace_to = {goal}");
        let count = table.len();
        let mut by_player = vec![0.0; count];
        let mut by_place = vec![0.0; count];
        for starter in 0..count {
            let mut seated = table.clone();
            seated.rotate_left(starter);
            for (place, wins) in by_stepping(&rules(&toml), &seated).into_iter().enumerate() {
                by_player[(starter + place) % count] += wins / count as f64;
                by_place[place] += wins / count as f64;
            }
        }
        let exact = race(&toml, &table, 0).unwrap();
        let exact: Vec<Measure> = [exact.by_player, exact.by_place].concat();
        for (exact, stepped) in exact.iter().zip([by_player, by_place].concat()) {
            assert_close(exact.exact.unwrap(), stepped, 1e-8);
        }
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
    #![proptest_config(seeded(16))]

    #[test]
    fn simulated_races_agree_with_the_exact_ones(
        toml in any_race_rules(),
        goal in 1..25,
        table in prop::collection::vec(any_player(), 2..=4),
    ) {
        let toml = format!("{toml}race_to = {goal}");
        let duel = [Player::optimal(), table[1].clone()];
        let all = race(&toml, &table, 10_000).unwrap();
        let pair = race(&toml, &table[..2], 0).unwrap();
        let duel = race(&toml, &duel, 10_000).unwrap();
        prop_assert!(duel.by_player[0].exact.unwrap() >= pair.by_player[0].exact.unwrap() - 1e-12);
        for results in [all, duel] {
            assert_close(results.by_player.iter().filter_map(|rate| rate.exact).sum(), 1.0, 1e-12);
            assert_shares_agree(&results);
        }
    }
}
