use proptest::prelude::*;

use crate::game::{Position, Round, Rules, Settlement, Ties, Turn};
use crate::question::round::{RoundPlan, RoundResults};
use crate::question::tournament::Tournament;
use crate::sim::Control;
use crate::testing::{
    any_player, any_table_rules, assert_agrees, assert_close, every_ending, player, players, rules,
    seeded,
};
use crate::{Error, Player};

fn play(toml: &str, table: &[Player], rounds: u64) -> crate::Result<RoundResults> {
    RoundPlan::new(&rules(toml), table, false, rounds, &Default::default())?.run(&Control::new(1))
}

#[derive(Clone, Copy, Default)]
struct Expected {
    share: f64,
    net: f64,
}

fn exact(toml: &str, names: &str) -> Vec<Expected> {
    let mut seats = Vec::new();
    for seat in play(toml, &players(names), 0).unwrap().seats {
        seats.push(Expected { share: seat.pot_share.exact.unwrap(), net: seat.net.exact.unwrap() });
    }
    seats
}

/// Keeps the first roll, under rules where that almost never qualifies.
fn hopeless(seats: usize) -> Vec<Player> {
    vec![Player::from_keep("hopeless", "keep all").unwrap(); seats]
}

/// The two-seat figures are from github.com/DavidSWu147/SolvingMidnight.
#[test]
fn pot_shares_are_the_known_ones() {
    assert_close(exact("ties = 'earlier'", "optimal optimal")[0].share, 0.497_732_729_9, 1e-10);
    assert_close(exact("ties = 'split'", "optimal optimal")[0].share, 0.460_307_742_4, 1e-10);
    assert_close(exact("ties = 'split'", "optimal chase")[0].share, 0.558_779_239_4, 1e-10);
    let known = [0.331_570_198_001_544_25, 0.334_214_900_999_228_07, 0.334_214_900_999_228_07];
    for (seat, share) in exact("", "greedy chase chase").iter().zip(known) {
        assert_close(seat.share, share, 1e-12);
    }
}

#[test]
fn tie_rules_favour_the_seat_that_they_name() {
    let ties = play("", &players("chase chase"), 0).unwrap().tie_rate.exact.unwrap();
    for (rule, share) in [
        ("earlier", 0.5 + ties / 2.0),
        ("later", 0.5 - ties / 2.0),
        ("split", 0.5),
        ("carry", 0.5),
        ("playoff", 0.5),
    ] {
        assert_close(exact(&format!("ties = '{rule}'"), "chase chase")[0].share, share, 1e-12);
    }
}

#[test]
fn side_payments_move_the_money_that_they_should() {
    let throws = 6u64.pow(21) as f64;
    let greedy_bust = 3_248_848_501_146_864.0 / throws;
    let chase_bust = 949_276_269_895_146.0 / throws;
    let greedy_24 = 1_400_003_491_919_008.0 / throws;
    let chase_24 = 991_245_919_792_950.0 / throws;
    let gain = |toml: &str| {
        exact(&format!("ties = 'split'\n{toml}"), "greedy chase")[0].net
            - exact("ties = 'split'", "greedy chase")[0].net
    };
    // A lone bust pays the other seat, and so does a lone midnight. When both have one it cancels.
    assert_close(gain("bust_pays = 3"), 3.0 * (chase_bust - greedy_bust), 1e-12);
    assert_close(gain("midnight_pays = 5"), 4.0 * (greedy_24 - chase_24), 1e-12);
}

#[test]
fn every_rule_of_the_turn_changes_it() {
    let bust_rate = |toml: &str| {
        play(toml, &players("chase chase"), 0).unwrap().seats[0].bust_rate.exact.unwrap()
    };
    assert_close(bust_rate("dice = 2\nqualifiers = [6]"), 125.0 / 216.0, 1e-15);
    assert_close(bust_rate("qualifiers = [2, 4]"), bust_rate(""), 1e-15);
    assert_eq!(bust_rate("qualifiers = []"), 0.0);
    let share = |toml: &str| exact(&format!("qualifiers = []\n{toml}"), "chase best-mean")[0].share;
    assert!(
        share("") > 0.4
            && share("wins = 'low'") < 0.01
            && share("values = [6, 5, 4, 3, 2, 1]") < 0.3
    );
}

