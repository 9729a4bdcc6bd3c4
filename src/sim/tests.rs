use proptest::prelude::*;

use super::compare::Targets;
use super::dealing::{BLOCK, Deal, Dealer, Shoe, Stream};
use super::round::stepped;
use super::{Control, Kernel, PlayTable, Simulation, reference};
use crate::Player;
use crate::exact::{Payoff, Solver};
use crate::game::{Payout, Rank, Rules, Situation};
use crate::question::compare::ComparePlan;
use crate::question::race::RacePlan;
use crate::question::round::RoundPlan;
use crate::testing::{
    any_player, any_rules, any_table_rules, assert_close, player, players, rules, seeded,
};

fn assert_same_everywhere<G: Simulation<Tally: PartialEq + std::fmt::Debug>>(game: &G) {
    let expected = super::run(game, &Control::new(3)).unwrap();
    for (threads, kernel) in [1, 2, 7]
        .into_iter()
        .flat_map(|threads| Kernel::available().into_iter().map(move |kernel| (threads, kernel)))
    {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(
            pool.install(|| super::run(game, &Control { kernel, ..Control::new(3) })).unwrap(),
            expected
        );
    }
    assert_eq!(super::Tally::count(&expected), game.total());
    assert_ne!(super::run(game, &Control::new(4)).unwrap(), expected);
}

#[test]
fn counts_are_the_same_on_any_threads_and_kernel() {
    let (rules, table) =
        (rules("bust_pays = 1\nties = 'split'"), players("greedy target-aware optimal"));
    assert_same_everywhere(
        &ComparePlan::new(&rules, &table, &Targets::None, 100_003, &Default::default())
            .unwrap()
            .game,
    );
    assert_same_everywhere(
        &ComparePlan::new(
            &rules,
            &table,
            &Targets::SetBy(player("chase")),
            600_003,
            &Default::default(),
        )
        .unwrap()
        .game,
    );
    assert_same_everywhere(
        &RoundPlan::new(&rules, &table, true, 20_003, &Default::default()).unwrap().game,
    );
    assert_same_everywhere(
        &RoundPlan::new(&Rules::default(), &table[..2], false, 300_003, &Default::default())
            .unwrap()
            .game,
    );
    assert_same_everywhere(
        &RacePlan::new(&rules, &table[..2], 10_003, &Default::default()).unwrap().game,
    );
}

#[test]
fn a_strategy_counts_the_same_in_a_crowd() {
    let tally = |names: &str| {
        let (table, targets) = (players(names), Targets::SetBy(player("chase")));
        let plan =
            ComparePlan::new(&Rules::default(), &table, &targets, 300_003, &Default::default())
                .unwrap();
        super::run(&plan.game, &Control::new(3)).unwrap()
    };
    let (pair, crowd) = (tally("greedy house"), tally(&"greedy house ".repeat(7)));
    assert_eq!((crowd.turns, &crowd.players[12..]), (300_003, &pair.players[..]));
}

