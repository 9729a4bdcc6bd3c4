//! `review`: grade a log of real play.

mod each;
mod record;

use std::path::PathBuf;

use midnight_sim::{Fitting, Goal, Log, ReviewedGames, Turn};
use record::{Settings, StoredLog, note_changes, stored_games, stored_log};

use crate::cli::console::note;
use crate::cli::context::Context;
use crate::cli::count::small_count;
use crate::cli::flags::game::{GameFlags, GameKind};
use crate::cli::flags::output::Output;
use crate::cli::help;
use crate::cli::inputs::Inputs;
use crate::cli::log_rows::{self, RecordedTurn};
use crate::cli::progress;
use crate::cli::replacing::{OutputKind, check_new};
use crate::failure::{Failure, Result};
use crate::report::ReportKind;
use crate::report::commands::{self, Graded, SCORES_ALONE};
use crate::words::{counted, grouped, quoted};

/// Tell luck from skill in a log of real play, and fit its players
///
/// A log is CSV, a workbook or JSON Lines. Its columns are player,rolls,keeps for a row a turn;
/// player,roll,keep for a row a roll; player,roll 1,keep 1 and so on; or only player,score. With a
/// column round and the turns in order of play, each turn's target and seats to come are worked
/// out. Otherwise it may have target and after. A log of races or matches has a column game or
/// match.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::REVIEW), after_long_help = help::REVIEW)]
#[command(mut_arg("race", |flag| flag.help("The logs are of races; our own files need no flag")))]
#[command(mut_arg("to", |flag| flag.help("They are of races to this total [default: 100]")))]
#[command(mut_arg("match_rounds", |flag| flag.help("They are of matches of this many rounds")))]
pub(in crate::cli) struct Review {
    /// CSV or JSON Lines of up to 1 GB each, or .xlsx, .xls or .ods files of up to 50 MB
    #[arg(value_name = "LOG", required_unless_present = "turn")]
    logs: Vec<PathBuf>,
    /// Grade this one turn instead: each roll, a colon and its keep
    #[arg(long, value_name = "ROLL:KEEP…", conflicts_with_all = ["logs", "player", "fit"])]
    #[arg(conflicts_with_all = ["race", "to", "match_rounds"])]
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
    /// The goal: win, score, qualify or net [default: win in races and matches, or if any turn
    /// has a target or seats to come; else score]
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
    /// Also write each turn's par, luck, loss and result to this CSV file
    ///
    /// There is a row for every turn that is not left out. It also has player, file, line, and
    /// whichever the log has of round, game, match and table. A turn with only a score has no luck
    /// or loss.
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    each: Option<PathBuf>,
    /// What a stored run has in place of --fit, since it may name no file to write
    #[arg(long, hide = true)]
    with_fit: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: Output,
}

impl Review {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let kind = self.game.choose(&mut context.inputs)?;
        let rules = context.inputs.rules.clone();
        let (log, logs) = match &self.turn {
            Some(text) => (self.typed_log(text, &context.inputs)?, Vec::new()),
            None => self.read_logs(kind, &mut context.inputs)?,
        };
        let opponents = context.inputs.players(&self.against)?;
        let mut review =
            midnight_sim::Review::new().top(self.top).against(opponents).watch(progress::watch());
        // The default for races was once the mean score, and a stored run keeps the goal that it had.
        let stored_goal = context.stored::<String>("for").and_then(|goal| goal.parse().ok());
        if let Some(goal) = self.goal.or(stored_goal) {
            review = review.goal(goal);
        }

        let mut output = self.output.clone();
        if self.turn.is_some() && output.out.is_none() {
            output.no_report = true;
        }
        let names: Vec<String> = self.logs.iter().map(|path| path.display().to_string()).collect();
        let mut delivery = context.open(ReportKind::Review, &output, &names)?;
        if let Some(path) = &self.fit {
            check_new(path, output.force)?;
            delivery.claim("--fit", path)?;
            context.record_flags(&["--with-fit"]);
        }
        let open_each = |path: &PathBuf| delivery.open_rows("--each", OutputKind::Each, path);
        let each_file = self.each.as_ref().map(open_each).transpose()?;

