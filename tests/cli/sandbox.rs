//! An empty folder to run the binary in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;

pub struct Sandbox {
    folder: tempfile::TempDir,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

/// Printed text on one line, so that a sentence is found wherever it wraps.
pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A column of one of the JSON tables.
pub fn column(table: &Value, name: &str) -> Vec<f64> {
    table.as_array().unwrap().iter().map(|row| row[name].as_f64().unwrap()).collect()
}

/// Everything but the record of the run, which has times in it.
pub fn tables(mut json: Value) -> Value {
    json.as_object_mut().unwrap().remove("run").unwrap();
    json
}

pub fn csv_rows(text: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// A shell's background jobs ignore Ctrl-C, and `nohup` a hang-up. The runs under test would
/// inherit that, but not a handler that does what the signal does by default.
#[cfg(unix)]
fn stop_ignoring_signals() {
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGHUP] {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal, always).unwrap();
    }
}

impl Sandbox {
    pub fn new() -> Self {
        #[cfg(unix)]
        {
            static SIGNALS: std::sync::Once = std::sync::Once::new();
            SIGNALS.call_once(stop_ignoring_signals);
        }
        Self { folder: tempfile::tempdir().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        text(&fs::read(self.path(name)).unwrap())
    }

    /// Each file in a folder, by name.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap() {
            let entry = entry.unwrap();
            let name = entry.file_name().into_string().unwrap();
            files.insert(name, fs::read(entry.path()).unwrap_or_default());
        }
        files
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_midnight-sim"));
        command.args(shlex::split(line).unwrap()).current_dir(self.folder.path());
        command
            .env_remove("MIDNIGHT_SIM_KERNEL")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
    }

    /// Runs `line` after the shell has run `limits`.
    #[cfg(unix)]
    pub fn limited(&self, limits: &str, line: &str) -> Output {
        self.shell(limits, line).output().unwrap()
    }

    #[cfg(unix)]
    pub fn shell(&self, limits: &str, line: &str) -> Command {
        let script = format!("{limits}; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_midnight-sim")])
            .current_dir(self.folder.path());
        shell
    }

    #[track_caller]
    pub fn exits(&self, status: i32, line: &str) -> Output {
        self.command(line).assert().code(status).get_output().clone()
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        text(&self.exits(0, line).stdout)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --format json"))).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, because: &str) {
        let output = self.exits(2, line);
        assert!(text(&output.stderr).contains(because), "{line}: {}", text(&output.stderr));
        assert!(output.stdout.is_empty());
    }
}
