//! Finding the rounds that are whole, by stepping a [`Round`] through their turns.

use std::ops::Range;

use crate::game::{Payout, Round, Rules, Ties};
use crate::log::notes::Lines;
use crate::log::turn::{LoggedTurn, Status};
use crate::log::turns::{Log, WholeRounds};

/// [`WholeRounds`] grow to about so many turns, which is one piece of work.
const TURNS_TOGETHER: usize = 1 << 13;

/// A round that was played to its end.
pub(crate) struct SettledRound<'a> {
    /// The first has every seat.
    pub heats: Vec<Heat<'a>>,
    /// For each seat.
    pub payouts: Vec<Payout>,
}

pub(crate) struct Heat<'a> {
    pub turns: &'a [LoggedTurn],
    /// What the earlier heats have put in the pot.
    pub antes_before: u64,
}

/// The rounds of a file that did not go as the rules say.
#[derive(Default)]
pub(super) struct Oddities {
    pub not_whole: Lines,
    /// Where the rules have no tie rule, those that end level.
    pub taken_as_split: Lines,
    /// Whether, likewise, any is played off.
    pub has_playoffs: bool,
}

impl<'a> SettledRound<'a> {
    /// The round that these turns begin with. Nothing, unless they have all of it.
    fn of(rules: &Rules, turns: &'a [LoggedTurn]) -> Option<Self> {
        let seats = turns.get(..=turns.first()?.situation().after)?;
        let mut round = Round::new(rules, seats.len()).ok()?;
        let mut heats = Vec::new();
        let mut rest = turns;
        while let Some(opening) = round.turn() {
            let (heat, later) = rest.split_at_checked(opening.after() + 1)?;
            heats.push(Heat { turns: heat, antes_before: round.pot() });
            if !is_one_heat(rules, heat) {
                return None;
            }
            // A replay may go in any order, which makes no difference to who wins it.
            for _ in heat {
                let due = seats[round.seat()?].player;
                round.end_turn(heat.iter().find(|turn| turn.player == due)?.rank().into());
            }
            rest = later;
        }
        Some(Self { heats, payouts: round.payouts()? })
    }

    fn turns(&self) -> usize {
        self.heats.iter().map(|heat| heat.turns.len()).sum()
    }
}

/// Whether each turn faced just those before it, and had the others to come.
fn is_one_heat(rules: &Rules, turns: &[LoggedTurn]) -> bool {
    let mut lead = None;
    for (seat, turn) in turns.iter().enumerate() {
        let faced = turn.situation();
        let fits = faced.target == lead && faced.after == turns.len() - 1 - seat;
        if !fits || turn.status() == Status::Skipped {
            return false;
        }
        lead = Some(rules.lead_after(lead, turn.rank()));
    }
    true
}

impl Log {
    /// `starts` has the place of each round's first turn, and then the end of the last round.
    pub(super) fn find_whole_rounds(&mut self, starts: &[u32]) -> Oddities {
        let mut oddities = Oddities::default();
        let mut done = 0;
        for (number, pair) in starts.windows(2).enumerate() {
            let round = pair[0] as usize..pair[1] as usize;
            let turns = &self.turns[round.clone()];
            let is_spoiled = turns.iter().any(|turn| turn.status() == Status::Skipped);
            if round.start < done || turns.len() < 2 || is_spoiled || turns[0].situation().is_solo()
            {
                continue;
            }
            let line = self.place(&turns[0]).line;
            let Some(whole) = self.whole_round(round, &starts[number + 1..]) else {
                oddities.not_whole.add(line);
                continue;
            };
            if self.rules.ties().is_none() && whole.ties == Ties::Split {
                oddities.taken_as_split.add(line);
            }
            let is_played_off = whole.turns.len() > turns[0].situation().after + 1;
            oddities.has_playoffs |= self.rules.ties().is_none() && is_played_off;
            done = whole.turns.end;
            self.add_whole_round(whole);
        }
        oddities
    }

    /// Under a tie rule that replays, the replay may have the next label, and so end at a later one
    /// of `ends`. With no tie rule, a tie is played off if the log says so, and otherwise split.
    fn whole_round(&self, round: Range<usize>, ends: &[u32]) -> Option<WholeRounds> {
        let ending_by = |ties: Ties, limit: usize| {
            let rules = self.rules.clone().with_ties(ties);
            let end =
                round.start + SettledRound::of(&rules, &self.turns[round.start..limit])?.turns();
            let is_an_end = end == round.end || ends.binary_search(&(end as u32)).is_ok();
            is_an_end.then_some(WholeRounds { turns: round.start..end, ties })
        };
        match self.rules.ties() {
            Some(ties) => ending_by(ties, *ends.last()? as usize),
            None => {
                ending_by(Ties::Playoff, round.end).or_else(|| ending_by(Ties::Split, round.end))
            }
        }
    }

    fn add_whole_round(&mut self, round: WholeRounds) {
        if let Some(latest) = self.whole_rounds.last_mut()
            && latest.turns.end == round.turns.start
            && latest.ties == round.ties
            && latest.turns.len() < TURNS_TOGETHER
            && round.turns.start > self.files[self.files.len() - 1].turn_places.start
        {
            latest.turns.end = round.turns.end;
        } else {
            self.whole_rounds.push(round);
        }
    }

    pub(crate) fn settled(&self, rounds: &WholeRounds) -> impl Iterator<Item = SettledRound<'_>> {
        let rules = self.rules.clone().with_ties(rounds.ties);
        let mut rest = &self.turns[rounds.turns.clone()];
        std::iter::from_fn(move || {
            let round = SettledRound::of(&rules, rest)?;
            rest = &rest[round.turns()..];
            Some(round)
        })
    }
}
