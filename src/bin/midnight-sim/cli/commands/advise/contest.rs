//! How a race or a match stands, from as much of it as was typed.

use clap::{ArgGroup, Args};
use midnight_sim::{Match, Rules, Score, Scoreboard};

use crate::cli::flags::game::{GameFlags, GameKind, rounds};
use crate::cli::flags::playing::check_seats;
use crate::cli::inputs::Inputs;
use crate::failure::{Failure, Result};
use crate::words::{counted, quoted};

#[derive(Args)]
#[command(group(
    ArgGroup::new("contest")
        .args(["totals", "turns_left", "race", "to", "match_rounds"])
        .multiple(true)
        .conflicts_with_all(["target", "tied", "cap"])
))]
pub(super) struct ContestFlags {
    /// Your total and then the others', in order of play. Alone, it means a race [default: all 0]
    #[arg(long, value_name = "MINE,THEIRS", value_parser = totals)]
    totals: Option<Totals>,
    /// Your turns after this one, in a match [default: all but the first of --match]
    #[arg(long, value_name = "N", value_parser = rounds, conflicts_with_all = ["race", "to"])]
    turns_left: Option<u32>,
    #[command(flatten)]
    game: GameFlags,
}

/// One value of a flag, where a plain `Vec` would tell clap that the flag is repeated.
#[derive(Clone)]
struct Totals(Vec<u32>);

/// Reads `78,95` or `77,99,40`.
fn totals(typed: &str) -> Result<Totals> {
    let totals: Option<Vec<u32>> = typed.split(',').map(|word| word.trim().parse().ok()).collect();
    match totals {
        Some(totals) if totals.len() >= 2 => Ok(Totals(totals)),
        _ => Err(Failure::refused(
            format!("{} is not two totals or more", quoted(typed)),
            "write yours and then the others', with commas between, as in 78,95 or 77,99,40",
        )),
    }
}

/// What the other flags say of the player's place at the table.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub after: Option<usize>,
    /// From 0.
    pub seat: Option<usize>,
    pub named_opponents: usize,
}

/// A race or a match, as it stands before the player's turn.
pub(super) struct Contest {
    pub game: GameKind,
    /// The player's own, and then the others' in order of play.
    pub totals: Vec<u32>,
    pub board: Scoreboard,
}

impl ContestFlags {
    /// Nothing, if the flags leave the game a round.
    pub fn read(&self, place: Place, inputs: &mut Inputs) -> Result<Option<Contest>> {
        let chosen = self.game.choose(inputs)?;
        let game = match (chosen, self.turns_left) {
            (GameKind::Round, Some(left)) => GameKind::Match { rounds: left.saturating_add(1) },
            (GameKind::Round, None) if self.totals.is_some() => GameKind::Race,
            (GameKind::Round, None) => return Ok(None),
            _ => chosen,
        };
        let rules = &inputs.rules;
        let has_rounds = game != GameKind::Race || rules.equal_turns();
        if !has_rounds && (place.after.is_some() || place.seat.is_some()) {
            return Err(Failure::refused(
                "--after and --seat mean nothing in a race that ends as soon as somebody wins",
                "leave them out, add --turns-left for a match, or use rules with equal_turns = true",
            ));
        }

        let totals = match &self.totals {
            Some(Totals(totals)) => totals.clone(),
            None => vec![0; place.seats_at_the_start()?],
        };
        let is_first_seat = self.totals.is_none() && has_rounds;
        let after =
            if is_first_seat { totals.len() - 1 } else { place.seats_to_come(totals.len())? };
        let board = match (chosen, self.turns_left) {
            (GameKind::Match { rounds }, _) => self.in_match_of(rounds, rules, &totals, after)?,
            (_, Some(left)) => Scoreboard::in_match(rules, &totals, left, after)?,
            (_, None) => Scoreboard::in_race(rules, &totals, after)?,
        };
        Ok(Some(Contest { game, totals, board }))
    }

    /// Where the match's length is known, the turns left and the totals must fit it.
    fn in_match_of(
        &self,
        rounds: u32,
        rules: &Rules,
        totals: &[u32],
        after: usize,
    ) -> Result<Scoreboard> {
        Match::new(rules, totals.len(), rounds)?;
        let turns_left = self.turns_left.unwrap_or(rounds - 1);
        if turns_left >= rounds {
            let length = counted(rounds.into(), "round");
            let left = counted(turns_left.into(), "turn");
            return Err(Failure::refused(
                format!("a match of {length} cannot have {left} left after this one"),
                "give --turns-left less than --match, or leave out --match",
            ));
        }
        let board = Scoreboard::in_match(rules, totals, turns_left, after)?;
        check_reached(rules, &board, rounds - 1 - turns_left)?;
        Ok(board)
    }
}

impl Place {
    /// With neither flag the player is in the last seat, as in a round.
    fn seats_to_come(self, seats: usize) -> Result<usize> {
        let Some(seat) = self.seat else { return Ok(self.after.unwrap_or(0)) };
        let Some(after) = seats.checked_sub(seat + 1) else {
            return Err(Failure::refused(
                format!("there is no seat {} at a table of {seats}", seat + 1),
                "give --totals a total for every player",
            ));
        };
        if self.after.is_some_and(|typed| typed != after) {
            let to_come = counted(after as u64, "seat");
            return Err(Failure::refused(
                format!("seat {} of {seats} has {to_come} after it", seat + 1),
                "give --seat or --after, and not both",
            ));
        }
        Ok(after)
    }

    /// Without totals nobody has rolled, so the player is in the first seat.
    fn seats_at_the_start(self) -> Result<usize> {
        let others = self.after.unwrap_or(self.named_opponents.max(1));
        if others == 0 || self.seat.is_some_and(|seat| seat > 0) {
            return Err(Failure::refused(
                "the seats before yours have rolled, and their totals are not given",
                "add --totals, with yours first, as in --totals 0,21",
            ));
        }
        let seats = others.saturating_add(1);
        check_seats(seats)?;
        Ok(seats)
    }
}

/// Refuses a total that is too great for the turns that its seat has had.
fn check_reached(rules: &Rules, board: &Scoreboard, rounds_played: u32) -> Result<()> {
    let most = rules.to_number(rules.best_score()).max(rules.to_number(Score::Bust));
    for (seat, &total) in board.totals().iter().enumerate() {
        let turns = rounds_played + u32::from(seat < board.seat());
        if total > turns * u32::from(most) {
            let turns = counted(turns.into(), "turn");
            return Err(Failure::refused(
                format!("seat {} has had {turns}, and cannot have a total of {total}", seat + 1),
                "say how far the match has come with --turns-left and --after",
            ));
        }
    }
    Ok(())
}
