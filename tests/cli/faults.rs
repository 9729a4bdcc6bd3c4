//! Bad paths, full disks, closed pipes and Ctrl-C.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::sandbox::{Sandbox, text};

#[test]
fn a_bad_output_path_fails_before_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "mine");
    for flag in ["--out file", "--out file/below", "--raw file/raw.csv", "--raw ."] {
        sandbox.refuses(&format!("compare greedy --turns 10T {flag}"), "cannot write");
    }
    sandbox.refuses("distill --candidates 10M --save file/mine.keep", "cannot write");
    sandbox.write("bot.csv", sandbox.run("export chase"));
    sandbox.refuses("compare bot.csv --raw ./bot.csv", "would replace the strategy");
    assert!(!sandbox.path("reports").exists());
}

#[test]
fn no_output_destroys_an_input_or_another_output() {
    let sandbox = Sandbox::new();
    sandbox.write("strategies/mine.keep", sandbox.run("strategies house"));
    sandbox.write("bar.toml", "dice = 5");
    sandbox.write("o/scores.csv", sandbox.run("export chase"));
    sandbox.write("locked.csv", "mine");
    let mut locked = sandbox.path("locked.csv").metadata().unwrap().permissions();
    locked.set_readonly(true);
    std::fs::set_permissions(sandbox.path("locked.csv"), locked).unwrap();
    std::fs::hard_link(sandbox.path("bar.toml"), sandbox.path("twin.csv")).unwrap();
    sandbox.run("compare greedy --exact --out stored");
    let state = || ["", "strategies", "o", "stored"].map(|folder| sandbox.files(folder));
    let before = state();
    for (line, because) in [
        ("compare mine --raw strategies/mine.keep", "--raw would replace the strategy"),
        ("compare greedy --rules bar.toml --raw twin.csv", "the rules file"),
        ("compare greedy --raw locked.csv", "write-protected"),
        ("compare greedy --raw new/../new/scores.csv --out new", "a file of the report"),
        ("compare o/scores.csv --out o", "the report would replace the strategy"),
        ("tune house --against mine --save strategies/mine.keep --force", "the strategy"),
        ("tune house --save new/run.json --out new", "a file of the report"),
        ("rerun stored --out stored", "the run being repeated"),
        ("compare greedy --raw - --format json", "both write to standard output"),
    ] {
        sandbox.refuses(line, because);
        assert_eq!(state(), before, "{line}");
    }
    sandbox.run("tune mine --candidates 3 --save strategies/mine.keep --force --no-report");
}

#[test]
fn an_output_replaces_its_own_kind_freely_and_anything_else_only_by_force() {
    let sandbox = Sandbox::new();
    for (line, file) in [
        ("compare greedy --turns 9 --no-report --raw", "raw.csv"),
        ("round greedy chase --rounds 9 --no-report --rules threes --raw", "raw.csv"),
        ("race greedy chase --games 9 --no-report --raw", "raw.csv"),
        ("strategies chase --card", "card.png"),
        ("strategies chase --card", "card.svg"),
    ] {
        let line = format!("{line} {file}");
        for own in ["player,rolls,keeps\nAnn,146666,", "turn,strategy,target,rolls,score,note\n"] {
            sandbox.write(file, own);
            sandbox.refuses(&line, "add --force");
            assert_eq!(sandbox.read(file), own);
        }
        sandbox.run(&format!("{line} --force"));
        sandbox.run(&line);
    }
    for earlier in ["", "turn,strategy,target,rolls,score\n1,greedy,20,146666,24\n"] {
        sandbox.write("raw.csv", earlier);
        sandbox.run("compare greedy --turns 9 --no-report --raw raw.csv");
    }
}

#[test]
fn a_photograph_as_wide_as_a_card_is_not_taken_for_one() {
    let sandbox = Sandbox::new();
    let mut photograph = Vec::new();
    let mut encoder = png::Encoder::new(&mut photograph, 2400, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[90; 2400 * 2 * 3]).unwrap();
    sandbox.write("photo.png", photograph);
    sandbox.refuses("strategies chase --card photo.png", "is no earlier card");
}

#[test]
fn a_report_replaces_a_file_of_ones_own_only_by_force() {
    let sandbox = Sandbox::new();
    let line = "compare greedy --exact --out out";
    sandbox.write("out/scores.csv", "mine");
    sandbox.refuses(line, "scores.csv is no part of an earlier report");
    sandbox.run("race greedy chase --exact --to 30 --out out");
    sandbox.refuses(line, "add --force");
    assert_eq!(sandbox.read("out/scores.csv"), "mine");
    sandbox.run(&format!("{line} --force"));
    sandbox.run(line);
}

