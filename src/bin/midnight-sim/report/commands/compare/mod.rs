//! The report of `compare`.

mod charts;
mod compared;
mod convergence;
mod frames;
mod rolls;
mod summary;
mod target_chart;
mod untangle;

use midnight_sim::{Detail, Player, Rules, Score, Summary, Ties};

use super::common::field::Field;
use super::common::game_words::house_rules;
use super::common::phrases::{matchup, name};
use super::common::sample::Sample;
use crate::report::content::{Figures, Report};
use crate::report::frame::Frame;
use compared::Compared;
use frames::Outcomes;

/// Where a comparison's targets come from.
pub(crate) enum Targets {
    /// There are none.
    Solo,
    Fixed(Score),
    /// The score of this opponent, who rolls first.
    SetBy(Player),
}

pub(crate) fn compare<'a>(
    rules: &'a Rules,
    targets: &Targets,
    field: &'a Field,
    summaries: &'a [Summary],
    seed: u64,
) -> Report<'a> {
    let sample = Sample::of(summaries[0].turns, "turn");
    let setting = setting(rules, targets);
    let heading = format!("{}, {setting}", sample.played(seed));
    let compared = Compared::new(rules, field, summaries, sample, &setting);
    let details = summary::details(&compared);
    let verdict = summary::verdict(&compared);
    Report::new(heading, details, verdict, frames::summary(&compared))
        .with_page(matchup(&field.players), move |summary| figures(&compared, summary))
}

fn setting(rules: &Rules, targets: &Targets) -> String {
    let tie = match rules.ties() {
        Some(Ties::Earlier) => "a tie loses",
        Some(Ties::Later) => "a tie wins",
        _ => "a tie counts as half a win",
    };
    let facing = match targets {
        Targets::Solo => "solo play".to_owned(),
        Targets::Fixed(target) => format!("against a target of {target}; {tie}"),
        Targets::SetBy(opponent) => format!("rolling after {}; {tie}", name(opponent.label())),
    };
    format!("{facing}.{}", house_rules(rules))
}

fn figures(compared: &Compared<'_>, summary: &Frame) -> Figures {
    let outcomes = Outcomes::new(compared);
    let mut figures = Figures {
        frames: vec![
            outcomes.scores_as_written(),
            outcomes.targets_as_written(),
            frames::differences(compared),
        ],
        charts: charts::all(compared, summary, &outcomes),
        grids: outcomes.grids(),
    };
    let details: Option<Vec<&Detail>> =
        compared.summaries.iter().map(|summary| summary.detail.as_ref()).collect();
    if let Some(details) = details {
        figures.append(rolls::figures(compared, &details));
        figures.append(convergence::figures(compared, &details));
    }
    figures
}
