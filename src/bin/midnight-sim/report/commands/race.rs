//! The report of `race`.

use midnight_sim::{Measure, Player, RaceResults, Rules};

use super::lead::Lead;
use super::phrases::{abridged, basis, house_rules, labels, names, ordinal, played};
use super::shared_charts::{histogram, seat_bars, shares};
use crate::report::chart::{Bar, Chart, Ink, Mark};
use crate::report::frame::Columns;
use crate::report::grid::{Grid, Shown};
use crate::report::unit::Unit;
use crate::report::{Figures, Report, Screen};
use crate::words::counted;

const GAMES_WON: &str = "Share of games won";

pub(crate) fn race<'a>(
    rules: &Rules,
    players: &'a [Player],
    results: &'a RaceResults,
    seed: u64,
) -> Report<'a> {
    let (labels, rates) = (labels(players), &results.by_player);
    let setting =
        format!("{} players racing to {}.{}", labels.len(), rules.race_to(), house_rules(rules));
    let sample = counted(results.games, "game");
    let winner = Lead::among(rates, 1.0).verdict(
        &names(&labels),
        rates,
        Unit::Percent,
        "wins the most games",
        &sample,
    );
    let [starter, fair] = [results.by_place[0].value().unwrap_or(0.0), 1.0 / labels.len() as f64]
        .map(|share| Unit::Percent.show(share));
    let start = format!("Whoever starts wins {starter} of games, where a fair share is {fair}");
    let turns: f64 =
        results.lengths.iter().map(|row| row.value as f64 * row.share.value().unwrap_or(0.0)).sum();
    let length = format!("A game takes {turns:.1} turns on average, counting every player's");

    let rows: Vec<_> = labels.iter().zip(rates).zip(1..).collect();
    let shown = rows.iter().map(|&((label, &rate), number)| {
        (format!("{number} {label}"), vec![(Unit::Percent, rate)])
    });
    let mut details = Screen::default();
    details
        .measures(&["player", "win rate"], 0, abridged(shown.collect()))
        .paragraph(&format!("{start}. {length}."));
    let main = Columns::of(&rows)
        .whole("player", |&(_, number)| number)
        .text("strategy", |&((label, _), _)| label.clone())
        .measure("win_rate", |&((_, &rate), _)| rate);
    let heading = format!("{}, {setting}", played(results.games, "game", seed));
    let report = Report::new(heading, details, format!("{winner}."), main.named("players"));
    report.with_page(format!("A race to {}", rules.race_to()), move |main| {
        let places: Vec<(Measure, usize)> = results.by_place.iter().copied().zip(1..).collect();
        let by_place = Columns::of(&places)
            .whole("place", |row| row.1 as i64)
            .measure("win_rate", |row| row.0)
            .named("start");
        let lengths = Columns::of(&results.lengths)
            .whole("turns", |row| row.value as i64)
            .whole("count", |row| row.count as i64)
            .number("share_exact", |row| row.share.exact);
        let lengths = lengths.named("lengths").with_shares(results.games);

        let subtitle = format!("From {}, {setting}", basis(results.games, "game"));
        let chart = |name, title: &String, picture| Chart {
            name,
            title: title.clone(),
            subtitle: subtitle.clone(),
            picture,
        };
        let by_player =
            seat_bars(players, main.measures("win_rate").into_iter().map(Mark::Measure));
        let bar = |(rate, place)| Bar {
            label: format!("rolls {}", ordinal(place)),
            ink: Ink::Neutral,
            mark: Mark::Measure(rate),
        };
        let bars = by_place.measures("win_rate").into_iter().zip(1..).map(bar).collect();
        let rate = Shown::Figure(Unit::Percent);
        Figures {
            charts: vec![
                chart("players", &winner, shares(by_player, &labels, "Player", GAMES_WON)),
                chart("start", &start, shares(bars, &[], "Order of rolling", GAMES_WON)),
                chart(
                    "lengths",
                    &length,
                    histogram(&lengths, "turns", "Turns in the game".into(), "Share of games"),
                ),
            ],
            grids: vec![
                (
                    "By order of rolling",
                    Grid::of(
                        &by_place,
                        &[("order", "place", Shown::Count), ("win rate", "win_rate", rate)],
                    ),
                ),
                (
                    "Lengths",
                    Grid::of(
                        &lengths,
                        &[("turns", "turns", Shown::Count), ("share", "share", rate)],
                    ),
                ),
            ],
            frames: vec![by_place, lengths.without(&["drawn"])],
        }
    })
}
