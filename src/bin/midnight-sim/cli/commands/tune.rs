//! `tune`: search a strategy's parameters.

use std::path::{Path, PathBuf};

use midnight_sim::{Form, Player, Source, Tuned, Tuning};
use serde::Serialize;

use crate::cli::confirm::confirming_command;
use crate::cli::context::{Context, DIALS_AIMED_SINCE, SEARCH_VERSION};
use crate::cli::count::fraction;
use crate::cli::flags::game::GameKind;
use crate::cli::flags::output::Output;
use crate::cli::flags::search::Search;
use crate::cli::flags::table::at_each;
use crate::cli::progress;
use crate::cli::settings::TableSettings;
use crate::cli::used_files::is_standard_output;
use crate::failure::Result;
use crate::report::ReportKind;
use crate::report::commands::{self, Tuner};

/// Find the best values for a strategy's parameters
///
/// By default it plays to win in the last seat, after one chase, with ties split.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim tune target-aware
  midnight-sim tune house --aim 0.5 --save fair.keep
  midnight-sim tune house --match 3 --players 4
  midnight-sim tune casual --aim 0.5
  midnight-sim tune night.fit --aim 0.55 --save bot.crowd")]
pub(in crate::cli) struct Tune {
    /// A keep file with parameters, by name or path, a fit, casual or human
    strategy: String,
    /// Get as near as possible to this result, instead of the best
    #[arg(long, value_name = "X", value_parser = fraction)]
    aim: Option<f64>,
    /// Move only these parameters
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<String>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    table: TableSettings,
    aim: Option<f64>,
    search: u32,
}

impl Tune {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let player = context.inputs.starting_player(&self.strategy)?;
        let tables = self.search.table.tables(&mut context.inputs)?;
        let seed = context.seed();
        let mut tuning = at_each(&tables, Tuning::new, Tuning::also_at)
            .only(&self.only)
            .seed(seed)
            .watch(progress::watch());
        if let Some(aim) = self.aim {
            tuning = tuning.aim(aim);
        }
        if let Some(candidates) = self.search.candidates {
            tuning = tuning.candidates(candidates);
        }
        if let Some(games) = self.search.simulated.games {
            tuning = tuning.games(games);
        }

        let mut delivery =
            context.open(ReportKind::Tune, &self.output, std::slice::from_ref(&self.strategy))?;
        let source = context.inputs.sources()[0].clone();
        match &self.search.save {
            // The crowd that is saved needs its fit, so it may not take that file's place.
            Some(path) if source.form == Form::Fit => delivery.claim_new("--save", path)?,
            Some(path) => delivery.claim_search_result(path)?,
            None => {}
        }
        let tuned = context.ask("setting", || tuning.run(&player))?;
        if tuned.dialled {
            context.note_if_search_changed_since(DIALS_AIMED_SINCE);
        } else if !tuned.proven {
            context.note_if_search_changed(GameKind::played_at(&tables));
        }
        let asked = Tuner { player: &player, table: &tables, aim: self.aim };
        if let Some(path) = &self.search.save {
            delivery.save_new(path, &file_to_save(&source, &tuned, &asked.note(&tuned), path)?);
        }

        let strategy = with_params(&source.name, &tuned.player);
        let dice = tuned.measure_after.simulated.map(|_| seed);
        let check = confirming_command(&strategy, &self.search, &tables, dice, context);
        let settings =
            Settings { table: TableSettings::from(&tables), aim: self.aim, search: SEARCH_VERSION };
        let report = commands::tune(&asked, &tuned, &source, &check, seed)?;
        context.deliver(&report, &settings, delivery)
    }
}

/// A crowd names its fit by the way from its own folder, so that the two can be moved together.
fn file_to_save(source: &Source, tuned: &Tuned, note: &str, path: &Path) -> Result<Vec<u8>> {
    let Some(fit) = source.path.as_ref().filter(|_| source.form == Form::Fit) else {
        return Ok(tuned.to_file(note));
    };
    let way = way_between(path, fit).unwrap_or_else(|| fit.clone());
    let steps: Vec<_> = way.iter().map(|step| step.to_string_lossy()).collect();
    // Forward slashes work on every system.
    let name = if way.is_relative() { steps.join("/") } else { way.display().to_string() };
    Ok(tuned.to_crowd(&name, note)?)
}

/// The path of one `file` from the folder of another. Standard output is in no folder.
fn way_between(other: &Path, file: &Path) -> Option<PathBuf> {
    if is_standard_output(other) {
        return None;
    }
    let folder_of = |path: &Path| std::path::absolute(path).ok()?.parent()?.canonicalize().ok();
    pathdiff::diff_paths(folder_of(file)?.join(file.file_name()?), folder_of(other)?)
}

/// As in `house:gamble_at=21,nerve=3`.
fn with_params(name: &str, player: &Player) -> String {
    let values: Vec<String> =
        player.params().iter().map(|param| format!("{}={}", param.name, param.value)).collect();
    format!("{name}:{}", values.join(","))
}
