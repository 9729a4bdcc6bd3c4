//! Fitting a strategy that plays like the players of a log.

mod likelihood;
mod sample;

use likelihood::climb;
use sample::{Observation, Sample, Turns};

use crate::exact::{Odds, Payoff};
use crate::game::Rank;
use crate::log::Log;
use crate::message::words::{counted, shorten};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::player::kinds::fit::casual_text;
use crate::player::kinds::fit::weights::Fit;
use crate::question::common::common_settings;
use crate::question::review::scores::logged_average;
use crate::question::review::skill::Likelihoods;
use crate::sim::{Estimate, Moments};
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// With fewer turns than this, the fit's win share is often more than a point out.
const ENOUGH_TURNS: usize = 1000;
/// The share of slips from which the climb starts.
const FIRST_SLIPS: f64 = 0.02;
/// Progress is counted in these: observing the log, a trial fit, the real one, and its odds.
const STEPS: usize = 4;

/// Fits a strategy to a [`Log`]. It plays positions that the log never saw too, under any rules.
///
/// If most turns have their dice, it is fitted to the keeps of those. Otherwise it is `casual`, at
/// the skill that makes all the scores likeliest.
///
/// ```
/// use midnight_sim::{Fitting, Log, Player, Rules};
///
/// let log = Log::new(&Rules::default()).add("night", "player,rolls,keeps\nAnn,664231|52|6,1466|5")?;
/// let fitted = Fitting::new().run(&log)?;
/// assert!(fitted.is_short && Player::from_fit("ann", &fitted.text)?.plays_like(&fitted.player));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Fitting {
    watch: Watch,
}

/// What a [`Fitting`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fitted {
    /// The strategy.
    pub player: Player,
    /// Its fit file.
    pub text: String,
    /// Where it was fitted to scores, the skill at which it plays as `casual`.
    pub skill: Option<u8>,
    /// How many turns it was fitted to.
    pub turns: u64,
    /// Whether those are too few to trust.
    pub is_short: bool,
    /// How many decisions were held out from a first fit, to test it.
    pub held_out: u64,
    /// The share of those in which its likeliest keep was the one made.
    pub predicted: Option<Estimate>,
    /// The share in which best play's was.
    pub predicted_by_best_play: Option<Estimate>,
    /// The bust rate in the log.
    pub bust_rate: Estimate,
    /// The fit's exact bust rate, facing the same targets and seats.
    pub fitted_bust_rate: f64,
    /// The mean score in the log.
    pub mean: Estimate,
    /// The fit's exact mean score.
    pub fitted_mean: f64,
}

/// A fit's odds in one situation of the sample.
struct OddsInSituation {
    /// Of the sampled turns.
    share: f64,
    odds: Odds,
}

impl Fitting {
    /// A fit to all the players of a log together.
    pub fn new() -> Self {
        Self::default()
    }

    common_settings!(watch);

    /// Fits the log. The same log always gives the same fit.
    pub fn run(&self, log: &Log) -> Result<Fitted> {
        log.check_has_turns()?;
        let with_dice = log.wanted_turns().filter(|turn| turn.has_dice());
        if 2 * with_dice.clone().count() > log.wanted_turns().count() {
            self.fit_keeps(log, with_dice)
        } else {
            self.fit_scores(log)
        }
    }

    fn fit_keeps<'a>(&self, log: &'a Log, turns: impl Turns<'a>) -> Result<Fitted> {
        let sample = Sample::new(log, turns.clone());
        let observations = sample.observations(|| self.check(0))?;

        let (held_out, training): (Vec<_>, Vec<_>) =
            observations.iter().partition(|observation| observation.is_held_out);
        let start = Fit { slips: FIRST_SLIPS, ..Fit::default() };
        let trial = climb(start, &training, || self.check(1))?;
        let predicted = rate(&held_out, |observation| predicts(&trial, observation));
        let predicted_by_best_play = rate(&held_out, |observation| observation.is_best);

