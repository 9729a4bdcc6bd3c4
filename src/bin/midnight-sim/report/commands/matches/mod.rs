//! The report of `match`.

mod totals;

use midnight_sim::{MatchResults, Player, Rules};

use super::common::game_words::{contest_notes, contest_ties, house_rules};
use super::common::phrases::{labels, names};
use super::common::sample::Sample;
use super::common::wins::Wins;
use crate::report::chart::Chart;
use crate::report::content::{Figures, Report};
use crate::report::screen::Screen;
use crate::words::counted;
use totals::Totals;

/// Who played matches, how, and with what results.
#[derive(Clone, Copy)]
pub(crate) struct PlayedMatches<'a> {
    pub rules: &'a Rules,
    pub players: &'a [Player],
    pub rounds: u32,
    pub rotate: bool,
    pub results: &'a MatchResults,
}

pub(crate) fn matches(played: PlayedMatches<'_>, seed: u64) -> Report<'_> {
    let wins = played.wins();
    let heading = format!("{}, {}", wins.sample.played(seed), played.setting());
    let title = format!("A match of {}", counted(played.rounds.into(), "round"));
    let totals = Totals::new(played.rules, played.players, played.results);
    Report::new(heading, played.details(&totals), played.winner() + ".", wins.player_frame())
        .with_page(title, move |_| played.figures(&totals))
}

impl<'a> PlayedMatches<'a> {
    fn wins(self) -> Wins<'a> {
        Wins {
            players: self.players,
            by_player: &self.results.by_player,
            by_place: &self.results.by_place,
            sample: Sample::of(self.results.games, "game"),
        }
    }

    /// The end of a sentence, and another about any house rules.
    fn setting(self) -> String {
        format!(
            "{} players in a match of {}{}, {}.{}",
            self.players.len(),
            counted(self.rounds.into(), "round"),
            if self.rotate { ", moving on one seat each game" } else { "" },
            contest_ties(self.rules).phrase(),
            house_rules(self.rules)
        )
    }

    /// A player who stays in one seat is named with it, since the result is that of both.
    fn winner(self) -> String {
        let mut names = names(&labels(self.players));
        if !self.rotate {
            for (name, number) in names.iter_mut().zip(1..) {
                *name += &format!(" in seat {number}");
            }
        }
        self.wins().winner(&names)
    }

    fn worth_of_seats(self) -> String {
        let wins = self.wins();
        format!(
            "The first seat wins {} of games and the last {}, where a fair share is {}",
            wins.of_place(0),
            wins.of_place(self.players.len() - 1),
            wins.fair_share()
        )
    }

    fn details(self, totals: &Totals<'_>) -> Screen {
        let wins = self.wins();
        let rows = wins.rows();
        let columns = wins.player_columns(&rows).beside_exact(
            "mean total",
            |&player| totals.shown_mean(player),
            |&player| totals.shown_exact_mean(player),
        );
        let seats = if self.rotate {
            self.worth_of_seats()
        } else {
            "Everybody stays in one seat, which can itself be an advantage: --rotate evens that out"
                .to_owned()
        };
        let notes = contest_notes(self.rules, Some(contest_ties(self.rules)));

        let mut details = Screen::default();
        details.grid(columns.finish().abridged());
        details.paragraph(&format!("{seats}.{notes}"));
        details
    }

    fn figures(self, totals: &Totals<'_>) -> Figures {
        let wins = self.wins();
        let source = format!("From {}, {}", wins.sample.source(), self.setting());
        let chart = |name, title, picture| Chart { name, title, subtitle: source.clone(), picture };

        let mut charts = vec![chart("players", self.winner(), wins.player_picture())];
        let mut grids = vec![totals.grid()];
        // In fixed seats these would only repeat the players' own.
        if self.rotate {
            charts.push(chart("start", self.worth_of_seats(), wins.place_picture()));
            grids.push(wins.place_grid());
        }
        charts.push(totals.chart(&source));
        Figures { frames: vec![totals.frame(), wins.place_frame()], charts, grids }
    }
}
