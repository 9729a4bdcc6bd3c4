use std::collections::HashMap;

use proptest::prelude::*;

use super::{Odds, Payoff, PolicyOdds, Solver};
use crate::Player;
use crate::game::{Dice, Face, Holding, Rules, Score, Situation, Turn};
use crate::testing::{any_keep_file, any_player, any_rules, assert_close, player, rules, seeded};

/// 6^21: every way that a turn's dice can fall.
const THROWS: f64 = 21_936_950_640_377_856.0;

fn solo_odds(player: &Player, rules: &Rules) -> Odds {
    let policy = player.policy(&Solver::new(rules), &[Situation::SOLO]).unwrap().unwrap();
    Odds::of_play(policy.play(Situation::SOLO), rules)
}

fn best(rules: &Rules, payoff: &Payoff) -> f64 {
    Solver::new(rules).solve(payoff).odds.average(payoff)
}

/// Offers a stepped turn every subset of every ordered throw.
fn brute_force(rules: &Rules, payoff: &Payoff, turn: &Turn, known: &mut HashMap<Turn, f64>) -> f64 {
    if let Some(score) = turn.score() {
        return payoff.of(rules.rank(score));
    }
    if let Some(&value) = known.get(turn) {
        return value;
    }
    let left = turn.dice_to_roll();
    let throws = 6usize.pow(left as u32);
    let mut total = 0.0;
    for throw in 0..throws {
        let mut best = f64::MIN;
        for subset in 0..1 << left {
            let mut next = turn.clone();
            next.roll(dice_of(throw, left, usize::MAX)).unwrap();
            if next.keep(dice_of(throw, left, subset)).is_ok() {
                best = best.max(brute_force(rules, payoff, &next, known));
            }
        }
        total += best;
    }
    known.insert(turn.clone(), total / throws as f64);
    total / throws as f64
}

/// A throw has a digit in base 6 for each of its dice, and a subset a bit for each that it takes.
fn dice_of(throw: usize, dice: usize, subset: usize) -> Dice {
    let taken = (0..dice).filter(|die| subset >> die & 1 == 1);
    Dice::from_faces(taken.map(|die| Face::ALL[throw / 6usize.pow(die as u32) % 6])).unwrap()
}

/// A separate calculation in whole numbers, which agrees with the percentages published in
/// github.com/jpecht/midnight-simulator. Bust first, then 4 to 24.
#[test]
fn greedy_and_chase_have_their_known_distributions() {
    let greedy: [u64; 22] = [
        3_248_848_501_146_864,
        79_097_326,
        2_085_872_998,
        23_410_300_922,
        159_207_971_881,
        776_675_298_140,
        3_113_477_266_255,
        10_933_138_082_470,
        33_046_415_103_733,
        84_924_490_491_351,
        189_473_516_357_100,
        391_368_235_747_518,
        718_865_196_868_000,
        1_148_000_236_693_070,
        1_614_347_751_532_719,
        2_091_878_195_903_487,
        2_721_854_802_835_431,
        2_574_910_739_950_466,
        2_297_497_398_859_775,
        1_877_116_161_273_474,
        1_529_807_431_805_868,
        1_400_003_491_919_008,
    ];
    let chase: [u64; 22] = [
        949_276_269_895_146,
        116_985_330,
        3_137_480_060,
        35_815_891_944,
        245_945_991_765,
        1_203_005_850_268,
        4_777_673_429_942,
        16_471_656_592_220,
        48_818_471_699_490,
        123_490_718_619_264,
        271_960_487_104_971,
        545_686_471_701_272,
        969_606_297_730_616,
        1_503_414_526_702_656,
        2_070_436_892_217_196,
        2_602_915_948_892_952,
        3_103_652_211_866_050,
        2_862_347_320_986_072,
        2_469_907_603_806_780,
        1_964_409_772_331_542,
        1_437_044_374_809_370,
        991_245_919_792_950,
    ];
    for (name, counts) in [("greedy", greedy), ("chase", chase)] {
        let odds = solo_odds(&player(name), &Rules::default());
        assert_eq!(odds.iter().count(), 22);
        for ((_, chance), count) in odds.iter().zip(counts) {
            assert_close(chance * THROWS / count as f64, 1.0, 1e-12);
        }
    }
}

