//! Finding the best values for a strategy's parameters, scored exactly.

mod scorer;
mod search;

use search::{Objective, Search};

use crate::judge::panel::mean;
use crate::judge::{Goal, Panel, Table, TableResult};
use crate::message::words::{printable, quoted};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{check_candidates, common_settings, control};
use crate::strategy::keep::{Param, TUNED};
use crate::work::watch::Watch;

/// The default budget, in rough microseconds of one core.
const EFFORT: usize = 30_000_000;
/// At most this many parameters are swept, at this many values each.
const SWEEPS: (usize, i64) = (12, 41);

/// Searches a strategy's parameters for the best result, or for a chosen one.
///
/// It tries every setting if they fit its budget, and otherwise climbs from seeded restarts.
///
/// ```
/// use midnight_sim::{Goal, Player, Rules, Table, Tuning};
///
/// let table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?]);
/// let tuned = Tuning::new(table).aim(0.5).candidates(100).seed(1).run(&Player::built_in("house")?)?;
/// assert!((tuned.after - 0.5).abs() < 0.02 && !tuned.proven);
/// assert!(tuned.player.keep_text().unwrap().contains("param settle_at"));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuning {
    tables: Vec<Table>,
    only: Vec<String>,
    aim: Option<f64>,
    candidates: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
}

/// What a [`Tuning`] finds. Results are in the goal's own terms.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The player with its new values.
    pub player: Player,
    /// The result with the old ones. Absent if they keep nothing in some position.
    pub before: Option<f64>,
    /// The result with the new ones.
    pub after: f64,
    /// The result of best play, or why it is not known.
    pub best_play: Result<f64, String>,
    /// The tuned result when every opponent plays best against it, or why it is not known.
    pub against_best_play: Result<f64, String>,
    /// The least result of any setting that was tried.
    pub lowest: f64,
    /// The greatest.
    pub highest: f64,
    /// Whether every setting was tried.
    pub proven: bool,
    /// How many settings were tried.
    pub tried: u64,
    /// How many of those keep nothing in some position.
    pub skipped: u64,
    /// The result as each parameter moves, with the others as tuned.
    pub sweeps: Vec<SweepPoint>,
    /// The tuned player at each table, unless the search was stopped too soon for that.
    pub tables: Vec<TableResult>,
}

/// The result with one parameter of a [`Tuned`] player changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepPoint {
    /// An index into [`Player::params`].
    pub param: usize,
    /// Its value.
    pub value: i64,
    /// Absent if that cannot be played.
    pub result: Option<f64>,
}

/// A player and a table, checked and ready to search.
struct TunePlan<'a> {
    player: &'a Player,
    panel: Panel,
    /// The places of the parameters that may move.
    free: Vec<usize>,
    before: Option<f64>,
    budget: u64,
    /// How many settings can be scored in the default time.
    affordable: u64,
}

impl Tuned {
    /// The tuned keep file in the encoding that it came in, with a last line `# Tuned by
    /// midnight-sim {note}` in place of any earlier one. For `human` it is a crowd of one.
    pub fn to_file(&self, note: &str) -> Vec<u8> {
        let human = || {
            format!(
                "1 human:level={}\n\n{TUNED}{}\n",
                self.player.params()[0].value,
                printable(note)
            )
        };
        self.player
            .keep_file()
            .map_or_else(|| human().into(), |file| file.to_bytes(&printable(note)))
    }
}

impl Tuning {
    /// A search for the best result at this table.
    pub fn new(table: Table) -> Self {
        Self {
            tables: vec![table],
            only: Vec::new(),
            aim: None,
            candidates: None,
            seed: None,
            watch: Watch::default(),
        }
    }

