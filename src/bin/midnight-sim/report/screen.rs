//! A summary's paragraphs and tables, and their layout in an 80-column terminal.

use std::fmt;

use textwrap::core::display_width;

use super::grid::Grid;
use super::text_grid::tabulated;
use crate::words::{printable, steers};

const WIDTH: usize = 80;

#[derive(Default)]
pub(super) struct Screen {
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub(super) enum Block {
    /// Hangs from its marker. Each line of the text starts a line.
    Item {
        marker: String,
        text: String,
    },
    Grid(Grid),
    /// Straight under what came last.
    Caption(String),
    /// The same, never wrapped, so that it can be pasted.
    Command(String),
    /// Lines of some file, straight under what came last. A long one hangs from its start.
    Listing(Vec<String>),
}

impl Screen {
    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.item("", text)
    }

    pub fn item(&mut self, marker: &str, text: &str) -> &mut Self {
        let lines: Vec<String> = text.lines().map(printable).collect();
        self.push(Block::Item { marker: marker.to_owned(), text: lines.join("\n") })
    }

    pub fn grid(&mut self, grid: Grid) -> &mut Self {
        self.push(Block::Grid(grid))
    }

    pub fn caption(&mut self, text: &str) -> &mut Self {
        self.push(Block::Caption(printable(text)))
    }

    pub fn command(&mut self, line: &str) -> &mut Self {
        self.push(Block::Command(printable(line)))
    }

    pub fn listing(&mut self, lines: &[String]) -> &mut Self {
        self.push(Block::Listing(lines.iter().map(|line| printable(line)).collect()))
    }

    pub fn append(&mut self, more: &Self) -> &mut Self {
        self.blocks.extend_from_slice(&more.blocks);
        self
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, block) in self.blocks.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            match block {
                Block::Item { marker, text } => writeln!(f, "{gap}{}", wrapped(marker, text))?,
                Block::Grid(grid) => writeln!(f, "{gap}{}", tabulated(grid, WIDTH))?,
                Block::Caption(text) => writeln!(f, "{}", wrapped("", text))?,
                Block::Command(line) => writeln!(f, "  {line}")?,
                Block::Listing(lines) => {
                    for line in lines {
                        writeln!(f, "{}", hanging(line, "", "      "))?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// `text` with its lines and tabs, and nothing else that steers a terminal.
pub(crate) fn printable_lines(text: &str) -> String {
    let is_harmless = |c: char| !steers(c) || matches!(c, '\n' | '\t');
    text.replace("\r\n", "\n")
        .chars()
        .map(|c| if is_harmless(c) { c } else { '\u{fffd}' })
        .collect()
}

/// Text that hangs from its marker.
pub(crate) fn wrapped(marker: &str, text: &str) -> String {
    hanging(text, marker, &" ".repeat(display_width(marker)))
}

fn hanging(text: &str, marker: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(marker)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
