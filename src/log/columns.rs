//! Where a log's columns are, and what a row says of the situation of its turn.

use super::shape::Shape;
use crate::game::{Rank, Rules, Situation};
use crate::message::{Error, Mistake, Result};
use crate::sheet::{self, Row, Sheet};

const FORM: &str =
    "start the log with player,rolls,keeps for a row a turn, or player,roll,keep for a row a roll";

pub(super) struct Columns {
    pub shape: Shape,
    pub player: usize,
    /// One roll or all of a turn's, by the shape.
    pub roll: usize,
    /// One keep or all of a turn's.
    pub keep: usize,
    pub kept: Option<usize>,
    target: Option<usize>,
    target_is_bust: Option<usize>,
    after: Option<usize>,
    cap: Option<usize>,
}

impl Shape {
    /// A file that is of neither shape is taken for the first, and refused as that.
    fn of(text: &str) -> Self {
        let has = |names: &[&'static str]| Sheet::find(text, names, FORM).is_ok();
        if !has(&["rolls", "keeps"]) && has(&["roll"]) {
            Self::RowPerRoll
        } else {
            Self::RowPerTurn
        }
    }
}

impl Columns {
    pub fn find(text: &str) -> Result<(Sheet<'_>, Self), Mistake> {
        let shape = Shape::of(text);
        let (roll, keep) = match shape {
            Shape::RowPerTurn => ("rolls", "keeps"),
            Shape::RowPerRoll => ("roll", "keep"),
        };
        let mut sheet = Sheet::find(text, &[roll, keep], FORM)?;
        let Some(player) = sheet.column("player")? else {
            return Err(sheet.mistake("the header has no `player` column", FORM));
        };
        let columns = Self {
            shape,
            player,
            roll: sheet.required(roll),
            keep: sheet.required(keep),
            kept: if shape == Shape::RowPerRoll { sheet.column("kept")? } else { None },
            target: None,
            target_is_bust: None,
            after: None,
            cap: None,
        };
        Ok((sheet, columns))
    }

    /// Until this is called, no row says anything of its situation.
    pub fn find_situation(&mut self, sheet: &mut Sheet<'_>, rules: &Rules) -> Result<(), Mistake> {
        self.target = sheet.column("target")?;
        self.target_is_bust = sheet.column("target_is_bust")?;
        self.after = sheet.column("after")?;
        self.cap = if rules.leader_caps() { sheet.column("cap")? } else { None };
        Ok(())
    }

    /// What the row says of the situation, and otherwise as in `usual`.
    pub fn situation(&self, row: &Row<'_>, rules: &Rules, usual: Situation) -> Result<Situation> {
        let mut situation = usual;
        let is_bust = row.optional(self.target_is_bust, sheet::truth)?;
        if let Some(target) = row.optional(self.target, |cell| rules.parse_target(cell))? {
            situation.target = target;
        }
        if is_bust == Some(true) {
            situation.target = Some(Rank::BUST);
        }
        if let Some(after) = row.optional(self.after, sheet::seats)? {
            situation.after = after.into();
        }
        if !rules.leader_caps() || situation.target.is_none() {
            return Ok(situation);
        }
        match row.optional(self.cap, sheet::rolls)? {
            Some(rolls) => situation.with_cap(rules, rolls),
            None if situation.cap > 0 => Ok(situation),
            None => Err(Error::input(
                "this turn has a target but no cap",
                "give the rolls that the first seat used in a column `cap`",
            )),
        }
    }
}
