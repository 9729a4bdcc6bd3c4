//! One race or match, stated plainly: the seats take turns, and the best total wins.
//!
//! The kernel and the exact engine say the same in their own ways, and are tested against this.

use super::stepped::stepped;
use super::{
    Contest, Dice, Ending, Payout, Position, Round, Rules, Score, Scoreboard, Ties, Turn,
    check_seats,
};
use crate::message::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SteppedContest {
    rules: Rules,
    board: Scoreboard,
    stage: Stage,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Playing(Turn),
    /// Seat 0 of the round is the first of the level `seats`, and so on.
    Playoff {
        seats: Vec<usize>,
        round: Round,
    },
    /// The winners have equal shares.
    Over {
        winners: Vec<usize>,
    },
}

impl SteppedContest {
    pub fn new(rules: &Rules, contest: Contest, seats: usize) -> Result<Self> {
        check_seats(seats)?;
        contest.check(rules)?;
        let rules = rules.for_a_contest();
        let board = Scoreboard::at_the_start(contest, seats);
        let stage = Stage::Playing(Turn::on(&rules, board.clone()));
        Ok(Self { rules, board, stage })
    }

    pub fn seat(&self) -> Option<usize> {
        match &self.stage {
            Stage::Playing(_) => Some(self.board.seat()),
            Stage::Playoff { seats, round } => round.seat().map(|place| seats[place]),
            Stage::Over { .. } => None,
        }
    }

    pub fn turn(&self) -> Option<&Turn> {
        match &self.stage {
            Stage::Playing(turn) => Some(turn),
            Stage::Playoff { round, .. } => round.turn(),
            Stage::Over { .. } => None,
        }
    }

    /// A playoff adds nothing to them.
    pub fn totals(&self) -> &[u32] {
        self.board.totals()
    }

    /// The level seats, during a playoff.
    pub fn playing_off(&self) -> Option<&[usize]> {
        match &self.stage {
            Stage::Playoff { seats, .. } => Some(seats),
            Stage::Playing(_) | Stage::Over { .. } => None,
        }
    }

    pub fn roll(&mut self, dice: Dice) -> Result<Position<'_>> {
        self.turn_to_play()?.roll(dice)
    }

    pub fn keep(&mut self, dice: Dice) -> Result<Option<Score>> {
        let turn = self.turn_to_play()?;
        turn.keep(dice)?;
        let score = turn.score();
        if let Some(ending) = turn.ending() {
            self.end_turn(ending);
        }
        Ok(score)
    }

    /// Everybody antes one, and the winners share that.
    pub fn payouts(&self) -> Option<Vec<Payout>> {
        let Stage::Over { winners } = &self.stage else { return None };
        let seats = self.totals().len();
        let mut payouts = vec![Payout { pot_share: 0.0, net: -1.0, won: false }; seats];
        let pot_share = 1.0 / winners.len() as f64;
        for &seat in winners {
            payouts[seat] = Payout { pot_share, net: pot_share * seats as f64 - 1.0, won: true };
        }
        Some(payouts)
    }

    fn turn_to_play(&mut self) -> Result<&mut Turn> {
        let turn = match &mut self.stage {
            Stage::Playing(turn) => Some(turn),
            Stage::Playoff { round, .. } => round.turn_mut(),
            Stage::Over { .. } => None,
        };
        turn.ok_or_else(|| {
            let problem = format!("the {} is over", self.board.contest().noun());
            Error::input(problem, "read its payouts, and start another")
        })
    }

    /// Ends the current turn so, however it was played.
    pub fn end_turn(&mut self, ending: Ending) {
        if let Stage::Playoff { seats, round } = &mut self.stage {
            round.end_turn(ending);
            if round.seat().is_none() {
                self.stage = Stage::Over { winners: vec![seats[round.holders()[0]]] };
            }
        } else if self.board.add(&self.rules, ending.rank) {
            self.stage = Stage::Playing(Turn::on(&self.rules, self.board.clone()));
        } else {
            self.stage = self.after_the_last_turn();
        }
    }

    fn after_the_last_turn(&self) -> Stage {
        let contest = self.board.contest();
        let leaders = self.board.leaders(&self.rules);
        // `Contest::check` has refused the rules under which this round would be.
        if contest.ties() == Ties::Playoff
            && leaders.len() > 1
            && let Ok(round) = Round::new(&self.rules, leaders.len())
        {
            return Stage::Playoff { seats: leaders, round };
        }
        let mut winners = Vec::new();
        for (place, &seat) in leaders.iter().enumerate() {
            if contest.share(place, leaders.len()) > 0.0 {
                winners.push(seat);
            }
        }
        Stage::Over { winners }
    }
}

stepped!(SteppedContest);
