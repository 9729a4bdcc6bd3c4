//! The exact leaks of one of two players.
//!
//! The game is solved twice. With the audited player in it, it says how often each turn comes up.
//! With the reference in that seat, it says what each score is worth there.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::auditor::audit;
use super::blunders::blunder_rates;
use super::seating::{Seating, ValuedTurn};
use crate::exact::contest::{Duel, LONGEST_SOLVED_RACE, SolvedContest, check_progress};
use crate::game::{Contest, Ties};
use crate::judge::panel::if_affordable;
use crate::message::words::grouped;
use crate::message::{Error, Result, Setting};
use crate::player::Player;
use crate::question::leaks::lessons::lessons;
use crate::question::leaks::results::Leaks;

/// The game that one of the two starts.
struct Start {
    /// The audited player's.
    seat: usize,
    played: Duel,
    with_reference: Duel,
}

pub(in crate::question::leaks) fn find_leaks(seating: &Seating<'_>) -> Result<Leaks> {
    let Seating { solver, contest, rotate, place, .. } = seating;
    check_length(*contest)?;
    let field = seating.field()?;
    let played = field.exact_players();
    let optimal = Player::optimal();
    let reference = seating.versus.unwrap_or(&optimal);
    let with_reference = field.with_player(solver, *place, reference)?.exact_players();
    check_progress(solver.rules(), *contest, &played)?;
    check_progress(solver.rules(), *contest, &with_reference)?;

    let mut starts: Vec<Start> = Vec::new();
    let duels = Duel::seatings(solver, *contest, *rotate, &played)?;
    for (starter, played) in duels.into_iter().enumerate() {
        let seat = usize::from(starter != *place);
        let with_reference = match starts.first() {
            Some(first) if is_plain_race(*contest) => first.with_reference.swapped(),
            _ => played.with_substitute(solver, seat, with_reference[*place].clone())?,
        };
        starts.push(Start { seat, played, with_reference });
    }

    let mut result = 0.0;
    let mut reference = 0.0;
    for start in &starts {
        result += start.played.win_rate(start.seat) / starts.len() as f64;
        reference += start.with_reference.win_rate(start.seat) / starts.len() as f64;
    }
    let mut reference_in_play = Ok(reference);
    if played[1 - place].plays_best() || contest.ties() == Ties::Playoff {
        let solved = SolvedContest::new(solver, *contest, *rotate, &with_reference);
        reference_in_play = if_affordable(solved.map(|solved| solved.win_rate(*place)))?;
    }

    let turns = turns(seating, &starts);
    let found = audit(seating, &turns)?;
    Ok(Leaks {
        lessons: lessons(&found.leaks, solver.rules(), seating.player().keep_file().is_some()),
        leaks: found.leaks,
        result,
        reference,
        reference_in_play,
        blunders: blunder_rates(seating, &turns)?,
        phases: found.phases,
        sample: None,
    })
}

fn check_length(contest: Contest) -> Result<()> {
    let Some(goal) = contest.goal().filter(|&goal| goal > LONGEST_SOLVED_RACE) else {
        return Ok(());
    };
    let problem = format!(
        "a race to {} is past the limit of {LONGEST_SOLVED_RACE} for the leaks of two players",
        grouped(goal.into())
    );
    Err(Error::too_costly(problem, "race to a lower total").about(Setting::RaceTo))
}

fn is_plain_race(contest: Contest) -> bool {
    matches!(contest, Contest::Race { .. })
}

/// All that the audited player can have, whoever starts.
fn turns(seating: &Seating<'_>, starts: &[Start]) -> Vec<ValuedTurn> {
    let plays_best = seating.player().plays_like(&Player::optimal());
    let mut turns = BTreeMap::new();
    for Start { seat, played, with_reference } in starts {
        // In a plain race the totals are all that counts, and not who started.
        let seat_that_counts = if is_plain_race(seating.contest) { 0 } else { *seat };
        for turn in played.turns(*seat) {
            let board = turn.board;
            let situation = board.situation(seating.rules());
            let known = turns.entry((seat_that_counts, situation)).or_insert_with(|| ValuedTurn {
                situation,
                reach: 0.0,
                payoff: with_reference.payoff(&board),
                solved_play: plays_best.then(|| played.play(&board)),
                board: Arc::new(board),
            });
            known.reach += turn.reach / starts.len() as f64;
        }
    }
    turns.into_values().collect()
}
