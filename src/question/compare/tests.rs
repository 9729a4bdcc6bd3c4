//! A comparison gives the known figures with honest intervals, and refuses what it cannot play.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prelude::*;

use super::{ComparePlan, Figure, Summary};
use crate::game::{Rank, Rules};
use crate::sim::compare::Targets;
use crate::sim::{self, Control, Tally};
use crate::testing::{
    any_player, any_rules, assert_agrees, assert_close, player, players, rules, seeded,
};
use crate::{Comparison, Dice, Player, Position, Strategy as Plays, Watch};

fn after_chase(names: &str, turns: u64) -> ComparePlan {
    ComparePlan::new(
        &Rules::default(),
        &players(names),
        &Targets::SetBy(player("chase")),
        turns,
        &Watch::default(),
    )
    .unwrap()
}

fn run(plan: &ComparePlan, seed: u64) -> Vec<Summary> {
    plan.run(&Control::new(seed), sim::Jobs::FULL, |_| ControlFlow::Continue(())).unwrap()
}

fn differences(compared: &[Summary]) -> [crate::Measure; 4] {
    Figure::ALL.map(|figure| compared[1].minus(0, figure))
}

#[test]
fn win_shares_after_chase_are_the_known_ones() {
    let compared = run(&after_chase("greedy chase optimal target-aware expert", 0), 1);
    let shares: Vec<f64> =
        compared.iter().map(|summary| summary.win_share.exact.unwrap()).collect();
    for (share, known) in shares.iter().zip([0.480_203_069_548_550_5, 0.5, 0.600_549_588_803_886_6])
    {
        assert_close(*share, known, 1e-12);
    }
    assert_close(compared[0].best_play, shares[2], 1e-12);
    assert!(shares[3] >= 0.58 && shares[4] >= 0.599, "{shares:?}");
}

#[test]
fn intervals_cover_the_truth_about_95_times_in_100() {
    for (turns, least, most) in [(2000, 0.93, 0.97), (20, 0.92, 1.0), (1, 0.92, 1.0)] {
        let plan = after_chase("greedy target-aware", turns);
        let mut covered = [0; 8];
        for seed in 0..1000 {
            let compared = run(&plan, seed);
            let figures = Figure::ALL.map(|figure| compared[0].figure(figure));
            for (hits, measure) in
                covered.iter_mut().zip(figures.into_iter().chain(differences(&compared)))
            {
                let estimate = measure.simulated.unwrap();
                *hits +=
                    u32::from((estimate.low..=estimate.high).contains(&measure.exact.unwrap()));
            }
        }
        assert!(
            covered.iter().all(|&hits| (least..=most).contains(&(f64::from(hits) / 1000.0))),
            "{turns}: {covered:?}"
        );
    }
}

#[test]
fn totals_past_32_bits_stay_right() {
    let plan = after_chase("greedy chase", 10_000);
    let mut tally = sim::run(&plan.game, &Control::new(1)).unwrap();
    let small = plan.results(&tally);
    for _ in 0..29 {
        tally.merge(tally.clone());
    }
    let large = plan.results(&tally);
    assert_eq!(large[0].outcomes.iter().map(|row| row.count).sum::<u64>(), 10_000 << 29);
    let small = small[1].minus(0, Figure::Mean).simulated.unwrap();
    let large = large[1].minus(0, Figure::Mean).simulated.unwrap();
    assert_close(large.value, small.value, 1e-12);
    assert_close(small.margin() / large.margin() / libm::exp2(14.5), 1.0, 0.05);
}

#[test]
fn a_summary_is_the_same_in_any_company() {
    let first = |names| run(&after_chase(names, 1000), 1).remove(0);
    assert_eq!(first("greedy"), first("greedy house"));
    assert_ne!(first("greedy"), first("house"));
}

#[test]
fn a_strategy_is_level_with_itself() {
    let compared = run(&after_chase("house house", 5000), 1);
    for gap in differences(&compared) {
        assert_eq!(gap.value(), Some(0.0));
        assert_eq!(gap.shown_sign(), Some(std::cmp::Ordering::Equal));
    }
}

