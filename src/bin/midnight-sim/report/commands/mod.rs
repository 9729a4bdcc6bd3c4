//! One report for each command: its frames, its charts, its summary and its verdict.
//!
//! A report is a function from results to a `Report`, in a file or folder named for the command.
//! `judge` is the smallest that only prints, and `race` the smallest with a page, whose files
//! `ReportKind` must list. What several commands need is in `common`.

mod advise;
mod card;
mod chart;
mod coaching;
mod common;
pub(crate) mod compare;
mod diff;
mod distill;
mod judge;
mod leaks;
mod matches;
mod race;
mod review;
mod round;
#[cfg(test)]
mod tests;
mod tournament;
mod trace;
mod tune;

pub(crate) use advise::{GameSoFar, advise};
pub(crate) use card::CardFile;
pub(crate) use chart::{ChartSetting, Charted, chart};
pub(crate) use coaching::{hint, judgement};
pub(crate) use common::field::Field;
pub(crate) use common::game_words::{PLANNERS_VALUES, contest_ties, race_goal, race_ties};
pub(crate) use common::phrases::spaced;
pub(crate) use common::tables::{Tables, has_simulated_figure};
pub(crate) use compare::compare;
pub(crate) use diff::{Run, diff};
pub(crate) use distill::{distill, distilled_file};
pub(crate) use judge::judge;
pub(crate) use leaks::{how_leaks_were_sampled, leaks};
pub(crate) use matches::{PlayedMatches, matches};
pub(crate) use race::race;
pub(crate) use review::{Graded, SCORES_ALONE, review};
pub(crate) use round::{Played, Stakes, round, sizes};
pub(crate) use tournament::tournament;
pub(crate) use trace::trace;
pub(crate) use tune::{Tuner, tune};

pub(crate) use super::grid::MOST_ROWS;
