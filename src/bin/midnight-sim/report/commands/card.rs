//! A keep file's card. It hangs where customers may see it, so it has no results on it.

use midnight_sim::{Card, Player, Rules};

use super::phrases::house_rules;
use crate::report::chart::{CardLayout, Chart, Picture, WIDE};

pub(crate) struct CardFile(pub(super) Chart);

impl CardFile {
    pub fn new(player: &Player, rules: &Rules) -> midnight_sim::Result<Self> {
        let subtitle = format!("Go down the list after every roll.{}", house_rules(rules));
        let picture = Picture::Card(CardLayout(Card::new(player, rules)?));
        Ok(Self(Chart { name: "card", title: "What to keep".to_owned(), subtitle, picture }))
    }

    pub fn to_png(&self, scale: u32) -> Vec<u8> {
        self.0.to_png(if self.fits_a_page() { scale } else { 1 })
    }

    pub fn to_svg(&self) -> String {
        self.0.to_svg(WIDE)
    }

    /// US Letter is the shorter of the usual pages.
    pub fn fits_a_page(&self) -> bool {
        self.0.height(WIDE) <= WIDE * 110 / 85
    }
}
