//! Reading a decision table, as programs and spreadsheets write them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{COLUMNS, DecisionTable, Row, Scope};
use crate::game::{Position, Rank, Rules};
use crate::message::{Error, Mistake, Result};
use crate::sheet::weight::{Notation, WEIGHTS, Weight};
use crate::sheet::{Sheet, count, dice, seats};
use crate::text::plain_lines;

const FORM: &str = "start the table with kept,roll,target,after,keep";
/// Stands for a cell that is no weight, which matters only in a row with alternatives.
const NO_WEIGHT: Weight = Weight { number: f64::NAN, ..Weight::ONE };

impl DecisionTable {
    /// `file` names the text in errors.
    pub fn parse(file: &str, text: &str, rules: &Rules) -> Result<Self> {
        let text = plain_lines(text);
        let locate = |mistake: Mistake| mistake.locate(file, &text);
        let mut sheet = Sheet::find(&text, &COLUMNS, FORM).map_err(locate)?;
        let mut table = Self { rules: rules.clone(), ..Self::default() };
        let weights = sheet.column("weight").ok().flatten();
        let counts_rolls = rules.counts_rolls() || tells_rolls_apart(&mut sheet)?;
        let mut column = |name, is_wanted: bool| {
            if is_wanted { sheet.column(name).map_err(locate) } else { Ok(None) }
        };
        let counts = [column("roll_number", counts_rolls)?, column("cap", rules.leader_caps())?];
        let mut notation = Notation::default();
        let mistakes = sheet.read(|row| {
            if weights.is_some_and(|column| sheet.is_cut_after(row, column)) {
                return Err(Error::input(
                    "this weight is ambiguous: a comma may have cut it into two cells",
                    "write it with no comma, as in 1000 or 2.5, or give the extra column a heading",
                ));
            }
            let [number, cap] =
                counts.map(|column| column.map_or(Ok(None), |column| count(&row.plain(column))));
            let weight = weights.map(|column| notation.parse(row.raw(column)).unwrap_or(NO_WEIGHT));
            let cells: [_; 5] = std::array::from_fn(|cell| row.plain(sheet.required()[cell]));
            table.add(
                cells.each_ref().map(AsRef::as_ref),
                [number?, cap?],
                weight,
                row.line as u32,
                rules,
            )
        });
        mistakes?.check(file, &text)?;
        table.settle_weights(&notation, &text).map_err(locate)?;
        if table.rows.is_empty() {
            let fix = "add a row for each position; an exported strategy shows a whole table";
            return Err(locate(Mistake::new(0..0, "the table has no rows", fix)));
        }
        table.zero_is_bust =
            rules.bust_is_ambiguous() && !table.targets.contains(&Some(Rank::BUST));
        Ok(table)
    }

    /// Whether `text` has a decision table's header.
    pub fn recognises(text: &str) -> bool {
        Sheet::find(&plain_lines(&text[..text.floor_char_boundary(1 << 16)]), &COLUMNS, FORM)
            .is_ok()
    }

