//! The kinds of player, each with all that is particular to it.
//!
//! A new kind is a module that implements [`Kind`](super::kind::Kind) and has a [`Reader`], and a
//! line in the list below. It can then be named, seated, tuned, exported and repeated like the
//! rest. One that plays like a person implements [`Person`](super::dial::Person) instead, and so
//! gets a dial.

pub(crate) mod casual;
pub(crate) mod crowd;
mod decision_table;
pub(crate) mod fit;
mod human;
mod keep_file;
mod planner;
mod rust;
mod solved;

use serde::{Deserialize, Serialize};

use super::reader::Reader;

/// Makes [`Form`] from the list of kinds that are read from text.
macro_rules! forms {
    ($($(#[$doc:meta])* $form:ident => $reader:path,)*) => {
        /// The kind of text that a strategy is read from.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Form {
            $($(#[$doc])* $form,)*
        }

        impl Form {
            pub(super) const ALL: &[Self] = &[$(Self::$form),*];

            pub(super) fn reader(self) -> &'static Reader {
                match self {
                    $(Self::$form => &$reader,)*
                }
            }
        }
    };
}

forms! {
    /// A keep file.
    Keep => keep_file::READER,
    /// A decision table.
    Table => decision_table::READER,
    /// Solved for the best mean score. Its text only describes it.
    BestMean => solved::BEST_MEAN,
    /// Solved for the game being played. Its text only describes it.
    Optimal => solved::OPTIMAL,
    /// Strategies with weights, one of which is drawn for each turn.
    Crowd => crowd::READER,
    /// Fallible play at some level. Its text only describes it.
    Human => human::READER,
    /// Weights that were fitted to a log.
    Fit => fit::READER,
    /// Solved for each turn as it comes. Its text only describes it.
    Planner => planner::READER,
    /// Play like a person's at some skill. Its text only describes it.
    Casual => casual::READER,
}
