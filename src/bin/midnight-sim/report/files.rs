//! A report as CSV, as JSON, and as the files of its folder.

use rayon::prelude::*;
use serde_json::{Map, Value};

use super::chart::{Chart, NARROW, WIDE};
use super::content::{Figures, NamedFile, Report};
use super::html::{self, DrawnChart};
use super::kind::ReportKind;
use super::run_record::RunRecord;

impl Report<'_> {
    pub fn to_csv(&self) -> Vec<u8> {
        self.main.to_csv()
    }

    pub fn to_json(&self, figures: &Figures, run: &RunRecord) -> String {
        let mut object = Map::new();
        object.insert("run".into(), run.to_value());
        object.insert("verdict".into(), self.verdict.clone().into());
        for frame in self.frames(figures) {
            object.insert(frame.name.into(), frame.to_json());
        }
        format!("{:#}\n", Value::Object(object))
    }

    /// Every file of the report. PNGs have `scale` pixels for one.
    pub fn to_files(&self, figures: &Figures, run: &RunRecord, scale: u32) -> Vec<NamedFile> {
        let charts: Vec<DrawnChart<'_>> =
            figures.charts.par_iter().with_max_len(1).map(|chart| draw(chart, scale)).collect();
        let page = html::page(self, figures, run, &charts);

        let mut files = self.attachments.clone();
        for frame in self.frames(figures) {
            files.push(NamedFile::new(format!("{}.csv", frame.name), frame.to_csv()));
        }
        for drawn in charts {
            files.push(NamedFile::new(format!("{}.png", drawn.chart.name), drawn.png));
            files.push(NamedFile::new(format!("{}.svg", drawn.chart.name), drawn.wide_svg));
            if let Some(png) = drawn.phone_png {
                files.push(NamedFile::new(format!("{}_phone.png", drawn.chart.name), png));
            }
        }
        files.push(NamedFile::new("run.json", format!("{:#}\n", run.to_value())));
        files.push(NamedFile::new("report.html", page));
        debug_assert!(files.iter().all(|file| is_listed(file, &run.command)));
        files
    }
}

fn draw(chart: &Chart, scale: u32) -> DrawnChart<'_> {
    DrawnChart {
        chart,
        png: chart.to_png(scale),
        phone_png: chart.to_phone_png(scale),
        wide_svg: chart.to_svg(WIDE),
        narrow_svg: chart.to_svg(NARROW),
    }
}

/// A file that its kind of report does not list would be taken for the user's own next time.
fn is_listed(file: &NamedFile, command: &str) -> bool {
    ReportKind::of_command(command)
        .is_some_and(|kind| kind.file_names().any(|name| name == file.name))
}
