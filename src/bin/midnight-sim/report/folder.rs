//! The folder that a report goes into.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::content::NamedFile;
use super::kind::ReportKind;
use super::run_record::RunRecord;
use super::staged::{FileFault, Staged, is_protected};

const DEFAULT_PARENT: &str = "reports";
/// Keeps the line that names the folder within 80 columns.
const LONGEST_NAME: usize = 44;

/// A folder that exists. One made for a report that never came is removed again.
pub(crate) struct Folder {
    path: PathBuf,
    /// The folders that were made for it, innermost first.
    made: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Folder {
    pub fn at(path: &Path) -> Result<Self, FileFault> {
        if path.exists() && !path.is_dir() {
            return Err(FileFault::at(path)(ErrorKind::NotADirectory.into()));
        }
        let made =
            path.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        fs::create_dir_all(path).map_err(FileFault::at(path))?;
        Ok(Self { path: path.to_owned(), made, files: Vec::new() })
    }

    /// The same folder, knowing the files that it will hold.
    pub fn for_files(mut self, files: Vec<PathBuf>) -> Self {
        self.files = files;
        self
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// A folder of its own under `reports/`, named after the run and the time.
    pub fn fresh(command: &str, strategies: &[String]) -> Result<Self, FileFault> {
        let parent = Path::new(DEFAULT_PARENT);
        let mut folder = Self::at(parent)?;
        let now = jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S");
        let name = format!("{}-{now}", slug(command, strategies));
        let mut path = parent.join(&name);
        let mut copy = 1;
        loop {
            match fs::create_dir(&path) {
                Ok(()) => {
                    folder.made.insert(0, path.clone());
                    folder.path = path;
                    return Ok(folder);
                }
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => copy += 1,
                Err(cause) => return Err(FileFault::at(&path)(cause)),
            }
            path = parent.join(format!("{name}-{copy}"));
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn check_writable(&self) -> Result<(), FileFault> {
        Staged::new(&self.path.join("run.json")).map(drop)
    }

    /// A file that has one of this report's names, and that no earlier report left here.
    pub fn file_in_the_way(&self, kind: ReportKind) -> Option<PathBuf> {
        let _lock = self.lock();
        let left_here: Vec<String> = match self.earlier_report() {
            // The result of a search outlives the reports that follow it.
            Some(earlier) => earlier.file_names().chain(kind.found_names()).collect(),
            None => Vec::new(),
        };
        let names = kind.file_names().filter(|name| !left_here.contains(name));
        names.map(|name| self.path.join(name)).find(|path| path.is_file())
    }

    fn earlier_report(&self) -> Option<ReportKind> {
        ReportKind::of_command(&RunRecord::command_in(&self.path)?)
    }

    /// Where folders can be locked, no run sees or leaves half of another's report.
    fn lock(&self) -> Option<File> {
        File::open(&self.path).ok().filter(|folder| folder.lock().is_ok())
    }

    /// Puts `files` in place of any earlier report, but removes nothing that is `in_use`. Nothing
    /// moves until every file is written, and a fault after that puts the earlier report back.
    pub fn write(
        &self,
        files: &[NamedFile],
        in_use: &dyn Fn(&Path) -> bool,
    ) -> Result<(), FileFault> {
        let mut staged = Vec::new();
        for file in files {
            let mut beside = Staged::new(&self.path.join(&file.name))?;
            beside.append(|out| out.write_all(&file.bytes))?;
            staged.push(beside);
        }
        let _lock = self.lock();
        let mut stale = self.stale_paths(files);
        stale.retain(|path| path.is_file() && !in_use(path) && !is_protected(path));
        swap(&self.path, staged, stale)
    }

    /// Where an earlier report may have tables and charts that `files` do not replace.
    fn stale_paths(&self, files: &[NamedFile]) -> Vec<PathBuf> {
        let Some(earlier) = self.earlier_report() else { return Vec::new() };
        earlier
            .figure_names()
            .filter(|name| files.iter().all(|file| file.name != *name))
            .map(|name| self.path.join(name))
            .collect()
    }
}

/// Moves the old files aside and the new ones in, or else leaves everything as it was.
fn swap(folder: &Path, staged: Vec<Staged>, stale: Vec<PathBuf>) -> Result<(), FileFault> {
    let mut old: Vec<PathBuf> = staged.iter().map(|file| file.path().to_owned()).collect();
    old.extend(stale);
    old.retain(|path| path.symlink_metadata().is_ok());

    let mut moves = Moves::in_folder(folder)?;
    let Err(mut fault) = moves.make(old, staged) else { return Ok(()) };
    if !moves.undo() {
        fault.earlier_in = Some(moves.shelf.keep());
    }
    Err(fault)
}

/// What a swap has done so far, so that it can be undone.
struct Moves {
    /// Holds the old files, which are removed with it.
    shelf: TempDir,
    /// Where the files on the shelf came from.
    shelved: Vec<PathBuf>,
    /// The new files that are in place.
    placed: Vec<PathBuf>,
}

impl Moves {
    fn in_folder(folder: &Path) -> Result<Self, FileFault> {
        let shelf = tempfile::Builder::new()
            .prefix(".midnight-sim-")
            .tempdir_in(folder)
            .map_err(FileFault::at(folder))?;
        Ok(Self { shelf, shelved: Vec::new(), placed: Vec::new() })
    }

    fn make(&mut self, old: Vec<PathBuf>, new: Vec<Staged>) -> Result<(), FileFault> {
        for path in old {
            fs::rename(&path, self.on_shelf(&path)).map_err(FileFault::at(&path))?;
            self.shelved.push(path);
        }
        for file in new {
            let path = file.path().to_owned();
            file.finish(true)?;
            self.placed.push(path);
        }
        Ok(())
    }

    /// Undoes all that it can, and says whether that was everything.
    fn undo(&self) -> bool {
        let mut is_undone = true;
        for path in &self.placed {
            is_undone &= fs::remove_file(path).is_ok();
        }
        for path in &self.shelved {
            is_undone &= fs::rename(self.on_shelf(path), path).is_ok();
        }
        is_undone
    }

    fn on_shelf(&self, path: &Path) -> PathBuf {
        self.shelf.path().join(path.file_name().unwrap_or_default())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        for folder in &self.made {
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Letters, digits and dashes only, so that no name can leave the folder.
fn slug(command: &str, strategies: &[String]) -> String {
    let names: Vec<&str> =
        strategies.iter().map(|name| name.rsplit(['/', '\\']).next().unwrap_or(name)).collect();
    let text = format!("{command} {}", names.join(" vs "))
        .to_ascii_lowercase()
        .replace(".keep", "")
        .replace(".csv", "");
    let words: Vec<&str> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut slug = words.join("-");
    slug.truncate(LONGEST_NAME);
    slug.trim_end_matches('-').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fails_midway_puts_the_earlier_report_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("a.csv"), "old").unwrap();
        fs::write(path("stale.csv"), "old").unwrap();
        fs::create_dir(path("gone")).unwrap();
        let staged =
            ["a.csv", "new.csv", "gone/c.csv"].map(|name| Staged::new(&path(name)).unwrap());
        fs::remove_dir_all(path("gone")).unwrap();
        let fault = swap(folder.path(), staged.into(), vec![path("stale.csv")]).unwrap_err();
        assert!(fault.fix().ends_with("earlier files are unchanged"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        assert_eq!(fs::read(path("a.csv")).unwrap(), b"old");
        assert_eq!(fs::read(path("stale.csv")).unwrap(), b"old");
    }

    #[test]
    fn names_cannot_steer_or_stretch_the_folder() {
        let names = ["../../up/bot.keep:a=1".to_owned(), "..".to_owned(), "x".repeat(300)];
        assert_eq!(slug("race", &names), format!("race-bot-a-1-vs-vs-{}", "x".repeat(25)));
    }
}
