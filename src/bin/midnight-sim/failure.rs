//! The ways in which a command ends badly.

use std::io;

use midnight_sim::{Error, Setting};

use crate::report::{FileFault, RunFileError};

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
    #[error("{0}{hint}", hint = flag_hint(.0))]
    Engine(Error),
    #[error("{problem}\nhelp: {fix}")]
    Own { problem: String, fix: String },
}

/// The end of a fix, which the library words without flags.
fn flag_hint(error: &Error) -> &'static str {
    let Some(setting) = error.setting() else { return "" };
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
            _ => Self::failed(fault.to_string(), fault.fix()),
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

    pub fn failed(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::Failed(Cause::Own { problem: problem.into(), fix: fix.into() })
    }

    /// A path that is found to be bad before the run.
    pub fn bad_path(fault: FileFault) -> Self {
        Self::refused(fault.to_string(), fault.fix())
    }
}
