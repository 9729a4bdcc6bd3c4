//! Every net that one seat can take from a round, and its chance.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::graph::Heat;
use super::solved::SolvedRound;
use crate::game::{Ending, Rank, TieBreak};

/// Following a seat through more standings than this would take too long.
const MOST_FOLLOWED: usize = 30_000;

/// Nets with their chances. One net may come more than once.
pub(crate) type Nets = Vec<(f64, f64)>;

/// How a heat stands for the seat that is followed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fate {
    node: usize,
    /// Its place among the winnings of that node's prospect, if it can still win.
    place: Option<usize>,
    is_bust: bool,
}

impl SolvedRound {
    /// Nothing where pots are carried, since they have no bound, or at a very large table.
    pub fn nets(&self, order: usize, seat: usize) -> Option<Nets> {
        let mut nets = self.gains(order, seat)?;
        for (gain, _) in &mut nets {
            *gain = self.graph.settlement.net(*gain);
        }
        Some(nets)
    }

    /// What the seat would gain if its share were of the pot.
    fn gains(&self, order: usize, seat: usize) -> Option<Nets> {
        let settlement = self.graph.settlement;
        let tie_break = settlement.tie_break();
        let opening = self.graph.openings[order];
        let heat = &self.graph.heats[opening];
        if tie_break == TieBreak::Carry {
            return None;
        }
        if tie_break != TieBreak::Share && !settlement.has_side_payments() {
            let share = self.valuation.gains[opening][seat].share;
            return Some(vec![(heat.ids.len() as f64 - 1.0, share), (-1.0, 1.0 - share)]);
        }
        let standings = heat.finals().end - heat.root().index();
        if standings * self.graph.openings.len() > MOST_FOLLOWED {
            return None;
        }

        let mut gains = Nets::new();
        for (fate, reach) in self.final_fates(heat, seat) {
            let prospect = &self.valuation.prospects[fate.node];
            let fine = if fate.is_bust { settlement.fine(Rank::BUST) } else { 0 };
            let paid = prospect.ante + f64::from(fine);
            let won = fate.place.map(|place| prospect.winnings[place]).unwrap_or_default();
            // A share of a playoff is a chance of the whole pot.
            let chance = if tie_break == TieBreak::Playoff { won.share } else { 1.0 };
            gains.push((won.take / chance - paid, reach * chance));
            gains.push((-paid, reach * (1.0 - chance)));
        }
        gains.retain(|&(_, chance)| chance > 0.0);
        Some(gains)
    }

    /// Follows `seat` from its own turn to the end of the heat.
    fn final_fates(&self, heat: &Heat, seat: usize) -> BTreeMap<Fate, f64> {
        // A hash map's order depends on the CPU, and the last digit of a sum on its order.
        let mut fates = BTreeMap::new();
        for node in heat.layers[seat].clone() {
            fates.insert(Fate { node, place: None, is_bust: false }, self.valuation.reach[node]);
        }
        for roller in seat..heat.ids.len() {
            for (fate, reach) in std::mem::take(&mut fates) {
                let odds = self.valuation.odds(&self.graph, heat, roller, fate.node);
                for (ending, chance) in odds.endings() {
                    let next = if roller == seat {
                        self.after_own_turn(fate, ending)
                    } else {
                        self.after_later_turn(fate, ending)
                    };
                    *fates.entry(next).or_default() += reach * chance;
                }
            }
        }
        fates
    }

    fn after_own_turn(&self, fate: Fate, ending: Ending) -> Fate {
        let graph = &self.graph;
        let place = match graph.contest(fate.node, ending.rank) {
            Ordering::Less => None,
            Ordering::Greater => Some(0),
            Ordering::Equal => match graph.settlement.tie_break() {
                TieBreak::Playoff => Some(graph.leaders(fate.node)),
                TieBreak::Share | TieBreak::Last => Some(0),
                TieBreak::First | TieBreak::Carry => None,
            },
        };
        Fate { node: graph.next(fate.node, ending), place, is_bust: ending.rank == Rank::BUST }
    }

    fn after_later_turn(&self, fate: Fate, ending: Ending) -> Fate {
        let graph = &self.graph;
        let is_overtaken = match graph.contest(fate.node, ending.rank) {
            Ordering::Less => false,
            Ordering::Equal => graph.settlement.tie_break() == TieBreak::Last,
            Ordering::Greater => true,
        };
        let place = if is_overtaken { None } else { fate.place };
        Fate { node: graph.next(fate.node, ending), place, ..fate }
    }
}
