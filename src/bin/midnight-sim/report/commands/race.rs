//! The report of `race`.

use super::lead::Lead;
use super::phrases::{abridged, basis, house_rules, labels, names, played};
use super::shared_charts::{points, seat_bars, share_chart};
use crate::report::chart::{Bar, Chart, Ink, Look, Plot, Plots, Series};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::counted;
use midnight_sim::Measure;
use midnight_sim::{Player, RaceResults, Rules};

pub(crate) fn race(rules: &Rules, players: &[Player], results: &RaceResults, seed: u64) -> Report {
    let labels = &labels(players);
    let setting =
        format!("{} players racing to {}.{}", labels.len(), rules.race_to(), house_rules(rules));
    let names = names(labels);
    let lead = Lead::among(&results.by_player, 1.0);
    let winner = lead.verdict(
        &names,
        &results.by_player,
        Unit::Percent,
        "wins the most games",
        &counted(results.games, "game"),
    );

    let mut details = Screen::default();
    let rows = labels.iter().zip(&results.by_player).zip(1..);
    details.measures(
        &["player", "win rate"],
        abridged(
            rows.map(|((label, &rate), number)| {
                (format!("{number} {label}"), vec![(Unit::Percent, rate)])
            })
            .collect(),
        ),
    );
    let starter = results.by_place[0].value().unwrap_or(0.0);
    let [starter, fair] =
        [starter, 1.0 / labels.len() as f64].map(|share| Unit::Percent.show(share));
    let start = format!("Whoever starts wins {starter} of games, where a fair share is {fair}");
    let length = format!(
        "A game takes {:.1} turns on average, counting every player's",
        results
            .lengths
            .iter()
            .map(|length| length.value as f64 * length.share.value().unwrap_or(0.0))
            .sum::<f64>()
    );
    details.paragraph(&format!("{start}. {length}."));
    let (frames, verdict) = (frames(labels, results), format!("{winner}."));
    let charts = charts(
        &frames,
        [winner, start, length],
        &format!("From {}, {setting}", basis(results.games, "game")),
    );
    Report::new(
        format!("{}, {setting}", played(results.games, "game", seed)),
        details,
        verdict,
        frames.into(),
        charts,
    )
}

fn frames(labels: &[String], results: &RaceResults) -> [Frame; 3] {
    let numbers: Vec<usize> = (0..labels.len()).collect();
    let players = Columns::of(&numbers)
        .whole("player", |&player| player as i64 + 1)
        .text("strategy", |&player| labels[player].clone())
        .measure("win_rate", |&player| results.by_player[player]);
    let start = Columns::of(&numbers)
        .whole("place", |&place| place as i64 + 1)
        .measure("win_rate", |&place| results.by_place[place]);
    let lengths = Columns::of(&results.lengths)
        .whole("turns", |length| length.value as i64)
        .frequency(results.games, |length| (length.count, length.share.exact));
    [players.named("players"), start.named("start"), lengths.named("lengths")]
}

fn charts(
    [players, start, lengths]: &[Frame; 3],
    [winner, starter, length]: [String; 3],
    source: &str,
) -> Vec<Chart> {
    let by_player = seat_bars(&players.texts("strategy"), players.measures("win_rate"));
    let place = |(figure, place): (Measure, usize)| Bar {
        label: if place == 1 { "starts".to_owned() } else { format!("place {place}") },
        ink: Ink::Strategy(11),
        figure,
    };
    let by_place = start.measures("win_rate").into_iter().zip(1..).map(place).collect();
    // The long tail of very rare games would squeeze all the others into a corner.
    let shares = lengths.shares();
    let least = shares.iter().flatten().fold(0.0, |most, share| share.max(most)) / 1000.0;
    let points = points(
        &lengths.numbers("turns"),
        &[],
        shares.into_iter().map(|share| share.filter(|&share| share > least)),
    );
    let series = vec![Series { label: String::new(), ink: Ink::Strategy(11), points }];
    let plot = Plot {
        x_label: "Turns in the game".into(),
        y_label: "Share of games".into(),
        unit: Unit::Percent,
        look: Look::Columns,
        series,
    };
    vec![
        share_chart(
            "players",
            [winner, source.to_owned()],
            ["Player", "Share of games won"],
            by_player,
        ),
        share_chart(
            "start",
            [starter, source.to_owned()],
            ["Place in the order of play", "Share of games won"],
            by_place,
        ),
        Chart::new("lengths", length, source.to_owned(), Plots::from(plot)),
    ]
}
