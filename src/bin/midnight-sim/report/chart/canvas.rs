//! A plotters bitmap, and the few marks that charts are made of.

use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;

use super::lettering::{Align, Lettering};
use super::palette::Ink;

pub(super) type Pixel = (i32, i32);

pub(in crate::report) struct Canvas<'a>(DrawingArea<BitMapBackend<'a>, Shift>);

/// Lets `paint` draw on a white canvas, and encodes it.
pub(super) fn paint_png((width, height): Pixel, paint: impl FnOnce(&Canvas<'_>)) -> Vec<u8> {
    let (width, height) = (width as u32, height as u32);
    let mut pixels = vec![u8::MAX; (3 * width * height) as usize];
    paint(&Canvas(BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area()));
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels))
        .expect("the pixels fill the image");
    png
}

impl<'a> Canvas<'a> {
    /// Drawing into memory cannot fail, and marks off the edge are clipped.
    fn draw<E>(&self, element: &E)
    where
        for<'e> &'e E: PointCollection<'e, Pixel>,
        E: Drawable<BitMapBackend<'a>>,
    {
        let _ = self.0.draw(element);
    }

    /// Fills from one corner to the other, both included.
    pub fn fill(&self, from: Pixel, to: Pixel, colour: RGBColor) {
        self.draw(&Rectangle::new(
            [(from.0.min(to.0), from.1.min(to.1)), (from.0.max(to.0) + 1, from.1.max(to.1) + 1)],
            colour.filled(),
        ));
    }

    /// A line that joins `points`, in an ink's colour and manner.
    pub fn line(&self, points: &[Pixel], ink: Ink) {
        // Thin lines are anti-aliased and thick ones are not, so a thick one is several thin ones.
        for (right, down) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let points = points.iter().map(|&(x, y)| (x + right, y + down));
            match ink {
                Ink::Yardstick => self.draw(&plotters::element::DashedPathElement::new(
                    points,
                    7,
                    6,
                    ink.colour(),
                )),
                Ink::Strategy(_) => {
                    self.draw(&PathElement::new(points.collect::<Vec<_>>(), ink.colour()))
                }
            }
        }
    }

    pub fn marker(&self, (x, y): Pixel, ink: Ink) {
        let style = ink.colour().filled();
        let shape = |corners: &[Pixel]| {
            Polygon::new(
                corners.iter().map(|corner| (x + corner.0, y + corner.1)).collect::<Vec<_>>(),
                style,
            )
        };
        match ink.shape() {
            None => self.fill((x - 8, y), (x + 8, y + 1), ink.colour()),
            Some(0) => self.draw(&Circle::new((x, y), 4, style)),
            Some(1) => self.fill((x - 3, y - 3), (x + 4, y + 4), ink.colour()),
            Some(2) => self.draw(&shape(&[(0, -6), (5, 4), (-5, 4)])),
            Some(3) => self.draw(&shape(&[(0, -6), (6, 0), (0, 6), (-6, 0)])),
            Some(_) => self.draw(&shape(&[(0, 6), (5, -4), (-5, -4)])),
        }
    }

    pub fn ring(&self, centre: Pixel, colour: RGBColor) {
        self.draw(&Circle::new(centre, 9, colour.stroke_width(2)));
    }

    /// Text whose middle is level with `at`.
    pub fn text(&self, text: &str, (x, y): Pixel, style: Lettering, align: Align) {
        let width = style.width(text);
        style.rasterise(text, |along, across, coverage| {
            let pixel = match align {
                Align::Left => (x + along, y + across),
                Align::Centre => (x + along - width / 2, y + across),
                Align::Right => (x + along - width, y + across),
                Align::Upright => (x + across, y - along + width / 2),
            };
            let _ = self.0.draw_pixel(pixel, &style.colour.mix(coverage.into()));
        });
    }
}
