//! Text in the embedded font: measuring it, wrapping it, and its glyphs.

use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, PxScaleFont, ScaleFont, point};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::palette::{QUIET, TEXT};
use super::{Area, Drawn};
use crate::report::labels::fit_apart;
use crate::words::{printable, shorten};

pub(super) const TICKS: Lettering = Lettering::plain(20, QUIET);
pub(super) const LABELS: Lettering = Lettering::plain(22, TEXT);

/// SVG files embed no font. These are about as wide as the one that is measured.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the font is whole"))
});

/// A plotters size is 1.24 em, and this font's height is 1.164 em.
fn font(size: i32, bold: bool) -> PxScaleFont<&'static FontRef<'static>> {
    FONTS[usize::from(bold)].as_scaled(size as f32 * 1.164 / 1.24)
}

pub(super) fn width(text: &str, size: i32, bold: bool) -> i32 {
    let font = font(size, bold);
    text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum::<f32>().ceil() as i32
}

#[derive(Clone, Copy)]
pub(super) struct Lettering {
    size: i32,
    bold: bool,
    colour: RGBColor,
}

impl Lettering {
    pub const fn plain(size: i32, colour: RGBColor) -> Self {
        Self { size, bold: false, colour }
    }

    pub const fn bold(size: i32, colour: RGBColor) -> Self {
        Self { size, bold: true, colour }
    }

    pub fn style(self) -> TextStyle<'static> {
        let weight = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::Name(FAMILY), self.size.into(), weight).color(&self.colour)
    }

    /// For text whose middle is level with its point.
    pub fn anchored(self, side: HPos) -> TextStyle<'static> {
        self.style().pos(Pos::new(side, VPos::Center))
    }

    pub fn width(self, text: &str) -> i32 {
        width(text, self.size, self.bold)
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
    pub fn fit_apart<'a>(
        self,
        labels: impl IntoIterator<Item = &'a String>,
        width: i32,
    ) -> Vec<String> {
        fit_apart(&Vec::from_iter(labels.into_iter().cloned()), |label| self.width(label) <= width)
    }

    pub fn wrap(self, text: &str, width: i32) -> Lines {
        let (mut lines, mut used) = (Vec::<(Self, String)>::new(), 0);
        for word in text.split_whitespace().map(|word| self.fit(word, width)) {
            let more = self.width(&format!(" {word}"));
            match lines.last_mut() {
                Some((_, line)) if used + more <= width => {
                    *line += &format!(" {word}");
                    used += more;
                }
                _ => {
                    used = self.width(&word);
                    lines.push((self, word));
                }
            }
        }
        Lines(lines)
    }

    fn line_height(self) -> i32 {
        self.size * 12 / 10
    }
}

/// Wrapped text. plotters' own captions are a single centred line.
#[derive(Default)]
pub(super) struct Lines(Vec<(Lettering, String)>);

impl Lines {
    pub fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub fn height(&self) -> i32 {
        self.0.iter().map(|(lettering, _)| lettering.line_height()).sum()
    }

    pub fn draw<B: DrawingBackend>(&self, area: &Area<B>, (left, mut top): (i32, i32)) -> Drawn<B> {
        for (lettering, line) in &self.0 {
            let middle = top + lettering.line_height() / 2;
            area.draw_text(line, &lettering.anchored(HPos::Left), (left, middle))?;
            top += lettering.line_height();
        }
        Ok(())
    }
}

/// A letter, its size and weight, and the third of a pixel that it starts on.
type GlyphKey = (char, i32, bool, i32);

/// The inked pixels of each glyph that has been drawn.
#[derive(Default)]
pub(super) struct Glyphs(HashMap<GlyphKey, Vec<(i32, i32, f32)>>);

impl Glyphs {
    /// Gives `plot` each inked pixel and its cover, measured from the start of the baseline.
    pub fn rasterise(
        &mut self,
        text: &str,
        size: i32,
        bold: bool,
        mut plot: impl FnMut(i32, i32, f32),
    ) {
        let (font, mut caret) = (font(size, bold), 0.0f32);
        for letter in text.chars() {
            let thirds = (3.0 * caret).round() as i32;
            let glyph = Glyph {
                position: point((thirds % 3) as f32 / 3.0, 0.0),
                ..font.scaled_glyph(letter)
            };
            caret += font.h_advance(glyph.id);
            let pixels = self.0.entry((letter, size, bold, thirds % 3)).or_insert_with(|| {
                let mut pixels = Vec::new();
                if let Some(outline) = font.outline_glyph(glyph) {
                    let corner = outline.px_bounds().min;
                    outline.draw(|x, y, cover| {
                        pixels.push((corner.x as i32 + x as i32, corner.y as i32 + y as i32, cover))
                    });
                }
                pixels
            });
            pixels.iter().for_each(|&(x, y, cover)| plot(thirds / 3 + x, y, cover));
        }
    }
}
