//! A person and some bots at a table, stepping through one [`Round`] after another.

use midnight_sim::{Cup, Payout, Player, Round, Rules, Score, Turn};

use super::coach::Coach;
use super::turn_log::TurnLog;
use crate::cli::console::print;
use crate::cli::log_rows::RecordedTurn;
use crate::failure::Result;
use crate::report::commands::spaced;
use crate::words::{counted, listed, printable};

pub(super) enum Seat {
    Person,
    Bot(Player),
}

/// How a round ended.
#[derive(PartialEq)]
pub(super) enum Ending {
    Played,
    Quit,
}

pub(super) struct Sitting<'a> {
    pub rules: &'a Rules,
    pub seats: Vec<Seat>,
    pub seed: u64,
    pub coach: Coach,
    pub log: TurnLog<'a>,
    /// The antes that the person has won so far.
    pub net: f64,
}

impl Sitting<'_> {
    pub fn play_round(&mut self, number: u64) -> Result<Ending> {
        print(format!("\nRound {number}\n"))?;
        let mut round = Round::new(self.rules, self.seats.len())?;
        let mut turns = 0;
        while let (Some(seat), Some(turn)) = (round.seat(), round.turn().cloned()) {
            turns += 1;
            let mut cup = self.cup(number, turns);
            let played = match &self.seats[seat] {
                Seat::Bot(bot) => bots_turn(bot, turn, &mut cup)?,
                Seat::Person => match self.persons_turn(turn, &mut cup)? {
                    Some(played) => played,
                    None => return Ok(Ending::Quit),
                },
            };

            let replays = round.replays();
            for step in played.steps() {
                round.roll(step.roll)?;
                round.keep(step.keep)?;
            }
            if round.replays() > replays {
                print("A tie, which is played again.\n")?;
            }
        }
        self.settle(&round.payouts().unwrap_or_default())?;
        Ok(Ending::Played)
    }

    /// Each turn has dice of its own, so that no keep changes those of another.
    fn cup(&self, round: u64, turn: u64) -> Cup {
        /// Odd, so that multiplying by it spreads nearby numbers and keeps them distinct.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let place = (round << 24) + turn;
        Cup::new(self.seed ^ place.wrapping_mul(SPREAD))
    }

    /// Nothing, if the person quits before its end.
    fn persons_turn(&mut self, turn: Turn, cup: &mut Cup) -> Result<Option<RecordedTurn>> {
        print(announce(&turn))?;
        let mut played = RecordedTurn::new(turn);
        let score = loop {
            played.roll(cup.roll(played.turn().dice_to_roll()))?;
            let Some(keep) = self.coach.ask(played.turn())? else { return Ok(None) };
            played.keep(keep)?;
            if let Some(score) = played.turn().score() {
                break score;
            }
        };
        self.log.add(&played)?;
        let ending =
            if score == Score::Bust { "bust".to_owned() } else { format!("score {score}") };
        print(format!("You {ending}, with {}.\n", spaced(played.turn().kept())))?;
        Ok(Some(played))
    }

    /// Says who won or paid, and adds to the person's net.
    fn settle(&mut self, payouts: &[Payout]) -> Result<()> {
        let loser_pays = self.rules.loser_pays();
        let mut net = 0.0;
        let mut names = Vec::new();
        for (seat, payout) in self.seats.iter().zip(payouts) {
            if let Seat::Person = seat {
                net = payout.net;
            }
            let is_named = if loser_pays { !payout.won } else { payout.won };
            if is_named {
                names.push(seat.name());
            }
        }
        self.net += net;
        let ending = if loser_pays { "Paid for" } else { "Won" };
        print(format!(
            "{ending} by {}. Your net is {}, and {} in all.\n",
            listed(names, "and"),
            antes(net),
            antes(self.net)
        ))
    }
}

impl Seat {
    fn name(&self) -> String {
        match self {
            Self::Person => "you".to_owned(),
            Self::Bot(bot) => printable(bot.label()),
        }
    }
}

fn announce(turn: &Turn) -> String {
    let mut faced = match turn.target() {
        Some(target) => format!("{target} to beat"),
        None => "you roll first".to_owned(),
    };
    if let Some(cap) = turn.cap() {
        faced += &format!(" in {}", counted(cap as u64, "roll"));
    }
    format!("Your turn: {faced}, and {} to come.\n", counted(turn.after() as u64, "seat"))
}

fn bots_turn(bot: &Player, turn: Turn, cup: &mut Cup) -> Result<RecordedTurn> {
    // One member of a crowd plays the whole turn.
    let player = cup.choose(bot.members()).unwrap_or(bot);
    let mut played = RecordedTurn::new(turn);
    let score = loop {
        let position = played.roll(cup.roll(played.turn().dice_to_roll()))?;
        let keep = player.draw(&position, cup)?;
        played.keep(keep)?;
        if let Some(score) = played.turn().score() {
            break score;
        }
    };
    let ending = if score == Score::Bust { "busts".to_owned() } else { format!("scores {score}") };
    let steps: Vec<String> =
        played.steps().iter().map(|step| format!("{}:{}", step.roll, step.keep)).collect();
    print(format!("{} {ending}  ({})\n", printable(bot.label()), steps.join(" ")))?;
    Ok(played)
}

/// With its sign, to two decimals at most. Adding zero turns -0 into 0.
pub(super) fn antes(net: f64) -> String {
    format!("{:+}", (net * 100.0).round() / 100.0 + 0.0)
}
