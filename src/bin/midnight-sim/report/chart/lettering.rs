//! Text in the embedded font.
//!
//! Glyphs are placed here because plotters' own `ab_glyph` text drops each letter's side bearing,
//! which spaces words unevenly.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, PxScaleFont, ScaleFont, point};
use plotters::style::RGBColor;

use super::palette::{QUIET, TEXT};
use crate::report::labels::fit_apart;
use crate::words::{printable, shorten};

pub(super) const TICKS: Lettering = Lettering::plain(16, QUIET);
pub(super) const LABELS: Lettering = Lettering::plain(18, TEXT);

static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the font is whole"))
});

#[derive(Clone, Copy)]
pub(in crate::report) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and read from the bottom up.
    Upright,
}

#[derive(Clone, Copy)]
pub(in crate::report) struct Lettering {
    size: i32,
    bold: bool,
    pub colour: RGBColor,
}

impl Lettering {
    pub const fn plain(size: i32, colour: RGBColor) -> Self {
        Self { size, bold: false, colour }
    }

    pub const fn bold(size: i32, colour: RGBColor) -> Self {
        Self { size, bold: true, colour }
    }

    pub fn line_height(self) -> i32 {
        self.size * 13 / 10
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars()
            .map(|letter| self.font().h_advance(self.font().glyph_id(letter)))
            .sum::<f32>()
            .ceil() as i32
    }

    /// `text`, shortened until it is no wider than `width`.
    pub fn fit(self, text: &str, width: i32) -> String {
        let text = printable(text);
        let lengths = (1..=text.chars().count().min(200)).rev();
        lengths
            .map(|length| shorten(&text, length))
            .find(|short| self.width(short) <= width)
            .unwrap_or_default()
    }

    /// The same for labels that must be told apart.
    pub fn fit_apart(self, labels: impl Iterator<Item = String>, width: i32) -> Vec<String> {
        fit_apart(&labels.collect::<Vec<_>>(), |label| self.width(label) <= width)
    }

    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace().map(|word| self.fit(word, width)) {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(&word) <= width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word),
            }
        }
        lines
    }

    /// Gives `plot` each inked pixel and its coverage, measured from the middle of the left edge.
    pub fn rasterise(self, text: &str, mut plot: impl FnMut(i32, i32, f32)) {
        let (font, mut caret) = (self.font(), 0.0);
        for letter in text.chars() {
            let glyph = Glyph {
                position: point(caret, (self.size * 3 / 10) as f32),
                ..font.scaled_glyph(letter)
            };
            caret += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    if coverage > 0.02 {
                        plot(
                            corner.x as i32 + x as i32,
                            corner.y as i32 + y as i32,
                            coverage.min(1.0),
                        );
                    }
                });
            }
        }
    }

    fn font(self) -> PxScaleFont<&'static FontRef<'static>> {
        FONTS[usize::from(self.bold)].as_scaled(self.size as f32)
    }
}
