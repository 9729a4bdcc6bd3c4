//! Sentences wrapped to a width. plotters' own captions are a single centred line.

use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn};
use super::direction::in_reading_order;
use super::font::Font;

#[derive(Default)]
pub(super) struct Lines(Vec<Line>);

struct Line {
    font: Font,
    text: String,
}

impl Lines {
    /// Adds `text` from the start of a new line. A word that no line can hold is shortened.
    pub fn add(&mut self, text: &str, font: Font, width: i32) {
        let mut room = 0;
        for word in text.split_whitespace() {
            let word = font.fit(word, width);
            let needed = font.width(&format!(" {word}"));
            match self.0.last_mut() {
                Some(line) if needed <= room => {
                    line.text.push(' ');
                    line.text.push_str(&word);
                    room -= needed;
                }
                _ => {
                    room = width - font.width(&word);
                    self.0.push(Line { font, text: word });
                }
            }
        }
    }

    pub fn height(&self) -> i32 {
        self.0.iter().map(|line| line.font.line_height()).sum()
    }

    pub fn draw(&self, area: &Area<'_>, left: i32, mut top: i32) -> Drawn {
        for Line { font, text } in &self.0 {
            let middle = top + font.line_height() / 2;
            area.draw_text(&in_reading_order(text), &font.anchored(HPos::Left), (left, middle))?;
            top += font.line_height();
        }
        Ok(())
    }
}
