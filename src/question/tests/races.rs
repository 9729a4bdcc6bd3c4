use proptest::prelude::*;

use crate::Player;
use crate::question::race::{RacePlan, RaceResults};
use crate::sim::Control;
use crate::testing::{any_player, any_rules, assert_agrees, assert_close, players, rules, seeded};

fn race(toml: &str, table: &[Player], games: u64) -> crate::Result<RaceResults> {
    RacePlan::new(&rules(toml), table, games, &Default::default())?.run(&Control::new(1))
}

#[test]
fn chase_beats_greedy_as_often_as_is_known() {
    let results = race("", &players("chase greedy"), 50_000).unwrap();
    assert_close(results.by_player[0].exact.unwrap(), 0.638_987_625_861_612_6, 1e-12);
    results.by_player.into_iter().chain(results.by_place).for_each(assert_agrees);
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
        toml in any_rules(),
        goal in 1..25,
        table in prop::collection::vec(any_player(), 2..=4),
    ) {
        let toml = format!("{}race_to = {goal}", toml.replace("low", "high").replace("'leader'", "2"));
        let duel = [Player::optimal(), table[1].clone()];
        let [all, pair, duel] =
            [&table[..], &table[..2], &duel].map(|table| race(&toml, table, 10_000).unwrap());
        prop_assert!(duel.by_player[0].exact.unwrap() >= pair.by_player[0].exact.unwrap() - 1e-12);
        for results in [all, duel] {
            assert_close(results.by_player.iter().filter_map(|rate| rate.exact).sum(), 1.0, 1e-12);
            results.by_player.into_iter().chain(results.by_place).for_each(assert_agrees);
        }
    }
}
