//! Scoring one player exactly at a fixed table.

pub(crate) mod lineup;
pub(crate) mod panel;
pub(crate) mod table;

pub(crate) use panel::Panel;
pub use panel::TableResult;
pub use table::{Goal, Table};

use std::sync::Arc;

use crate::exact::round::{ExactPlayer, PlayerId, Prize, Probe, SolvedRound, TurnNode};
use crate::exact::{Payoff, Solver, race};
use crate::game::{Settlement, Situation};
use crate::judge::lineup::Lineup;
use crate::judge::table::Reward;
use crate::message::Result;
use crate::player::Player;
use crate::question::race::SolvedRace;
use crate::strategy::Policy;
use crate::work::watch::Watch;

/// A table with its opponents compiled, and one seat open for whoever is being judged.
pub(crate) struct Judge {
    pub table: Table,
    pub(crate) solver: Solver,
    /// Every situation that the open seat can meet.
    pub(crate) situations: Vec<Situation>,
    pub(crate) own_id: PlayerId,
    opponents: Vec<ExactPlayer>,
    orders: Vec<Vec<PlayerId>>,
    reward: Reward,
    settlement: Settlement,
}

/// One player's figures at a table.
pub(crate) struct Judged {
    /// In the goal's own terms.
    pub result: f64,
    pub pot_share: f64,
    pub net: Option<f64>,
    /// A rough count of microseconds, alike on every machine.
    pub effort: usize,
}

/// What a situation adds to the open seat's merit.
#[derive(Clone)]
pub(crate) struct Stake {
    pub situation: Situation,
    /// The chance of meeting it.
    pub reach: f64,
    /// What each score is worth there, times that chance.
    pub payoff: Payoff,
}

impl Stake {
    pub(crate) fn times(self, factor: f64) -> Self {
        Self { reach: self.reach * factor, payoff: self.payoff.times(factor), ..self }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.reach += other.reach;
        self.payoff.add(&other.payoff);
    }
}

/// A player's odds in these situations, unless it plays best.
pub(crate) fn exact_player(
    player: &Player,
    solver: &Solver,
    situations: &[Situation],
) -> Result<Option<ExactPlayer>> {
    Ok(player.odds(solver, situations)?.map(|odds| ExactPlayer::Fixed(Arc::new(odds))))
}

impl Judge {
    #[cfg(test)]
    pub fn new(table: Table) -> Result<Self> {
        Self::watched(table, &Watch::default())
    }

