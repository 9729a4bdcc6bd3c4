//! The report of `chart`: a strategy as grids, like a blackjack chart.
//!
//! Each keep becomes a `scene`, which falls in a row of some `part` of the chart and follows some
//! of that part's `call`s. From a `tally` of those, polars finds each cell's likeliest call. The
//! `tables` list them all, and the `grids` join them into `runs` and draw them with `signs`.

mod call;
mod grids;
mod part;
mod runs;
mod scene;
mod section;
mod signs;
mod tables;
mod tally;
mod words;

use midnight_sim::ChartedTurn;

use super::common::phrases::capitalised;
use crate::report::chart::{Chart, KeepCell, KeepChart, Picture};
use crate::report::content::{Figures, Report};
use crate::report::screen::Screen;
use grids::Sheet;
use part::Part;
use section::{Joined, Section};
pub(crate) use words::{ChartSetting, Charted};

const MOST_COLUMNS: usize = 12;
const MOST_COLUMNS_IN_TEXT: usize = 7;

/// `strategies` has the one that is charted, and perhaps another to set it against.
pub(crate) fn chart<'a>(setting: &ChartSetting<'a>, strategies: &'a [Charted]) -> Report<'a> {
    let rules = &setting.table.rules;
    let all_turns: Vec<&[ChartedTurn]> = strategies.iter().map(|own| &own.turns[..]).collect();
    let sections = Part::ALL.map(|part| Section::new(rules, part, &all_turns));
    let sheet = Sheet::new(rules, &all_turns);
    let names = words::names_of(strategies);
    let subtitle = setting.words(strategies);

    let verdict = words::verdict(&sheet, &names, &sections);
    let details = details(&sheet, &sections[0], &names);
    let first_roll = tables::frame(rules, sheet.turns, &sections[0]);
    Report::new(subtitle.clone(), details, verdict, first_roll)
        .with_details_off_the_page()
        .with_page(title(&names, 0), move |_| figures(&sheet, &sections, &names, &subtitle))
}

fn title(names: &[String], strategy: usize) -> String {
    let title = format!("what {} keeps", names[strategy]);
    match names {
        [_, _] => capitalised(&format!("{title}, and where {} differs", names[1 - strategy])),
        _ => capitalised(&title),
    }
}

fn details(sheet: &Sheet<'_>, first_roll: &Section, names: &[String]) -> Screen {
    let grid = sheet.grid(first_roll, &first_roll.joined(MOST_COLUMNS_IN_TEXT, &sheet.weights), 0);
    let mut caption = format!(
        "This is what {} keeps from the first roll. {}, and * marks a cell whose rolls are not all \
         played so.",
        names[0],
        sheet.signs.key_in_text()
    );
    if let Some(other) = names.get(1) {
        caption += &format!(" Brackets mark those where {other} differs.");
    }
    let mut details = Screen::default();
    details.grid(grids::in_text(&grid)).caption(&caption);
    details
}

fn figures(sheet: &Sheet<'_>, sections: &[Section], names: &[String], subtitle: &str) -> Figures {
    let mut figures = Figures::default();
    for section in &sections[1..] {
        figures.frames.push(tables::frame(sheet.rules, sheet.turns, section));
    }
    let drawn = sections.iter().filter(|section| !section.rows.is_empty());
    let drawn: Vec<_> =
        drawn.map(|section| (section, section.joined(MOST_COLUMNS, &sheet.weights))).collect();
    for (strategy, name) in ["chart", "versus"].into_iter().take(names.len()).enumerate() {
        figures.charts.push(Chart {
            name,
            title: title(names, strategy),
            subtitle: subtitle.to_owned(),
            picture: picture(sheet, &drawn, names, strategy),
        });
    }
    figures
}

fn picture(
    sheet: &Sheet<'_>,
    drawn: &[(&Section, Joined)],
    names: &[String],
    strategy: usize,
) -> Picture {
    let mut grids = Vec::new();
    let mut calls = Vec::new();
    for (section, joined) in drawn {
        grids.push(sheet.grid(section, joined, strategy));
        calls.extend(joined.cells[strategy].values().map(|cell| cell.call));
    }
    let mut key = sheet.signs.key(&calls);
    let mixed = KeepCell { otherwise: 0.25, shade: 1, ..KeepCell::default() };
    key.push((mixed, "this share of a cell's rolls is played otherwise".to_owned()));
    if names.len() > 1 {
        let framed = KeepCell { is_framed: true, shade: 1, ..KeepCell::default() };
        key.push((framed, format!("{} differs somewhere in this cell", names[1 - strategy])));
    }
    Picture::Keeps(KeepChart { grids, key })
}
