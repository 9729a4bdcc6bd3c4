//! Listing the situations that a player can meet in a race or a match, as far as it can see them.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{Contest, Outlook, Rules, Sight, Situation};
use crate::message::words::grouped;
use crate::message::{Error, Result, Setting};

/// The longest race for a player who reads another's total.
const LONGEST_WATCHED_RACE: u32 = 1000;
/// Enough for two to run that race. They take about 150 MB.
const MOST_SITUATIONS: usize = 1_100_000;

impl Contest {
    /// Refuses a race that is too long for a player who reads another's total.
    pub fn check_watched(self) -> Result<()> {
        let Some(goal) = self.goal().filter(|&goal| goal > LONGEST_WATCHED_RACE) else {
            return Ok(());
        };
        let problem = format!(
            "a race to {} is past the limit of 1,000 for a strategy that reads another's total",
            grouped(goal.into())
        );
        let fix = "race to a lower total, or use `best-mean`, which is close in long races";
        Err(Error::too_costly(problem, fix).about(Setting::RaceTo))
    }

    /// Those before any playoff, for a player in the `own` of so many `seats`. A few of them may
    /// never come up.
    pub(super) fn situations(
        self,
        rules: &Rules,
        seats: usize,
        own: &[usize],
        sight: Sight,
    ) -> Result<Vec<Situation>> {
        let mut list =
            List { contest: self, rules, sight, seen: FxHashSet::default(), all: Vec::new() };
        let afters: Vec<usize> = own.iter().map(|&seat| seats - 1 - seat).collect();
        match self {
            Self::Race { goal } => list.add_race(goal as i32)?,
            Self::EqualTurns { goal, .. } => {
                list.add_race(goal as i32)?;
                list.add_last_chances(goal as i32, seats)?;
            }
            Self::Match { rounds, .. } => {
                list.add_early_rounds(rounds)?;
                for after in afters {
                    list.add_last_round(rounds, seats, after)?;
                }
            }
        }
        Ok(list.all)
    }
}

/// Situations as one player sees them, each once.
struct List<'a> {
    contest: Contest,
    rules: &'a Rules,
    sight: Sight,
    seen: FxHashSet<Situation>,
    all: Vec<Situation>,
}

impl List<'_> {
    fn situation(&self, outlook: Outlook) -> Situation {
        self.contest.situation(self.rules, outlook).seen_with(self.sight)
    }

    fn add(&mut self, situation: Situation) -> Result<()> {
        if self.seen.insert(situation) {
            self.all.push(situation);
        }
        if self.all.len() > MOST_SITUATIONS {
            let problem = format!(
                "in this {} a strategy that reads the totals is past the limit of 1,100,000 \
                 situations",
                self.contest.noun()
            );
            return Err(Error::too_costly(problem, "use fewer seats, or a shorter game"));
        }
        Ok(())
    }

    /// The player's own totals in a race, nearest the goal first. To one who reads none, all those
    /// that are out of one turn's reach look the same.
    fn own_totals(&self, goal: i32) -> impl Iterator<Item = i32> + use<> {
        let reads_own = self.sight.to_go || self.sight.lead;
        let out_of_reach = goal - 1 - i32::from(self.rules.most_points());
        let least = if reads_own { 0 } else { out_of_reach.max(0) };
        (least..goal).rev()
    }

    /// Before anybody has reached the goal.
    fn add_race(&mut self, goal: i32) -> Result<()> {
        let mut rival_totals = 0..1;
        if self.sight.sees_others() {
            self.contest.check_watched()?;
            rival_totals = 0..goal;
        }
        for own in self.own_totals(goal) {
            for best_other in rival_totals.clone() {
                self.add(self.situation(Outlook { own, best_other, ..Outlook::START }))?;
            }
        }
        Ok(())
    }

    /// After somebody has, under equal turns. Anybody may have started, so the player may be in any
    /// seat but the first.
    fn add_last_chances(&mut self, goal: i32, seats: usize) -> Result<()> {
        for own in self.own_totals(goal) {
            let mut in_the_last_seat = Vec::new();
            for best_other in goal..goal + i32::from(self.rules.most_points()) {
                in_the_last_seat.push(self.situation(Outlook {
                    own,
                    best_other,
                    ..Outlook::START
                }));
            }
            in_the_last_seat.dedup();
            for situation in in_the_last_seat {
                for after in 0..seats - 1 {
                    self.add(Situation { after, ..situation })?;
                }
            }
        }
        Ok(())
    }

    /// The leads that it can tell apart, once some seat has had so many turns.
    fn leads(&self, turns: u32) -> RangeInclusive<i32> {
        let most = i32::from(self.rules.greatest_number()) * turns as i32;
        if self.sight.lead { -most..=most } else { 0..=0 }
    }

    fn add_early_rounds(&mut self, rounds: u32) -> Result<()> {
        for round in 1..rounds {
            for own in self.leads(round) {
                self.add(self.situation(Outlook {
                    own,
                    turns_left: rounds - round,
                    ..Outlook::START
                }))?;
            }
        }
        Ok(())
    }

    fn add_last_round(&mut self, rounds: u32, seats: usize, after: usize) -> Result<()> {
        let reach = i32::from(self.rules.greatest_number());
        for own in self.leads(rounds) {
            let outlook = Outlook { own, after, ..Outlook::START };
            if after == seats - 1 {
                self.add(self.situation(outlook))?;
                continue;
            }
            for to_tie in -reach..=reach {
                // The best finished total is no more than the best of all, which here is 0. In the
                // last seat the two are the same.
                let best_before = match (self.sight.lead, after) {
                    (true, 0) => 0,
                    (true, _) => (own + to_tie).min(0),
                    (false, _) => own + to_tie,
                };
                self.add(self.situation(Outlook { best_before: Some(best_before), ..outlook }))?;
            }
        }
        Ok(())
    }
}
