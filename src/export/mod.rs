//! Any strategy in a form that another program can play, and tests for that program.

pub(crate) mod card;
mod cases;
mod data;
mod duel;
mod form;
mod policies;
mod table;
mod totals;

pub use form::{ExportForm, Exported};

use crate::game::Game;
use crate::judge::{Judge, Table};
use crate::message::Result;
use crate::player::Player;
use crate::question::common::common_settings;
use crate::work::watch::Watch;

/// What plays the data. Together they are one module.
const RUNTIME: &[&str] = &[
    include_str!("js/game.js"),
    include_str!("js/written.js"),
    include_str!("js/solver.js"),
    include_str!("js/people.js"),
    include_str!("js/blunder.js"),
    include_str!("js/casual.js"),
    include_str!("js/skill.js"),
    include_str!("js/scoreboard.js"),
    include_str!("js/by_board.js"),
    include_str!("js/spread.js"),
    include_str!("js/finishes.js"),
    include_str!("js/planner.js"),
    include_str!("js/duel.js"),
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
///
/// At a table that plays a race or a match, a module's positions have the totals:
///
/// ```
/// use midnight_sim::{Export, ExportForm, Goal, Player, Rules, Table};
///
/// let mut table = Table::new(Rules::default(), Goal::Win, vec![Player::planner()]);
/// table.match_rounds = Some(3);
/// let export = Export::new(table);
/// assert!(export.run(&Player::planner()).is_err(), "a decision table has no totals");
/// assert!(export.form(ExportForm::Js).run(&Player::planner())?.text.len() < 300_000);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Export {
    table: Table,
    form: ExportForm,
    watch: Watch,
}

impl Export {
    /// The table chooses the game. Its company matters only to a strategy that cannot be written
    /// for every situation.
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
        let judge = self.judge(player)?;
        let text = match self.form {
            ExportForm::Csv => return table::export(player, &judge),
            ExportForm::Json => data::write(player, &judge)?,
            ExportForm::Js => module(&data::write(player, &judge)?),
        };
        Ok(Exported { text, complete: policies::is_complete(player, &judge)?, lacks_totals: false })
    }

    /// A JSON list of positions with their right choices, to test a port against.
    pub fn tests(&self, player: &Player) -> Result<String> {
        cases::write(player, &self.judge(player)?, self.form)
    }

    /// Refuses a game that the player cannot play.
    fn judge(&self, player: &Player) -> Result<Judge> {
        let mut table = self.table.clone();
        let Game::Contest { contest, .. } = table.game() else {
            return Judge::watched(table, &self.watch);
        };
        table.rules = table.rules.for_a_contest();
        contest.check(&table.rules)?;
        let judge = Judge::watched(table, &self.watch)?;
        totals::check_plays(player, &judge, contest)?;
        Ok(judge)
    }
}

/// The JavaScript module that plays this data.
fn module(data: &str) -> String {
    format!(
        "// A Midnight strategy from midnight-sim. Its two functions are at the end.\n\n\
         const DATA = {};\n\n{}",
        data.trim_end(),
        RUNTIME.join("\n")
    )
}
