//! Knowing the races and matches that this program wrote by their header.
//!
//! Nothing less will do, since a person's `game` may well be a round.

use crate::sheet::Sheet;
use crate::text::tidy;

/// A raw file has these, in any order and among any others.
const RAW: [&str; 7] = ["turn", "strategy", "target", "rolls", "score", "keeps", "after"];
/// The log of a sitting has these and no others. They are common words, so their order counts too.
const SITTING: [&str; 5] = ["player", "rolls", "keeps", "target", "after"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OwnHeader {
    Races,
    Matches,
}

impl OwnHeader {
    pub fn of(sheet: &Sheet<'_>) -> Option<Self> {
        let mut headings = Vec::new();
        for heading in sheet.headings() {
            headings.push(tidy(heading).trim().to_lowercase());
        }
        headings.retain(|heading| !heading.is_empty());
        [Self::Races, Self::Matches].into_iter().find(|own| own.is(&headings))
    }

    fn is(self, headings: &[String]) -> bool {
        let place: &[&str] = match self {
            Self::Races => &["game", "seat"],
            Self::Matches => &["match", "round", "seat"],
        };
        let is_raw = RAW.iter().chain(place).all(|name| headings.iter().any(|own| own == name));
        is_raw || headings.iter().eq(SITTING.iter().chain(place))
    }
}
