//! Colours that stay apart for colour-blind readers: Okabe and Ito's, then some of Paul Tol's.

use midnight_sim::Player;
use plotters::style::{Color, RGBColor, ShapeStyle};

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
    RGBColor(102, 17, 0),
];

/// These keep the colour of their place in every run.
const BUILT_IN: [&str; 12] = [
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
    let own = |player: &Player| {
        built_in
            .iter()
            .position(|known| known.as_ref().is_some_and(|known| known.plays_like(player)))
    };
    let mut chosen: Vec<Option<usize>> = players.iter().map(own).collect();
    for (index, player) in players.iter().enumerate() {
        let twin = players[..index].iter().position(|earlier| earlier.plays_like(player));
        let pick = player
            .label()
            .bytes()
            .fold(0, |hash: usize, byte| (31 * hash + usize::from(byte)) % 9973);
        let mut inks =
            (0..).map(|step| (pick + step) % COLOURS.len() + step / COLOURS.len() * COLOURS.len());
        let free = || inks.find(|&ink| !chosen.contains(&Some(ink)));
        chosen[index] = chosen[index].or_else(|| chosen[twin?]).or_else(free);
    }
    chosen.into_iter().flatten().map(Ink::Strategy).collect()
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

    /// The corners of one of five shapes. With the colour, it repeats only after 60 strategies.
    pub(super) fn marker(self, (x, y): (i32, i32)) -> Vec<(i32, i32)> {
        const SHAPES: [&[(i32, i32)]; 5] = [
            &[(-2, -5), (2, -5), (5, -2), (5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2)],
            &[(-5, -5), (5, -5), (5, 5), (-5, 5)],
            &[(0, -7), (7, 5), (-7, 5)],
            &[(0, -7), (7, 0), (0, 7), (-7, 0)],
            &[(0, 7), (7, -5), (-7, -5)],
        ];
        let corners = match self {
            Self::Strategy(index) => SHAPES[index % SHAPES.len()],
            Self::Neutral => SHAPES[0],
            Self::Yardstick => &[],
        };
        corners.iter().map(|corner| (x + corner.0, y + corner.1)).collect()
    }
}

/// Orange for -1, white for 0 and blue for 1.
pub(super) fn diverging(strength: f64) -> RGBColor {
    faded(if strength < 0.0 { COLOURS[1] } else { RGBColor(70, 155, 215) }, strength)
}

/// White for 0, and the colour itself for 1.
pub(super) fn faded(RGBColor(red, green, blue): RGBColor, strength: f64) -> RGBColor {
    let fade = |channel: u8| (255.0 - (255.0 - f64::from(channel)) * strength.abs().min(1.0)) as u8;
    RGBColor(fade(red), fade(green), fade(blue))
}
