use crate::sandbox::Sandbox;

#[test]
fn every_limit_is_refused_and_named() {
    let sandbox = Sandbox::new();
    sandbox.write("long.keep", format!("keep all\n#{}", "x".repeat(1 << 20)));
    sandbox.write("long.toml", format!("#{}", "x".repeat(1 << 20)));
    sandbox.write("many.keep", "keep all\n".repeat(501));
    sandbox.write("deep.keep", format!("keep all if {}", "(".repeat(500_000)));
    std::fs::File::create(sandbox.path("huge.csv")).unwrap().set_len(257 << 20).unwrap();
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
    ] {
        sandbox.refuses(line, limit);
    }
}
