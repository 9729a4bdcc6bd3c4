//! Colours that stay apart for colour-blind readers: Okabe and Ito's, then some of Paul Tol's.

use plotters::style::RGBColor;

pub(super) const TEXT: RGBColor = RGBColor(31, 36, 48);
pub(super) const QUIET: RGBColor = RGBColor(89, 98, 115);
pub(super) const GRID: RGBColor = RGBColor(226, 229, 235);
pub(super) const WASH: RGBColor = RGBColor(244, 246, 249);

const COLOURS: [RGBColor; 12] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(51, 34, 136),
    RGBColor(153, 153, 51),
    RGBColor(136, 34, 85),
    RGBColor(17, 119, 51),
    RGBColor(221, 204, 119),
    RGBColor(150, 150, 150),
];

/// Whose marks these are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::report) enum Ink {
    /// A strategy, by its place in the run. It keeps its colour and shape in every chart.
    Strategy(usize),
    /// A yardstick such as best play, drawn dashed.
    Yardstick,
}

impl Ink {
    pub(super) fn colour(self) -> RGBColor {
        match self {
            Self::Strategy(index) => COLOURS[index % COLOURS.len()],
            Self::Yardstick => TEXT,
        }
    }

    /// One of five shapes. Colour and shape together repeat only after 60 strategies.
    pub(super) fn shape(self) -> Option<usize> {
        match self {
            Self::Strategy(index) => Some(index % 5),
            Self::Yardstick => None,
        }
    }
}

/// Orange for -1, white for 0 and blue for 1.
pub(super) fn diverging(strength: f64) -> RGBColor {
    let RGBColor(red, green, blue) =
        if strength < 0.0 { COLOURS[1] } else { RGBColor(70, 155, 215) };
    let fade = |channel: u8| (255.0 - (255.0 - f64::from(channel)) * strength.abs().min(1.0)) as u8;
    RGBColor(fade(red), fade(green), fade(blue))
}
