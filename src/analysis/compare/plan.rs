//! Getting a comparison ready, and running it.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};

use super::{Figure, Summary};
use crate::analysis::question::check_strategies;
use crate::error::Result;
use crate::exact::{Odds, Payoff, PolicyOdds, Solution, Solver};
use crate::game::{Rank, Rules, Situation, Ties};
use crate::parallel;
use crate::player::Player;
use crate::sim::compare::{CompareGame, CompareTally, OPPONENT_AFTER, Targets};
use crate::sim::{self, Control, Jobs, PolicyTable};
use crate::strategy::Policy;
use crate::watch::Watch;

/// A comparison with every strategy compiled and checked, ready to roll.
pub(crate) struct ComparePlan {
    pub labels: Vec<String>,

    pub game: CompareGame,
    /// Each target that can come up, and its chance.
    pub(super) targets: Vec<(Option<Rank>, f64)>,
    pub(super) policy_odds: Vec<PolicyOdds>,
    /// The same for best play.
    pub(super) ceiling: PolicyOdds,
    /// The run stops once every difference in the headline figure is known this closely.
    precision: Option<f64>,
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
        let (solver, ties) = (Solver::watched(rules, watch), rules.ties_or(Ties::Split));
        let first_seat = Situation { target: None, after: OPPONENT_AFTER };
        let (targets, chances) = match targets {
            Targets::None => (Targets::None, vec![(None, 1.0)]),
            Targets::Fixed(target) => (Targets::Fixed(*target), vec![(Some(*target), 1.0)]),
            Targets::SetBy(opponent) => {
                let policy = opponent.policy(&solver, &[first_seat])?;
                let policy = policy.unwrap_or_else(|| best_opener(&solver, ties, first_seat));
                let odds = Odds::of_play(policy.play(first_seat), rules);
                let chances = odds.iter().map(|(target, chance)| (Some(target), chance)).collect();
                (Targets::SetBy(PolicyTable::new(&policy, rules)), chances)
            }
        };
        let situations: Vec<Situation> =
            chances.iter().map(|&(target, _)| Situation { target, after: 0 }).collect();
        let (mut best, mut ceiling) = (Policy::default(), Vec::new());
        for &situation in &situations {
            let payoff = situation.target.map_or_else(
                || Payoff::merit(rules),
                |target| Payoff::beating(rules, target, ties),
            );
            let Solution { play, odds } = solver.solve(&payoff);
            best.add(play, [situation]);
            ceiling.push((situation, odds));
        }
        let compile = |player: &Player| {
            Ok(player.policy(&solver, &situations)?.unwrap_or_else(|| best.clone()))
        };
        let policies = parallel::try_map(players, compile)?;
        let ready =
            |policy| (PolicyTable::new(policy, rules), PolicyOdds::of_policy(policy, rules));
        let (players_ready, policy_odds) = parallel::map(&policies, ready).into_iter().unzip();
        let mut plan = Self {
            precision: None,
            labels: players.iter().map(|player| player.label.clone()).collect(),
            game: CompareGame {
                rules: rules.clone(),
                ties,
                players: players_ready,
                targets,
                pairs: Vec::new(),
                turns,
            },
            targets: chances,
            policy_odds,
            ceiling: PolicyOdds::of_odds(ceiling),
        };
        // The exact odds say ahead of the run who will lead, wherever they are listed.
        let leaders = Figure::ALL.into_iter().filter_map(|figure| plan.leaders(figure));
        let pairs: BTreeSet<[usize; 2]> = (1..players.len())
            .map(|player| [0, player])
            .chain(leaders.map(|[a, b]| [a.min(b), a.max(b)]))
            .collect();
        plan.game.pairs = pairs.into_iter().collect();
        Ok(plan)
    }

    /// Pairs everybody with everybody, so that the order of the players cannot move the end.
    pub fn stop_at_precision(&mut self, precision: f64) {
        let pairs = (1..self.labels.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        (self.precision, self.game.pairs) = (Some(precision), pairs.collect());
    }

    /// Plays until the turns are done or the precision is reached. `after_job` is given the blocks
    /// of each job in order, and may stop the run.
    pub fn run(
        &self,
        control: &Control,
        jobs: Jobs,
        mut after_job: impl FnMut(Range<u64>) -> ControlFlow<()>,
    ) -> Result<Vec<Summary>> {
        let check = |tally: &CompareTally, blocks| {
            let precise = self.precision.is_some_and(|wanted| self.widest_margin(tally) <= wanted);
            let stopped = after_job(blocks).is_break();
            Ok(if precise || stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        let jobs = Jobs { growing: self.precision.is_some(), ..jobs };
        Ok(self.results(&sim::run_until(&self.game, control, jobs, check)?))
    }
}

/// Best play for the first of two seats, when the second plays best too.
fn best_opener(solver: &Solver, ties: Ties, situation: Situation) -> Policy {
    let rules = solver.rules();
    let holds = Payoff::new(rules, |target| {
        let reply = Payoff::beating(rules, target, ties);
        1.0 - solver.solve(&reply).odds.average(&reply)
    });
    Policy::always(solver.solve(&holds).play, &[situation])
}
