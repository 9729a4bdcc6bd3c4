//! Which dice each action offers to its condition, and in what order.

use super::slot::Slot;
use super::syntax::Action;
use super::view::View;
use crate::game::{Face, Rules};

/// The dice that a rule has still to offer.
///
/// Each is a hexadecimal digit, and the next is the lowest: `0x566` offers a 6, a 6 and then a 5.
/// So the interpreter's innermost loop keeps the whole queue in one register.
#[derive(Clone, Copy)]
pub(super) struct Offers(u32);

impl Offers {
    pub const NONE: Self = Self(0);

    fn one(face: Face) -> Self {
        Self::NONE.preceded_by(face, 1)
    }

    /// Puts `count` dice at the front of the queue.
    fn preceded_by(self, face: Face, count: u8) -> Self {
        let width = 4 * u32::from(count);
        let ones = 0x11_1111 & ((1 << width) - 1);
        Self((self.0 << width) | (ones * u32::from(face.pips())))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn pop(&mut self) -> Option<Face> {
        let face = Face::new(self.0 as u8 & 7);
        self.0 >>= 4;
        face
    }
}

/// What the house rules say about the order of dice, worked out beforehand.
pub(super) struct Offerer {
    /// Lowest value first, and among equals the lower face.
    by_value: [Face; 6],
    /// For each set of faces, as bits.
    extremes: [Extremes; 64],
    qualifiers: Vec<Qualifier>,
    /// Whether the qualifiers must come first and in order.
    in_order: bool,
}

/// Of some faces, the one worth least and the one worth most.
struct Extremes {
    lowest: Face,
    highest: Face,
}

struct Qualifier {
    face: Face,
    /// How many of its face are listed before it.
    earlier: u8,
}

impl Extremes {
    /// With no faces it gives any, since nothing is then offered.
    fn among(faces: usize, by_value: [Face; 6]) -> Self {
        let is_among = |face: &Face| faces >> face.index() & 1 == 1;
        Self {
            lowest: by_value.into_iter().find(is_among).unwrap_or(Face::ALL[0]),
            highest: by_value.into_iter().rfind(is_among).unwrap_or(Face::ALL[0]),
        }
    }
}

impl Offerer {
    pub fn new(rules: &Rules) -> Self {
        let mut by_value = Face::ALL;
        by_value.sort_by_key(|&face| rules.value(face));
        let mut listed = [0; 6];
        let mut qualifiers = Vec::new();
        for &face in rules.qualifiers() {
            qualifiers.push(Qualifier { face, earlier: listed[face.index()] });
            listed[face.index()] += 1;
        }
        Self {
            by_value,
            extremes: std::array::from_fn(|faces| Extremes::among(faces, by_value)),
            qualifiers,
            in_order: rules.in_order(),
        }
    }

    /// What an action offers, given that it has something to offer.
    #[inline(always)]
    pub fn offers(&self, action: Action, view: &View) -> Offers {
        match action {
            Action::Every(face) => Offers::NONE.preceded_by(face, view.showing(face)),
            // A second die of the same face would meet the same condition.
            Action::One(face) => Offers::one(face),
            Action::Any => self.highest_first(view),
            Action::Highest | Action::Lowest if let Some(face) = self.only_keepable(view) => {
                Offers::NONE.preceded_by(face, view.showing(face).min(1))
            }
            Action::Highest => Offers::one(self.extremes(view).highest),
            Action::Lowest => Offers::one(self.extremes(view).lowest),
            Action::Qualifiers | Action::OneQualifier => self.missing_qualifiers(view),
            // One test of the condition, which cannot look at the die.
            Action::All | Action::Stop => Offers::one(Face::ALL[0]),
        }
    }

    /// Whether the house rules let a die of this face be the next that is kept.
    #[inline(always)]
    pub fn may_keep(&self, face: Face, view: &View) -> bool {
        self.only_keepable(view).is_none_or(|next| next == face)
    }

    /// The next qualifier, where they must come first and in order.
    #[inline(always)]
    fn only_keepable(&self, view: &View) -> Option<Face> {
        if !self.in_order || view.missing_faces == 0 {
            return None;
        }
        let held = self.qualifiers.len() - view.get(Slot::MISSING) as usize;
        Some(self.qualifiers[held].face)
    }

    #[inline(always)]
    fn extremes(&self, view: &View) -> &Extremes {
        &self.extremes[usize::from(view.showing_faces % 64)]
    }

    #[inline(always)]
    fn highest_first(&self, view: &View) -> Offers {
        let mut offers = Offers::NONE;
        for &face in &self.by_value {
            offers = offers.preceded_by(face, view.showing(face));
        }
        offers
    }

    /// Those that are showing, in the order that the rules list them.
    #[inline(always)]
    fn missing_qualifiers(&self, view: &View) -> Offers {
        let mut offers = Offers::NONE;
        for &Qualifier { face, earlier } in self.qualifiers.iter().rev() {
            // The kept dice of a face are the first of its qualifiers, and those showing the next.
            let kept = view.kept(face);
            let is_showing = (kept..kept + view.showing(face)).contains(&earlier);
            offers = offers.preceded_by(face, is_showing.into());
        }
        offers
    }
}
