//! Getting a comparison ready, and running it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{ControlFlow, Range};

use super::{Figure, Summary};
use crate::exact::{Odds, Payoff, PolicyOdds, Solver};
use crate::game::{Clock, Ending, Rank, Rules, Situation, Ties};
use crate::message::Result;
use crate::player::Player;
use crate::question::common::check_strategies;
use crate::sim::compare::{CompareGame, CompareTally, OPPONENT_AFTER, Targets};
use crate::sim::{self, Control, Jobs, PolicyTable};
use crate::strategy::Policy;
use crate::work::parallel;
use crate::work::watch::Watch;

/// A comparison with every strategy compiled and checked, ready to roll.
pub(crate) struct ComparePlan {
    pub labels: Vec<String>,

    pub game: CompareGame,
    /// Each target that can come up, and its chance.
    pub(super) targets: Vec<(Option<Rank>, f64)>,
    /// Each player's odds against each target, whatever the cap.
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
        crate::game::Settlement::new(rules, ties)?;
        let (targets, faced) = faced(&solver, ties, targets)?;
        let situations: Vec<Situation> = faced.iter().map(|faced| faced.0).collect();
        let mut best = Policy::default();
        for &situation in &situations {
            let payoff = situation.target.map_or_else(
                || Payoff::merit(rules),
                |target| Payoff::beating(rules, target, ties),
            );
            best.add(solver.under(situation.cap).solve(&payoff).play, [situation]);
        }
        let compile = |player: &Player| {
            Ok(player.policy(&solver, &situations)?.unwrap_or_else(|| best.clone()))
        };
        let policies = parallel::try_map(players, compile)?;

        let mut chances = BTreeMap::new();
        faced.iter().for_each(|(situation, chance)| {
            *chances.entry(situation.target).or_insert(0.0) += chance
        });
        let by_target = |policy: &Policy| {
            odds_by_target(&PolicyOdds::of_policy(policy, rules), rules, &faced, &chances)
        };
        let ready = |policy| (PolicyTable::new(policy, rules), by_target(policy));
        let ((players_ready, policy_odds), ceiling) =
            (parallel::map(&policies, ready).into_iter().unzip(), by_target(&best));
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
            targets: chances.into_iter().collect(),
            policy_odds,
            ceiling,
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

/// Each situation that can be faced, and its chance.
type Faced = Vec<(Situation, f64)>;

fn faced(
    solver: &Solver,
    ties: Ties,
    targets: &Targets<Player>,
) -> Result<(Targets<PolicyTable>, Faced)> {
    let (rules, first_seat) = (solver.rules(), Situation::opening(OPPONENT_AFTER));
    Ok(match targets {
        Targets::None => (Targets::None, vec![(Situation::SOLO, 1.0)]),
        Targets::Fixed(target) => {
            (Targets::Fixed(*target), vec![(Situation::SOLO.with_target(rules, *target), 1.0)])
        }
        Targets::SetBy(opponent) => {
            let policy = opponent
                .policy(solver, &[first_seat])?
                .unwrap_or_else(|| solver.policy(&holding_up(solver, ties), &[first_seat]));
            let odds = Odds::of_play(policy.play(first_seat), rules);
            let faced = odds.endings().map(|(Ending { rank, cap }, chance)| {
                (Situation { cap, ..Situation::facing(rank) }, chance)
            });
            (Targets::SetBy(PolicyTable::new(&policy, rules)), faced.collect())
        }
    })
}

/// What each ending is worth to the first of two seats, when the second plays best.
fn holding_up(solver: &Solver, ties: Ties) -> Payoff {
    Payoff::in_round(solver.rules(), true, |Ending { rank, cap }| {
        let reply = Payoff::beating(solver.rules(), rank, ties);
        1.0 - solver.under(cap).solve(&reply).odds.average(&reply)
    })
}

fn odds_by_target(
    policy_odds: &PolicyOdds,
    rules: &Rules,
    faced: &Faced,
    chances: &BTreeMap<Option<Rank>, f64>,
) -> PolicyOdds {
    PolicyOdds::of_odds(chances.iter().map(|(&target, total)| {
        let mut odds = Odds::empty(rules, Clock::Off);
        for &(situation, weight) in faced.iter().filter(|faced| faced.0.target == target) {
            policy_odds
                .odds(situation)
                .iter()
                .for_each(|(rank, chance)| odds.add(rank, weight / total * chance));
        }
        (Situation { target, ..Situation::SOLO }, odds)
    }))
}
