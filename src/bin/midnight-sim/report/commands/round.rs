//! The report of `round`.

use super::lead::Lead;
use super::phrases::{abridged, can_bust, house_rules, labels, names, number, played};
use super::round_charts::{self, PERCENTILES, RoundTable};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::counted;
use midnight_sim::Measure;
use midnight_sim::Score;
use midnight_sim::{Player, RoundResults, Rules, SeatResult};

pub(crate) fn round(
    rules: &Rules,
    players: &[Player],
    rotate: bool,
    results: &RoundResults,
    seed: u64,
) -> Report {
    let round = &RoundTable { rules, labels: labels(players), rotate };
    let moving = if rotate { ", moving on one seat each round" } else { "" };
    let setting = format!(
        "{} seats{moving}, {}.{}",
        round.labels.len(),
        results.ties.phrase(),
        house_rules(rules)
    );
    let heading = format!("{}, {setting}", played(results.rounds, "round", seed));
    let (frames, usual) = (frames(round, results), usual_winner(results));
    let names: Vec<String> = names(&round.labels)
        .into_iter()
        .zip(1..)
        .map(|(name, seat)| match rotate {
            true => name,
            false => format!("{name} in seat {seat}"),
        })
        .collect();
    let measures =
        |figure: fn(&SeatResult) -> Measure| results.seats.iter().map(figure).collect::<Vec<_>>();
    let (shares, nets, sample) = (
        measures(|seat| seat.pot_share),
        measures(|seat| seat.net),
        counted(results.rounds, "round"),
    );
    let by_pots = Lead::among(&shares, 1.0).verdict(
        &names,
        &shares,
        Unit::Percent,
        "takes the most pots",
        &sample,
    );
    let verdict = match rules.has_side_payments() {
        true => Lead::among(&nets, 1.0).verdict(
            &names,
            &nets,
            Unit::Antes,
            "wins the most antes a round",
            &sample,
        ),
        false => by_pots.clone(),
    };
    let charts = round_charts::charts(&frames, round, results.rounds, [&by_pots, &usual], &setting);
    Report::new(heading, details(round, results, &usual), verdict + ".", frames.into(), charts)
}

fn frames(round: &RoundTable<'_>, results: &RoundResults) -> [Frame; 4] {
    let players: Vec<usize> = (0..round.labels.len()).collect();
    let of_players = |players| {
        Columns::of(players)
            .whole("seat", |&player: &usize| player as i64 + 1)
            .text("strategy", |&player| round.labels[player].clone())
    };
    let seats = of_players(&players)
        .measure("pot_share", |&player| results.seats[player].pot_share)
        .measure("net", |&player| results.seats[player].net)
        .measure("bust_rate", |&player| results.seats[player].bust_rate)
        .number("net_sd", |&player| results.seats[player].net_sd);
    let winning_scores = Columns::of(&results.best_scores)
        .whole("score", |row| number(round.rules, row.value))
        .flag("bust", |row| row.value == Score::Bust)
        .frequency(results.rounds, |row| (row.count, row.share.exact));
    let ties =
        Columns::of(std::slice::from_ref(&results.tie_rate)).measure("tie_rate", |&rate| rate);
    let mut winnings: Vec<Vec<f64>> =
        results.seats.iter().map(|seat| seat.evenings.clone()).collect();
    winnings.iter_mut().for_each(|winnings| winnings.sort_by(f64::total_cmp));
    let followed = winnings.iter().take_while(|winnings| !winnings.is_empty()).count();
    let evenings =
        of_players(&players[..followed]).whole("evenings", |&player| winnings[player].len() as i64);
    let evenings = PERCENTILES.into_iter().fold(evenings, |columns, (name, below)| {
        columns.number(name, |&player| {
            winnings[player][(below * winnings[player].len() as f64) as usize]
        })
    });
    [
        seats.named("seats"),
        winning_scores.named("winning_scores"),
        ties.named("ties"),
        evenings.named("evenings"),
    ]
}

/// The commonest best score, and the median one.
fn usual_winner(results: &RoundResults) -> String {
    let shares =
        || results.best_scores.iter().map(|row| (row.value, row.share.value().unwrap_or(0.0)));
    let (commonest, share) =
        shares().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((Score::Bust, 0.0));
    let mut so_far = 0.0;
    let median = shares().find(|(_, share)| {
        so_far += share;
        so_far >= 0.5
    });
    let median = median.map_or(commonest, |(score, _)| score);
    format!(
        "The best score is most often {commonest} ({} of rounds), and its median is {median}",
        Unit::Percent.show(share)
    )
}

fn details(round: &RoundTable<'_>, results: &RoundResults, usual: &str) -> Screen {
    let columns = if can_bust(round.rules) { 4 } else { 3 };
    let rows = results.seats.iter().zip(&round.labels).zip(1..).map(|((seat, label), number)| {
        let mut swing = Measure::default();
        swing.exact = seat.net_sd;
        let measures = [
            (Unit::Percent, seat.pot_share),
            (Unit::Antes, seat.net),
            (Unit::Points, swing),
            (Unit::Percent, seat.bust_rate),
        ];
        (format!("{number} {label}"), measures[..columns].to_vec())
    });
    let mut screen = Screen::default();
    screen.measures(
        &["seat", "pot share", "net a round", "swing", "bust rate"][..=columns],
        abridged(rows.collect()),
    );
    let ties = Unit::Percent.show_measure(results.tie_rate);
    screen.paragraph(&format!(
        "Net is in antes, and swing is its standard deviation. {usual}. It is tied in {ties} of \
         rounds."
    ));
    screen
}
