//! The report of `chart`: a strategy as grids, like a blackjack chart.
//!
//! Each keep becomes a `scene`, which falls in a row of some `part` of the chart and follows some
//! of that part's `call`s. From a `tally` of those, polars finds each cell's likeliest call. The
//! `tables` list them all, and the `grids` join them into `spans` and draw them with `signs`.

mod apart;
mod call;
mod grids;
mod key;
mod part;
mod scene;
mod section;
mod signs;
mod spans;
mod tables;
mod tally;
mod words;

use midnight_sim::ChartedTurn;

use crate::report::chart::{Chart, KeepChart, Picture};
use crate::report::content::{Figures, Report};
use crate::report::screen::Screen;
use grids::Sheet;
use part::Part;
use section::{Joined, Section};
pub(crate) use words::{ChartSetting, Charted};

const MOST_COLUMNS: usize = 12;
const MOST_COLUMNS_IN_TEXT: usize = 6;

/// One of the strategies, as the subject of a picture.
#[derive(Clone, Copy)]
struct Subject<'a> {
    /// Among the strategies.
    place: usize,
    name: &'a str,
    /// The name of the one that it is set against.
    versus: Option<&'a str>,
}

impl<'a> Subject<'a> {
    fn each(names: &'a [String]) -> Vec<Self> {
        match names {
            [own, other] => vec![
                Self { place: 0, name: own, versus: Some(other) },
                Self { place: 1, name: other, versus: Some(own) },
            ],
            _ => vec![Self { place: 0, name: &names[0], versus: None }],
        }
    }

    fn title(self) -> String {
        match self.versus {
            Some(other) => format!("What {} keeps, and where {other} differs", self.name),
            None => format!("What {} keeps", self.name),
        }
    }
}

/// `strategies` has the one that is charted, and perhaps another to set it against.
pub(crate) fn chart<'a>(setting: &ChartSetting<'a>, strategies: &'a [Charted]) -> Report<'a> {
    let rules = &setting.table.rules;
    let all_turns: Vec<&[ChartedTurn]> = strategies.iter().map(|own| &own.turns[..]).collect();
    let sections = Part::ALL.map(|part| Section::new(rules, part, &all_turns));
    let sheet = Sheet::new(rules, &all_turns);
    let names = words::names_of(strategies);
    let subtitle = setting.words(strategies);

    let verdict = words::verdict(&sheet, &names, &sections);
    let subject = Subject::each(&names)[0];
    let title = subject.title();
    let details = details(&sheet, &sections[0], subject);
    let first_roll = tables::frame(rules, sheet.turns, &sections[0]);
    Report::new(subtitle.clone(), details, verdict, first_roll)
        .with_details_off_the_page()
        .with_page(title, move |_| figures(&sheet, &sections, &names, &subtitle))
}

fn details(sheet: &Sheet<'_>, first_roll: &Section, subject: Subject<'_>) -> Screen {
    let joined = first_roll.joined(MOST_COLUMNS_IN_TEXT, &sheet.weights);
    let grid = sheet.grid(first_roll, &joined, subject.place);
    let key = key::in_text(&grid, subject.versus);
    let mut details = Screen::default();
    details.grid(grids::in_text(&grid));
    details.caption(&format!("This is what {} keeps from the first roll. {key}", subject.name));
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
    for (name, subject) in ["chart", "versus"].into_iter().zip(Subject::each(names)) {
        let picture = picture(sheet, &drawn, subject);
        figures.charts.push(Chart {
            name,
            title: subject.title(),
            subtitle: subtitle.to_owned(),
            picture,
        });
    }
    figures
}

fn picture(sheet: &Sheet<'_>, drawn: &[(&Section, Joined)], subject: Subject<'_>) -> Picture {
    let mut grids = Vec::new();
    let mut calls = Vec::new();
    for (section, joined) in drawn {
        grids.push(sheet.grid(section, joined, subject.place));
        calls.extend(joined.cells[subject.place].values().map(|cell| cell.call));
    }
    let mut key = key::of_dice(&sheet.signs, &grids, sheet.strategies[subject.place]);
    key.extend(key::of_calls(&sheet.signs, &calls));
    key.extend(key::of_marks(subject.versus));
    Picture::Keeps(KeepChart { grids, key })
}
