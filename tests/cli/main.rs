//! The real binary, end to end.

mod advice;
mod bots;
mod charts;
mod coach;
mod compare;
mod contest_advice;
mod contest_logs;
mod contest_play;
mod crowds;
mod diffs;
mod docs;
mod exported_games;
mod faults;
mod games;
mod house;
mod limits;
mod log_formats;
mod logs;
mod matches;
mod modules;
mod node;
mod pictures;
mod sandbox;
mod saved_files;
mod stored;
#[cfg(unix)]
mod terminal;
mod titles;
mod tuning;
mod turns;
