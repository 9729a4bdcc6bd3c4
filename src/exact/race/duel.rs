//! A race of two in which one or both play best, knowing both totals.
//!
//! Pairs of totals are solved from the goal backwards. A turn that scores nothing comes back to
//! the same pair, so each pair is improved until its play stops changing.
//!
//! Say that both players need one point, and bust a tenth of the time. The one about to roll wins
//! at once 0.9 of the time, and loses after a bust 0.1 x 0.9 of it. Two busts change nothing, so
//! the chance of winning is 0.9 / (0.9 + 0.09).

use std::sync::Arc;

use super::odds::{NEGLIGIBLE, RaceOdds};
use crate::exact::{ExactPlayer, Odds, Payoff, Solution, Solver};
use crate::game::{Rules, Situation};
use crate::message::{Error, Result};
use crate::strategy::Play;
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

const LONGEST_DUEL: u32 = 300;
const MOST_PASSES: usize = 20;

/// The points that each player still needs, in player order.
type ToGo = [usize; 2];

/// Both are kept, since 1 less a near certainty is noise.
#[derive(Clone, Copy, Default)]
struct Chances {
    win: f64,
    lose: f64,
}

impl Chances {
    const EVEN: Self = Self { win: 0.5, lose: 0.5 };
    const WON: Self = Self { win: 1.0, lose: 0.0 };

    fn of_the_other(self) -> Self {
        Self { win: self.lose, lose: self.win }
    }

    fn add(&mut self, chance: f64, then: Self) {
        self.win += chance * then.win;
        self.lose += chance * then.lose;
    }
}

/// One pair of totals. Each array has an item for each player, who is taken to be about to roll.
#[derive(Default)]
struct Cell {
    chances: [Chances; 2],
    best: [Option<Solution>; 2],
}

pub(crate) struct Duel {
    rules: Rules,
    players: [ExactPlayer; 2],
    goal: usize,
    cells: Vec<Cell>,
}

impl Duel {
    pub fn new(solver: &Solver, goal: u32, players: &[ExactPlayer]) -> Result<Self> {
        let [first, second] = players else {
            return Err(Self::not_for(players.len()));
        };
        if goal > LONGEST_DUEL {
            return Err(Error::too_costly(
                format!("best play in a race to {goal} is past the limit of a race to 300"),
                "race to a lower total, or use `best-mean`, which is close in long races",
            ));
        }
        let goal = goal as usize;
        let mut duel = Self {
            rules: solver.rules().clone(),
            players: [first.clone(), second.clone()],
            goal,
            cells: std::iter::repeat_with(Cell::default).take(goal * goal).collect(),
        };
        let mut solved = 0;
        // Pairs with one sum cannot lead to each other, so they are solved side by side.
        for sum in 2..=2 * goal {
            solver.watch.check(Stage::Solving, solved, goal * goal)?;
            let firsts = sum.saturating_sub(goal).max(1)..sum.min(goal + 1);
            let pairs: Vec<ToGo> = firsts.map(|first| [first, sum - first]).collect();
            let cells = parallel::map(&pairs, |&to_go| duel.solve(solver, to_go));
            for (&to_go, cell) in pairs.iter().zip(cells) {
                let index = duel.index(to_go);
                duel.cells[index] = cell;
            }
            solved += pairs.len();
        }
        Ok(duel)
    }

    /// The error for best play among so many players, who are not two.
    pub fn not_for(players: usize) -> Error {
        Error::too_costly(
            format!("best play in a race is solved for 2 players, not {players}"),
            "race two players, or use `best-mean` in place of `optimal`",
        )
    }

    pub fn goal(&self) -> usize {
        self.goal
    }

    /// The place of a pair among [`Self::plays`].
    pub fn index(&self, to_go: ToGo) -> usize {
        (self.goal - to_go[0]) * self.goal + (self.goal - to_go[1])
    }

    fn to_go_at(&self, index: usize) -> ToGo {
        [self.goal - index / self.goal, self.goal - index % self.goal]
    }

    fn cell(&self, to_go: ToGo) -> &Cell {
        &self.cells[self.index(to_go)]
    }

    /// The play for each pair, if this player plays best.
    pub fn plays(&self, player: usize) -> Vec<Arc<Play>> {
        let solutions = self.cells.iter().filter_map(|cell| cell.best[player].as_ref());
        solutions.map(|solution| Arc::clone(&solution.play)).collect()
    }

    /// The chance of winning the race after each score, for the player about to roll.
    pub fn payoff(&self, player: usize, to_go: ToGo) -> Payoff {
        self.payoff_in(self.cell(to_go), player, to_go)
    }

