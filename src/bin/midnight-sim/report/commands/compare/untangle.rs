//! Many strategies' lines would tangle, so a few stand for them, before a band that holds them all.

use super::compared::Compared;
use crate::report::chart::{Band, Ink, Plot, Series};

/// With more strategies than this, only some have lines of their own.
const MOST_LINES: usize = 5;

/// Every player, or of many the best two and the worst, in the headline figure.
pub fn featured(compared: &Compared<'_>) -> Vec<usize> {
    let mut players: Vec<usize> = (0..compared.summaries.len()).collect();
    let Some(lead) = compared.lead.filter(|_| players.len() > MOST_LINES) else { return players };
    let headline = &compared.headline;
    let merit = |player: usize| {
        let figure = compared.summaries[player].figure(headline.figure);
        headline.better.merit(figure.truest().unwrap_or(0.0))
    };
    players.retain(|&player| player != lead.first && player != lead.second);
    players.sort_by(|&a, &b| merit(a).total_cmp(&merit(b)));
    vec![lead.first, lead.second, players[0]]
}

/// Says who is featured, after a space, unless everybody is.
pub fn note(compared: &Compared<'_>) -> String {
    if compared.summaries.len() <= MOST_LINES {
        return String::new();
    }
    format!(" The lines are the best two in {}, and the worst.", compared.headline.name)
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
