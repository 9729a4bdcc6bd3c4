//! The folder that a report goes into.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::staged::is_protected;
use super::{FileFault, ReportKind, RunRecord, Staged};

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
        let name = format!(
            "{}-{}",
            slug(command, strategies),
            jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S")
        );
        let (mut path, mut copy) = (parent.join(&name), 1);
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
        files: &[(String, Vec<u8>)],
        in_use: &dyn Fn(&Path) -> bool,
    ) -> Result<(), FileFault> {
        let stage = |(name, bytes): &(String, Vec<u8>)| {
            let mut file = Staged::new(&self.path.join(name))?;
            file.append(|out| out.write_all(bytes)).map(|()| file)
        };
        let staged = files.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
        let _lock = self.lock();
        let stale = self
            .earlier_report()
            .into_iter()
            .flat_map(ReportKind::figure_names)
            .filter(|name| files.iter().all(|file| file.0 != *name));
        let stale = stale.map(|name| self.path.join(name));
        let stale = stale.filter(|path| path.is_file() && !in_use(path) && !is_protected(path));
        swap(&self.path, staged, stale.collect())
    }
}

/// Moves the old files aside and the new ones in, or else leaves everything as it was.
fn swap(folder: &Path, staged: Vec<Staged>, stale: Vec<PathBuf>) -> Result<(), FileFault> {
    let old = staged.iter().map(|file| file.path().to_owned()).chain(stale);
    let old: Vec<PathBuf> = old.filter(|path| path.symlink_metadata().is_ok()).collect();
    let shelf = tempfile::Builder::new().prefix(".midnight-sim-").tempdir_in(folder);
    let shelf = shelf.map_err(FileFault::at(folder))?;
    let shelved = |path: &Path| shelf.path().join(path.file_name().unwrap_or_default());
    let (mut moved, mut placed) = (Vec::new(), Vec::new());
    let swapped = (|| {
        for path in &old {
            fs::rename(path, shelved(path)).map_err(FileFault::at(path))?;
            moved.push(path);
        }
        staged.into_iter().try_for_each(|file| {
            let path = file.path().to_owned();
            file.finish(true).map(|()| placed.push(path))
        })
    })();
    let Err(fault) = swapped else { return Ok(()) };
    let removed = placed.iter().map(fs::remove_file);
    let restored = moved.iter().map(|path| fs::rename(shelved(path), path));
    let failures = removed.chain(restored).filter(Result::is_err).count();
    Err(FileFault { earlier_in: (failures > 0).then(|| shelf.keep()), ..fault })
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
        ["a.csv", "stale.csv"].iter().for_each(|name| fs::write(path(name), "old").unwrap());
        fs::create_dir(path("gone")).unwrap();
        let staged =
            ["a.csv", "new.csv", "gone/c.csv"].map(|name| Staged::new(&path(name)).unwrap());
        fs::remove_dir_all(path("gone")).unwrap();
        let fault = swap(folder.path(), staged.into(), vec![path("stale.csv")]).unwrap_err();
        assert!(fault.fix().ends_with("earlier files are unchanged"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        assert_eq!(["a.csv", "stale.csv"].map(|name| fs::read(path(name)).unwrap()), [b"old"; 2]);
    }

    #[test]
    fn names_cannot_steer_or_stretch_the_folder() {
        let names = ["../../up/bot.keep:a=1".to_owned(), "..".to_owned(), "x".repeat(300)];
        assert_eq!(slug("race", &names), format!("race-bot-a-1-vs-vs-{}", "x".repeat(25)));
    }
}
