//! Short phrases of dice and words, with the dice drawn as dice.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn};
use super::font::Font;
use super::palette::TEXT;

const SMALLEST_DIE: i32 = 11;
/// Pips on a smaller die would run together, so it has a digit.
pub(super) const SMALLEST_WITH_PIPS: i32 = 16;
const GAP: i32 = 2;

/// Where each face's pips are, in steps from the die's centre.
const PIPS: [&[(i32, i32)]; 6] = [
    &[(0, 0)],
    &[(1, -1), (-1, 1)],
    &[(1, -1), (0, 0), (-1, 1)],
    &[(-1, -1), (1, -1), (-1, 1), (1, 1)],
    &[(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    &[(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::report) struct Die {
    pub side: Side,
    pub is_dark: bool,
}

/// What a die shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::report) enum Side {
    Pips(u8),
    /// Stands for any of several faces.
    Letter(char),
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Die(Die),
    /// How many there are of the die before it.
    Times(usize),
    Words(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::report) struct Phrase(Vec<Piece>);

impl Phrase {
    pub fn of(words: impl Into<String>) -> Self {
        Self::default().words(words)
    }

    pub fn words(mut self, words: impl Into<String>) -> Self {
        self.0.push(Piece::Words(words.into()));
        self
    }

    /// One or two dice, or for more a die and their number.
    pub fn dice(mut self, die: Die, count: usize) -> Self {
        if count > 2 {
            self.0.extend([Piece::Die(die), Piece::Times(count)]);
        } else {
            self.0.extend(vec![Piece::Die(die); count]);
        }
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub(super) fn has(&self, die: Die) -> bool {
        self.0.contains(&Piece::Die(die))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first half of its dice, and the rest.
    pub(super) fn halves(&self) -> [Self; 2] {
        let is_die = |place: &usize| matches!(self.0[*place], Piece::Die(_));
        let dice: Vec<usize> = (0..self.0.len()).filter(is_die).collect();
        let middle = dice.get(dice.len() / 2).copied().unwrap_or(0);
        [Self(self.0[..middle].to_vec()), Self(self.0[middle..].to_vec())]
    }

    /// With a digit or a letter for each die.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Die(die) => text.push(die.side.symbol()),
                Piece::Times(count) => {
                    let die = text.pop().unwrap_or_default();
                    text.extend(vec![die; *count]);
                }
                Piece::Words(words) => text += words,
            }
        }
        text
    }

    /// With dice of this `size`.
    pub(super) fn width(&self, size: i32) -> i32 {
        let pieces: i32 = self.0.iter().map(|piece| piece.width(size) + GAP).sum();
        (pieces - GAP).max(0)
    }

    /// The largest size of dice, up to `largest`, at which it is no wider than `width`.
    pub(super) fn size_within(&self, width: i32, largest: i32) -> i32 {
        let fits = |size: &i32| self.width(*size) <= width;
        (SMALLEST_DIE..=largest).rev().find(fits).unwrap_or(SMALLEST_DIE)
    }

    /// `colour` is that of the words.
    pub(super) fn draw(
        &self,
        area: &Area<'_>,
        (mut left, middle): (i32, i32),
        size: i32,
        colour: RGBColor,
    ) -> Drawn {
        for piece in &self.0 {
            match piece {
                Piece::Die(die) => die.draw(area, (left, middle - size / 2), size)?,
                Piece::Times(_) | Piece::Words(_) => {
                    let words = piece.words();
                    let font = Font::plain(size, colour);
                    // SVG drops the spaces that text begins with.
                    let spaces = font.width(&words) - font.width(words.trim_start());
                    area.draw_text(
                        words.trim(),
                        &font.anchored(HPos::Left),
                        (left + spaces, middle),
                    )?;
                }
            }
            left += piece.width(size) + GAP;
        }
        Ok(())
    }
}

impl Piece {
    fn words(&self) -> String {
        match self {
            Self::Die(_) => String::new(),
            Self::Times(count) => format!("×{count}"),
            Self::Words(words) => words.clone(),
        }
    }

    fn width(&self, size: i32) -> i32 {
        match self {
            Self::Die(_) => size,
            Self::Times(_) | Self::Words(_) => Font::plain(size, TEXT).width(&self.words()),
        }
    }
}

impl Side {
    fn symbol(self) -> char {
        match self {
            Self::Pips(pips) => char::from(b'0' + pips),
            Self::Letter(letter) => letter,
        }
    }
}

impl Die {
    fn draw(self, area: &Area<'_>, (left, top): (i32, i32), size: i32) -> Drawn {
        let half = size / 2;
        let x = left + half;
        let y = top + half;
        let (ground, marks) = if self.is_dark { (TEXT, WHITE) } else { (WHITE, TEXT) };
        area.draw(&Polygon::new(outline((x, y), half), TEXT))?;
        area.draw(&Polygon::new(outline((x, y), half - 1), ground))?;
        match self.side {
            Side::Pips(pips) if size >= SMALLEST_WITH_PIPS => {
                let step = half / 2;
                for (right, down) in PIPS[usize::from(pips) - 1] {
                    draw_pip(area, (x + right * step, y + down * step), step - 1, marks)?;
                }
            }
            side => {
                let style = Font::bold((size * 17 / 20).max(13), marks).anchored(HPos::Center);
                area.draw_text(&side.symbol().to_string(), &style, (x, y))?;
            }
        }
        Ok(())
    }
}

/// A small one is square, since a circle's radius must be whole pixels.
fn draw_pip(area: &Area<'_>, (x, y): (i32, i32), across: i32, colour: RGBColor) -> Drawn {
    if across >= 4 {
        return area.draw(&Circle::new((x, y), across / 2, colour.filled()));
    }
    let left = x - across / 2;
    let top = y - across / 2;
    area.draw(&Rectangle::new([(left, top), (left + across, top + across)], colour.filled()))
}

/// A square with its corners cut, which reaches `half` from its centre.
fn outline((x, y): (i32, i32), half: i32) -> [(i32, i32); 8] {
    let cut = half - 2;
    [
        (-cut, -half),
        (cut, -half),
        (half, -cut),
        (half, cut),
        (cut, half),
        (-cut, half),
        (-half, cut),
        (-half, -cut),
    ]
    .map(|(right, down)| (x + right, y + down))
}
