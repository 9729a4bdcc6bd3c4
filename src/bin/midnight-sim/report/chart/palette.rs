//! Colours that stay apart for colour-blind readers: Okabe and Ito's, then some of Paul Tol's
//! and a navy.

use midnight_sim::Player;
use plotters::style::{Color, RGBColor, ShapeStyle};

pub(super) const TEXT: RGBColor = RGBColor(31, 36, 48);
pub(super) const QUIET: RGBColor = RGBColor(89, 98, 115);
pub(super) const GRID: RGBColor = RGBColor(226, 229, 235);
pub(super) const WASH: RGBColor = RGBColor(244, 246, 249);

/// From pale yellow through green to blue, after ColorBrewer's YlGnBu. Each is darker than the
/// last, so they keep their order in grey and to any eye.
pub(super) const SHADES: [RGBColor; 6] = [
    RGBColor(252, 250, 205),
    RGBColor(212, 238, 176),
    RGBColor(170, 222, 183),
    RGBColor(120, 198, 196),
    RGBColor(84, 168, 208),
    RGBColor(34, 84, 163),
];
/// For a mark on the paler of those, and on the darkest.
pub(super) const STRIP: RGBColor = RGBColor(150, 30, 10);
pub(super) const PALE_STRIP: RGBColor = RGBColor(255, 200, 150);

const ORANGE: RGBColor = RGBColor(230, 159, 0);
const BLUE: RGBColor = RGBColor(70, 155, 215);

const COLOURS: [RGBColor; 15] = [
    RGBColor(0, 114, 178),
    ORANGE,
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(51, 34, 136),
    RGBColor(153, 153, 51),
    RGBColor(136, 34, 85),
    RGBColor(17, 119, 51),
    RGBColor(0, 15, 75),
    RGBColor(102, 17, 0),
    RGBColor(170, 68, 221),
    RGBColor(238, 51, 119),
    RGBColor(85, 85, 85),
];

/// The corners of each marker, in pixels from its centre: a disc, a square, a triangle, a diamond
/// and a triangle on its point.
const SHAPES: [&[(i32, i32)]; 5] = [
    &[(-2, -5), (2, -5), (5, -2), (5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2)],
    &[(-5, -5), (5, -5), (5, 5), (-5, 5)],
    &[(0, -7), (7, 5), (-7, 5)],
    &[(0, -7), (7, 0), (0, 7), (-7, 0)],
    &[(0, 7), (7, -5), (-7, -5)],
];

/// These keep the colour of their place in every run.
const BUILT_IN: [&str; 15] = [
    "greedy",
    "target-aware",
    "chase",
    "house",
    "expert",
    "optimal",
    "best-mean",
    "threes",
    "human",
    "regulars",
    "veteran",
    "ship-captain-crew",
    "planner",
    "racer",
    "casual",
];

/// Whose marks these are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::report) enum Ink {
    /// A strategy, which keeps its colour and shape in every chart.
    Strategy(usize),
    /// Figures that belong to no strategy.
    Neutral,
    /// A level such as best play, drawn dashed.
    Yardstick,
}

/// An ink for each player, shared by those who play alike. A built-in strategy always has its
/// own, and any other has the one that its label picks, or the next that is free.
pub(in crate::report) fn inks(players: &[Player]) -> Vec<Ink> {
    let built_in = BUILT_IN.map(|name| Player::built_in(name).ok());
    let mut chosen: Vec<Option<usize>> =
        players.iter().map(|player| place_among(&built_in, player)).collect();
    for (index, player) in players.iter().enumerate() {
        if chosen[index].is_some() {
            continue;
        }
        let twin = players[..index].iter().position(|earlier| earlier.plays_like(player));
        chosen[index] = match twin {
            Some(twin) => chosen[twin],
            None => Some(free_ink(player.label(), &chosen)),
        };
    }
    chosen.into_iter().flatten().map(Ink::Strategy).collect()
}

/// The same for strategies that are known only by their labels.
pub(in crate::report) fn inks_of_labels(labels: &[String]) -> Vec<Ink> {
    let mut chosen: Vec<Option<usize>> =
        labels.iter().map(|label| BUILT_IN.iter().position(|name| name == label)).collect();
    for (index, label) in labels.iter().enumerate() {
        if chosen[index].is_none() {
            chosen[index] = Some(free_ink(label, &chosen));
        }
    }
    chosen.into_iter().flatten().map(Ink::Strategy).collect()
}

fn place_among(built_in: &[Option<Player>], player: &Player) -> Option<usize> {
    built_in.iter().position(|known| known.as_ref().is_some_and(|known| known.plays_like(player)))
}

/// Goes round the colours from the one that `label` picks, and then round again with new shapes.
fn free_ink(label: &str, taken: &[Option<usize>]) -> usize {
    let mut pick = 0;
    for byte in label.bytes() {
        pick = (31 * pick + usize::from(byte)) % 9973;
    }
    let mut step = 0;
    loop {
        let lap = step / COLOURS.len();
        let ink = lap * COLOURS.len() + (pick + step) % COLOURS.len();
        if !taken.contains(&Some(ink)) {
            return ink;
        }
        step += 1;
    }
}

impl Ink {
    pub(in crate::report) fn colour(self) -> RGBColor {
        match self {
            Self::Strategy(index) => COLOURS[index % COLOURS.len()],
            Self::Neutral => RGBColor(134, 143, 158),
            Self::Yardstick => TEXT,
        }
    }

    pub(super) fn line(self) -> ShapeStyle {
        self.colour().stroke_width(if self == Self::Yardstick { 2 } else { 3 })
    }

    /// The corners of one of five shapes. Each time round the colours, they move on by one.
    pub(super) fn marker(self, (x, y): (i32, i32)) -> Vec<(i32, i32)> {
        let corners = match self {
            Self::Strategy(index) => SHAPES[(index + index / COLOURS.len()) % SHAPES.len()],
            Self::Neutral => SHAPES[0],
            Self::Yardstick => &[],
        };
        corners.iter().map(|(right, down)| (x + right, y + down)).collect()
    }
}

/// Orange for -1, white for 0 and blue for 1.
pub(super) fn diverging(strength: f64) -> RGBColor {
    faded(if strength < 0.0 { ORANGE } else { BLUE }, strength)
}

/// White for 0, and the colour itself for 1.
pub(super) fn faded(RGBColor(red, green, blue): RGBColor, strength: f64) -> RGBColor {
    let fade = |channel: u8| (255.0 - (255.0 - f64::from(channel)) * strength.abs().min(1.0)) as u8;
    RGBColor(fade(red), fade(green), fade(blue))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_strategys_colour_is_too_pale_for_a_line_on_white() {
        for RGBColor(red, green, blue) in COLOURS {
            let grey = 0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue);
            assert!(grey < 170.0, "{red} {green} {blue}");
        }
    }
}
