//! `play`: rounds in the terminal, with a coach.

mod coach;
mod diary;
mod keyboard;

use std::path::PathBuf;

use coach::{Coach, HELP};
use diary::Diary;
use keyboard::Keyboard;
use midnight_sim::{Advisor, Cup, Dice, Log, Player, Review, Round, Rounds, Rules, Score};

use crate::cli::context::numbered;
use crate::cli::count::count;
use crate::cli::{Context, log_rows};
use crate::failure::{Failure, Result, print};
use crate::report::commands::{self, Graded, spaced};
use crate::words::{counted, listed, printable};

/// Play rounds against any strategies, with hints and a review at the end
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim play
  midnight-sim play greedy human:level=70 --rotate --log mine.csv")]
pub(in crate::cli) struct Play {
    /// The other seats, in order [default: chase]
    #[arg(value_name = "STRATEGY")]
    opponents: Vec<String>,
    /// The same as naming a STRATEGY
    #[arg(long, value_name = "STRATEGY")]
    against: Vec<String>,
    /// Your seat, from 1 [default: the last]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..=1000))]
    seat: Option<u16>,
    /// Move everybody on one seat each round
    #[arg(long)]
    rotate: bool,
    /// Stop after this many rounds [default: when you quit]
    #[arg(long, value_name = "N", value_parser = count)]
    rounds: Option<u64>,
    /// Your name in the log and the review
    #[arg(long, value_name = "NAME", default_value = "You")]
    name: String,
    /// Add each turn that you finish to this CSV file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

/// A person at a table.
struct Sitting<'a> {
    rules: &'a Rules,
    name: &'a str,
    /// The person's is `None`.
    seats: Vec<Option<Player>>,
    seed: u64,
    coach: Coach,
    diary: Diary,
    net: f64,
}

impl Play {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        if self.name.trim().is_empty() {
            return Err(Failure::refused("--name is empty", "give a name, or leave it out"));
        }
        let (seats, rules, seed) = (self.seats(context)?, context.rules.clone(), context.seed());
        self.log.iter().try_for_each(|path| {
            context.used_files().check(path, "--log", "choose another file")
        })?;
        let diary = Diary::new(log_rows::header(&rules), self.log.as_deref())?;
        let coach = Coach { advisor: Advisor::new(rules.clone()), keyboard: Keyboard::new()? };
        let mut sitting =
            Sitting { rules: &rules, name: &self.name, seats, seed, coach, diary, net: 0.0 };

        let changes = rules.changes().into_iter().map(|change| format!("House rule: {change}.\n"));
        print(format!("Seed {seed}. {HELP}\n{}", changes.collect::<String>()))?;
        let mut played = 0;
        while Some(played) != self.rounds && sitting.round(played + 1)? {
            played += 1;
            sitting.seats.rotate_right(self.rotate.into());
        }
        print(format!(
            "\nAfter {} your net is {}.\n",
            counted(played, "round"),
            antes(sitting.net)
        ))?;

        let log = Log::new(&rules).add("this sitting", &sitting.diary.csv)?;
        if log.files()[0].turns == 0 {
            return Ok(());
        }
        let reviewed = Review::new().run(&log)?;
        let graded = Graded {
            rules: &rules,
            files: log.files(),
            reviewed: &reviewed,
            rolls: None,
            fitted: None,
        };
        print(format!("\n{}", commands::review(graded).to_text()))
    }

    fn seats(&self, context: &mut Context) -> Result<Vec<Option<Player>>> {
        let mut names = [&self.opponents[..], &self.against].concat();
        names.extend(names.is_empty().then(|| context.usual_opponent().to_owned()));
        let mut seats: Vec<Option<Player>> =
            numbered(context.players(&names)?).into_iter().map(Some).collect();
        let seat = self.seat.map_or(seats.len(), |seat| usize::from(seat) - 1);
        if seat > seats.len() {
            let problem =
                format!("there is no seat {} at a table of {}", seat + 1, seats.len() + 1);
            return Err(Failure::refused(problem, "name more opponents, or take an earlier seat"));
        }
        seats.insert(seat, None);

        // A bot that cannot play some position is refused now, and not in the middle of a round.
        let stand_in = Player::built_in("best-mean")?;
        let table: Vec<Player> =
            seats.iter().map(|seat| seat.as_ref().unwrap_or(&stand_in).clone()).collect();
        let trial = Rounds::new(context.rules.clone()).rotate(self.rotate).rounds(1).seed(0);
        Ok(trial.watch(context.watch()).run(&table).map(|_| seats)?)
    }
}

