//! Charts, drawn once by plotters for both its bitmap and its SVG back end.
//!
//! A `Picture` holds a chart's series and measures its own height at any width, so nothing is
//! squeezed or cut off, and a phone can be given a narrow layout of the same chart.

mod axis;
mod bars;
mod card;
mod heat_map;
mod legend;
mod lettering;
mod palette;
mod plot;
mod scatter;
mod smooth;

pub(super) use bars::{Bar, Bars, Mark};
pub(super) use card::CardLayout;
pub(super) use heat_map::HeatMap;
use lettering::{Lettering, Lines};
pub(super) use palette::{Ink, inks};
use palette::{QUIET, TEXT};
pub(super) use plot::{Band, Look, Plot, Plots, Point, Series};
use plotters::coord::Shift;
use plotters::prelude::*;
pub(super) use scatter::Scatter;
use smooth::Smooth;

/// The width of a chart in a file or on a large screen, and on a phone.
pub(super) const WIDE: i32 = 1200;
pub(super) const NARROW: i32 = 540;

type Area<B> = DrawingArea<B, Shift>;
type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// What goes under a chart's title.
pub(super) enum Picture {
    Bars(Bars),
    Plots(Plots),
    HeatMap(HeatMap),
    Scatter(Scatter),
    Card(CardLayout),
}

pub(super) struct Chart {
    /// The file's name, without its extension.
    pub name: &'static str,
    /// What the chart finds.
    pub title: String,
    /// What it shows.
    pub subtitle: String,
    pub picture: Picture,
}

impl Chart {
    /// `scale` is how many pixels stand for one.
    pub fn to_png(&self, scale: u32) -> Vec<u8> {
        let (width, height) = (WIDE as u32 * scale, self.height(WIDE) as u32 * scale);
        let mut pixels = vec![u8::MAX; 3 * width as usize * height as usize];
        let bitmap = BitMapBackend::with_buffer(&mut pixels, (width, height));
        self.draw(&Smooth::new(bitmap, scale).into_drawing_area()).expect("memory can be drawn on");
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
        written.expect("the pixels fill the image");
        png
    }

    pub fn to_svg(&self, width: i32) -> String {
        let mut svg = String::new();
        {
            let size = (width as u32, self.height(width) as u32);
            let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            area.fill(&WHITE).and_then(|()| self.draw(&area)).expect("memory can be drawn on");
        }
        svg
    }

    fn heading(&self, width: i32) -> Lines {
        let width = width - 2 * margin(width);
        let mut lines =
            Lettering::bold(if width < NARROW { 26 } else { 30 }, TEXT).wrap(&self.title, width);
        lines.append(Lettering::plain(21, QUIET).wrap(&self.subtitle, width));
        lines
    }

    pub fn height(&self, width: i32) -> i32 {
        let inner = width - 2 * margin(width);
        let picture = match &self.picture {
            Picture::Bars(bars) => bars.height(),
            Picture::Plots(plots) => plots.height(inner),
            Picture::HeatMap(map) => map.height(),
            Picture::Scatter(scatter) => scatter.height(inner),
            Picture::Card(card) => card.height(inner),
        };
        20 + self.heading(width).height() + 14 + picture + 16
    }

    fn draw<B: DrawingBackend>(&self, whole: &Area<B>) -> Drawn<B> {
        let width = whole.dim_in_pixel().0 as i32;
        let (area, heading) =
            (whole.margin(20, 16, margin(width), margin(width)), self.heading(width));
        heading.draw(&area, (0, 0))?;
        let area = area.margin(heading.height() + 14, 0, 0, 0);
        match &self.picture {
            Picture::Bars(bars) => bars.draw(&area),
            Picture::Plots(plots) => plots.draw(&area),
            Picture::HeatMap(map) => map.draw(&area),
            Picture::Scatter(scatter) => scatter.draw(&area),
            Picture::Card(card) => card.draw(&area),
        }
    }
}

fn margin(width: i32) -> i32 {
    width * 3 / 100
}

fn width_of<B: DrawingBackend>(area: &Area<B>) -> i32 {
    area.dim_in_pixel().0 as i32
}
