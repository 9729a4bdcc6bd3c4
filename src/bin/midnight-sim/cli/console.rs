//! Writing to standard output and standard error, around the progress bar.

use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use indicatif::ProgressBar;

use crate::failure::Result;
use crate::report::FileFault;
use crate::report::screen::printable_lines;

/// There is one standard error, so there is one bar.
pub(super) static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

/// Takes the bar away for good.
pub(super) fn remove_bar() {
    BAR.finish_and_clear();
}

/// Writes a line to standard error, in colour only where that is wanted.
pub(super) fn note(text: &str) {
    // There is nowhere left to report a failure here.
    let _ = BAR.suspend(|| writeln!(anstream::stderr(), "{text}"));
}

/// Writes to standard output. A file or pipe gets the bytes as they are, and a terminal nothing
/// that could steer it.
pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    remove_bar();
    write_out(bytes.as_ref()).map_err(FileFault::at("standard output".as_ref()))?;
    Ok(())
}

fn write_out(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        let text = printable_lines(&String::from_utf8_lossy(bytes));
        out.write_all(text.as_bytes())?;
    } else {
        out.write_all(bytes)?;
    }
    out.flush()
}
