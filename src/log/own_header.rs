//! Knowing the logs that this program wrote by their header.
//!
//! Nothing less will do, since a person's `game` may well be a round.

use crate::sheet::Sheet;
use crate::text::tidy;

/// A raw file has these, in any order and among any others.
const RAW: [&str; 7] = ["turn", "strategy", "target", "rolls", "score", "keeps", "after"];
/// The log of a sitting has these and no others. They are common words, so their order counts too.
const SITTING: [&str; 5] = ["player", "rolls", "keeps", "target", "after"];
/// A log of the coach page has the columns of the turn's place, and then just these, in order.
const COACH: [&str; 6] = ["player", "rolls", "keeps", "score", "target", "after"];

/// The games that a file of ours is of, unless they are rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OwnHeader {
    Races,
    Matches,
}

impl OwnHeader {
    const ALL: [Self; 2] = [Self::Races, Self::Matches];

    pub fn of(sheet: &Sheet<'_>) -> Option<Self> {
        let headings = headings(sheet);
        Self::ALL.into_iter().find(|own| own.is(&headings))
    }

    /// The columns that say where a turn was played.
    fn place(self) -> &'static [&'static str] {
        match self {
            Self::Races => &["game", "seat"],
            Self::Matches => &["match", "round", "seat"],
        }
    }

    fn is(self, headings: &[String]) -> bool {
        let place = self.place();
        let is_raw = RAW.iter().chain(place).all(|name| headings.iter().any(|own| own == name));
        let is_sitting = headings.iter().eq(SITTING.iter().chain(place));
        is_raw || is_sitting || is_coach_header(headings, place)
    }
}

/// Whether the coach page wrote this log, of any game.
pub(super) fn is_from_the_coach(sheet: &Sheet<'_>) -> bool {
    let mut headings = headings(sheet);
    headings.pop_if(|last| last == "cap");
    is_coach_header(&headings, &["round", "seat"])
        || OwnHeader::ALL.iter().any(|own| is_coach_header(&headings, own.place()))
}

fn is_coach_header(headings: &[String], place: &[&str]) -> bool {
    headings.iter().eq(place.iter().chain(&COACH))
}

fn headings(sheet: &Sheet<'_>) -> Vec<String> {
    let mut headings = Vec::new();
    for heading in sheet.headings() {
        headings.push(tidy(heading).trim().to_lowercase());
    }
    headings.retain(|heading| !heading.is_empty());
    headings
}
