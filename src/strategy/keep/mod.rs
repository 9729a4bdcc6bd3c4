//! The keep language: strategies as a short list of rules.
//!
//! | Stage | Modules |
//! |---|---|
//! | a file and its parts | `file`, `param`, `syntax` |
//! | reading it | `tokens`, `parser`, `expression`, `operand` |
//! | compiling its conditions | `slot`, `facts`, `linear`, `formula`, `batch`, `compiled`, `long` |
//! | playing it | `view`, `offers`, `step`, `interpreter` |
//! | finding where it plays alike | `marks`, `signature` |
//! | simplifying it for cards, exports and searches | `settle`, `clause`, `sum`, `writing` |

mod batch;
pub(crate) mod clause;
mod compiled;
mod expression;
mod facts;
mod file;
mod formula;
mod interpreter;
mod linear;
mod long;
mod marks;
mod offers;
mod operand;
mod param;
mod parser;
mod settle;
mod signature;
mod slot;
mod step;
mod sum;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod view;
mod writing;

pub(crate) use file::{KeepFile, SIZE_LIMIT, TUNED};
pub(crate) use interpreter::Interpreter;
pub use param::Param;
pub(crate) use parser::MOST_RULES;
