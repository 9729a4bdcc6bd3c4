//! Where a strategy falls short of best play, decision by decision.
//!
//! A decision's loss is what best play would expect from its own keep, less what it would expect
//! from the strategy's. Weighted by how often the strategy gets there, these losses add up to the
//! whole shortfall exactly.

mod lessons;

use std::sync::Arc;

pub(crate) use lessons::{Lesson, lessons};
use rustc_hash::FxHashMap;

use super::tune::if_affordable;
use super::{Judge, Player, Table};
use crate::error::{Error, Result};
use crate::exact::round::{ExactPlayer, TurnNode};
use crate::exact::{Odds, Payoff, Solver};
use crate::game::{Dice, Situation};
use crate::parallel;
use crate::strategy::Play;
use crate::watch::{Stage, Watch};

const MOST_TURNS: usize = 20_000;
/// Losses below this, relative to the largest payoff, are rounding.
const ROUNDING: f64 = 2e-13;

#[derive(Clone, Debug)]
pub(crate) struct Leak {
    pub kept: Dice,
    pub roll: Dice,
    pub situation: Situation,
    pub keep: Dice,
    pub best: Dice,
    /// Whether keeping everything is as good as `best`, which may roll on only for a better score.
    pub should_bank: bool,
    /// The chance that a turn meets this decision.
    pub frequency: f64,
    /// The frequency times the loss.
    pub cost: f64,
    /// The line that kept a die too many, or else the last die.
    pub line: Option<usize>,
}

pub(crate) struct Leaks {
    /// Costliest first.
    pub leaks: Vec<Leak>,
    pub result: f64,
    /// With the other seats' play and the worth of a tie held as they are.
    pub best_result: f64,
    /// Best play's result when those follow from it, where that is another figure.
    pub ceiling: Option<f64>,
}

pub(crate) fn leaks(player: &Player, table: Table, watch: &Watch) -> Result<Leaks> {
    let judge = Judge::watched(table, watch)?;
    let (table, rules) = (&judge.table, &judge.table.rules);
    let policy = player.policy(&judge.solver, &judge.situations)?.or_else(|| judge.best_policy());
    let own = policy
        .as_ref()
        .map_or_else(|| judge.best_player(), |policy| ExactPlayer::of_policy(policy, rules));
    let round = judge.solve_round(&own, &[])?;
    let seats = table.opponents.len() + 1;
    let orders = if table.rotate { seats } else { 1 };
    let mut turns: Vec<TurnNode> =
        (0..orders).flat_map(|moved| round.turns(moved, (table.seat + moved) % seats)).collect();
    turns.iter_mut().for_each(|turn| turn.reach /= orders as f64);
    if turns.len() > MOST_TURNS {
        let problem = "this seat meets more than the limit of 20,000 different standings";
        return Err(Error::too_costly(problem, "use fewer seats, or `--ties split`"));
    }
    let mut merged: FxHashMap<(Dice, Dice, Situation, Dice), Leak> = FxHashMap::default();
    let (mut merit, mut best_merit) = (0.0, 0.0);
    for (batch, done) in turns.chunks(32).zip((0..).step_by(32)) {
        watch.check(Stage::Solving, done, turns.len())?;
        let audit = |&turn: &TurnNode| {
            let play: &Arc<Play> = match &policy {
                Some(policy) => policy.play(turn.situation),
                None => &round.solutions()[round.solution_at(turn.node)].play,
            };
            let payoff = judge.payoff(&round, turn);
            let (leaks, best) = audit(&judge.solver, play, turn, &payoff);
            (leaks, turn.reach * round.odds_in(turn).average(&payoff), turn.reach * best)
        };
        for (leaks, own, best) in parallel::map(batch, audit) {
            merit += own;
            best_merit += best;
            for leak in leaks {
                let (frequency, cost) = (leak.frequency, leak.cost);
                let known = merged.entry((leak.kept, leak.roll, leak.situation, leak.best));
                known
                    .and_modify(|known| {
                        (known.frequency, known.cost) =
                            (known.frequency + frequency, known.cost + cost)
                    })
                    .or_insert(leak);
            }
        }
    }
    let mut leaks: Vec<Leak> = merged.into_values().collect();
    leaks.sort_unstable_by_key(|leak| leak.situation);
    parallel::map(leaks.chunk_by_mut(|a, b| a.situation == b.situation), |leaks| {
        let situation = leaks[0].situation;
        let reasons = player.reasons(rules, &situation);
        for leak in leaks {
            let reasons = reasons(leak.kept, leak.roll);
            let extra =
                lessons::odd_die(rules, leak.kept, leak.keep, leak.best).map(|(_, face)| face);
            let blamed = reasons.iter().rfind(|&&(face, _)| Some(face) == extra).or(reasons.last());
            leak.line = blamed.map(|&(_, line)| line);
        }
    });
    let place = |leak: &Leak| (leak.kept, leak.roll, leak.situation, leak.best);
    leaks.sort_unstable_by(|a, b| b.cost.total_cmp(&a.cost).then_with(|| place(a).cmp(&place(b))));
    let (result, best_result) = (table.sign() * merit, table.sign() * best_merit);
    let ceiling =
        if_affordable(judge.ceiling())?.ok().filter(|ceiling| (ceiling - best_result).abs() > 1e-9);
    Ok(Leaks { leaks, result, best_result, ceiling })
}

/// The leaks of one turn, and what best play expects from it.
fn audit(solver: &Solver, play: &Play, turn: TurnNode, payoff: &Payoff) -> (Vec<Leak>, f64) {
    let solution = solver.solve(payoff);
    let (worth, reach) =
        (solver.outcome_from(&solution, payoff), Odds::reach(play, solver.rules()));
    let mut leaks = Vec::new();
    for decision in play.decisions(solver.rules().dice()) {
        let (kept, roll) = (decision.kept, decision.roll);
        let best = solution.play.hold(kept, roll);
        let (loss, frequency) =
            (worth(best) - worth(decision.held), turn.reach * reach[kept.index()] * roll.chance());
        if loss > ROUNDING * payoff.largest_size() && frequency > 0.0 {
            let should_bank =
                worth(best) - worth(kept.plus(roll)) <= ROUNDING * payoff.largest_size();
            let (situation, keep, best) = (turn.situation, decision.keep(), best.minus(kept));
            leaks.push(Leak {
                kept,
                roll,
                situation,
                keep,
                best,
                should_bank,
                frequency,
                cost: frequency * loss,
                line: None,
            });
        }
    }
    (leaks, worth(Dice::NONE))
}
