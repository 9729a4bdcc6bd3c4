//! Stepping a race or a match through its logged turns, and refusing rows that do not fit it.

use super::plural;
use crate::game::{Contest, Situation, SteppedContest, Ties, Turn};
use crate::log::file::{LogFile, PlayedIn};
use crate::log::turn::LoggedTurn;
use crate::log::turns::{Log, LoggedGame, SeatedTurn};
use crate::message::words::{counted, grouped, printable, quoted};
use crate::message::{Error, Result, Setting};

/// A file with so many games, and no end to any, was played to some other end than is supposed.
const FEWEST_TO_DOUBT: usize = 3;

const ORDER_FIX: &str = "list every player's turns in order of play, and leave none out";

impl Log {
    /// Shows `visit` each turn of a game, beside that turn as the game hands it over. Gives whether
    /// the game was played to its end.
    pub(crate) fn follow<'a>(
        &'a self,
        contest: Contest,
        game: &LoggedGame,
        mut visit: impl FnMut(&'a LoggedTurn, &Turn) -> Result<()>,
    ) -> Result<bool> {
        let follower = Follower { log: self, contest, game };
        let mut stepped = follower.begin()?;
        let mut latest_round = None;
        for played in &game.turns {
            let (Some(seat), Some(turn)) = (stepped.seat(), stepped.turn()) else {
                return Err(follower.past_the_end(played, stepped.totals()));
            };
            follower.check_order(played, seat, latest_round)?;
            follower.check_situation(played, turn)?;
            let logged = self.turn(played.turn);
            visit(logged, turn)?;
            stepped.end_turn(logged.rank().into());
            latest_round = latest_round.max(played.round);
        }
        Ok(stepped.seat().is_none())
    }

    /// Gives each turn of one file's games the target and the seats to come that it faced.
    pub(in crate::log) fn work_out_situations(
        &mut self,
        contest: Contest,
        games: &[LoggedGame],
    ) -> Result<()> {
        let mut is_any_finished = false;
        let mut round_before = None;
        for game in games {
            Follower { log: self, contest, game }.check_first_round(round_before)?;
            round_before = game.turns.last().and_then(|played| played.round);
            let mut situations = Vec::new();
            is_any_finished |= self.follow(contest, game, |_, turn| {
                situations.push(turn.situation);
                Ok(())
            })?;
            for (played, situation) in game.turns.iter().zip(situations) {
                self.turns[played.turn as usize].set_situation(situation);
            }
        }
        if is_any_finished || games.len() < FEWEST_TO_DOUBT {
            return Ok(());
        }

        let file = printable(&self.file_of(self.turn(games[0].turns[0].turn)).title());
        let all = format!("{} {} in {file}", grouped(games.len() as u64), plural(contest));
        Err(match contest.goal() {
            Some(goal) => wrong_goal(format!("none of the {all} is finished as a race to {goal}")),
            None => Error::input(
                format!("none of the {all} is finished as {}", in_words(contest)),
                "check the number of rounds, and the tie rule",
            ),
        })
    }
}

struct Follower<'a> {
    log: &'a Log,
    contest: Contest,
    game: &'a LoggedGame,
}

