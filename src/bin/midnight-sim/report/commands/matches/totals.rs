//! The totals that each player ends a match with.

use midnight_sim::{MatchResults, Player, Rules};

use crate::report::chart::{Bars, Chart, Look, Mark, Picture, Plot, Point, Series, inks};
use crate::report::commands::common::phrases::{labels, names};
use crate::report::commands::common::pictures::{Span, one_panel, points, seat_bars};
use crate::report::commands::common::scores::{better_score, score_axis};
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::TitledGrid;
use crate::report::grid::{GridColumns, MOST_ROWS};
use crate::report::unit::Unit;

/// More players' curves than this would hide one another, so each gets a box instead.
const MOST_CURVES: usize = 4;
/// The share of a player's games that a curve may leave off at each end.
const RARE: f64 = 0.001;
/// Where a box and its lines begin and end, as shares of the games.
const PERCENTILES: [f64; 5] = [0.05, 0.25, 0.5, 0.75, 0.95];

pub(super) struct Totals<'a> {
    rules: &'a Rules,
    players: &'a [Player],
    is_simulated: bool,
    /// A row for each player and total, with its shares.
    shares: Frame,
    /// Each player's rows of that, from the least total to the greatest.
    by_player: Vec<Frame>,
}

impl<'a> Totals<'a> {
    pub fn new(rules: &'a Rules, players: &'a [Player], results: &MatchResults) -> Self {
        let mut rows = Vec::new();
        for (player, totals) in results.totals.iter().enumerate() {
            rows.extend(totals.iter().map(|total| (player, total)));
        }
        let shares = Columns::of(&rows)
            .whole("player", |&(player, _)| player as i64)
            .whole("total", |(_, total)| i64::from(total.value))
            .whole("count", |(_, total)| total.count as i64)
            .number("share_exact", |(_, total)| total.share.exact)
            .named("totals")
            .with_shares(results.games);

        // The summary needs these, so they are sliced and not grouped.
        let mut by_player = Vec::new();
        let mut first = 0;
        for totals in &results.totals {
            by_player.push(shares.slice(first, totals.len()));
            first += totals.len();
        }
        Self { rules, players, is_simulated: results.games > 0, shares, by_player }
    }

    fn mean(&self, player: usize) -> f64 {
        self.by_player[player].mean("total", "drawn").unwrap_or(0.0)
    }

    pub fn shown_mean(&self, player: usize) -> String {
        format!("{:.1}", self.mean(player))
    }

    /// The exact mean, where the one that is shown is simulated.
    pub fn shown_exact_mean(&self, player: usize) -> Option<String> {
        let mean = self.by_player[player].mean("total", "share_exact")?;
        self.is_simulated.then(|| format!("{mean:.1}"))
    }

    /// The least total such that `part` of the player's games end on it or below it.
    fn percentile(&self, player: usize, part: f64) -> f64 {
        let rows = &self.by_player[player];
        rows.slice(rows.row_reaching("drawn", part), 1).least("total").unwrap_or(0.0)
    }

    pub fn frame(&self) -> Frame {
        let players: Vec<usize> = (0..self.players.len()).collect();
        let labels = Columns::of(&players)
            .whole("player", |&player| player as i64)
            .text("strategy", |&player| self.players[player].label().to_owned())
            .named("labels");
        let labelled = self.shares.joined(&labels, &["player"], &["player"]);
        labelled.select(&["strategy", "total", "count", "share", "share_exact"])
    }

    pub fn grid(&self) -> TitledGrid {
        let players: Vec<usize> = (0..self.players.len()).collect();
        let columns = GridColumns::of(&players)
            .text("strategy", |&player| self.players[player].label().to_owned())
            .figure("mean", |&player| self.shown_mean(player))
            .figure("median", |&player| self.percentile(player, 0.5).to_string())
            .figure("5th percentile", |&player| self.percentile(player, 0.05).to_string())
            .figure("95th percentile", |&player| self.percentile(player, 0.95).to_string());
        TitledGrid { title: "Totals".to_owned(), grid: columns.finish() }
    }

    /// `source` is the sentence that says where the figures come from.
    pub fn chart(&self, source: &str) -> Chart {
        let (legend, picture) = if self.players.len() <= MOST_CURVES {
            let legend = "How games end, without the rarest totals. Triangles mark the means.";
            (legend.to_owned(), self.curves())
        } else {
            (self.legend_of_boxes(), self.boxes())
        };
        let subtitle = format!("{legend} {source}");
        Chart { name: "totals", title: self.title(), subtitle, picture }
    }

    /// Names the best mean and the worst.
    fn title(&self) -> String {
        let merit = |player: usize| better_score(self.rules).merit(self.mean(player));
        let mut best = 0;
        let mut worst = 0;
        for player in 1..self.players.len() {
            if merit(player) > merit(best) {
                best = player;
            }
            if merit(player) < merit(worst) {
                worst = player;
            }
        }
        let best_mean = self.shown_mean(best);
        let worst_mean = self.shown_mean(worst);
        if best_mean == worst_mean {
            return format!("Every player averages a total of {best_mean}");
        }
        let names = names(&labels(self.players));
        let best = &names[best];
        let worst = &names[worst];
        if self.players.len() == 2 {
            return format!("{best} averages a total of {best_mean}, and {worst} {worst_mean}");
        }
        format!("Mean totals run from {best_mean} for {best} to {worst_mean} for {worst}")
    }

    fn axis(&self) -> String {
        score_axis(self.rules, "Total")
    }

    fn curves(&self) -> Picture {
        let mut ends = Vec::new();
        for player in 0..self.players.len() {
            ends.extend([self.percentile(player, RARE), self.percentile(player, 1.0 - RARE)]);
        }
        let window = Span::of(ends);
        let mut series = Vec::new();
        let mut posts = Vec::new();
        for (player, ink) in inks(self.players).into_iter().enumerate() {
            let label = self.players[player].label().to_owned();
            series.push(Series { label, ink, points: self.curve(player, window) });
            posts.push((self.mean(player), ink));
        }
        one_panel(Plot {
            x_label: self.axis(),
            y_label: "Share of games".into(),
            look: Look::Lines,
            series,
            posts,
            reaches: vec![0.0],
            ..Plot::default()
        })
    }

    /// A point for every total in the window, so that the line falls to 0 at those never made.
    fn curve(&self, player: usize, window: Span) -> Vec<Point> {
        let made = points(&self.by_player[player], "total", "drawn");
        let mut curve = Vec::new();
        for total in window.least as u32..=window.most as u32 {
            let x = Some(total.into());
            let place = made.partition_point(|point| point.x < x);
            let point = made.get(place).filter(|point| point.x == x);
            curve.push(Point { x, y: point.map_or(0.0, |point| point.y) });
        }
        curve
    }

    fn legend_of_boxes(&self) -> String {
        let for_whom = if self.players.len() > MOST_ROWS {
            format!("The first {MOST_ROWS} players' totals. ")
        } else {
            String::new()
        };
        for_whom + "Boxes hold the middle half of the games, split at the median; lines hold 90%."
    }

    fn boxes(&self) -> Picture {
        let mut spreads = Vec::new();
        for player in 0..self.players.len().min(MOST_ROWS) {
            spreads.push(Mark::Spread(PERCENTILES.map(|part| self.percentile(player, part))));
        }
        Picture::Bars(Bars {
            axis_label: self.axis(),
            unit: Unit::Points,
            rows: seat_bars(self.players, spreads),
            yardstick: None,
        })
    }
}
