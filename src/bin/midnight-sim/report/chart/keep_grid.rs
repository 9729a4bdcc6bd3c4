//! One grid of a strategy's chart: a row for each kind of roll, and a keep in each cell.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn};
use super::dice::{Die, Phrase, SMALLEST_WITH_PIPS};
use super::font::Font;
use super::palette::{PALE_STRIP, QUIET, SHADES, STRIP, TEXT, WASH};

const LARGEST_DIE: i32 = 26;
const LARGEST_LABEL: i32 = 21;
const STRIP_HEIGHT: i32 = 4;
const CORNER: i32 = 11;
/// Less disagreement than this is only the rounding of a sum.
const ROUNDING: f64 = 1e-9;

pub(in crate::report) struct KeepGrid {
    pub heading: String,
    /// What the columns are of, as in `to beat`.
    pub column_title: String,
    pub columns: Vec<String>,
    pub groups: Vec<RowGroup>,
}

/// Rows that share the first half of their label.
pub(in crate::report) struct RowGroup {
    pub label: Phrase,
    pub rows: Vec<KeepRow>,
}

pub(in crate::report) struct KeepRow {
    pub label: Phrase,
    /// One for each column, and nothing where no such roll comes up.
    pub cells: Vec<Option<KeepCell>>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::report) struct KeepCell {
    pub keep: Phrase,
    /// From 0 for the palest to 5.
    pub shade: usize,
    /// The share of its rolls from which another keep is made.
    pub otherwise: f64,
    pub difference: Difference,
}

/// How another strategy differs in a cell, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::report) enum Difference {
    #[default]
    None,
    /// Drawn as a corner that is turned down.
    InSomeRolls,
    /// Drawn as a frame.
    InTheChoice,
}

/// A rectangle of pixels.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

/// How a grid is set out.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub width: i32,
    pub row_height: i32,
    /// The room for a group's label beside its rows. With none, it has a line above them.
    pub group_width: i32,
    pub label_width: i32,
}

impl Patch {
    fn middle(self) -> i32 {
        self.top + self.height / 2
    }

    fn fill(self, area: &Area<'_>, colour: RGBColor) -> Drawn {
        let corners = [(self.left, self.top), (self.left + self.width, self.top + self.height)];
        area.draw(&Rectangle::new(corners, colour.filled()))
    }

    fn inset(self, by: i32) -> Self {
        Self {
            left: self.left + by,
            top: self.top + by,
            width: self.width - 2 * by,
            height: self.height - 2 * by,
        }
    }

    /// The size of the dice at which `phrase` fits.
    fn size_for(self, phrase: &Phrase) -> i32 {
        phrase.size_within(self.width - 6, (self.height - 3).min(LARGEST_DIE))
    }

    fn write_centred(self, area: &Area<'_>, phrase: &Phrase, size: i32, colour: RGBColor) -> Drawn {
        let left = self.left + (self.width - phrase.width(size)) / 2;
        phrase.draw(area, (left, self.middle()), size, colour)
    }

    fn write_label(self, area: &Area<'_>, label: &Phrase) -> Drawn {
        label.draw(
            area,
            (self.left + 4, self.middle()),
            self.size_for(label).min(LARGEST_LABEL),
            TEXT,
        )
    }
}

impl KeepCell {
    pub fn is_mixed(&self) -> bool {
        self.otherwise > ROUNDING
    }

