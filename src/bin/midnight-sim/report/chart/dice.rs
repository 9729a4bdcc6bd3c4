//! Short phrases of dice and words, with the dice drawn as dice.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn};
use super::font::Font;
use super::palette::TEXT;

/// In pixels. Pips on a smaller die run together.
const SMALLEST_DIE: i32 = 11;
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
            return self.dice(die, 1).words(format!("×{count}"));
        }
        self.0.extend(vec![Piece::Die(die); count]);
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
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
                Piece::Die(Die { side: Side::Pips(pips), .. }) => text += &pips.to_string(),
                Piece::Die(Die { side: Side::Letter(letter), .. }) => text.push(*letter),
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
                Piece::Words(words) => {
                    // SVG drops the spaces that text begins with.
                    let font = Font::plain(size, colour);
                    let spaces = font.width(words) - font.width(words.trim_start());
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
    fn width(&self, size: i32) -> i32 {
        match self {
            Self::Die(_) => size,
            Self::Words(words) => Font::plain(size, TEXT).width(words),
        }
    }
}

impl Die {
    fn draw(self, area: &Area<'_>, (left, top): (i32, i32), size: i32) -> Drawn {
        // An even size puts the centre on a whole pixel.
        let half = size / 2;
        let x = left + half;
        let y = top + half;
        let (ground, marks) = if self.is_dark { (TEXT, WHITE) } else { (WHITE, TEXT) };
        let edge = if self.is_dark { WHITE } else { TEXT };
        area.draw(&Polygon::new(outline((x, y), half), edge))?;
        area.draw(&Polygon::new(outline((x, y), half - 1), ground))?;
        match self.side {
            Side::Letter(letter) => {
                let style = Font::bold(size * 17 / 20, marks).anchored(HPos::Center);
                area.draw_text(&letter.to_string(), &style, (x, y))?;
            }
            Side::Pips(pips) => {
                let step = (half + 1) / 2;
                for (right, down) in PIPS[usize::from(pips) - 1] {
                    draw_pip(area, (x + right * step, y + down * step), step - 1, marks)?;
                }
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
