//! The flags that say what is printed, and where the report goes.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::failure::{Failure, Result};

/// In characters. A longer title would crowd a chart off its page.
const LONGEST_TITLE: usize = 120;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    /// A summary for people
    #[default]
    Table,
    /// One object with the settings and every table
    Json,
    /// The first table
    Csv,
}

#[derive(Args, Clone, Default)]
pub struct Printing {
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Output")]
    pub format: Format,
}

#[derive(Args, Clone, Default)]
pub struct Output {
    #[command(flatten)]
    pub printing: Printing,
    /// The folder for the report [default: a new one under reports/]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub out: Option<PathBuf>,
    /// The title of the report and of its first chart
    #[arg(long, value_name = "TEXT", value_parser = title, help_heading = "Output")]
    pub title: Option<String>,
    /// Pixels for each one of a PNG's usual 1,200 across; 2 is sharp in print
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Output")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=4))]
    pub scale: u32,
    /// Write no report
    #[arg(long, help_heading = "Output")]
    pub no_report: bool,
    /// Let the output replace files of your own
    #[arg(long, help_heading = "Output")]
    pub force: bool,
}

/// Reads a title, as one line.
pub fn title(typed: &str) -> Result<String> {
    let words: Vec<&str> = typed.split_whitespace().collect();
    let title = words.join(" ");
    if title.is_empty() {
        return Err(Failure::refused("the title is empty", "give some words, or leave it out"));
    }
    if title.chars().count() > LONGEST_TITLE {
        let problem = format!("the title is past the limit of {LONGEST_TITLE} characters");
        return Err(Failure::refused(problem, "shorten it"));
    }
    Ok(title)
}
