//! The person's finished turns, kept for their review and added to the `--log` file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::cli::used_files::is_standard_output;
use crate::failure::{Failure, Result};
use crate::report::FileFault;

pub(super) struct Diary {
    /// A whole log of this sitting.
    pub csv: String,
    /// With what must be written before the next row: a header, or a missing line end.
    file: Option<(PathBuf, File, String)>,
}

impl Diary {
    pub fn new(header: &str, path: Option<&Path>) -> Result<Self> {
        Ok(Self {
            csv: format!("{header}\n"),
            file: path.map(|path| open(path, header)).transpose()?,
        })
    }

    /// The row is in the file before play goes on, so that no way of quitting can lose it.
    pub fn add(&mut self, row: &str) -> Result<()> {
        self.csv += row;
        let Some((path, file, lead)) = &mut self.file else { return Ok(()) };
        let length = file.metadata().map_err(FileFault::at(path))?.len();
        let written = file.write_all((std::mem::take(lead) + row).as_bytes());
        // Half a row would spoil the next one.
        Ok(written.inspect_err(|_| drop(file.set_len(length))).map_err(FileFault::at(path))?)
    }
}

fn open(path: &Path, header: &str) -> Result<(PathBuf, File, String)> {
    if is_standard_output(path) || (path.exists() && !path.is_file()) {
        return Err(Failure::refused(
            format!("--log cannot add to {}", path.display()),
            "give the path of a CSV file",
        ));
    }
    let read = || -> io::Result<_> {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        let (mut file, mut start, mut end) =
            (File::options().read(true).append(true).create(true).open(path)?, Vec::new(), *b"\n");
        if (&file).take(256).read_to_end(&mut start)? > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut end)?;
        }
        Ok((file, String::from_utf8_lossy(&start).into_owned(), end))
    };
    let (file, start, end) =
        read().map_err(|cause| Failure::bad_path(FileFault::at(path)(cause)))?;
    let lead = match start.trim_start_matches('\u{feff}').lines().next() {
        None => format!("{header}\n"),
        Some(first) if first == header => if end == *b"\n" { "" } else { "\n" }.to_owned(),
        Some(_) => {
            let problem = format!(
                "{} does not begin with {header}, so new rows would not fit it",
                path.display()
            );
            return Err(Failure::refused(
                problem,
                "log to a new file; `review` reads several at once",
            ));
        }
    };
    Ok((path.to_owned(), file, lead))
}
