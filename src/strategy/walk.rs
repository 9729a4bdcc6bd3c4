//! Going through every position that a strategy can reach, for many situations in one pass.
//!
//! Each situation is a lane. A holding is visited once, with the lanes that have come to it, so a
//! keep file's rules run once for all the situations in which they agree.

use super::choices::Choices;
use super::classes::Classes;
use super::decision::Decision;
use super::lanes::Lanes;
use crate::game::{Clock, Course, Dice, Holding, Position, Rules, Situation};
use crate::message::Result;

/// What compiling by walks needs of a strategy. The visitors are generic, and so inlined, because a
/// search walks through thousands of candidates.
pub(crate) trait Walkable {
    /// The course of its turns in a situation.
    fn course<'a>(&self, rules: &'a Rules, situation: Situation) -> Course<'a>;

    /// Groups the situations that it cannot tell apart. It may refuse if walking through all those
    /// groups would take too long.
    fn classes(&self, label: &str, rules: &Rules, situations: &[Situation]) -> Result<Classes>;

    /// Calls `visit` with each decision reached, and the situations that make it. Holdings come in
    /// order, and so do the rolls of each.
    fn walk(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()>;

    /// A walk for those who need only the final scores. It may be made shorter by replacing kept
    /// dice that the strategy cannot tell apart by one of them.
    fn walk_briefly(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        self.walk(walk, visit)
    }
}

/// What to walk through: up to 64 situations with one cap.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub label: &'a str,
    pub rules: &'a Rules,
    pub situations: &'a [Situation],
    /// Called now and then, and may stop the walk.
    pub check: &'a dyn Fn() -> Result<()>,
}

/// The lanes that have come to each holding so far.
pub(crate) struct Reached {
    clock: Clock,
    lanes: Vec<Lanes>,
}

impl Reached {
    /// Notes that these lanes make `decision`.
    #[inline(always)]
    pub fn follow(&mut self, decision: Decision, lanes: Lanes) {
        let next = self.clock.next(decision.from, decision.held).index();
        self.lanes[next] = self.lanes[next] | lanes;
    }
}

impl<'a> Walk<'a> {
    pub fn position(self, from: Holding, roll: Dice, lane: usize) -> Position<'a> {
        Position::at(self.rules, from, roll, self.situations[lane])
    }

    /// Gives `decide` each holding that some lanes reach. It must [follow](Reached::follow) every
    /// decision that they make there.
    pub fn each_holding(
        self,
        clock: Clock,
        mut decide: impl FnMut(Holding, Lanes, &mut Reached) -> Result<()>,
    ) -> Result<()> {
        let mut reached = Reached { clock, lanes: vec![Lanes::NONE; clock.room(self.rules)] };
        reached.lanes[Holding::START.index()] = Lanes::select(self.situations, |_| true);
        for from in clock.unfinished(self.rules) {
            let lanes = reached.lanes[from.index()];
            if lanes.is_empty() {
                continue;
            }
            if from.kept.index() % 8 == 0 {
                (self.check)()?;
            }
            decide(from, lanes, &mut reached)?;
        }
        Ok(())
    }

    /// The whole walk, for a strategy that can only be asked about one position at a time.
    pub fn each_position(
        self,
        clock: Clock,
        mut choose: impl FnMut(Position<'a>) -> Result<Choices>,
        mut visit: impl FnMut(Decision, Lanes),
    ) -> Result<()> {
        self.each_holding(clock, |from, lanes, reached| {
            for roll in Dice::of_size(self.rules.dice() - from.kept.len()) {
                for lane in lanes.iter() {
                    for (keep, weight) in choose(self.position(from, roll, lane))? {
                        let decision = Decision { from, roll, held: from.kept.plus(keep), weight };
                        reached.follow(decision, Lanes::only(lane));
                        visit(decision, Lanes::only(lane));
                    }
                }
            }
            Ok(())
        })
    }
}
