//! The text that a strategy was read from, kept so that a run can be repeated without its files.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::kinds::Form;
use crate::text::tidy;

/// In lines.
const LONGEST_DESCRIPTION: usize = 5;

/// A strategy's text, as it stood when a [`Roster`](crate::Roster) read it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// The name or path as it was typed, without parameters. For one that a crowd file names, it
    /// is `CROWD > NAME`.
    pub name: String,
    /// What kind of text it is.
    pub form: Form,
    /// The text itself.
    pub text: String,
    /// The file that it came from. It is not stored.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

impl Source {
    /// A text that came from no file.
    pub fn new(name: &str, form: Form, text: &str) -> Self {
        Self { name: name.to_owned(), form, text: text.to_owned(), path: None }
    }

    /// The comment that the text opens with, up to the first line that ends a sentence.
    pub fn description(&self) -> String {
        let text = tidy(&self.text);
        let mut lines = Vec::new();
        for line in text.trim_start().lines().take(LONGEST_DESCRIPTION) {
            let comment = line.trim().strip_prefix('#').unwrap_or_default().trim();
            if comment.is_empty() {
                break;
            }
            lines.push(comment);
            if comment.ends_with(['.', '!', '?']) {
                break;
            }
        }
        lines.join(" ")
    }
}
