//! Every command shown in the docs runs, and prints the lines that are shown under it.

use std::fs;
use std::process::Command;

use crate::sandbox::{Sandbox, repository};

const CARGO_RUN: &str = "cargo run --release -- ";

/// The commands in a page's `console` blocks, each with the output that is shown.
fn commands(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => commands.push((command, Vec::new())),
            None => commands
                .last_mut()
                .unwrap()
                .1
                .extend(Some(line).filter(|line| !["", "…"].contains(line))),
        }
    }
    let main_jobs = page.lines().filter(|line| line.starts_with(CARGO_RUN));
    main_jobs.map(|line| (line, Vec::new())).chain(commands).collect()
}

fn check(name: &str) {
    let sandbox = Sandbox::new();
    let examples = fs::read_dir(repository("examples"))
        .unwrap()
        .map(|entry| format!("examples/{}", entry.unwrap().file_name().display()));
    for file in examples.chain(["reports/example/run.json".to_owned()]) {
        sandbox.write(&file, fs::read(repository(&file)).unwrap());
    }
    let page = fs::read_to_string(repository(name)).unwrap().replace("\r\n", "\n");
    assert!(!commands(&page).is_empty());
    for (command, shown) in commands(&page) {
        let (line, file) =
            command.split_once(" > ").map_or((command, None), |(line, file)| (line, Some(file)));
        let mut words = line.split(' ');
        let program = words.next().unwrap();
        let printed = match line.strip_prefix("midnight-sim ").or(line.strip_prefix(CARGO_RUN)) {
            Some(arguments) => sandbox.run(arguments),
            None => {
                match Command::new(program).args(words).current_dir(sandbox.path("")).output() {
                    Ok(output) => {
                        assert!(output.status.success(), "{line}");
                        crate::sandbox::text(&output.stdout)
                    }
                    Err(cause) => {
                        assert!(std::env::var_os("CI").is_none(), "{program}: {cause}");
                        return eprintln!(
                            "{name}: no {program}, so the page is checked only up to `{line}`"
                        );
                    }
                }
            }
        };
        file.inspect(|file| sandbox.write(file, &printed));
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
    pages.iter().for_each(|page| check(page.to_str().unwrap()));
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
    assert!(output.status.success(), "{}", crate::sandbox::text(&output.stderr));
}