    fn payoff_in(&self, cell: &Cell, player: usize, to_go: ToGo) -> Payoff {
        Payoff::new(&self.rules, |rank| match usize::from(self.rules.number(rank)) {
            0 => cell.chances[1 - player].lose,
            points => self.after_scoring(player, to_go, points).win,
        })
    }

    fn after_scoring(&self, player: usize, mut to_go: ToGo, points: usize) -> Chances {
        if points >= to_go[player] {
            return Chances::WON;
        }
        to_go[player] -= points;
        self.cell(to_go).chances[1 - player].of_the_other()
    }

    fn solve(&self, solver: &Solver, to_go: ToGo) -> Cell {
        // The pair one point nearer the goal is a close first guess.
        let chances = if to_go[0] > 1 {
            self.cell([to_go[0] - 1, to_go[1]]).chances
        } else {
            [Chances::EVEN; 2]
        };
        let mut cell = Cell { chances, best: [None, None] };
        for _ in 0..MOST_PASSES {
            let mut has_changed = false;
            for player in 0..2 {
                if self.players[player].plays_best() {
                    let best = solver.solve(&self.payoff_in(&cell, player, to_go));
                    has_changed |=
                        cell.best[player].as_ref().is_none_or(|old| old.odds != best.odds);
                    cell.best[player] = Some(best);
                }
            }
            if !has_changed {
                break;
            }
            cell.chances = self.chances(&cell, to_go);
        }
        cell
    }

    /// Sums the series in which both players keep scoring nothing.
    fn chances(&self, cell: &Cell, to_go: ToGo) -> [Chances; 2] {
        let mut scores_nothing = [0.0; 2];
        let mut by_scoring = [Chances::default(); 2];
        for player in 0..2 {
            for (rank, chance) in self.odds_in(cell, player, to_go).iter() {
                match usize::from(self.rules.number(rank)) {
                    0 => scores_nothing[player] += chance,
                    points => {
                        by_scoring[player].add(chance, self.after_scoring(player, to_go, points));
                    }
                }
            }
        }
        std::array::from_fn(|player| {
            let mut in_two_turns = by_scoring[player];
            in_two_turns.add(scores_nothing[player], by_scoring[1 - player].of_the_other());
            let Chances { win, lose } = in_two_turns;
            Chances { win: win / (win + lose), lose: lose / (win + lose) }
        })
    }

    fn odds_in<'a>(&'a self, cell: &'a Cell, player: usize, to_go: ToGo) -> &'a Odds {
        match &self.players[player] {
            ExactPlayer::Fixed(policy_odds) => {
                policy_odds.odds(Situation::in_race(&self.rules, to_go[player] as u32))
            }
            ExactPlayer::Best(_) => {
                &cell.best[player].as_ref().expect("solved before it is valued").odds
            }
        }
    }

    /// A player's chance of winning, before the roll for who starts.
    pub fn win_rate(&self, player: usize) -> f64 {
        let chances = self.cell([self.goal; 2]).chances;
        (chances[player].win + chances[1 - player].lose) / 2.0
    }

    /// Follows the race forwards, a turn at a time, for how long it takes.
    pub fn odds(&self, watch: &Watch) -> Result<RaceOdds> {
        let mut odds = RaceOdds::empty(2);
        for starter in 0..2 {
            let mut reach = vec![0.0; self.cells.len()];
            reach[self.index([self.goal; 2])] = 0.5;
            let mut turn = 0;
            while reach.iter().sum::<f64>() > NEGLIGIBLE {
                odds.check_in(watch)?;
                let player = (starter + turn) % 2;
                turn += 1;
                reach = self.after_turn(&reach, player, |chance| odds.add(player, turn, chance));
            }
        }
        Ok(odds)
    }

    /// The chance of each pair after one more turn. `wins` gets the chances that end the race.
    fn after_turn(&self, reach: &[f64], player: usize, mut wins: impl FnMut(f64)) -> Vec<f64> {
        let mut next = vec![0.0; reach.len()];
        for (index, &reached) in reach.iter().enumerate() {
            if reached <= NEGLIGIBLE * NEGLIGIBLE {
                continue;
            }
            let to_go = self.to_go_at(index);
            for (rank, chance) in self.odds_in(&self.cells[index], player, to_go).iter() {
                let mut after = to_go;
                after[player] = to_go[player].saturating_sub(self.rules.number(rank).into());
                if after[player] == 0 {
                    wins(reached * chance);
                } else {
                    next[self.index(after)] += reached * chance;
                }
            }
        }
        next
    }
}
