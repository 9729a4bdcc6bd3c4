//! Charts and cards. plotters draws each as SVG, and resvg turns that into the PNG.
//!
//! A `Picture` holds a chart's series and measures its own height at any width, so nothing is
//! squeezed or cut off, and a phone can be given a narrow layout of the same chart.

mod axis;
mod bars;
mod canvas;
mod card;
mod dice;
mod direction;
mod font;
mod heat_map;
mod keep_chart;
mod keep_grid;
mod legend;
mod lines;
mod palette;
mod plot;
mod plots;
mod raster;
mod scatter;
mod typeface;

pub(super) use bars::{Bar, Bars, Mark};
use canvas::{Area, Drawn, PAGE_HEIGHT, width_of};
pub(super) use canvas::{NARROW, WIDE};
pub(super) use card::CardLayout;
pub(super) use dice::{Die, Phrase, Side};
use font::Font;
pub(super) use heat_map::HeatMap;
pub(super) use keep_chart::KeepChart;
pub(super) use keep_grid::{Difference, KeepCell, KeepGrid, KeepRow, RowGroup};
use lines::Lines;
pub(super) use palette::{Ink, inks, inks_of_labels};
use palette::{QUIET, TEXT};
pub(super) use plot::{Band, Look, MOST_COLUMNS, Plot, Point, Series};
pub(super) use plots::Plots;
use plotters::prelude::*;
pub(super) use scatter::Scatter;

const TOP_MARGIN: i32 = 20;
const BOTTOM_MARGIN: i32 = 16;
const UNDER_HEADING: i32 = 14;

/// What goes under a chart's title.
pub(super) enum Picture {
    Bars(Bars),
    Plots(Plots),
    HeatMap(HeatMap),
    Scatter(Scatter),
    Card(CardLayout),
    Keeps(KeepChart),
}

impl Picture {
    /// `room` is what a page has left under the heading.
    fn height(&self, width: i32, room: i32) -> i32 {
        match self {
            Self::Bars(bars) => bars.height(width),
            Self::Plots(plots) => plots.height(width),
            Self::HeatMap(map) => map.height(),
            Self::Scatter(scatter) => scatter.height(width),
            Self::Card(card) => card.height(width, room),
            Self::Keeps(keeps) => keeps.height(width, room),
        }
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        match self {
            Self::Bars(bars) => bars.draw(area),
            Self::Plots(plots) => plots.draw(area),
            Self::HeatMap(map) => map.draw(area),
            Self::Scatter(scatter) => scatter.draw(area),
            Self::Card(card) => card.draw(area),
            Self::Keeps(keeps) => keeps.draw(area),
        }
    }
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
    /// Its own title moves down to begin the subtitle.
    pub fn retitle(&mut self, title: &str) {
        self.subtitle = format!("{}. {}", self.title, self.subtitle);
        title.clone_into(&mut self.title);
    }

    /// The wide layout. `scale` is how many pixels stand for one.
    pub fn to_png(&self, scale: u32) -> Vec<u8> {
        raster::to_png(&self.to_svg(WIDE), scale)
    }

    /// The narrow layout, of a chart that is made to be carried about. A phone has small pixels.
    pub fn to_phone_png(&self, scale: u32) -> Option<Vec<u8>> {
        let is_carried = matches!(self.picture, Picture::Keeps(_));
        is_carried.then(|| raster::to_png(&self.to_svg(NARROW), scale.max(2)))
    }

    pub fn to_svg(&self, width: i32) -> String {
        let size = (width as u32, self.height(width) as u32);
        let mut svg = String::new();
        // Dropping the area, at the end of this statement, closes the SVG.
        self.draw(&SVGBackend::with_string(&mut svg, size).into_drawing_area())
            .expect("memory can be drawn on");
        svg
    }

    pub fn fits_a_page(&self) -> bool {
        self.height(WIDE) <= PAGE_HEIGHT
    }

    fn height(&self, width: i32) -> i32 {
        let inner_width = width - 2 * side_margin(width);
        let heading = self.heading(inner_width).height();
        let around = TOP_MARGIN + heading + UNDER_HEADING + BOTTOM_MARGIN;
        around + self.picture.height(inner_width, PAGE_HEIGHT - around)
    }

    fn heading(&self, width: i32) -> Lines {
        let title_size = if width < NARROW { 26 } else { 30 };
        let mut lines = Lines::default();
        lines.add(&self.title, Font::bold(title_size, TEXT), width);
        lines.add(&self.subtitle, Font::plain(21, QUIET), width);
        lines
    }

    fn draw(&self, whole: &Area<'_>) -> Drawn {
        whole.fill(&WHITE)?;
        let side = side_margin(width_of(whole));
        let inner = whole.margin(TOP_MARGIN, BOTTOM_MARGIN, side, side);
        let heading = self.heading(width_of(&inner));
        heading.draw(&inner, 0, 0)?;
        self.picture.draw(&inner.margin(heading.height() + UNDER_HEADING, 0, 0, 0))
    }
}

fn side_margin(width: i32) -> i32 {
    width * 3 / 100
}
