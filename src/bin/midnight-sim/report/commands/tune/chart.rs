//! The chart of how much each parameter matters.

use midnight_sim::{Param, Tuned};

use super::tuner::Tuner;
use crate::report::chart::{Chart, Plot, Series, inks};
use crate::report::commands::common::benchmark;
use crate::report::commands::common::phrases::{capitalised, name};
use crate::report::commands::common::pictures::{Span, level, points, two_abreast};
use crate::report::frame::Frame;
use crate::words::counted;

/// One parameter taken through its range, with the others as tuned.
struct ParamSweep<'a> {
    /// With its tuned value.
    param: &'a Param,
    rows: Frame,
    /// The gap between its best result and its worst.
    effect: f64,
}

pub fn param_chart(tuner: &Tuner<'_>, tuned: &Tuned, sweeps: &Frame) -> Chart {
    let mut by_param = Vec::new();
    for rows in sweeps.parts("name") {
        let name = rows.first_text("name");
        if let Some(param) = tuned.player.params().iter().find(|param| param.name == name) {
            by_param.push(ParamSweep { param, effect: result_span(&rows, tuned).width(), rows });
        }
    }
    // One scale for all, so that a small effect looks small.
    let scale = result_span(sweeps, tuned);
    let panels = by_param.iter().map(|sweep| panel(tuner, tuned, sweep, scale)).collect();
    let mut subtitle = if tuned.dialled {
        format!("The settings that were tried, {}. A ring marks the tuned one.", tuner.table)
    } else {
        format!(
            "Each parameter in turn, with the others as tuned, {}. Rings mark the tuned values. \
             All panels have one scale.",
            tuner.table
        )
    };
    if tuned.trial_games > 0 {
        let games = counted(tuned.trial_games, "simulated game");
        subtitle += &format!(" Each point is from {games}, so a small effect may be luck.");
    }
    Chart {
        name: "params",
        title: title(tuner, tuned, &by_param),
        subtitle,
        picture: two_abreast(panels),
    }
}

fn result_span(rows: &Frame, tuned: &Tuned) -> Span {
    Span {
        least: rows.least("result").unwrap_or(tuned.after),
        most: rows.greatest("result").unwrap_or(tuned.after),
    }
}

fn title(tuner: &Tuner<'_>, tuned: &Tuned, sweeps: &[ParamSweep<'_>]) -> String {
    let goal = tuner.goal_words();
    let unit = goal.unit.in_a_title();
    match sweeps.iter().max_by(|a, b| a.effect.total_cmp(&b.effect)) {
        Some(strongest) if tuned.trial_games > 0 => format!(
            "In these games {} moved the {} most, by {}",
            name(&strongest.param.name),
            goal.result,
            unit.say_gap(strongest.effect)
        ),
        Some(only) if sweeps.len() == 1 && only.effect >= 1e-12 => format!(
            "{} moves the {} by {}",
            name(&only.param.name),
            goal.result,
            unit.say_gap(only.effect)
        ),
        Some(strongest) if strongest.effect >= 1e-12 => format!(
            "{} matters most: it moves the {} by {}",
            name(&strongest.param.name),
            goal.result,
            unit.say_gap(strongest.effect)
        ),
        _ => format!("No one parameter moves the {}", goal.result),
    }
}

fn panel(tuner: &Tuner<'_>, tuned: &Tuned, sweep: &ParamSweep<'_>, scale: Span) -> Plot {
    let goal = tuner.goal_words();
    let param = sweep.param;
    let mut series = vec![Series {
        label: tuner.player.label().to_owned(),
        ink: inks(std::slice::from_ref(tuner.player))[0],
        points: points(&sweep.rows, "value", "result"),
    }];
    // A simulated sweep has its own dice, and the ring belongs on its line.
    let on_the_line = series[0].points.iter().find(|point| point.x == Some(param.value as f64));
    let ring = on_the_line.copied();
    let range = Span { least: *param.range.start() as f64, most: *param.range.end() as f64 };
    if let Some(aim) = tuner.aim {
        series.push(level("aim", aim, range));
    } else if let Some(result) = benchmark::known(&tuned.benchmark.result).truest() {
        series.push(level(benchmark::name(&tuned.benchmark), result, range));
    }
    Plot {
        x_label: format!("{} (moves it {})", param.name, goal.unit.say_gap(sweep.effect)),
        y_label: capitalised(goal.result),
        unit: goal.unit,
        series,
        reaches: vec![scale.least, scale.most],
        ring,
        ..Plot::default()
    }
}
