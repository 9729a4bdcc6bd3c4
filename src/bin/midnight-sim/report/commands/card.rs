//! A keep file's card. It hangs where customers may see it, so it has no results on it.

use midnight_sim::{Card, Player, Rules, Table};

use super::common::game_words::house_rules;
use crate::report::chart::{CardLayout, Chart, Picture, WIDE};

/// The height of US Letter, the shorter of the usual pages, at the width of a chart.
const PAGE_HEIGHT: i32 = WIDE * 110 / 85;

pub(crate) struct CardFile {
    pub(super) chart: Chart,
}

impl CardFile {
    pub fn new(player: &Player, rules: &Rules) -> midnight_sim::Result<Self> {
        Ok(Self::of(Card::new(player, rules)?, rules))
    }

    /// The same, worded for the game that is played at this table.
    pub(super) fn at_table(player: &Player, table: &Table) -> midnight_sim::Result<Self> {
        Ok(Self::of(Card::at_table(player, table)?, &table.rules))
    }

    fn of(card: Card, rules: &Rules) -> Self {
        let chart = Chart {
            name: "card",
            title: "What to keep".to_owned(),
            subtitle: format!("Go down the list after every roll.{}", house_rules(rules)),
            picture: Picture::Card(CardLayout(card)),
        };
        Self { chart }
    }

    pub fn to_png(&self, scale: u32) -> Vec<u8> {
        self.chart.to_png(if self.fits_a_page() { scale } else { 1 })
    }

    pub fn to_svg(&self) -> String {
        self.chart.to_svg(WIDE)
    }

    pub fn fits_a_page(&self) -> bool {
        self.chart.height(WIDE) <= PAGE_HEIGHT
    }
}
