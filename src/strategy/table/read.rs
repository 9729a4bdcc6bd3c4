//! Reading a decision table, as programs and spreadsheets write them.

use std::borrow::Cow;
use std::ops::Range;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{COLUMNS, DecisionTable, Row, Scope};
use crate::error::{Error, Mistake, Result};
use crate::game::{Dice, MOST_SEATS, Position, Rank, Rules};
use crate::text::tidy;
use crate::words::{listed, quoted};

/// How far down the header may be.
const MOST_TITLE_LINES: usize = 100;

impl DecisionTable {
    /// `file` names the text in errors.
    pub fn parse(file: &str, text: &str, rules: &Rules) -> Result<Self> {
        let text = tidy(text);
        Self::read(&text, rules).map_err(|mistake| mistake.locate(file, &text))
    }

    /// Whether `text` has a decision table's header.
    pub fn recognises(text: &str) -> bool {
        Header::find(&tidy(&text[..text.floor_char_boundary(1 << 16)])).is_ok()
    }

    fn read(text: &str, rules: &Rules) -> Result<Self, Mistake> {
        let header = Header::find(text)?;
        let body = &text[header.end..];
        let first_line = text[..header.end].matches('\n').count() as u64;
        let mut table = Self::default();
        let (mut reader, mut record) = (reader(body, header.delimiter), StringRecord::new());
        // Valid UTF-8 in rows of any length cannot fail to read.
        while reader.read_record(&mut record).unwrap_or(false) {
            let cells = header.columns.map(|column| plain(record.get(column).unwrap_or_default()));
            let cells = cells.each_ref().map(AsRef::<str>::as_ref);
            let repeats_header = cells.iter().zip(COLUMNS).all(|(a, b)| a.eq_ignore_ascii_case(b));
            if repeats_header || cells.iter().all(|cell| cell.is_empty()) {
                continue;
            }
            // A record's position is that of any empty lines before it.
            let (byte, line) = record.position().map_or((0, 0), |at| (at.byte(), at.line()));
            let blank = body[byte as usize..].bytes().take_while(|&byte| byte == b'\n').count();
            let line = (first_line + line) as u32 + blank as u32;
            let start = header.end + byte as usize + blank;
            table.add(cells, line, rules).map_err(|error| on_row(error, start..text.len()))?;
        }
        if table.rows.is_empty() {
            let fix = "add a row for each position; `export greedy` prints a whole table";
            return Err(Mistake::new(0..0, "the table has no rows", fix));
        }
        table.zero_is_bust =
            rules.bust_is_ambiguous() && !table.targets.contains(&Some(Rank::BUST));
        Ok(table)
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

fn on_row(error: Error, row: Range<usize>) -> Mistake {
    match error {
        Error::Input { problem, fix } => Mistake::new(row, problem, fix),
        other => Mistake::new(row, other.to_string(), "correct the row"),
    }
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// A cell without what spreadsheets wrap around numbers: `'146`, `="146"`, `146.0`, `146,00`,
/// `1.46E+02`.
fn plain(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_matches([' ', '\t', '\n', '"', '\'', '=']);
    let scientific = cell.contains(['e', 'E']).then(|| cell.replace(',', ".").parse::<f64>().ok());
    match (
        scientific.flatten().filter(|number| (0.0..1e6).contains(number)),
        cell.rsplit_once(['.', ',']),
    ) {
        (Some(number), _) => number.to_string().into(),
        (_, Some((whole, zeros)))
            if !zeros.is_empty() && zeros.bytes().all(|byte| byte == b'0') =>
        {
            whole.into()
        }
        _ => cell.into(),
    }
}

/// Dice, perhaps with the thousands marked as in `123.456` or `123'456`.
fn dice(cell: &str) -> Result<Dice> {
    match cell.split_once(['.', '\'']) {
        Some((thousands, units)) if units.len() == 3 => format!("{thousands}{units}").parse(),
        _ => cell.parse(),
    }
}

fn seats(cell: &str) -> Result<u16> {
    cell.parse().ok().filter(|&seats| usize::from(seats) < MOST_SEATS).ok_or_else(|| {
        let problem = format!("{} is not a number of seats to come", quoted(cell));
        Error::input(problem, "`after` is 0 to 999, or empty for any other")
    })
}

struct Header {
    delimiter: u8,
    /// Where each of [`COLUMNS`] is.
    columns: [usize; 5],
    /// Where the rows begin.
    end: usize,
}

impl Header {
    fn find(text: &str) -> Result<Self, Mistake> {
        let mut nearest: (Vec<&str>, Range<usize>) = (COLUMNS.to_vec(), 0..0);
        let mut end = 0;
        for line in text.split_inclusive('\n').take(MOST_TITLE_LINES) {
            let span = end..end + line.len();
            end = span.end;
            let line = &line[..line.floor_char_boundary(1 << 16)];
            for delimiter in *b",;\t|" {
                let Some(Ok(record)) = reader(line, delimiter).records().next() else { continue };
                let places = COLUMNS.map(|name| {
                    let named = |&column: &usize| plain(&record[column]).eq_ignore_ascii_case(name);
                    (0..record.len()).filter(named).collect::<Vec<_>>()
                });
                let with = |count: fn(usize) -> bool| {
                    let columns = COLUMNS.iter().zip(&places);
                    columns
                        .filter(|(_, at)| count(at.len()))
                        .map(|(&name, _)| name)
                        .collect::<Vec<_>>()
                };
                let (absent, repeated) = (with(|times| times == 0), with(|times| times > 1));
                match (&absent[..], &repeated[..]) {
                    ([], []) => {
                        return Ok(Self { delimiter, columns: places.map(|at| at[0]), end });
                    }
                    ([], [name, ..]) => {
                        let problem = format!("the header has more than one `{name}` column");
                        return Err(Mistake::new(span, problem, "rename or remove one of them"));
                    }
                    _ if absent.len() < nearest.0.len() => nearest = (absent, span.clone()),
                    _ => {}
                }
            }
        }
        let problem =
            format!("the header has no {} column", listed(nearest.0.into_iter().map(quoted), "or"));
        Err(Mistake::new(nearest.1, problem, "start the table with kept,roll,target,after,keep"))
    }
}
