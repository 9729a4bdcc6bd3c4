//! A strategy in plain words, to print. It has no axes, so it is laid out by hand.

use midnight_sim::{Card, CardRule};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn, NARROW, width_of};
use super::font::Font;
use super::lines::Lines;
use super::palette::{GRID, Ink, QUIET, TEXT, WASH};

/// What a page leaves under the heading.
const PAGE: i32 = 1400;
const LARGEST_PRINT: i32 = 28;
const SMALLEST_PRINT: i32 = 14;

pub(in crate::report) struct CardLayout(pub Card);

/// A card at one width and size of print.
#[derive(Clone, Copy)]
struct Print {
    size: i32,
    width: i32,
}

impl Print {
    fn indent(self) -> i32 {
        2 * self.size + self.padding()
    }

    fn padding(self) -> i32 {
        self.size / 3
    }

    fn row(self) -> i32 {
        self.size * 13 / 10
    }

    fn lettering(self) -> Font {
        Font::plain(self.size - 1, TEXT)
    }

    fn words(self, rule: &CardRule) -> Lines {
        let width = self.width - self.indent() - self.padding();
        let mut lines = Lines::default();
        lines.add(&rule.action, Font::bold(self.size, TEXT), width);
        // Only short parts share a line, and never the choices of an `or`, which could be misread.
        let is_short = self.lettering().width(&rule.conditions.join(", ")) <= width;
        let joint = if is_short && rule.conditions.iter().all(|part| !part.contains("or ")) {
            ", "
        } else {
            "\n"
        };
        rule.conditions
            .join(joint)
            .lines()
            .for_each(|line| lines.add(line, self.lettering(), width));
        lines
    }

    fn height(self, rule: &CardRule) -> i32 {
        self.words(rule).height()
            + rule.tables.len() as i32 * (2 * self.row() + self.padding())
            + 2 * self.padding()
    }

    fn notes(self, card: &Card) -> Lines {
        let mut lines = Lines::default();
        card.notes
            .iter()
            .for_each(|note| lines.add(note, Font::plain(self.size.min(22), QUIET), self.width));
        lines
    }

    fn whole_height(self, card: &Card) -> i32 {
        card.rules.iter().map(|rule| self.height(rule) + 5).sum::<i32>()
            + 12
            + self.notes(card).height()
    }

    fn draw_table(self, area: &Area<'_>, table: &[Vec<String>; 2], top: i32) -> Drawn {
        let room = self.width - self.indent() - self.padding();
        let widths = |size| {
            Vec::from_iter(table[0].iter().zip(&table[1]).map(|(head, cell)| {
                Font::bold(size, TEXT).width(cell).max(Font::plain(size, TEXT).width(head)) + size
            }))
        };
        let size = (8..self.size)
            .rev()
            .find(|&size| widths(size).iter().sum::<i32>() <= room)
            .unwrap_or(8);
        let mut left = self.indent();
        for (column, width) in widths(size).into_iter().enumerate() {
            for (row, lettering) in
                [Font::plain(size, TEXT), Font::bold(size, TEXT)].into_iter().enumerate()
            {
                let corners = [
                    (left, top + row as i32 * self.row()),
                    (left + width, top + (row as i32 + 1) * self.row()),
                ];
                area.draw(&Rectangle::new(corners, GRID.filled()))?;
                area.draw(&Rectangle::new(
                    [(corners[0].0 + 2, corners[0].1 + 2), (corners[1].0 - 1, corners[1].1 - 1)],
                    WHITE.filled(),
                ))?;
                area.draw_text(
                    &table[row][column],
                    &lettering.anchored(HPos::Center),
                    (left + width / 2, corners[0].1 + self.row() / 2),
                )?;
            }
            left += width;
        }
        Ok(())
    }
}

impl CardLayout {
    /// The largest print that fits a page. A phone has no page.
    fn print(&self, width: i32) -> Print {
        let mut prints = (SMALLEST_PRINT..=LARGEST_PRINT).rev().map(|size| Print { size, width });
        prints
            .find(|print| width < NARROW || print.whole_height(&self.0) <= PAGE)
            .unwrap_or(Print { size: SMALLEST_PRINT, width })
    }

    pub(super) fn height(&self, width: i32) -> i32 {
        self.print(width).whole_height(&self.0)
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let (print, mut top) = (self.print(width_of(area)), 0);
        for (rule, number) in self.0.rules.iter().zip(1..) {
            let (words, bottom) = (print.words(rule), top + print.height(rule));
            area.draw(&Rectangle::new([(0, top), (print.width, bottom)], WASH.filled()))?;
            area.draw(&Rectangle::new(
                [(0, top), (2 * print.size, bottom)],
                Ink::Strategy(0).colour().filled(),
            ))?;
            let style = Font::bold(print.size, WHITE).anchored(HPos::Center);
            area.draw_text(&number.to_string(), &style, (print.size, (top + bottom) / 2))?;
            words.draw(area, print.indent(), top + print.padding())?;
            for (table, place) in rule.tables.iter().zip(0..) {
                print.draw_table(
                    area,
                    table,
                    top + words.height()
                        + 2 * print.padding()
                        + place * (2 * print.row() + print.padding()),
                )?;
            }
            top = bottom + 5;
        }
        print.notes(&self.0).draw(area, 0, top + 12)
    }
}
