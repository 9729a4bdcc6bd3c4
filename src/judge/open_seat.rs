//! Scoring one player at a fixed table.

use std::sync::{Arc, OnceLock};

use super::lineup::Lineup;
use super::rolling::{OpenField, Rolling};
use super::stake::Stake;
use super::table::Table;
use crate::exact::contest::{Duel, SolvedContest};
use crate::exact::round::{Probe, SolvedRound, TurnNode};
use crate::exact::{ExactPlayer, Payoff, PlayerId, Prize, Reward, Solver};
use crate::game::{Contest, Game, Settlement, Sight, Situation};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::sim::Measure;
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
    /// Made when a race or match is first simulated.
    field: OnceLock<OpenField>,
}

/// One player's figures at a table.
pub(crate) struct Judged {
    /// In the goal's own terms.
    pub result: f64,
    pub pot_share: f64,
    pub net: Option<f64>,
    /// The result again, as exact or as simulated.
    pub measure: Measure,
    /// How many games were simulated for it.
    pub games: u64,
    /// A rough count of microseconds, alike on every machine.
    pub effort: usize,
}

impl Judged {
    /// A share of the wins in a race or match, where that is exact.
    fn of_win_rate(result: f64, effort: usize) -> Self {
        let measure = Measure::new(None, Some(result));
        Self { result, pot_share: result, net: None, measure, games: 0, effort }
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
        let solver = match game {
            Game::Solo | Game::Round { .. } => Solver::watched(&table.rules, watch),
            Game::Contest { .. } => Solver::watched(&table.rules.for_a_contest(), watch),
        };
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
            field: OnceLock::new(),
        })
    }

    /// A player's result: its win share, mean score, chance of qualifying or net.
    pub fn score_player(&self, player: &Player) -> Result<f64> {
        Ok(self.judge_player(player)?.result)
    }

    pub fn judge_player(&self, player: &Player) -> Result<Judged> {
        let situations = self.situations_seen_with(self.sight_of(player)?)?;
        self.judge(&self.exact_player(player, &situations)?)
    }

    /// The same, but a race or match that is too costly to solve is simulated.
    pub fn measure(&self, player: &Player, rolling: &Rolling) -> Result<Judged> {
        match self.judge_player(player) {
            Err(Error::TooCostly { .. }) if self.is_contest() => self.simulate(player, rolling),
            judged => judged,
        }
    }

    /// A player's figures in a race or match, from dice alone.
    pub fn simulate(&self, player: &Player, rolling: &Rolling) -> Result<Judged> {
        let rolled = self.field()?.play(player, rolling)?;
        Ok(Judged {
            measure: Measure::new(Some(rolled.share), None),
            games: rolled.games,
            ..Judged::of_win_rate(rolled.share.value, rolled.effort)
        })
    }

    /// The race or match, ready to be played with anybody in the open seat.
    pub(super) fn field(&self) -> Result<&OpenField> {
        if let Some(field) = self.field.get() {
            return Ok(field);
        }
        let field = OpenField::new(&self.table)?;
        Ok(self.field.get_or_init(|| field))
    }

    pub fn is_contest(&self) -> bool {
        matches!(self.game, Game::Contest { .. })
    }

    /// Which totals a player reads in the open seat.
    pub fn sight_of(&self, player: &Player) -> Result<Sight> {
        player.sight(self.solver.rules(), self.game, self.table.seats(), &[self.table.seat])
    }

    /// Every situation that the open seat can meet, to a player who reads so much of the totals.
    pub fn situations_seen_with(&self, sight: Sight) -> Result<Vec<Situation>> {
        self.game.situations(self.solver.rules(), self.table.seats(), &[self.table.seat], sight)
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

    /// One for each first turn of a round that `own` can have, or each turn of a contest of two.
    pub fn stakes(&self, own: &ExactPlayer) -> Result<Vec<Stake>> {
        match self.game {
            Game::Solo | Game::Round { .. } => self.stakes_in_round(own),
            Game::Contest { contest, rotate } => self.stakes_in_duel(own, contest, rotate),
        }
    }

    fn stakes_in_duel(
        &self,
        own: &ExactPlayer,
        contest: Contest,
        rotate: bool,
    ) -> Result<Vec<Stake>> {
        let duels = Duel::seatings(&self.solver, contest, rotate, &self.seated(own))?;
        let mut stakes = Vec::new();
        for (starter, duel) in duels.iter().enumerate() {
            for turn in duel.turns(usize::from(self.table.seat != starter)) {
                let situation = turn.board.situation(self.solver.rules());
                let stake = Stake { situation, reach: 1.0, payoff: duel.payoff(&turn.board) };
                stakes.push(stake.times(turn.reach / duels.len() as f64));
            }
        }
        Ok(stakes)
    }

    fn stakes_in_round(&self, own: &ExactPlayer) -> Result<Vec<Stake>> {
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
        let solved = SolvedContest::new(&self.solver, contest, rotate, &self.seated(own))?;
        Ok(Judged::of_win_rate(solved.win_rate(self.table.seat), solved.effort()))
    }

    /// Everybody, in the first seating order.
    fn seated(&self, own: &ExactPlayer) -> Vec<ExactPlayer> {
        let by_id = self.exact_players(own);
        self.orders[0].iter().map(|id| by_id[id.0].clone()).collect()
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
        let measure = Measure::new(None, Some(result));
        Ok(Judged { result, pot_share, net: Some(net), measure, games: 0, effort: round.effort() })
    }
}
