//! Results as people and programs read them: frames, charts, pages and files.

mod chart;
pub(crate) mod commands;
mod folder;
mod frame;
mod html;
mod kind;
mod labels;
mod run_record;
mod screen;
mod staged;
mod unit;

pub(crate) use folder::Folder;
pub(crate) use kind::ReportKind;
use rayon::prelude::*;
pub(crate) use run_record::{RunRecord, command_line};
pub(crate) use screen::Screen;
pub(crate) use staged::{FileFault, Staged};

use chart::Chart;
use frame::Frame;

/// All that one command has to say.
pub(crate) struct Report {
    /// What was played, in a line or two.
    heading: String,
    /// The main one first.
    frames: Vec<Frame>,
    /// Drawn only if the report is written.
    charts: Vec<Chart>,
    /// What stands between the heading and the verdict in a terminal.
    details: Screen,
    /// One sentence.
    verdict: String,
    /// Whether the verdict comes before all else in a terminal, and not after.
    answers_first: bool,
    /// Files that belong with the report, by name.
    attachments: Vec<(String, Vec<u8>)>,
}

impl Report {
    fn new(
        heading: String,
        details: Screen,
        verdict: String,
        frames: Vec<Frame>,
        charts: Vec<Chart>,
    ) -> Self {
        Self {
            heading,
            frames,
            charts,
            details,
            verdict,
            answers_first: false,
            attachments: Vec::new(),
        }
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
        self.frames[0].to_csv()
    }

    pub fn to_json(&self, run: &RunRecord) -> String {
        let mut object = serde_json::Map::new();
        object.insert("run".into(), run.to_value());
        object.insert("verdict".into(), self.verdict.clone().into());
        object.extend(self.frames.iter().map(|frame| (frame.name.to_owned(), frame.to_json())));
        format!("{:#}\n", serde_json::Value::Object(object))
    }

    /// Every file of the report, by name.
    pub fn to_files(&self, run: &RunRecord) -> Vec<(String, Vec<u8>)> {
        let (pictures, tables): (Vec<Vec<u8>>, Vec<Vec<u8>>) = rayon::join(
            || self.charts.par_iter().map(Chart::to_png).collect(),
            || self.frames.iter().map(Frame::to_csv).collect(),
        );
        let page = html::page(self, run, &pictures);
        let mut files = self.attachments.clone();
        files.extend(self.frames.iter().map(|frame| format!("{}.csv", frame.name)).zip(tables));
        files.extend(self.charts.iter().map(|chart| format!("{}.png", chart.name)).zip(pictures));
        files.push(("run.json".into(), format!("{:#}\n", run.to_value()).into_bytes()));
        files.push(("report.html".into(), page.into_bytes()));
        debug_assert!(files.iter().all(|(name, _)| {
            ReportKind::of_command(&run.command)
                .is_some_and(|kind| kind.file_names().any(|known| known == *name))
        }));
        files
    }
}
