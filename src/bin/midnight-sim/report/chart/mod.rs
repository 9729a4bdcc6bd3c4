//! Charts as PNG files. Each kind measures its own height, so nothing is squeezed or cut off.

mod bars;
mod canvas;
mod card;
mod heat_map;
mod lettering;
mod palette;
mod plot;
mod scale;

pub(super) use bars::{Bar, Bars, Spread};
pub(super) use card::Card;
pub(super) use heat_map::HeatMap;
pub(super) use palette::Ink;
pub(super) use plot::{Look, Plot, Plots, Point, Series};

use canvas::Canvas;
use lettering::{Align, Lettering};
use palette::{QUIET, TEXT};

const WIDTH: i32 = 1200;
const MARGIN: i32 = 36;

/// What goes under a chart's title.
pub(super) trait Picture: Send + Sync {
    fn height(&self) -> i32;
    fn draw(&self, canvas: &Canvas<'_>, top: i32);
}

pub(super) struct Chart {
    /// The file's name, without its extension.
    pub name: &'static str,
    /// What the chart finds.
    pub title: String,
    /// What it shows.
    subtitle: String,
    picture: Box<dyn Picture>,
}

impl Chart {
    pub fn new(
        name: &'static str,
        title: String,
        subtitle: String,
        picture: impl Picture + 'static,
    ) -> Self {
        Self { name, title, subtitle, picture: Box::new(picture) }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let heads = [
            (Lettering::bold(27, TEXT), &self.title),
            (Lettering::plain(18, QUIET), &self.subtitle),
        ];
        let lines = heads.map(|(style, text)| {
            style.wrap(text, WIDTH - 2 * MARGIN).into_iter().map(move |line| (style, line))
        });
        let lines: Vec<(Lettering, String)> = lines.into_iter().flatten().collect();
        let top = 24 + lines.iter().map(|(style, _)| style.line_height()).sum::<i32>() + 14;
        canvas::paint_png((WIDTH, top + self.picture.height() + 20), |canvas| {
            let mut y = 24;
            for (style, line) in &lines {
                canvas.text(line, (MARGIN, y + style.line_height() / 2), *style, Align::Left);
                y += style.line_height();
            }
            self.picture.draw(canvas, top);
        })
    }
}
