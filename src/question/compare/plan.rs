//! Getting a comparison ready, and running it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{ControlFlow, Range};

use super::convergence::Checkpoints;
use super::summary::{Figure, Summary};
use crate::exact::{Odds, Payoff, PolicyOdds, Solver};
use crate::game::{Clock, Ending, Rank, Rules, Settlement, Situation, Ties};
use crate::message::Result;
use crate::player::Player;
use crate::question::common::check_strategies;
use crate::sim::compare::{CompareSimulation, CompareTally, OPPONENT_AFTER, Pair, Targets};
use crate::sim::{self, Control, Jobs, PolicyTable};
use crate::strategy::Policy;
use crate::work::parallel;
use crate::work::watch::Watch;

/// A comparison with every strategy compiled and checked, ready to roll.
pub(crate) struct ComparePlan {
    pub labels: Vec<String>,
    pub game: CompareSimulation,
    /// Each target that can come up, and its chance.
    pub(super) targets: Vec<(Option<Rank>, f64)>,
    /// The same for each situation, and each player's plays in those.
    pub(super) situations: Vec<(Situation, f64)>,
    pub(super) policies: Vec<Policy>,
    /// Each player's odds against each target, whatever the cap.
    pub(super) policy_odds: Vec<PolicyOdds>,
    /// The same for best play.
    pub(super) ceiling: PolicyOdds,
    /// The run stops once every difference in the headline figure is known this closely.
    precision: Option<f64>,
    /// Whether each summary is to have its detail.
    pub(super) is_detailed: bool,
}

impl ComparePlan {
    /// With no `turns`, only the exact figures are worked out.
    pub fn new(
        rules: &Rules,
        players: &[Player],
        targets: &Targets<Player>,
        turns: u64,
        watch: &Watch,
    ) -> Result<Self> {
        check_strategies(players.len(), 1)?;
        let solver = Solver::watched(rules, watch);
        let ties = rules.ties_or(Ties::Split);
        // Nothing is paid here, but a tie rule that the stakes forbid is still refused.
        Settlement::new(rules, ties)?;

        let (targets, chances) = prepare_targets(&solver, ties, targets)?;
        let situations = chances.situations();
        let best = best_reply(&solver, ties, &situations);
        let policies = parallel::try_map(players, |player| {
            Ok(player.unblended_policy(&solver, &situations)?.unwrap_or_else(|| best.clone()))
        })?;
        let ready = parallel::map(&policies, |policy| {
            (PolicyTable::new(policy, rules), chances.odds_by_target(policy, rules))
        });
        let (tables, policy_odds) = ready.into_iter().unzip();

        let mut plan = Self {
            labels: players.iter().map(|player| player.label().to_owned()).collect(),
            game: CompareSimulation {
                rules: rules.clone(),
                ties,
                players: tables,
                targets,
                pairs: Vec::new(),
                turns,
            },
            targets: chances.by_target(),
            policy_odds,
            ceiling: chances.odds_by_target(&best, rules),
            situations: chances.0,
            policies,
            precision: None,
            is_detailed: false,
        };
        plan.game.pairs = plan.usual_pairs();
        Ok(plan)
    }

    /// The first player with each other, and the best two in each figure. The exact odds say ahead
    /// of the run who those are, wherever they are listed.
    fn usual_pairs(&self) -> Vec<Pair> {
        let mut pairs = BTreeSet::new();
        for player in 1..self.labels.len() {
            pairs.insert(Pair { baseline: 0, player });
        }
        for figure in Figure::ALL {
            if let Some([best, next]) = self.leaders(figure) {
                pairs.insert(Pair { baseline: best.min(next), player: best.max(next) });
            }
        }
        pairs.into_iter().collect()
    }

    /// Pairs everybody with everybody, so that the order of the players cannot move the end.
    pub fn stop_at_precision(&mut self, precision: f64) {
        self.precision = Some(precision);
        self.game.pairs.clear();
        for player in 1..self.labels.len() {
            for baseline in 0..player {
                self.game.pairs.push(Pair { baseline, player });
            }
        }
    }

