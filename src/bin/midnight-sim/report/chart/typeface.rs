//! DejaVu Sans, which is built into the program so that a chart is the same on every machine.
//!
//! Text is measured by the libraries that resvg sets it with, so kerning and joined Arabic letters
//! count as they are drawn. A letter that the typeface lacks is measured and drawn as a box.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use harfrust::{Buffer, ShapeOptions, ShaperFont};
use unicode_bidi::{Level, ParagraphBidiInfo};

pub(super) static REGULAR: LazyLock<Typeface> =
    LazyLock::new(|| Typeface::new(dejavu::sans::regular()));
pub(super) static BOLD: LazyLock<Typeface> = LazyLock::new(|| Typeface::new(dejavu::sans::bold()));

pub(super) struct Typeface {
    pub file: &'static [u8],
    parsed: harfrust::Font,
    /// Layout asks about the same words many times, at many sizes.
    known_widths: Mutex<HashMap<String, f64>>,
}

impl Typeface {
    fn new(file: &'static [u8]) -> Self {
        let parsed = harfrust::Font::new(file, 0).expect("the font is whole");
        Self { file, parsed, known_widths: Mutex::default() }
    }

    /// The width of one line of text, in ems.
    pub fn width(&self, text: &str) -> f64 {
        let mut known = self.known_widths.lock().expect("measuring does not panic");
        *known.entry(text.to_owned()).or_insert_with(|| self.measure(text))
    }

    /// Each stretch that runs in one direction is shaped by itself.
    fn measure(&self, text: &str) -> f64 {
        if text.is_empty() {
            return 0.0;
        }
        let shaper = ShaperFont::new(&self.parsed);
        let paragraph = ParagraphBidiInfo::new(text, Some(Level::ltr()));
        let (_, runs) = paragraph.visual_runs(0..text.len());
        let mut units = 0.0;
        for run in runs {
            let mut buffer = Buffer::new();
            buffer.push_str(&text[run]);
            buffer.guess_segment_properties();
            harfrust::shape(&shaper, &mut buffer, ShapeOptions::new())
                .expect("the buffer has text and a direction");
            for glyph in buffer.glyph_positions() {
                units += f64::from(glyph.x_advance);
            }
        }
        units / f64::from(self.parsed.units_per_em())
    }
}
