//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file or folder that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub(crate) struct FileFault {
    pub path: PathBuf,
    pub cause: io::Error,
    /// Where the files of an earlier report are, if they could not all be put back.
    pub earlier_in: Option<PathBuf>,
}

impl FileFault {
    /// For `map_err`.
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause, earlier_in: None }
    }

    pub fn fix(&self) -> String {
        let fix = match self.cause.kind() {
            io::ErrorKind::StorageFull
            | io::ErrorKind::QuotaExceeded
            | io::ErrorKind::FileTooLarge => "free some space, or choose another place",
            _ => "choose a path that you can write to",
        };
        match &self.earlier_in {
            None => format!("{fix}; earlier files are unchanged"),
            Some(shelf) => format!(
                "{fix}; the report is now mixed, and the rest of the earlier one is in {}",
                shelf.display()
            ),
        }
    }
}

/// A file being written beside its destination. Dropping it leaves nothing behind.
pub(crate) struct Staged {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Beside(NamedTempFile),
    /// A pipe or device cannot be replaced, so it is written in place.
    Stream(Box<dyn Write + Send>),
}

impl Staged {
    /// For a path that the user chose: it follows links, and makes the folder if need be.
    pub fn chosen(path: &Path) -> Result<Self, FileFault> {
        if is_stream(path) {
            let stream = File::options().append(true).open(path).map_err(FileFault::at(path))?;
            return Ok(Self { path: path.to_owned(), sink: Sink::Stream(Box::new(stream)) });
        }
        let path = if path.is_symlink() {
            path.canonicalize().map_err(FileFault::at(path))?
        } else {
            path.to_owned()
        };
        fs::create_dir_all(folder_of(&path)).map_err(FileFault::at(&path))?;
        Self::new(&path)
    }

    pub fn standard_output() -> Self {
        Self { path: "standard output".into(), sink: Sink::Stream(Box::new(io::stdout())) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `chosen` would work. A pipe is not tried, since closing it would end its reader.
    pub fn check(path: &Path) -> Result<(), FileFault> {
        if is_stream(path) { Ok(()) } else { Self::chosen(path).map(drop) }
    }

    pub fn new(path: &Path) -> Result<Self, FileFault> {
        let fault = FileFault::at(path);
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(fault(io::ErrorKind::IsADirectory.into()));
        }
        // Replacing a file takes no right to write it, so that right is checked here.
        if is_protected(path) {
            return Err(fault(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "it is write-protected",
            )));
        }
        // Made by hand, because temporary files are otherwise private to their owner.
        let file = tempfile::Builder::new()
            .prefix(".midnight-sim-")
            .make_in(folder_of(path), |path| File::create_new(path))
            .map_err(&fault)?;
        match fs::metadata(path) {
            Ok(earlier) => {
                // Not every file system has permissions.
                let _ = file.as_file().set_permissions(earlier.permissions());
            }
            Err(cause) if cause.kind() == io::ErrorKind::InvalidFilename => {
                return Err(fault(cause));
            }
            Err(_) => {}
        }
        Ok(Self { path: path.to_owned(), sink: Sink::Beside(file) })
    }

    /// Lets `write` add to the file.
    pub fn append(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileFault> {
        let file: &mut dyn Write = match &mut self.sink {
            Sink::Beside(file) => file.as_file_mut(),
            Sink::Stream(file) => file,
        };
        write(file).and_then(|()| file.flush()).map_err(FileFault::at(&self.path))
    }

    /// Moves the file into place. Unless `replace`, a file that is already there stays.
    pub fn finish(self, replace: bool) -> Result<(), FileFault> {
        let Sink::Beside(file) = self.sink else { return Ok(()) };
        let moved =
            if replace { file.persist(&self.path) } else { file.persist_noclobber(&self.path) };
        moved.map(drop).map_err(|unmoved| FileFault::at(&self.path)(unmoved.error))
    }
}

/// Whether there is a file here that is marked read-only, or that this user may not write.
pub(super) fn is_protected(path: &Path) -> bool {
    let Ok(found) = fs::metadata(path) else { return false };
    if !found.is_file() {
        return false;
    }
    let is_refusal = |cause: io::Error| cause.kind() == io::ErrorKind::PermissionDenied;
    found.permissions().readonly() || File::options().append(true).open(path).is_err_and(is_refusal)
}

fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` may be a link to a plain file, which the shell has open.
    let is_open_file = cfg!(unix) && path.starts_with("/dev") && path.is_symlink();
    is_open_file || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
