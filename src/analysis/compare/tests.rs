use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prelude::*;

use super::{Compared, Contest, Figure};
use crate::analysis::Gap;
use crate::game::{Rank, Rules};
use crate::sim::compare::Targets;
use crate::sim::{self, Control, Tally};
use crate::testing::{
    any_player, any_rules, assert_agrees, assert_close, player, players, rules, seeded,
};
use crate::{Comparison, Dice, Player, Position, Strategy as Plays};

fn after_chase(names: &str, turns: u64) -> Contest {
    Contest::new(
        &Rules::default(),
        &players(names),
        &Targets::SetBy(player("chase")),
        turns,
        &Default::default(),
    )
    .unwrap()
}

fn run(contest: &Contest, seed: u64) -> Compared {
    contest.run(&Control::new(seed), sim::Jobs::FULL, |_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn win_shares_after_chase_are_the_known_ones() {
    let compared = run(&after_chase("greedy chase optimal target-aware expert", 0), 1);
    let shares: Vec<f64> =
        compared.summaries.iter().map(|summary| summary.win_share.exact.unwrap()).collect();
    for (share, known) in shares.iter().zip([0.480_203_069_548_550_5, 0.5, 0.600_549_588_803_886_6])
    {
        assert_close(*share, known, 1e-12);
    }
    assert_close(compared.ceiling, shares[2], 1e-12);
    assert!(shares[3] >= 0.58 && shares[4] >= 0.599, "{shares:?}");
}

#[test]
fn intervals_cover_the_truth_about_95_times_in_100() {
    for (turns, least, most) in [(2000, 0.93, 0.97), (20, 0.92, 1.0), (1, 0.92, 1.0)] {
        let contest = after_chase("greedy target-aware", turns);
        let mut covered = [0; 8];
        for seed in 0..1000 {
            let compared = run(&contest, seed);
            let figures = Figure::ALL.map(|figure| figure.of(&compared.summaries[0]));
            for (hits, measure) in covered
                .iter_mut()
                .zip(figures.into_iter().chain(compared.differences.iter().map(|row| row.measure)))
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
    let contest = after_chase("greedy chase", 10_000);
    let mut tally = sim::run(&contest.game, &Control::new(1)).unwrap();
    let small = contest.results(&tally);
    (0..29).for_each(|_| tally.merge(tally.clone()));
    let large = contest.results(&tally);
    assert_eq!(
        large.scores.iter().filter(|row| row.player == 0).map(|row| row.count).sum::<u64>(),
        10_000 << 29
    );
    let [small, large] =
        [small, large].map(|compared| compared.differences[0].measure.simulated.unwrap());
    assert_close(large.value, small.value, 1e-12);
    assert_close(small.margin() / large.margin() / 2f64.powf(14.5), 1.0, 0.05);
}

#[test]
fn a_strategy_is_level_with_itself() {
    let compared = run(&after_chase("house house", 5000), 1);
    assert_eq!(compared.summaries[1].strategy, "house #2");
    assert!(
        compared
            .differences
            .iter()
            .all(|row| row.measure.value() == Some(0.0) && row.measure.gap() == Gap::None)
    );
}

#[test]
fn precision_stops_soon_after_it_is_reached() {
    let until_precise = |names| {
        let mut contest = after_chase(names, 10_000_000);
        contest.stop_at_precision(0.002);
        run(&contest, 1)
    };
    let compared = until_precise("greedy chase target-aware");
    assert_eq!(compared.turns, until_precise("chase target-aware greedy").turns);
    assert!((0.0018..=0.002).contains(&compared.margin), "{}", compared.margin);
}

#[test]
fn a_fixed_target_follows_the_tie_rule() {
    let share = |ties: &str| {
        let rules = rules(&format!("ties = '{ties}'"));
        let contest = Contest::new(
            &rules,
            &players("greedy"),
            &Targets::Fixed(Rank(25)),
            0,
            &Default::default(),
        )
        .unwrap();
        let summary = &run(&contest, 1).summaries[0];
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
        let contest = Contest::new(
            &rules(&toml),
            &[own, Player::optimal()],
            &Targets::SetBy(opponent),
            100_000, &Default::default())
        .unwrap();
        let compared = run(&contest, seed);
        compared.summaries.iter().for_each(|summary| {
            Figure::ALL.into_iter().for_each(|figure| assert_agrees(figure.of(summary)))
        });
        compared.differences.iter().for_each(|row| assert_agrees(row.measure));
        prop_assert!(compared.summaries[0].win_share.exact.unwrap() <= compared.ceiling + 1e-12);
    }
}
