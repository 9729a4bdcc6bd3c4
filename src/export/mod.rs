//! Any strategy in a form that another program can play, and tests for that program.
//!
//! # Changing the JavaScript
//!
//! A module is the data and then the files of `js/`, in one scope. Its declarations are in `types/`.
//! A test has Node play whole games with a module, and replays every keep in the engine.
//!
//! `planner.js`, `finishes.js` and `spread.js` do the sums of their namesakes in
//! `src/exact/contest/` in the same order, so change them together. So too `casual.js`,
//! `blunder.js` and `skill.js` with their Rust in `src/player/`.
//!
//! `.ci/javascript`, `.ci/exported` and `.ci/coach` check the JavaScript, and each says how.

mod advice;
pub(crate) mod card;
mod cases;
#[cfg(feature = "coach")]
pub(crate) mod coach;
mod data;
mod duel;
mod form;
mod policies;
mod table;
mod totals;

pub use form::{ExportForm, Exported};

use crate::game::Game;
use crate::judge::{Judge, Table};
use crate::message::{Error, Result};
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
/// What follows in a module that gives hints.
const ADVICE: &str = include_str!("js/advice.js");

/// What tells TypeScript of a module, and of the hints in one that has them.
const DECLARATIONS: &str = include_str!("types/module.d.mts");
const ADVICE_DECLARATIONS: &str = include_str!("types/advice.d.mts");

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
/// At a table with `race` or `match_rounds` set, a module's positions have the totals:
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
///
/// A module comes with its types, and may give hints too:
///
/// ```
/// use midnight_sim::{Export, ExportForm, Goal, Player, Rules, Table};
///
/// let casual = Player::built_in("casual:skill=30")?;
/// let export = Export::new(Table::new(Rules::default(), Goal::Win, vec![casual.clone()])).advice();
/// assert!(export.run(&casual).is_err(), "a decision table has no room for advice");
/// let module = export.form(ExportForm::Js).run(&casual)?;
/// assert!(module.declarations.unwrap().contains("export function advise("));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Export {
    table: Table,
    form: ExportForm,
    advice: bool,
    watch: Watch,
}

impl Export {
    /// The table chooses the game. Its company matters only to a strategy that cannot be written
    /// for every situation.
    pub fn new(table: Table) -> Self {
        Self { table, form: ExportForm::Csv, advice: false, watch: Watch::default() }
    }

    /// Writes this in place of a decision table.
    pub fn form(self, form: ExportForm) -> Self {
        Self { form, ..self }
    }

    /// Gives a module the function `advise`, which ranks keeps as an [`Advisor`](crate::Advisor) does
    /// by default, whatever the strategy and the table's opponents.
    pub fn advice(self) -> Self {
        Self { advice: true, ..self }
    }

    common_settings!(watch);

    /// The player, written out.
    pub fn run(&self, player: &Player) -> Result<Exported> {
        if self.advice && self.form == ExportForm::Csv {
            return Err(Error::input("a decision table has no room for advice", "export it as js"));
        }
        let judge = self.judge(player)?;
        if self.form == ExportForm::Csv {
            return table::export(player, &judge);
        }
        let mut data = data::of(player, &judge)?;
        if self.advice {
            advice::add_to(&mut data, &judge)?;
        }
        let json = Exported {
            text: data::to_text(&data),
            declarations: None,
            complete: policies::is_complete(player, &judge)?,
            lacks_totals: false,
        };
        Ok(if self.form == ExportForm::Js { self.module(json) } else { json })
    }

    /// The JavaScript module that plays this data.
    fn module(&self, json: Exported) -> Exported {
        let mut text = format!(
            "// A Midnight strategy from midnight-sim, in ES2020. What it exports is at the end.\n\n\
             const DATA = {};\n\n{}",
            json.text.trim_end(),
            RUNTIME.join("\n")
        );
        let mut declarations = DECLARATIONS.to_owned();
        if self.advice {
            text = format!("{text}\n{ADVICE}\nexport {{ advise }};\n");
            declarations = format!("{declarations}\n{ADVICE_DECLARATIONS}");
        }
        Exported { text, declarations: Some(declarations), ..json }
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
