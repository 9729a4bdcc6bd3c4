//! Where results go: standard output, the report's folder, and the file that a flag names.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::flags::{Format, Output};
use super::signals;
use super::used_files::{UsedFiles, is_standard_output};
use crate::failure::{Cause, Failure, Result, note, print};
use crate::report::{Figures, FileFault, Folder, Report, ReportKind, RunRecord, Staged};
use crate::words::printable;

pub(super) struct Delivery {
    format: Format,
    scale: u32,
    folder: Option<Folder>,
    used_files: UsedFiles,
    /// Set when a named file has taken standard output, so the summary goes to standard error.
    output_is_taken: bool,
    /// Whether any file may be replaced that the run does not use.
    pub force: bool,
    /// A fault in writing waits here until the results have been printed.
    pub fault: Option<FileFault>,
}

impl Delivery {
    pub fn printed(format: Format, used_files: UsedFiles) -> Self {
        Self {
            format,
            scale: 1,
            folder: None,
            used_files,
            output_is_taken: false,
            force: false,
            fault: None,
        }
    }

    /// A path that cannot be a folder is refused. A folder that cannot be written is a warning.
    pub fn open(
        output: &Output,
        kind: ReportKind,
        strategies: &[String],
        used_files: UsedFiles,
    ) -> Result<Self> {
        let mut printed = Self {
            scale: output.scale,
            force: output.force,
            ..Self::printed(output.printing.format, used_files)
        };
        if output.no_report {
            return Ok(printed);
        }
        let in_folder =
            |folder: &PathBuf| kind.file_names().map(|name| folder.join(name)).collect();
        let paths: Vec<PathBuf> = output.out.as_ref().map_or_else(Vec::new, in_folder);
        for path in &paths {
            printed.used_files.check(path, "the report", "choose another folder with --out")?;
        }
        let folder = match output.out.as_deref().map(Folder::at) {
            Some(Err(fault)) if fault.cause.kind() != ErrorKind::StorageFull => {
                return Err(Failure::bad_path(fault));
            }
            Some(folder) => folder,
            None => Folder::fresh(kind.command(), strategies),
        };
        if let Ok(folder) = &folder
            && !output.force
            && let Some(path) = folder.file_in_the_way(kind)
        {
            return Err(Failure::refused(
                format!(
                    "{} is no part of an earlier report, and this one uses its name",
                    path.display()
                ),
                "add --force to give it up, or choose another folder with --out",
            ));
        }
        match folder.and_then(|folder| folder.check_writable().map(|()| folder)) {
            Ok(folder) => printed.folder = Some(folder.for_files(paths)),
            Err(fault) => {
                let fault_text = printable(&fault.to_string());
                note(&format!("warning: {fault_text}; the results will only be printed"));
                printed.fault = Some(fault);
            }
        }
        Ok(printed)
    }

    /// The report's folder, if there will be one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(Folder::path)
    }

    /// Reserves the file that `flag` names. `may_replace` is an input that it is allowed to be.
    pub fn claim(&mut self, flag: &str, path: &Path, may_replace: Option<&str>) -> Result<()> {
        if is_standard_output(path) {
            self.output_is_taken = true;
            return match self.format {
                Format::Table => Ok(()),
                Format::Json | Format::Csv => Err(Failure::refused(
                    format!("{flag} and the results would both write to standard output"),
                    format!("give {flag} a file of its own"),
                )),
            };
        }
        let mut report = UsedFiles::default();
        self.folder
            .iter()
            .flat_map(Folder::files)
            .for_each(|file| report.add(file, "a file of the report"));
        report.check(path, flag, "choose another file")?;
        if may_replace.is_none() || self.used_files.role_of(path) != may_replace {
            self.used_files.check(path, flag, "choose another file")?;
        }
        self.used_files.add(path, &format!("the {flag} file"));
        Staged::check(path).map_err(Failure::bad_path)
    }

    /// Opens a file that has been claimed.
    pub fn stage(&self, path: &Path) -> Result<Staged, FileFault> {
        if is_standard_output(path) { Ok(Staged::standard_output()) } else { Staged::chosen(path) }
    }

    /// Writes a file that has been claimed. Unless `replace`, one that is already there stays.
    pub fn save(&mut self, path: &Path, bytes: &[u8], replace: bool) {
        let saved = self.stage(path).and_then(|mut file| {
            file.append(|out| out.write_all(bytes))?;
            file.finish(replace)
        });
        match saved {
            Ok(()) if is_standard_output(path) => {}
            Ok(()) => note(&format!("Saved {}", shown(path))),
            Err(fault) => self.fault = Some(fault),
        }
    }

    /// Writes the report and prints it. Each happens whatever becomes of the other.
    pub fn send(self, report: &Report<'_>, run: &RunRecord, seed_was_drawn: bool) -> Result<()> {
        let in_use = |path: &Path| self.used_files.role_of(path).is_some();
        let is_wanted = self.folder.is_some() || self.format == Format::Json;
        let figures = if is_wanted { report.figures() } else { Some(Figures::default()) };
        let written = self.folder.as_ref().zip(figures.as_ref()).map(|(folder, figures)| {
            folder
                .write(&report.to_files(figures, run, self.scale), &in_use)
                .map(|()| folder.path())
        });
        signals::allow_impatience();
        let place = written.iter().flatten().map(|path| format!("Report: {}", shown(path))).next();
        let summary = || {
            report.to_text() + &place.iter().map(|place| format!("\n{place}\n")).collect::<String>()
        };
        let printed = match self.format {
            Format::Table if self.output_is_taken => {
                note(summary().trim_end());
                Ok(())
            }
            Format::Table => print(summary()),
            Format::Json => {
                print(report.to_json(figures.as_ref().unwrap_or(&Figures::default()), run))
            }
            Format::Csv => print(report.to_csv()),
        };
        if printed.is_ok() && self.format != Format::Table {
            let seed = run.seed.filter(|_| seed_was_drawn).map(|seed| format!("Seed: {seed}"));
            seed.into_iter().chain(place).for_each(|line| note(&line));
        }
        if figures.is_none() {
            let problem =
                "the system allows no thread for polars, so only the first table was made";
            let fix = "raise the limit on processes by one more than --threads, or add --no-report";
            return Err(Failure::Failed(Cause::Own { problem: problem.into(), fix: fix.into() }));
        }
        self.fault.or(written.and_then(Result::err)).map_or(printed, |fault| Err(fault.into()))
    }
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
