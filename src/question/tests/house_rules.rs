//! Roll limits, the leader's cap, a loser who pays, and Ship, Captain and Crew.

use std::ops::ControlFlow;

use proptest::prelude::*;

use crate::exact::{Payoff, Solver};
use crate::game::{Holding, Situation};
use crate::testing::{
    any_player, any_rules, assert_agrees, assert_close, player, players, rules, seeded,
};
use crate::{
    Comparison, Export, Goal, Log, Player, Position, Review, Rounds, Rules, SeatResult, Summary,
    Table, Turn,
};

fn solo(rules: &Rules, player: Player) -> Summary {
    let summary =
        Comparison::new(rules.clone()).turns(100_000).seed(1).run(&[player]).unwrap().remove(0);
    assert_agrees(summary.mean);
    summary
}

fn seats(toml: &str, names: &str) -> Vec<SeatResult> {
    let seats = Rounds::new(rules(toml)).rounds(50_000).seed(1).run(&players(names)).unwrap().seats;
    for seat in &seats {
        assert_agrees(seat.net);
    }
    seats
}

#[test]
fn limited_turns_have_the_known_figures() {
    let three = rules("rolls = 3");
    let ship = Rules::load("ship-captain-crew").unwrap();
    for (rules, name, mean) in [
        (&rules("rolls = 2"), "best-mean", 12.010_702_534_477),
        (&three, "best-mean", 15.578_243_219_394),
        (&three, "chase", 14.704_505_431_952),
        (&ship, "best-mean", 4.316_351_145_399),
        (&ship, "ship-captain-crew", 4.316_351_145_399),
    ] {
        assert_close(solo(rules, player(name)).mean.exact.unwrap(), mean, 1e-11);
    }
    for (rules, chance) in [(three, 0.872_472_715_223), (ship, 0.539_975_107_999)] {
        let qualifying = Payoff::qualifying(&rules);
        assert_close(
            Solver::new(&rules).solve(&qualifying).odds.average(&qualifying),
            chance,
            1e-11,
        );
    }
}

#[test]
fn six_rolls_are_plain_midnight_and_one_is_keeping_everything() {
    for name in ["house", "human"] {
        assert_eq!(
            solo(&rules("rolls = 6"), player(name)).mean,
            solo(&Rules::default(), player(name)).mean
        );
    }
    let all = solo(&Rules::default(), Player::from_keep("all", "keep all").unwrap());
    assert_eq!(solo(&rules("rolls = 1"), player("house")).mean, all.mean);
}

#[test]
fn the_leaders_cap_gives_the_first_seat_its_known_share() {
    let toml = "rolls = 'leader'\nties = 'split'";
    for (name, share) in [("chase", 0.552_813_400_195), ("optimal", 0.640_751_046_904)] {
        assert_close(
            seats(toml, &format!("{name} {name}"))[0].pot_share.exact.unwrap(),
            share,
            1e-11,
        );
        let second = Comparison::new(rules(toml))
            .against(player(name))
            .turns(50_000)
            .seed(1)
            .run(&players(name))
            .unwrap()[0]
            .win_share;
        assert_close(second.exact.unwrap(), 1.0 - share, 1e-11);
        assert_agrees(second);
    }
}

#[test]
fn losers_pay_what_is_known_and_between_two_it_is_an_ordinary_round() {
    for (names, nets) in [
        ("greedy chase chase", [-0.119_059_791_693, 0.059_529_895_846, 0.059_529_895_846]),
        ("optimal optimal optimal", [-0.106_970_403_975, -0.004_111_715_615, 0.111_082_119_59]),
    ] {
        for (seat, net) in seats("stakes = 'loser-pays'\nties = 'split'", names).iter().zip(nets) {
            assert_close(seat.net.exact.unwrap(), net, 1e-10);
            assert_close(seat.pays.exact.unwrap(), (1.0 - net) / 3.0, 1e-10);
            assert_agrees(seat.pays);
        }
    }
    for ties in ["playoff", "earlier"] {
        let net = |stakes| {
            seats(&format!("stakes = '{stakes}'\nties = '{ties}'"), "optimal house")[0].net
        };
        assert_close(net("loser-pays").minus(net("pot")).exact.unwrap(), 0.0, 1e-12);
        assert_eq!(net("loser-pays").value(), net("pot").value());
    }
}

#[test]
fn a_file_may_count_rolls_under_any_rules_and_keep_its_own_name_for_them() {
    let text = "keep all if roll_number == 3\nkeep qualifiers\nkeep 6s if qualified\n\
                otherwise keep highest";
    let counting = Player::from_keep("bot", text).unwrap();
    assert_close(solo(&Rules::default(), counting).mean.exact.unwrap(), 14.704_505_431_952, 1e-11);
    let own = Player::from_keep(
        "bot",
        "param rolls_left = 9 in 0..9\nkeep all if rolls_left == 9\nkeep lowest",
    )
    .unwrap();
    assert_close(solo(&Rules::default(), own).mean.exact.unwrap(), 6.147_548_010_974, 1e-11);
}

