//! `planner`, which plays each turn of any game for its chance of winning that game.
//!
//! In a race or match it supposes that everybody plays `best-mean` from the next turn on. In a round
//! or a playoff it makes the keeps of `human:level=100`.

use std::any::Any;

use serde_json::{Value, json};

use crate::exact::Solver;
use crate::exact::contest::Planner;
use crate::game::{Rules, Scoreboard, Situation};
use crate::message::Result;
use crate::player::kind::{Exporter, Kind, Needs, Player};
use crate::player::person::{as_a_person_sees, usual_values};
use crate::player::reader::{BuiltIn, Reader};
use crate::strategy::{Chooser, Policy};

pub(super) static READER: Reader = Reader {
    built_in: &[BuiltIn {
        name: "planner",
        batch: 5,
        text: "# Solved each turn for its chance of winning the game, at a table of any size.\n",
    }],
    file: None,
    read: |_| Ok(Player::planner()),
};

struct Planning;

impl Player {
    /// `planner`, which is close to best play in any game and for any number of players.
    pub fn planner() -> Self {
        Self::new("planner", Planning)
    }

    /// Whether it is `planner`, or a crowd with `planner` in it.
    pub(crate) fn plans(&self) -> bool {
        self.turn_takers().iter().any(|taker| Planning.plays_like(&*taker.kind))
    }
}

impl Kind for Planning {
    fn chooser<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        let values = usual_values(rules, situation)?;
        Ok(Box::new(move |from, roll| Ok(vec![(values.best(from, roll), 1.0)])))
    }

    fn chooser_on<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        board: &Scoreboard,
    ) -> Result<Chooser<'a>> {
        let play = Planner::shared(rules, board.contest())?.play(board);
        Ok(Box::new(move |from, roll| Ok(play.choices(from, roll))))
    }

    fn reads(&self, situation: Situation) -> Situation {
        as_a_person_sees(situation)
    }

    fn needs(&self) -> Needs {
        Needs::UsualValues
    }

    fn policy(
        &self,
        label: &str,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        Ok(Some(self.policy_by_asking(label, solver, situations)?.planning()))
    }

    fn plays_like(&self, other: &dyn Any) -> bool {
        other.is::<Self>()
    }

    fn exported(&self, _: &Rules, _: Exporter<'_>) -> Result<Option<Value>> {
        Ok(Some(json!({ "kind": "planner" })))
    }
}