#[test]
fn raw_rows_on_standard_output_have_it_to_themselves() {
    let sandbox = Sandbox::new();
    let line = "compare greedy --turns 5k --seed 1 --no-report --raw";
    sandbox.run(&format!("{line} raw.csv"));
    for name in ["-", "/dev/stdout", "f.csv"] {
        let file = std::fs::File::create(sandbox.path("f.csv")).unwrap();
        let output = sandbox.command(&format!("{line} {name}")).stdout(file).output().unwrap();
        assert_eq!(sandbox.read("f.csv"), sandbox.read("raw.csv"), "{name}");
        assert!(text(&output.stderr).contains("greedy wins"));
    }
    assert_eq!(sandbox.files("").len(), 2);
}

#[test]
fn a_reused_folder_keeps_nothing_of_the_earlier_report() {
    let sandbox = Sandbox::new();
    sandbox.write("out/pairs.csv", "mine");
    sandbox.write("fresh/pairs.csv", "mine");
    sandbox.run("round greedy chase --rounds 100 --out out");
    sandbox.run("compare greedy --turns 10 --out out");
    let names = |folder: &str| {
        sandbox.run(&format!("compare greedy --target none --turns 10 --out {folder}"));
        sandbox.files(folder).into_keys().collect::<Vec<_>>()
    };
    assert_eq!(names("out"), names("fresh"));
}

#[test]
fn a_report_that_cannot_be_written_leaves_the_earlier_one_and_is_still_printed() {
    let sandbox = Sandbox::new();
    sandbox.run("compare greedy --turns 10 --out out");
    std::fs::remove_file(sandbox.path("out/report.html")).unwrap();
    sandbox.write("out/report.html/in the way", "");
    let earlier = sandbox.files("out");
    let output = sandbox.exits(1, "compare chase --turns 10 --out out");
    assert!(text(&output.stdout).contains("chase wins"));
    assert!(text(&output.stderr).contains("cannot write"));
    assert_eq!(sandbox.files("out"), earlier);
}

#[test]
fn runs_into_one_folder_leave_whole_files_and_touch_no_others() {
    let sandbox = Sandbox::new();
    sandbox.write("out/notes.txt", "mine");
    let mut runs = Vec::new();
    for seed in 1..=4 {
        let line = format!("compare greedy --turns 1k --seed {seed} --out out");
        runs.push(sandbox.command(&line).stdout(Stdio::null()).spawn().unwrap());
    }
    for mut run in runs {
        assert!(run.wait().unwrap().success());
    }
    sandbox.run("rerun out --out again");
    assert_eq!(sandbox.files("out").len(), 26);
    assert_eq!(sandbox.read("out/notes.txt"), "mine");
    assert_eq!(sandbox.files("out")["scores.png"], sandbox.files("again")["scores.png"]);
}

#[test]
fn a_killed_search_leaves_nothing_beside_its_file() {
    let sandbox = Sandbox::new();
    let mut run = sandbox.command("distill --no-report --save bots/mine.keep").spawn().unwrap();
    while !sandbox.path("bots").exists() {
        sleep(Duration::from_millis(5));
    }
    // The path is tried with a file that is removed at once.
    sleep(Duration::from_millis(500));
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(sandbox.files("bots").is_empty());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    for line in
        ["export target-aware", "compare greedy --turns 1k", "completions zsh", "strategies"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(line).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{line}");
        assert_eq!(text(&output.stderr), "", "{line}");
    }
}

