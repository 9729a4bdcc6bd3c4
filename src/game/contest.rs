//! Races and matches: games in which each seat adds up several turns, and what such a turn faces.

use super::{Rank, Rules, Situation, Ties, Totals};
use crate::message::{Error, Result, Setting};

pub(crate) const MOST_ROUNDS: u32 = 100;

/// A race or a match. The seats take turns in rounds, each of which seat 0 begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Contest {
    /// The first to the goal wins.
    Race { goal: u32 },
    /// A race in which the round is finished, and the highest total wins.
    EqualTurns { goal: u32, ties: Ties },
    /// The best total after so many rounds wins.
    Match { rounds: u32, ties: Ties },
}

/// All of a contest that decides a turn's [`Situation`]. Each total is a *merit*: it is negated
/// where low wins, so that greater is better.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub own: i32,
    pub best_other: i32,
    /// Among the seats that have had their turn in this round.
    pub best_before: Option<i32>,
    /// The seats that have yet to.
    pub after: usize,
    /// In a match, the rounds after this one.
    pub turns_left: u32,
}

impl Outlook {
    /// Of a last seat, with no points anywhere.
    pub const START: Self =
        Self { own: 0, best_other: 0, best_before: None, after: 0, turns_left: 0 };
}

impl Contest {
    /// The race that the rules describe.
    pub fn race(rules: &Rules) -> Self {
        let goal = rules.race_to();
        if rules.equal_turns() {
            Self::EqualTurns { goal, ties: rules.ties_or(Ties::Split) }
        } else {
            Self::Race { goal }
        }
    }

    pub fn match_of(rules: &Rules, rounds: u32) -> Self {
        Self::Match { rounds, ties: rules.ties_or(Ties::Split) }
    }

    /// `race` or `match`.
    pub fn noun(self) -> &'static str {
        if self.goal().is_some() { "race" } else { "match" }
    }

    /// The total that ends a race.
    #[inline(always)]
    pub fn goal(self) -> Option<u32> {
        match self {
            Self::Race { goal } | Self::EqualTurns { goal, .. } => Some(goal),
            Self::Match { .. } => None,
        }
    }

    /// A seat's turns after its first, in a match. A race has no set number, and gives 0.
    pub fn turns_after_the_first(self) -> u32 {
        match self {
            Self::Race { .. } | Self::EqualTurns { .. } => 0,
            Self::Match { rounds, .. } => rounds - 1,
        }
    }

    /// How many of the first players may start, each as often as any other.
    pub fn starters(self, rotate: bool, players: usize) -> usize {
        if rotate || self.goal().is_some() { players } else { 1 }
    }

    /// Whether the two differ in nothing but their length.
    pub fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
            && self.ties() == other.ties()
    }

    /// What becomes of level totals. Of two who would finish a plain race in one round, the earlier
    /// gets there first.
    pub fn ties(self) -> Ties {
        match self {
            Self::Race { .. } => Ties::Earlier,
            Self::EqualTurns { ties, .. } | Self::Match { ties, .. } => ties,
        }
    }

    /// The part of the win that goes to the one in this `place` of so many `level` seats, in order
    /// of play. A playoff is taken to be even.
    pub fn share(self, place: usize, level: usize) -> f64 {
        match self.ties() {
            Ties::Earlier => f64::from(place == 0),
            Ties::Later => f64::from(place + 1 == level),
            Ties::Split | Ties::Playoff | Ties::Carry => 1.0 / level as f64,
        }
    }

    /// Refuses rules and settings under which it cannot be played.
    pub fn check(self, rules: &Rules) -> Result<()> {
        match self {
            Self::Race { .. } | Self::EqualTurns { .. } => check_race(rules)?,
            Self::Match { rounds, .. } => check_match(rules, rounds)?,
        }
        if self.ties() == Ties::Carry {
            let problem = format!("a {} has no pot to carry", self.noun());
            let fix = "use the tie rule `split`, `playoff`, `earlier` or `later`";
            return Err(Error::input(problem, fix).about(Setting::Ties));
        }
        if self.ties() == Ties::Playoff && rules.has_one_outcome() {
            let problem = "every turn scores the same under these rules, so no playoff could end";
            return Err(Error::endless(problem, "use the tie rule `split`").about(Setting::Ties));
        }
        Ok(())
    }

    /// What a turn faces.
    #[inline(always)]
    pub fn situation(self, rules: &Rules, outlook: Outlook) -> Situation {
        let Outlook { own, best_other, best_before, after, turns_left } = outlook;
        let lead = (own - best_other) as i16;
        let Some(goal) = self.goal() else {
            let totals = Totals { lead, turns_left: turns_left as u8, ..Totals::NONE };
            if turns_left > 0 {
                return Situation { totals, ..Situation::SOLO };
            }
            let target = best_before.map(|best| tying_score(rules, best - own));
            return Situation { totals, ..Situation::in_heat(0, target, after) };
        };

        let to_go = (goal as i32 - own) as u16;
        let rival_to_go = (goal as i32 - best_other).max(0) as u16;
        let totals = Totals { to_go, rival_to_go, lead, ..Totals::NONE };
        if rival_to_go > 0 {
            return Situation { totals, ..Situation::in_race(rules, to_go.into()) };
        }
        let target = tying_score(rules, best_other - own);
        Situation { totals, ..Situation::in_heat(0, Some(target), after) }
    }
}

/// The score that adds this much merit, held between a bust's number and the best score.
#[inline(always)]
fn tying_score(rules: &Rules, merit: i32) -> Rank {
    let merit = merit.clamp(rules.merit(Rank::BUST), rules.merit(rules.midnight()));
    rules.target_of_number(merit.unsigned_abs() as u8)
}

pub(crate) fn check_rounds(rounds: u32) -> Result<()> {
    if !(1..=MOST_ROUNDS).contains(&rounds) {
        let problem = format!("a match of {rounds} rounds is outside the limit of 1 to 100");
        return Err(Error::input(problem, "choose a number such as 3"));
    }
    Ok(())
}

fn check_match(rules: &Rules, rounds: u32) -> Result<()> {
    check_rounds(rounds)?;
    if rules.leader_caps() {
        return Err(Error::input(
            "a match cannot be played where the first seat caps the others' rolls",
            "use a number of rolls, such as rolls = 3, or play rounds",
        ));
    }
    Ok(())
}

fn check_race(rules: &Rules) -> Result<()> {
    if rules.low_wins() {
        return Err(Error::input(
            "a race adds scores up, so it cannot be run where the lowest score wins",
            "use rules with wins = \"high\", or play rounds",
        ));
    }
    if rules.leader_caps() {
        return Err(Error::input(
            "a race has no first seat to cap the others' rolls",
            "use a number of rolls, such as rolls = 3, or play rounds",
        ));
    }
    if rules.most_points() == 0 {
        return Err(Error::endless(
            "this race would never end: no turn can score a point under these rules",
            "leave at least one scoring die, and give some face a value",
        ));
    }
    Ok(())
}
