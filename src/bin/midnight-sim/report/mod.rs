//! Results as people and programs read them: frames, charts, pages and files.
//!
//! A file or folder in `commands` turns one command's results into a [`Report`]. The rest knows
//! nothing of commands, and lays a report out as text, CSV, JSON, a page and a folder of files.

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
