//! Where a log's columns are, and what a row says of the situation of its turn.

use std::borrow::Cow;

use super::open_turn::is_blank;
use crate::game::{MOST_ROLLS, Rank, Rules, Situation};
use crate::log::labels::LabelColumns;
use crate::log::own_header::is_from_the_coach;
use crate::log::shape::Shape;
use crate::message::{Error, Mistake, Result};
use crate::sheet::{self, Row, Sheet};

pub(in crate::log) const FORM: &str = "head the columns player,rolls,keeps for a row a turn; \
    player,roll,keep for a row a roll; player,roll 1,keep 1 and so on; or player,score";

/// The headings of a log with a column a roll.
const NUMBERED: [[&str; 2]; MOST_ROLLS as usize] = [
    ["roll 1", "keep 1"],
    ["roll 2", "keep 2"],
    ["roll 3", "keep 3"],
    ["roll 4", "keep 4"],
    ["roll 5", "keep 5"],
    ["roll 6", "keep 6"],
    ["roll 7", "keep 7"],
    ["roll 8", "keep 8"],
    ["roll 9", "keep 9"],
    ["roll 10", "keep 10"],
    ["roll 11", "keep 11"],
    ["roll 12", "keep 12"],
];

/// The headings that each shape is known by. A header with several is of the first.
const SHAPES: [(Shape, [&str; 2]); 4] = [
    (Shape::RowPerTurn, ["rolls", "keeps"]),
    (Shape::RowPerRoll, ["roll", "keep"]),
    (Shape::ColumnPerRoll, NUMBERED[0]),
    (Shape::ScoresOnly, ["score", "player"]),
];

