//! Input past a documented limit is refused, and input just within one finishes.

use crate::sandbox::{Sandbox, text};

#[test]
fn every_limit_is_refused_and_named() {
    let sandbox = Sandbox::new();
    sandbox.write("long.keep", format!("keep all\n#{}", "x".repeat(1 << 20)));
    sandbox.write("long.toml", format!("#{}", "x".repeat(1 << 20)));
    sandbox.write("many.keep", "keep all\n".repeat(501));
    sandbox.write("deep.keep", format!("keep all if {}", "(".repeat(500_000)));
    std::fs::File::create(sandbox.path("huge.csv")).unwrap().set_len(257 << 20).unwrap();
    sandbox.write("twelve.toml", "rolls = 12\nmust_keep = false");
    let crowd = "greedy ".repeat(65);
    for (line, limit) in [
        ("compare greedy --turns 10000000000001", "10^13"),
        ("round greedy greedy --rounds 2e13", "10^13"),
        ("race greedy greedy --games 0", "1 to 10^13"),
        (&format!("compare {crowd}"), "limit of 64"),
        (&format!("tournament {crowd}"), "limit of 64"),
        ("round greedy --players 1001", "1,000 seats"),
        ("race greedy --players 1T", "1,000 seats"),
        ("advise 664231 --after 1000", "1,000 seats"),
        ("race greedy greedy --to 10001", "10,000"),
        ("compare long.keep", "1 MB"),
        ("compare greedy --rules long.toml", "1 MB"),
        ("compare many.keep", "500 rules"),
        ("distill --max-rules 501", "1 to 500"),
        ("compare deep.keep", "64 deep"),
        ("compare huge.csv", "256 MB"),
        ("export human --rules twelve.toml", "limit of 256 MB"),
    ] {
        sandbox.refuses(line, limit);
    }
}

/// 500 rules, with conditions of 60 terms each. `term` writes one from a number.
fn longest_keep_file(term: fn(usize) -> String) -> String {
    let mut text = String::new();
    for rule in 0..499 {
        let terms: Vec<String> = (rule..rule + 60).map(term).collect();
        text += &format!("keep 6s if {}\n", terms.join(" or "));
    }
    text + "otherwise keep highest"
}

#[test]
fn the_longest_keep_files_finish_or_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("long.keep", longest_keep_file(|n| format!("spare * after > {n} + target")));
    sandbox.write("same.keep", "otherwise keep highest");
    let json = sandbox.json("compare long.keep same.keep --exact --no-report");
    assert_eq!(json["differences"][0]["difference_exact"], 0.0);
    assert!(text(&sandbox.exits(0, "export long.keep").stderr).contains("covers only"));
    sandbox.write("wide.keep", longest_keep_file(|n| format!("need*bank>after*left+die*{n}")));
    sandbox.refuses("compare wide.keep", "limit of 10^10 steps");
}
