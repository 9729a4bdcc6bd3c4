//! How a command ends badly: what is said, and the exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::error::{Error, FileError};
use crate::report::FileFault;
use crate::words::{counted, printable};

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
            _ => note(&format!(
                "error: {}",
                error.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
            )),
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
    let (line, span) = &mistake.excerpt;
    // A line may be a megabyte long.
    let line = &line[..line.floor_char_boundary(span.start + 400)];
    let excerpt = Snippet::source(line)
        .line_start(mistake.line)
        .path(printable(&mistake.file))
        .annotation(AnnotationKind::Primary.span(span.start..span.end.min(line.len())));
    let report = Level::ERROR
        .primary_title(&mistake.problem)
        .element(excerpt)
        .element(Level::HELP.message(printable(&mistake.fix)));
    Renderer::styled().term_width(80).render(&[report])
}

/// Writes a line to standard error, in colour only where that is wanted.
pub(super) fn note(text: &str) {
    // There is nowhere left to report a failure here.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    Ok(out
        .write_all(bytes.as_ref())
        .and_then(|()| out.flush())
        .map_err(FileFault::at("standard output".as_ref()))?)
}
