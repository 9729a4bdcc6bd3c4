//! `review`: grade a log of real play.

use std::path::PathBuf;

use midnight_sim::{Dice, Fitting, Goal, Log, Turn};
use serde::{Deserialize, Serialize};

use crate::cli::count::small_count;
use crate::cli::flags::Output;
use crate::cli::replacing::check_new;
use crate::cli::{Context, log_rows};
use crate::failure::{Failure, Result, note};
use crate::report::ReportKind;
use crate::report::commands::{self, Graded};
use crate::words::{counted, printable, quoted};

/// Tell luck from skill in a log of real play, and fit its players
///
/// A log is a CSV file with the columns player,rolls,keeps for a row a turn, or player,roll,keep
/// for a row a roll. It may have target and after too.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim review friday.csv --fit regulars.fit
  midnight-sim review --turn \"664231:1466 52:5 6:6\" --target 22")]
pub(in crate::cli) struct Review {
    /// CSV files of up to 1 GB each
    #[arg(value_name = "LOG", required_unless_present = "turn")]
    logs: Vec<PathBuf>,
    /// Grade this one turn instead: each roll, a colon and its keep
    #[arg(long, value_name = "ROLL:KEEP…", conflicts_with_all = ["logs", "player", "fit"])]
    turn: Option<String>,
    /// The score that --turn had to beat, or bust
    #[arg(long, value_name = "SCORE", conflicts_with = "logs")]
    target: Option<String>,
    /// The seats that rolled after --turn
    #[arg(long, value_name = "K", conflicts_with = "logs", value_parser = small_count)]
    after: Option<usize>,
    /// The rolls that the first seat used before --turn, where those are the most
    #[arg(long, value_name = "N", requires = "target", value_parser = small_count)]
    cap: Option<usize>,
    /// The goal: win, score, qualify or net [default: win if any turn has a target or seats to
    /// come, else score]
    #[arg(long = "for", value_name = "GOAL")]
    goal: Option<Goal>,
    /// How the other seats play; repeat it for more seats [default: optimal]
    #[arg(long, value_name = "STRATEGY")]
    against: Vec<String>,
    /// Review only this player; repeat it for more
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// The most mistakes to list for each player
    #[arg(long, value_name = "N", value_parser = small_count, default_value = "100")]
    top: usize,
    /// Leave out the turns of bad rows, instead of refusing the log
    #[arg(long)]
    skip_bad: bool,
    /// Also save a strategy that plays like these players
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    fit: Option<PathBuf>,
    /// What a stored run has in place of --fit, since it may name no file to write
    #[arg(long, hide = true)]
    with_fit: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    r#for: String,
    left_out: u64,
    notes: Vec<String>,
    logs: Vec<StoredLog>,
}

/// What a stored run keeps of a log, which may be far too large to copy.
#[derive(Serialize, Deserialize)]
struct StoredLog {
    name: String,
    turns: u64,
    skipped: u64,
    checksum: u32,
}

impl Review {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let log = match &self.turn {
            Some(turn) => self.typed(turn, &context.rules)?,
            None => self.read(context)?,
        };
        let review =
            midnight_sim::Review::new().top(self.top).against(context.players(&self.against)?);
        let review =
            self.goal.into_iter().fold(review.watch(context.watch()), midnight_sim::Review::goal);

        let mut output = self.output.clone();
        output.no_report |= self.turn.is_some() && output.out.is_none();
        let names: Vec<String> = self.logs.iter().map(|path| path.display().to_string()).collect();
        let mut delivery = context.open(ReportKind::Review, &output, &names)?;
        if let Some(path) = &self.fit {
            check_new(path, output.force)?;
            delivery.claim("--fit", path, None)?;
            context.record_flag("--with-fit");
        }

