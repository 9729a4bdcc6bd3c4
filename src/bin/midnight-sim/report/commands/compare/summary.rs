//! What `compare` prints.

use midnight_sim::{Figure, Measure, Summary};

use super::compared::Compared;
use crate::report::commands::common::scores::{better_score, can_bust};
use crate::report::grid::{Grid, GridColumns};
use crate::report::screen::Screen;
use crate::report::unit::Unit;

/// The least loss of mean score that a verdict mentions.
const NOTABLE_POINTS: f64 = 0.005;

/// What the rows of a table hold.
#[derive(Clone, Copy)]
enum Rows {
    Figures,
    /// Each strategy's figures less those of the first.
    Differences,
}

impl Rows {
    fn unit(self, figure: Figure) -> Unit {
        match self {
            Self::Figures => Unit::of_figure(figure),
            Self::Differences => Unit::of_figure(figure).of_gaps(),
        }
    }

    fn measure(self, summary: &Summary, figure: Figure) -> Measure {
        match self {
            Self::Figures => summary.figure(figure),
            Self::Differences => summary.minus(0, figure),
        }
    }
}

pub fn details(compared: &Compared<'_>) -> Screen {
    let mut screen = Screen::default();
    screen.grid(grid(compared, Rows::Figures));
    if compared.summaries.len() > 1 {
        screen.grid(grid(compared, Rows::Differences));
        screen.caption("Differences between rates are in percentage points.");
    }
    screen
}

fn grid(compared: &Compared<'_>, rows: Rows) -> Grid {
    let strategy = |summary: &Summary| summary.strategy.clone();
    let mut columns = match rows {
        Rows::Figures => GridColumns::of(compared.summaries).text("strategy", strategy),
        Rows::Differences => GridColumns::of(&compared.summaries[1..])
            .text(&format!("minus {}", compared.labels[0]), strategy),
    };
    for (figure, heading) in shown_figures(compared) {
        columns =
            columns.measure(&heading, rows.unit(figure), |summary| rows.measure(summary, figure));
        if figure == compared.headline.figure {
            columns = columns.headline();
        }
    }
    columns.finish()
}

/// The figures that mean something in this comparison, each with its heading.
fn shown_figures(compared: &Compared<'_>) -> Vec<(Figure, String)> {
    let rules = compared.rules;
    let mut figures = vec![(Figure::Mean, "mean score".to_owned())];
    if can_bust(rules) {
        figures.push((Figure::BustRate, "bust rate".to_owned()));
    }
    if rules.changes().is_empty() {
        figures.push((Figure::MidnightRate, "midnight".to_owned()));
    } else {
        figures.push((Figure::MidnightRate, format!("scores {}", rules.best_score())));
    }
    if !compared.is_solo() {
        figures.push((Figure::WinShare, "win share".to_owned()));
    }
    figures
}

pub fn verdict(compared: &Compared<'_>) -> String {
    let ceiling = compared.headline.unit.show(compared.summaries[0].best_play);
    format!("{}; the ceiling, with best play, is {ceiling}.", finding(compared))
}

fn finding(compared: &Compared<'_>) -> String {
    let Some(lead) = compared.lead else {
        let name = &compared.names[0];
        let result = compared.headline.unit.show(compared.value(0, compared.headline.figure));
        return if compared.is_solo() {
            format!("{name} averages {result} points")
        } else {
            format!("{name} wins {result} of rounds")
        };
    };
    let leaders_mean = compared.summaries[lead.first].mean;
    let runner_ups_mean = compared.summaries[lead.second].mean;
    let mean_gap = runner_ups_mean.minus(leaders_mean).truest().unwrap_or(0.0);
    let given_up = better_score(compared.rules).merit(mean_gap);
    let does = if compared.is_solo() {
        "has the best mean score".to_owned()
    } else if given_up >= NOTABLE_POINTS {
        format!("gives up {given_up:.2} points a turn and wins more rounds")
    } else {
        "wins more rounds".to_owned()
    };
    lead.verdict(&compared.names, compared.headline.unit, &does, compared.sample)
}
