//! A race of two in which one or both play best, knowing both totals.
//!
//! Pairs of totals are solved from the goal backwards. A turn that scores nothing comes back to
//! the same pair, so each pair is improved until its play stops changing.

use std::sync::Arc;

use super::{NEGLIGIBLE, RaceOdds};
use crate::exact::round::ExactPlayer;
use crate::exact::{Odds, Payoff, Solution, Solver};
use crate::game::{Rules, Situation};
use crate::message::{Error, Result};
use crate::strategy::Play;
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

const LONGEST_DUEL: usize = 300;
const MOST_PASSES: usize = 20;

/// The chances of winning and of losing. Both are kept, since 1 less a near certainty is noise.
type Chances = [f64; 2];

/// One pair of totals, with each player in turn to roll.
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
    pub fn new(solver: &Solver, players: [ExactPlayer; 2]) -> Result<Self> {
        let rules = solver.rules().clone();
        let goal = rules.race_to() as usize;
        if goal > LONGEST_DUEL {
            return Err(Error::too_costly(
                format!("best play in a race to {goal} is past the limit of a race to 300"),
                "race to a lower total, or use `best-mean`, which is close in long races",
            ));
        }
        let cells = std::iter::repeat_with(Cell::default).take(goal * goal).collect();
        let mut duel = Self { rules, players, goal, cells };
        let mut solved = 0;
        for sum in 2..=2 * goal {
            solver.watch.check(Stage::Solving, solved, goal * goal)?;
            let firsts = sum.saturating_sub(goal).max(1)..sum.min(goal + 1);
            let solve = |first| ([first, sum - first], duel.solve(solver, [first, sum - first]));
            for (needs, cell) in parallel::map(firsts, solve) {
                let index = duel.index(needs);
                duel.cells[index] = cell;
                solved += 1;
            }
        }
        Ok(duel)
    }

    pub fn goal(&self) -> usize {
        self.goal
    }

    /// The place of a pair of needs, in player order, among [`Self::plays`].
    pub fn index(&self, needs: [usize; 2]) -> usize {
        (self.goal - needs[0]) * self.goal + (self.goal - needs[1])
    }

    /// The play for each pair of needs, if this player plays best.
    pub fn plays(&self, player: usize) -> Vec<Arc<Play>> {
        let solutions = self.cells.iter().filter_map(|cell| cell.best[player].as_ref());
        solutions.map(|solution| Arc::clone(&solution.play)).collect()
    }

    /// The chance of winning the race after each score, for the player about to roll.
    pub fn payoff(&self, player: usize, needs: [usize; 2]) -> Payoff {
        self.payoff_given(player, needs, self.cells[self.index(needs)].chances[1 - player][1])
    }

    fn payoff_given(&self, player: usize, needs: [usize; 2], after_nothing: f64) -> Payoff {
        Payoff::new(&self.rules, |rank| match usize::from(self.rules.number(rank)) {
            0 => after_nothing,
            points => self.after_scoring(player, needs, points)[0],
        })
    }

    fn after_scoring(&self, player: usize, mut needs: [usize; 2], points: usize) -> Chances {
        if points >= needs[player] {
            return [1.0, 0.0];
        }
        needs[player] -= points;
        let [they_win, they_lose] = self.cells[self.index(needs)].chances[1 - player];
        [they_lose, they_win]
    }

    fn solve(&self, solver: &Solver, needs: [usize; 2]) -> Cell {
        // The pair one point nearer the goal is a close first guess.
        let nearer =
            (needs[0] > 1).then(|| self.cells[self.index([needs[0] - 1, needs[1]])].chances);
        let mut cell = Cell { chances: nearer.unwrap_or([[0.5; 2]; 2]), best: [None, None] };
        for _ in 0..MOST_PASSES {
            let mut changed = false;
            for player in
                (0..2).filter(|&player| matches!(self.players[player], ExactPlayer::Best(_)))
            {
                let best =
                    solver.solve(&self.payoff_given(player, needs, cell.chances[1 - player][1]));
                changed |= cell.best[player].as_ref().is_none_or(|old| old.odds != best.odds);
                cell.best[player] = Some(best);
            }
            if !changed {
                break;
            }
            cell.chances = self.chances(&cell, needs);
        }
        cell
    }

    /// Sums the series in which both players keep scoring nothing.
    fn chances(&self, cell: &Cell, needs: [usize; 2]) -> [Chances; 2] {
        let (mut stays, mut scoring) = ([0.0; 2], [[0.0; 2]; 2]);
        for player in 0..2 {
            for (rank, chance) in self.odds_in(cell, player, needs).iter() {
                match usize::from(self.rules.number(rank)) {
                    0 => stays[player] += chance,
                    points => {
                        let after = self.after_scoring(player, needs, points);
                        scoring[player] =
                            [0, 1].map(|end| scoring[player][end] + chance * after[end]);
                    }
                }
            }
        }
        [0, 1].map(|player| {
            let ends = [0, 1]
                .map(|end| scoring[player][end] + stays[player] * scoring[1 - player][1 - end]);
            ends.map(|chance| chance / (ends[0] + ends[1]))
        })
    }

    fn odds_in<'a>(&'a self, cell: &'a Cell, player: usize, needs: [usize; 2]) -> &'a Odds {
        match (&self.players[player], &cell.best[player]) {
            (ExactPlayer::Fixed(policy_odds), _) => {
                policy_odds.odds(Situation::in_race(&self.rules, needs[player] as u32))
            }
            (ExactPlayer::Best(_), best) => {
                &best.as_ref().expect("solved before it is valued").odds
            }
        }
    }

    /// Each player's chance of winning, before the roll for who starts.
    pub fn win_rates(&self) -> [f64; 2] {
        let chances = self.cells[self.index([self.goal; 2])].chances;
        [0, 1].map(|player| (chances[player][0] + chances[1 - player][1]) / 2.0)
    }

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
                let mut next = vec![0.0; reach.len()];
                for (index, &chance) in reach
                    .iter()
                    .enumerate()
                    .filter(|(_, chance)| **chance > NEGLIGIBLE * NEGLIGIBLE)
                {
                    let needs = [self.goal - index / self.goal, self.goal - index % self.goal];
                    for (rank, odds_of_rank) in
                        self.odds_in(&self.cells[index], player, needs).iter()
                    {
                        let mut after = needs;
                        after[player] =
                            needs[player].saturating_sub(self.rules.number(rank).into());
                        match after[player] {
                            0 => odds.add(player, turn, chance * odds_of_rank),
                            _ => next[self.index(after)] += chance * odds_of_rank,
                        }
                    }
                }
                reach = next;
            }
        }
        Ok(odds)
    }
}
