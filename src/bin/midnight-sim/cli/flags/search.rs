//! The flags that `tune` and `distill` share, and one that `judge` has too.

use std::path::PathBuf;

use clap::Args;

use super::table::TableFlags;
use crate::cli::count::count;

/// The tables of a search, its budget, and where its result goes.
#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    pub table: TableFlags,
    /// The most candidates to score, up to 10M [default: under a minute's worth]
    #[arg(long, value_name = "N", value_parser = count)]
    pub candidates: Option<u64>,
    #[command(flatten)]
    pub simulated: Simulated,
    /// Also save the resulting strategy here
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub save: Option<PathBuf>,
}

/// For a race or match that cannot be solved.
#[derive(Args)]
pub struct Simulated {
    /// Games to play for each figure that must be simulated [default: up to 1M]
    #[arg(long, value_name = "N", value_parser = count)]
    pub games: Option<u64>,
}
