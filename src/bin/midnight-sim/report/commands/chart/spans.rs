//! Taking neighbouring turns or rows together, so that a grid fits its page.
//!
//! Neighbours with the same calls are always joined. While there are too many columns, so are the
//! two that disagree least. If 21 and 22 differ only from rolls with four sixes, and 22 and 23
//! from the common ones with a single six, then 21 and 22 become one column. Its cells then show
//! the rolls that they no longer tell truly.

use std::ops::Range;

use midnight_sim::{ChartedTurn, Comparison, Player, Rules, Score};

use super::call::Call;
use super::part::Row;
use super::tally::Cells;

/// Even a target that all but never comes up has this weight.
const LEAST_WEIGHT: f64 = 0.01;

/// In a round, common targets count for more than rare ones. Any fair player's scores will do to
/// tell which are common, and the square root leaves room for tables where others are.
pub fn weights(rules: &Rules, turns: &[ChartedTurn]) -> Vec<f64> {
    let solo = Comparison::new(rules.clone()).exact_only();
    let scores = Player::built_in("best-mean").and_then(|player| solo.run(&[player]));
    let outcomes = scores.map(|mut summaries| summaries.remove(0).outcomes).unwrap_or_default();
    let chance_of = |target: Score| {
        outcomes
            .iter()
            .find(|outcome| outcome.score == target)
            .map_or(0.0, |outcome| outcome.chance)
    };
    let weight = |turn: &ChartedTurn| match (turn.target, turn.lead) {
        (Some(target), None) => chance_of(target).sqrt().max(LEAST_WEIGHT),
        _ => 1.0,
    };
    turns.iter().map(weight).collect()
}

/// Spans of the turns, no more than `most`. Every strategy's `cells` have a say.
pub fn of_turns(
    all_cells: &[Cells],
    weights: &[f64],
    rows: usize,
    most: usize,
) -> Vec<Range<usize>> {
    let loss = |span: Range<usize>| -> f64 {
        let mut loss = 0.0;
        for cells in all_cells {
            for row in 0..rows {
                loss += outvoted(cells, weights, span.clone(), row);
            }
        }
        loss
    };
    let mut spans: Vec<Range<usize>> = (0..weights.len()).map(|turn| turn..turn + 1).collect();
    loop {
        let mut costs = Vec::new();
        for pair in spans.windows(2) {
            costs.push(
                loss(pair[0].start..pair[1].end) - loss(pair[0].clone()) - loss(pair[1].clone()),
            );
        }
        let cheapest = (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b]));
        match cheapest {
            Some(place) if costs[place] == 0.0 || spans.len() > most => {
                let next = spans.remove(place + 1);
                spans[place].end = next.end;
            }
            _ => return spans,
        }
    }
}

/// How often a row's rolls come up in those turns of a span whose call is not its commonest.
fn outvoted(cells: &Cells, weights: &[f64], span: Range<usize>, row: usize) -> f64 {
    let mut votes: Vec<(Call, f64)> = Vec::new();
    for turn in span {
        let Some(cell) = cells.get(&(turn, row)) else { continue };
        let vote = weights[turn] * cell.frequency;
        match votes.iter_mut().find(|(call, _)| *call == cell.call) {
            Some((_, frequency)) => *frequency += vote,
            None => votes.push((cell.call, vote)),
        }
    }
    votes.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    votes.iter().skip(1).map(|(_, frequency)| frequency).sum()
}

/// Spans of the rows that are of one group, count on by one, and have the same call in each column.
pub fn of_rows(all_cells: &[Cells], rows: &[Row], columns: usize) -> Vec<Range<usize>> {
    let calls_of = |row: usize| {
        let mut calls = Vec::new();
        for cells in all_cells {
            calls
                .extend((0..columns).map(|column| cells.get(&(column, row)).map(|cell| cell.call)));
        }
        calls
    };
    let continues_the_last = |place: usize| {
        let last = rows[place - 1];
        let counts_on = rows[place].group == last.group && rows[place].count == last.count + 1;
        counts_on && calls_of(place) == calls_of(place - 1)
    };
    let mut spans: Vec<Range<usize>> = Vec::new();
    for place in 0..rows.len() {
        match spans.last_mut() {
            Some(span) if continues_the_last(place) => span.end += 1,
            _ => spans.push(place..place + 1),
        }
    }
    spans
}

/// For each turn or row, the place of the span that it is in.
pub fn places(spans: &[Range<usize>]) -> Vec<usize> {
    let mut places = Vec::new();
    for (place, span) in spans.iter().enumerate() {
        places.resize(span.end, place);
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::commands::chart::call::When;
    use crate::report::commands::chart::tally::Likeliest;

    #[test]
    fn equal_columns_are_joined_and_then_those_that_differ_in_the_rarest_rolls() {
        let mut cells = Cells::new();
        for (turn, scores) in [[1, 1], [1, 1], [1, 2], [2, 2]].into_iter().enumerate() {
            for (row, frequency) in [0.9, 0.1].into_iter().enumerate() {
                let call = Call::Settle(When::Scores(scores[row]));
                cells.insert((turn, row), Likeliest { call, share: 1.0, frequency });
            }
        }
        let all_cells = [cells];
        assert_eq!(of_turns(&all_cells, &[1.0; 4], 2, 12), [0..2, 2..3, 3..4]);
        assert_eq!(of_turns(&all_cells, &[1.0; 4], 2, 2), [0..3, 3..4]);
        assert_eq!(places(&[0..3, 3..4]), [0, 0, 0, 1]);
    }
}
