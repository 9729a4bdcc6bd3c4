//! How a command ends badly: what is said, and the exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use midnight_sim::{Error, FileError, Setting};

use crate::cli::progress;
use crate::report::screen::printable_lines;
use crate::report::{FileFault, RunFileError};
use crate::words::{counted, printable, steers};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Found before any dice were rolled.
    #[error(transparent)]
    Refused(Cause),
    /// Found on the way.
    #[error(transparent)]
    Failed(Cause),
    #[error("interrupted")]
    Interrupted,
    #[error("the output pipe was closed")]
    PipeClosed,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{0}{hint}", hint = .0.setting().map_or("", flag_for))]
    Engine(Error),
    #[error("{problem}\nhelp: {fix}")]
    Own { problem: String, fix: String },
}

/// The end of a fix, which the library words without flags.
fn flag_for(setting: Setting) -> &'static str {
    match setting {
        Setting::Ties => "; --ties sets the tie rule",
        Setting::Players => "; name the strategies, or repeat them with --players N",
        Setting::Opponents => "; repeat --against for each of the other seats",
        Setting::Goal => "; --for sets the goal, and --against, --target or --after the company",
        Setting::Target => ": use --seat 1, or add --target",
        Setting::Tied => "; check --tied, --seat and --against",
        Setting::RaceTo => ", or set the goal with --to",
        Setting::ExactOnly => ": leave out --exact",
        _ => "",
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(Cause::Engine(error))
    }
}

impl From<FileFault> for Failure {
    fn from(fault: FileFault) -> Self {
        match fault.cause.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Failed(Cause::Own { problem: fault.to_string(), fix: fault.fix() }),
        }
    }
}

impl From<RunFileError> for Failure {
    fn from(error: RunFileError) -> Self {
        Self::refused(error.to_string(), error.fix())
    }
}

impl Failure {
    pub fn refused(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::Refused(Cause::Own { problem: problem.into(), fix: fix.into() })
    }

    /// A path that is found to be bad before the run.
    pub fn bad_path(fault: FileFault) -> Self {
        Self::refused(fault.to_string(), fault.fix())
    }

    pub fn report(self) -> ExitCode {
        let (cause, status) = match self {
            Self::Refused(cause) => (cause, 2),
            Self::Failed(cause) => (cause, 1),
            Self::Interrupted => return ExitCode::from(130),
            Self::PipeClosed => return ExitCode::SUCCESS,
        };
        match &cause {
            Cause::Engine(Error::Stopped) => {
                note("Stopped before there was a result.");
                return ExitCode::from(130);
            }
            Cause::Engine(Error::File(mistake)) => {
                note(&with_excerpt(mistake));
                list_others(mistake);
            }
            _ => note(&format!("error: {}", printable_lines(&cause.to_string()))),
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
pub fn note(text: &str) {
    // There is nowhere left to report a failure here.
    progress::suspended(|| drop(writeln!(anstream::stderr(), "{text}")));
}

/// Writes to standard output: to a file or pipe as it is, and to a terminal made printable.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    progress::finish();
    let mut out = io::stdout().lock();
    let shown =
        out.is_terminal().then(|| printable_lines(&String::from_utf8_lossy(bytes.as_ref())));
    Ok(out
        .write_all(shown.as_ref().map_or(bytes.as_ref(), String::as_bytes))
        .and_then(|()| out.flush())
        .map_err(FileFault::at("standard output".as_ref()))?)
}