impl Sitting<'_> {
    /// Says whether it was played to its end.
    fn round(&mut self, number: u64) -> Result<bool> {
        print(format!("\nRound {number}\n"))?;
        let (mut round, mut turns, mut replays) =
            (Round::new(self.rules, self.seats.len())?, 0u64, 0);
        while let Some(seat) = round.seat() {
            if std::mem::replace(&mut replays, round.replays()) < round.replays() {
                print("A tie, which is played again.\n")?;
            }
            // Each turn has dice of its own, so that no keep changes those of another.
            turns += 1;
            let mut cup =
                Cup::new(self.seed ^ ((number << 24) + turns).wrapping_mul(0x9e37_79b9_7f4a_7c15));
            match self.seats[seat].clone() {
                Some(bot) => bots_turn(&bot, &mut round, &mut cup)?,
                None if self.own_turn(&mut round, &mut cup)? => {}
                None => return Ok(false),
            }
        }

        let seats = || self.seats.iter().zip(round.payouts().unwrap_or_default());
        let net: f64 = seats().filter(|seat| seat.0.is_none()).map(|seat| seat.1.net).sum();
        let name = |seat: &Option<Player>| {
            seat.as_ref().map_or("you".to_owned(), |bot| printable(bot.label()))
        };
        let fullest = 1.0 / (self.seats.len() - 1) as f64 - 1e-12;
        let is_picked =
            |share: f64| if self.rules.loser_pays() { share < fullest } else { share > 0.0 };
        let picked = listed(
            seats().filter(|seat| is_picked(seat.1.pot_share)).map(|seat| name(seat.0)),
            "and",
        );
        let ending = if self.rules.loser_pays() { "Paid for" } else { "Won" };
        self.net += net;
        print(format!(
            "{ending} by {picked}. Your net is {}, and {} in all.\n",
            antes(net),
            antes(self.net)
        ))
        .map(|()| true)
    }

    /// Says whether it was finished.
    fn own_turn(&mut self, round: &mut Round, cup: &mut Cup) -> Result<bool> {
        let Some(mut turn) = round.turn().cloned() else { return Ok(true) };
        let target =
            turn.target().map_or("you roll first".to_owned(), |target| format!("{target} to beat"));
        let cap = turn
            .cap()
            .map(|cap| format!(" in {}", counted(cap as u64, "roll")))
            .unwrap_or_default();
        print(format!(
            "Your turn: {target}{cap}, and {} to come.\n",
            counted(turn.after() as u64, "seat")
        ))?;
        let mut rolls = Vec::new();
        loop {
            let roll = cup.roll(turn.dice_to_roll());
            turn.roll(roll)?;
            let Some(keep) = self.coach.ask(&turn, &round.roll(roll)?)? else { return Ok(false) };
            turn.keep(keep)?;
            rolls.push([roll, keep]);
            if let Some(score) = round.keep(keep)? {
                self.diary.add(&log_rows::row(self.rules, self.name, &turn, &rolls))?;
                let ending =
                    if score == Score::Bust { "bust".to_owned() } else { format!("score {score}") };
                return print(format!("You {ending}, with {}.\n", spaced(turn.kept())))
                    .map(|()| true);
            }
        }
    }
}

fn bots_turn(bot: &Player, round: &mut Round, cup: &mut Cup) -> Result<()> {
    let (player, mut steps) = (cup.choose(bot.members()).unwrap_or(bot), Vec::new());
    while let Some(dice) = round.turn().map(|turn| turn.dice_to_roll()) {
        let roll = cup.roll(dice);
        let keep: Dice = cup.choose(&player.choices(&round.roll(roll)?)?).copied().unwrap_or(roll);
        steps.push(format!("{roll}:{keep}"));
        if let Some(score) = round.keep(keep)? {
            let ending =
                if score == Score::Bust { "busts".to_owned() } else { format!("scores {score}") };
            return print(format!("{} {ending}  ({})\n", printable(bot.label()), steps.join(" ")));
        }
    }
    Ok(())
}

fn antes(net: f64) -> String {
    format!("{:+}", (net * 100.0).round() / 100.0 + 0.0)
}
