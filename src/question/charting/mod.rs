//! Every keep that a strategy makes at a table, with how often, to be drawn as a chart.

mod starts;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use starts::Start;

use crate::advice::Advisor;
use crate::exact::best_play::Values;
use crate::exact::contest::Duel;
use crate::game::{Dice, Holding, Score, Standing};
use crate::judge::Table;
use crate::message::Result;
use crate::player::{Needs, Player};
use crate::question::common::common_settings;
use crate::strategy::{Chooser, Cover, Decision, Play};
use crate::work::watch::{Stage, Watch};

/// Lists a strategy's keeps in each turn that one seat can have: for each target of a round, for
/// the points to go in a race, or for each lead in a match. It rolls no dice.
///
/// Best play takes one seat to hold the target.
///
/// ```
/// use midnight_sim::{Charting, Goal, Player, Rules, Score, Table};
///
/// let table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?]);
/// let turns = Charting::new(table).run(&Player::optimal())?;
/// let facing_23 = turns.iter().find(|turn| turn.target == Some(Score::Points(23))).unwrap();
/// let roll = "666632".parse()?;
/// let made = facing_23.keeps.iter().find(|made| made.roll == roll).unwrap();
/// assert_eq!(made.keep.to_string(), "666");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Charting {
    table: Table,
    settings: starts::Settings,
    watch: Watch,
}

/// A turn that faces one target, or begins with a race or a match standing one way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChartedTurn {
    /// The score to beat, as a strategy is told it.
    pub target: Option<Score>,
    /// In a race, the points that the player still needs.
    pub to_go: Option<u32>,
    /// In a race or a match, how far the player is ahead of each of the others.
    pub lead: Option<i32>,
    /// The keeps from every first roll, and from each later roll that leaves a choice.
    pub keeps: Vec<ChartedKeep>,
}

/// One keep from one roll.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChartedKeep {
    /// Whether the roll is the turn's first.
    pub is_first: bool,
    /// The dice from earlier rolls.
    pub kept: Dice,
    /// The dice just thrown.
    pub roll: Dice,
    /// Those that are kept from them.
    pub keep: Dice,
    /// The chance that a turn comes to this roll and makes this keep.
    pub frequency: f64,
    /// For best play, whether keeping the whole roll would do as well. For others, false.
    pub settling_is_as_good: bool,
    /// Likewise, whether every keep would.
    pub any_is_as_good: bool,
}

impl Charting {
    /// Charts the player's seat at this table, whose seats must not rotate.
    pub fn new(table: Table) -> Self {
        Self { table, settings: starts::Settings::default(), watch: Watch::default() }
    }

    /// In a race, how far the player is ahead of the others, in place of level.
    pub fn lead(mut self, points: i32) -> Self {
        self.settings.lead = Some(points);
        self
    }

    /// In a match, the player's turns after this one, in place of none.
    pub fn turns_left(mut self, turns: u32) -> Self {
        self.settings.turns_left = Some(turns);
        self
    }

    /// Where the first seat caps the others' rolls, how many it used, in place of the most.
    pub fn cap(mut self, rolls: usize) -> Self {
        self.settings.cap = Some(rolls);
        self
    }

    common_settings!(watch);

    /// The turns, from the worst target, the fewest points to go or the least lead.
    pub fn run(&self, player: &Player) -> Result<Vec<ChartedTurn>> {
        let starts = starts::at(&self.table, self.settings)?;
        let advisor = Advisor::new(self.table.rules.clone())
            .goal(self.table.goal)
            .against(self.table.opponents.clone())
            .watch(self.watch.clone());

        let plays_best = player.kind.needs() == Needs::Company;

        // The longest race comes first, because solving it solves all the shorter ones.
        let mut turns = Vec::new();
        for start in starts.iter().rev() {
            self.watch.check(Stage::Compiling, turns.len(), starts.len())?;
            let values = plays_best.then(|| self.values(&advisor, start)).transpose()?;
            turns.push(ChartedTurn {
                target: start.situation.target.map(|rank| self.table.rules.score_at(rank)),
                to_go: start.to_go,
                lead: start.lead,
                keeps: self.keeps(player, start, values.as_deref())?,
            });
        }
        turns.reverse();
        Ok(turns)
    }

    fn values(&self, advisor: &Advisor, start: &Start) -> Result<Arc<Values>> {
        let Some(board) = &start.board else {
            let standing = Standing { seat: Some(self.table.seat), ..Standing::default() };
            return advisor.values(start.situation, standing);
        };
        if self.table.seats() > 2 {
            return Err(Duel::no_best_play(board.contest(), self.table.seats()));
        }
        advisor.values_on(board)
    }

    /// Best play goes by its `values`.
    fn keeps(
        &self,
        player: &Player,
        start: &Start,
        values: Option<&Values>,
    ) -> Result<Vec<ChartedKeep>> {
        let rules = &self.table.rules;
        let choose: Chooser<'_> = match (values, &start.board) {
            (Some(values), _) => Box::new(|from, roll| Ok(vec![(values.best(from, roll), 1.0)])),
            (None, Some(board)) => player.chooser_on(rules, board)?,
            (None, None) => player.chooser(rules, start.situation)?,
        };
        let course = player.course(rules, start.situation);
        let play = Play::of_choices(course, Cover::Reached, choose)?;
        let reach = play.reach(rules, course.clock);
        let mut keeps = Vec::new();
        for Decision { from, roll, held, weight } in play.decisions(rules, course.clock) {
            let is_first = from == Holding::START;
            let has_choice = course.keeps(from, roll).next() != Some(roll);
            if !is_first && !has_choice {
                continue;
            }
            let is_as_good =
                |keep| values.is_some_and(|values| !values.falls_short(from, roll, keep));
            keeps.push(ChartedKeep {
                is_first,
                kept: from.kept,
                roll,
                keep: held.minus(from.kept),
                frequency: reach[from.index()] * roll.chance() * weight,
                settling_is_as_good: is_as_good(roll),
                any_is_as_good: course.keeps(from, roll).all(is_as_good),
            });
        }
        Ok(keeps)
    }
}
