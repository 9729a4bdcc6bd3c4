//! One rule of a card, and how it prints as a sentence.

use std::fmt;

/// One rule of a [`Card`](crate::Card). It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardRule {
    /// Its line in the file, from 1.
    pub line: usize,
    /// What to keep.
    pub action: String,
    /// When to keep it, a line for each part. The first begins with "if".
    pub conditions: Vec<String>,
    /// The tables that the conditions name. Each is two rows, which begin with their headings.
    pub tables: Vec<[Vec<String>; 2]>,
}

impl fmt::Display for CardRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.action)?;
        if !self.conditions.is_empty() {
            write!(f, " {}", self.conditions.join(", "))?;
        }
        write!(f, ".")?;
        for [heads, cells] in &self.tables {
            write!(f, " {} {};", heads[0], heads[1..].join(", "))?;
            write!(f, " {} {}.", cells[0].to_lowercase(), cells[1..].join(", "))?;
        }
        Ok(())
    }
}