#[test]
fn no_color_turns_colour_off() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.keep", "kep all");
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = sandbox.command("compare typo.keep");
        let output = command.envs(variables.to_vec()).output().unwrap();
        text(&output.stderr).contains('\x1b')
    };
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command};

    use super::*;
    use crate::sandbox::tables;

    #[test]
    fn bash_completes_the_flags_of_a_subcommand() {
        let sandbox = Sandbox::new();
        let ask = "eval \"set -- $(complete -p midnight-sim)\"; while [ $1 != -F ]; do shift; done
                   COMP_WORDS=(midnight-sim compare --tu); COMP_CWORD=2
                   $2 midnight-sim --tu compare; echo ${COMPREPLY[@]}";
        sandbox.write("script", sandbox.run("completions bash") + ask);
        let output = Command::new("bash").arg(sandbox.path("script")).output().unwrap();
        assert_eq!(text(&output.stdout), "--turns\n");
    }

    #[test]
    fn a_full_disk_leaves_the_earlier_report_whole() {
        let sandbox = Sandbox::new();
        sandbox.run("compare greedy --turns 10 --out out");
        let earlier = sandbox.files("out");
        // With the signal ignored, a limit on file size fails a write just as a full disk does.
        let output =
            sandbox.limited("trap '' XFSZ; ulimit -f 40", "compare chase --turns 10 --out out");
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stdout).contains("chase wins"));
        assert!(text(&output.stderr).contains("free some space"));
        assert_eq!(sandbox.files("out"), earlier);
    }

    /// Signals a run once it has made its folder, which it does after it begins to listen.
    fn signal(sandbox: &Sandbox, run: &Child, name: &str) {
        while !sandbox.path("out").exists() {
            sleep(Duration::from_millis(5));
        }
        Command::new("sh").args(["-c", &format!("kill -{name} {}", run.id())]).status().unwrap();
    }

    #[test]
    fn with_no_thread_to_spare_the_summary_is_still_printed() {
        let sandbox = Sandbox::new();
        let mut run = sandbox.command("compare greedy --turns 1k --threads 1 --out out");
        // No system has room for such a stack.
        let output = run.env("RUST_MIN_STACK", "900000000000000").output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stdout).contains("greedy wins"));
        let error = text(&output.stderr);
        assert!(error.contains("no thread for polars") && !error.contains("panicked"), "{error}");
    }

    #[test]
    fn being_terminated_or_hung_up_on_is_like_ctrl_c() {
        for (name, number) in [("TERM", 15), ("HUP", 1)] {
            // Elsewhere a hang-up is caught only on a terminal.
            if name == "HUP" && !cfg!(target_os = "linux") {
                continue;
            }
            let sandbox = Sandbox::new();
            let mut run = sandbox.command("compare greedy --turns 10T --out out --raw raw.csv");
            let run = run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            signal(&sandbox, &run, name);
            let output = run.wait_with_output().unwrap();
            assert_eq!(output.status.signal(), Some(number));
            assert!(text(&output.stdout).contains("greedy wins"));
            assert_eq!(sandbox.files("").into_keys().collect::<Vec<_>>(), ["out", "raw.csv"]);
        }
    }

    /// Windows could not rename the new raw file over an open one.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_run_holds_neither_its_inputs_open_nor_the_file_that_it_will_replace() {
        let sandbox = Sandbox::new();
        sandbox.write("mine.keep", "keep highest");
        sandbox.write("raw.csv", "");
        let mut run = sandbox.command("compare mine.keep --turns 10T --no-report --raw raw.csv");
        let mut run = run.stdout(Stdio::null()).spawn().unwrap();
        let open_files = loop {
            let files = files_open_in(&run);
            if files.iter().any(|file| file.starts_with(sandbox.path("")) && has_rows(file)) {
                break files;
            }
            assert!(run.try_wait().unwrap().is_none());
            sleep(Duration::from_millis(5));
        };
        run.kill().unwrap();
        run.wait().unwrap();
        for name in ["raw.csv", "mine.keep"] {
            assert!(!open_files.iter().any(|file| file.ends_with(name)), "{open_files:?}");
        }
    }

    #[cfg(target_os = "linux")]
    fn files_open_in(run: &Child) -> Vec<std::path::PathBuf> {
        let links = std::fs::read_dir(format!("/proc/{}/fd", run.id())).unwrap().flatten();
        links.filter_map(|link| link.path().read_link().ok()).collect()
    }

    #[cfg(target_os = "linux")]
    fn has_rows(file: &std::path::Path) -> bool {
        file.metadata().is_ok_and(|file| file.len() > 1000)
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_ignored_signal_stays_ignored() {
        let sandbox = Sandbox::new();
        let mut run = sandbox.shell("trap '' INT", "compare greedy --turns 10T --out out");
        let mut run = run.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        signal(&sandbox, &run, "INT");
        sleep(Duration::from_millis(700));
        assert!(run.try_wait().unwrap().is_none());
        signal(&sandbox, &run, "TERM");
        assert_eq!(run.wait().unwrap().signal(), Some(15));
    }

    #[test]
    fn under_nohup_a_run_outlives_a_hang_up_and_ctrl_c_still_keeps_its_results() {
        let sandbox = Sandbox::new();
        let mut run = sandbox.shell("trap '' HUP", "compare greedy --turns 10T --out out");
        let mut run = run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        signal(&sandbox, &run, "HUP");
        sleep(Duration::from_millis(700));
        assert!(run.try_wait().unwrap().is_none());
        signal(&sandbox, &run, "INT");
        let output = run.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(2));
        assert!(text(&output.stdout).contains("greedy wins"));
    }

    #[test]
    fn a_race_whose_every_game_takes_hours_can_be_stopped() {
        let sandbox = Sandbox::new();
        sandbox.write("slow.toml", "qualifiers = [1, 1, 1, 1, 1]\nvalues = [0, 0, 0, 0, 0, 1]");
        let mut run = sandbox
            .command("race chase greedy --rules slow.toml --to 1000 --players 100 --out out");
        let run = run.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        signal(&sandbox, &run, "INT");
        assert!(text(&run.wait_with_output().unwrap().stderr).contains("Stopped"));
    }

    #[test]
    fn ctrl_c_reports_what_was_finished_and_that_can_be_repeated() {
        for line in [
            "compare greedy --turns 10T",
            "round greedy chase --rotate --rounds 10T",
            "tune house",
            "distill",
        ] {
            let sandbox = Sandbox::new();
            let run = sandbox
                .command(&format!("{line} --out out --format json"))
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            signal(&sandbox, &run, "INT");
            let output = run.wait_with_output().unwrap();
            let stopped: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(output.status.signal(), Some(2));
            assert!(stopped["run"]["stopped_after"].as_u64().unwrap() > 0, "{line}");
            assert_eq!(tables(sandbox.json("rerun out --no-report")), tables(stopped), "{line}");
        }
    }
}
