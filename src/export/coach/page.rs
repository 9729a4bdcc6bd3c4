//! Putting the page's files and its data into one.
//!
//! The scripts are ES modules, so that tools can check them. A page of one file can import nothing,
//! so here they follow one another in one scope, and no two may declare the same name.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use crate::export::{ADVICE, RUNTIME};

const FRAME: &str = include_str!("app/index.html");
const STYLE: &str = include_str!("app/style.css");
/// What the page takes from a module, in whose scope this runs.
const ENGINE: &str = include_str!("../js/engine.js");

/// Each comes after those that it imports.
const SCRIPTS: &[&str] = &[
    include_str!("app/house.js"),
    include_str!("app/play/words.js"),
    include_str!("app/play/names.js"),
    include_str!("app/play/heats.js"),
    include_str!("app/play/contest.js"),
    include_str!("app/play/turn.js"),
    include_str!("app/play/game.js"),
    include_str!("app/play/grading.js"),
    include_str!("app/play/money.js"),
    include_str!("app/play/log.js"),
    include_str!("app/view/dom.js"),
    include_str!("app/view/later.js"),
    include_str!("app/view/stored.js"),
    include_str!("app/view/controls.js"),
    include_str!("app/view/dice.js"),
    include_str!("app/view/dock.js"),
    include_str!("app/view/keeps.js"),
    include_str!("app/view/board.js"),
    include_str!("app/view/downloads.js"),
    include_str!("app/advice/question.js"),
    include_str!("app/advice/screen.js"),
    include_str!("app/practice/sitting.js"),
    include_str!("app/practice/reports.js"),
    include_str!("app/practice/screen.js"),
    include_str!("app/score/night.js"),
    include_str!("app/score/entries.js"),
    include_str!("app/score/pads.js"),
    include_str!("app/score/people.js"),
    include_str!("app/score/ledger.js"),
    include_str!("app/score/screen.js"),
    include_str!("app/screens.js"),
    include_str!("app/keyboard.js"),
    include_str!("app/main.js"),
];

pub(super) fn html(data: &Value) -> String {
    let runtime = joined(&[RUNTIME, &[ADVICE, ENGINE]].concat());
    let script = format!(
        "const PACKED_HOUSE = \"{}\";\nfunction engineFor(DATA) {{\n{runtime}return ENGINE;\n}}\n{}",
        packed(data),
        joined(SCRIPTS)
    );
    FRAME.replace("/* style */", &joined(&[STYLE])).replace("/* script */", &script)
}

/// Users' text is all in the data, so in this form it cannot be taken for HTML.
fn packed(data: &Value) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    let bytes = packer.write_all(data.to_string().as_bytes()).and_then(|()| packer.finish());
    BASE64_STANDARD.encode(bytes.expect("writing to memory cannot fail"))
}

/// Without imports and exports, and to save room without indents and lines of comment.
pub(super) fn joined(files: &[&str]) -> String {
    let mut text = String::new();
    let mut is_in_import = false;
    for line in files.iter().flat_map(|file| file.lines()).map(str::trim) {
        if is_in_import || line.starts_with("import ") {
            is_in_import = !line.ends_with(';');
        } else if !line.is_empty() && !is_comment(line) {
            text += line.strip_prefix("export ").unwrap_or(line);
            text.push('\n');
        }
    }
    text
}

fn is_comment(line: &str) -> bool {
    // A type's cast opens with a comment, and has code after it.
    let is_cast = line.starts_with("/*") && line.contains("*/") && !line.ends_with("*/");
    let opens_as_one = ["//", "/*", "* ", "*/"].iter().any(|start| line.starts_with(start));
    line == "*" || (opens_as_one && !is_cast)
}
