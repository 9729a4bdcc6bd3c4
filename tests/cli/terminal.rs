//! `play` at a real terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use crate::sandbox::{Sandbox, csv_rows};

struct Terminal {
    keyboard_and_screen: File,
    game: Child,
}

impl Terminal {
    fn start(sandbox: &Sandbox, line: &str) -> Self {
        let ends = nix::pty::openpty(None, None).unwrap();
        let mut command = sandbox.command(line);
        command.env("TERM", "xterm").stdin(ends.slave.try_clone().unwrap()).stdout(ends.slave);
        Self { keyboard_and_screen: ends.master.into(), game: command.spawn().unwrap() }
    }

    fn read_until(&mut self, words: &str) -> String {
        let mut shown = Vec::new();
        while !shown.ends_with(words.as_bytes()) {
            let mut byte = [0];
            self.keyboard_and_screen.read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
        String::from_utf8(shown).unwrap()
    }

    fn answer(&mut self, keys: &str) {
        self.read_until("keep> ");
        self.keyboard_and_screen.write_all(keys.as_bytes()).unwrap();
    }
}

#[test]
fn the_arrow_keys_edit_and_recall_an_answer_and_ctrl_c_loses_no_turn() {
    const LEFT: &str = "\x1b[D";
    const UP: &str = "\x1b[A";
    const CTRL_C: &str = "\x03";
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --seed 1 --ties split --log mine.csv");
    for keys in [format!("ll{LEFT}{LEFT}a\r"), format!("{UP}\r")] {
        terminal.answer(&keys);
        let shown = terminal.read_until(".\r\n");
        assert!(!shown.contains("no die shows"), "{shown}");
        terminal.read_until("Your net is");
    }
    terminal.answer(CTRL_C);
    assert_eq!(terminal.game.wait().unwrap().signal(), Some(2));
    assert_eq!(csv_rows(&sandbox.read("mine.csv")).len(), 2);
}