/// From github.com/DavidSWu147/SolvingMidnight, and for Threes github.com/HighDiceRoller/icepool.
#[test]
fn the_solver_finds_the_published_optima() {
    let rules = Rules::default();
    let threes = Rules::load("threes").unwrap();
    assert_close(best(&rules, &Payoff::merit(&rules)), 18.676_337_195_8, 1e-10);
    assert_close(best(&threes, &Payoff::merit(&threes)), -6.253_978_525_9, 1e-10);
    for (points, count) in
        [(4, 20_987_674_370_482_710u64), (20, 13_700_150_941_076_635), (24, 2_193_468_217_968_196)]
    {
        let at_least =
            Payoff::new(&rules, |rank| f64::from(rank >= rules.rank(Score::Points(points))));
        assert_close(best(&rules, &at_least), count as f64 / THROWS, 1e-12);
    }
}

#[test]
fn three_sixes_beat_four_when_midnight_is_needed() {
    let rules = Rules::default();
    let solver = Solver::new(&rules);
    let midnight = Payoff::only(&rules, rules.midnight());
    let solution = solver.solve(&midnight);
    let chances = solver.outcomes(&solution, [&midnight]);
    let chance = |kept: &str| {
        chances[solver.hands().of(Holding::START.after(kept.parse().unwrap())).index()][0]
    };
    assert_close(chance("666"), 401.0 / 2592.0, 1e-15);
    assert_close(chance("6666"), 5.0 / 36.0, 1e-15);
    assert_eq!(solution.play.hold(Holding::START, "666623".parse().unwrap()).to_string(), "666");
}

#[test]
fn equally_good_keeps_are_decided_by_the_mean() {
    let rules = Rules::default();
    let odds = Solver::new(&rules).solve(&Payoff::new(&rules, |_| 0.3)).odds;
    assert_close(odds.average(&Payoff::number(&rules)), 18.676_337_195_8, 1e-10);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_solver_matches_brute_force_on_small_games(
        toml in any_rules(),
        dice in 2..=3,
        worth in prop::collection::vec(-1.0..1.0, 64),
    ) {
        let small =
            Rules::from_toml(&format!("dice = {dice}\n{}", toml.split_once('\n').unwrap().1));
        prop_assume!(small.is_ok());
        let rules = small.unwrap();
        let payoff = Payoff::new(&rules, |rank| worth[rank.index()]);
        let by_force = brute_force(&rules, &payoff, &Turn::new(&rules), &mut HashMap::new());
        assert_close(best(&rules, &payoff), by_force, 1e-12);
    }

    #[test]
    fn no_strategy_beats_the_solver(
        player in any_player(),
        toml in any_rules(),
        worth in prop::collection::vec(0.0..1.0, 64),
    ) {
        let rules = rules(&toml);
        for payoff in [Payoff::new(&rules, |rank| worth[rank.index()]), Payoff::merit(&rules)] {
            let solution = Solver::new(&rules).solve(&payoff);
            prop_assert!(
                solo_odds(&player, &rules).average(&payoff)
                    <= solution.odds.average(&payoff) + 1e-12
            );
            assert_close(
                Odds::of_play(&solution.play, &rules).average(&payoff),
                solution.odds.average(&payoff),
                1e-11,
            );
        }
    }

    #[test]
    fn the_quick_outlook_matches_the_policys(text in any_keep_file(), toml in any_rules()) {
        let player = Player::from_keep("bot", &text).unwrap();
        let rules = rules(&toml);
        let written = player.keep_file().unwrap();
        let situations: Vec<_> = Situation::all(&rules, &[0, 1, 2]);
        let quick = PolicyOdds::of_written(written, "bot", &rules, &situations, &Default::default()).unwrap();
        let full = PolicyOdds::of_policy(
            &player.policy(&Solver::new(&rules), &situations).unwrap().unwrap(),
            &rules,
        );
        for &situation in &situations {
            for rank in rules.ranks() {
                let expected = full.odds(situation).chance(rank);
                assert_close(quick.odds(situation).chance(rank), expected, 1e-13);
            }
        }
    }
}
