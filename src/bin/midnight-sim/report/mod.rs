//! Results as people and programs read them: frames, charts, pages and files.

mod chart;
pub(crate) mod commands;
mod folder;
mod frame;
mod grid;
mod html;
mod kind;
mod labels;
mod run_record;
pub(crate) mod screen;
mod staged;
mod unit;

pub(crate) use folder::Folder;
pub(crate) use kind::ReportKind;
use rayon::prelude::*;
pub(crate) use run_record::{RunFileError, RunRecord, command_line};
pub(crate) use screen::{Screen, wrapped};
pub(crate) use staged::{FileFault, Staged};

use chart::{Chart, NARROW, WIDE};
use frame::Frame;
use grid::Grid;

/// All that one command has to say.
pub(crate) struct Report<'a> {
    /// A few words, to head the page.
    title: String,
    /// What was played, in a line or two.
    heading: String,
    /// What stands between the heading and the verdict in a terminal.
    details: Screen,
    /// One sentence.
    verdict: String,
    /// Whether the verdict comes before all else in a terminal, and not after.
    answers_first: bool,
    /// The table that `--format csv` prints.
    main: Frame,
    /// Makes all the rest from the main table, if a page or JSON is wanted.
    derive: Option<Box<Derive<'a>>>,
    /// Files that belong with the report, by name.
    attachments: Vec<(String, Vec<u8>)>,
}

type Derive<'a> = dyn Fn(&Frame) -> Figures + 'a;

/// What a report has beyond its summary and its main table.
#[derive(Default)]
pub(crate) struct Figures {
    frames: Vec<Frame>,
    /// The one of the headline measure first.
    charts: Vec<Chart>,
    /// The frames again as people want them, each under a heading.
    grids: Vec<(&'static str, Grid)>,
}

impl<'a> Report<'a> {
    fn new(heading: String, details: Screen, verdict: String, main: Frame) -> Self {
        let (title, attachments) = (String::new(), Vec::new());
        Self {
            title,
            heading,
            details,
            verdict,
            answers_first: false,
            main,
            derive: None,
            attachments,
        }
    }

    fn with_page(self, title: String, derive: impl Fn(&Frame) -> Figures + 'a) -> Self {
        Self { title, derive: Some(Box::new(derive)), ..self }
    }

    /// Nothing, if the system refuses polars the threads that it needs to group, join or sort.
    /// polars then panics, and the results of a long run should still be printed.
    pub fn figures(&self) -> Option<Figures> {
        let Some(derive) = &self.derive else { return Some(Figures::default()) };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| derive(&self.main))).ok()
    }

    pub fn to_text(&self) -> String {
        let mut screen = Screen::default();
        match self.answers_first {
            true => screen.paragraph(&self.verdict).paragraph(&self.heading).append(&self.details),
            false => screen.paragraph(&self.heading).append(&self.details).paragraph(&self.verdict),
        };
        screen.to_string()
    }

    pub fn to_csv(&self) -> Vec<u8> {
        self.main.to_csv()
    }

    pub fn to_json(&self, figures: &Figures, run: &RunRecord) -> String {
        let mut object = serde_json::Map::new();
        object.insert("run".into(), run.to_value());
        object.insert("verdict".into(), self.verdict.clone().into());
        let frames = [&self.main].into_iter().chain(&figures.frames);
        object.extend(frames.map(|frame| (frame.name.to_owned(), frame.to_json())));
        format!("{:#}\n", serde_json::Value::Object(object))
    }

    /// Every file of the report, by name. PNGs have `scale` pixels for one.
    pub fn to_files(
        &self,
        figures: &Figures,
        run: &RunRecord,
        scale: u32,
    ) -> Vec<(String, Vec<u8>)> {
        let draw =
            |chart: &Chart| (chart.to_png(scale), [WIDE, NARROW].map(|width| chart.to_svg(width)));
        let (pngs, svgs): (Vec<_>, Vec<_>) =
            figures.charts.par_iter().with_max_len(1).map(draw).unzip();
        let frames: Vec<&Frame> = [&self.main].into_iter().chain(&figures.frames).collect();
        let page = html::page(self, figures, &frames, run, &svgs);
        let mut files = self.attachments.clone();
        files.extend(frames.iter().map(|frame| (format!("{}.csv", frame.name), frame.to_csv())));
        for ((chart, png), [svg, _]) in figures.charts.iter().zip(pngs).zip(svgs) {
            files.extend([
                (format!("{}.png", chart.name), png),
                (format!("{}.svg", chart.name), svg.into()),
            ]);
        }
        files.push(("run.json".into(), format!("{:#}\n", run.to_value()).into_bytes()));
        files.push(("report.html".into(), page.into_bytes()));
        let known =
            || ReportKind::of_command(&run.command).into_iter().flat_map(ReportKind::file_names);
        debug_assert!(files.iter().all(|file| known().any(|name| name == file.0)));
        files
    }
}
