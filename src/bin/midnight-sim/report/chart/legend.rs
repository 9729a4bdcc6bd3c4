//! The names of a plot's series, in columns above it, where they cover no data.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn};
use super::font::LABELS;
use super::palette::Ink;

const ROW_HEIGHT: i32 = 28;
/// Of the sample, and the gap between it and the label.
const KEY_WIDTH: i32 = 40;

#[derive(PartialEq)]
pub(super) struct Entry {
    pub label: String,
    pub ink: Ink,
    pub key: Key,
}

/// How an entry's series is drawn, and so its sample.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Line,
    /// Of a colour with this strength, up to 1.
    Block(f64),
}

pub(super) struct Legend {
    entries: Vec<Entry>,
    rows: usize,
    column_width: i32,
}

impl Legend {
    pub fn new(mut entries: Vec<Entry>, width: i32) -> Self {
        let label_room = (width - KEY_WIDTH - 16).min(520);
        let labels = LABELS.fit_apart(entries.iter().map(|entry| &entry.label), label_room);
        let column_width = KEY_WIDTH + LABELS.widest(&labels) + 28;
        let columns = (width / column_width).max(1) as usize;
        for (entry, label) in entries.iter_mut().zip(labels) {
            entry.label = label;
        }
        Self { rows: entries.len().div_ceil(columns), entries, column_width }
    }

    pub fn height(&self) -> i32 {
        if self.entries.is_empty() { 0 } else { self.rows as i32 * ROW_HEIGHT + 10 }
    }

    pub fn draw(&self, area: &Area<'_>) -> Drawn {
        for (index, entry) in self.entries.iter().enumerate() {
            let left = (index / self.rows) as i32 * self.column_width;
            let middle = (index % self.rows) as i32 * ROW_HEIGHT + 12;
            match entry.key {
                Key::Line => draw_line(area, entry.ink, left, middle)?,
                Key::Block(strength) => {
                    let corners = [(left + 4, middle - 9), (left + 28, middle + 9)];
                    area.draw(&Rectangle::new(corners, entry.ink.colour().mix(strength).filled()))?;
                }
            }
            area.draw_text(&entry.label, &LABELS.anchored(HPos::Left), (left + KEY_WIDTH, middle))?;
        }
        Ok(())
    }
}

/// Two dashes for a yardstick, and else a line through its marker.
fn draw_line(area: &Area<'_>, ink: Ink, left: i32, middle: i32) -> Drawn {
    let line =
        |from, to| PathElement::new([(left + from, middle), (left + to, middle)], ink.line());
    if ink == Ink::Yardstick {
        area.draw(&line(0, 12))?;
        area.draw(&line(18, 30))
    } else {
        area.draw(&line(0, 30))?;
        area.draw(&Polygon::new(ink.marker((left + 15, middle)), ink.colour()))
    }
}
