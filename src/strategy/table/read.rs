//! Reading a decision table, as programs and spreadsheets write them.

use rustc_hash::FxHashMap;

use super::{COLUMNS, DecisionTable, Row, Scope};
use crate::error::{Error, Mistake, Result};
use crate::game::{Position, Rank, Rules};
use crate::sheet::{Sheet, WEIGHTS, count, dice, seats, weight};
use crate::text::plain_lines;

const FORM: &str = "start the table with kept,roll,target,after,keep";

impl DecisionTable {
    /// `file` names the text in errors.
    pub fn parse(file: &str, text: &str, rules: &Rules) -> Result<Self> {
        let text = plain_lines(text);
        let locate = |mistake: Mistake| mistake.locate(file, &text);
        let sheet = Sheet::find(&text, &COLUMNS, FORM).map_err(locate)?;
        let mut table = Self { rules: rules.clone(), ..Self::default() };
        let weights = sheet.column("weight").ok().flatten();
        let column = |name, is_wanted: bool| {
            if is_wanted { sheet.column(name).map_err(locate) } else { Ok(None) }
        };
        let counts = [
            column("roll_number", rules.counts_rolls() || tells_rolls_apart(&sheet)?)?,
            column("cap", rules.leader_caps())?,
        ];
        let mistakes = sheet.read(|row| {
            let [number, cap] =
                counts.map(|column| column.map_or(Ok(None), |column| count(&row.plain(column))));
            let weight = weights.map(|column| weight(&row.plain(column)).unwrap_or(f64::NAN));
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
        // A row with no alternative is played whatever its weight, which may be some other note.
        table
            .rows
            .values_mut()
            .filter(|rows| rows.len() == 1)
            .for_each(|rows| rows[0].weight = 1.0);
        let is_weightless = |rows: &&Vec<Row>| rows.iter().all(|row| row.weight == 0.0);
        if let Some(line) = table.rows.values().filter(is_weightless).map(|rows| rows[0].line).min()
        {
            let start = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
            let problem = "this row and its alternatives all have a weight of 0";
            return Err(locate(Mistake::new(
                start..start,
                problem,
                "give one of them a weight above 0",
            )));
        }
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
        weight: Option<f64>,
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
            if weight.is_nan() || other.weight.is_nan() {
                return Err(Error::input(
                    format!("{problem}, and one of them has no proper weight"),
                    WEIGHTS,
                ));
            }
        }
        let weight = weight.unwrap_or(1.0);
        match rows.iter_mut().find(|row| row.keep == keep) {
            Some(same) => same.weight += weight,
            None => rows.push(Row { keep, line, weight }),
        }
        self.targets.extend(scope.target);
        self.afters.extend(scope.after);
        Ok(())
    }
}

/// Whether some position has rows for two roll numbers. Otherwise such a column is only a note, as
/// it may be in an older table.
fn tells_rolls_apart(sheet: &Sheet<'_>) -> Result<bool> {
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
