//! `export`: write a strategy out for other programs.

use std::path::{Path, PathBuf};

use midnight_sim::{ExportForm, Player, Table};

use crate::cli::console::{note, print};
use crate::cli::context::Context;
use crate::cli::flags::game::{GameFlags, GameKind};
use crate::cli::flags::table::Company;
use crate::cli::help;
use crate::cli::progress;
use crate::cli::replacing::OutputKind;
use crate::cli::used_files::is_standard_output;
use crate::failure::{Failure, Result};
use crate::words::printable;

/// Write a strategy as a CSV decision table, a JavaScript module or JSON
///
/// The table flags matter to optimal, which by default plays to win in the last seat, after one
/// chase, with ties split. For a race or a match, the positions of a module have the totals.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::EXPORT), after_long_help = help::EXPORT)]
pub(in crate::cli) struct Export {
    /// A name or file, with optional parameters
    strategy: String,
    /// What to write: csv, js or json [default: csv, or as the name of --save ends]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<ExportForm>,
    /// Write it to this file instead of printing it, with a module's TypeScript types beside it
    ///
    /// It writes UTF-8 whatever the shell. The types of bot.mjs go in bot.d.mts, and those of
    /// bot.js in bot.d.ts. Without this flag, a module is printed alone.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Give the module a function advise, which ranks keeps as the command does
    #[arg(long)]
    advice: bool,
    /// Also write positions with their right choices to this JSON file
    ///
    /// They cover each line of a keep file, and each target and seat where play changes. A race or
    /// a match adds the positions of 200 turns from random totals, for two to five players. For a
    /// keep file it looks through 5,000 such turns for the lines that seldom apply.
    #[arg(long, value_name = "FILE")]
    tests: Option<PathBuf>,
    /// Let --save replace a file, and --tests one that is not a list of such positions
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    company: Company,
    #[command(flatten)]
    game: GameFlags,
}

impl Export {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let file = self.save.as_deref().filter(|path| !is_standard_output(path));
        let form = self.form(file)?;
        if self.advice && form == ExportForm::Csv {
            let fix = "add --as js, or --save a file that ends in .mjs";
            return Err(Failure::refused("--advice is for a module, not a decision table", fix));
        }
        let player = context.inputs.player(&self.strategy)?;
        let table = self.company.table_in(&self.game, &mut context.inputs)?;
        let mut export =
            midnight_sim::Export::new(table.clone()).form(form).watch(progress::watch());
        if self.advice {
            export = export.advice();
        }

        let mut delivery = context.beside_output(self.force);
        let mut types_file = None;
        if let Some(path) = file
            && form == ExportForm::Js
        {
            types_file = Some(declarations_beside(path)?);
        }
        for path in file.into_iter().chain(types_file.as_deref()) {
            delivery.claim_new("--save", path)?;
        }
        if let Some(path) = &self.tests {
            OutputKind::Tests.check(path, self.force)?;
            delivery.claim("--tests", path)?;
        }
        let exported = export.run(&player)?;
        if let Some(path) = &self.tests {
            delivery.save_over(path, export.tests(&player)?.as_bytes());
        }

        match file {
            Some(path) => delivery.save_new(path, exported.text.as_bytes()),
            None => print(&exported.text)?,
        }
        if let (Some(path), Some(declarations)) = (&types_file, &exported.declarations) {
            delivery.save_new(path, declarations.as_bytes());
        }
        if player.plays_like(&Player::optimal()) {
            note(&where_best(&table, form));
        } else if !exported.complete {
            let place = printable(&table.to_string());
            note(&format!("This covers only the positions that come up {place}."));
        }
        if exported.lacks_totals {
            note(
                "This is its play in a round: a decision table has no totals. For a race or a match, use --as js.",
            );
        }
        delivery.finish()
    }

    /// The one that `--as` gives, or else that the name of the `file` says.
    fn form(&self, file: Option<&Path>) -> Result<ExportForm> {
        let (None, Some(file)) = (self.form, file) else {
            return Ok(self.form.unwrap_or_default());
        };
        match extension(file).as_str() {
            "csv" => Ok(ExportForm::Csv),
            "mjs" | "js" => Ok(ExportForm::Js),
            "json" => Ok(ExportForm::Json),
            _ => Err(Failure::refused(
                format!("the name {} does not say what to write", file.display()),
                "end it in .csv, .mjs, .js or .json, or give --as",
            )),
        }
    }
}

/// A decision table holds best play for one seat, and the other forms for every seat.
fn where_best(table: &Table, form: ExportForm) -> String {
    let names: Vec<String> =
        table.opponents.iter().map(|player| printable(player.label())).collect();
    let names = names.join(", ");
    let game = GameKind::played_at(table);
    if game != GameKind::Round {
        return format!(
            "This is best play in either seat of a {} against {names}.",
            game.command()
        );
    }
    let place = if form == ExportForm::Csv || table.opponents.is_empty() {
        printable(&table.to_string())
    } else {
        format!("in any seat against {names}, {}", table.ties().phrase())
    };
    format!("This is best play {place}. It takes one player to hold the lead.")
}

/// Where TypeScript looks for the types of a module.
fn declarations_beside(module: &Path) -> Result<PathBuf> {
    match extension(module).as_str() {
        "mjs" => Ok(module.with_extension("d.mts")),
        "js" => Ok(module.with_extension("d.ts")),
        _ => Err(Failure::refused(
            format!("{} is no name for an ES module", module.display()),
            "end it in .mjs or .js",
        )),
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