    /// Plays at this table too, under the same rules and goal. A result is the mean over the
    /// tables.
    pub fn also_at(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    /// Moves only the parameters with these names.
    pub fn only(self, names: &[impl AsRef<str>]) -> Self {
        Self { only: names.iter().map(|name| name.as_ref().trim().to_owned()).collect(), ..self }
    }

    /// Gets as near as possible to this result instead.
    pub fn aim(self, result: f64) -> Self {
        Self { aim: Some(result), ..self }
    }

    /// The most settings to try, up to 10 million, in place of what takes under a minute.
    pub fn candidates(self, count: u64) -> Self {
        Self { candidates: Some(count), ..self }
    }

    common_settings!(watch, seed);

    /// Tunes a player that has parameters.
    pub fn run(&self, player: &Player) -> Result<Tuned> {
        let (plan, control) = (self.plan(player)?, control(self.seed, &self.watch));
        let mut search = Search::new(&plan, &control);
        let objective = self.aim.map_or(Objective::Most(self.tables[0].sign()), Objective::Near);
        let proven = search.run(objective, plan.budget)?;
        let Some((setting, after)) = search.best(objective) else {
            // Scoring the file again gives the position that it fails in.
            let failure = plan.panel.score(player).err();
            return Err(failure
                .unwrap_or_else(|| Error::input("no setting was tried", "allow more candidates")));
        };
        let extreme = |sign| search.best(Objective::Most(sign)).map_or(after, |(_, result)| result);
        let (lowest, highest, tried, skipped) =
            (extreme(-1.0), extreme(1.0), search.tried(), search.skipped());
        let player = player.with_values(&setting);
        let ceilings = plan.panel.ceilings()?;
        let tables = plan.panel.results(&player, &ceilings)?;
        Ok(Tuned {
            before: plan.before,
            after,
            best_play: mean(ceilings.iter()),
            against_best_play: mean(tables.iter().map(|table| &table.against_best_play)),
            tables,
            lowest,
            highest,
            proven,
            tried,
            skipped,
            sweeps: search.sweeps(
                &setting,
                SWEEPS.0,
                SWEEPS.1.min(plan.budget as i64 / 4).max(3),
            )?,
            player,
        })
    }

    fn plan<'a>(&self, player: &'a Player) -> Result<TunePlan<'a>> {
        let label = player.label();
        if player.params().is_empty() {
            let fix = match player.keep_file() {
                Some(_) => {
                    "declare one, as in `param gamble_at = 22 in 0..24`, and use it in a rule: \
                     `keep 6s if target >= gamble_at`"
                }
                None => {
                    "only keep files and `human` have parameters: start from `house`, or distill one"
                }
            };
            return Err(Error::input(format!("{} has no parameters to tune", quoted(label)), fix));
        }
        check_candidates(self.candidates)?;
        self.aim.map(|aim| check_aim(aim, self.tables[0].goal)).transpose()?;
        let named = self
            .only
            .iter()
            .map(|name| Param::find(player.params(), name))
            .collect::<Result<Vec<_>>>()?;
        let free = (0..player.params().len())
            .filter(|param| named.is_empty() || named.contains(param))
            .collect();
        let panel = Panel::new(&self.tables, &self.watch)?;
        let (before, effort) = match panel.score(player) {
            Err(Error::IllegalKeep { .. }) => (None, panel.usual_effort()?),
            scored => scored.map(|(before, effort)| (Some(before), effort))?,
        };
        let affordable = (EFFORT / effort).max(2) as u64;
        Ok(TunePlan {
            player,
            panel,
            free,
            before,
            budget: self.candidates.unwrap_or(affordable),
            affordable,
        })
    }
}

fn check_aim(aim: f64, goal: Goal) -> Result<()> {
    let is_share = matches!(goal, Goal::Win | Goal::Qualify);
    if aim.is_finite() && (!is_share || (0.0..=1.0).contains(&aim)) {
        return Ok(());
    }
    let fix = match (1.0..=100.0).contains(&aim) {
        true => format!("did you mean {aim}%? That is {}", aim / 100.0),
        false => "give a share such as 0.45".to_owned(),
    };
    Err(Error::input(format!("an aim of {aim} is not a share between 0 and 1"), fix))
}
