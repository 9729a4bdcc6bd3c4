//! Where results go: standard output, the report's folder, and the file that a flag names.

use std::io::ErrorKind;
use std::path::Path;

use super::console::{note, print};
use super::flags::output::{Format, Output};
use super::replacing::{OutputKind, check_new};
use super::signals;
use super::used_files::{STARTING_FILE, UsedFiles, is_standard_output};
use crate::failure::{Failure, Result};
use crate::report::{
    Figures, FileFault, Folder, Report, ReportKind, RunRecord, Staged, polars_has_a_thread,
};
use crate::words::printable;

pub(super) struct Delivery {
    format: Format,
    scale: u32,
    /// In place of the report's own.
    title: Option<String>,
    folder: Option<Folder>,
    used_files: UsedFiles,
    /// Set when a named file has taken standard output, so the summary goes to standard error.
    output_is_taken: bool,
    /// Whether any file may be replaced that the run does not use.
    force: bool,
    /// A fault in writing waits here until the results have been printed.
    fault: Option<FileFault>,
}

impl Delivery {
    /// One without a report's folder.
    pub fn printed(format: Format, used_files: UsedFiles) -> Self {
        Self {
            format,
            scale: 1,
            title: None,
            folder: None,
            used_files,
            output_is_taken: false,
            force: false,
            fault: None,
        }
    }

    /// The same, with `--force` as it was given.
    pub fn forced(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// A path that cannot be a folder is refused. A folder that cannot be written is a warning.
    pub fn open(
        output: &Output,
        kind: ReportKind,
        strategies: &[String],
        used_files: UsedFiles,
    ) -> Result<Self> {
        let mut delivery = Self::printed(output.printing.format, used_files);
        delivery.scale = output.scale;
        delivery.title.clone_from(&output.title);
        delivery.force = output.force;
        if output.no_report {
            return Ok(delivery);
        }

        let mut files = Vec::new();
        let folder = match &output.out {
            Some(path) => {
                files.extend(kind.file_names().map(|name| path.join(name)));
                for file in &files {
                    let fix = "choose another folder with --out";
                    delivery.used_files.check(file, "the report", fix)?;
                }
                match Folder::at(path) {
                    Err(fault) if fault.cause.kind() != ErrorKind::StorageFull => {
                        return Err(Failure::bad_path(fault));
                    }
                    folder => folder,
                }
            }
            None => Folder::fresh(kind.command(), strategies),
        };
        match folder {
            Ok(folder) => delivery.take_folder(folder.for_files(files), kind)?,
            Err(fault) => delivery.go_without_folder(fault),
        }
        Ok(delivery)
    }

    fn take_folder(&mut self, folder: Folder, kind: ReportKind) -> Result<()> {
        if !self.force
            && let Some(path) = folder.file_in_the_way(kind)
        {
            let path = path.display();
            return Err(Failure::refused(
                format!("{path} is no part of an earlier report, and this one uses its name"),
                "add --force to give it up, or choose another folder with --out",
            ));
        }
        match folder.check_writable() {
            Ok(()) => self.folder = Some(folder),
            Err(fault) => self.go_without_folder(fault),
        }
        Ok(())
    }

    fn go_without_folder(&mut self, fault: FileFault) {
        let why = printable(&fault.to_string());
        note(&format!("warning: {why}; the results will only be printed"));
        self.hold_fault(fault);
    }

    /// The report's folder, if there will be one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(Folder::path)
    }

    /// Whether anything is wanted beyond the summary and the main table.
    pub fn needs_figures(&self) -> bool {
        self.folder.is_some() || self.format == Format::Json
    }

    /// Reserves the file that `flag` names, so that a bad path is refused before the work. It
    /// holds no file, so a run that is killed leaves none.
    pub fn claim(&mut self, flag: &str, path: &Path) -> Result<()> {
        self.claim_unless_used(flag, path, None)
    }

    /// The same for a file that replaces none without `--force`.
    pub fn claim_new(&mut self, flag: &str, path: &Path) -> Result<()> {
        self.claim(flag, path)?;
        check_new(path, self.force)
    }

    /// The same for `--save`, which may replace the strategy that the search starts from.
    pub fn claim_search_result(&mut self, path: &Path) -> Result<()> {
        check_new(path, self.force)?;
        self.claim_unless_used("--save", path, Some(STARTING_FILE))
    }

    /// `may_replace` is the role of an input that the file is allowed to be.
    fn claim_unless_used(
        &mut self,
        flag: &str,
        path: &Path,
        may_replace: Option<&str>,
    ) -> Result<()> {
        if is_standard_output(path) {
            return self.claim_standard_output(flag);
        }
        let mut report_files = UsedFiles::default();
        for file in self.folder.iter().flat_map(Folder::files) {
            report_files.add(file, "a file of the report");
        }
        report_files.check(path, flag, "choose another file")?;
        let is_allowed = may_replace.is_some() && self.used_files.role_of(path) == may_replace;
        if !is_allowed {
            self.used_files.check(path, flag, "choose another file")?;
        }
        self.used_files.add(path, &format!("the {flag} file"));
        Staged::check(path).map_err(Failure::bad_path)
    }

