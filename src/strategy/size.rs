//! How large a strategy may be once it is compiled for a table.

use std::sync::Arc;

use super::mix::BYTES_A_CHOICE;
use super::play::Play;
use crate::message::{Error, Result};

pub(super) const MOST_PLAYS: usize = 8000;
/// Plays with chance are up to 50 times the size of others.
const MOST_BYTES: usize = 500 << 20;
pub(crate) const MOST_CHOICES: usize = MOST_BYTES / BYTES_A_CHOICE;

/// The fix for a policy that is made by walks.
pub(crate) const COARSER_CONDITIONS: &str =
    "use fewer seats, or conditions that depend less finely on `after`";
/// The fix for one whose plays are made one at a time.
pub(crate) const FEWER_SEATS: &str = "use fewer seats, or rules with fewer rolls";

pub(crate) fn check<'a>(
    label: &str,
    plays: impl IntoIterator<Item = &'a Arc<Play>>,
    fix: &str,
) -> Result<()> {
    let mut count = 0;
    let mut bytes = 0;
    for play in plays {
        count += 1;
        bytes += play.bytes();
    }
    if count > MOST_PLAYS {
        let problem = format!("{label} plays in more than 8,000 different ways at this table");
        return Err(Error::too_costly(problem, fix));
    }
    if bytes > MOST_BYTES {
        return Err(too_many_choices(label, fix));
    }
    Ok(())
}

pub(crate) fn too_many_choices(label: &str, fix: &str) -> Error {
    let problem = format!("{label} has more than the limit of 500 MB of choices at this table");
    Error::too_costly(problem, fix)
}
