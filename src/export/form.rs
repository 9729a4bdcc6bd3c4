//! The forms that a strategy can be written out in, and the result.

use std::fmt;
use std::str::FromStr;

use crate::message::typos::choice;
use crate::message::{Error, Result};

/// What an [`Export`](crate::Export) writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportForm {
    /// A decision table.
    #[default]
    Csv,
    /// An ES2020 module with no imports.
    Js,
    /// The data of that module.
    Json,
}

/// What an [`Export`](crate::Export) gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The strategy, written out.
    pub text: String,
    /// For a module, its TypeScript declarations. Those of `bot.mjs` belong in `bot.d.mts`.
    pub declarations: Option<String>,
    /// Whether it covers every situation, or only those of the table that was asked for.
    pub complete: bool,
    /// Whether it is a decision table of a strategy that reads the totals of a race or match. It
    /// then has only that strategy's play in rounds.
    pub lacks_totals: bool,
}

impl ExportForm {
    fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Js => "js",
            Self::Json => "json",
        }
    }
}

impl fmt::Display for ExportForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for ExportForm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choice(text, "a form to export", &[Self::Csv, Self::Js, Self::Json], Self::name)
    }
}
