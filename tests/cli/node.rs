//! Running an exported module under Node. Without Node a test says nothing, except in CI.

use std::process::{Command, Output};

use crate::sandbox::{Sandbox, repository, text};

/// Runs a script of the repository on the sandbox's `bot.mjs`.
#[track_caller]
pub fn run_on_bot(sandbox: &Sandbox, script: &str, argument: &str) -> Option<Output> {
    let mut node = Command::new("node");
    node.arg(repository(script)).args(["bot.mjs", argument]).current_dir(sandbox.path(""));
    let ran = node.output();
    assert!(ran.is_ok() || std::env::var_os("CI").is_none(), "CI needs Node");
    let ran = ran.ok()?;
    assert_eq!(text(&ran.stderr), "");
    Some(ran)
}

/// Whether `bot.mjs` passes `tests.json`.
#[track_caller]
pub fn passes(sandbox: &Sandbox) -> Option<bool> {
    Some(run_on_bot(sandbox, "examples/check_port.mjs", "tests.json")?.status.success())
}
