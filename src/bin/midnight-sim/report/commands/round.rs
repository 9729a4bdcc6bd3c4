//! The report of `round`.

use midnight_sim::{Measure, Player, RoundResults, Rules, Score, SeatResult};

use super::bankroll::{self, Stakes};
use super::lead::Lead;
use super::phrases::{
    abridged, basis, can_bust, house_rules, labels, names, number, played, score_axis,
};
use super::shared_charts::{histogram, seat_bars, shares};
use super::sizes::{seat_frame, size_frame};
use crate::report::chart::{Bars, Chart, Mark, Picture};
use crate::report::frame::{Columns, Frame};
use crate::report::grid::{Grid, Shown};
use crate::report::unit::Unit;
use crate::report::{Figures, Report, Screen};
use crate::words::counted;

/// The columns of `evenings`, and the share of evenings that end below each.
const PERCENTILES: [(&str, f64); 5] =
    [("p5", 0.05), ("p25", 0.25), ("median", 0.5), ("p75", 0.75), ("p95", 0.95)];

/// Who played, how, and with what results.
#[derive(Clone, Copy)]
pub(crate) struct Played<'a> {
    pub rules: &'a Rules,
    pub players: &'a [Player],
    /// Where the strategies that were named begin and end.
    pub named: [usize; 2],
    pub stakes: Stakes,
    pub rotate: bool,
    pub results: &'a RoundResults,
}

