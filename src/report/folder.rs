//! The folder that a report goes into.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{FileFault, Staged};

const DEFAULT_PARENT: &str = "reports";
/// Keeps the line that names the folder within 80 columns.
const LONGEST_NAME: usize = 44;

/// A folder that exists. One made for a report that never came is removed again.
pub(crate) struct Folder {
    path: PathBuf,
    is_new: bool,
}

impl Folder {
    pub fn at(path: &Path) -> Result<Self, FileFault> {
        let is_new = !path.exists();
        if !is_new && !path.is_dir() {
            return Err(FileFault::at(path)(ErrorKind::NotADirectory.into()));
        }
        fs::create_dir_all(path).map_err(FileFault::at(path))?;
        Ok(Self { path: path.to_owned(), is_new })
    }

    /// A folder of its own under `reports/`, named after the run and the time.
    pub fn fresh(command: &str, strategies: &[String]) -> Result<Self, FileFault> {
        let parent = Path::new(DEFAULT_PARENT);
        fs::create_dir_all(parent).map_err(FileFault::at(parent))?;
        let name = format!(
            "{}-{}",
            slug(command, strategies),
            jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S")
        );
        let (mut path, mut copy) = (parent.join(&name), 1);
        loop {
            match fs::create_dir(&path) {
                Ok(()) => return Ok(Self { path, is_new: true }),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => copy += 1,
                Err(cause) => return Err(FileFault { path, cause }),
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

    /// Replaces nothing until every file is written, so a fault leaves an earlier report whole.
    pub fn write(&self, files: &[(String, Vec<u8>)]) -> Result<(), FileFault> {
        let stage = |(name, bytes): &(String, Vec<u8>)| {
            let mut file = Staged::new(&self.path.join(name))?;
            file.append(|out| out.write_all(bytes)).map(|()| file)
        };
        let staged = files.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
        // Where folders can be locked, two runs cannot leave half a report each.
        let _lock = File::open(&self.path).and_then(|folder| folder.lock().map(|()| folder));
        staged.into_iter().try_for_each(|file| file.finish(true))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if self.is_new {
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(&self.path);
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
    fn names_cannot_steer_or_stretch_the_folder() {
        let names = ["../../up/bot.keep:a=1".to_owned(), "..".to_owned(), "x".repeat(300)];
        assert_eq!(slug("race", &names), format!("race-bot-a-1-vs-vs-{}", "x".repeat(25)));
    }
}