    /// Plays until the turns are done or the precision is reached. `after_job` is given the blocks
    /// of each job in order, and may stop the run.
    pub fn run(
        &self,
        control: &Control,
        jobs: Jobs,
        mut after_job: impl FnMut(Range<u64>) -> ControlFlow<()>,
    ) -> Result<Vec<Summary>> {
        let mut checkpoints = Checkpoints::new(self.labels.len());
        let check = |tally: &CompareTally, blocks| {
            if self.is_detailed {
                checkpoints.note(self.checkpoint(tally));
            }
            let precise = self.precision.is_some_and(|wanted| self.widest_margin(tally) <= wanted);
            let stopped = after_job(blocks).is_break();
            Ok(if precise || stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        let jobs = Jobs { growing: self.precision.is_some(), ..jobs };
        let tally = sim::run_until(&self.game, control, jobs, check)?;
        let mut summaries = self.results(&tally);
        if self.is_detailed {
            let details = self.details(control.dealer(), tally.turns, &checkpoints);
            for (summary, detail) in summaries.iter_mut().zip(details) {
                summary.detail = Some(detail);
            }
        }
        Ok(summaries)
    }
}

/// Each situation that a turn can be in, and its chance.
struct SituationChances(Vec<(Situation, f64)>);

impl SituationChances {
    fn certain(situation: Situation) -> Self {
        Self(vec![(situation, 1.0)])
    }

    /// For the seat after a turn with these odds.
    fn after(opponent: &Odds) -> Self {
        let mut chances = Vec::new();
        for (Ending { rank, cap }, chance) in opponent.endings() {
            chances.push((Situation { cap, ..Situation::facing(rank) }, chance));
        }
        Self(chances)
    }

    fn situations(&self) -> Vec<Situation> {
        self.0.iter().map(|&(situation, _)| situation).collect()
    }

    /// The chance of each target, whatever the cap, worst first.
    fn by_target(&self) -> Vec<(Option<Rank>, f64)> {
        let mut chances = BTreeMap::new();
        for (situation, chance) in &self.0 {
            *chances.entry(situation.target).or_insert(0.0) += chance;
        }
        chances.into_iter().collect()
    }

    /// A policy's odds against each target, averaged over the caps that come with that target.
    fn odds_by_target(&self, policy: &Policy, rules: &Rules) -> PolicyOdds {
        let by_situation = PolicyOdds::of_policy(policy, rules);
        let mut by_target = Vec::new();
        for (target, total) in self.by_target() {
            let mut odds = Odds::empty(rules, Clock::Off);
            for &(situation, weight) in &self.0 {
                if situation.target == target {
                    for (rank, chance) in by_situation.odds(situation).iter() {
                        odds.add(rank, weight / total * chance);
                    }
                }
            }
            by_target.push((Situation { target, ..Situation::SOLO }, odds));
        }
        PolicyOdds::of_odds(by_target)
    }
}

/// Compiles any opponent, and works out what the players will face.
fn prepare_targets(
    solver: &Solver,
    ties: Ties,
    targets: &Targets<Player>,
) -> Result<(Targets<PolicyTable>, SituationChances)> {
    let rules = solver.rules();
    match targets {
        Targets::None => Ok((Targets::None, SituationChances::certain(Situation::SOLO))),
        Targets::Fixed(target) => {
            let situation = Situation::SOLO.with_target(rules, *target);
            Ok((Targets::Fixed(*target), SituationChances::certain(situation)))
        }
        Targets::SetBy(opponent) => {
            let first_seat = Situation::opening(OPPONENT_AFTER);
            let policy = opponent
                .policy(solver, &[first_seat])?
                .unwrap_or_else(|| solver.policy(&first_seat_payoff(solver, ties), &[first_seat]));
            let odds = Odds::of_play(policy.play(first_seat), rules);
            Ok((Targets::SetBy(PolicyTable::new(&policy, rules)), SituationChances::after(&odds)))
        }
    }
}

/// Best play for the last seat: to win where there is a target, and else for the mean score.
fn best_reply(solver: &Solver, ties: Ties, situations: &[Situation]) -> Policy {
    let mut best = Policy::default();
    for &situation in situations {
        let payoff = match situation.target {
            Some(target) => Payoff::beating(solver.rules(), target, ties),
            None => Payoff::merit(solver.rules()),
        };
        best.add(solver.under(situation.cap).solve(&payoff).play, [situation]);
    }
    best
}

/// What each ending is worth to the first of two seats, when the second plays best.
fn first_seat_payoff(solver: &Solver, ties: Ties) -> Payoff {
    Payoff::in_round(solver.rules(), true, |Ending { rank, cap }| {
        let reply = Payoff::beating(solver.rules(), rank, ties);
        1.0 - solver.under(cap).solve(&reply).odds.average(&reply)
    })
}
