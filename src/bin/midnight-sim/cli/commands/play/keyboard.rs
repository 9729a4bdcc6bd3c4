//! The lines that the person types: edited at a terminal, or read from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};

use rustyline::DefaultEditor;
use rustyline::config::Config;
use rustyline::error::ReadlineError;

use crate::cli::console::print;
use crate::cli::signals;
use crate::failure::{Failure, Result};
use crate::words::printable;

const PROMPT: &str = "  keep> ";
/// Far more than any answer, so that endless input is no burden.
const LONGEST_LINE: u64 = 4096;

pub(super) enum Keyboard {
    /// With the arrow keys, and the earlier answers.
    Terminal(Box<DefaultEditor>),
    Pipe,
}

impl Keyboard {
    pub fn new() -> Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Ok(Self::Pipe);
        }
        let config = Config::builder().auto_add_history(true).build();
        let editor = DefaultEditor::with_config(config).map_err(unusable)?;
        Ok(Self::Terminal(Box::new(editor)))
    }

    /// Nothing at the end of input.
    pub fn read_line(&mut self) -> Result<Option<String>> {
        let Self::Terminal(editor) = self else { return read_piped_line() };
        match editor.readline(PROMPT) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => {
                signals::hear_ctrl_c();
                Err(Failure::Interrupted)
            }
            Err(cause) => Err(unusable(cause)),
        }
    }
}

fn unusable(cause: ReadlineError) -> Failure {
    Failure::failed(
        format!("cannot read from the terminal: {cause}"),
        "play in another terminal, or pipe your answers in",
    )
}

fn read_piped_line() -> Result<Option<String>> {
    print(PROMPT)?;
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    let length = (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut bytes).unwrap_or(0);
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
    // A terminal shows what was typed, and a transcript should too.
    if !input.is_terminal() || length == 0 {
        print(format!("{}\n", printable(line.trim_end())))?;
    }
    Ok((length > 0).then_some(line))
}
