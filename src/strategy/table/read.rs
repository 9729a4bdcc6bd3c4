//! Reading a decision table, as programs and spreadsheets write them.

use super::columns::{COLUMNS, Columns};
use super::lookup::{DecisionTable, Row};
use super::weights;
use crate::game::{Rank, Rules};
use crate::message::{Error, Mistake, Result};
use crate::sheet::weight::{Notation, WEIGHTS, Weight};
use crate::sheet::{self, Sheet};
use crate::text::plain_lines;

const FORM: &str = "start the table with kept,roll,target,after,keep";
/// How much of a file is searched for the header, to tell what kind of file it is.
const BYTES_TO_RECOGNISE: usize = 1 << 16;

impl DecisionTable {
    /// Whether `text` has a decision table's header.
    pub fn recognises(text: &str) -> bool {
        let start = &text[..text.floor_char_boundary(BYTES_TO_RECOGNISE)];
        Sheet::find(&plain_lines(start), &COLUMNS, FORM).is_ok()
    }

    /// `file` names the text in errors.
    pub fn parse(file: &str, text: &str, rules: &Rules) -> Result<Self> {
        let text = plain_lines(text);
        let locate = |mistake: Mistake| mistake.locate(file, &text);
        let mut sheet = Sheet::find(&text, &COLUMNS, FORM).map_err(locate)?;
        let columns = Columns::find(&mut sheet, rules).map_err(locate)?;

        let mut table = Self { rules: rules.clone(), ..Self::default() };
        let mut notation = Notation::default();
        let mistakes = sheet.read(|row| {
            let weight = columns.weight(&sheet, row, &mut notation)?;
            table.add(row, &columns, weight)
        })?;
        mistakes.check(file)?;

        weights::settle(&mut table, &notation, &text).map_err(locate)?;
        if table.rows.is_empty() {
            let fix = "add a row for each position; an exported strategy shows a whole table";
            return Err(locate(Mistake::new(0..0, "the table has no rows", fix)));
        }
        table.zero_is_bust =
            rules.bust_is_ambiguous() && !table.targets.contains(&Some(Rank::BUST));
        Ok(table)
    }

    fn add(
        &mut self,
        written: &sheet::Row<'_>,
        columns: &Columns,
        weight: Option<Weight>,
    ) -> Result<()> {
        let (key, keep) = columns.legal_keep(written, &self.rules)?;
        let rows = self.rows.entry(key).or_insert_with(|| Vec::with_capacity(1));
        if let Some(other) = rows.iter().find(|row| row.keep != keep) {
            check_alternative(other, weight, || {
                columns.describe(written, key.roll, &keep.to_string())
            })?;
        }
        let Weight { number, scale } = weight.unwrap_or(Weight::ONE);
        match rows.iter_mut().find(|row| row.keep == keep && row.scale == scale) {
            Some(same) => same.weight += number,
            None => rows.push(Row { keep, line: written.line as u32, weight: number, scale }),
        }
        self.counts_rolls |= key.roll_number.is_some();
        self.targets.extend(key.scope.target);
        self.afters.extend(key.scope.after);
        Ok(())
    }
}

/// A row may keep something else than an `other` for the same position only if both have weights.
fn check_alternative(
    other: &Row,
    weight: Option<Weight>,
    describe: impl Fn() -> String,
) -> Result<()> {
    if weight.is_some_and(|weight| !weight.number.is_nan()) && !other.weight.is_nan() {
        return Ok(());
    }
    let problem = format!("{}, but line {} keeps {}", describe(), other.line, other.keep);
    Err(if weight.is_some() {
        Error::input(format!("{problem}, and one of them has no proper weight"), WEIGHTS)
    } else {
        Error::input(problem, "remove one of the two contradictory rows, or add a `weight` column")
    })
}
