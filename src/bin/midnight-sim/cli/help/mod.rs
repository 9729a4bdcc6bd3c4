//! What each command's help says under its flags, as plain text of at most 80 columns.
//!
//! A file begins with the examples, which are all that `-h` shows of it. `--help` shows the fine print
//! too, and the manual sends its readers there.

pub const PROGRAM: &str = include_str!("midnight-sim.txt");

pub const ADVISE: &str = include_str!("advise.txt");
pub const CHART: &str = include_str!("chart.txt");
pub const COACH: &str = include_str!("coach.txt");
pub const COMPARE: &str = include_str!("compare.txt");
pub const DIFF: &str = include_str!("diff.txt");
pub const DISTILL: &str = include_str!("distill.txt");
pub const EXPORT: &str = include_str!("export.txt");
pub const JUDGE: &str = include_str!("judge.txt");
pub const LEAKS: &str = include_str!("leaks.txt");
pub const MATCH: &str = include_str!("match.txt");
pub const PLAY: &str = include_str!("play.txt");
pub const RACE: &str = include_str!("race.txt");
pub const RERUN: &str = include_str!("rerun.txt");
pub const REVIEW: &str = include_str!("review.txt");
pub const ROUND: &str = include_str!("round.txt");
pub const STRATEGIES: &str = include_str!("strategies.txt");
pub const TOURNAMENT: &str = include_str!("tournament.txt");
pub const TRACE: &str = include_str!("trace.txt");
pub const TUNE: &str = include_str!("tune.txt");

/// The first paragraph of `help`.
pub fn examples(help: &str) -> String {
    help.lines().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
