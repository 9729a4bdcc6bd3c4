//! Where results go: standard output, the report's folder and `--save`.

use std::io::ErrorKind;
use std::path::Path;

use super::failure::{Failure, note, print};
use super::flags::{Format, Output, Saving};
use crate::error::Result;
use crate::report::{FileFault, Folder, Report, RunRecord, Staged};
use crate::words::printable;

pub(super) struct Delivery {
    format: Format,
    folder: Option<Folder>,
    /// A fault in writing waits here until the results have been printed.
    pub fault: Option<FileFault>,
}

impl Delivery {
    pub fn printed(format: Format) -> Self {
        Self { format, folder: None, fault: None }
    }

    /// A path that cannot be a folder is refused. A folder that cannot be written is a warning.
    pub fn open(output: &Output, command: &str, strategies: &[String]) -> Result<Self> {
        let printed = Self::printed(output.printing.format);
        if output.no_report {
            return Ok(printed);
        }
        let folder = match output.out.as_deref().map(Folder::at) {
            Some(Err(fault)) if fault.cause.kind() != ErrorKind::StorageFull => {
                return Err(fault.into());
            }
            Some(folder) => folder,
            None => Folder::fresh(command, strategies),
        };
        Ok(match folder.and_then(|folder| folder.check_writable().map(|()| folder)) {
            Ok(folder) => Self { folder: Some(folder), ..printed },
            Err(fault) => {
                let fault_text = printable(&fault.to_string());
                note(&format!("warning: {fault_text}; the results will only be printed"));
                Self { fault: Some(fault), ..printed }
            }
        })
    }

    /// Writes the `--save` file, if there is one.
    pub fn save(&mut self, saving: &Saving, bytes: &[u8]) {
        let Some(path) = &saving.save else { return };
        let saved = Staged::chosen(path).and_then(|mut file| {
            file.append(|out| out.write_all(bytes))?;
            file.finish(saving.force)
        });
        match saved {
            Ok(()) => note(&format!("Saved {}", shown(path))),
            Err(fault) => self.fault = Some(fault),
        }
    }

    /// Writes the report and prints it. Each happens whatever becomes of the other.
    pub fn send(
        self,
        report: &Report,
        run: &RunRecord,
        seed_was_drawn: bool,
    ) -> Result<(), Failure> {
        let written = self
            .folder
            .as_ref()
            .map(|folder| folder.write(&report.to_files(run)).map(|()| folder.path()));
        let place = written.iter().flatten().map(|path| format!("Report: {}", shown(path))).next();
        let printed = match self.format {
            Format::Table => print(
                report.to_text()
                    + &place.iter().map(|place| format!("\n{place}\n")).collect::<String>(),
            ),
            Format::Json => print(report.to_json(run)),
            Format::Csv => print(report.to_csv()),
        };
        if printed.is_ok() && self.format != Format::Table {
            let seed = run.seed.filter(|_| seed_was_drawn).map(|seed| format!("Seed: {seed}"));
            seed.into_iter().chain(place).for_each(|line| note(&line));
        }
        self.fault.or(written.and_then(Result::err)).map_or(printed, |fault| Err(fault.into()))
    }
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
