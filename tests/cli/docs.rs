//! Every command shown in the docs runs, and prints the lines that are shown under it. Every link
//! leads somewhere.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::sandbox::{Sandbox, repository, text};

const CARGO_RUN: &str = "cargo run --release -- ";

/// A command in the docs, and the lines that are shown under it.
struct Example<'a> {
    command: &'a str,
    shown: Vec<&'a str>,
}

/// A page's `cargo run` lines, and then the commands in its `console` blocks.
fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    for command in page.lines().filter(|line| line.starts_with(CARGO_RUN)) {
        examples.push(Example { command, shown: Vec::new() });
    }
    for rest in page.split("```console\n").skip(1) {
        let block = rest.split("```").next().unwrap();
        for line in block.lines() {
            if let Some(command) = line.strip_prefix("$ ") {
                examples.push(Example { command, shown: Vec::new() });
            } else if !line.is_empty() && line != "…" {
                examples.last_mut().unwrap().shown.push(line);
            }
        }
    }
    examples
}

/// A sandbox with the repository's files that the docs name.
fn sandbox_with_examples() -> Sandbox {
    let mut files = vec!["reports/example/run.json".to_owned()];
    for entry in fs::read_dir(repository("examples")).unwrap() {
        files.push(format!("examples/{}", entry.unwrap().file_name().display()));
    }
    let sandbox = Sandbox::new();
    for file in files {
        sandbox.write(&file, fs::read(repository(&file)).unwrap());
    }
    sandbox
}

/// What `line` prints. Nothing, if its program is missing, which CI does not allow.
fn run(sandbox: &Sandbox, line: &str) -> Option<String> {
    if let Some(arguments) = line.strip_prefix("midnight-sim ").or(line.strip_prefix(CARGO_RUN)) {
        return Some(sandbox.run(arguments));
    }
    let mut words = line.split(' ');
    let program = words.next().unwrap();
    match Command::new(program).args(words).current_dir(sandbox.path("")).output() {
        Ok(output) => {
            assert!(output.status.success(), "{line}");
            Some(text(&output.stdout))
        }
        Err(cause) => {
            assert!(std::env::var_os("CI").is_none(), "{program}: {cause}");
            None
        }
    }
}

fn check(name: &str) {
    let sandbox = sandbox_with_examples();
    let page = fs::read_to_string(repository(name)).unwrap().replace("\r\n", "\n");
    let examples = examples(&page);
    assert!(!examples.is_empty());
    for Example { command, shown } in examples {
        let redirection = command.split_once(" > ");
        let line = redirection.map_or(command, |(line, _)| line);
        let Some(printed) = run(&sandbox, line) else {
            eprintln!("{name} is checked only up to `{line}`, whose program is missing");
            return;
        };
        if let Some((_, file)) = redirection {
            sandbox.write(file, &printed);
        }
        for line in shown {
            assert!(
                printed.lines().any(|printed| printed == line),
                "`{command}` does not print\n{line}\nbut\n{printed}"
            );
        }
    }
}

#[test]
fn the_readme() {
    check("README.md");
}

#[test]
fn the_manual() {
    let pages = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<_> = pages
        .filter(|page| fs::read_to_string(page).is_ok_and(|text| text.contains("```console")))
        .collect();
    assert!(pages.len() >= 5);
    for page in pages {
        check(page.to_str().unwrap());
    }
}

/// The text of a page, without its code blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchor that GitHub gives a line, if it is a heading.
fn anchor_of(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim();
    let mut anchor = title.to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    Some(anchor)
}

#[test]
fn every_relative_link_leads_to_a_file_and_its_heading() {
    let files = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|ending| ending == "md"));
    for page in pages.chain([repository("README.md")]) {
        let words = prose(&page);
        let links = words.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.contains("://")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            assert!(file.exists(), "{}: {link}", page.display());
            if !anchor.is_empty() {
                let found = prose(&file).lines().filter_map(anchor_of).any(|own| own == anchor);
                assert!(found, "{}: {link}", page.display());
            }
        }
    }
}

#[test]
fn the_recipe_for_pandas_and_polars_keeps_dice_as_text_and_no_dice_as_empty_text() {
    const CHECK: &str = r#"
for read in [with_pandas, with_polars]:
    table = read("bot.csv", TEXT + ["target"])
    assert list(table["kept"])[0] == "" and "146" in list(table["kept"]), read
    assert list(table["target"])[0] == "", read
    seats = read("seats.csv")
    assert list(seats["strategy"]) == ["NA", "007"], read
    assert seats["net"].is_null().all() if read is with_polars else seats["net"].isna().all()
"#;
    let sandbox = Sandbox::new();
    let python = |code: &str| {
        Command::new("python3").args(["-c", code]).current_dir(sandbox.path("")).output()
    };
    if !python("import pandas, polars").is_ok_and(|output| output.status.success()) {
        assert!(std::env::var_os("CI").is_none(), "CI needs pandas and polars");
        return;
    }
    sandbox.write("bot.csv", sandbox.run("export chase"));
    let seats = sandbox.run("round NA=chase 007=greedy --exact --no-report --format csv");
    sandbox.write("seats.csv", seats);
    let page = fs::read_to_string(repository("docs/reports.md")).unwrap();
    let recipe = page.split("```").find_map(|block| block.strip_prefix("python")).unwrap();
    let output = python(&format!("{recipe}{CHECK}")).unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
}
