//! The report of `race`.

use midnight_sim::{Player, RaceResults, Rules};

use super::common::game_words::house_rules;
use super::common::lead::{Better, Lead};
use super::common::phrases::{labels, names, ordinal};
use super::common::pictures::{bar, histogram, seat_bars, shares};
use super::common::sample::Sample;
use crate::report::chart::{Chart, Ink, Mark, Picture};
use crate::report::content::{Figures, Report};
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::FrameGrid;
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;
use crate::report::unit::Unit;

const GAMES_WON: &str = "Share of games won";

pub(crate) fn race<'a>(
    rules: &Rules,
    players: &'a [Player],
    results: &'a RaceResults,
    seed: u64,
) -> Report<'a> {
    let sample = Sample::of(results.games, "game");
    let setting =
        format!("{} players racing to {}.{}", players.len(), rules.race_to(), house_rules(rules));
    let heading = format!("{}, {setting}", sample.played(seed));
    let subtitle = format!("From {}, {setting}", sample.source());

    let seats: Vec<usize> = (0..players.len()).collect();
    let main = Columns::of(&seats)
        .whole("player", |&seat| seat as i64 + 1)
        .text("strategy", |&seat| players[seat].label().to_owned())
        .measure("win_rate", |&seat| results.by_player[seat])
        .named("players");
    let win_rates = GridColumns::of(&seats)
        .text("player", |&seat| format!("{} {}", seat + 1, players[seat].label()))
        .measure("win rate", Unit::Percent, |&seat| results.by_player[seat]);
    let mut details = Screen::default();
    details.grid(win_rates.finish().abridged());
    details.paragraph(&format!("{}. {}.", worth_of_starting(results), mean_length(results)));

    let lead = Lead::among(&results.by_player, Better::More);
    let winner =
        lead.verdict(&names(&labels(players)), Unit::Percent, "wins the most games", sample);
    Report::new(heading, details, format!("{winner}."), main)
        .with_page(format!("A race to {}", rules.race_to()), move |main| {
            figures(players, results, main, &winner, &subtitle)
        })
}

fn worth_of_starting(results: &RaceResults) -> String {
    let starter = Unit::Percent.show(results.by_place[0].value().unwrap_or(0.0));
    let fair = Unit::Percent.show(1.0 / results.by_player.len() as f64);
    format!("Whoever starts wins {starter} of games, where a fair share is {fair}")
}

fn mean_length(results: &RaceResults) -> String {
    let turns: f64 =
        results.lengths.iter().map(|row| row.value as f64 * row.share.value().unwrap_or(0.0)).sum();
    format!("A game takes {turns:.1} turns on average, counting every player's")
}

fn figures(
    players: &[Player],
    results: &RaceResults,
    main: &Frame,
    winner: &str,
    subtitle: &str,
) -> Figures {
    let places: Vec<usize> = (0..results.by_place.len()).collect();
    let start = Columns::of(&places)
        .whole("place", |&place| place as i64 + 1)
        .measure("win_rate", |&place| results.by_place[place])
        .named("start");
    let lengths = Columns::of(&results.lengths)
        .whole("turns", |row| row.value as i64)
        .whole("count", |row| row.count as i64)
        .number("share_exact", |row| row.share.exact)
        .named("lengths")
        .with_shares(results.games);

    let chart = |name, title, picture| Chart { name, title, subtitle: subtitle.into(), picture };
    let by_length = histogram(&lengths, "turns", "Turns in the game".into(), "Share of games");
    let charts = vec![
        chart("players", winner.to_owned(), wins_by_player(players, main)),
        chart("start", worth_of_starting(results), wins_by_place(&start)),
        chart("lengths", mean_length(results), by_length),
    ];
    let grids = vec![
        FrameGrid::of(&start)
            .count("order", "place")
            .figure("win rate", "win_rate", Unit::Percent)
            .titled("By order of rolling"),
        FrameGrid::of(&lengths)
            .count("turns", "turns")
            .figure("share", "share", Unit::Percent)
            .titled("Lengths"),
    ];
    Figures { frames: vec![start, lengths.without(&["drawn"])], charts, grids }
}

fn wins_by_player(players: &[Player], main: &Frame) -> Picture {
    let bars = seat_bars(players, main.measures("win_rate").into_iter().map(Mark::Measure));
    shares(bars, &labels(players), "Player", GAMES_WON)
}

fn wins_by_place(start: &Frame) -> Picture {
    let mut bars = Vec::new();
    for (rate, place) in start.measures("win_rate").into_iter().zip(1..) {
        bars.push(bar(format!("rolls {}", ordinal(place)), Ink::Neutral, rate));
    }
    shares(bars, &[], "Order of rolling", GAMES_WON)
}
