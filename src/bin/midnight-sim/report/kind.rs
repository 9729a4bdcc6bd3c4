//! The commands that write reports, and the files that each can write.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReportKind {
    Compare,
    Round,
    Race,
    Match,
    Tournament,
    Tune,
    Distill,
    Review,
    Chart,
    Diff,
}

struct Contents {
    command: &'static str,
    tables: &'static [&'static str],
    charts: &'static [&'static str],
    /// The result of a search, which is worth keeping whatever report comes next.
    found: &'static [&'static str],
}

impl ReportKind {
    const ALL: [Self; 10] = [
        Self::Compare,
        Self::Round,
        Self::Race,
        Self::Match,
        Self::Tournament,
        Self::Tune,
        Self::Distill,
        Self::Review,
        Self::Chart,
        Self::Diff,
    ];

    fn contents(self) -> Contents {
        match self {
            Self::Compare => Contents {
                command: "compare",
                tables: &[
                    "summary",
                    "scores",
                    "targets",
                    "differences",
                    "rolls_used",
                    "qualified_by",
                    "convergence",
                ],
                charts: &[
                    "sweep",
                    "sweep_2",
                    "win_share",
                    "mean",
                    "by_target",
                    "scores",
                    "bust_rate",
                    "midnight_rate",
                    "at_least",
                    "rolls_used",
                    "qualified_by",
                    "convergence",
                ],
                found: &[],
            },
            Self::Round => Contents {
                command: "round",
                tables: &["seats", "winning_scores", "ties", "evenings", "sizes", "bankroll"],
                charts: &[
                    "seats",
                    "winning_scores",
                    "evenings",
                    "sizes",
                    "size_and_seat",
                    "bankroll",
                ],
                found: &[],
            },
            Self::Race => Contents {
                command: "race",
                tables: &["players", "start", "lengths"],
                charts: &["players", "start", "lengths"],
                found: &[],
            },
            Self::Match => Contents {
                command: "match",
                tables: &["players", "totals", "start"],
                charts: &["players", "start", "totals"],
                found: &[],
            },
            Self::Tournament => Contents {
                command: "tournament",
                tables: &["ranking", "pairs"],
                charts: &["sweep", "sweep_2", "ranking", "pairs"],
                found: &[],
            },
            Self::Tune => Contents {
                command: "tune",
                tables: &["result", "params", "sweeps", "sizes"],
                charts: &["params", "sizes"],
                found: &["tuned.keep", "tuned.crowd", "tuned.fit"],
            },
            Self::Distill => Contents {
                command: "distill",
                tables: &["result", "steps", "sizes"],
                charts: &["card", "steps", "sizes"],
                found: &["distilled.keep"],
            },
            Self::Review => Contents {
                command: "review",
                tables: &[
                    "players", "mistakes", "dice", "lessons", "fit", "rolls", "pots", "scores",
                ],
                charts: &["luck_and_skill", "loss", "lessons", "pots", "skill"],
                found: &["players.fit"],
            },
            Self::Chart => Contents {
                command: "chart",
                tables: &["first_roll", "later_rolls", "settling"],
                charts: &["chart", "versus"],
                found: &[],
            },
            Self::Diff => Contents {
                command: "diff",
                tables: &["changes", "edits"],
                charts: &["changes", "changes_2", "changes_3", "changes_4"],
                found: &[],
            },
        }
    }

    pub fn command(self) -> &'static str {
        self.contents().command
    }

    /// Whether its run has strategies and rules of its own. A `diff` only reads those of others.
    pub fn has_a_game(self) -> bool {
        self != Self::Diff
    }

    pub fn of_command(command: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.command() == command)
    }

    /// The files of its tables and charts, which mean nothing beside another run's record.
    pub fn figure_names(self) -> impl Iterator<Item = String> {
        let contents = self.contents();
        let mut names = Vec::new();
        for table in contents.tables {
            names.push(format!("{table}.csv"));
        }
        for chart in contents.charts {
            names.push(format!("{chart}.png"));
            names.push(format!("{chart}.svg"));
            if self == Self::Chart {
                names.push(format!("{chart}_phone.png"));
            }
        }
        names.into_iter()
    }

    /// The files that may hold the result of its search.
    pub fn found_names(self) -> impl Iterator<Item = String> {
        self.contents().found.iter().map(|&name| name.to_owned())
    }

    /// Every file that it can have.
    pub fn file_names(self) -> impl Iterator<Item = String> {
        let others = ["run.json", "report.html"].map(String::from);
        self.figure_names().chain(self.found_names()).chain(others)
    }
}
