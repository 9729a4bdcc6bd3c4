//! Many strategies' lines would tangle, so a few stand for them, before a band that holds them all.

use super::compared::Compared;
use crate::report::chart::{Band, Ink, Plot, Series};

/// With more strategies than this, only some have lines of their own.
const MOST_LINES: usize = 5;

/// Every player, or of many the best in the headline figure, the next best and the worst. One that
/// is level with a better one is passed over, since its line would most likely hide the other's.
pub fn featured(compared: &Compared<'_>) -> Vec<usize> {
    let mut players: Vec<usize> = (0..compared.summaries.len()).collect();
    if players.len() <= MOST_LINES {
        return players;
    }
    let headline = &compared.headline;
    let measure = |player: usize| compared.summaries[player].figure(headline.figure);
    players.sort_by_key(|&player| headline.better.order(measure(player)));
    players.dedup_by_key(|&mut player| headline.better.order(measure(player)));
    if players.len() > 3 {
        players.drain(2..players.len() - 1);
    }
    players
}

/// Says who is featured, after a space, unless everybody is.
pub fn note(compared: &Compared<'_>) -> String {
    if compared.summaries.len() <= MOST_LINES {
        return String::new();
    }
    let figure = compared.headline.name;
    match featured(compared).len() {
        1 => format!(" All are level in {figure}, and the line is for the first."),
        2 => format!(" The lines are for the best {figure} and the worst."),
        _ => format!(" The lines are for the best {figure}, the next best and the worst."),
    }
}

/// `all` has a series for each player, with points at the same places.
pub(in crate::report) fn plot(compared: &Compared<'_>, all: Vec<Series>) -> Plot {
    if all.len() <= MOST_LINES {
        return Plot { series: all, ..Plot::default() };
    }
    let series = featured(compared).into_iter().map(|player| all[player].clone()).collect();
    Plot { series, bands: vec![band_around(&all)], ..Plot::default() }
}

fn band_around(all: &[Series]) -> Band {
    let mut lows = all[0].points.clone();
    let mut highs = lows.clone();
    for series in all {
        for (place, point) in series.points.iter().enumerate() {
            lows[place].y = lows[place].y.min(point.y);
            highs[place].y = highs[place].y.max(point.y);
        }
    }
    let label = format!("the range of all {}", all.len());
    Band { label, ink: Ink::Neutral, strength: 0.3, edges: [lows, highs] }
}