#[test]
fn when_everybody_busts_they_tie() {
    let results =
        play("qualifiers = [1, 1, 1, 1, 1, 1]\nties = 'split'\nbust_pays = 2", &hopeless(3), 100)
            .unwrap();
    assert_eq!(results.tie_rate.value(), Some(1.0));
    for seat in results.seats {
        assert_eq!(seat.bust_rate.value(), Some(1.0));
        assert_close(seat.pot_share.value().unwrap(), 1.0 / 3.0, 1e-15);
        assert_close(seat.net.value().unwrap(), 0.0, 1e-15);
    }
}

#[test]
fn the_interval_of_a_net_covers_the_truth_when_pots_are_carried() {
    for (seats, rounds) in [(100, 50), (100, 1), (100, 300), (30, 60), (10, 25), (4, 10)] {
        let table = vec![player("chase"); seats];
        let round =
            RoundPlan::new(&rules("ties = 'carry'"), &table, false, rounds, &Default::default())
                .unwrap();
        let runs = 1000 / seats as u64;
        let results = (0..runs).flat_map(|seed| round.run(&Control::new(seed)).unwrap().seats);
        let nets = results.filter_map(|seat| seat.net.simulated);
        let covered = nets.filter(|net| (net.low..=net.high).contains(&0.0)).count();
        assert!(covered as f64 >= 0.94 * (runs as usize * seats) as f64, "{seats}: {covered}");
    }
}

#[test]
fn endless_ties_are_found() {
    let all_bust = "qualifiers = [1, 1, 1, 1, 1, 1]";
    let no_scores = "qualifiers = []\nvalues = [0, 0, 0, 0, 0, 0]";
    for (toml, table) in [
        (all_bust.to_owned(), hopeless(2)),
        (format!("{all_bust}\nties = 'carry'"), hopeless(2)),
        (no_scores.to_owned(), players("optimal chase")),
        (no_scores.to_owned(), hopeless(1000)),
        ("ties = 'carry'\nbust_pays = 1".to_owned(), vec![player("chase"); 1000]),
    ] {
        assert!(matches!(play(&toml, &table, 10), Err(Error::Endless { .. })), "{toml}");
    }
}

#[test]
fn the_simulation_itself_gives_up_on_endless_ties() {
    let mut round = RoundPlan::new(
        &rules("qualifiers = [1, 1, 1, 1, 1, 1]\nties = 'split'"),
        &hopeless(2),
        false,
        50,
        &Default::default(),
    )
    .unwrap();
    round.game.settlement = Settlement::new(&round.game.rules, Ties::Carry).unwrap();
    assert!(matches!(round.run(&Control::new(1)), Err(Error::Endless { .. })));
}

#[test]
fn a_huge_table_is_simulated_and_says_why_it_is_not_solved() {
    let round = RoundPlan::new(
        &Rules::default(),
        &vec![player("target-aware"); 1000],
        true,
        2000,
        &Default::default(),
    )
    .unwrap();
    let RoundResults { seats, why_not_exact, .. } = round.run(&Control::new(1)).unwrap();
    assert!(why_not_exact.unwrap().contains("400,000"));
    assert!(seats.iter().all(|seat| seat.pot_share.exact.is_none()));
    assert_close(seats.iter().filter_map(|seat| seat.pot_share.value()).sum(), 1.0, 1e-12);
}

#[test]
fn a_tournament_plays_each_pair_as_a_round() {
    let tournament = Tournament::new(Rules::default()).rounds(20_000).seed(1);
    let results = tournament.run(&players("greedy optimal chase")).unwrap();
    assert_eq!(results.ranking, [1, 2, 0]);
    assert_close(
        results.pairs[0].pot_share.exact.unwrap(),
        exact("", "greedy optimal")[0].share,
        1e-12,
    );
    for share in results.pairs.iter().map(|pair| pair.pot_share).chain(results.pot_shares) {
        assert_agrees(share);
    }
}

#[test]
fn two_players_with_one_label_are_two_players() {
    let table: Vec<Player> =
        players("greedy chase chase").into_iter().map(|bot| bot.with_label("bot")).collect();
    let first = &play("", &table, 0).unwrap().seats[0];
    assert_close(first.pot_share.exact.unwrap(), 0.331_570_198_001_544_25, 1e-12);
}

