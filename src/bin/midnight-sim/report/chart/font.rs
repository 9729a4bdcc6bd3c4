//! A size, weight and colour of text, and what fits into a width when it is set so.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::palette::{QUIET, TEXT};
use super::typeface::{BOLD, REGULAR};
use crate::report::labels::fit_apart;
use crate::words::{printable, shorten};

pub(super) const TICKS: Font = Font::plain(20, QUIET);
pub(super) const LABELS: Font = Font::plain(22, TEXT);

/// SVG files embed no font. These are about as wide as the one that is measured.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// plotters divides a size by this to get the SVG's `font-size`.
const SIZE_OF_AN_EM: f64 = 1.24;
/// No chart has room for more on one line.
const MOST_CHARACTERS: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Font {
    size: i32,
    is_bold: bool,
    colour: RGBColor,
}

impl Font {
    pub const fn plain(size: i32, colour: RGBColor) -> Self {
        Self { size, is_bold: false, colour }
    }

    pub const fn bold(size: i32, colour: RGBColor) -> Self {
        Self { size, is_bold: true, colour }
    }

    pub fn style(self) -> TextStyle<'static> {
        let weight = if self.is_bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::Name(FAMILY), self.size.into(), weight).color(&self.colour)
    }

    /// For text whose middle is level with its point.
    pub fn anchored(self, side: HPos) -> TextStyle<'static> {
        self.style().pos(Pos::new(side, VPos::Center))
    }

    pub fn line_height(self) -> i32 {
        self.size * 12 / 10
    }

    pub fn width(self, text: &str) -> i32 {
        let typeface = if self.is_bold { &BOLD } else { &REGULAR };
        let em = f64::from(self.size) / SIZE_OF_AN_EM;
        (typeface.width(text) * em).ceil() as i32
    }

    /// The greatest width among `texts`, or 0 if there are none.
    pub fn widest<'a>(self, texts: impl IntoIterator<Item = &'a String>) -> i32 {
        texts.into_iter().map(|text| self.width(text)).max().unwrap_or(0)
    }

    /// `text`, printable and shortened until it is no wider than `width`.
    pub fn fit(self, text: &str, width: i32) -> String {
        let text = printable(text);
        let longest = text.chars().count().min(MOST_CHARACTERS);
        for length in (1..=longest).rev() {
            let short = shorten(&text, length);
            if self.width(&short) <= width {
                return short;
            }
        }
        String::new()
    }

    /// The same for labels that must be told apart.
    pub fn fit_apart<'a>(
        self,
        labels: impl IntoIterator<Item = &'a String>,
        width: i32,
    ) -> Vec<String> {
        let labels: Vec<String> = labels.into_iter().cloned().collect();
        fit_apart(&labels, |label| self.width(label) <= width)
    }
}
