//! The numbers in a strategy that can be set from outside it.

use std::ops::{Range, RangeInclusive};

use crate::message::typos::near_miss;
use crate::message::words::{listed, quoted};
use crate::message::{Error, Result};

/// A whole number in a strategy, which a user may set and a [`Tuning`](crate::Tuning) may search.
///
/// ```
/// let house = midnight_sim::Player::built_in("house")?.with_param("fives", 4)?;
/// let fives = &house.params()[1];
/// assert_eq!((fives.name.as_str(), fives.value, fives.range.clone()), ("fives", 4, 0..=4));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    /// Its name, as it was declared.
    pub name: String,
    /// Its value now.
    pub value: i64,
    /// The values that it may have.
    pub range: RangeInclusive<i64>,
    /// Where the value stands in the tidied text.
    pub(super) span: Range<usize>,
}

impl Param {
    /// A parameter that stands in no text.
    pub(crate) fn new(name: &str, value: i64, range: RangeInclusive<i64>) -> Self {
        Self { name: name.to_owned(), value, range, span: 0..0 }
    }

    /// The place of the one of `params` with this name.
    pub(crate) fn find(params: &[Self], name: &str) -> Result<usize> {
        let names: Vec<&str> = params.iter().map(|param| param.name.as_str()).collect();
        if let Some(place) = names.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            return Ok(place);
        }
        let fix = if names.is_empty() {
            "it has no parameters; declare one with `param NAME = 2 in 0..5`".to_owned()
        } else {
            near_miss(name, names.iter().copied())
                .unwrap_or_else(|| format!("its parameters are {}", listed(&names, "and")))
        };
        Err(Error::input(format!("the strategy has no parameter {}", quoted(name)), fix))
    }

    /// Gives the one of `params` with this name a value in its range.
    pub(crate) fn set(params: &mut [Self], name: &str, value: i64) -> Result<()> {
        let param = &mut params[Self::find(params, name)?];
        if !param.range.contains(&value) {
            let least = param.range.start();
            let most = param.range.end();
            let problem = format!("{} = {value} is outside its range {least}..{most}", param.name);
            let fix = if param.span.is_empty() { "" } else { ", or widen it in the file" };
            return Err(Error::input(problem, format!("choose a value in the range{fix}")));
        }
        param.value = value;
        Ok(())
    }
}
