//! What is said when a command ends badly, and its exit status.

use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use midnight_sim::{Error, FileError};

use super::console::note;
use crate::failure::{Cause, Failure};
use crate::report::screen::printable_lines;
use crate::words::{counted, printable, steers};

const FAILED: u8 = 1;
const REFUSED: u8 = 2;
/// As a shell shows Ctrl-C.
const INTERRUPTED: u8 = 130;

/// Prints the help that was asked for, or what is wrong with the command line, and exits.
pub(super) fn on_usage(error: &clap::Error) -> ! {
    // clap quotes the words that it refuses, and strips only escape sequences from them.
    let text = error.to_string();
    let harmless = printable_lines(&text);
    if harmless == text {
        error.exit();
    }
    note(harmless.trim_end());
    std::process::exit(error.exit_code())
}

/// Tells the user what went wrong, and gives the status to exit with.
pub(super) fn explain(failure: Failure) -> ExitCode {
    let (cause, status) = match failure {
        Failure::Refused(cause) => (cause, REFUSED),
        Failure::Failed(cause) => (cause, FAILED),
        Failure::Interrupted => return ExitCode::from(INTERRUPTED),
        Failure::PipeClosed => return ExitCode::SUCCESS,
    };
    match &cause {
        Cause::Engine(Error::Stopped) => {
            note("Stopped before there was a result.");
            return ExitCode::from(INTERRUPTED);
        }
        Cause::Engine(Error::File(mistake)) => {
            note(&with_excerpt(mistake));
            list_others(mistake);
        }
        _ => note(&format!("error: {}", printable_lines(&cause.to_string()))),
    }
    ExitCode::from(status)
}

/// The first mistake has its excerpt, and each of the others a line.
fn list_others(first: &FileError) {
    if first.count > 1 {
        let shown = if first.count > first.others.len() + 1 { "The next" } else { "The others" };
        let count = counted(first.count as u64, "bad row");
        note(&printable(&format!("{} has {count}. {shown}:", first.file)));
    }
    for other in &first.others {
        note(&printable(&format!("  line {}: {}", other.line, other.problem)));
    }
}

fn with_excerpt(mistake: &FileError) -> String {
    let span = &mistake.span;
    // A line may be a megabyte long.
    let end = mistake.text.floor_char_boundary(span.start + 400);
    let line = masked(&mistake.text[..end]);
    let excerpt = Snippet::source(&line)
        .line_start(mistake.line)
        .path(printable(&mistake.file))
        .annotation(AnnotationKind::Primary.span(span.start..span.end.min(line.len())));
    let report = Level::ERROR
        .primary_title(printable(&mistake.problem))
        .element(excerpt)
        .element(Level::HELP.message(printable(&mistake.fix)));
    Renderer::styled().term_width(80).render(&[report])
}

/// A `?` stands for each byte that could steer a terminal, so that a span of the line still fits.
fn masked(line: &str) -> String {
    let mut masked = String::new();
    for character in line.chars() {
        if steers(character) && character != '\t' {
            masked += &"?".repeat(character.len_utf8());
        } else {
            masked.push(character);
        }
    }
    masked
}