    pub fn watched(table: Table, watch: &Watch) -> Result<Self> {
        table.check()?;
        let settlement = Settlement::new(&table.rules, table.ties())?;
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
            settlement,
        })
    }

    /// A player's result: its win share, mean score, chance of qualifying or net.
    pub fn score_player(&self, player: &Player) -> Result<f64> {
        Ok(self.judge_player(player)?.result)
    }

    pub(crate) fn judge_player(&self, player: &Player) -> Result<Judged> {
        self.judge(
            &exact_player(player, &self.solver, &self.situations)?
                .unwrap_or_else(|| self.best_player()),
        )
    }

    /// The result of best play.
    pub fn ceiling(&self) -> Result<f64> {
        Ok(self.judge(&self.best_player())?.result)
    }

    /// Whether the stakes are the same whoever takes the open seat: nobody adapts to it, and it
    /// never plays twice.
    pub(crate) fn has_fixed_stakes(&self) -> bool {
        let replays = self.table.ties().are_replayed() && matches!(self.reward, Reward::Shared(_));
        !self.table.race
            && !replays
            && self.opponents.iter().all(|player| matches!(player, ExactPlayer::Fixed(_)))
    }

    /// One for each first turn that `own` can have.
    pub(crate) fn stakes(&self, own: &ExactPlayer) -> Result<Vec<Stake>> {
        let round = self.solve_round(own, &[])?;
        let stake = |turn: TurnNode| {
            Stake { situation: turn.situation, reach: 1.0, payoff: self.payoff(&round, turn) }
                .times(turn.reach)
        };
        Ok(self.first_turns(&round).map(stake).collect())
    }

    /// The standings that the open seat can meet, each with its chance over all seating orders.
    pub(crate) fn first_turns<'a>(
        &'a self,
        round: &'a SolvedRound,
    ) -> impl Iterator<Item = TurnNode> + 'a {
        let turns = self.seatings().flat_map(|(moved, seat)| round.turns(moved, seat));
        turns.map(|mut turn| {
            turn.reach /= self.orders.len() as f64;
            turn
        })
    }

    /// Each seating order, and the open seat in it.
    fn seatings(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.orders.len())
            .map(|moved| (moved, (self.table.seat + moved) % self.orders[0].len()))
    }

    /// Best play, if the goal makes it the same in every situation.
    pub(crate) fn best_policy(&self) -> Option<Policy> {
        let Reward::Own(payoff) = &self.reward else { return None };
        Some(self.solver.policy(payoff, &self.situations))
    }

    pub(crate) fn best_player(&self) -> ExactPlayer {
        match (self.best_policy(), &self.reward) {
            (Some(policy), _) => ExactPlayer::of_policy(&policy, &self.table.rules),
            (None, Reward::Shared(Prize::Money)) => ExactPlayer::Best(Prize::Money),
            (None, _) => ExactPlayer::Best(Prize::Pot),
        }
    }

    fn exact_players(&self, own: &ExactPlayer) -> Vec<ExactPlayer> {
        self.opponents.iter().chain([own]).cloned().collect()
    }

    pub(crate) fn solve_round(&self, own: &ExactPlayer, probes: &[Probe]) -> Result<SolvedRound> {
        SolvedRound::new(
            &self.solver,
            self.settlement,
            &self.exact_players(own),
            &self.orders,
            probes,
        )
    }

    pub(crate) fn solve_race(&self, own: &ExactPlayer) -> Result<SolvedRace> {
        let exact_players = self.exact_players(own);
        let players: Vec<ExactPlayer> =
            self.orders[0].iter().map(|id| exact_players[id.0].clone()).collect();
        SolvedRace::new(&self.solver, &players)
    }

    /// What each score adds to the open seat's merit in `turn`.
    pub(crate) fn payoff(&self, round: &SolvedRound, turn: TurnNode) -> Payoff {
        let payoff = self.own_payoff(round, turn);
        match self.reward {
            Reward::Shared(Prize::Pot) => {
                payoff.times(1.0 / self.settlement.winners(self.table.opponents.len() + 1))
            }
            Reward::Shared(Prize::Money) | Reward::Own(_) => payoff,
        }
    }

    /// The same as the player sees it: where the loser pays, not paying is a whole win.
    pub(crate) fn own_payoff(&self, round: &SolvedRound, turn: TurnNode) -> Payoff {
        match &self.reward {
            Reward::Own(payoff) => payoff.clone(),
            Reward::Shared(prize) => round.payoff(turn, *prize),
        }
    }

    pub(crate) fn judge(&self, own: &ExactPlayer) -> Result<Judged> {
        let (table, seats) = (&self.table, self.table.opponents.len() + 1);
        if table.race {
            let solved = self.solve_race(own)?;
            let goal = table.rules.race_to() as usize;
            let effort = if matches!(solved, SolvedRace::Duel(_)) {
                150 * goal * goal
            } else {
                goal * goal / 50 + seats * seats
            };
            let result = solved.win_rate(table.seat);
            return Ok(Judged { result, pot_share: result, net: None, effort });
        }
        let round = self.solve_round(own, &[])?;
        let odds: Vec<_> =
            self.seatings().map(|(moved, seat)| round.odds(moved).seats[seat]).collect();
        let pot_share = odds.iter().map(|odds| odds.pot_share).sum::<f64>() / odds.len() as f64;
        let net = odds.iter().map(|odds| odds.net).sum::<f64>() / odds.len() as f64;
        let merit = match &self.reward {
            Reward::Own(payoff) => self
                .first_turns(&round)
                .map(|turn| turn.reach * round.odds_in(turn).average(payoff))
                .sum(),
            Reward::Shared(Prize::Pot) => pot_share,
            Reward::Shared(Prize::Money) => net,
        };
        Ok(Judged {
            result: table.sign() * merit,
            pot_share,
            net: Some(net),
            effort: round.effort(),
        })
    }
}
