//! How a command ends badly: what is said, and the exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::progress;
use crate::error::{Error, FileError};
use crate::report::FileFault;
use crate::words::{counted, printable, steers};

pub(super) enum Failure {
    /// Found before any dice were rolled.
    Refused(Error),
    /// Found on the way.
    Failed(Error),
    Interrupted,
    PipeClosed,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<FileFault> for Error {
    fn from(fault: FileFault) -> Self {
        Self::input(fault.to_string(), fault.fix())
    }
}

impl From<FileFault> for Failure {
    fn from(fault: FileFault) -> Self {
        if fault.cause.kind() == io::ErrorKind::BrokenPipe {
            Self::PipeClosed
        } else {
            Self::Failed(fault.into())
        }
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (error, status) = match self {
            Self::Refused(Error::Stopped) | Self::Failed(Error::Stopped) => {
                note("Stopped before there was a result.");
                return ExitCode::from(130);
            }
            Self::Refused(error) => (error, 2),
            Self::Failed(error) => (error, 1),
            Self::Interrupted => return ExitCode::from(130),
            Self::PipeClosed => return ExitCode::SUCCESS,
        };
        match &error {
            Error::File(mistake) => {
                note(&with_excerpt(mistake));
                list_others(mistake);
            }
            _ => note(&format!("error: {}", tamed(&error.to_string()))),
        }
        ExitCode::from(status)
    }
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
    let (line, span) = (&mistake.text, &mistake.span);
    // A line may be a megabyte long.
    let line = &line[..line.floor_char_boundary(span.start + 400)];
    // Each stand-in is as long as what it replaces, so the span still fits.
    let harmless =
        |c: char| if steers(c) && c != '\t' { "?".repeat(c.len_utf8()) } else { c.into() };
    let line: String = line.chars().map(harmless).collect();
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

/// Writes a line to standard error, in colour only where that is wanted.
pub(super) fn note(text: &str) {
    // There is nowhere left to report a failure here.
    progress::suspended(|| drop(writeln!(anstream::stderr(), "{text}")));
}

/// `text` with its lines and tabs, and nothing else that steers a terminal.
pub(super) fn tamed(text: &str) -> String {
    let is_harmless = |c: char| !steers(c) || matches!(c, '\n' | '\t');
    text.replace("\r\n", "\n")
        .chars()
        .map(|c| if is_harmless(c) { c } else { '\u{fffd}' })
        .collect()
}

/// Writes to standard output: to a file or pipe as it is, and to a terminal tamed.
pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    progress::finish();
    let mut out = io::stdout().lock();
    let shown = out.is_terminal().then(|| tamed(&String::from_utf8_lossy(bytes.as_ref())));
    Ok(out
        .write_all(shown.as_ref().map_or(bytes.as_ref(), String::as_bytes))
        .and_then(|()| out.flush())
        .map_err(FileFault::at("standard output".as_ref()))?)
}
