//! What one cell holds, once a spreadsheet's formatting is taken off.

use std::borrow::Cow;

use crate::game::{Dice, MOST_SEATS};
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::text::tidy;

/// A cell without what spreadsheets wrap around numbers: `'146`, `="146"`, `146.0`, `146,00`,
/// `1.46E+02`.
pub(super) fn plain(cell: &str) -> Cow<'_, str> {
    if cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'|') {
        return cell.into();
    }
    let tidied = tidy(cell);
    let cell = tidied.trim_matches([' ', '\t', '\n', '"', '\'', '=']);
    let scientific = cell.contains(['e', 'E']).then(|| cell.replace(',', ".").parse::<f64>().ok());
    let is_zeros = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte == b'0');
    match (
        scientific.flatten().filter(|number| (0.0..1e6).contains(number)),
        cell.rsplit_once(['.', ',']),
    ) {
        (Some(number), _) => number.to_string().into(),
        (_, Some((whole, zeros))) if is_zeros(zeros) => whole.to_owned().into(),
        _ => cell.to_owned().into(),
    }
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
    cell.parse().ok().filter(|&seats| usize::from(seats) < MOST_SEATS).ok_or_else(|| {
        let problem = format!("{} is not a number of seats to come", quoted(cell));
        Error::input(problem, "`after` is 0 to 999, or empty")
    })
}

/// A cell of the column `roll_number` or `cap`, which may be empty.
pub(crate) fn count(cell: &str) -> Result<Option<usize>> {
    let unreadable = |_| {
        Error::input(
            format!("{} is not a number of rolls", quoted(cell)),
            "give a whole number from 1, or nothing",
        )
    };
    (!cell.is_empty()).then(|| cell.parse().map_err(unreadable)).transpose()
}

/// Dice, perhaps with the thousands marked as in `123.456` or `123'456`.
pub(crate) fn dice(cell: &str) -> Result<Dice> {
    match cell.split_once(['.', '\'']) {
        Some((thousands, units)) if units.len() == 3 => format!("{thousands}{units}").parse(),
        _ => cell.parse(),
    }
}
