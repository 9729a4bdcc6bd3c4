//! The `midnight-sim` command, built on the library's public API alone.
//!
//! `cli` reads the flags and asks the library its question. `report` turns the answer into text,
//! tables, charts and files.

mod cli;
#[path = "../../text/csv_writer.rs"]
mod csv_writer;
#[path = "../../text/encoding.rs"]
mod encoding;
mod failure;
mod report;
#[path = "../../message/words.rs"]
mod words;

fn main() -> std::process::ExitCode {
    cli::main()
}