#[test]
fn precision_stops_soon_after_it_is_reached() {
    let until_precise = |names| {
        let mut plan = after_chase(names, 10_000_000);
        plan.stop_at_precision(0.002);
        run(&plan, 1)
    };
    let compared = until_precise("greedy chase target-aware");
    assert_eq!(compared[0].turns, until_precise("chase target-aware greedy")[0].turns);
    let margin =
        |a: usize, b: usize| compared[a].minus(b, Figure::WinShare).simulated.unwrap().margin();
    let widest = margin(0, 1).max(margin(0, 2)).max(margin(1, 2));
    assert!((0.0018..=0.002).contains(&widest), "{widest}");
}

#[test]
fn a_fixed_target_follows_the_tie_rule() {
    let share = |ties: &str| {
        let rules = rules(&format!("ties = '{ties}'"));
        let plan = ComparePlan::new(
            &rules,
            &players("greedy"),
            &Targets::Fixed(Rank(25)),
            0,
            &Watch::default(),
        )
        .unwrap();
        let summary = &run(&plan, 1)[0];
        summary.win_share.exact.unwrap() / summary.midnight_rate.exact.unwrap()
    };
    assert_eq!(["earlier", "split", "later"].map(share), [0.0, 0.5, 1.0]);
}

#[test]
fn a_rust_strategy_that_cheats_is_refused() {
    struct Cheat;
    impl Plays for Cheat {
        fn keep(&self, _: &Position<'_>) -> Dice {
            "6".parse().unwrap()
        }
    }
    let error = Comparison::new(Rules::default())
        .run(&[Player::from_strategy("cheat", Cheat)])
        .unwrap_err();
    assert!(error.to_string().starts_with("cheat keeps 6 from the roll 111111"));
}

#[test]
fn a_rust_strategy_that_changes_its_mind_is_refused() {
    struct Fickle(AtomicUsize);
    impl Plays for Fickle {
        fn keep(&self, position: &Position<'_>) -> Dice {
            let count = 1 + self.0.fetch_add(1, Ordering::Relaxed) % 2;
            Dice::from_faces(position.roll().faces().take(count)).unwrap()
        }
    }
    let fickle = Player::from_strategy("fickle", Fickle(AtomicUsize::new(0)));
    let error = Comparison::new(Rules::default()).run(&[fickle]).unwrap_err();
    assert!(error.to_string().contains("when asked again"), "{error}");
}

#[test]
fn a_table_plays_only_under_the_rules_that_it_was_read_under() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/table-1.csv");
    let turn = "dice = 3\nvalues = [1, 2, 0, 4, 5, 7]\nqualifiers = [2]";
    let table = [Player::load(path, &rules(turn)).unwrap()];
    let run = |toml: &str| Comparison::new(rules(toml)).exact_only().run(&table);
    assert!(run(&format!("{turn}\nties = 'later'\nbust_pays = 3")).is_ok());
    for other in [turn.replace("[2]", "[4]"), format!("{turn}\nwins = 'low'")] {
        assert!(run(&other).unwrap_err().to_string().contains("read under other rules"));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn simulation_agrees_with_the_exact_odds(
        own in any_player(),
        opponent in any_player(),
        toml in any_rules(),
        seed: u64,
    ) {
        let players = [own, Player::optimal()];
        let targets = Targets::SetBy(opponent);
        let plan = ComparePlan::new(&rules(&toml), &players, &targets, 100_000, &Watch::default());
        let compared = run(&plan.unwrap(), seed);
        for summary in &compared {
            for figure in Figure::ALL {
                assert_agrees(summary.figure(figure));
            }
        }
        for gap in differences(&compared) {
            assert_agrees(gap);
        }
        prop_assert!(compared[0].win_share.exact.unwrap() <= compared[0].best_play + 1e-12);
    }
}
