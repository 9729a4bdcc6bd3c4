//! The strategies that come with the program.

use serde::{Deserialize, Serialize};

/// The kind of text that a strategy is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Form {
    /// A keep file.
    Keep,
    /// A decision table.
    Table,
    /// Solved for the best mean score. Its text only describes it.
    BestMean,
    /// Solved for the game being played. Its text only describes it.
    Optimal,
    /// Strategies with weights, one of which is drawn for each turn.
    Crowd,
    /// Fallible play at some level. Its text only describes it.
    Human,
    /// Weights that were fitted to a log.
    Fit,
}

/// The built-in strategies after these give way to a file of the same name, which was there first.
pub(super) const FIRST_RELEASED: usize = 8;

pub(super) const BUILT_IN: &[(&str, Form, &str)] = &[
    ("greedy", Form::Keep, include_str!("../../strategies/greedy.keep")),
    ("chase", Form::Keep, include_str!("../../strategies/chase.keep")),
    ("target-aware", Form::Keep, include_str!("../../strategies/target-aware.keep")),
    ("house", Form::Keep, include_str!("../../strategies/house.keep")),
    ("expert", Form::Keep, include_str!("../../strategies/expert.keep")),
    ("threes", Form::Keep, include_str!("../../strategies/threes.keep")),
    ("best-mean", Form::BestMean, "# Solved: the best mean score, whatever the target.\n"),
    ("optimal", Form::Optimal, "# Solved: the best result in the game being played.\n"),
    (
        "human",
        Form::Human,
        "# Makes a person's mistakes, from level=0 (a beginner) to level=100 (none).\n",
    ),
    ("regulars", Form::Crowd, include_str!("../../strategies/regulars.crowd")),
    ("veteran", Form::Keep, include_str!("../../strategies/veteran.keep")),
    ("ship-captain-crew", Form::Keep, include_str!("../../strategies/ship-captain-crew.keep")),
];
