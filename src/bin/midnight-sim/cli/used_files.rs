//! Who uses which file, so that no output can destroy an input or another output.
//!
//! Only paths are kept. Windows cannot rename over a file that is open, so a file is opened just
//! for as long as it takes to compare it.

use std::path::{Component, Path, PathBuf};

use same_file::{Handle, is_same_file};

use crate::failure::{Failure, Result};

/// The role of the strategy that a search starts from: the one input that `--save` may replace.
pub(super) const STARTING_FILE: &str = "the strategy being tuned";

/// The names that standard output goes by.
const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

/// The files that a run reads or writes, and any that standard output and standard error go to.
#[derive(Default)]
pub(super) struct UsedFiles {
    files: Vec<UsedFile>,
}

struct UsedFile {
    place: PathBuf,
    /// As in "the strategy".
    role: String,
}

impl UsedFiles {
    pub fn add(&mut self, path: &Path, role: &str) {
        self.files.push(UsedFile { place: resolved(path), role: role.to_owned() });
    }

    /// What the run already uses this file as.
    pub fn role_of(&self, path: &Path) -> Option<&str> {
        if is_fed_by(path, Handle::stdout) {
            return Some("standard output");
        }
        if is_fed_by(path, Handle::stderr) {
            return Some("standard error");
        }
        let place = resolved(path);
        let used = self.files.iter().find(|used| is_one_file(&used.place, &place))?;
        Some(&used.role)
    }

    /// Refuses to let `writer` write a file that is in use.
    pub fn check(&self, path: &Path, writer: &str, fix: &str) -> Result<()> {
        let Some(role) = self.role_of(path) else { return Ok(()) };
        Err(Failure::refused(format!("{writer} would replace {role}, {}", path.display()), fix))
    }
}

/// Whether writing to `path` is writing to standard output.
pub(super) fn is_standard_output(path: &Path) -> bool {
    STANDARD_OUTPUT.iter().any(|name| path == Path::new(name)) || is_fed_by(path, Handle::stdout)
}

/// Only plain files are opened, since opening a pipe would wait for its other end.
fn is_fed_by(path: &Path, stream: fn() -> std::io::Result<Handle>) -> bool {
    if !path.is_file() {
        return false;
    }
    match (Handle::from_path(path), stream()) {
        (Ok(file), Ok(stream)) => file == stream,
        _ => false,
    }
}

/// Whether two resolved paths are one file, or will be once it is written.
fn is_one_file(a: &Path, b: &Path) -> bool {
    a == b
        || (a.is_file() && b.is_file() && is_same_file(a, b).unwrap_or(false))
        || folder_deciding_case(a, b).is_some_and(ignores_case)
}

/// For paths that differ only in case or Unicode form: the nearest folder that holds them both.
fn folder_deciding_case<'a>(a: &'a Path, b: &Path) -> Option<&'a Path> {
    if !caseless::canonical_caseless_match_str(&a.to_string_lossy(), &b.to_string_lossy()) {
        return None;
    }
    a.ancestors().find(|folder| b.starts_with(folder) && folder.is_dir())
}

/// It is up to each disk, and on some to each folder, so the only way to know is to try.
fn ignores_case(folder: &Path) -> bool {
    let Ok(trial) = tempfile::Builder::new().prefix(".midnight-sim-").tempfile_in(folder) else {
        return cfg!(any(windows, target_os = "macos"));
    };
    let name = trial.path().file_name().unwrap_or_default();
    folder.join(name.to_ascii_uppercase()).exists()
}

/// The path with its links and dots followed, whether or not it exists yet.
fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut place = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            place.pop();
        } else {
            place.push(part);
        }
        place = place.canonicalize().unwrap_or(place);
    }
    place
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_case_are_one_file_just_where_the_disk_makes_them_so() {
        let folder = tempfile::tempdir().unwrap();
        let report = folder.path().join("out/résumé.csv");
        let raw = folder.path().join("OUT/RÉSUMÉ.csv");
        assert_eq!(folder_deciding_case(&report, &raw), Some(folder.path()));
        assert_eq!(folder_deciding_case(&report, &folder.path().join("out/resume.csv")), None);

        let mut used = UsedFiles::default();
        used.add(&report, "a file of the report");
        let is_refused = used.role_of(&raw).is_some();
        std::fs::create_dir(folder.path().join("out")).unwrap();
        std::fs::write(&report, "").unwrap();
        assert_eq!(is_refused, raw.exists());
    }
}
