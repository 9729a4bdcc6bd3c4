//! The last round of a match or of a race with equal turns, among players who come to it
//! independently.
//!
//! In that round a seat's target depends on the best total so far, and on nothing else of the
//! others'. So the round is followed a seat at a time, with the chance of each best total for each
//! list of the seats that hold it. After two seats the lists are `[0]`, `[1]` and `[0, 1]`.
//!
//! Only a playoff needs every list. Where ties are split, the chance of `[0, 1]` is dealt out at
//! once, half to "seat 0, as one of two" and half to "seat 1, as one of two".

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::spread::Spread;
use crate::exact::PolicyOdds;
use crate::game::{Contest, Outlook, Rules, Ties};

/// A player as it comes to the last round. Totals here are merits.
#[derive(Clone, Copy)]
pub(super) struct Arrival<'a> {
    pub player: &'a PolicyOdds,
    pub total: &'a Spread,
}

/// Some of the seats that hold the best total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leaders {
    /// Those that play off, or else one that takes all of the chance that is listed here.
    pub seats: Vec<usize>,
    /// How many a split is among.
    sharers: usize,
}

impl Leaders {
    fn alone(seat: usize) -> Self {
        Self { seats: vec![seat], sharers: 1 }
    }
}

/// The round, as far as it has been played.
pub(super) struct LastRound<'a> {
    rules: &'a Rules,
    contest: Contest,
    seats: usize,
    /// The chance that nobody leads. In a race only a total that has reached the goal does.
    nobody_leads: f64,
    /// For each list of leaders, the chance of each total that they may hold.
    pub leaders: BTreeMap<Leaders, Spread>,
    /// The final total of each seat that has played.
    pub totals: Vec<Spread>,
}

impl<'a> LastRound<'a> {
    pub fn play(rules: &'a Rules, contest: Contest, seated: &[Arrival<'_>]) -> Self {
        let mut round = Self {
            rules,
            contest,
            seats: seated.len(),
            nobody_leads: 1.0,
            leaders: BTreeMap::new(),
            totals: Vec::new(),
        };
        for (seat, &arrival) in seated.iter().enumerate() {
            round.take_turn(seat, arrival);
        }
        round
    }

    /// About how many multiplications that takes.
    pub fn steps(rules: &Rules, contest: Contest, seated: &[Arrival<'_>]) -> f64 {
        let ranks = rules.ranks().len() as f64;
        let widest = seated.iter().map(|seat| seat.total.range().len()).max().unwrap_or(0) as f64;
        let best_totals = if contest.goal().is_some() { ranks } else { widest + ranks };
        let seats = seated.len() as f64;
        let lists = match contest.ties() {
            Ties::Earlier | Ties::Later => seats * seats,
            Ties::Split | Ties::Carry => seats * seats * seats / 2.0,
            Ties::Playoff => libm::exp2(seats + 1.0),
        };
        // A list takes long to find, beside the sums on it.
        seats * best_totals * widest * ranks + lists * (4.0 * best_totals + 200.0)
    }

    fn take_turn(&mut self, seat: usize, arrival: Arrival<'_>) {
        let mut takes_the_lead = Spread::default();
        let mut own_total = Spread::default();

        let nobody_led = std::mem::take(&mut self.nobody_leads);
        if nobody_led > 0.0 {
            let totals = self.totals_facing(None, seat, arrival);
            own_total.add_shifted(&totals, 0, nobody_led);
            for (total, chance) in totals.iter() {
                if self.contest.goal().is_none_or(|goal| total >= goal as i32) {
                    takes_the_lead.add(total, nobody_led * chance);
                } else {
                    self.nobody_leads += nobody_led * chance;
                }
            }
        }

        // These two are chances given each best total.
        let mut falls_short = Spread::default();
        let mut draws_level = Spread::default();
        for (best, is_best) in self.best_total().iter() {
            let totals = self.totals_facing(Some(best), seat, arrival);
            own_total.add_shifted(&totals, 0, is_best);
            for (total, chance) in totals.iter() {
                match total.cmp(&best) {
                    Ordering::Less => falls_short.add(best, chance),
                    Ordering::Equal => draws_level.add(best, chance),
                    Ordering::Greater => takes_the_lead.add(total, is_best * chance),
                }
            }
        }

        let before = std::mem::take(&mut self.leaders);
        self.leaders.insert(Leaders::alone(seat), takes_the_lead);
        for (leaders, best) in before {
            for (joined, part) in self.joined(&leaders, seat) {
                self.carry_over(joined, part, &best, &draws_level);
            }
            self.carry_over(leaders, 1.0, &best, &falls_short);
        }
        self.totals.push(own_total);
    }

    fn best_total(&self) -> Spread {
        let mut best = Spread::default();
        for held in self.leaders.values() {
            best.add_shifted(held, 0, 1.0);
        }
        best
    }

    fn totals_facing(&self, best: Option<i32>, seat: usize, arrival: Arrival<'_>) -> Spread {
        let mut totals = Spread::default();
        for (own, arrives) in arrival.total.iter() {
            let outlook = Outlook {
                own,
                best_other: best.unwrap_or(0),
                best_before: best,
                after: self.seats - 1 - seat,
                turns_left: 0,
            };
            let odds = arrival.player.odds(self.contest.situation(self.rules, outlook));
            for (rank, chance) in odds.iter() {
                totals.add(own + self.rules.merit(rank), arrives * chance);
            }
        }
        totals
    }

    /// The leaders once `seat` is level with them, less any who can no longer win. Each has a part
    /// of the chance.
    fn joined(&self, leaders: &Leaders, seat: usize) -> Vec<(Leaders, f64)> {
        match self.contest.ties() {
            Ties::Earlier => vec![(leaders.clone(), 1.0)],
            Ties::Later => vec![(Leaders::alone(seat), 1.0)],
            Ties::Playoff => {
                let mut all = leaders.clone();
                all.seats.push(seat);
                vec![(all, 1.0)]
            }
            Ties::Split | Ties::Carry => {
                let sharers = leaders.sharers + 1;
                let newcomers_part = 1.0 / sharers as f64;
                vec![
                    (Leaders { sharers, ..leaders.clone() }, 1.0 - newcomers_part),
                    (Leaders { sharers, ..Leaders::alone(seat) }, newcomers_part),
                ]
            }
        }
    }

    /// Gives these leaders a `part` of each best total that `stands`.
    fn carry_over(&mut self, leaders: Leaders, part: f64, best: &Spread, stands: &Spread) {
        let held = self.leaders.entry(leaders).or_default();
        for (total, chance) in best.iter() {
            held.add(total, part * chance * stands.chance(total));
        }
    }
}
