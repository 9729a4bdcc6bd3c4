//! Reading a decision table, as programs and spreadsheets write them.

use super::{COLUMNS, DecisionTable, Row, Scope};
use crate::error::{Error, Mistake, Result};
use crate::game::{MOST_SEATS, Position, Rank, Rules};
use crate::sheet::{Sheet, dice};
use crate::text::plain_lines;
use crate::words::quoted;

const FORM: &str = "start the table with kept,roll,target,after,keep";

impl DecisionTable {
    /// `file` names the text in errors.
    pub fn parse(file: &str, text: &str, rules: &Rules) -> Result<Self> {
        let text = plain_lines(text);
        let locate = |mistake: Mistake| mistake.locate(file, &text);
        let sheet = Sheet::find(&text, &COLUMNS, FORM).map_err(locate)?;
        let mut table = Self { rules: rules.clone(), ..Self::default() };
        let mistakes = sheet.read(|row| {
            let cells: [_; 5] = std::array::from_fn(|cell| row.plain(sheet.required()[cell]));
            table.add(cells.each_ref().map(AsRef::as_ref), row.line as u32, rules)
        });
        mistakes?.check(file, &text)?;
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

    fn add(&mut self, cells: [&str; 5], line: u32, rules: &Rules) -> Result<()> {
        let [kept, roll, target, after, keep] = cells;
        let position = Position::new(rules, dice(kept)?, dice(roll)?)?;
        let scope = Scope {
            target: (!target.is_empty()).then(|| rules.parse_target(target)).transpose()?,
            after: (!after.is_empty()).then(|| seats(after)).transpose()?,
        };
        let keep = dice(keep)?;
        let keeps = |what: String| {
            let kept = if kept.is_empty() { "nothing" } else { kept };
            format!("this row keeps {what} from the roll {} with {kept} kept", position.roll)
        };
        if keep.is_empty() || !position.roll.contains(keep) {
            let what = if keep.is_empty() { "nothing".to_owned() } else { keep.to_string() };
            return Err(Error::input(
                keeps(what),
                "`keep` lists one or more dice from this roll alone",
            ));
        }
        let row =
            self.rows.entry((position.kept, position.roll, scope)).or_insert(Row { keep, line });
        if row.keep != keep {
            let problem =
                format!("{}, but line {} keeps {}", keeps(keep.to_string()), row.line, row.keep);
            return Err(Error::input(problem, "remove one of the two contradictory rows"));
        }
        self.targets.extend(scope.target);
        self.afters.extend(scope.after);
        Ok(())
    }
}

fn seats(cell: &str) -> Result<u16> {
    cell.parse().ok().filter(|&seats| usize::from(seats) < MOST_SEATS).ok_or_else(|| {
        let problem = format!("{} is not a number of seats to come", quoted(cell));
        Error::input(problem, "`after` is 0 to 999, or empty for any other")
    })
}