    fn claim_standard_output(&mut self, flag: &str) -> Result<()> {
        if self.format != Format::Table {
            return Err(Failure::refused(
                format!("{flag} and the results would both write to standard output"),
                format!("give {flag} a file of its own"),
            ));
        }
        self.output_is_taken = true;
        Ok(())
    }

    /// Claims and opens a file whose rows are written as they come.
    pub fn open_rows(&mut self, flag: &str, kind: OutputKind, path: &Path) -> Result<Staged> {
        self.claim(flag, path)?;
        kind.check(path, self.force)?;
        stage(path).map_err(Failure::bad_path)
    }

    /// Writes a file that has been claimed. Without `--force`, one that is already there stays.
    pub fn save_new(&mut self, path: &Path, bytes: &[u8]) {
        self.save(path, bytes, self.force);
    }

    /// Writes a file that has been claimed, in the place of any that is there.
    pub fn save_over(&mut self, path: &Path, bytes: &[u8]) {
        self.save(path, bytes, true);
    }

    fn save(&mut self, path: &Path, bytes: &[u8], replace: bool) {
        if let Err(fault) = write_whole(path, bytes, replace) {
            self.hold_fault(fault);
        } else if !is_standard_output(path) {
            note(&format!("Saved {}", shown(path)));
        }
    }

    /// Keeps a fault until the results have been printed.
    pub fn hold_fault(&mut self, fault: FileFault) {
        self.fault = Some(fault);
    }

    /// Ends a delivery with the fault that has been held, if there is one.
    pub fn finish(self) -> Result<()> {
        match self.fault {
            Some(fault) => Err(fault.into()),
            None => Ok(()),
        }
    }

    /// Writes the report and prints it. Each happens whatever becomes of the other.
    pub fn send(
        mut self,
        report: Report<'_>,
        run: &RunRecord,
        drawn_seed: Option<u64>,
    ) -> Result<()> {
        let report = &match self.title.take() {
            Some(title) => report.retitled(title),
            None => report,
        };
        let figures =
            if self.needs_figures() { report.figures() } else { Some(Figures::default()) };
        let mut place = None;
        if let Some(figures) = &figures {
            place = self.write_folder(report, figures, run);
        }
        signals::allow_second_ctrl_c();

        let has_figures = figures.is_some();
        let printed = match self.format {
            Format::Table => self.print_summary(report, place.as_deref()),
            Format::Json => print(report.to_json(&figures.unwrap_or_default(), run)),
            Format::Csv => print(report.to_csv()),
        };
        // A summary has both of these in it.
        if printed.is_ok() && self.format != Format::Table {
            if let Some(seed) = drawn_seed {
                note(&format!("Seed: {seed}"));
            }
            if let Some(place) = &place {
                note(place);
            }
        }
        if !has_figures {
            return Err(Failure::failed(
                "the system allows no thread for polars, so only the first table was made",
                "raise the limit on processes by one more than --threads, or add --no-report",
            ));
        }
        self.finish()?;
        printed
    }

    /// Gives the line that says where the report is, if one was written.
    fn write_folder(
        &mut self,
        report: &Report<'_>,
        figures: &Figures,
        run: &RunRecord,
    ) -> Option<String> {
        let folder = self.folder.as_ref()?;
        let files = report.to_files(figures, run, self.scale);
        let in_use = |path: &Path| self.used_files.role_of(path).is_some();
        match folder.write(&files, &in_use) {
            Ok(()) => Some(format!("Report: {}", shown(folder.path()))),
            Err(fault) => {
                // An earlier fault is the one to tell.
                self.fault.get_or_insert(fault);
                None
            }
        }
    }

    fn print_summary(&self, report: &Report<'_>, place: Option<&str>) -> Result<()> {
        let mut summary = report.to_text();
        if let Some(place) = place {
            summary += &format!("\n{place}\n");
        }
        if self.output_is_taken {
            note(summary.trim_end());
            return Ok(());
        }
        print(summary)
    }
}

/// For a command whose main table is polars' work too.
pub(super) fn check_thread_for_polars() -> Result<()> {
    if polars_has_a_thread() {
        return Ok(());
    }
    Err(Failure::failed(
        "the system allows no thread for polars, which makes all of this command's tables",
        "raise the limit on processes by one more than --threads",
    ))
}

fn stage(path: &Path) -> Result<Staged, FileFault> {
    if is_standard_output(path) { Ok(Staged::standard_output()) } else { Staged::chosen(path) }
}

fn write_whole(path: &Path, bytes: &[u8], replace: bool) -> Result<(), FileFault> {
    let mut file = stage(path)?;
    file.append(|out| out.write_all(bytes))?;
    file.finish(replace)
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
