//! A strategy in plain words, to print.

use plotters::style::WHITE;

use super::canvas::Canvas;
use super::lettering::{Align, Lettering};
use super::palette::{Ink, QUIET, TEXT, WASH};
use super::{MARGIN, Picture, WIDTH};

const ACTION: Lettering = Lettering::bold(27, TEXT);
const CONDITION: Lettering = Lettering::plain(25, TEXT);
const NOTE: Lettering = Lettering::plain(21, QUIET);
const TEXT_LEFT: i32 = MARGIN + 80;
const PADDING: i32 = 14;

pub(in crate::report) struct Card {
    /// What to keep, and when.
    pub rules: Vec<(String, Option<String>)>,
    pub notes: Vec<String>,
}

type Lines = Vec<(Lettering, String)>;

fn lines(style: Lettering, text: &str, left: i32) -> Lines {
    style
        .wrap(text, WIDTH - MARGIN - PADDING - left)
        .into_iter()
        .map(|line| (style, line))
        .collect()
}

fn height(lines: &Lines) -> i32 {
    2 * PADDING + lines.iter().map(|(style, _)| style.line_height()).sum::<i32>()
}

fn write(canvas: &Canvas<'_>, lines: &Lines, left: i32, top: i32) {
    let mut y = top + PADDING;
    for (style, line) in lines {
        canvas.text(line, (left, y + style.line_height() / 2), *style, Align::Left);
        y += style.line_height();
    }
}

impl Card {
    fn rule_lines(&self) -> impl Iterator<Item = Lines> {
        self.rules.iter().map(|(action, condition)| {
            [
                lines(ACTION, action, TEXT_LEFT),
                lines(CONDITION, condition.as_deref().unwrap_or_default(), TEXT_LEFT),
            ]
            .concat()
        })
    }

    fn note_lines(&self) -> Lines {
        self.notes.iter().flat_map(|note| lines(NOTE, note, MARGIN)).collect()
    }
}

impl Picture for Card {
    fn height(&self) -> i32 {
        self.rule_lines().map(|lines| height(&lines) + 6).sum::<i32>() + height(&self.note_lines())
    }

    fn draw(&self, canvas: &Canvas<'_>, mut top: i32) {
        for (lines, number) in self.rule_lines().zip(1..) {
            let bottom = top + height(&lines);
            canvas.fill((MARGIN, top), (WIDTH - MARGIN, bottom), WASH);
            canvas.fill((MARGIN, top), (MARGIN + 60, bottom), Ink::Strategy(0).colour());
            canvas.text(
                &number.to_string(),
                (MARGIN + 30, (top + bottom) / 2),
                Lettering::bold(28, WHITE),
                Align::Centre,
            );
            write(canvas, &lines, TEXT_LEFT, top);
            top = bottom + 6;
        }
        write(canvas, &self.note_lines(), MARGIN, top);
    }
}
