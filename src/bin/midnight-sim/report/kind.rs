//! The commands that write reports, and the files that each can write.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReportKind {
    Compare,
    Round,
    Race,
    Tournament,
    Tune,
    Distill,
    Review,
}

struct Contents {
    command: &'static str,
    tables: &'static str,
    charts: &'static str,
    /// The result of a search, which is worth keeping whatever report comes next.
    found: &'static str,
}

impl ReportKind {
    const ALL: [Self; 7] = [
        Self::Compare,
        Self::Round,
        Self::Race,
        Self::Tournament,
        Self::Tune,
        Self::Distill,
        Self::Review,
    ];

    fn contents(self) -> Contents {
        let (command, tables, charts, found) = match self {
            Self::Compare => (
                "compare",
                "summary scores targets differences",
                "sweep sweep_2 win_share mean by_target scores bust_rate midnight_rate at_least",
                "",
            ),
            Self::Round => (
                "round",
                "seats winning_scores ties evenings sizes bankroll",
                "seats winning_scores evenings sizes size_and_seat bankroll",
                "",
            ),
            Self::Race => ("race", "players start lengths", "players start lengths", ""),
            Self::Tournament => ("tournament", "ranking pairs", "sweep sweep_2 ranking pairs", ""),
            Self::Tune => {
                ("tune", "result params sweeps sizes", "params sizes", "tuned.keep tuned.crowd")
            }
            Self::Review => (
                "review",
                "players mistakes dice lessons fit rolls",
                "luck_and_skill loss lessons",
                "players.fit",
            ),
            Self::Distill => {
                ("distill", "result steps sizes", "card steps sizes", "distilled.keep")
            }
        };
        Contents { command, tables, charts, found }
    }

    pub fn command(self) -> &'static str {
        self.contents().command
    }

    pub fn of_command(command: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.command() == command)
    }

    /// The files of its tables and charts, which mean nothing beside another run's record.
    pub fn figure_names(self) -> impl Iterator<Item = String> {
        let Contents { tables, charts, .. } = self.contents();
        let tables = tables.split(' ').map(|name| format!("{name}.csv"));
        tables.chain(
            charts.split(' ').flat_map(|name| ["png", "svg"].map(|form| format!("{name}.{form}"))),
        )
    }

    /// The files that may hold the result of its search.
    pub fn found_names(self) -> impl Iterator<Item = String> {
        self.contents().found.split_whitespace().map(String::from)
    }

    /// Every file that it can have.
    pub fn file_names(self) -> impl Iterator<Item = String> {
        let others = ["run.json", "report.html"].map(String::from);
        self.figure_names().chain(self.found_names()).chain(others)
    }
}