    pub(super) fn draw(&self, area: &Area<'_>, mut patch: Patch) -> Drawn {
        let is_dark = self.shade == SHADES.len() - 1;
        if self.difference == Difference::InTheChoice {
            patch.fill(area, BLACK)?;
            patch.inset(2).fill(area, WHITE)?;
            patch = patch.inset(if is_dark { 4 } else { 2 });
        }
        patch.fill(area, SHADES[self.shade])?;
        if self.difference == Difference::InSomeRolls {
            let right = patch.left + patch.width;
            let corner =
                [(right - CORNER, patch.top), (right, patch.top), (right, patch.top + CORNER)];
            area.draw(&Polygon::new(corner, if is_dark { WHITE } else { BLACK }))?;
        }
        let above_strip = Patch { height: patch.height - STRIP_HEIGHT + 1, ..patch };
        let colour = if is_dark { WHITE } else { TEXT };
        if self.is_mixed() {
            let width = (self.otherwise * f64::from(patch.width)).round() as i32;
            let top = patch.top + patch.height - STRIP_HEIGHT;
            let strip =
                Patch { top, width: width.max(STRIP_HEIGHT), height: STRIP_HEIGHT, ..patch };
            strip.fill(area, if is_dark { PALE_STRIP } else { STRIP })?;
        }
        let [first_half, second_half] = self.keep.halves();
        let upper = Patch { height: above_strip.height / 2 + 1, ..above_strip };
        let lower = Patch { top: upper.top + upper.height - 1, ..upper };
        let size_on_two_lines = upper.size_for(&first_half).min(lower.size_for(&second_half));
        let size = above_strip.size_for(&self.keep);
        if size >= size_on_two_lines || size_on_two_lines < SMALLEST_WITH_PIPS {
            return above_strip.write_centred(area, &self.keep, size, colour);
        }
        upper.write_centred(area, &first_half, size_on_two_lines, colour)?;
        lower.write_centred(area, &second_half, size_on_two_lines, colour)
    }
}

impl KeepGrid {
    /// Whether any cell or label shows this die.
    pub fn has(&self, die: Die) -> bool {
        let mut phrases = Vec::new();
        for group in &self.groups {
            phrases.push(&group.label);
            for row in &group.rows {
                phrases.push(&row.label);
                phrases.extend(row.cells.iter().flatten().map(|cell| &cell.keep));
            }
        }
        phrases.iter().any(|phrase| phrase.has(die))
    }

    /// With the line of the columns' labels.
    pub(super) fn lines(&self, layout: Layout) -> i32 {
        let mut lines = 1;
        for group in &self.groups {
            lines += group.rows.len() as i32 + i32::from(layout.has_line_for(group));
        }
        lines
    }

    /// Draws some of its columns, from `top`.
    pub(super) fn draw(
        &self,
        area: &Area<'_>,
        layout: Layout,
        columns: Range<usize>,
        top: i32,
    ) -> Drawn {
        let Layout { width, row_height, group_width, label_width } = layout;
        let labels_width = group_width + label_width;
        let cell_width = (width - labels_width) / columns.len() as i32;
        let cell_at = |place: usize, top: i32| Patch {
            left: labels_width + place as i32 * cell_width,
            top,
            width: cell_width - 2,
            height: row_height - 1,
        };

        let title_place = (labels_width - 8, top + row_height / 2);
        let title_font = Font::plain(row_height.min(20), QUIET);
        area.draw_text(&self.column_title, &title_font.anchored(HPos::Right), title_place)?;
        for (place, label) in self.columns[columns.clone()].iter().enumerate() {
            write_heading(area, label, cell_at(place, top))?;
        }

        let mut top = top + row_height;
        for group in &self.groups {
            Patch { left: 0, top: top - 1, width, height: 1 }.fill(area, QUIET)?;
            let label_patch = Patch { left: 0, top, width: group_width, height: row_height - 1 };
            if layout.has_line_for(group) {
                Patch { width, ..label_patch }.write_label(area, &group.label)?;
                top += row_height;
            } else {
                Patch { width: group_width - 10, ..label_patch }.write_label(area, &group.label)?;
            }
            for row in &group.rows {
                Patch { left: group_width, top, width: label_width, ..label_patch }
                    .write_label(area, &row.label)?;
                for (place, cell) in row.cells[columns.clone()].iter().enumerate() {
                    match cell {
                        Some(cell) => cell.draw(area, cell_at(place, top))?,
                        None => cell_at(place, top).fill(area, WASH)?,
                    }
                }
                top += row_height;
            }
        }
        Ok(())
    }
}

impl Layout {
    fn has_line_for(self, group: &RowGroup) -> bool {
        self.group_width == 0 && !group.label.is_empty()
    }
}

/// In the largest bold print that fits.
fn write_heading(area: &Area<'_>, text: &str, patch: Patch) -> Drawn {
    let mut size = patch.height.min(22);
    while size > 10 && Font::bold(size, TEXT).width(text) > patch.width - 2 {
        size -= 1;
    }
    let centre = (patch.left + patch.width / 2, patch.middle());
    area.draw_text(text, &Font::bold(size, TEXT).anchored(HPos::Center), centre)
}
