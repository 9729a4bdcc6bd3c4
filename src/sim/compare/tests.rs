//! A comparison's counts, on each kernel, against stepped [`Turn`]s with the same dice.
//!
//! The stepped side shares only the dice with the kernel. It compiles each strategy for one
//! situation at a time, draws a crowd's member itself, and takes the target and the cap from the
//! opponent's stepped turn.

use std::collections::HashMap;

use proptest::prelude::*;

use super::{CompareTally, Gaps, Pair, Targets};
use crate::exact::{Payoff, Solver};
use crate::game::{MOST_RANKS, Rank, Rules, Situation, Ties, Turn};
use crate::question::compare::ComparePlan;
use crate::sim::dealing::{BLOCK, Deal, Dealer, Stream, Throws, turns_in_block};
use crate::sim::reference::{SteppedTurn, step_turn};
use crate::sim::{Control, Kernel, Simulation};
use crate::strategy::{Policy, limits};
use crate::testing::{any_player, any_rules, player, players, rules, seeded};
use crate::{Player, Watch};

/// Takes one player's turns.
struct Stepper<'a> {
    player: &'a Player,
    solver: &'a Solver,
    policies: HashMap<Situation, Policy>,
}

impl<'a> Stepper<'a> {
    fn new(player: &'a Player, solver: &'a Solver) -> Self {
        Self { player, solver, policies: HashMap::new() }
    }

    fn step(&mut self, turn: &Turn, dice: Throws<'_>, place: usize) -> SteppedTurn {
        let situation = turn.situation;
        let policy = self.policies.entry(situation).or_insert_with(|| {
            let policy = self.player.policy(self.solver, &[situation]).unwrap();
            policy.unwrap_or_else(|| best_in_last_seat(self.solver, situation))
        });
        let (shares, members): (Vec<f64>, Vec<&Policy>) = policy.members().into_iter().unzip();
        let drawn =
            limits(shares.into_iter()).position(|limit| dice.chance(place).draw(0) <= limit);
        let play = members[drawn.unwrap()].play(situation);
        step_turn(turn.clone(), play, self.solver.rules(), dice, place).unwrap()
    }
}

fn best_in_last_seat(solver: &Solver, situation: Situation) -> Policy {
    let rules = solver.rules();
    let payoff = match situation.target {
        Some(target) => Payoff::beating(rules, target, rules.ties_or(Ties::Split)),
        None => Payoff::merit(rules),
    };
    let mut policy = Policy::default();
    policy.add(solver.under(situation.cap).solve(&payoff).play, [situation]);
    policy
}

/// The turn that the players take. Any opponent first takes its own, with these dice.
fn turn_to_take(
    rules: &Rules,
    targets: &mut Targets<Stepper<'_>>,
    dice: Throws<'_>,
    place: usize,
) -> Turn {
    let solo = Turn::new(rules);
    match targets {
        Targets::None => solo,
        Targets::Fixed(target) => solo.with_target(rules.score_at(*target)).unwrap(),
        Targets::SetBy(opponent) => {
            let first = opponent.step(&solo.clone().with_after(1).unwrap(), dice, place);
            let turn = solo.with_target(first.score).unwrap();
            if rules.leader_caps() { turn.with_cap(first.steps.len()).unwrap() } else { turn }
        }
    }
}

/// What one turn adds to a pair's gaps. A solo turn takes the baseline's rank for its target.
fn squared_gaps(rules: &Rules, baseline: Rank, other: Rank, target: Option<Rank>) -> Gaps {
    let ties = rules.ties_or(Ties::Split);
    let squared = |figure: &dyn Fn(Rank) -> u64| figure(baseline).abs_diff(figure(other)).pow(2);
    Gaps {
        points: squared(&|rank| rules.number(rank).into()),
        busts: squared(&|rank| (rank == Rank::BUST).into()),
        midnights: squared(&|rank| (rank == rules.midnight()).into()),
        half_wins: squared(&|rank| (2.0 * ties.win_share(rank, target.unwrap_or(baseline))) as u64),
    }
}

struct Case<'a> {
    rules: &'a Rules,
    players: &'a [Player],
    targets: Targets<Player>,
    turns: u64,
    seed: u64,
}

