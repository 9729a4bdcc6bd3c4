//! Results as people and programs read them: frames, charts, pages and files.
//!
//! A file or folder in `commands` turns one command's results into a [`Report`]. The rest knows
//! nothing of commands, and lays a report out as text, CSV, JSON, a page and a folder of files.
//!
//! Every table is a polars frame. The kernels count, and from there on polars does the work, in
//! frames that the charts read too:
//!
//! | Tables | From a long frame of | polars |
//! |---|---|---|
//! | compare's `scores` and `targets` | counts by target and score | groups, joins to the exact odds, takes shares and running sums |
//! | compare's `rolls_used` and `qualified_by` | turns | groups, joins to the exact odds, takes shares |
//! | `winning_scores`, `lengths`, `totals` | counts | takes shares, means and percentiles |
//! | `evenings` | evenings | takes quantiles |
//! | those of `chart` | how often each choice is followed | joins, takes shares, sorts, and groups the columns that are drawn as one |
//! | `changes` | each run's figures | joins them to the first run's |
//!
//! The others are plain copies of what the library gives, since it has the intervals and must answer
//! without polars. plotters draws each chart as SVG, and resvg makes the PNG from that.

mod chart;
pub(crate) mod commands;
mod content;
mod files;
mod folder;
mod frame;
mod frame_grid;
mod grid;
mod html;
mod kind;
mod labels;
mod run_record;
pub(crate) mod screen;
mod staged;
mod text_grid;
mod unit;

pub(crate) use content::{Figures, Report};
pub(crate) use folder::Folder;
pub(crate) use frame::polars_has_a_thread;
pub(crate) use kind::ReportKind;
pub(crate) use run_record::{RunFileError, RunRecord, command_line};
pub(crate) use screen::wrapped;
pub(crate) use staged::{FileFault, Staged};
