//! A strategy in plain words, to print. It has no axes, so it is laid out by hand.

use midnight_sim::{Card, CardRule};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn, NARROW, height_of, width_of};
use super::font::Font;
use super::lines::Lines;
use super::palette::{GRID, Ink, QUIET, TEXT, WASH};

const LARGEST_PRINT: i32 = 28;
const SMALLEST_PRINT: i32 = 14;
const SMALLEST_PRINT_IN_A_TABLE: i32 = 8;
const BETWEEN_RULES: i32 = 5;
const ABOVE_NOTES: i32 = 12;

pub(in crate::report) struct CardLayout(pub Card);

impl CardLayout {
    pub(super) fn height(&self, width: i32, room: i32) -> i32 {
        let Self(card) = self;
        Print::largest(card, width, room).card_height(card)
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let Self(card) = self;
        let print = Print::largest(card, width_of(area), height_of(area));
        let mut top = 0;
        for (index, rule) in card.rules.iter().enumerate() {
            print.draw_rule(area, rule, index + 1, top)?;
            top += print.rule_height(rule) + BETWEEN_RULES;
        }
        print.notes(card).draw(area, 0, top + ABOVE_NOTES)
    }
}

/// A card at one width and size of print.
#[derive(Clone, Copy)]
struct Print {
    size: i32,
    width: i32,
}

impl Print {
    /// The largest print that fits the room on a page. A phone has no page.
    fn largest(card: &Card, width: i32, room: i32) -> Self {
        for size in (SMALLEST_PRINT..=LARGEST_PRINT).rev() {
            let print = Self { size, width };
            if width < NARROW || print.card_height(card) <= room {
                return print;
            }
        }
        Self { size: SMALLEST_PRINT, width }
    }

    fn padding(self) -> i32 {
        self.size / 3
    }

    /// Of the coloured tab that holds a rule's number.
    fn tab_width(self) -> i32 {
        2 * self.size
    }

    fn indent(self) -> i32 {
        self.tab_width() + self.padding()
    }

    fn text_width(self) -> i32 {
        self.width - self.indent() - self.padding()
    }

    fn cell_height(self) -> i32 {
        self.size * 13 / 10
    }

    fn table_height(self) -> i32 {
        2 * self.cell_height() + self.padding()
    }

    fn rule_height(self, rule: &CardRule) -> i32 {
        let tables = rule.tables.len() as i32 * self.table_height();
        self.words(rule).height() + tables + 2 * self.padding()
    }

    fn card_height(self, card: &Card) -> i32 {
        let rules: i32 = card.rules.iter().map(|rule| self.rule_height(rule) + BETWEEN_RULES).sum();
        rules + ABOVE_NOTES + self.notes(card).height()
    }

    fn words(self, rule: &CardRule) -> Lines {
        let width = self.text_width();
        let mut lines = Lines::default();
        lines.add(&rule.action, Font::bold(self.size, TEXT), width);

        // Only short parts share a line, and never the choices of an `or`, which could be misread.
        let font = Font::plain(self.size - 1, TEXT);
        let together = rule.conditions.join(", ");
        let has_choices = rule.conditions.iter().any(|part| part.contains("or "));
        if !has_choices && font.width(&together) <= width {
            lines.add(&together, font, width);
        } else {
            for part in &rule.conditions {
                lines.add(part, font, width);
            }
        }
        lines
    }

    fn notes(self, card: &Card) -> Lines {
        let mut lines = Lines::default();
        for note in &card.notes {
            lines.add(note, Font::plain(self.size.min(22), QUIET), self.width);
        }
        lines
    }

    fn draw_rule(self, area: &Area<'_>, rule: &CardRule, number: usize, top: i32) -> Drawn {
        let bottom = top + self.rule_height(rule);
        area.draw(&Rectangle::new([(0, top), (self.width, bottom)], WASH.filled()))?;

        let tab = [(0, top), (self.tab_width(), bottom)];
        let tab_centre = (self.tab_width() / 2, (top + bottom) / 2);
        let style = Font::bold(self.size, WHITE).anchored(HPos::Center);
        area.draw(&Rectangle::new(tab, Ink::Strategy(0).colour().filled()))?;
        area.draw_text(&number.to_string(), &style, tab_centre)?;

        let words = self.words(rule);
        words.draw(area, self.indent(), top + self.padding())?;
        let mut table_top = top + words.height() + 2 * self.padding();
        for [heads, cells] in &rule.tables {
            self.draw_table(area, heads, cells, table_top)?;
            table_top += self.table_height();
        }
        Ok(())
    }

    /// Two rows, in the largest print that fits across the card.
    fn draw_table(self, area: &Area<'_>, heads: &[String], cells: &[String], top: i32) -> Drawn {
        let size = (SMALLEST_PRINT_IN_A_TABLE..self.size)
            .rev()
            .find(|&size| table_width(heads, cells, size) <= self.text_width())
            .unwrap_or(SMALLEST_PRINT_IN_A_TABLE);
        let height = self.cell_height();
        let mut left = self.indent();
        for (head, cell) in heads.iter().zip(cells) {
            let width = column_width(head, cell, size);
            let upper = Cell { left, top, width, height };
            let lower = Cell { top: top + height, ..upper };
            upper.draw(area, head, Font::plain(size, TEXT))?;
            lower.draw(area, cell, Font::bold(size, TEXT))?;
            left += width;
        }
        Ok(())
    }
}

fn table_width(heads: &[String], cells: &[String], size: i32) -> i32 {
    heads.iter().zip(cells).map(|(head, cell)| column_width(head, cell, size)).sum()
}

fn column_width(head: &str, cell: &str, size: i32) -> i32 {
    let head_width = Font::plain(size, TEXT).width(head);
    let cell_width = Font::bold(size, TEXT).width(cell);
    head_width.max(cell_width) + size
}

/// One box of a rule's table.
#[derive(Clone, Copy)]
struct Cell {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
}

impl Cell {
    fn draw(self, area: &Area<'_>, text: &str, font: Font) -> Drawn {
        let Self { left, top, width, height } = self;
        let right = left + width;
        let bottom = top + height;
        let inside = [(left + 2, top + 2), (right - 1, bottom - 1)];
        area.draw(&Rectangle::new([(left, top), (right, bottom)], GRID.filled()))?;
        area.draw(&Rectangle::new(inside, WHITE.filled()))?;
        area.draw_text(text, &font.anchored(HPos::Center), (left + width / 2, top + height / 2))
    }
}