        let reviewed = review.run(&log)?;
        let is_fitted = self.fit.is_some() || self.with_fit;
        note_left_out(reviewed.left_out, is_fitted);
        let rolls = self.turn.as_ref().map(|_| review.rolls(&log)).transpose()?;
        let fit = || Fitting::new().watch(context.watch()).run(&log);
        let fitted = is_fitted.then(fit).transpose()?;
        if let Some((path, fitted)) = self.fit.as_ref().zip(fitted.as_ref()) {
            delivery.save(path, fitted.text.as_bytes(), output.force);
        }

        let (files, rules) = (log.files().to_vec(), context.rules.clone());
        let notes = log.notes();
        drop(log);
        let stored = |(file, name): (&midnight_sim::LogFile, String)| StoredLog {
            name,
            turns: file.turns,
            skipped: file.skipped,
            checksum: file.checksum,
        };
        let logs: Vec<StoredLog> = files.iter().zip(names).map(stored).collect();
        note_changes(&logs, context);
        let graded = Graded {
            rules: &rules,
            files: &files,
            reviewed: &reviewed,
            rolls: rolls.as_deref(),
            fitted: fitted.as_ref(),
        };
        context.deliver(
            &commands::review(graded),
            &Settings {
                r#for: reviewed.goal.to_string(),
                left_out: reviewed.left_out,
                notes,
                logs,
            },
            delivery,
        )
    }

    fn read(&self, context: &mut Context) -> Result<Log> {
        let mut log = Log::new(&context.rules).skip_bad(self.skip_bad);
        for path in &self.logs {
            log = log.load(context.input(path, "the log"))?;
        }
        for sentence in log.notes() {
            note(&sentence);
        }
        Ok(if self.player.is_empty() { log } else { log.only(&self.player)? })
    }

    /// The turn is stepped here, so that a mistake is told in the words that were typed.
    fn typed(&self, text: &str, rules: &midnight_sim::Rules) -> Result<Log> {
        let target =
            self.target.as_deref().map(|target| rules.read_target(target)).transpose()?.flatten();
        let turn = self
            .cap
            .into_iter()
            .try_fold(Turn::new(rules).with_after(self.after.unwrap_or(0))?, Turn::with_cap)?;
        let (mut turn, mut rolls) =
            (target.into_iter().try_fold(turn, Turn::with_target)?, Vec::new());
        for step in
            text.split(|c: char| c.is_whitespace() || c == '|').filter(|step| !step.is_empty())
        {
            let (roll, keep) = step.split_once(':').unwrap_or((step, step));
            let (roll, keep): (Dice, Dice) = (roll.parse()?, keep.parse()?);
            turn.roll(roll)?;
            turn.keep(keep)?;
            rolls.push([roll, keep]);
        }
        if turn.score().is_none() {
            let left = counted(turn.dice_to_roll() as u64, "die");
            let problem = format!("the turn {} stops with {left} not kept", quoted(text));
            return Err(Failure::refused(
                problem,
                "give every roll and its keep, as in \"664231:1466 52:5 6:6\"",
            ));
        }
        let csv = format!(
            "{}\n{}",
            log_rows::header(rules),
            log_rows::row(rules, "player", &turn, &rolls)
        );
        Ok(Log::new(rules).add("--turn", &csv)?)
    }
}

fn note_left_out(turns: u64, is_fitted: bool) {
    if turns > 0 {
        note(&format!(
            "Left out {} with no score to beat and no seats to come in a round. To bring in a first \
             seat's turn, give the seats to come in a column `after`. To grade every turn as solo \
             play, add --for score.{}",
            counted(turns, "turn"),
            if is_fitted { " The fit uses them, as they stand." } else { "" }
        ));
    }
}

fn note_changes(logs: &[StoredLog], context: &Context) {
    let stored: Vec<StoredLog> = context.stored("logs").unwrap_or_default();
    for (now, then) in logs.iter().zip(stored).filter(|(now, then)| now.checksum != then.checksum) {
        note(&printable(&format!(
            "warning: {} has changed since the stored run, so the results may differ. It had {}, and has {}.",
            now.name,
            counted(then.turns, "turn"),
            counted(now.turns, "turn")
        )));
    }
}
