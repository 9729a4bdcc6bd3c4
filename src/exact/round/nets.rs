//! Every net that one seat can take from a round, and its chance.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::SolvedRound;
use crate::game::{Rank, Ties};

/// Following a seat through more standings than this would take too long.
const MOST_FOLLOWED: usize = 30_000;

/// Nets with their chances. One net may come more than once.
pub(crate) type Nets = Vec<(f64, f64)>;

/// A standing, the seat's place among its leaders, and whether the seat has paid for a bust.
type Fate = (usize, Option<usize>, bool);

impl SolvedRound {
    /// Nothing where pots are carried, since they have no bound, or at a very large table.
    pub fn nets(&self, order: usize, seat: usize) -> Option<Nets> {
        let sign = if self.graph.rules.loser_pays() { -1.0 } else { 1.0 };
        Some(
            self.nets_if_picked_wins(order, seat)?
                .into_iter()
                .map(|(net, chance)| (sign * net, chance))
                .collect(),
        )
    }

    /// Buying the round is taking the pot with the money going the other way.
    fn nets_if_picked_wins(&self, order: usize, seat: usize) -> Option<Nets> {
        let (graph, index) = (&self.graph, self.graph.openings[order]);
        let heat = &graph.heats[index];
        match graph.ties {
            Ties::Carry => return None,
            Ties::Playoff | Ties::Earlier | Ties::Later if !graph.rules.has_side_payments() => {
                let share = self.valuation.seats[index][seat].pot_share;
                return Some(vec![(heat.ids.len() as f64 - 1.0, share), (-1.0, 1.0 - share)]);
            }
            _ if (heat.finals().end - heat.root().index()) * graph.openings.len()
                > MOST_FOLLOWED =>
            {
                return None;
            }
            _ => {}
        }

        // A hash map's order depends on the CPU, and the last digit of a sum on its order.
        let mut fates: BTreeMap<Fate, f64> = heat.layers[seat]
            .clone()
            .map(|node| ((node, None, false), self.valuation.reach[node]))
            .collect();
        for roller in seat..heat.ids.len() {
            for ((node, place, fined), reach) in std::mem::take(&mut fates) {
                let standing = graph.standings[node];
                for (ending, chance) in self.valuation.odds(graph, heat, roller, node).endings() {
                    let rank = ending.rank;
                    let place = match (graph.contest(standing, rank), graph.ties) {
                        (Ordering::Greater, _) | (Ordering::Equal, Ties::Later) => {
                            (roller == seat).then_some(0)
                        }
                        (Ordering::Equal, Ties::Playoff) if roller == seat => {
                            Some(graph.lists.count(standing.leaders))
                        }
                        (Ordering::Equal, Ties::Split) if roller == seat => Some(0),
                        _ => place,
                    };
                    *fates
                        .entry((
                            graph.next(node, ending),
                            place,
                            fined || (roller == seat && rank == Rank::BUST),
                        ))
                        .or_default() += reach * chance;
                }
            }
        }

        let mut nets = Nets::new();
        for ((node, place, fined), reach) in fates {
            let prospect = &self.valuation.prospects[node];
            let paid = prospect.stake + f64::from(fined) * f64::from(graph.rules.bust_pays());
            let won = place.map(|place| prospect.winnings[place]).unwrap_or_default();
            // A share of a playoff is a chance of the whole pot.
            let wins = if graph.ties == Ties::Playoff { won.share } else { 1.0 };
            nets.extend([(won.take / wins - paid, reach * wins), (-paid, reach * (1.0 - wins))]);
        }
        nets.retain(|&(_, chance)| chance > 0.0);
        Some(nets)
    }
}