pub(crate) fn round(round: Played<'_>, seed: u64) -> Report<'_> {
    let Played { rules, players, results, .. } = round;

    let verdict = match rules.has_side_payments() {
        true => round.winner(|seat| seat.net, (Unit::Antes, 1.0), "wins the most antes a round"),
        false => round.by_pots(),
    };
    let heading = format!("{}, {}", played(results.rounds, "round", seed), round.setting());
    let report = Report::new(heading, round.details(), verdict + ".", seat_frame(&[round]));
    report.with_page(format!("Rounds at a table of {}", players.len()), move |seats| {
        round.figures(seats)
    })
}

impl Played<'_> {
    fn setting(self) -> String {
        let moving = if self.rotate { ", moving on one seat each round" } else { "" };
        format!(
            "{} seats{moving}, {}.{}",
            self.players.len(),
            self.results.ties.phrase(),
            house_rules(self.rules)
        )
    }

    pub(super) fn names(self) -> Vec<String> {
        let seated =
            |(name, seat)| if self.rotate { name } else { format!("{name} in seat {seat}") };
        names(&labels(self.players)).into_iter().zip(1..).map(seated).collect()
    }

    fn winner(
        self,
        figure: fn(&SeatResult) -> Measure,
        (unit, sign): (Unit, f64),
        does: &str,
    ) -> String {
        let measures: Vec<Measure> = self.results.seats.iter().map(figure).collect();
        Lead::among(&measures, sign).verdict(
            &self.names(),
            &measures,
            unit,
            does,
            &counted(self.results.rounds, "round"),
        )
    }

    fn by_pots(self) -> String {
        match self.rules.loser_pays() {
            true => self.winner(|seat| seat.pays, (Unit::Percent, -1.0), "pays least often"),
            false => {
                self.winner(|seat| seat.pot_share, (Unit::Percent, 1.0), "takes the most pots")
            }
        }
    }

    /// Which score decides a round.
    fn deciding(self) -> &'static str {
        if self.rules.loser_pays() { "worst" } else { "best" }
    }

    fn commonest_score(self) -> String {
        let shares = self
            .results
            .best_scores
            .iter()
            .map(|row| (row.value, row.share.value().unwrap_or(0.0)));
        let (score, share) =
            shares.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((Score::Bust, 0.0));
        format!(
            "The {} score is most often {score} ({} of rounds)",
            self.deciding(),
            Unit::Percent.show(share)
        )
    }

    fn details(self) -> Screen {
        let columns = if can_bust(self.rules) { 4 } else { 3 };
        let rows =
            self.results.seats.iter().zip(self.players).zip(1..).map(|((seat, player), number)| {
                let mut swing = Measure::default();
                swing.exact = seat.net_sd.or(seat.net_sd_exact);
                let measures = [
                    (
                        Unit::Percent,
                        if self.rules.loser_pays() { seat.pays } else { seat.pot_share },
                    ),
                    (Unit::Antes, seat.net),
                    (Unit::Points, swing),
                    (Unit::Percent, seat.bust_rate),
                ];
                (format!("{number} {}", player.label()), measures[..columns].to_vec())
            });
        let (mut screen, header) = (
            Screen::default(),
            [
                "seat",
                if self.rules.loser_pays() { "pays" } else { "pot share" },
                "net a round",
                "swing",
                "bust rate",
            ],
        );
        screen.measures(
            &header[..=columns],
            self.rules.has_side_payments().into(),
            abridged(rows.collect()),
        );
        let (usual, ties) =
            (self.commonest_score(), Unit::Percent.show_measure(self.results.tie_rate));
        let lacks_swing =
            self.results.seats.iter().any(|seat| seat.net_sd.or(seat.net_sd_exact).is_none());
        let gap = if lacks_swing && self.results.rounds == 0 {
            ", where that is known exactly"
        } else {
            ""
        };
        screen.paragraph(&format!("Net is in antes, and swing is its standard deviation{gap}. {usual}. It is tied in {ties} of rounds."));
        bankroll::tell(&[self], &mut screen);
        screen
    }

    fn figures(self, seats: &Frame) -> Figures {
        let Self { rules, results, .. } = self;
        let scores = Columns::of(&results.best_scores)
            .whole("score", |row| number(rules, row.value))
            .flag("bust", |row| row.value == Score::Bust)
            .whole("count", |row| row.count as i64)
            .number("share_exact", |row| row.share.exact);
        let scores = scores.named("winning_scores").with_shares(results.rounds);
        let ties =
            Columns::of(std::slice::from_ref(&results.tie_rate)).measure("tie_rate", |&rate| rate);
        let evenings = self.evenings();
        let source = format!("{}, {}", basis(results.rounds, "round"), self.setting());
        let charts = [self.seat_chart(seats, &source), self.score_chart(&scores, &source)];
        let [rate, antes] = [Unit::Percent, Unit::Antes].map(Shown::Figure);
        let by_score = [
            ("score", "score", Shown::Score("bust")),
            ("share", "share", rate),
            ("rounds", "count", Shown::Count),
        ];
        let by_evening = [
            ("strategy", "strategy", Shown::Text),
            ("median", "median", antes),
            ("1 in 20 below", "p5", antes),
            ("1 in 20 above", "p95", antes),
        ];
        Figures {
            charts: charts
                .into_iter()
                .chain(bankroll::chart(&[self]))
                .chain(self.evening_chart(&evenings))
                .collect(),
            grids: vec![
                (
                    if rules.loser_pays() { "Worst scores" } else { "Best scores" },
                    Grid::of(&scores, &by_score),
                ),
                ("Antes won in an evening", Grid::of(&evenings, &by_evening)),
            ],
            frames: vec![
                scores.without(&["drawn"]),
                ties.named("ties"),
                evenings,
                size_frame(&[self]),
                bankroll::frame(&[self]),
            ],
        }
    }

    fn evenings(self) -> Frame {
        let seats =
            self.results.seats.iter().zip(1..).take_while(|(seat, _)| !seat.evenings.is_empty());
        let won: Vec<(i64, f64)> = seats
            .clone()
            .flat_map(|(own, seat)| own.evenings.iter().map(move |&won| (seat, won)))
            .collect();
        let won =
            Columns::of(&won).whole("seat", |row| row.0).number("won", |row| row.1).named("won");
        let (seats, count) =
            (Vec::from_iter(seats.map(|(_, seat)| seat)), self.results.seats[0].evenings.len());
        let evenings = Columns::of(&seats)
            .whole("seat", |&seat| seat)
            .text("strategy", |&seat| self.players[seat as usize - 1].label().to_owned())
            .whole("evenings", |_| count as i64);
        let with_percentile = |frame: Frame, (name, below)| {
            frame.with(name, won.quantile("seat", "won", below, count))
        };
        PERCENTILES.into_iter().fold(evenings.named("evenings"), with_percentile)
    }

    fn seat_chart(self, seats: &Frame, source: &str) -> Chart {
        let seat = if self.rotate { "Starting seat" } else { "Seat" };
        let (column, share) = if self.rules.loser_pays() {
            ("pays", "Share of bills")
        } else {
            ("pot_share", "Share of pots")
        };
        let rows = seat_bars(self.players, seats.measures(column).into_iter().map(Mark::Measure));
        Chart {
            name: "seats",
            title: self.by_pots(),
            subtitle: format!("{share} by {}, from {source}", seat.to_lowercase()),
            picture: shares(rows, &labels(self.players), seat, share),
        }
    }

    fn score_chart(self, scores: &Frame, source: &str) -> Chart {
        let upper_half = scores
            .clone()
            .with("so_far", scores.running_total("drawn", false))
            .at_least("so_far", 0.5);
        let median = &self.results.best_scores[scores.len() - upper_half.len().max(1)];
        Chart {
            name: "winning_scores",
            title: format!("{}, and its median is {}", self.commonest_score(), median.value),
            subtitle: format!(
                "Before any tie is settled and without the rarest scores, from {source}"
            ),
            picture: histogram(
                scores,
                "score",
                score_axis(self.rules, &format!("The round's {} score", self.deciding())),
                "Share of rounds",
            ),
        }
    }

    fn evening_chart(self, evenings: &Frame) -> Option<Chart> {
        let count = (*evenings.numbers("evenings").first()?)? as u64;
        let columns = PERCENTILES.map(|(name, _)| evenings.numbers(name));
        let spread = |seat: usize| columns.each_ref().map(|column| column[seat].unwrap_or(0.0));
        let nets: Vec<Measure> =
            self.results.seats[..evenings.len()].iter().map(|seat| seat.net).collect();
        let best = Lead::among(&nets, 1.0).first;
        let [low, high] = [0, 4].map(|end| Unit::Antes.tick(spread(best)[end], 1.0));
        let shown = if evenings.len() < self.players.len() {
            format!(" for the first {} seats", evenings.len())
        } else {
            String::new()
        };
        let rows =
            seat_bars(self.players, (0..evenings.len()).map(|seat| Mark::Spread(spread(seat))));
        let yardstick = Some((0.0, "even".to_owned()));
        Some(Chart {
            name: "evenings",
            title: format!(
                "{} ends 9 evenings in 10 between {low} and {high} antes",
                self.names()[best]
            ),
            subtitle: format!(
                "Winnings over {} of 50 rounds{shown}. Boxes hold the middle half, split at the median; lines hold 90%.",
                counted(count, "simulated evening")
            ),
            picture: Picture::Bars(Bars {
                axis_label: "Antes won in an evening".into(),
                unit: Unit::Antes,
                rows,
                yardstick,
            }),
        })
    }
}
