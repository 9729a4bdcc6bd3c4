//! What one cell holds, once a spreadsheet's formatting is taken off.

use std::borrow::Cow;

use crate::game::{Dice, MOST_SEATS};
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::text::tidy;

/// What a spreadsheet may put around a number, as in `="146"`.
pub(super) const WRAPPING: [char; 6] = [' ', '\t', '\n', '"', '\'', '='];

/// A cell without what spreadsheets wrap around numbers: `'146`, `="146"`, `146.0`, `146,00`,
/// `1.46E+02`.
pub(super) fn plain(cell: &str) -> Cow<'_, str> {
    let is_of_dice = |byte: u8| byte.is_ascii_digit() || matches!(byte, b'|' | b'/' | b'>' | b' ');
    if cell.bytes().all(is_of_dice) {
        return cell.trim_ascii().into();
    }
    let tidied = tidy(cell);
    let cell = tidied.trim_matches(WRAPPING);
    match scientific(cell) {
        Some(number) => number.to_string().into(),
        None => without_zero_decimals(cell).to_owned().into(),
    }
}

/// A number with an exponent, if it is small enough to be dice.
fn scientific(cell: &str) -> Option<f64> {
    if !cell.contains(['e', 'E']) {
        return None;
    }
    let number: f64 = cell.replace(',', ".").parse().ok()?;
    (0.0..1e6).contains(&number).then_some(number)
}

fn without_zero_decimals(cell: &str) -> &str {
    let Some((whole, decimals)) = cell.rsplit_once(['.', ',']) else { return cell };
    let are_zeros = !decimals.is_empty() && decimals.bytes().all(|byte| byte == b'0');
    if are_zeros { whole } else { cell }
}

/// Yes and no as people and programs write them, and then as spreadsheets do in other languages.
const TRUTHS: [(&str, &str); 18] = [
    ("true", "false"),
    ("1", "0"),
    ("yes", "no"),
    ("y", "n"),
    ("t", "f"),
    ("wahr", "falsch"),
    ("vrai", "faux"),
    ("verdadero", "falso"),
    ("verdadeiro", "falso"),
    ("vero", "falso"),
    ("waar", "onwaar"),
    ("sant", "falskt"),
    ("sand", "falsk"),
    ("sann", "usann"),
    ("tosi", "epätosi"),
    ("prawda", "fałsz"),
    ("pravda", "nepravda"),
    ("истина", "ложь"),
];

/// A cell that says yes or no.
pub(crate) fn truth(cell: &str) -> Result<bool> {
    let word = cell.to_lowercase();
    for (yes, no) in TRUTHS {
        if word == yes || word == no {
            return Ok(word == yes);
        }
    }
    Err(Error::input(
        format!("{} is neither true nor false", quoted(cell)),
        "write true, yes or 1, or else false, no, 0 or nothing",
    ))
}

/// A cell of the column `after`.
pub(crate) fn seats(cell: &str) -> Result<u16> {
    match cell.parse() {
        Ok(seats) if usize::from(seats) < MOST_SEATS => Ok(seats),
        _ => Err(Error::input(
            format!("{} is not a number of seats to come", quoted(cell)),
            "`after` is 0 to 999, or empty",
        )),
    }
}

/// A cell of the column `roll_number` or `cap`.
pub(crate) fn rolls(cell: &str) -> Result<usize> {
    cell.parse().map_err(|_| {
        let problem = format!("{} is not a number of rolls", quoted(cell));
        Error::input(problem, "give a whole number from 1, or nothing")
    })
}

/// Dice, perhaps with the thousands marked as in `123.456` or `123'456`.
pub(crate) fn dice(cell: &str) -> Result<Dice> {
    match cell.split_once(['.', '\'']) {
        Some((thousands, units)) if units.len() == 3 => format!("{thousands}{units}").parse(),
        _ => cell.parse(),
    }
}

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Refuses a cell such as `2026-01-04`, `6/6/2026` or `4-Jan`.
pub(crate) fn check_not_a_date(cell: &str) -> Result<()> {
    let lower = cell.to_lowercase();
    let parts: Vec<&str> = lower.split(['-', '/', '.', ' ', 't']).collect();
    let is_year = |part: &&str| part.parse().is_ok_and(|year: u32| (1899..2100).contains(&year));
    let has_year = parts.len() >= 3 && parts.iter().any(is_year);
    let has_month = lower.split(['-', '/', '.', ' ']).any(|part| MONTHS.contains(&part));
    if has_year || has_month {
        return Err(Error::input(
            format!(
                "{} is a date, which a spreadsheet makes of dice such as 1-4 or 6/6",
                quoted(cell)
            ),
            "format the column as text, and type the cell again as plain digits, such as 14",
        ));
    }
    Ok(())
}
