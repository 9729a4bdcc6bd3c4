//! How a turn goes: the rolls that it uses, and the roll on which it qualifies.
//!
//! polars counts both from a frame with a row for each turn, and joins them to the exact odds.

use std::cmp::Ordering;

use midnight_sim::Detail;

use super::compared::{Compared, most_telling};
use crate::report::chart::{Chart, HeatMap, Look, MOST_COLUMNS, Picture, Plot};
use crate::report::commands::common::pictures::{one_panel, points};
use crate::report::commands::common::sample::Sample;
use crate::report::commands::common::scores::can_bust;
use crate::report::content::Figures;
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::FrameGrid;
use crate::report::unit::Unit;

/// One of the two things that are counted.
struct Counted {
    table: &'static str,
    column: &'static str,
    /// The least value that it can have.
    first: usize,
    odds: fn(&Detail) -> &[f64],
    axis: &'static str,
    title: fn(&Compared<'_>, &[Frame]) -> String,
}

const ROLLS_USED: Counted = Counted {
    table: "rolls_used",
    column: "rolls",
    first: 1,
    odds: |detail| &detail.rolls_used,
    axis: "Rolls used",
    title: mean_rolls,
};

const QUALIFIED_BY: Counted = Counted {
    table: "qualified_by",
    column: "roll",
    first: 0,
    odds: |detail| &detail.qualified_by,
    axis: "The roll that qualifies",
    title: telling_roll,
};

pub fn figures(compared: &Compared<'_>, details: &[&Detail]) -> Figures {
    let turns = turn_frame(details);
    let mut figures = Figures::default();
    for counted in [ROLLS_USED, QUALIFIED_BY] {
        let mut shares = counted.shares(compared, details, &turns);
        if counted.table == QUALIFIED_BY.table && !can_bust(compared.rules) {
            shares = shares.slice(0, 0);
        } else {
            figures.charts.push(counted.chart(compared, &shares, details[0].first_turns.len()));
        }
        let grid = FrameGrid::of(&shares)
            .text("strategy", "strategy")
            .score(counted.column, counted.column, "bust")
            .figure("share", "share", Unit::Percent);
        figures.grids.push(grid.titled(counted.axis));
        figures.frames.push(shares.without(&["player", "bust", "drawn"]));
    }
    figures
}

/// A row for each player and turn.
fn turn_frame(details: &[&Detail]) -> Frame {
    let mut rows = Vec::new();
    for (player, detail) in details.iter().enumerate() {
        rows.extend(detail.first_turns.iter().map(|turn| (player, turn)));
    }
    Columns::of(&rows)
        .whole("player", |&(player, _)| player as i64)
        .whole(ROLLS_USED.column, |(_, turn)| i64::from(turn.rolls))
        .whole(QUALIFIED_BY.column, |(_, turn)| i64::from(turn.qualified_by))
        .named("turns")
}

impl Counted {
    /// A row for each player and value, whether or not it came up.
    fn shares(&self, compared: &Compared<'_>, details: &[&Detail], turns: &Frame) -> Frame {
        let mut rows = Vec::new();
        for (player, detail) in details.iter().enumerate() {
            rows.extend((self.first..(self.odds)(detail).len()).map(|value| (player, value)));
        }
        let odds = Columns::of(&rows)
            .whole("player", |&(player, _)| player as i64)
            .text("strategy", |&(player, _)| compared.labels[player].clone())
            .whole(self.column, |&(_, value)| value as i64)
            .flag("bust", |&(_, value)| value == 0)
            .number("share_exact", |&(player, value)| (self.odds)(details[player])[value])
            .named(self.table);
        odds.with_counts_in(turns, &["player", self.column])
            .with_shares(details[0].first_turns.len() as u64)
    }

    fn chart(&self, compared: &Compared<'_>, shares: &Frame, turns: usize) -> Chart {
        let by_player = shares.parts("player");
        let has_dashes = by_player.len() <= MOST_COLUMNS && turns > 0;
        let mut dashes = Vec::new();
        if has_dashes {
            dashes.extend(by_player.iter().map(|rows| points(rows, self.column, "share_exact")));
        }
        let picture = if by_player.len() > MOST_COLUMNS {
            self.heat_map(compared, &by_player)
        } else {
            one_panel(Plot {
                x_label: self.axis.into(),
                y_label: "Share of turns".into(),
                look: Look::Columns,
                dashes,
                series: compared.series(|player| points(&by_player[player], self.column, "drawn")),
                ..Plot::default()
            })
        };
        let is_part = (turns as u64) < compared.summaries[0].turns;
        let subtitle = format!(
            "{}From {}{}, {}",
            if has_dashes { "Dashes are the exact odds. " } else { "" },
            if is_part { "the first " } else { "" },
            Sample::of(turns as u64, "turn").source(),
            compared.setting
        );
        Chart { name: self.table, title: (self.title)(compared, &by_player), subtitle, picture }
    }

    fn heat_map(&self, compared: &Compared<'_>, by_player: &[Frame]) -> Picture {
        let mut cells = Vec::new();
        for (player, rows) in by_player.iter().enumerate() {
            for (column, share) in rows.numbers("drawn").into_iter().enumerate() {
                cells.push((player, column, share.unwrap_or(0.0)));
            }
        }
        let mut columns = by_player[0].texts(self.column);
        if self.first == 0 {
            "bust".clone_into(&mut columns[0]);
        }
        Picture::HeatMap(HeatMap {
            rows: compared.labels.clone(),
            columns,
            row_title: "Strategy".into(),
            column_title: self.axis.into(),
            cells,
            middle: 0.0,
            unit: Unit::Percent,
        })
    }
}

fn mean_rolls(compared: &Compared<'_>, by_player: &[Frame]) -> String {
    let mean = |player: usize| {
        let rolls = by_player[player].mean(ROLLS_USED.column, "drawn");
        format!("{:.1}", rolls.unwrap_or(0.0))
    };
    compared.of_the_leaders(
        |player| format!("takes {} rolls a turn", mean(player)),
        |player| format!("takes {}", mean(player)),
    )
}

/// Names the roll on which the leaders differ most, or else the likeliest. Row 0 is for the busts.
fn telling_roll(compared: &Compared<'_>, by_player: &[Frame]) -> String {
    let share =
        |player: usize, roll: usize| by_player[player].numbers("drawn")[roll].unwrap_or(0.0);
    let interest = |roll: usize| match compared.lead {
        Some(lead) if lead.gap != Some(Ordering::Equal) => {
            (share(lead.first, roll) - share(lead.second, roll)).abs()
        }
        Some(lead) => share(lead.first, roll),
        None => share(0, roll),
    };
    let roll = 1 + most_telling(by_player[0].len() - 1, |place| interest(place + 1));
    let shown = |player| Unit::Percent.tick(share(player, roll), 0.01);
    compared.of_the_leaders(
        |player| format!("qualifies on roll {roll} in {} of turns", shown(player)),
        |player| format!("in {}", shown(player)),
    )
}
