//! A keep file's card. It hangs where customers may see it, so it has no results on it.

use midnight_sim::{Card, Player, Rules};

use super::common::game_words::house_rules;
use super::common::tables::Tables;
use crate::report::chart::{CardLayout, Chart, Picture, WIDE};
use crate::words::shorten;

/// How the comments begin in which `tune` and `distill` say what a file is for.
const TUNED_FOR: &str = "Tuned by midnight-sim for ";
const DISTILLED_FOR: &str = "They are for ";
const LONGEST_PURPOSE: usize = 200;

pub(crate) struct CardFile {
    pub(super) chart: Chart,
}

impl CardFile {
    pub fn new(player: &Player, rules: &Rules) -> midnight_sim::Result<Self> {
        let card = Card::new(player, rules)?;
        let text = player.keep_text().unwrap_or_default();
        let purpose = purpose_in(&text).unwrap_or_else(|| match rules.ties() {
            Some(ties) => format!("For any seat, {}", ties.phrase()),
            None => "For any seat and any tie rule".to_owned(),
        });
        Ok(Self::of(card, &purpose, rules))
    }

    /// The same, worded for the game that is played at these tables.
    pub(super) fn at_tables(player: &Player, tables: &Tables) -> midnight_sim::Result<Self> {
        let card = Card::at_table(player, tables)?;
        Ok(Self::of(card, &format!("For play {tables}"), &tables.rules))
    }

    fn of(card: Card, purpose: &str, rules: &Rules) -> Self {
        let chart = Chart {
            name: "card",
            title: "What to keep".to_owned(),
            subtitle: format!(
                "{purpose}. Go down the list after every roll.{}",
                house_rules(rules)
            ),
            picture: Picture::Card(CardLayout(card)),
        };
        Self { chart }
    }

    pub fn retitle(&mut self, title: &str) {
        self.chart.retitle(title);
    }

    pub fn to_png(&self, scale: u32) -> Vec<u8> {
        self.chart.to_png(if self.fits_a_page() { scale } else { 1 })
    }

    pub fn to_svg(&self) -> String {
        self.chart.to_svg(WIDE)
    }

    pub fn fits_a_page(&self) -> bool {
        self.chart.fits_a_page()
    }
}

/// The table that a file's comments say it was made for, as a sentence without its full stop.
fn purpose_in(text: &str) -> Option<String> {
    let mut comments = String::new();
    for comment in text.lines().filter_map(|line| line.trim().strip_prefix('#')) {
        comments += comment.trim();
        comments.push(' ');
    }
    // A file that was distilled may be tuned afterwards.
    if let Some(sentence) = sentence_after(TUNED_FOR, &comments) {
        // The aim comes first, and would give the edge away.
        let (_aim, table) = sentence.split_once(", ")?;
        return Some(format!("Tuned for play {}", shorten(table, LONGEST_PURPOSE)));
    }
    let table = sentence_after(DISTILLED_FOR, &comments)?;
    Some(format!("For {}", shorten(table, LONGEST_PURPOSE)))
}

fn sentence_after<'a>(opening: &str, text: &'a str) -> Option<&'a str> {
    let (_, rest) = text.split_once(opening)?;
    let (sentence, _) = rest.split_once(". ")?;
    Some(sentence)
}
