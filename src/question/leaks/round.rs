//! Finding a player's leaks over all the first turns that it can meet in a round.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::blunders::{BlunderRates, Suspects};
use super::leak::{Disagreement, Leak};
use super::turn::{Followed, Reference, ValuedReference, play_everywhere};
use crate::exact::best_play::Values;
use crate::exact::round::{SolvedRound, TurnNode};
use crate::exact::{ExactPlayer, Payoff};
use crate::game::Course;
use crate::judge::Judge;
use crate::message::{Error, Result, Setting};
use crate::player::Player;
use crate::strategy::Policy;
use crate::work::parallel;
use crate::work::watch::Stage;

const MOST_TURNS: usize = 20_000;
/// How many turns are audited before the watch is asked again.
const BATCH: usize = 32;

/// Of one turn or of them all, weighted by how often each is reached.
#[derive(Default)]
pub(super) struct Findings {
    /// In no order.
    pub leaks: Vec<Leak>,
    /// The player's expected payoff.
    pub merit: f64,
    pub reference_merit: f64,
    pub blunders: BlunderRates,
}

/// The reference is `versus`, or else best play.
pub(super) fn find_leaks(
    player: &Player,
    versus: Option<&Player>,
    judge: &Judge,
) -> Result<Findings> {
    let auditor = Auditor::new(player, versus, judge)?;
    let turns = &auditor.turns;
    let turns_a_round: f64 = turns.iter().map(|turn| turn.reach).sum();
    let mut all = Findings::default();
    let mut merged: FxHashMap<Disagreement, Leak> = FxHashMap::default();
    for (number, batch) in turns.chunks(BATCH).enumerate() {
        judge.solver.watch.check(Stage::Solving, number * BATCH, turns.len())?;
        for found in parallel::try_map(batch, |&turn| auditor.audit(turn))? {
            all.merit += found.merit;
            all.reference_merit += found.reference_merit;
            all.blunders.add(1.0 / turns_a_round, found.blunders);
            for leak in found.leaks {
                let unweighed = Leak { frequency: 0.0, cost: 0.0, ..leak.clone() };
                let known = merged.entry(leak.disagreement()).or_insert(unweighed);
                known.frequency += leak.frequency;
                known.cost += leak.cost;
            }
        }
    }
    all.leaks = merged.into_values().collect();
    Ok(all)
}

/// The round, solved with the audited player in its seat.
struct Auditor<'a> {
    judge: &'a Judge,
    versus: Option<&'a Player>,
    /// None for best play that depends on the round, which then has its plays.
    policy: Option<Policy>,
    round: SolvedRound,
    turns: Vec<TurnNode>,
    best_mean: Policy,
}

impl<'a> Auditor<'a> {
    fn new(player: &Player, versus: Option<&'a Player>, judge: &'a Judge) -> Result<Self> {
        let rules = &judge.table.rules;
        let policy =
            player.policy(&judge.solver, &judge.situations)?.or_else(|| judge.best_policy());
        let seated = match &policy {
            Some(policy) => ExactPlayer::of_policy(policy, rules),
            None => judge.best_player(),
        };
        let round = judge.solve_round(&seated, &[])?;
        let turns: Vec<TurnNode> = judge.first_turns(&round).collect();
        if turns.len() > MOST_TURNS {
            let problem = "this seat meets more than the limit of 20,000 different standings";
            let fix = "use fewer seats, or split ties";
            return Err(Error::too_costly(problem, fix).about(Setting::Ties));
        }
        let best_mean = judge.solver.policy(&Payoff::merit(rules), &judge.situations);
        Ok(Self { judge, versus, policy, round, turns, best_mean })
    }

    fn audit(&self, turn: TurnNode) -> Result<Findings> {
        let play = match &self.policy {
            Some(policy) => policy.play(turn.situation),
            None => &self.round.solutions()[self.round.solution_at(turn.node)].play,
        };
        let payoff = self.judge.payoff(&self.round, turn);
        let rules = &self.judge.table.rules;
        let situation = turn.situation;
        let solver = self.judge.solver.under(situation.cap);
        let reference_play = match self.versus {
            Some(other) => Arc::new(play_everywhere(
                other.course(rules, situation),
                &other.chooser(rules, situation)?,
                self.best_mean.play(situation),
            )?),
            None => solver.solve(&payoff).play,
        };
        let reference = match self.versus {
            Some(_) => Reference::Strategy(&reference_play),
            None => Reference::Solved(&reference_play),
        };

        let course = Course::new(rules, situation.cap)
            .at_least(play.clock())
            .at_least(reference_play.clock());
        let followed = Followed::new(course, play);
        let valued = ValuedReference::new(course, reference, &payoff);
        let mut leaks = Vec::new();
        followed.each_slip(&valued, turn.reach, |slip| {
            leaks.push(followed.leak(slip, situation));
        });
        Ok(Findings {
            leaks,
            merit: turn.reach * self.round.odds_in(turn).average(&payoff),
            reference_merit: turn.reach * valued.merit(),
            blunders: self.blunders(turn, &Values::new(solver, &payoff)),
        })
    }

    /// One member of a crowd plays a whole turn, so each is followed on its own.
    fn blunders(&self, turn: TurnNode, values: &Values) -> BlunderRates {
        let rules = &self.judge.table.rules;
        let mut rates = BlunderRates::default();
        for (share, member) in self.policy.iter().flat_map(Policy::members) {
            let suspects = Suspects::new(rules, turn.situation, member.play(turn.situation));
            rates.add(turn.reach * share, suspects.rates(values));
        }
        rates
    }
}