#[test]
fn plays_that_do_not_fit_the_table_are_still_played() {
    let rules = Rules::default();
    let solver = Solver::new(&rules);
    let odd_play = |number: usize| {
        solver
            .solve(&Payoff::new(&rules, |rank| {
                ((rank.index() + 3) * (number + 7) * 7919 % 1009) as f64
            }))
            .play
    };
    let plays = super::Plays::new(&rules, (0..300).map(odd_play));
    let table = PlayTable::new(&plays, 0..plays.len());
    assert!((1..plays.len()).contains(&table.expanded()), "{} fit", table.expanded());
    let mut deal = Deal::new();
    deal.deal(Control::new(1).dealer(), Stream::PLAYERS, 0);
    let (dice, mut ranks) = (deal.turns(5..BLOCK), [Rank::BUST; BLOCK - 5]);
    table.play_each(Kernel::fastest(), dice, |turn| turn % plays.len(), &mut ranks);
    for (turn, rank) in ranks.into_iter().enumerate() {
        assert_eq!(
            rank,
            reference::play_turn(&plays[turn % plays.len()], &rules, dice, turn, |_, _, _| {})
        );
    }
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
        let game = RoundPlan::new(&rules(&toml), &table, rotate, rounds, &Default::default()).unwrap().game;
        let (mut shoe, mut sums) = (Shoe::new(Control::new(seed).dealer()), vec![[0.0; 3]; table.len()]);
        for block in 0..game.blocks() {
            shoe.start(Stream::PLAYERS, block);
            let sitting = game.sitting(block);
            for round in stepped::play(&game, &mut shoe, sitting, &mut |_, _, _| {}).unwrap() {
                for (seat, Payout { pot_share, net, .. }) in round.payouts().unwrap().into_iter().enumerate() {
                    let sums = &mut sums[game.player_in(seat, sitting)];
                    *sums = [sums[0] + pot_share, sums[1] + net, sums[2] + net * net];
                }
            }
        }
        for kernel in Kernel::all_to_test() {
            let tally = game.play(Dealer { seed, kernel }, 0..game.blocks(), &|| Ok(())).unwrap();
            for (player, sums) in tally.players.iter().zip(&sums) {
                let found = [player.pot_share.sum, player.net.sum, player.net.squares];
                found.iter().zip(sums).for_each(|(&found, &sum)| assert_close(found, sum, 1e-6));
            }
        }
    }

    #[test]
    fn every_kernel_counts_what_the_plain_player_scores(
        table in prop::array::uniform2(any_player()),
        opponent in any_player(),
        solo: bool,
        toml in any_rules(),
        turns in 1..3000u64,
        seed: u64,
    ) {
        let rules = rules(&toml);
        let targets = if solo { Targets::None } else { Targets::SetBy(opponent.clone()) };
        let plan = ComparePlan::new(&rules, &table, &targets, turns, &Default::default()).unwrap();
        let opening = Situation::opening(1);
        let opponent = opponent.policy(&Solver::new(&rules), &[opening]).unwrap().unwrap();
        let opponent = super::PolicyTable::new(&opponent, &rules);

        let (mut ours, mut theirs) = (Deal::new(), Deal::new());
        let (mut counts, mut gaps) = (vec![vec![[0; 64]; rules.ranks().len()]; 2], [0.0; 4]);
        for turn in 0..turns as usize {
            if turn % BLOCK == 0 {
                ours.deal(Control::new(seed).dealer(), Stream::PLAYERS, (turn / BLOCK) as u64);
                theirs.deal(Control::new(seed).dealer(), Stream::OPPONENT, (turn / BLOCK) as u64);
            }
            let play = |player: &super::PolicyTable, situation, deal: &Deal| {
                let play = player.play_in(situation, deal.turns(0..BLOCK), turn % BLOCK);
                reference::finish_turn(play, &rules, deal.turns(0..BLOCK), turn % BLOCK, |_, _, _| {})
            };
            let first = (!solo).then(|| play(&opponent, opening, &theirs));
            let (target, cap) = (first.map(|all| rules.rank_of(all.kept)), first.filter(|_| rules.leader_caps()).map_or(0, |all| all.rolls));
            let ranks = [0, 1].map(|index| {
                rules.rank_of(play(&plan.game.players[index], Situation { cap, target, after: 0 }, &ours).kept)
            });
            (0..2).for_each(|index| {
                counts[index][target.unwrap_or_default().index()][ranks[index].index()] += 1
            });
            let [a, b] = ranks.map(|rank| {
                let halves = 2.0 * plan.game.ties.win_share(rank, target.unwrap_or(ranks[0]));
                [
                    rules.number(rank).into(),
                    (rank == Rank::BUST).into(),
                    (rank == rules.midnight()).into(),
                    halves,
                ]
            });
            for figure in 0..4 {
gaps[figure] += libm::pow(a[figure] - b[figure], 2.0);
}
        }
        for kernel in Kernel::all_to_test() {
            let tally =
                plan.game.play(Dealer { seed, kernel }, 0..plan.game.blocks(), &|| Ok(())).unwrap();
            prop_assert_eq!(
                [&tally.players[0], &tally.players[1]],
                [&counts[0], &counts[1]],
                "{:?}",
                kernel
            );
            let found = tally.gaps[0];
            prop_assert_eq!(
                [found.points, found.busts, found.midnights, found.half_wins].map(|gap| gap as f64),
                gaps
            );
        }
    }
}