#[test]
fn qualifiers_in_order_allow_only_the_next_or_everything() {
    let ship = Rules::load("ship-captain-crew").unwrap();
    let position = Position::new(&ship, "".parse().unwrap(), "66542".parse().unwrap()).unwrap();
    let keeps = |position: Position<'_>| {
        position.keeps().iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
    };
    assert_eq!(keeps(position), ",6,56,456,2456,4566,24566");
    assert_eq!(keeps(position.with_roll_number(3).unwrap()), "24566");
    assert!(
        position.with_roll_number(4).is_err()
            && Position::new(&ship, "5".parse().unwrap(), "6642".parse().unwrap()).is_err()
    );
}

const CARGO_TOGETHER: &str = "dice = 5\nqualifiers = [6, 5, 4]\nrolls = 3\nmust_keep = false\nin_order = true\ntogether = true";

#[test]
fn cargo_that_goes_together_has_its_known_best_mean() {
    let best = solo(&rules(CARGO_TOGETHER), player("best-mean"));
    assert_close(best.mean.exact.unwrap(), 4.084_579_617, 1e-9);
}

#[test]
fn scoring_dice_that_go_together_are_kept_only_with_everything() {
    let cargo = rules(CARGO_TOGETHER);
    let mut turn = Turn::new(&cargo);
    let keeps = turn.roll("66542".parse().unwrap()).unwrap().keeps();
    let keeps: Vec<String> = keeps.iter().map(ToString::to_string).collect();
    assert_eq!(keeps, ["", "6", "56", "456", "24566"]);
    let error = turn.keep("4566".parse().unwrap()).unwrap_err().to_string();
    assert!(error.contains("keep only missing qualifiers, or keep everything"), "{error}");
    assert!(Position::new(&cargo, "4566".parse().unwrap(), "2".parse().unwrap()).is_err());
    assert!(cargo.changes().contains(&"scoring dice kept all together".to_owned()));
}

#[test]
fn a_keep_file_puts_scoring_dice_back_unless_it_has_taken_them_all() {
    let midnight = rules("together = true");
    let bot = Player::from_keep("bot", "keep any if die >= 4\notherwise keep highest").unwrap();
    for (kept, roll, keep) in [
        ("", "124566", "4"),
        ("", "445566", "445566"),
        // It takes no qualifier, but must keep something.
        ("", "122356", "1"),
        // Nothing but everything is legal.
        ("1", "12356", "12356"),
    ] {
        let position = Position::new(&midnight, kept.parse().unwrap(), roll.parse().unwrap());
        assert_eq!(bot.keep(&position.unwrap()).unwrap().to_string(), keep, "{roll}");
    }
}

#[test]
fn a_qualifier_that_no_line_kept_is_put_down_to_none() {
    let together = rules("together = true");
    let bot = Player::from_keep("bot", "keep any if die >= 4\notherwise keep highest").unwrap();
    let reasons = bot.reasons(&together, Situation::SOLO);
    let lines = |roll: &str, keep: &str| -> Vec<usize> {
        let dice = reasons(Holding::START, roll.parse().unwrap(), keep.parse().unwrap());
        dice.into_iter().map(|(_, line)| line).collect()
    };
    assert_eq!(lines("124566", "4"), [1]);
    assert!(lines("122356", "1").is_empty());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_table_and_a_log_carry_what_the_rules_need(toml in any_rules(), own in any_player()) {
        let rules = rules(&toml);
        let export = Export::new(Table::new(rules.clone(), Goal::Win, players("best-mean")));
        let text = export.run(&own).unwrap().text;
        let table = [own, Player::from_table("copy", &text, &rules).unwrap(), Player::optimal()];
        let comparison =
            Comparison::new(rules.clone()).against(player("best-mean")).turns(300).seed(1);
        let mut csv = Vec::new();
        let keep_rows = |rows: &[u8]| {
            csv.extend(rows);
            ControlFlow::Continue(())
        };
        let results = comparison.run_logged(&table, keep_rows).unwrap();
        assert_close(results[1].mean.exact.unwrap(), results[0].mean.exact.unwrap(), 1e-10);
        let log = Log::new(&rules).add("log", &String::from_utf8(csv).unwrap()).unwrap();
        let best = Review::new().run(&log.only(&["optimal"]).unwrap()).unwrap().players.remove(0);
        prop_assert_eq!(best.loss.value, 0.0);
        assert_close(best.result, results[2].win_share.value().unwrap(), 1e-12);
    }
}
