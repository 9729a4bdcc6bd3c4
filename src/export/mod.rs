//! Any strategy in a form that another program can play, and tests for that program.

pub(crate) mod card;
mod cases;
mod data;
mod table;

use std::fmt;
use std::str::FromStr;

use crate::judge::{Judge, Table};
use crate::message::typos::choice;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::common_settings;
use crate::work::watch::Watch;

/// What plays the data. Together they are one module.
const RUNTIME: [&str; 5] = [
    include_str!("js/game.js"),
    include_str!("js/written.js"),
    include_str!("js/solver.js"),
    include_str!("js/people.js"),
    include_str!("js/module.js"),
];

/// Writes any strategy out, so that another program can play it.
///
/// ```
/// use midnight_sim::{Export, Goal, Player, Rules, Table};
///
/// let chase = Player::built_in("chase")?;
/// let exported = Export::new(Table::new(Rules::default(), Goal::Win, vec![chase.clone()])).run(&chase)?;
/// assert!(exported.complete && exported.text.starts_with("kept,roll,target,after,keep\n"));
/// Player::from_table("copy", &exported.text, &Rules::default())?;
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Export {
    table: Table,
    form: ExportForm,
    watch: Watch,
}

/// What an [`Export`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportForm {
    /// A decision table.
    #[default]
    Csv,
    /// An ES module with no imports.
    Js,
    /// The data of that module.
    Json,
}

/// What an [`Export`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The strategy, written out.
    pub text: String,
    /// Whether it covers every situation, or only those of the table that was asked for.
    pub complete: bool,
}

impl Export {
    /// The table matters only to a strategy that cannot be written for every situation.
    pub fn new(table: Table) -> Self {
        Self { table, form: ExportForm::Csv, watch: Watch::default() }
    }

    /// Writes this in place of a decision table.
    pub fn form(self, form: ExportForm) -> Self {
        Self { form, ..self }
    }

    common_settings!(watch);

    /// The player, written out.
    pub fn run(&self, player: &Player) -> Result<Exported> {
        let judge = Judge::watched(self.table.clone(), &self.watch)?;
        let (text, complete) = match self.form {
            ExportForm::Csv => table::export(player, &judge)?,
            ExportForm::Json | ExportForm::Js => {
                (data::write(player, &judge)?, cases::is_complete(player, &judge)?)
            }
        };
        let module = || {
            format!(
                "// A Midnight strategy from midnight-sim. Its two functions are at the end.\n\nconst DATA = {};\n\n{}",
                text.trim_end(),
                RUNTIME.join("\n")
            )
        };
        Ok(Exported { text: if self.form == ExportForm::Js { module() } else { text }, complete })
    }

    /// A JSON list of positions with their right choices, to test a port against.
    pub fn tests(&self, player: &Player) -> Result<String> {
        cases::write(player, &Judge::watched(self.table.clone(), &self.watch)?, self.form)
    }
}

impl ExportForm {
    fn name(self) -> &'static str {
        ["csv", "js", "json"][self as usize]
    }
}

impl fmt::Display for ExportForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for ExportForm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choice(text, "a form to export", &[Self::Csv, Self::Js, Self::Json], Self::name)
    }
}
