//! Turns a chart's SVG into its PNG, with resvg.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontData, FontKey, FontResolver};

use super::typeface::{BOLD, REGULAR};

/// Boxes, grid lines and axes are all upright, and smoothing would only blur them.
const SHARP_EDGES: &str = r#"rect, [stroke-width="1"] { shape-rendering: crispEdges }"#;

/// An 8-bit RGB PNG, with `scale` pixels for each one of the SVG's. An earlier card is recognised
/// by that form, and may then be replaced.
pub(super) fn to_png(svg: &str, scale: u32) -> Vec<u8> {
    let pixmap = render(svg, scale);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().expect("the image has a size");
    writer.write_image_data(&without_alpha(pixmap.take())).expect("the pixels fill the image");
    writer.finish().expect("memory can be written to");
    file
}

fn render(svg: &str, scale: u32) -> Pixmap {
    let options = usvg::Options { style_sheet: Some(SHARP_EDGES.to_owned()), ..Default::default() };
    let resolvers = usvg::Resolvers { font: &BuiltInFonts, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &options, &resolvers).expect("plotters writes valid SVG");
    let size = tree.size().to_int_size();
    let mut pixmap =
        Pixmap::new(size.width() * scale, size.height() * scale).expect("the image has a size");
    let enlarged = Transform::from_scale(scale as f32, scale as f32);
    resvg::render(&tree, enlarged, &mut pixmap.as_mut());
    pixmap
}

/// From RGBA to RGB, in place because a large PNG's pixels take 100 MB. A chart has a white
/// ground, so every pixel is opaque.
fn without_alpha(mut bytes: Vec<u8>) -> Vec<u8> {
    let pixels = bytes.len() / 4;
    for pixel in 0..pixels {
        bytes[3 * pixel] = bytes[4 * pixel];
        bytes[3 * pixel + 1] = bytes[4 * pixel + 1];
        bytes[3 * pixel + 2] = bytes[4 * pixel + 2];
    }
    bytes.truncate(3 * pixels);
    bytes
}

/// Sets all text in the typeface that it was measured in, and never in one of the system's.
struct BuiltInFonts;

const REGULAR_KEY: FontKey = FontKey(0);
const BOLD_KEY: FontKey = FontKey(1);
/// The `font-weight` that CSS calls bold.
const BOLD_WEIGHT: u16 = 700;

impl FontResolver for BuiltInFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        Some(if font.weight() == BOLD_WEIGHT { BOLD_KEY } else { REGULAR_KEY })
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let typeface = if key == BOLD_KEY { &BOLD } else { &REGULAR };
        Some(FontData::new(typeface.file, 0))
    }
}
