//! A person and some bots at a table, stepping through one game after another.

use midnight_sim::{Cup, Payout, Player, Rules, Turn};

use super::coach::Coach;
use super::commentary::{self, Winnings, YOU};
use super::game::{self, Game};
use super::turn_log::{TurnLog, TurnPlace};
use crate::cli::console::print;
use crate::cli::flags::game::GameKind;
use crate::cli::log_rows::RecordedTurn;
use crate::failure::Result;
use crate::words::printable;

#[derive(Clone)]
pub(super) enum Seat {
    Person,
    Bot(Player),
}

/// How a game ended.
#[derive(PartialEq)]
pub(super) enum Ending {
    Played,
    Quit,
}

pub(super) struct Sitting<'a> {
    pub rules: &'a Rules,
    pub kind: GameKind,
    /// In their order round the table.
    pub seats: Vec<Seat>,
    pub seed: u64,
    pub coach: Coach,
    pub log: TurnLog<'a>,
    pub winnings: Winnings,
}

impl Sitting<'_> {
    pub fn play_game(&mut self) -> Result<Ending> {
        let number = self.winnings.games + 1;
        print(commentary::heading(self.kind, number))?;
        // A game's seat 0 rolls first, wherever it is at the table.
        let starter = self.choose_starter(number)?;
        let mut seats = self.seats.clone();
        seats.rotate_left(starter);
        let names = names(&seats);

        let mut game = game::begin(self.kind, self.rules, seats.len())?;
        let mut turns = 0;
        while let (Some(seat), Some(turn)) = (game.seat(), game.turn().cloned()) {
            turns += 1;
            let round = self.round_of(&turn, seat)?;
            let mut cup = self.cup(number, turns);
            let played = match &seats[seat] {
                Seat::Bot(bot) => bots_turn(bot, turn, &mut cup)?,
                Seat::Person => match self.persons_turn(turn, &names, &mut cup)? {
                    Some(played) => played,
                    None => return Ok(Ending::Quit),
                },
            };
            let place = TurnPlace { game: number, round, seat: (starter + seat) % seats.len() };
            self.log.add(seats[seat].bot(), &played, place)?;

            for step in played.steps() {
                game.roll(step.roll)?;
                game.keep(step.keep)?;
            }
            tell_of_turn(&*game, &played, seat, &seats, &names)?;
        }
        self.settle(&game.payouts().unwrap_or_default(), &seats, &names)?;
        Ok(Ending::Played)
    }

    /// Only a race is rolled for.
    fn choose_starter(&self, game: u64) -> Result<usize> {
        if self.kind != GameKind::Race {
            return Ok(0);
        }
        let start = game::roll_for_start(self.seats.len(), &mut self.cup(game, 0));
        print(commentary::start(&start, &names(&self.seats)))?;
        Ok(start.seat)
    }

    /// The round of a match that a turn is in, which is announced as it begins. A playoff counts as
    /// the round after the last.
    fn round_of(&self, turn: &Turn, seat: usize) -> Result<Option<u32>> {
        let GameKind::Match { rounds } = self.kind else { return Ok(None) };
        let Some(board) = turn.scoreboard() else { return Ok(Some(rounds + 1)) };
        let round = rounds - board.turns_left();
        if seat == 0 {
            print(format!("Round {round} of {rounds}\n"))?;
        }
        Ok(Some(round))
    }

    /// Each turn has dice of its own, so that no keep changes those of another.
    fn cup(&self, game: u64, turn: u64) -> Cup {
        /// Odd, so that multiplying by it spreads nearby numbers and keeps them distinct.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let place = (game << 24) + turn;
        Cup::new(self.seed ^ place.wrapping_mul(SPREAD))
    }

    /// Nothing, if the person quits before its end.
    fn persons_turn(
        &mut self,
        turn: Turn,
        names: &[String],
        cup: &mut Cup,
    ) -> Result<Option<RecordedTurn>> {
        print(commentary::your_turn(self.kind, self.rules, &turn, names))?;
        let mut played = RecordedTurn::new(turn);
        while played.turn().score().is_none() {
            played.roll(cup.roll(played.turn().dice_to_roll()))?;
            let Some(keep) = self.coach.ask(played.turn())? else { return Ok(None) };
            played.keep(keep)?;
        }
        Ok(Some(played))
    }

    /// Says who won or paid, and adds to the person's winnings.
    fn settle(&mut self, payouts: &[Payout], seats: &[Seat], names: &[String]) -> Result<()> {
        let is_round = self.kind == GameKind::Round;
        let names_losers = is_round && self.rules.loser_pays();
        let mut net = 0.0;
        let mut named = Vec::new();
        for (seat, payout) in payouts.iter().enumerate() {
            if let Seat::Person = seats[seat] {
                net = payout.net;
                self.winnings.wins += payout.pot_share;
            }
            let is_named = if names_losers { !payout.won } else { payout.won };
            if is_named {
                named.push(names[seat].as_str());
            }
        }
        self.winnings.games += 1;
        self.winnings.net += net;
        if is_round {
            print(commentary::end_of_round(self.rules, &named, net, self.winnings))
        } else {
            print(commentary::end_of_contest(&named, self.winnings))
        }
    }
}

impl Seat {
    pub fn bot(&self) -> Option<&Player> {
        match self {
            Self::Person => None,
            Self::Bot(bot) => Some(bot),
        }
    }
}

fn names(seats: &[Seat]) -> Vec<String> {
    let name = |seat: &Seat| seat.bot().map_or(YOU.to_owned(), |bot| printable(bot.label()));
    seats.iter().map(name).collect()
}

fn bots_turn(bot: &Player, turn: Turn, cup: &mut Cup) -> Result<RecordedTurn> {
    // One member of a crowd plays the whole turn.
    let player = cup.choose(bot.members()).unwrap_or(bot);
    let mut played = RecordedTurn::new(turn);
    while played.turn().score().is_none() {
        let position = played.roll(cup.roll(played.turn().dice_to_roll()))?;
        let keep = player.draw(&position, cup)?;
        played.keep(keep)?;
    }
    Ok(played)
}

/// Says what `seat` made in the turn that `game` has just taken, and what came of it.
fn tell_of_turn(
    game: &dyn Game,
    played: &RecordedTurn,
    seat: usize,
    seats: &[Seat],
    names: &[String],
) -> Result<()> {
    // A playoff is a plain round, whose turns have no scoreboard and add to no total.
    let totals = game.running_totals().filter(|_| played.turn().scoreboard().is_some());
    let total = totals.map(|totals| totals[seat]);
    print(match seats[seat] {
        Seat::Person => commentary::your_score(played, total),
        Seat::Bot(_) => commentary::bots_score(&names[seat], played, total),
    })?;

    let next = game.turn();
    if next.is_some_and(|next| next.scoreboard().is_some()) {
        return Ok(());
    }
    if let Some(totals) = totals {
        print(commentary::totals("Final totals", names, totals))?;
    }
    // The game goes on although nobody was left to roll.
    if next.is_some() && played.turn().after() == 0 {
        let replay = if totals.is_some() { "off in one round" } else { "again" };
        print(format!("A tie, which is played {replay}.\n"))?;
    }
    Ok(())
}
