//! The report of `distill`.

mod keep_file;

use midnight_sim::{Distilled, Estimate};

use super::card::CardFile;
use super::common::benchmark;
use super::common::phrases::capitalised;
use super::common::pictures::{Span, level, one_panel, points};
use super::common::tables::{Tables, sizes_frame, tell_of_dice};
use crate::report::chart::{Chart, Ink, Plot, Point, Series};
use crate::report::content::{Figures, Report};
use crate::report::frame::{Columns, Frame};
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;
use crate::report::unit::Unit;
use crate::words::counted;
pub(crate) use keep_file::distilled_file;

/// A step that is this many times as far behind as the next would flatten all the others.
const FAR_BEHIND: f64 = 2.5;

/// The best result that was found with so many rules.
struct Step {
    rules: i64,
    result: f64,
}

/// `file` is the text from [`distilled_file`]. There is a command to `check` it only if it was
/// written somewhere.
pub(crate) fn distill<'a>(
    tables: &'a Tables,
    distilled: &'a Distilled,
    file: String,
    check: Option<&str>,
    seed: u64,
) -> Report<'a> {
    let heading = format!(
        "The best rules found among {} (seed {seed}), {}",
        counted(distilled.tried, "candidate"),
        tables.setting()
    );
    let result = Columns::of_one(distilled)
        .whole("rules", |distilled| distilled.rules.len() as i64)
        .number("value", |distilled| distilled.result)
        .number("optimal", |distilled| distilled.best_play.clone().ok())
        .whole("tried", |distilled| distilled.tried as i64)
        .number("margin", |distilled| distilled.measure.simulated.map(Estimate::margin));
    let result = benchmark::with_columns(result, |distilled| &distilled.benchmark).named("result");
    let title = format!("{} found by search", counted(distilled.rules.len() as u64, "rule"));
    let verdict = finding(tables, distilled, tables.goal_words().unit) + ".";
    Report::new(heading, details(tables, distilled, check, seed), verdict, result)
        .with_page(title, move |_| figures(tables, distilled))
        .with_attachment("distilled.keep", file)
}

fn steps(distilled: &Distilled) -> Vec<Step> {
    distilled.steps.iter().zip(1..).map(|(&result, rules)| Step { rules, result }).collect()
}

fn details(tables: &Tables, distilled: &Distilled, check: Option<&str>, seed: u64) -> Screen {
    let goal = tables.goal_words();
    let mut details = Screen::default();
    details.paragraph("The rules:");
    for rule in &distilled.rules {
        details.command(rule);
    }
    let steps = GridColumns::of(&steps(distilled))
        .figure("rules", |step| step.rules.to_string())
        .figure(goal.result, |step| goal.unit.show(step.result))
        .finish();
    details.grid(steps);
    if distilled.ranked_by_planner {
        details.caption(
            "This game cannot be solved for every candidate, so they were ranked by planner's \
             values. A step that cannot be solved is simulated briefly.",
        );
    }
    tables.tell(&distilled.tables, &mut details);
    tell_of_dice(&distilled.tables, seed, &mut details);
    if let Err(why) = &distilled.benchmark.result {
        let name = benchmark::name(&distilled.benchmark);
        details.paragraph(&format!("There is no figure for {name}: {why}."));
    }
    match check {
        Some(check) => details.paragraph("To confirm the result:").command(check),
        None => details.paragraph("The rules were not written to a file; --save FILE does that."),
    };
    details
}

fn finding(tables: &Tables, distilled: &Distilled, unit: Unit) -> String {
    let goal = tables.goal_words();
    let rules = distilled.rules.len() as u64;
    let verb = if rules == 1 { "reaches" } else { "reach" };
    let rules_reach = format!("{} {verb} a {} of", counted(rules, "rule"), goal.result);
    let (Ok(ceiling), None) = (distilled.best_play.clone(), distilled.measure.simulated) else {
        let beside = benchmark::clause(unit, &distilled.benchmark);
        return format!("{rules_reach} {}{beside}", unit.show_measure(distilled.measure));
    };
    if (ceiling - distilled.result).abs() < 1e-11 {
        return format!("{rules_reach} {}, the same as best play", unit.show(ceiling));
    }
    let [result, ceiling] = unit.show_pair(distilled.result, ceiling);
    format!("{rules_reach} {result}; best play has {ceiling}")
}

fn figures(tables: &Tables, distilled: &Distilled) -> Figures {
    let steps = Columns::of(&steps(distilled))
        .whole("rules", |step| step.rules)
        .number("value", |step| step.result)
        .named("steps");
    let sizes = sizes_frame(distilled.player.label(), &distilled.tables);

    let mut charts = vec![step_chart(tables, distilled, &steps)];
    charts.extend(tables.chart(&sizes, &distilled.tables));
    if let Ok(card) = CardFile::at_tables(&distilled.player, tables) {
        charts.push(card.chart);
    }
    Figures { frames: vec![steps, sizes], charts, grids: Vec::new() }
}

fn step_chart(tables: &Tables, distilled: &Distilled, steps: &Frame) -> Chart {
    let goal = tables.goal_words();
    let mut points = points(steps, "rules", "value");
    let far_behind = take_far_behind(&mut points, distilled.result);
    let mut subtitle =
        format!("The best result found with each number of rules, {}", tables.setting());
    if distilled.ranked_by_planner {
        subtitle += " Figures that cannot be solved are simulated.";
    }
    if !far_behind.is_empty() {
        subtitle += " Off the chart,";
    }
    for point in far_behind {
        let rules = counted(point.x.unwrap_or(0.0) as u64, "rule");
        subtitle += &format!(" {rules}: {}.", goal.unit.show(point.y));
    }

    let drawn = Span { least: points[0].x.unwrap_or(1.0), most: distilled.steps.len() as f64 };
    let mut series =
        vec![Series { label: "best rules found".into(), ink: Ink::Strategy(0), points }];
    if let Some(result) = benchmark::known(&distilled.benchmark.result).truest() {
        series.push(level(benchmark::name(&distilled.benchmark), result, drawn));
    }
    let picture = one_panel(Plot {
        x_label: "Number of rules".into(),
        y_label: capitalised(goal.result),
        unit: goal.unit,
        series,
        ..Plot::default()
    });
    let title = finding(tables, distilled, goal.unit.in_a_title());
    Chart { name: "steps", title, subtitle, picture }
}

/// Removes the first points, while they are so far from `result` that they are better told than
/// drawn.
fn take_far_behind(points: &mut Vec<Point>, result: f64) -> Vec<Point> {
    let gap = |point: Point| (result - point.y).abs();
    let mut far_behind = Vec::new();
    while points.len() > 2 && gap(points[0]) > FAR_BEHIND * gap(points[1]) {
        far_behind.push(points.remove(0));
    }
    far_behind
}
