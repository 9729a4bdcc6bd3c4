//! Where a decision table's columns are, and what one row of them says.

use rustc_hash::FxHashMap;

use super::lookup::{Key, Scope};
use crate::game::{Dice, Position, Rules};
use crate::message::{Error, Mistake, Result};
use crate::sheet::weight::{Notation, Weight};
use crate::sheet::{self, Row, Sheet};

/// Those that every table has.
pub(super) const COLUMNS: [&str; 5] = ["kept", "roll", "target", "after", "keep"];
/// Stands for a cell that is no weight, which matters only in a row with alternatives.
const NO_WEIGHT: Weight = Weight { number: f64::NAN, ..Weight::ONE };

pub(super) struct Columns {
    kept: usize,
    roll: usize,
    target: usize,
    after: usize,
    keep: usize,
    weight: Option<usize>,
    roll_number: Option<usize>,
    cap: Option<usize>,
}

impl Columns {
    /// Of a sheet that has all the [`COLUMNS`].
    pub fn find(sheet: &mut Sheet<'_>, rules: &Rules) -> Result<Self, Mistake> {
        let mut columns = Self {
            kept: sheet.required("kept"),
            roll: sheet.required("roll"),
            target: sheet.required("target"),
            after: sheet.required("after"),
            keep: sheet.required("keep"),
            // Two columns of this name are notes.
            weight: sheet.column("weight").unwrap_or(None),
            roll_number: None,
            cap: None,
        };
        if rules.counts_rolls() || columns.tell_rolls_apart(sheet) {
            columns.roll_number = sheet.column("roll_number")?;
        }
        if rules.leader_caps() {
            columns.cap = sheet.column("cap")?;
        }
        Ok(columns)
    }

    /// Whether some position has rows for two roll numbers. Otherwise such a column is only a note,
    /// as it may be in an older table.
    fn tell_rolls_apart(&self, sheet: &mut Sheet<'_>) -> bool {
        let Ok(Some(column)) = sheet.column("roll_number") else { return false };
        let mut first_numbers = FxHashMap::default();
        let mut differ = false;
        // Bad rows are refused later, when the table itself is read.
        let _ = sheet.read(|row| {
            let number = row.optional(Some(column), sheet::rolls)?;
            let position = (row.dice(self.kept)?, row.dice(self.roll)?);
            differ |= *first_numbers.entry(position).or_insert(number) != number;
            Ok(())
        });
        differ
    }

    /// The row's weight, if the table has that column.
    pub fn weight(
        &self,
        sheet: &Sheet<'_>,
        row: &Row<'_>,
        notation: &mut Notation,
    ) -> Result<Option<Weight>> {
        let Some(column) = self.weight else { return Ok(None) };
        if sheet.is_cut_after(row, column) {
            return Err(Error::input(
                "this weight is ambiguous: a comma may have cut it into two cells",
                "write it with no comma, as in 1000 or 2.5, or give the extra column a heading",
            ));
        }
        Ok(Some(notation.parse(row.raw(column)).unwrap_or(NO_WEIGHT)))
    }

    /// Where the row applies, and what it keeps there, which must be legal.
    pub fn legal_keep(&self, row: &Row<'_>, rules: &Rules) -> Result<(Key, Dice)> {
        let roll_number = row.optional(self.roll_number, sheet::rolls)?;
        let cap = row.optional(self.cap, sheet::rolls)?;
        let mut position = Position::new(rules, row.dice(self.kept)?, row.dice(self.roll)?)?;
        if let Some(number) = roll_number {
            position = position.with_roll_number(number)?;
        }
        if let Some(cap) = cap {
            if roll_number.is_some() {
                position = position.with_cap(cap)?;
            } else {
                // The row is for any roll that the cap leaves, so only the cap itself is checked.
                position.situation.with_cap(rules, cap)?;
            }
        }
        let scope = Scope {
            target: row.optional(Some(self.target), |cell| rules.parse_target(cell))?,
            after: row.optional(Some(self.after), sheet::seats)?,
            cap: cap.map(|cap| cap as u8),
        };
        let key = Key {
            kept: position.kept(),
            roll: position.roll,
            roll_number: roll_number.map(|number| number as u8),
            scope,
        };
        let keep = row.dice(self.keep)?;
        if (keep.is_empty() && rules.must_keep()) || !key.roll.contains(keep) {
            let keep = if keep.is_empty() { "nothing".to_owned() } else { keep.to_string() };
            let fix = "`keep` lists one or more dice from this roll alone";
            return Err(Error::input(self.describe(row, key.roll, &keep), fix));
        }
        // The last roll keeps everything whatever a row says, so one table can serve any limit.
        if !position.course().is_last_roll(position.holding) {
            position.check_keep(keep)?;
        }
        Ok((key, keep))
    }

    /// What a row does, to open a complaint about it. The kept dice are as they were typed.
    pub fn describe(&self, row: &Row<'_>, roll: Dice, keep: &str) -> String {
        let kept = row.plain(self.kept);
        let kept = if kept.is_empty() { "nothing" } else { &kept };
        format!("this row keeps {keep} from the roll {roll} with {kept} kept")
    }
}
