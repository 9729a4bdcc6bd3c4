//! Mistakes at some bytes of a text, which become errors with a file, a line and a column.

use std::ops::Range;

use super::error::{Error, FileError, Result};

/// How many of a file's mistakes are described. The rest are only counted.
const MOST_LISTED: usize = 20;

/// A mistake in some text whose name is not known yet.
#[derive(Debug)]
pub(crate) struct Mistake {
    span: Range<usize>,
    problem: String,
    fix: String,
}

impl Mistake {
    pub fn new(span: Range<usize>, problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { span, problem: problem.into(), fix: fix.into() }
    }

    /// Places the mistake in `text`, whose lines end in `\n`.
    pub fn locate(self, file: &str, text: &str) -> Error {
        self.locate_from(file, 1, text)
    }

    /// The same for a part of a file, which begins on `first_line`.
    pub fn locate_from(self, file: &str, first_line: usize, text: &str) -> Error {
        Box::new(self.place(file, first_line, text)).into()
    }

    pub fn moved_to(self, span: Range<usize>) -> Self {
        Self { span, ..self }
    }

    fn place(self, file: &str, first_line: usize, text: &str) -> FileError {
        let start = text.floor_char_boundary(self.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.floor_char_boundary(self.span.end.clamp(start, line_end));
        FileError {
            file: file.to_owned(),
            line: first_line + text[..line_start].matches('\n').count(),
            column: text[line_start..start].chars().count() + 1,
            problem: self.problem,
            fix: self.fix,
            text: text[line_start..line_end].to_owned(),
            span: start - line_start..end - line_start,
            others: Vec::new(),
            count: 1,
        }
    }
}

impl Error {
    /// Bad input as a mistake at a place in a file. Any other error is handed back.
    pub(crate) fn at(self, span: Range<usize>) -> Result<Mistake> {
        match self {
            Self::Input { problem, fix, .. } => Ok(Mistake::new(span, problem, fix)),
            other => Err(other),
        }
    }
}

/// The first few bad rows of a file, and how many there are.
#[derive(Debug, Default)]
pub(crate) struct Mistakes {
    /// They have no file yet.
    listed: Vec<FileError>,
    count: usize,
}

impl Mistakes {
    /// A mistake at some bytes of a row's `text`, which begins on `line`. Mistakes may come in any
    /// order, and are listed in the file's.
    pub fn push(&mut self, mistake: Mistake, line: usize, text: &str) {
        self.count += 1;
        self.list(mistake.place("", line, text));
    }

    /// The same for bad input in the row as a whole. Any other error is handed back.
    pub fn refuse(&mut self, error: Error, line: usize, text: &str) -> Result<()> {
        self.push(error.at(0..text.len())?, line, text);
        Ok(())
    }

    fn list(&mut self, mistake: FileError) {
        let place = self.listed.partition_point(|known| known.line <= mistake.line);
        self.listed.insert(place, mistake);
        self.listed.truncate(MOST_LISTED);
    }

    pub fn join(mut self, others: Self) -> Self {
        self.count += others.count;
        for mistake in others.listed {
            self.list(mistake);
        }
        self
    }

    /// Refuses the file if it has any.
    pub fn check(self, file: &str) -> Result<()> {
        let mut named = self.listed.into_iter().map(|one| FileError { file: file.into(), ..one });
        let Some(first) = named.next() else { return Ok(()) };
        Err(Box::new(FileError { others: named.collect(), count: self.count, ..first }).into())
    }
}