impl Case<'_> {
    fn stepped_tally(&self, pairs: &[Pair]) -> CompareTally {
        let rules = self.rules;
        let solver = Solver::new(rules);
        let mut steppers: Vec<Stepper<'_>> =
            self.players.iter().map(|player| Stepper::new(player, &solver)).collect();
        let mut targets = match &self.targets {
            Targets::None => Targets::None,
            Targets::Fixed(target) => Targets::Fixed(*target),
            Targets::SetBy(opponent) => Targets::SetBy(Stepper::new(opponent, &solver)),
        };
        let mut tally = CompareTally {
            turns: self.turns,
            players: vec![vec![[0; MOST_RANKS]; rules.ranks().len()]; self.players.len()],
            gaps: vec![Gaps::default(); pairs.len()],
        };
        let dealer = Control::new(self.seed).dealer();
        let mut ours = Deal::new();
        let mut theirs = Deal::new();
        for block in 0..self.turns.div_ceil(BLOCK as u64) {
            ours.deal(dealer, Stream::PLAYERS, block);
            theirs.deal(dealer, Stream::OPPONENT, block);
            for place in 0..turns_in_block(self.turns, block) {
                let turn = turn_to_take(rules, &mut targets, theirs.turns(0..BLOCK), place);
                let target = turn.target().map(|target| rules.rank(target));
                let mut ranks = Vec::new();
                for (stepper, counts) in steppers.iter_mut().zip(&mut tally.players) {
                    let rank = rules.rank(stepper.step(&turn, ours.turns(0..BLOCK), place).score);
                    counts[target.unwrap_or(Rank::BUST).index()][rank.index()] += 1;
                    ranks.push(rank);
                }
                for (pair, gaps) in pairs.iter().zip(&mut tally.gaps) {
                    gaps.add(squared_gaps(rules, ranks[pair.baseline], ranks[pair.player], target));
                }
            }
        }
        tally
    }

    fn assert_every_kernel_counts_as_stepped(&self) {
        let watch = Watch::default();
        let plan = ComparePlan::new(self.rules, self.players, &self.targets, self.turns, &watch);
        let game = plan.unwrap().game;
        let expected = self.stepped_tally(&game.pairs);
        for kernel in Kernel::all_to_test() {
            let dealer = Dealer { seed: self.seed, kernel };
            let found = game.play(dealer, 0..game.blocks(), &|| Ok(())).unwrap();
            assert!(found == expected, "{kernel:?} under {:?}", self.rules);
        }
    }
}

/// Written, solved and with chance, alone and in crowds.
fn every_kind_of_player() -> Vec<Player> {
    let chancy = Player::from_keep("chancy", "keep all if chance(30)\notherwise keep highest");
    let keep_files = vec![(player("greedy"), 1.0), (player("target-aware"), 2.0)];
    let all_sorts =
        vec![(player("chase"), 1.0), (player("best-mean"), 1.5), (player("human"), 0.5)];
    let mut all = players("greedy target-aware best-mean human optimal");
    all.push(chancy.unwrap());
    all.push(Player::crowd("keep files", keep_files).unwrap());
    all.push(Player::crowd("all sorts", all_sorts).unwrap());
    all
}

const SMALL: &str = "dice = 4\nqualifiers = [4]\n";

fn small_games() -> [Rules; 4] {
    [
        "ties = 'earlier'",
        "rolls = 'leader'\nties = 'later'",
        "rolls = 2\nwins = 'low'",
        "rolls = 3\nmust_keep = false",
    ]
    .map(|more| rules(&format!("{SMALL}{more}")))
}

#[test]
fn every_kind_of_player_counts_as_stepped_solo_at_a_target_and_after_an_opponent() {
    let players = every_kind_of_player();
    for rules in small_games().iter().chain([&Rules::default()]) {
        let outcomes = rules.outcomes();
        let fixed = Targets::Fixed(outcomes[outcomes.len() - 4]);
        for targets in [Targets::None, fixed, Targets::SetBy(player("chase"))] {
            // So many players play four blocks at a time, which leaves one short block over.
            let turns = 4 * BLOCK as u64 + 300;
            Case { rules, players: &players, targets, turns, seed: 1 }
                .assert_every_kernel_counts_as_stepped();
        }
    }
}

/// All but `optimal`, whose play in the first seat is worked out by the plan alone.
#[test]
fn every_kind_of_opponent_sets_the_targets_and_caps_of_its_stepped_turns() {
    let players = players("target-aware greedy");
    let mut opponents = every_kind_of_player();
    opponents.retain(|opponent| opponent.label() != "optimal");
    for rules in &small_games() {
        for opponent in &opponents {
            let targets = Targets::SetBy(opponent.clone());
            Case { rules, players: &players, targets, turns: 1100, seed: 2 }
                .assert_every_kernel_counts_as_stepped();
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn generated_strategies_count_as_stepped_under_generated_rules(
        players in prop::array::uniform2(any_player()),
        opponent in any_player(),
        solo: bool,
        toml in any_rules(),
        turns in 1..3000u64,
        seed: u64,
    ) {
        let targets = if solo { Targets::None } else { Targets::SetBy(opponent) };
        Case { rules: &rules(&toml), players: &players, targets, turns, seed }
            .assert_every_kernel_counts_as_stepped();
    }
}