/// Each seat's share and net, from every way that a [`Round`] can be stepped.
fn by_stepping(rules: &Rules, table: &[Player]) -> Vec<Expected> {
    let start = Round::new(rules, table.len()).unwrap();
    let dice_to_roll = |round: &Round| round.turn().map(Turn::dice_to_roll);
    let choices = |round: &Round, position: &Position<'_>| {
        table[round.seat().unwrap()].choices(position).unwrap()
    };
    let mut seats = vec![Expected::default(); table.len()];
    for (round, chance) in every_ending(start, dice_to_roll, choices) {
        for (seat, payout) in seats.iter_mut().zip(round.payouts().unwrap()) {
            seat.share += chance * payout.pot_share;
            seat.net += chance * payout.net;
        }
    }
    seats
}

#[test]
fn the_exact_engine_agrees_with_a_stepped_round_under_every_tie_rule() {
    let wary = "keep all if bank_wins and after < 1\nkeep qualifiers if after != 1\notherwise keep highest";
    let table = [player("chase"), Player::from_keep("wary", wary).unwrap(), player("house")];
    // Fines make a carry's states too many for a quick test; the kernel's test has them.
    let paying = Ties::ALL.map(|ties| {
        format!("ties = '{ties}'\nbust_pays = {}\nmidnight_pays = 3", u8::from(ties != Ties::Carry))
    });
    let buying = ["playoff", "split", "earlier", "later"]
        .map(|ties| format!("ties = '{ties}'\nstakes = 'loser-pays'\nrolls = 'leader'"));
    for more in paying
        .into_iter()
        .chain(buying)
        .chain(["rolls = 3\nmust_keep = false\nin_order = true".to_owned()])
    {
        let toml = format!("dice = 2\nqualifiers = [1]\n{more}");
        let exact = play(&toml, &table, 0).unwrap().seats;
        for (seat, Expected { share, net }) in exact.iter().zip(by_stepping(&rules(&toml), &table))
        {
            assert_close(seat.pot_share.exact.unwrap(), share, 1e-8);
            assert_close(seat.net.exact.unwrap(), net, 1e-7);
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn simulated_rounds_agree_with_the_exact_ones_and_add_up(
        toml in any_table_rules(),
        rotate: bool,
        seed: u64,
        table in prop::collection::vec(prop_oneof![3 => any_player(), 1 => Just(Player::optimal())], 2..=4),
    ) {
        let results = RoundPlan::new(&rules(&toml), &table, rotate, 30_000, &Default::default())
            .unwrap()
            .run(&Control::new(seed))
            .unwrap();
        for figure in [
            |measure: crate::Measure| measure.value().unwrap(),
            |measure: crate::Measure| measure.exact.unwrap(),
        ] {
            assert_close(results.seats.iter().map(|seat| figure(seat.pot_share)).sum(), 1.0, 1e-11);
            assert_close(results.seats.iter().map(|seat| figure(seat.net)).sum(), 0.0, 1e-9);
        }
        for seat in &results.seats {
            assert_agrees(seat.pot_share);
            assert_agrees(seat.net);
            assert_agrees(seat.bust_rate);
        }
        for row in &results.best_scores {
            assert_agrees(row.share);
        }
        assert_agrees(results.tie_rate);
        assert_close(results.seats.iter().flat_map(|seat| &seat.evenings).sum(), 0.0, 1e-6);
        prop_assert_eq!(results.seats[0].evenings.len(), 600);
    }

    #[test]
    fn optimal_does_at_least_as_well_as_anybody_in_its_seat(
        toml in any_table_rules(),
        mut table in prop::collection::vec(any_player(), 3),
        seat in 0..3usize,
    ) {
        let result = |table: &[Player]| {
            let own = &play(&toml, table, 0).unwrap().seats[seat];
            if toml.contains("carry") { own.pot_share } else { own.net }.exact.unwrap()
        };
        let before = result(&table);
        table[seat] = Player::optimal();
        prop_assert!(result(&table) >= before - 1e-11);
    }
}
