//! The report of `tune`, and the file that it saves.

mod chart;
mod summary;
mod tuner;

use midnight_sim::{Estimate, Form, Source, Tuned};

use super::common::benchmark;
use super::common::phrases::name;
use super::common::tables::sizes_frame;
use crate::report::content::{Figures, Report};
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::FrameGrid;
pub(crate) use tuner::Tuner;

/// `source` is the strategy's text, and `check` is a command that confirms the result.
pub(crate) fn tune<'a>(
    tuner: &'a Tuner<'a>,
    tuned: &'a Tuned,
    source: &Source,
    check: &str,
    seed: u64,
) -> midnight_sim::Result<Report<'a>> {
    let title = format!("Tuning {}", name(tuner.player.label()));
    let heading = format!("{title} {}", tuner.purpose());
    let mut details = summary::details(tuner, tuned, seed);
    details.paragraph("To confirm the result:").command(check);
    let report = Report::new(heading, details, summary::verdict(tuner, tuned), result_frame(tuned))
        .with_page(title, move |_| figures(tuner, tuned));

    let note = tuner.note(tuned);
    Ok(match source.form {
        Form::Keep => report.with_attachment("tuned.keep", tuned.to_file(&note)),
        // With a copy of the fit, the folder is whole wherever it goes.
        Form::Fit => report
            .with_attachment("tuned.crowd", tuned.to_crowd("tuned.fit", &note)?)
            .with_attachment("tuned.fit", source.text.as_str()),
        _ => report.with_attachment("tuned.crowd", tuned.to_file(&note)),
    })
}

fn result_frame(tuned: &Tuned) -> Frame {
    let columns = Columns::of_one(tuned)
        .number("before", |tuned| tuned.before)
        .number("after", |tuned| tuned.after)
        .number("optimal", |tuned| tuned.best_play.clone().ok())
        .number("against_best_play", |tuned| tuned.against_best_play.clone().ok())
        .number("lowest", |tuned| tuned.lowest)
        .number("highest", |tuned| tuned.highest)
        .flag("proven", |tuned| tuned.proven)
        .whole("tried", |tuned| tuned.tried as i64)
        .whole("skipped", |tuned| tuned.skipped as i64)
        .number("margin", |tuned| tuned.measure_after.simulated.map(Estimate::margin));
    benchmark::with_columns(columns, |tuned| &tuned.benchmark).named("result")
}

fn figures(tuner: &Tuner<'_>, tuned: &Tuned) -> Figures {
    let changes = tuner.changes(tuned);
    let params = Columns::of(&changes)
        .text("name", |change| change.name.to_owned())
        .whole("before", |change| change.before)
        .whole("after", |change| change.after)
        .named("params");
    let sweeps = Columns::of(&tuned.sweeps)
        .text("name", |point| changes[point.param].name.to_owned())
        .whole("value", |point| point.value)
        .number("result", |point| point.result)
        .named("sweeps");
    let sizes = sizes_frame(tuned.player.label(), &tuned.tables);

    let mut charts = vec![chart::param_chart(tuner, tuned, &sweeps)];
    charts.extend(tuner.table.chart(&sizes, &tuned.tables));
    let goal = tuner.goal_words();
    let grid = FrameGrid::of(&sweeps)
        .text("parameter", "name")
        .text("value", "value")
        .figure(goal.result, "result", goal.unit)
        .titled("Each parameter in turn");
    Figures { frames: vec![params, sweeps, sizes], charts, grids: vec![grid] }
}
