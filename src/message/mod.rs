//! What users are told: errors with their cause and fix, and the English that they are put in.

mod error;
mod mistake;
pub(crate) mod typos;
pub(crate) mod words;

pub use error::{Error, FileError, Result, Setting};
pub(crate) use mistake::{Mistake, Mistakes};
