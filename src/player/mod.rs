//! Players: a strategy of any kind, with a label. `roster` finds them by name.

mod built_in;
mod crowd;
pub(crate) mod fit;
pub(crate) mod naming;
pub(crate) mod roster;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use crate::message::{Error, Result};

use crate::game::{Course, Dice, Face, Holding, Rules, Situation};
use crate::message::words::quoted;
use crate::strategy::keep::{self, Interpreter, KeepFile, Param};
use crate::strategy::table::{self, DecisionTable};
use crate::strategy::{Strategy, WrittenStrategy};

/// A strategy of any kind, with the label that results show for it.
///
/// ```
/// use midnight_sim::{Player, Position, Rules, Score};
///
/// let rules = Rules::default();
/// let position = Position::new(&rules, "".parse()?, "666632".parse()?)?;
/// let greedy = Player::built_in("greedy")?;
/// assert_eq!(greedy.keep(&position)?.to_string(), "6666");
///
/// let facing_23 = position.with_target(Score::Points(23))?;
/// assert_eq!(Player::optimal().keep(&facing_23)?.to_string(), "666");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone)]
pub struct Player {
    pub(crate) label: String,
    pub(crate) strategy: AnyStrategy,
}

#[derive(Clone)]
pub(crate) enum AnyStrategy {
    Written(WrittenStrategy),
    BestMean,
    Optimal,
    /// With its one parameter, the level.
    Human([Param; 1]),
    Fit(Arc<fit::Fit>),
    /// Each member with its share. None is itself a crowd.
    Crowd(Arc<[(Player, f64)]>),
}

impl Player {
    pub(crate) fn new(label: &str, strategy: AnyStrategy) -> Self {
        Self { label: label.to_owned(), strategy }
    }

    /// A strategy in the keep language.
    pub fn from_keep(label: &str, text: &str) -> Result<Self> {
        keep::SIZE_LIMIT.check(label, text.len() as u64)?;
        Ok(Self::of_file(label, KeepFile::parse(label, text.into())?))
    }

    /// A decision table in CSV. It can be played only under the rules that it is read under.
    pub fn from_table(label: &str, csv: &str, rules: &Rules) -> Result<Self> {
        table::SIZE_LIMIT.check(label, csv.len() as u64)?;
        let table = Arc::new(DecisionTable::parse(label, csv, rules)?);
        Ok(Self::new(label, AnyStrategy::Written(WrittenStrategy::Table(table))))
    }

    /// The text of a fit file, as a [`Fitting`](crate::Fitting) gives it.
    pub fn from_fit(label: &str, text: &str) -> Result<Self> {
        Ok(Self::new(label, AnyStrategy::Fit(Arc::new(fit::Fit::parse(label, text)?))))
    }

    /// A strategy written in Rust.
    pub fn from_strategy(label: &str, strategy: impl Strategy + Send + Sync + 'static) -> Self {
        Self::new(label, AnyStrategy::Written(WrittenStrategy::Rust(Arc::new(strategy))))
    }

    /// Best play.
    pub fn optimal() -> Self {
        Self::new("optimal", AnyStrategy::Optimal)
    }

    pub(crate) fn of_file(label: &str, file: KeepFile) -> Self {
        Self::new(label, AnyStrategy::Written(WrittenStrategy::Keep(file)))
    }

    /// The label that results show. Two players may have the same one.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The same player under another label.
    #[must_use]
    pub fn with_label(self, label: &str) -> Self {
        Self::new(label, self.strategy)
    }

    /// The strategy's parameters, in the order that they were declared.
    pub fn params(&self) -> &[Param] {
        match &self.strategy {
            AnyStrategy::Human(level) => level,
            _ => self.keep_file().map_or(&[], KeepFile::params),
        }
    }

    fn params_mut(&mut self) -> Option<&mut [Param]> {
        match &mut self.strategy {
            AnyStrategy::Human(level) => Some(level),
            AnyStrategy::Written(WrittenStrategy::Keep(file)) => Some(file.params_mut()),
            _ => None,
        }
    }

    /// The same player with one value for each parameter, in order and within its range.
    pub(crate) fn with_values(&self, values: &[i64]) -> Self {
        let mut player = self.clone();
        player
            .params_mut()
            .into_iter()
            .flatten()
            .zip(values)
            .for_each(|(param, &value)| param.value = value);
        player
    }

    /// The same player with another value for one parameter.
    pub fn with_param(mut self, name: &str, value: i64) -> Result<Self> {
        let Some(params) = self.params_mut() else {
            return Err(Error::input(
                format!("{} has no parameters to set", quoted(&self.label)),
                "only keep files and `human` have parameters",
            ));
        };
        Param::set(params, name, value).map(|()| self)
    }

    /// The text of its keep file with the parameters as they are now, if it has one.
    pub fn keep_text(&self) -> Option<String> {
        self.keep_file().map(KeepFile::to_text)
    }

    /// Each line of its keep file without the comment, for results that name lines.
    pub fn lines(&self) -> Vec<String> {
        self.keep_file().map(KeepFile::lines).unwrap_or_default()
    }

    /// Whether the two are known to be one strategy, whatever their labels.
    pub fn plays_like(&self, other: &Self) -> bool {
        match (&self.strategy, &other.strategy) {
            (AnyStrategy::Written(own), AnyStrategy::Written(other)) => own.plays_like(other),
            (AnyStrategy::Human(own), AnyStrategy::Human(other)) => own == other,
            (AnyStrategy::Fit(own), AnyStrategy::Fit(other)) => own == other,
            (AnyStrategy::Crowd(own), AnyStrategy::Crowd(other)) => {
                let alike =
                    |(a, b): (&(Self, f64), &(Self, f64))| a.1 == b.1 && a.0.plays_like(&b.0);
                own.len() == other.len() && own.iter().zip(other.iter()).all(alike)
            }
            (own, other) => std::mem::discriminant(own) == std::mem::discriminant(other),
        }
    }

    /// For a holding, a roll and a keep from it, gives each die of the keep in the order that it
    /// was kept, with the line of the file that most likely kept it.
    pub(crate) fn reasons<'a>(
        &'a self,
        rules: &'a Rules,
        situation: Situation,
    ) -> impl Fn(Holding, Dice, Dice) -> Vec<(Face, usize)> + 'a {
        let interpreter = self.keep_file().map(|file| Interpreter::new(file, rules, &[situation]));
        move |from, roll, keep| match (&interpreter, &self.strategy) {
            _ if Course::new(rules, situation.cap).is_forced(from, roll) => Vec::new(),
            (Some(interpreter), _) => {
                let ways =
                    interpreter.explain(from, roll).into_iter().filter(|way| way.keep() == keep);
                ways.max_by(|a, b| a.weight.total_cmp(&b.weight)).unwrap_or_default().dice
            }
            (_, AnyStrategy::Written(WrittenStrategy::Table(table))) => {
                let rows = table.rows(from, roll, situation).iter().filter(|row| row.keep == keep);
                rows.flat_map(|row| keep.faces().map(|face| (face, row.line as usize))).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn keep_file(&self) -> Option<&KeepFile> {
        match &self.strategy {
            AnyStrategy::Written(WrittenStrategy::Keep(file)) => Some(file),
            _ => None,
        }
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("label", &self.label).finish_non_exhaustive()
    }
}
