//! The ways of writing a strategy down, and the one table that every strategy compiles to.
//!
//! A strategy's keeps in one situation are a `Play`, and its plays for all the situations of a run
//! are its `Policy`. Keep files, decision tables and Rust code get there by a `Walk` through the
//! positions that they can reach.

mod choices;
mod classes;
mod custom;
mod decision;
pub(crate) mod keep;
mod lanes;
mod mix;
mod play;
mod policy;
pub(crate) mod size;
pub(crate) mod table;
mod walk;

pub(crate) use choices::{Choices, Chooser, normalise_choices, tidy_choices};
pub(crate) use classes::{Classes, Partition};
pub use custom::Strategy;
pub(crate) use decision::{Decision, by_position};
pub(crate) use lanes::{Lanes, MOST_LANES};
pub(crate) use mix::{DRAWS, limits};
pub(crate) use play::{Cover, Play};
pub(crate) use policy::Policy;
pub(crate) use walk::{Walk, Walkable};
