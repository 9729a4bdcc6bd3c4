//! Scoring one player exactly at a fixed table.

use std::sync::Arc;

use super::lineup::Lineup;
use super::table::Table;
use crate::exact::contest::SolvedContest;
use crate::exact::round::{Probe, SolvedRound, TurnNode};
use crate::exact::{ExactPlayer, Payoff, PlayerId, Prize, Reward, Solver};
use crate::game::{Contest, Game, Settlement, Sight, Situation};
use crate::message::Result;
use crate::player::Player;
use crate::strategy::Policy;
use crate::work::watch::Watch;

/// A table with its opponents compiled, and one seat open for whoever is being judged.
pub(crate) struct Judge {
    pub table: Table,
    pub game: Game,
    pub solver: Solver,
    /// Every situation that the open seat can meet, to a player who reads no totals.
    pub situations: Vec<Situation>,
    pub own_id: PlayerId,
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
    pub fn times(self, factor: f64) -> Self {
        Self { reach: self.reach * factor, payoff: self.payoff.times(factor), ..self }
    }

    pub fn add(&mut self, other: &Self) {
        self.reach += other.reach;
        self.payoff.add(&other.payoff);
    }
}

impl Judge {
    #[cfg(test)]
    pub fn new(table: Table) -> Result<Self> {
        Self::watched(table, &Watch::default())
    }

    pub fn watched(table: Table, watch: &Watch) -> Result<Self> {
        table.check()?;
        let settlement = Settlement::new(&table.rules, table.ties())?;
        let game = table.game();
        let solver = Solver::watched(&table.rules, watch);
        let mut lineup = Lineup::new(&table.opponents);
        let own_id = lineup.make_room(table.seat);
        let compiled = lineup.compile_for(&solver, game)?;
        Ok(Self {
            situations: game.situations(&table.rules, table.seats(), &[table.seat], Sight::NONE)?,
            opponents: compiled.into_iter().map(|player| player.exact).collect(),
            orders: lineup.orders(game),
            reward: table.goal.reward(&table.rules),
            table,
            game,
            solver,
            own_id,
            settlement,
        })
    }

    /// A player's result: its win share, mean score, chance of qualifying or net.
    pub fn score_player(&self, player: &Player) -> Result<f64> {
        Ok(self.judge_player(player)?.result)
    }

    pub fn judge_player(&self, player: &Player) -> Result<Judged> {
        self.judge(&self.exact_player(player, &self.situations)?)
    }

    /// A player by its odds in these situations, unless it plays best.
    pub fn exact_player(&self, player: &Player, situations: &[Situation]) -> Result<ExactPlayer> {
        Ok(match player.odds(&self.solver, situations)? {
            Some(odds) => ExactPlayer::Fixed(Arc::new(odds)),
            None => self.best_player(),
        })
    }

    /// The result of best play.
    pub fn ceiling(&self) -> Result<f64> {
        Ok(self.judge(&self.best_player())?.result)
    }

    /// Whether the stakes are the same whoever takes the open seat: nobody adapts to it, and it
    /// never plays twice.
    pub fn has_fixed_stakes(&self) -> bool {
        let one_turn_counts = self.game.is_one_turn_each() || matches!(self.reward, Reward::Own(_));
        one_turn_counts && !self.opponents.iter().any(ExactPlayer::plays_best)
    }

    /// One for each first turn that `own` can have.
    pub fn stakes(&self, own: &ExactPlayer) -> Result<Vec<Stake>> {
        let round = self.solve_round(own, &[])?;
        let mut stakes = Vec::new();
        for turn in self.first_turns(&round) {
            let payoff = self.payoff(&round, turn).times(turn.reach);
            stakes.push(Stake { situation: turn.situation, reach: turn.reach, payoff });
        }
        Ok(stakes)
    }

    /// The standings that the open seat can meet, each with its chance over all seating orders.
    pub fn first_turns<'a>(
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
    pub fn best_policy(&self) -> Option<Policy> {
        let Reward::Own(payoff) = &self.reward else { return None };
        Some(self.solver.policy(payoff, &self.situations))
    }

    pub fn best_player(&self) -> ExactPlayer {
        match &self.reward {
            Reward::Shared(prize) => ExactPlayer::Best(*prize),
            Reward::Own(payoff) => {
                let policy = self.solver.policy(payoff, &self.situations);
                ExactPlayer::of_policy(&policy, &self.table.rules)
            }
        }
    }

    fn exact_players(&self, own: &ExactPlayer) -> Vec<ExactPlayer> {
        self.opponents.iter().chain([own]).cloned().collect()
    }

    pub fn solve_round(&self, own: &ExactPlayer, probes: &[Probe]) -> Result<SolvedRound> {
        SolvedRound::new(
            &self.solver,
            self.settlement,
            &self.exact_players(own),
            &self.orders,
            probes,
        )
    }

    /// What each score adds to the open seat's merit in `turn`.
    pub fn payoff(&self, round: &SolvedRound, turn: TurnNode) -> Payoff {
        match &self.reward {
            Reward::Own(payoff) => payoff.clone(),
            Reward::Shared(Prize::Money) => round.payoff(turn, Prize::Money),
            Reward::Shared(Prize::Pot) => {
                let winners = self.settlement.winners(self.table.seats());
                round.payoff(turn, Prize::Pot).times(1.0 / winners)
            }
        }
    }

    pub fn judge(&self, own: &ExactPlayer) -> Result<Judged> {
        match self.game {
            Game::Solo | Game::Round { .. } => self.judge_in_round(own),
            Game::Contest { contest, rotate } => self.judge_in_contest(own, contest, rotate),
        }
    }

    fn judge_in_contest(
        &self,
        own: &ExactPlayer,
        contest: Contest,
        rotate: bool,
    ) -> Result<Judged> {
        let by_id = self.exact_players(own);
        let players: Vec<ExactPlayer> =
            self.orders[0].iter().map(|id| by_id[id.0].clone()).collect();
        let solved = SolvedContest::new(&self.solver, contest, rotate, &players)?;
        let result = solved.win_rate(self.table.seat);
        Ok(Judged { result, pot_share: result, net: None, effort: solved.effort() })
    }

    fn judge_in_round(&self, own: &ExactPlayer) -> Result<Judged> {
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
        let result = self.table.sign() * merit;
        Ok(Judged { result, pot_share, net: Some(net), effort: round.effort() })
    }
}
