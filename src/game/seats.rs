//! How many may play.

use crate::message::{Error, Result, Setting};

/// The most seats at a table, or players in a race.
pub(crate) const MOST_SEATS: usize = 1000;

pub(crate) fn check_seats(seats: usize) -> Result<()> {
    let error = match seats {
        ..2 => Error::input("a game needs at least 2 players", "seat another"),
        2..=MOST_SEATS => return Ok(()),
        _ => Error::input(format!("{seats} players is past the limit of 1,000 seats"), "use fewer"),
    };
    Err(error.about(Setting::Players))
}
