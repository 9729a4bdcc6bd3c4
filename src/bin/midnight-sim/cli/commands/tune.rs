//! `tune`: search a strategy's parameters.

use std::path::{MAIN_SEPARATOR, Path};

use midnight_sim::{Form, Player, Tuned, Tuning};
use serde::Serialize;

use crate::cli::confirm::confirming_command;
use crate::cli::context::{Context, DIALS_AIMED_SINCE, SEARCH_VERSION};
use crate::cli::count::fraction;
use crate::cli::flags::game::GameKind;
use crate::cli::flags::output::Output;
use crate::cli::flags::search::Search;
use crate::cli::flags::table::at_each;
use crate::cli::help;
use crate::cli::progress;
use crate::cli::settings::TableSettings;
use crate::cli::used_files::is_standard_output;
use crate::failure::{Failure, Result};
use crate::report::ReportKind;
use crate::report::commands::{self, Tuner};

/// Find the best values for a strategy's parameters
///
/// By default it plays to win in the last seat, after one chase, with ties split.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::TUNE), after_long_help = help::TUNE)]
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
        let mut path_to_fit = None;
        if let Some(path) = &self.search.save {
            if let (Form::Fit, Some(fit)) = (source.form, &source.path) {
                // The crowd that is saved needs its fit, so it may not take that file's place.
                delivery.claim_new("--save", path)?;
                path_to_fit = Some(path_in_crowd(fit, path)?);
            } else {
                delivery.claim_search_result(path)?;
            }
        }
        let tuned = context.ask("setting", || tuning.run(&player))?;
        if tuned.dialled {
            context.note_if_search_changed_since(DIALS_AIMED_SINCE);
        } else if !tuned.proven {
            context.note_if_search_changed(GameKind::played_at(&tables));
        }
        let asked = Tuner { player: &player, table: &tables, aim: self.aim };
        if let Some(path) = &self.search.save {
            let note = asked.note(&tuned);
            let file = match &path_to_fit {
                Some(fit) => tuned.to_crowd(fit, &note)?,
                None => tuned.to_file(&note),
            };
            delivery.save_new(path, &file);
        }

        let strategy = with_params(&source.name, &tuned.player);
        let dice = tuned.measure_after.simulated.map(|_| seed);
        let check = confirming_command(&strategy, &self.search, &tables, dice, context);
        let settings =
            Settings { table: TableSettings::from(&tables), aim: self.aim, search: SEARCH_VERSION };
        let report = commands::tune(&asked, &tuned, &source, &check, seed)?;
        context.deliver(report, &settings, delivery)
    }
}

/// A crowd names its fit by the way from its own folder, so that the two can be moved together.
fn path_in_crowd(fit: &Path, crowd: &Path) -> Result<String> {
    let Some(file) = fit.canonicalize().ok().filter(|file| file.is_file()) else {
        let problem = format!("a crowd must name its fit, and {} is no file", fit.display());
        return Err(Failure::refused(problem, "save the fit first"));
    };
    let folder =
        if is_standard_output(crowd) { Path::new("") } else { crowd.parent().unwrap_or(crowd) };
    let folder = Path::new(".").join(folder).canonicalize().unwrap_or_default();
    let way = pathdiff::diff_paths(&file, folder).unwrap_or(file);

    let mut path = way.display().to_string().replace(MAIN_SEPARATOR, "/");
    // A bare name could be taken for that of a built-in strategy.
    if !path.contains('/') && !path.ends_with(".fit") {
        path = format!("./{path}");
    }
    Tuned::check_path(&path)?;
    Ok(path)
}

/// As in `house:gamble_at=21,nerve=3`.
fn with_params(name: &str, player: &Player) -> String {
    let values: Vec<String> =
        player.params().iter().map(|param| format!("{}={}", param.name, param.value)).collect();
    format!("{name}:{}", values.join(","))
}
