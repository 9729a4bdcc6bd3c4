//! Scoring one player exactly at a fixed table.

use std::sync::Arc;

use super::lineup::Lineup;
use super::race::SolvedRace;
use super::table::Reward;
use super::{Player, Table};
use crate::error::Result;
use crate::exact::round::{ExactPlayer, PlayerId, Prize, Probe, SolvedRound, TurnNode};
use crate::exact::{Payoff, PolicyOdds, Solver, race};
use crate::game::Situation;
use crate::strategy::keep::KeepFile;
use crate::strategy::{Policy, WrittenStrategy};
use crate::watch::Watch;

/// A table with its opponents compiled, and one seat open for whoever is being judged.
pub(crate) struct Judge {
    pub table: Table,
    pub(super) solver: Solver,
    /// Every situation that the open seat can meet.
    pub(super) situations: Vec<Situation>,
    pub(super) own_id: PlayerId,
    opponents: Vec<ExactPlayer>,
    orders: Vec<Vec<PlayerId>>,
    reward: Reward,
}

impl Judge {
    #[cfg(test)]
    pub fn new(table: Table) -> Result<Self> {
        Self::watched(table, &Watch::default())
    }

    pub fn watched(table: Table, watch: &Watch) -> Result<Self> {
        table.check()?;
        let (rules, solver) = (&table.rules, Solver::watched(&table.rules, watch));
        let mut lineup = Lineup::new(&table.opponents);
        let own_id = lineup.make_room(table.seat);
        let in_race = table.race.then(|| race::situations(rules)).transpose()?;
        let situations = |id| match &in_race {
            Some(situations) => situations.clone(),
            None if table.opponents.is_empty() => vec![Situation::SOLO],
            None => lineup.situations(id, rules, table.ties(), table.rotate),
        };
        let opponents =
            lineup.compile(&solver, situations)?.into_iter().map(|player| player.exact).collect();
        let (situations, orders) = (situations(own_id), lineup.orders(table.rotate));
        Ok(Self {
            reward: table.goal.reward(rules),
            table,
            solver,
            situations,
            own_id,
            opponents,
            orders,
        })
    }

    /// A keep file's result: its win share, mean score, chance of qualifying or net.
    pub fn score(&self, label: &str, file: &KeepFile) -> Result<f64> {
        self.score_and_effort(label, file).map(|(result, _)| result)
    }

    /// The same, and a rough count of the microseconds that it takes, alike on every machine.
    pub fn score_and_effort(&self, label: &str, file: &KeepFile) -> Result<(f64, usize)> {
        let (result, solving) = self.result(&self.exact(label, file)?)?;
        let walking = 500 + 10 * self.situations.len().min(200);
        Ok((result, walking + solving))
    }

    /// The same for a player of any kind.
    pub fn score_and_effort_of(&self, player: &Player) -> Result<(f64, usize)> {
        match player.keep_file() {
            Some(file) => self.score_and_effort(&player.label, file),
            None => Ok((self.score_player(player)?, 1000 * self.situations.len().min(250))),
        }
    }

    /// The result of a player of any kind.
    pub fn score_player(&self, player: &Player) -> Result<f64> {
        let policy = player.policy(&self.solver, &self.situations)?;
        let own = policy.map_or_else(
            || self.best_player(),
            |policy| ExactPlayer::of_policy(&policy, &self.table.rules),
        );
        self.result(&own).map(|(result, _)| result)
    }

    /// The effort of scoring a plain file, to go by where there is no playable one.
    pub fn usual_effort(&self) -> Result<usize> {
        self.score_and_effort("the strategy", &KeepFile::plain()).map(|(_, effort)| effort)
    }

    /// The result of best play.
    pub fn ceiling(&self) -> Result<f64> {
        self.result(&self.best_player()).map(|(result, _)| result)
    }

    fn exact(&self, label: &str, file: &KeepFile) -> Result<ExactPlayer> {
        let policy_odds = PolicyOdds::of_written(
            &WrittenStrategy::Keep(file.clone()),
            label,
            &self.table.rules,
            &self.situations,
            &self.solver.watch,
        )?;
        Ok(ExactPlayer::Fixed(Arc::new(policy_odds)))
    }

    /// Best play, if the goal makes it the same in every situation.
    pub(super) fn best_policy(&self) -> Option<Policy> {
        let Reward::Own(payoff) = &self.reward else { return None };
        Some(Policy::always(self.solver.solve(payoff).play, &self.situations))
    }

    pub(super) fn best_player(&self) -> ExactPlayer {
        match (self.best_policy(), &self.reward) {
            (Some(policy), _) => ExactPlayer::of_policy(&policy, &self.table.rules),
            (None, Reward::Shared(Prize::Money)) => ExactPlayer::Best(Prize::Money),
            (None, _) => ExactPlayer::Best(Prize::Pot),
        }
    }

    fn exact_players(&self, own: &ExactPlayer) -> Vec<ExactPlayer> {
        self.opponents.iter().chain([own]).cloned().collect()
    }

    pub(super) fn solve_round(&self, own: &ExactPlayer, probes: &[Probe]) -> Result<SolvedRound> {
        SolvedRound::new(
            &self.solver,
            self.table.ties(),
            &self.exact_players(own),
            &self.orders,
            probes,
        )
    }

    pub(super) fn solve_race(&self, own: &ExactPlayer) -> Result<SolvedRace> {
        let exact_players = self.exact_players(own);
        let players: Vec<ExactPlayer> =
            self.orders[0].iter().map(|id| exact_players[id.0].clone()).collect();
        SolvedRace::new(&self.solver, &players)
    }

    /// What each score is worth to the open seat in `turn`. More is better.
    pub(super) fn payoff(&self, round: &SolvedRound, turn: TurnNode) -> Payoff {
        match &self.reward {
            Reward::Own(payoff) => payoff.clone(),
            Reward::Shared(prize) => round.payoff(turn, *prize),
        }
    }

    /// The result, and the effort that it took.
    fn result(&self, own: &ExactPlayer) -> Result<(f64, usize)> {
        let (table, seats) = (&self.table, self.table.opponents.len() + 1);
        if table.race {
            let solved = self.solve_race(own)?;
            let goal = table.rules.race_to() as usize;
            let effort = if matches!(solved, SolvedRace::Duel(_)) {
                150 * goal * goal
            } else {
                goal * goal / 50 + seats * seats
            };
            return Ok((solved.win_rate(table.seat), effort));
        }
        let round = self.solve_round(own, &[])?;
        let merit = |moved: usize| {
            let seat = (table.seat + moved) % seats;
            match &self.reward {
                Reward::Own(payoff) => round
                    .turns(moved, seat)
                    .map(|turn| turn.reach * round.odds_in(turn).average(payoff))
                    .sum(),
                Reward::Shared(Prize::Pot) => round.odds(moved).seats[seat].pot_share,
                Reward::Shared(Prize::Money) => round.odds(moved).seats[seat].net,
            }
        };
        let merit = (0..self.orders.len()).map(merit).sum::<f64>() / self.orders.len() as f64;
        Ok((table.sign() * merit, round.effort()))
    }
}
