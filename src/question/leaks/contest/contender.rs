//! The audited player, or the strategy that it is set against: its play in each turn.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::seating::{Seating, ValuedTurn};
use crate::exact::contest::Planner;
use crate::exact::{Payoff, Solver};
use crate::game::{Sight, Situation};
use crate::message::Result;
use crate::player::Player;
use crate::question::leaks::turn::play_everywhere;
use crate::strategy::{Classes, Play, Policy, Walkable};

pub(super) struct Contender<'a> {
    pub player: &'a Player,
    solver: &'a Solver,
    /// None if it plans or plays best, and so has a play for each scoreboard.
    compiled: Option<Compiled>,
}

struct Compiled {
    sight: Sight,
    /// The situations of one class have the same keeps, by the same lines of a keep file.
    classes: Classes,
    /// For the example of each class.
    policy: Policy,
}

impl<'a> Contender<'a> {
    pub fn new(player: &'a Player, seating: &'a Seating<'_>, turns: &[ValuedTurn]) -> Result<Self> {
        let solver = &seating.solver;
        if player.plans() {
            return Ok(Self { player, solver, compiled: None });
        }
        let sight = seating.sight(player)?;
        let seen: FxHashSet<Situation> =
            turns.iter().map(|turn| turn.situation.seen_with(sight)).collect();
        let mut seen = Vec::from_iter(seen);
        seen.sort_unstable();
        let classes = match player.keep_file() {
            Some(file) => file.classes(player.label(), solver.rules(), &seen)?,
            None => Classes::by(&seen, |situation| situation),
        };
        let policy = player.policy(solver, &classes.examples)?;
        let compiled = policy.map(|policy| Compiled { sight, classes, policy });
        Ok(Self { player, solver, compiled })
    }

    /// The same number for turns that it plays alike, if that is known beforehand.
    pub fn class(&self, turn: &ValuedTurn) -> Option<usize> {
        self.compiled.as_ref().map(|compiled| compiled.class(turn))
    }

    /// Its keeps in all the positions that it comes to.
    pub fn play(&self, turn: &ValuedTurn) -> Result<Arc<Play>> {
        if let Some(compiled) = &self.compiled {
            let example = compiled.classes.examples[compiled.class(turn)];
            return Ok(Arc::clone(compiled.policy.play(example)));
        }
        match &turn.solved_play {
            Some(play) => Ok(Arc::clone(play)),
            None => self.play_everywhere(turn),
        }
    }

    /// Its keeps in every position. It must not be best play.
    pub fn play_everywhere(&self, turn: &ValuedTurn) -> Result<Arc<Play>> {
        let rules = self.solver.rules();
        if self.player.plays_like(&Player::planner()) {
            return Ok(Planner::shared(rules, turn.board.contest())?.play(&turn.board));
        }
        let course = self.player.course(rules, turn.situation);
        let choose = self.player.chooser_on(rules, &turn.board)?;
        let best_mean = self.solver.solve(&Payoff::merit(rules)).play;
        play_everywhere(course, &choose, &best_mean).map(Arc::new)
    }
}

impl Compiled {
    fn class(&self, turn: &ValuedTurn) -> usize {
        self.classes.class_of[&turn.situation.seen_with(self.sight)]
    }
}
