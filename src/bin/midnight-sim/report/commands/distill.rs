//! The report of `distill`, its strategy card and its keep file.

use super::phrases::{capitalised, goal_name, house_rules};
use super::shared_charts::{level, points};
use super::{CardFile, Tables};
use crate::report::chart::{Chart, Ink, Picture, Plot, Point, Series};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::report::{Figures, Report, Screen};
use crate::words::{counted, printable};
use midnight_sim::{Card, Distilled};

/// `file` is the text from [`distilled_file`]. There is a command to `check` it only if it was
/// written somewhere.
pub(crate) fn distill<'a>(
    table: &'a Tables,
    distilled: &'a Distilled,
    file: String,
    check: Option<&str>,
    seed: u64,
) -> Report<'a> {
    let (unit, rules) = (Unit::of_goal(table.goal), distilled.rules.len());
    let result = Columns::of(std::slice::from_ref(distilled))
        .whole("rules", |_| rules as i64)
        .number("value", |distilled| distilled.result)
        .number("optimal", |distilled| distilled.best_play.clone().ok())
        .whole("tried", |distilled| distilled.tried as i64)
        .named("result");
    let steps: Vec<(i64, f64)> = (1..).zip(distilled.steps.iter().copied()).collect();
    let frame = Columns::of(&steps)
        .whole("rules", |&(rules, _)| rules)
        .number("value", |&(_, value)| value)
        .named("steps");

    let mut details = Screen::default();
    details.paragraph("The rules:");
    distilled.rules.iter().for_each(|rule| _ = details.command(rule));
    details.table(
        &["rules", goal_name(table)],
        steps.iter().map(|&(rules, value)| vec![rules.to_string(), unit.show(value)]).collect(),
        0,
    );
    table.tell(&distilled.tables, &mut details);
    if let Err(why) = &distilled.best_play {
        details.paragraph(&format!("There is no figure for best play: {why}."));
    }
    match check {
        Some(check) => details.paragraph("To confirm the result:").command(check),
        None => details.paragraph("The rules were not written to a file; --save FILE does that."),
    };
    let heading = format!(
        "The best rules found among {} (seed {seed}), {table}.{}",
        counted(distilled.tried, "candidate"),
        house_rules(&table.rules)
    );
    let report = Report::new(heading, details, finding(table, distilled) + ".", result);
    let report =
        report.with_page(format!("{} found by search", counted(rules as u64, "rule")), move |_| {
            let sizes = table.frame(distilled.player.label(), &distilled.tables);
            let card = CardFile::new(&distilled.player, &table.rules).ok().map(|card| card.0);
            Figures {
                charts: [step_chart(table, distilled, &frame)]
                    .into_iter()
                    .chain(table.chart(&sizes, &distilled.tables))
                    .chain(card)
                    .collect(),
                frames: vec![frame.clone(), sizes],
                grids: Vec::new(),
            }
        });
    Report { attachments: vec![("distilled.keep".to_owned(), file.into_bytes())], ..report }
}

/// The keep file, with the command that made it.
pub(crate) fn distilled_file(table: &Tables, distilled: &Distilled, command: &str) -> String {
    let comment = |text: &str| {
        textwrap::fill(
            &printable(text),
            textwrap::Options::new(80).initial_indent("# ").subsequent_indent("# "),
        ) + "\n"
    };
    let (goal, result) = (goal_name(table), Unit::of_goal(table.goal).show(distilled.result));
    let mut file = comment(&format!(
        "Found by search: {} with a {goal} of {result}.",
        counted(distilled.rules.len() as u64, "rule")
    ));
    file += &format!(
        "#\n{}",
        comment(&format!("They are for play {table}.{}", house_rules(&table.rules)))
    );
    file += &format!("# Made by: {}\n", printable(command));
    let card =
        Card::new(&distilled.player, &table.rules).map(|card| card.rules).unwrap_or_default();
    for (rule, line) in distilled.rules.iter().zip(1..) {
        // A table is no clearer in a comment than the rule below it.
        let words = card.iter().find(|words| words.line == line && words.tables.is_empty());
        file += &format!(
            "\n{}{rule}\n",
            words.map(|words| comment(&words.to_string())).unwrap_or_default()
        );
    }
    file
}

fn finding(table: &Tables, distilled: &Distilled) -> String {
    let (unit, rules) = (Unit::of_goal(table.goal), distilled.rules.len() as u64);
    let reach = format!(
        "{} {} a {} of",
        counted(rules, "rule"),
        if rules == 1 { "reaches" } else { "reach" },
        goal_name(table)
    );
    match distilled.best_play {
        Ok(ceiling) if (ceiling - distilled.result).abs() < 1e-11 => {
            format!("{reach} {}, the same as best play", unit.show(ceiling))
        }
        Ok(ceiling) => {
            let [result, ceiling] = unit.show_pair(distilled.result, ceiling);
            format!("{reach} {result}; best play has {ceiling}")
        }
        Err(_) => format!("{reach} {}", unit.show(distilled.result)),
    }
}

fn step_chart(table: &Tables, distilled: &Distilled, steps: &Frame) -> Chart {
    let (unit, mut points) = (Unit::of_goal(table.goal), points(steps, "rules", "value"));
    // A point so far behind that it would flatten all the others is told, not drawn.
    let (mut told, gap) = (String::new(), |point: &Point| (distilled.result - point.y).abs());
    while points.len() > 2 && gap(&points[0]) > 2.5 * gap(&points[1]) {
        let Point { x, y } = points.remove(0);
        told += &format!(" {} {}.", counted(x.unwrap_or(0.0) as u64, "rule") + ":", unit.show(y));
    }
    let ends = [points[0].x.unwrap_or(1.0), distilled.steps.len() as f64];
    let mut series =
        vec![Series { label: "best rules found".into(), ink: Ink::Strategy(0), points }];
    series.extend(distilled.best_play.iter().map(|&result| level("best play", result, ends)));
    let plot = Plot {
        x_label: "Number of rules".into(),
        y_label: capitalised(goal_name(table)),
        unit,
        series,
        ..Plot::default()
    };
    let off_chart = if told.is_empty() { "" } else { " Off the chart," };
    let subtitle = format!(
        "The best result found with each number of rules, {table}.{}{off_chart}{told}",
        house_rules(&table.rules)
    );
    Chart {
        name: "steps",
        title: finding(table, distilled),
        subtitle,
        picture: Picture::Plots(plot.into()),
    }
}
