//! A strategy in plain words, to print. It has no axes, so it is laid out by hand.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::lettering::{Lettering, Lines};
use super::palette::{Ink, QUIET, TEXT, WASH};
use super::{Area, Drawn, width_of};

const NUMBER: i32 = 56;
const PADDING: i32 = 14;

pub(in crate::report) struct Card {
    /// What to keep, and when.
    pub rules: Vec<(String, Option<String>)>,
    pub notes: Vec<String>,
}

impl Card {
    fn rule_lines(&self, width: i32) -> impl Iterator<Item = Lines> {
        let width = width - NUMBER - 2 * PADDING;
        self.rules.iter().map(move |(action, condition)| {
            let mut lines = Lettering::bold(28, TEXT).wrap(action, width);
            lines.append(
                Lettering::plain(27, TEXT).wrap(condition.as_deref().unwrap_or_default(), width),
            );
            lines
        })
    }

    fn note_lines(&self, width: i32) -> Lines {
        let mut lines = Lines::default();
        self.notes
            .iter()
            .for_each(|note| lines.append(Lettering::plain(23, QUIET).wrap(note, width)));
        lines
    }

    pub(super) fn height(&self, width: i32) -> i32 {
        let rules = self.rule_lines(width).map(|lines| lines.height() + 2 * PADDING + 6);
        rules.sum::<i32>() + PADDING + self.note_lines(width).height()
    }

    pub(super) fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let (width, mut top) = (width_of(area), 0);
        for (lines, number) in self.rule_lines(width).zip(1..) {
            let bottom = top + lines.height() + 2 * PADDING;
            area.draw(&Rectangle::new([(0, top), (width, bottom)], WASH.filled()))?;
            area.draw(&Rectangle::new(
                [(0, top), (NUMBER, bottom)],
                Ink::Strategy(0).colour().filled(),
            ))?;
            let style = Lettering::bold(30, WHITE).anchored(HPos::Center);
            area.draw_text(&number.to_string(), &style, (NUMBER / 2, (top + bottom) / 2))?;
            lines.draw(area, (NUMBER + PADDING, top + PADDING))?;
            top = bottom + 6;
        }
        self.note_lines(width).draw(area, (0, top + PADDING))
    }
}