pub(super) struct Columns {
    pub shape: Shape,
    pub player: usize,
    /// Others whose headings could have meant the player.
    other_names: Vec<usize>,
    /// In a log of scores, a heading for dice that it has, and the one that it lacks.
    pub rolls_without_keeps: Option<[&'static str; 2]>,
    pub labels: LabelColumns,
    /// Whether what a row does not say of its situation follows from its round.
    pub has_rounds: bool,
    pub is_from_the_coach: bool,
    /// One column, or with a column a roll all of them in order.
    rolls: Vec<Option<usize>>,
    keeps: Vec<Option<usize>>,
    pub kept: Option<usize>,
    score: Option<usize>,
    target: Option<usize>,
    target_is_bust: Option<usize>,
    after: Option<usize>,
    cap: Option<usize>,
}

/// The shape whose header a text has, with a player and all.
#[cfg(feature = "workbooks")]
pub(in crate::log) fn whole_shape(text: &str) -> Option<Shape> {
    for (shape, [one, other]) in SHAPES {
        if Sheet::is_in(text, &["player", one, other]) {
            return Some(shape);
        }
    }
    None
}

#[cfg(feature = "workbooks")]
pub(in crate::log) fn has_half_a_header(text: &str) -> bool {
    SHAPES.iter().any(|(_, names)| Sheet::is_in(text, &names[..1]))
}

/// A file of no shape is taken for one that it has half of, and refused as that.
fn shape_of(text: &str) -> (Shape, [&'static str; 2]) {
    let whole = SHAPES.into_iter().find(|(_, names)| Sheet::is_in(text, names));
    let half = || SHAPES.into_iter().find(|(_, names)| Sheet::is_in(text, &names[..1]));
    whole.or_else(half).unwrap_or(SHAPES[0])
}

impl Columns {
    pub fn find(text: &str) -> Result<(Sheet<'_>, Self), Mistake> {
        let (shape, names) = shape_of(text);
        let mut sheet = Sheet::find(text, &names, FORM)?;
        let Some(player) = sheet.column("player")? else {
            return Err(sheet.mistake("the header has no `player` column", FORM));
        };
        let mut columns = Self {
            shape,
            player,
            other_names: sheet.columns_like("player"),
            rolls_without_keeps: None,
            labels: LabelColumns::find(&mut sheet),
            has_rounds: false,
            is_from_the_coach: is_from_the_coach(&sheet),
            rolls: Vec::new(),
            keeps: Vec::new(),
            kept: if shape == Shape::RowPerRoll { sheet.column("kept")? } else { None },
            // Two columns of this name are notes.
            score: sheet.column("score").unwrap_or(None),
            target: None,
            target_is_bust: None,
            after: None,
            cap: None,
        };
        if columns.is_from_the_coach {
            // In rounds it only repeats the order of the rows, and is not worth a note.
            sheet.column("seat")?;
        }
        if shape == Shape::ScoresOnly {
            let mut of_dice = SHAPES.into_iter().filter(|&(other, _)| other != shape);
            let half = of_dice.find(|(_, [roll, _])| !sheet.columns_like(roll).is_empty());
            columns.rolls_without_keeps = half.map(|(_, names)| names);
        }
        let dice_names = match shape {
            Shape::RowPerTurn | Shape::RowPerRoll => &[names][..],
            Shape::ColumnPerRoll => &NUMBERED,
            Shape::ScoresOnly => &[],
        };
        for &[roll, keep] in dice_names {
            columns.rolls.push(sheet.column(roll)?);
            columns.keeps.push(sheet.column(keep)?);
        }
        Ok((sheet, columns))
    }

    /// A cell for each column of rolls. That of a missing column is empty.
    pub fn rolls<'r>(&self, row: &'r Row<'_>) -> impl Iterator<Item = Cow<'r, str>> {
        self.rolls.iter().map(|&column| row.plain_if_any(column))
    }

    pub fn keeps<'r>(&self, row: &'r Row<'_>) -> impl Iterator<Item = Cow<'r, str>> {
        self.keeps.iter().map(|&column| row.plain_if_any(column))
    }

    pub fn has_dice(&self, row: &Row<'_>) -> bool {
        !self.rolls(row).chain(self.keeps(row)).all(|cell| is_blank(&cell))
    }

    /// An empty player is the one above, but not if the row has a name under another heading.
    pub fn check_names_nobody_else(&self, row: &Row<'_>) -> Result<()> {
        let has_name = |&column: &usize| !row.raw(column).trim().is_empty();
        if !has_name(&self.player) && self.other_names.iter().any(has_name) {
            let problem = "this row names its player under another heading than the others do";
            return Err(Error::input(problem, "use `player` in every row"));
        }
        Ok(())
    }

    pub fn has_scores(&self) -> bool {
        self.score.is_some()
    }

    pub fn score<'r>(&self, row: &'r Row<'_>) -> Option<Cow<'r, str>> {
        Some(row.plain_if_any(self.score)).filter(|cell| !is_blank(cell))
    }

    /// A date in place of dice or a number is the likeliest cause of whatever is wrong with a row.
    pub fn check_no_dates(&self, row: &Row<'_>) -> Result<()> {
        let others = [self.kept, self.score, self.target, self.after];
        for &column in self.rolls.iter().chain(&self.keeps).chain(&others) {
            sheet::check_not_a_date(&row.plain_if_any(column))?;
        }
        Ok(())
    }

    /// Until this is called, no row says anything of its situation.
    pub fn find_situation(&mut self, sheet: &mut Sheet<'_>, rules: &Rules) -> Result<(), Mistake> {
        self.target = sheet.column("target")?;
        self.target_is_bust = sheet.column("target_is_bust")?;
        self.after = sheet.column("after")?;
        self.cap = if rules.leader_caps() { sheet.column("cap")? } else { None };
        Ok(())
    }

    /// Whether the row is as the coach page wrote it. That is a turn, though its player be called
    /// `Winner`.
    pub fn is_surely_a_turn(&self, row: &Row<'_>) -> bool {
        self.is_from_the_coach
            && row.plain(0).parse::<u32>().is_ok()
            && !row.plain_if_any(self.after).is_empty()
    }

    /// Whether the row leaves its seats to come to be worked out.
    pub fn is_unseated(&self, row: &Row<'_>) -> bool {
        self.has_rounds && row.plain_if_any(self.after).is_empty()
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
        if situation.target.is_none() {
            // Its round may yet give it a target. But a first seat's cell is only a note, and so is
            // never refused.
            if self.has_rounds
                && let Ok(Some(rolls)) = row.optional(self.cap, sheet::rolls)
                && let Ok(capped) = situation.with_cap(rules, rolls)
            {
                return Ok(capped);
            }
            return Ok(situation);
        }
        if !rules.leader_caps() {
            return Ok(situation);
        }
        match row.optional(self.cap, sheet::rolls)? {
            Some(rolls) => situation.with_cap(rules, rolls),
            None if situation.cap > 0 || self.has_rounds || !self.has_dice(row) => Ok(situation),
            None => Err(Error::input(
                "this turn has a target but no cap",
                "give the rolls that the first seat used in a column `cap`",
            )),
        }
    }
}