        let fit = climb(trial, &Vec::from_iter(&observations), || self.check(2))?;
        let size = counted(sample.size as u64, "turn");
        let text = fit.to_text(&description(log, turns.clone(), &size));
        Ok(Fitted {
            turns: sample.size as u64,
            is_short: sample.size < ENOUGH_TURNS,
            held_out: held_out.len() as u64,
            predicted,
            predicted_by_best_play,
            ..self.beside_the_log(text, log, turns, &sample)?
        })
    }

    fn fit_scores(&self, log: &Log) -> Result<Fitted> {
        let turns = log.wanted_turns().filter(|turn| !turn.lacks_cap(&log.rules));
        let count = turns.clone().count();
        if count == 0 {
            let problem = "no score here shows how many rolls its turn could have";
            return Err(Error::input(problem, "give the first seat's rolls in a column `cap`"));
        }
        let likelihoods = Likelihoods::new(&log.rules, turns.clone(), &self.watch)?;
        let skill = likelihoods.skill(turns.clone()).likeliest;
        let size = counted(count as u64, "score");
        let text = casual_text(&description(log, turns.clone(), &size), skill);
        let sample = Sample::new(log, turns.clone());
        Ok(Fitted {
            skill: Some(skill),
            turns: count as u64,
            is_short: count < ENOUGH_TURNS,
            ..self.beside_the_log(text, log, turns, &sample)?
        })
    }

    /// The fit that has this text, with its odds beside the figures of all the `turns`, sampled or
    /// not. How it was found is left blank.
    fn beside_the_log<'a>(
        &self,
        text: String,
        log: &Log,
        turns: impl Turns<'a>,
        sample: &Sample,
    ) -> Result<Fitted> {
        // The player is read back from the text, whose weights are rounded.
        let player = Player::from_fit("fit", &text)?;
        let odds = self.odds(&player, log, sample)?;
        let busts = Payoff::only(&log.rules, Rank::BUST);
        let score = Payoff::number(&log.rules);
        Ok(Fitted {
            player,
            text,
            skill: None,
            turns: 0,
            is_short: false,
            held_out: 0,
            predicted: None,
            predicted_by_best_play: None,
            bust_rate: logged_average(turns.clone(), &busts),
            fitted_bust_rate: fitted_average(&odds, &busts),
            mean: logged_average(turns, &score),
            fitted_mean: fitted_average(&odds, &score),
        })
    }

    fn odds(&self, player: &Player, log: &Log, sample: &Sample) -> Result<Vec<OddsInSituation>> {
        parallel::try_map(&sample.by_situation, |(&situation, turns)| {
            self.check(3)?;
            let play = player.play(&log.rules, situation)?;
            let share = turns.len() as f64 / sample.size as f64;
            Ok(OddsInSituation { share, odds: Odds::of_play(&play, &log.rules) })
        })
    }

    fn check(&self, steps_done: usize) -> Result<()> {
        self.watch.check(Stage::Reviewing, steps_done, STEPS)
    }
}

/// Whether the fit's likeliest keep is the one that was made.
fn predicts(fit: &Fit, Observation { features, made, .. }: &Observation) -> bool {
    let (likeliest, _) = fit.weigh(features)[0];
    likeliest == features.candidates[*made].keep
}

fn rate(observations: &[&Observation], is_hit: impl Fn(&Observation) -> bool) -> Option<Estimate> {
    let hits = observations.iter().filter(|observation| is_hit(observation)).count();
    Moments::of_rate(hits as u64, observations.len() as u64).estimate(0.0..=1.0)
}

fn fitted_average(odds: &[OddsInSituation], payoff: &Payoff) -> f64 {
    odds.iter().map(|one| one.share * one.odds.average(payoff)).sum()
}

fn description<'a>(log: &Log, turns: impl Turns<'a>, size: &str) -> String {
    let mut players = turns.map(|turn| turn.player);
    let who = match players.next() {
        Some(first) if players.all(|player| player == first) => shorten(log.players.of(first), 40),
        _ => "the players of a log".to_owned(),
    };
    format!("Plays like {who}: fitted to {size}.")
}
