//! Files as people really save and name them.

use crate::sandbox::{Sandbox, column, csv_rows};

fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn variants(text: &str) -> Vec<Vec<u8>> {
    let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        from_windows.trim_end().into(),
        text.to_uppercase().replace(' ', "\u{a0}").into(),
        text.replace(' ', "\t").into(),
        [b"# caf\xe9\n", text.as_bytes()].concat(),
        utf_16(&from_windows, u16::to_le_bytes),
        utf_16(&from_windows, u16::to_be_bytes),
        utf_16(text, u16::to_le_bytes),
    ]
}

#[test]
fn every_kind_of_file_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    for (name, text, line) in [
        ("bot.keep", sandbox.run("strategies house"), "compare bot.keep:fives=3"),
        ("bot.csv", sandbox.run("export chase"), "compare bot.csv"),
        ("bar.crowd", "2 greedy\n1.5 house:fives=1\n".to_owned(), "compare bar.crowd"),
        ("bar.toml", "dice = 5\nwins = \"low\"\n".to_owned(), "compare threes --rules bar.toml"),
    ] {
        let result = |bytes: &[u8]| {
            sandbox.write(name, bytes);
            sandbox.run(&format!("{line} --exact --no-report --format csv"))
        };
        let expected = result(text.as_bytes());
        for bytes in variants(&text) {
            assert_eq!(result(&bytes), expected, "{name}");
        }
    }
}

#[test]
fn a_name_in_windows_1252_keeps_its_accents() {
    let sandbox = Sandbox::new();
    sandbox.write("night.csv", b"player,rolls,keeps\nH\xe9l\xe8ne,146666,\n");
    assert_eq!(sandbox.json("review night.csv --no-report")["players"][0]["player"], "Hélène");
}

#[cfg(unix)]
#[test]
fn paths_may_have_spaces_accents_and_colons() {
    let sandbox = Sandbox::new();
    sandbox.write("mes stratégies/12:30 a=b.keep", sandbox.run("strategies house"));
    let json = sandbox.json(
        "compare 'mes stratégies/12:30 a=b.keep' 'mes stratégies/12:30 a=b.keep:fives=0' \
         house:fives=0 --exact --out 'é: x'",
    );
    let shares = column(&json["summary"], "win_share_exact");
    assert_ne!(shares[0], shares[1]);
    assert_eq!(shares[1], shares[2]);
}

#[cfg(unix)]
#[test]
fn names_are_no_markup_in_html_and_no_formula_in_csv() {
    let sandbox = Sandbox::new();
    for name in ["<b>x", "=1+1"] {
        sandbox.write(
            &format!("strategies/{name}.keep"),
            "# </pre><script>alert(1)</script>\nkeep highest",
        );
    }
    let json = sandbox.json("compare '<b>x' =1+1 --turns 10 --out out --raw raw.csv");
    assert_eq!(json["summary"][1]["strategy"], "=1+1");
    for file in ["out/summary.csv", "raw.csv"] {
        assert_eq!(csv_rows(&sandbox.read(file))[1]["strategy"], "'=1+1");
    }
    let page = sandbox.read("out/report.html");
    assert!(
        page.contains("&lt;b&gt;x") && !page.contains("<b>") && !page.contains("<script>alert")
    );
    let svg = sandbox.read("out/win_share.svg");
    assert!(svg.contains("&lt;b&gt;x") && !svg.contains("<b>"));
    assert!(!page.contains("http"), "the page must need no network");
}

#[test]
fn no_name_can_turn_the_terminals_text_around() {
    let sandbox = Sandbox::new();
    sandbox.write("a\u{202e}b.keep", "keep highest");
    sandbox.write("bad\u{202e}.keep", "keep \u{202e}highest");
    for line in [
        "compare a\u{202e}b.keep greedy --exact --out o\u{202e}",
        "compare bad\u{202e}.keep",
        "compare no\u{2067}such",
        "compare greedy --turns 1\u{202e}",
        "leaks a\u{202e}b.keep",
    ] {
        let output = sandbox.command(line).output().unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(shown.contains('\u{fffd}') && !shown.contains(['\u{202e}', '\u{2067}']), "{shown}");
    }
}
