//! The report of `tournament`.

use midnight_sim::{Measure, Player, Rules, TournamentResults};

use super::common::field::Field;
use super::common::game_words::house_rules;
use super::common::lead::{Better, Lead};
use super::common::phrases::names;
use super::common::pictures::bar;
use super::common::sample::Sample;
use super::common::sweep_charts::{SweptFigure, sweep_charts};
use crate::report::chart::{Bars, Chart, HeatMap, Picture, inks};
use crate::report::content::{Figures, Report};
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::FrameGrid;
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;
use crate::report::unit::Unit;

struct Tournament<'a> {
    field: &'a Field,
    results: &'a TournamentResults,
    sample: Sample,
    /// The players' labels and their shares of pots, best first.
    ranked_labels: Vec<String>,
    ranked_shares: Vec<Measure>,
}

pub(crate) fn tournament<'a>(
    rules: &Rules,
    field: &'a Field,
    results: &'a TournamentResults,
    seed: u64,
) -> Report<'a> {
    let sample = Sample::of(results.rounds, "round");
    let setting =
        format!("for each pair in each order, {}.{}", results.ties.phrase(), house_rules(rules));
    let heading = format!("{} {setting}", sample.played(seed));
    let source = format!("{} {setting}", sample.source());

    let ranking = &results.ranking;
    let tournament = Tournament {
        field,
        results,
        sample,
        ranked_labels: ranking.iter().map(|&player| label(&field.players, player)).collect(),
        ranked_shares: ranking.iter().map(|&player| results.pot_shares[player]).collect(),
    };
    let verdict = tournament.winner() + ".";
    let title = format!("A tournament of {}", field.players.len());
    Report::new(heading, tournament.details(), verdict, tournament.ranking_frame())
        .with_page(title, move |ranking| tournament.figures(ranking, &source))
}

fn label(players: &[Player], player: usize) -> String {
    players[player].label().to_owned()
}

impl Tournament<'_> {
    fn winner(&self) -> String {
        let lead = Lead::among(&self.ranked_shares, Better::More);
        lead.verdict(&names(&self.ranked_labels), Unit::Percent, "takes the most pots", self.sample)
    }

    fn details(&self) -> Screen {
        let places: Vec<usize> = (0..self.ranked_labels.len()).collect();
        let columns = GridColumns::of(&places)
            .text("strategy", |&place| format!("{} {}", place + 1, self.ranked_labels[place]))
            .measure("pot share", Unit::Percent, |&place| self.ranked_shares[place]);
        let mut details = Screen::default();
        details.grid(columns.finish());
        details
    }

    fn ranking_frame(&self) -> Frame {
        let columns = Columns::of(&self.results.ranking)
            .text("strategy", |&player| label(&self.field.players, player))
            .measure("pot_share", |&player| self.results.pot_shares[player]);
        self.field.add_param_columns(columns).named("ranking")
    }

    /// `row` and `column` are the two players' places in the ranking.
    fn pairs_frame(&self) -> Frame {
        let players = &self.field.players;
        Columns::of(&self.results.pairs)
            .text("first", |pair| label(players, pair.first))
            .text("second", |pair| label(players, pair.second))
            .measure("pot_share", |pair| pair.pot_share)
            .whole("row", |pair| self.place_of(pair.first))
            .whole("column", |pair| self.place_of(pair.second))
            .named("pairs")
    }

    fn place_of(&self, player: usize) -> Option<i64> {
        let place = self.results.ranking.iter().position(|&ranked| ranked == player)?;
        Some(place as i64)
    }

    fn figures(&self, ranking: &Frame, source: &str) -> Figures {
        let pairs = self.pairs_frame();
        let swept = SweptFigure {
            measures: &self.results.pot_shares,
            name: "pot share",
            unit: Unit::Percent,
            better: Better::More,
            source,
        };
        let mut charts = sweep_charts(self.field, &swept);
        charts.push(self.ranking_chart(ranking, source));
        charts.push(self.pairs_chart(&pairs, source));
        let grid = FrameGrid::of(&pairs)
            .text("first", "first")
            .text("second", "second")
            .figure("first's share", "pot_share", Unit::Percent)
            .titled("Pots at each table");
        Figures { frames: vec![pairs.without(&["row", "column"])], charts, grids: vec![grid] }
    }

    fn ranking_chart(&self, ranking: &Frame, source: &str) -> Chart {
        let players = &self.field.players;
        let inks = inks(players);
        let mut rows = Vec::new();
        for (&player, share) in self.results.ranking.iter().zip(ranking.measures("pot_share")) {
            rows.push(bar(players[player].label(), inks[player], share));
        }
        Chart {
            name: "ranking",
            title: self.winner(),
            subtitle: format!("Over all opponents and both seats, from {source}"),
            picture: Picture::Bars(Bars {
                axis_label: "Share of pots".into(),
                unit: Unit::Percent,
                rows,
                yardstick: Some((0.5, "even".into())),
            }),
        }
    }

    fn pairs_chart(&self, pairs: &Frame, source: &str) -> Chart {
        let both = over_both_orders(pairs, &self.sample.drawn_column("pot_share"));
        let rows = both.numbers("row");
        let columns = both.numbers("column");
        let mut cells = Vec::new();
        for (index, share) in both.numbers("share").into_iter().enumerate() {
            if let (Some(row), Some(column), Some(share)) = (rows[index], columns[index], share) {
                cells.push((row as usize, column as usize, share));
            }
        }

        let winners_row = cells.iter().copied().filter(|&(row, ..)| row == 0);
        let hardest = winners_row.min_by(|(.., a), (.., b)| a.total_cmp(b));
        let (_, opponent, share) = hardest.unwrap_or_default();
        let names = names(&self.ranked_labels);
        Chart {
            name: "pairs",
            title: format!(
                "{} takes {} of pots in its hardest match, against {}",
                names[0],
                Unit::Percent.show(share),
                names[opponent]
            ),
            subtitle: format!(
                "Each row's share of pots over both seats: blue above half, orange below. \
                 From {source}"
            ),
            picture: Picture::HeatMap(HeatMap {
                rows: self.ranked_labels.clone(),
                columns: self.ranked_labels.clone(),
                row_title: "Strategy".into(),
                column_title: "Opponent".into(),
                cells,
                middle: 0.5,
                unit: Unit::Percent,
            }),
        }
    }
}

/// Each pair's `share` over both its orders, so that the last seat's advantage drops out.
fn over_both_orders(pairs: &Frame, first_share: &str) -> Frame {
    let one_order = pairs.select(&["row", "column", first_share]);
    let both = one_order.joined(&one_order, &["row", "column"], &["column", "row"]);
    let own_when_first = both.floats(first_share);
    let opponents_when_first = both.floats(&format!("{first_share}_right"));
    both.with("share", (own_when_first - opponents_when_first + 1.0) / 2.0)
}
