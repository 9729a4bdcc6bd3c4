//! One report for each command: its frames, its charts, its summary and its verdict.

mod advise;
mod bankroll;
mod card;
mod coaching;
pub(crate) mod compare;
mod compare_charts;
mod compare_tables;
mod distill;
mod judge;
mod lead;
mod leaks;
mod phrases;
mod race;
mod review;
mod review_figures;
mod round;

mod shared_charts;
mod sizes;
mod sweeps;
mod tables;
#[cfg(test)]
mod tests;
mod tournament;
mod trace;
mod tune;

pub(crate) use advise::{Standing, advise};
pub(crate) use bankroll::Stakes;
pub(crate) use card::CardFile;
pub(crate) use coaching::{hint, judgement};
pub(crate) use compare::compare;
pub(crate) use distill::{distill, distilled_file};
pub(crate) use judge::judge;
pub(crate) use leaks::leaks;
pub(crate) use phrases::{MOST_ROWS, spaced};
pub(crate) use race::race;
pub(crate) use review::{Graded, review};
pub(crate) use round::{Played, round};
pub(crate) use sizes::sizes;
pub(crate) use sweeps::Field;
pub(crate) use tables::Tables;
pub(crate) use tournament::tournament;
pub(crate) use trace::trace;
pub(crate) use tune::{Tuner, tune, tuned_file};
