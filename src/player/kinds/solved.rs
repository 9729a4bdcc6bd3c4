//! Players whose keeps are solved: `best-mean` for its own score, and `optimal` for the whole game.

use std::any::Any;

use serde_json::{Value, json};

use crate::exact::Goal;
use crate::exact::best_play;
use crate::exact::contest::Duel;
use crate::exact::{Payoff, Solver};
use crate::game::{Position, Rules, Scoreboard, Situation, Standing};
use crate::message::{Error, Result};
use crate::player::kind::{Exporter, Kind, Needs, Player};
use crate::player::reader::{BuiltIn, Reader};
use crate::strategy::{Choices, Chooser, Policy};

pub(super) static BEST_MEAN: Reader = Reader {
    built_in: &[BuiltIn {
        name: "best-mean",
        batch: 1,
        text: "# Solved: the best mean score, whatever the target.\n",
    }],
    file: None,
    read: |reading| Ok(Player::new(reading.file, BestMean)),
};

pub(super) static OPTIMAL: Reader = Reader {
    built_in: &[BuiltIn {
        name: "optimal",
        batch: 1,
        text: "# Solved: the best result in the game being played.\n",
    }],
    file: None,
    read: |_| Ok(Player::optimal()),
};

struct BestMean;

impl Kind for BestMean {
    fn chooser<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        let values = best_play::values(rules, Goal::Score, situation, Standing::default())?;
        Ok(Box::new(move |from, roll| Ok(vec![(values.best(from, roll), 1.0)])))
    }

    fn policy(&self, _: &str, solver: &Solver, situations: &[Situation]) -> Result<Option<Policy>> {
        Ok(Some(solver.policy(&Payoff::merit(solver.rules()), situations)))
    }

    fn plays_like(&self, other: &dyn Any) -> bool {
        other.is::<Self>()
    }

    fn exported(&self, _: &Rules, _: Exporter<'_>) -> Result<Option<Value>> {
        Ok(Some(json!({ "kind": "best_mean" })))
    }
}

/// In a run, the engines solve its play together with the game. Asked about one position, it takes
/// every other seat to play best too, and alone it is [`BestMean`].
struct Optimal;

impl Player {
    /// Best play.
    pub fn optimal() -> Self {
        Self::new("optimal", Optimal)
    }
}

impl Kind for Optimal {
    fn chooser<'a>(
        &'a self,
        label: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        if situation.is_solo() {
            return BestMean.chooser(label, rules, situation);
        }
        Ok(Box::new(move |from, roll| {
            self.choices(label, &Position::at(rules, from, roll, situation))
        }))
    }

    fn chooser_on<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        board: &Scoreboard,
    ) -> Result<Chooser<'a>> {
        let seats = board.totals().len();
        if seats > 2 {
            return Err(Duel::no_best_play(board.contest(), seats));
        }
        let values = best_play::values_on(rules, board)?;
        Ok(Box::new(move |from, roll| Ok(vec![(values.best(from, roll), 1.0)])))
    }

    fn choices(&self, label: &str, position: &Position<'_>) -> Result<Choices> {
        let Position { rules, holding, roll, situation, standing, board, .. } = *position;
        if let Some(board) = board {
            return self.chooser_on(label, rules, board)?(holding, roll);
        }
        if situation.is_solo() {
            return BestMean.choices(label, position);
        }
        let values = best_play::values(rules, Goal::Net, situation, standing)?;
        Ok(vec![(values.best(holding, roll), 1.0)])
    }

    fn reads(&self, situation: Situation) -> Situation {
        situation
    }

    fn needs(&self) -> Needs {
        Needs::Company
    }

    fn policy(&self, _: &str, _: &Solver, _: &[Situation]) -> Result<Option<Policy>> {
        Ok(None)
    }

    fn plays_like(&self, other: &dyn Any) -> bool {
        other.is::<Self>()
    }

    fn check_joins_crowd(&self) -> Result<()> {
        Err(Error::input(
            "`optimal` cannot be in a crowd, because its play depends on the company",
            "use `planner`",
        ))
    }

    fn exported(&self, _: &Rules, _: Exporter<'_>) -> Result<Option<Value>> {
        Ok(Some(json!({ "kind": "solved" })))
    }
}
