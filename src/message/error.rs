//! What can go wrong, each with its cause and its fix.

use std::fmt;
use std::ops::Range;

use super::words::counted;

/// The result of anything that reads a user's input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request was refused or could not be finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument or setting that cannot be used.
    #[error("{problem}\nhelp: {fix}")]
    #[non_exhaustive]
    Input {
        /// What is wrong.
        problem: String,
        /// What to do about it.
        fix: String,
        /// The setting that the fix changes, if it is one.
        setting: Option<Setting>,
    },
    /// A mistake at a known place in a keep file, rules file or decision table.
    #[error(transparent)]
    File(#[from] Box<FileError>),
    /// A strategy that makes no legal keep in a position that play can reach.
    #[error("{strategy} {problem}\nhelp: {fix}")]
    #[non_exhaustive]
    IllegalKeep {
        /// The strategy's label.
        strategy: String,
        /// What it did, and where.
        problem: String,
        /// What to do about it.
        fix: String,
    },
    /// Exact figures or best play would take too much time or memory.
    #[error("{problem}\nhelp: {fix}")]
    #[non_exhaustive]
    TooCostly {
        /// What is too large.
        problem: String,
        /// What to do about it.
        fix: String,
        /// The setting that the fix changes, if it is one.
        setting: Option<Setting>,
    },
    /// A playoff, carry or race that would practically never end.
    #[error("{problem}\nhelp: {fix}")]
    #[non_exhaustive]
    Endless {
        /// What keeps it going.
        problem: String,
        /// What to do about it.
        fix: String,
        /// The setting that the fix changes, if it is one.
        setting: Option<Setting>,
    },
    /// The work was stopped from outside before it had any result.
    #[error("stopped before there was a result")]
    Stopped,
}

/// Something that a caller chooses, so that it can point to its own flag or field.
///
/// ```
/// use midnight_sim::{Round, Rules, Setting};
///
/// let error = Round::new(&Rules::default(), 1).unwrap_err();
/// assert_eq!(error.setting(), Some(Setting::Players));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The tie rule.
    Ties,
    /// How many players there are.
    Players,
    /// Who sits in the other seats.
    Opponents,
    /// What is played for.
    Goal,
    /// The score to beat.
    Target,
    /// How many seats hold the target.
    Tied,
    /// The total that wins a race.
    RaceTo,
    /// Asking for exact figures alone.
    ExactOnly,
}

impl Error {
    /// The setting to change, if the fix is to change one.
    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::Input { setting, .. }
            | Self::TooCostly { setting, .. }
            | Self::Endless { setting, .. } => *setting,
            Self::File(_) | Self::IllegalKeep { .. } | Self::Stopped => None,
        }
    }

    pub(crate) fn about(mut self, subject: Setting) -> Self {
        if let Self::Input { setting, .. }
        | Self::TooCostly { setting, .. }
        | Self::Endless { setting, .. } = &mut self
        {
            *setting = Some(subject);
        }
        self
    }

    pub(crate) fn input(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::Input { problem: problem.into(), fix: fix.into(), setting: None }
    }

    pub(crate) fn too_costly(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::TooCostly { problem: problem.into(), fix: fix.into(), setting: None }
    }

    pub(crate) fn endless(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::Endless { problem: problem.into(), fix: fix.into(), setting: None }
    }
}

/// A mistake in a file, and where it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file's name, as it was given.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// What is wrong.
    pub problem: String,
    /// What to do about it.
    pub fix: String,
    /// The line itself.
    pub text: String,
    /// The bytes of that line that are at fault.
    pub span: Range<usize>,
    /// The file's next mistakes, up to 20 with this one.
    pub others: Vec<FileError>,
    /// How many mistakes the file has in all.
    pub count: usize,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, problem, fix, .. } = self;
        write!(f, "{file}:{line}:{column}: {problem}\nhelp: {fix}")?;
        for other in &self.others {
            write!(f, "\n{other}")?;
        }
        if self.count > 1 {
            write!(f, "\n{file} has {}", counted(self.count as u64, "bad row"))?;
        }
        Ok(())
    }
}
