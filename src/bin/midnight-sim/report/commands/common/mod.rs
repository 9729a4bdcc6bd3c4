//! What the reports of several commands have in common.

pub mod benchmark;
pub mod field;
pub mod game_words;
pub mod lead;
pub mod lessons;
pub mod measures;
pub mod phrases;
pub mod pictures;
pub mod sample;
pub mod scores;
pub mod sweep_charts;
pub mod tables;
pub mod wins;