    fn add(
        &mut self,
        cells: [&str; 5],
        [number, cap]: [Option<usize>; 2],
        weight: Option<Weight>,
        line: u32,
        rules: &Rules,
    ) -> Result<()> {
        let [kept, roll, target, after, keep] = cells;
        let position = Position::new(rules, dice(kept)?, dice(roll)?)?;
        let position = cap.into_iter().try_fold(
            number.into_iter().try_fold(position, Position::with_roll_number)?,
            |position, cap| {
                // Without a number the row is for any roll that the cap leaves.
                position.situation.with_cap(rules, cap).and_then(|_| {
                    if number.is_some() { position.with_cap(cap) } else { Ok(position) }
                })
            },
        )?;
        let scope = Scope {
            cap: cap.map(|cap| cap as u8),
            target: (!target.is_empty()).then(|| rules.parse_target(target)).transpose()?,
            after: (!after.is_empty()).then(|| seats(after)).transpose()?,
        };
        let keep = dice(keep)?;
        let keeps = |what: String| {
            let kept = if kept.is_empty() { "nothing" } else { kept };
            format!("this row keeps {what} from the roll {} with {kept} kept", position.roll)
        };
        if (keep.is_empty() && rules.must_keep()) || !position.roll.contains(keep) {
            let what = if keep.is_empty() { "nothing".to_owned() } else { keep.to_string() };
            return Err(Error::input(
                keeps(what),
                "`keep` lists one or more dice from this roll alone",
            ));
        }
        // The last roll keeps everything whatever a row says, so one table can serve any limit.
        if !position.course().is_last_roll(position.holding) {
            position.check_keep(keep)?;
        }
        self.counts_rolls |= number.is_some();
        let rows = self
            .rows
            .entry((position.kept(), position.roll, number.map(|number| number as u8), scope))
            .or_insert_with(|| Vec::with_capacity(1));
        if let Some(other) = rows.iter().find(|row| row.keep != keep) {
            let problem = format!(
                "{}, but line {} keeps {}",
                keeps(keep.to_string()),
                other.line,
                other.keep
            );
            let Some(weight) = weight else {
                return Err(Error::input(
                    problem,
                    "remove one of the two contradictory rows, or add a `weight` column",
                ));
            };
            if weight.number.is_nan() || other.weight.is_nan() {
                return Err(Error::input(
                    format!("{problem}, and one of them has no proper weight"),
                    WEIGHTS,
                ));
            }
        }
        let Weight { number: weight, scale } = weight.unwrap_or(Weight::ONE);
        match rows.iter_mut().find(|row| row.keep == keep && row.scale == scale) {
            Some(same) => same.weight += weight,
            None => rows.push(Row { keep, line, weight, scale }),
        }
        self.targets.extend(scope.target);
        self.afters.extend(scope.after);
        Ok(())
    }

    /// Gives each row its true weight. Of several faults, the first in `text` is refused.
    fn settle_weights(&mut self, notation: &Notation, text: &str) -> Result<(), Mistake> {
        let mut positions: Vec<&mut Vec<Row>> = self.rows.values_mut().collect();
        positions.sort_unstable_by_key(|rows| rows[0].line);
        for rows in positions {
            // A row with no alternative is played whatever its weight, which may be some other note.
            if rows.iter().all(|row| row.keep == rows[0].keep) {
                rows.truncate(1);
                rows[0].weight = 1.0;
            } else {
                *rows = settled(rows, notation, text)?;
            }
        }
        Ok(())
    }
}

/// One position's alternatives, with one row for each keep.
fn settled(rows: &[Row], notation: &Notation, text: &str) -> Result<Vec<Row>, Mistake> {
    if rows.iter().all(|row| row.weight == 0.0) {
        return Err(Mistake::new(
            span_of(rows[0].line, text),
            "this row and its alternatives all have a weight of 0",
            "give one of them a weight above 0",
        ));
    }
    let written: Vec<Weight> =
        rows.iter().map(|row| Weight { number: row.weight, scale: row.scale }).collect();
    let sizes = notation
        .settle(&written)
        .map_err(|doubt| doubt.at(span_of(rows[doubt.place].line, text)))?;
    let mut settled: Vec<Row> = Vec::with_capacity(rows.len());
    for (row, weight) in rows.iter().zip(sizes) {
        match settled.iter_mut().find(|same| same.keep == row.keep) {
            Some(same) => same.weight += weight,
            None => settled.push(Row { weight, ..*row }),
        }
    }
    Ok(settled)
}

/// From the start of a line, which is counted from 1, to the end of the text.
fn span_of(line: u32, text: &str) -> Range<usize> {
    let start = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
    start..text.len()
}

/// Whether some position has rows for two roll numbers. Otherwise such a column is only a note, as
/// it may be in an older table.
fn tells_rolls_apart(sheet: &mut Sheet<'_>) -> Result<bool> {
    let Ok(Some(column)) = sheet.column("roll_number") else { return Ok(false) };
    let (mut numbers, mut differ) = (FxHashMap::default(), false);
    sheet.read(|row| {
        let [kept, roll] = [0, 1].map(|cell| dice(&row.plain(sheet.required()[cell])));
        let number = count(&row.plain(column))?;
        differ |= *numbers.entry((kept?, roll?)).or_insert(number) != number;
        Ok(())
    })?;
    Ok(differ)
}
