//! What every picture is drawn on: a part of an SVG, measured in pixels.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;

/// The width of a chart in a file or on a large screen.
pub(in crate::report) const WIDE: i32 = 1200;
/// The width of a chart on a phone.
pub(in crate::report) const NARROW: i32 = 540;
/// The height of US Letter, the shorter of the usual pages, at the width of a chart.
pub(super) const PAGE_HEIGHT: i32 = WIDE * 110 / 85;

pub(super) type Area<'svg> = DrawingArea<SVGBackend<'svg>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

pub(super) fn width_of(area: &Area<'_>) -> i32 {
    let (width, _) = area.dim_in_pixel();
    width as i32
}

pub(super) fn height_of(area: &Area<'_>) -> i32 {
    let (_, height) = area.dim_in_pixel();
    height as i32
}
