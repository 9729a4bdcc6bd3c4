//! Fitting a strategy that plays like the players of a log.

pub(crate) mod eye;
mod likelihood;

use std::collections::BTreeMap;

pub(crate) use eye::Eye;
use likelihood::{Seen, climb};

use crate::advice::as_a_person_sees;
use crate::exact::{Odds, Payoff};
use crate::game::{Rank, Situation};
use crate::log::{Log, LoggedTurn};
use crate::message::words::counted;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::player::fit::Fit;
use crate::question::common::common_settings;
use crate::sim::{Estimate, Moments};
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// A longer log is sampled evenly, since more turns would add time and next to no accuracy.
const MOST_TURNS: usize = 8000;
/// With fewer turns than this, the fit's win share is often more than a point out.
const ENOUGH_TURNS: usize = 1000;
/// One turn in this many is held out to test the fit.
const HELD_OUT: usize = 5;

/// Fits a strategy to a [`Log`]. It plays positions that the log never saw too, under any rules.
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

type BySituation<'a> = BTreeMap<Situation, Vec<(usize, &'a LoggedTurn)>>;

impl Fitting {
    /// A fit to all the players of a log together.
    pub fn new() -> Self {
        Self::default()
    }

    common_settings!(watch);

    /// Fits the log. The same log always gives the same fit.
    pub fn run(&self, log: &Log) -> Result<Fitted> {
        log.check_has_turns()?;
        let (turns, mut sample) = (log.turns.len().min(MOST_TURNS), BySituation::new());
        for number in 0..turns {
            // A plain stride could fall in step with the seats, and see only some of them.
            let [from, to] = [number, number + 1]
                .map(|edge| edge as u64 * log.turns.len() as u64 / turns as u64);
            let scatter = (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
            let turn = &log.turns[(from + scatter % (to - from)) as usize];
            sample
                .entry(as_a_person_sees(turn.situation()))
                .or_default()
                .push((scatter as usize, turn));
        }
        let seen = self.decisions(log, &sample)?;
        let part = |wanted: fn(usize) -> bool| {
            Vec::from_iter(seen.iter().filter(|one| wanted(one.0 % HELD_OUT)).map(|one| &one.1))
        };
        let check = |done| move || self.watch.check(Stage::Reviewing, done, 4);
        let first = climb(Fit { slips: 0.02, ..Fit::default() }, &part(|fold| fold > 0), check(1))?;
        let held_out = part(|fold| fold == 0);
        let rate =
            |hits: usize| Moments::of_rate(hits as u64, held_out.len() as u64).estimate(0.0..=1.0);
        let predicts = |one: &&&Seen| one.sight.choices(&first)[0].0 == one.sight.keeps[one.made].0;
        let is_best = |one: &&&Seen| one.is_best;
        let [predicted, predicted_by_best_play] =
            [held_out.iter().filter(predicts).count(), held_out.iter().filter(is_best).count()]
                .map(rate);

        let text = climb(first, &part(|_| true), check(2))?.to_text(&description(log, turns));
        let player = Player::from_fit("fit", &text)?;
        let (rules, ranks) =
            (&log.rules, Vec::from_iter(log.turns.iter().map(|turn| log.rank(turn))));
        let odds = parallel::try_map(&sample, |(&situation, own)| {
            check(3)()?;
            let play = player.play(rules, situation)?;
            Ok((own.len() as f64 / turns as f64, Odds::of_play(&play, rules)))
        })?;
        let both = |payoff: Payoff| {
            let real = Moments::of_counts(ranks.iter().map(|&rank| (payoff.of(rank), 1)));
            let fitted: f64 = odds.iter().map(|(share, odds)| share * odds.average(&payoff)).sum();
            (real.estimate(0.0..=payoff.largest_size()).unwrap_or_default(), fitted)
        };
        let [(bust_rate, fitted_bust_rate), (mean, fitted_mean)] =
            [Payoff::only(rules, Rank::BUST), Payoff::number(rules)].map(both);
        Ok(Fitted {
            player,
            text,
            turns: turns as u64,
            is_short: turns < ENOUGH_TURNS,
            held_out: held_out.len() as u64,
            predicted,
            predicted_by_best_play,
            bust_rate,
            fitted_bust_rate,
            mean,
            fitted_mean,
        })
    }

    /// Each sampled roll that had a choice, with its turn's number.
    fn decisions(&self, log: &Log, sample: &BySituation<'_>) -> Result<Vec<(usize, Seen)>> {
        // Solo turns say nothing of how a player answers a target, so the fit is to ignore one.
        let is_blind = sample.keys().all(|situation| situation.is_solo());
        let seen = parallel::try_map(sample, |(&situation, turns)| {
            self.watch.check(Stage::Reviewing, 0, 4)?;
            let (eye, mut seen) = (Eye::new(&log.rules, situation)?, Vec::new());
            for (number, roll) in turns
                .iter()
                .flat_map(|&(number, turn)| log.rolls(turn).iter().map(move |roll| (number, roll)))
            {
                let mut sight = eye.see(roll.from, roll.roll);
                let made = sight.keeps.iter().position(|keep| keep.0 == roll.keep).unwrap_or(0);
                let is_best = sight.keeps[made].1[eye::BEST] > 0.0;
                sight
                    .keeps
                    .iter_mut()
                    .filter(|_| is_blind)
                    .for_each(|keep| keep.1[..eye::AIMING].fill(0.0));
                seen.extend(
                    (sight.keeps.len() > 1).then_some((number, Seen { sight, made, is_best })),
                );
            }
            Ok(seen)
        })?;
        let seen: Vec<_> = seen.into_iter().flatten().collect();
        if seen.is_empty() {
            return Err(Error::input("no roll in the log left a choice", "log more turns"));
        }
        Ok(seen)
    }
}

fn description(log: &Log, turns: usize) -> String {
    let first = log.turns[0].player;
    let who = match log.turns.iter().all(|turn| turn.player == first) {
        true => crate::message::words::shorten(log.players.of(first), 40),
        false => "the players of a log".to_owned(),
    };
    format!("Plays like {who}: fitted to {}.", counted(turns as u64, "turn"))
}
