//! The report of `race`.

use midnight_sim::{Player, RaceResults, Rules};

use super::common::game_words::{contest_notes, house_rules, race_goal, race_ties};
use super::common::phrases::{labels, names};
use super::common::pictures::histogram;
use super::common::sample::Sample;
use super::common::wins::Wins;
use crate::report::chart::Chart;
use crate::report::content::{Figures, Report};
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::FrameGrid;
use crate::report::screen::Screen;
use crate::report::unit::Unit;

pub(crate) fn race<'a>(
    rules: &Rules,
    players: &'a [Player],
    results: &'a RaceResults,
    seed: u64,
) -> Report<'a> {
    let sample = Sample::of(results.games, "game");
    let wins = Wins { players, by_player: &results.by_player, by_place: &results.by_place, sample };
    let ties = race_ties(rules);
    let setting = format!(
        "{} players racing {}{}.{}",
        players.len(),
        race_goal(rules),
        ties.map_or(String::new(), |ties| format!(", {}", ties.phrase())),
        house_rules(rules)
    );
    let heading = format!("{}, {setting}", sample.played(seed));
    let subtitle = format!("From {}, {setting}", sample.source());

    let lengths = length_frame(results);
    let mut details = Screen::default();
    details.grid(wins.player_columns(&wins.rows()).finish().abridged());
    details.paragraph(&format!(
        "{}. {}.{}",
        worth_of_starting(wins),
        mean_length(&lengths),
        contest_notes(rules, ties)
    ));

    let winner = wins.winner(&names(&labels(players)));
    Report::new(heading, details, format!("{winner}."), wins.player_frame())
        .with_page(format!("A race {}", race_goal(rules)), move |_| {
            figures(wins, &lengths, &winner, &subtitle)
        })
}

fn worth_of_starting(wins: Wins<'_>) -> String {
    let starter = wins.of_place(0);
    format!("Whoever starts wins {starter} of games, where a fair share is {}", wins.fair_share())
}

fn length_frame(results: &RaceResults) -> Frame {
    Columns::of(&results.lengths)
        .whole("turns", |row| row.value as i64)
        .whole("count", |row| row.count as i64)
        .number("share_exact", |row| row.share.exact)
        .named("lengths")
        .with_shares(results.games)
}

fn mean_length(lengths: &Frame) -> String {
    let turns = lengths.mean("turns", "drawn").unwrap_or(0.0);
    format!("A game takes {turns:.1} turns on average, counting every player's")
}

fn figures(wins: Wins<'_>, lengths: &Frame, winner: &str, subtitle: &str) -> Figures {
    let chart = |name, title, picture| Chart { name, title, subtitle: subtitle.into(), picture };
    let by_length = histogram(lengths, "turns", "Turns in the game".into(), "Share of games");
    let charts = vec![
        chart("players", winner.to_owned(), wins.player_picture()),
        chart("start", worth_of_starting(wins), wins.place_picture()),
        chart("lengths", mean_length(lengths), by_length),
    ];
    let grids = vec![
        wins.place_grid(),
        FrameGrid::of(lengths)
            .count("turns", "turns")
            .figure("share", "share", Unit::Percent)
            .titled("Lengths"),
    ];
    Figures { frames: vec![wins.place_frame(), lengths.without(&["drawn"])], charts, grids }
}