impl Follower<'_> {
    fn begin(&self) -> Result<SteppedContest> {
        if self.game.seats < 2 {
            let first = &self.game.turns[0];
            let name = self.name(first);
            let problem = format!("this {} has only {name} in it", self.contest.noun());
            let fix = "log every player's turns, since the totals are added up from them";
            return Err(Error::input(self.at(first, &problem), fix));
        }
        SteppedContest::new(&self.log.rules, self.contest, self.game.seats)
    }

    fn at(&self, played: &SeatedTurn, problem: &str) -> String {
        self.log.at(self.log.turn(played.turn), problem)
    }

    fn name(&self, played: &SeatedTurn) -> String {
        quoted(self.log.players.of(self.log.turn(played.turn).player))
    }

    fn file(&self, played: &SeatedTurn) -> &LogFile {
        self.log.file_of(self.log.turn(played.turn))
    }

    /// A match's rounds are counted from 0 or 1, or on from those of the match before.
    fn check_first_round(&self, round_before: Option<u16>) -> Result<()> {
        let first = &self.game.turns[0];
        let Some(round) = first.round.filter(|&round| round > 1) else { return Ok(()) };
        if self.contest.goal().is_some() || round_before == Some(round - 1) {
            return Ok(());
        }
        let problem = format!("this match begins with round {round}");
        let fix = "log its earlier rounds too, or rename `round` if it counts something else";
        Err(Error::input(self.at(first, &problem), fix))
    }

    fn check_order(&self, played: &SeatedTurn, due: usize, latest: Option<u16>) -> Result<()> {
        if let (Some(round), Some(latest)) = (played.round, latest)
            && !(latest..=latest.saturating_add(1)).contains(&round)
        {
            let problem = format!("round {round} comes after round {latest}");
            return Err(Error::input(self.at(played, &problem), ORDER_FIX));
        }
        if usize::from(played.seat) == due {
            return Ok(());
        }
        let in_that_seat = self.game.turns.iter().find(|other| usize::from(other.seat) == due);
        let due = in_that_seat.map_or("another player".to_owned(), |other| self.name(other));
        let problem = format!("{} rolls here, but {due} is next", self.name(played));
        Err(Error::input(self.at(played, &problem), ORDER_FIX))
    }

    /// A file of ours has each turn's target, which shows a wrong goal before the game's end does.
    fn check_situation(&self, played: &SeatedTurn, turn: &Turn) -> Result<()> {
        let logged = self.log.turn(played.turn).situation();
        let played_in = self.file(played).played_in;
        let is_ours = matches!(played_in, PlayedIn::Contests { is_ours: true, .. });
        if !is_ours || logged == turn.situation.without_totals() {
            return Ok(());
        }
        let mut problem =
            format!("this turn's `target` and `after` do not fit {}", in_words(self.contest));
        let Some(goal) = self.contest.goal() else {
            let fix = "check the rules, and keep matches of each length in a file of their own";
            return Err(Error::input(self.at(played, &problem), fix));
        };
        if let Some(other) = self.goal_behind(logged, turn).filter(|&other| other != goal) {
            problem += &format!(", but would fit one to {other}");
        }
        Err(wrong_goal(self.at(played, &problem)))
    }

    /// The goal that gives a turn this target. Beating the target reaches the goal.
    fn goal_behind(&self, logged: Situation, turn: &Turn) -> Option<u32> {
        let board = turn.scoreboard().filter(|_| logged.after == 0)?;
        let target = self.log.rules.number(logged.target?);
        let goal = board.totals()[board.seat()] + u32::from(target) + 1;
        board.totals().iter().all(|&total| total < goal).then_some(goal)
    }

    fn past_the_end(&self, played: &SeatedTurn, totals: &[u32]) -> Error {
        let rules = &self.log.rules;
        let best = totals.iter().copied().max_by_key(|&total| rules.merit_of_total(total));
        let best = best.unwrap_or(0);
        let game = in_words(self.contest);
        let is_level = totals.iter().filter(|&&total| total == best).count() > 1;
        if is_level && self.contest.ties() != Ties::Playoff {
            let problem = format!("this turn comes after {game} has ended level, on {best}");
            let fix = "if it is part of a playoff, use the tie rule `playoff`";
            return Error::input(self.at(played, &problem), fix).about(Setting::Ties);
        }
        let problem = format!("this turn comes after {game} has been won, with {best}");
        if self.file(played).first_return.is_some() {
            let fix = "some of its labels are used twice, so give each game one of its own";
            return Error::input(self.at(played, &problem), fix);
        }
        if self.contest.goal().is_some() {
            return wrong_goal(self.at(played, &problem));
        }
        let fix = "check the number of rounds, and that each match has a `match` of its own";
        Error::input(self.at(played, &problem), fix)
    }
}

fn wrong_goal(problem: String) -> Error {
    let fix = "check each row's `game` and the rules' `equal_turns`";
    Error::input(problem, fix).about(Setting::RaceTo)
}

fn in_words(contest: Contest) -> String {
    match contest {
        Contest::Race { goal } => format!("a race to {goal}"),
        Contest::EqualTurns { goal, .. } => format!("a race to {goal} with equal turns"),
        Contest::Match { rounds, .. } => format!("a match of {}", counted(rounds.into(), "round")),
    }
}
