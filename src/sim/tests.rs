//! What holds for every simulation, whatever the threads and the kernel.

use proptest::prelude::*;

use super::compare::{CompareSimulation, Targets};
use super::dealing::{Dealer, Shoe, Stream};
use super::round::stepped;
use super::{Control, Kernel, Simulation, Tally, run};
use crate::game::{Contest, Rules};
use crate::question::compare::ComparePlan;
use crate::question::contest_plan::ContestPlan;
use crate::question::round::RoundPlan;
use crate::testing::{any_player, any_table_rules, assert_close, player, players, rules, seeded};
use crate::{Player, Watch};

fn assert_same_everywhere<S: Simulation<Tally: PartialEq + std::fmt::Debug>>(simulation: &S) {
    let expected = run(simulation, &Control::new(3)).unwrap();
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for kernel in Kernel::available() {
            let control = Control { kernel, ..Control::new(3) };
            assert_eq!(pool.install(|| run(simulation, &control)).unwrap(), expected);
        }
    }
    assert_eq!(expected.count(), simulation.total());
    assert_ne!(run(simulation, &Control::new(4)).unwrap(), expected);
}

fn comparison(
    rules: &Rules,
    players: &[Player],
    targets: &Targets<Player>,
    turns: u64,
) -> CompareSimulation {
    ComparePlan::new(rules, players, targets, turns, &Watch::default()).unwrap().game
}

#[test]
fn counts_are_the_same_on_any_threads_and_kernel() {
    let rules = rules("bust_pays = 1\nties = 'split'");
    let table = players("greedy target-aware optimal");
    let watch = Watch::default();
    assert_same_everywhere(&comparison(&rules, &table, &Targets::None, 100_003));
    assert_same_everywhere(&comparison(&rules, &table, &Targets::SetBy(player("chase")), 600_003));

    let rotating = RoundPlan::new(&rules, &table, true, 20_003, &watch).unwrap();
    assert_same_everywhere(&rotating.game);
    let played_off =
        RoundPlan::new(&Rules::default(), &table[..2], false, 300_003, &watch).unwrap();
    assert_same_everywhere(&played_off.game);
    for contest in [Contest::race(&rules), Contest::match_of(&rules, 3)] {
        let plan = ContestPlan::new(&rules, contest, true, &table[..2], 10_003, &watch).unwrap();
        assert_same_everywhere(&plan.game);
    }
}

#[test]
fn a_strategy_counts_the_same_among_many_others() {
    let targets = Targets::SetBy(player("chase"));
    let tally = |names: &str| {
        let game = comparison(&Rules::default(), &players(names), &targets, 300_003);
        run(&game, &Control::new(3)).unwrap()
    };
    let pair = tally("greedy house");
    let many = tally(&"greedy house ".repeat(7));
    assert_eq!(many.turns, 300_003);
    assert_eq!(many.players[12..], pair.players);
}

/// One player's payouts, added up.
#[derive(Clone, Default)]
struct Sums {
    pot_shares: f64,
    nets: f64,
    squared_nets: f64,
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_kernel_pays_what_stepped_rounds_pay(
        toml in any_table_rules(),
        table in prop::collection::vec(prop_oneof![3 => any_player(), 1 => Just(Player::optimal())], 2..=4),
        rotate: bool,
        rounds in 1..1500u64,
        seed: u64,
    ) {
        let plan = RoundPlan::new(&rules(&toml), &table, rotate, rounds, &Watch::default());
        let game = plan.unwrap().game;
        let mut shoe = Shoe::new(Control::new(seed).dealer());
        let mut sums = vec![Sums::default(); table.len()];
        for block in 0..game.blocks() {
            shoe.start(Stream::PLAYERS, block);
            let sitting = game.sitting(block);
            for round in stepped::play(&game, &mut shoe, sitting, &mut |_, _, dealt| dealt.stepped(&game.rules)).unwrap() {
                for (seat, payout) in round.payouts().unwrap().into_iter().enumerate() {
                    let sums = &mut sums[game.player_in(seat, sitting)];
                    sums.pot_shares += payout.pot_share;
                    sums.nets += payout.net;
                    sums.squared_nets += payout.net * payout.net;
                }
            }
        }
        for kernel in Kernel::all_to_test() {
            let tally = game.play(Dealer { seed, kernel }, 0..game.blocks(), &|| Ok(())).unwrap();
            for (player, sums) in tally.players.iter().zip(&sums) {
                assert_close(player.pot_share.sum, sums.pot_shares, 1e-6);
                assert_close(player.net.sum, sums.nets, 1e-6);
                assert_close(player.net.squares, sums.squared_nets, 1e-6);
            }
        }
    }
}
