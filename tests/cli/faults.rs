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
    assert!(sandbox.files("reports").is_empty());
}

#[test]
fn a_report_that_cannot_be_written_leaves_the_earlier_one_and_is_still_printed() {
    let sandbox = Sandbox::new();
    sandbox.run("compare greedy --turns 10 --out out");
    std::fs::remove_file(sandbox.path("out/report.html")).unwrap();
    sandbox.write("out/report.html/in the way", "");
    let earlier = sandbox.files("out");
    let output = sandbox.exits(1, "compare chase --turns 10 --out out");
    assert!(
        text(&output.stdout).contains("chase wins")
            && text(&output.stderr).contains("cannot write")
    );
    assert_eq!(sandbox.files("out"), earlier);
}

#[test]
fn runs_into_one_folder_leave_whole_files_and_touch_no_others() {
    let sandbox = Sandbox::new();
    sandbox.write("out/notes.txt", "mine");
    let start = |seed| {
        sandbox
            .command(&format!("compare greedy --turns 1k --seed {seed} --out out"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    assert!([1, 2, 3, 4].map(start).iter_mut().all(|run| run.wait().unwrap().success()));
    sandbox.run("rerun out --out again");
    assert_eq!((sandbox.files("out").len(), sandbox.read("out/notes.txt").as_str()), (11, "mine"));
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
        assert_eq!(
            (output.status.code(), text(&output.stderr)),
            (Some(0), String::new()),
            "{line}"
        );
    }
}

#[test]
fn no_color_turns_colour_off() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.keep", "kep all");
    let has_colour = |variables: &[(&str, &str)]| {
        sandbox
            .command("compare typo.keep")
            .envs(variables.to_vec())
            .output()
            .unwrap()
            .stderr
            .contains(&0x1b)
    };
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[cfg(unix)]
mod unix {
    use std::process::Command;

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
        assert!(
            text(&output.stdout).contains("chase wins")
                && text(&output.stderr).contains("free some space")
        );
        assert_eq!(sandbox.files("out"), earlier);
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
            // The folder is made once Ctrl-C is being watched for.
            while !sandbox.path("out").exists() {
                sleep(Duration::from_millis(5));
            }
            Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
            let output = run.wait_with_output().unwrap();
            let stopped: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(output.status.code(), Some(130));
            assert!(stopped["run"]["stopped_after"].as_u64().unwrap() > 0, "{line}");
            assert_eq!(tables(sandbox.json("rerun out --no-report")), tables(stopped), "{line}");
        }
    }
}