        let reviewed = review.run(&log)?;
        let is_fitted = self.fit.is_some() || self.with_fit;
        note_left_out(reviewed.left_out, is_fitted);
        if let Some(games) = reviewed.games {
            self.note_games(games);
        }
        let rolls = if self.turn.is_some() { Some(review.rolls(&log)?) } else { None };
        let fitting = Fitting::new().watch(progress::watch());
        let fitted = if is_fitted { Some(fitting.run(&log)?) } else { None };
        if let (Some(path), Some(fitted)) = (&self.fit, &fitted) {
            delivery.save_new(path, fitted.text.as_bytes());
        }
        if let Some(file) = each_file
            && let Some(fault) = each::write(&review, &log, file)?
        {
            delivery.hold_fault(fault);
        }

        let files = log.files().to_vec();
        let mut notes = log.notes();
        if !reviewed.scores.is_empty() {
            notes.push(SCORES_ALONE.to_owned());
        }
        let settings = Settings {
            r#for: reviewed.goal.to_string(),
            left_out: reviewed.left_out,
            notes,
            logs,
            graded_games: reviewed.games.map(stored_games),
        };
        // It may be very large, and the report has no use for it.
        drop(log);
        note_changes(&settings.logs, context);
        let report = commands::review(Graded {
            rules: &rules,
            files: &files,
            reviewed: &reviewed,
            rolls: rolls.as_deref(),
            fitted: fitted.as_ref(),
        });
        context.deliver(report, &settings, delivery)
    }

    fn read_logs(&self, kind: GameKind, inputs: &mut Inputs) -> Result<(Log, Vec<StoredLog>)> {
        let mut log = kind.log(&inputs.rules).skip_bad(self.skip_bad);
        let mut stored = Vec::new();
        for path in &self.logs {
            log = log.load(inputs.file(path, "the log"))?;
            for file in &log.files()[stored.len()..] {
                stored.push(stored_log(path, file));
            }
        }
        for sentence in log.notes() {
            note(&sentence);
        }
        if !self.player.is_empty() {
            log = log.only(&self.player)?;
        }
        Ok((log, stored))
    }

    fn note_games(&self, games: ReviewedGames) {
        if games.unfinished > 0 {
            let doubt = match games.match_rounds {
                Some(_) => "If the matches had another length, give it with --match.",
                None => "If the races were to another total, give it with --to.",
            };
            note(&format!(
                "Unfinished, and graded up to the last turn: {} of {}. {doubt}",
                grouped(games.unfinished),
                counted(games.count, "game")
            ));
        }
        if games.by_planner > 0 && !self.against.is_empty() {
            note("With more than two players, --against counts only in playoffs.");
        }
    }

    /// A log of the one turn in `text`. It is stepped here, so that a mistake is told in the words
    /// that were typed.
    fn typed_log(&self, text: &str, inputs: &Inputs) -> Result<Log> {
        let mut played = RecordedTurn::new(self.start_of_turn(inputs)?);
        for step in text.replace('|', " ").split_whitespace() {
            let (roll, keep) = step.split_once(':').unwrap_or((step, step));
            let roll = roll.parse()?;
            let keep = if keep.eq_ignore_ascii_case("all") { roll } else { keep.parse()? };
            played.roll(roll)?;
            played.keep(keep)?;
        }
        if played.turn().score().is_none() {
            let left = counted(played.turn().dice_to_roll() as u64, "die");
            return Err(Failure::refused(
                format!("the turn {} stops with {left} not kept", quoted(text)),
                "give every roll and its keep, as in \"664231:1466 52:5 6:6\"",
            ));
        }
        let rules = &inputs.rules;
        let csv = log_rows::header(rules) + &played.to_row(rules, "player");
        Ok(Log::new(rules).add("--turn", &csv)?)
    }

    fn start_of_turn(&self, inputs: &Inputs) -> Result<Turn> {
        let target = inputs.target(self.target.as_deref())?;
        let mut turn = Turn::new(&inputs.rules).with_after(self.after.unwrap_or(0))?;
        if let Some(rolls) = self.cap {
            turn = turn.with_cap(rolls)?;
        }
        if let Some(target) = target {
            turn = turn.with_target(target)?;
        }
        Ok(turn)
    }
}

fn note_left_out(turns: u64, is_fitted: bool) {
    if turns > 0 {
        note(&format!(
            "Left out {} with no score to beat and no seats to come in a round. To bring in a first \
             seat's turn, give it the same `round` as the turns after it, or the seats to come in \
             a column `after`. To grade every turn as solo play, add --for score.{}",
            counted(turns, "turn"),
            if is_fitted { " The fit uses them, as they stand." } else { "" }
        ));
    }
}
