//! Simulate, solve and tune strategies for the dice game Midnight (1-4-24).
//!
//! The `midnight-sim` command is built on this API alone, so anything that it can answer, a
//! program can ask.
//!
//! # Playing
//!
//! A [`Turn`], a [`Round`], a [`Race`] or a [`Match`] is stepped with your own dice or a [`Cup`]'s,
//! under some [`Rules`]. Each roll gives a [`Position`]. There a [`Player`] [draws](Player::draw)
//! its keep with the cup, or names its [likeliest](Player::keep), and an [`Advisor`] ranks every
//! keep. Players come from the keep language, a decision table, the solver, or your own
//! [`Strategy`].
//!
//! ```
//! use midnight_sim::{Cup, Player, Position, Rules, Score};
//!
//! let rules = Rules::default();
//! let position = Position::new(&rules, "14".parse()?, "6652".parse()?)?
//!     .with_target(Score::Points(22))?;
//! assert_eq!(Player::optimal().keep(&position)?.to_string(), "66");
//!
//! let mut cup = Cup::new(1);
//! let beginner = Player::built_in("casual:skill=10")?;
//! assert!(position.keeps().contains(&beginner.draw(&position, &mut cup)?));
//! # Ok::<(), midnight_sim::Error>(())
//! ```
//!
//! The positions of a race or a match have its [`Scoreboard`], so `planner`, `optimal` and an advisor
//! play for the whole game. `optimal` needs two seats, and in a race at most 300 points to go. A
//! [`Strategy`] reads the totals as the position's `to_go`, `rival_to_go`, `lead` and `turns_left`.
//! Once a game is over, each seat's [`Payout`] says whether it `won`, and its `net` in antes.
//!
//! In exported JavaScript, `keep` is [`Player::draw`] and `choices` is [`Player::choices`], whose
//! first is [`Player::keep`].
//!
//! # Asking
//!
//! Every question has one shape: `new` takes the rules or a [`Table`], methods change its
//! settings, `watch` follows or stops it, and `run` checks the input and gives plain results.
//!
//! | Question | Asks | Gives | Command |
//! |---|---|---|---|
//! | [`Comparison`] | Which strategy is better? | a [`Summary`] each | `compare`, `trace` |
//! | [`Rounds`] | Who wins at this table? | [`RoundResults`] | `round` |
//! | [`Races`] | Who reaches the total first? | [`RaceResults`] | `race` |
//! | [`Matches`] | Who has the best total after some rounds? | [`MatchResults`] | `match` |
//! | [`Tournament`] | Who wins over all pairs? | [`TournamentResults`] | `tournament` |
//! | [`Charting`] | What does a strategy keep, and how often? | a [`ChartedTurn`] for each target | `chart` |
//! | [`Audit`] | What does a strategy get wrong? | [`Leaks`] | `leaks` |
//! | [`Judging`] | What is a strategy's result at these tables? | a [`TableResult`] each | `judge` |
//! | [`Tuning`] | Which parameters play best? | [`Tuned`] | `tune` |
//! | [`Distillation`] | Which few rules play best? | [`Distilled`] | `distill` |
//! | [`Review`] | How much of a [`Log`] was luck? | [`Reviewed`] | `review` |
//! | [`Fitting`] | Which strategy plays like a log? | [`Fitted`] | `review --fit` |
//! | [`Export`] | How can another program play it? | [`Exported`] | `export` |
//! | `Coach`, with the feature `coach` | What do I take to the table? | a `CoachPage` | `coach` |
//!
//! [`Card`] is `strategies --card`, and [`Review::each_turn`] is `review --each`.
//! [`Comparison::detailed`] adds the rolls of its turns and the running figure.
//!
//! Results are [`Measure`]s: a simulated [`Estimate`] beside the exact figure. A program can make its
//! own with `new`. A simulation or search that its [`Watch`] stops gives what it had finished. An
//! [`Error`] has the problem and the fix, and where the fix is to change a setting,
//! [`Error::setting`] says which.
//!
//! # Embedding
//!
//! With `default-features = false` the crate is the engine alone, and builds for WebAssembly. It
//! then uses threads only with the feature `threads`, reads files only in [`Player::load`],
//! [`Rules::load`], [`Log::load`] and [`Roster`], and draws a seed only where none is given.
//!
//! Unoptimised, the engine is about 60 times slower. To keep your dev builds quick:
//!
//! ```toml
//! [profile.dev.package.midnight-sim]
//! opt-level = 3
//! ```

mod advice;
mod exact;
mod export;
mod game;
mod judge;
mod log;
mod message;
mod player;
mod question;
mod search;
mod sheet;
mod sim;
mod strategy;
#[cfg(test)]
mod testing;
mod text;
mod work;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod workloads;

pub use advice::Advisor;
pub use exact::Goal;
pub use exact::best_play::Advice;
pub use export::card::{Card, CardRule};
#[cfg(feature = "coach")]
pub use export::coach::{Coach, CoachPage};
pub use export::{Export, ExportForm, Exported};
pub use game::{
    Cup, Dice, Face, Match, Payout, Position, Race, Round, Rules, Score, Scoreboard, Stepped,
    Throw, Ties, Turn,
};
pub use judge::{Benchmark, Table, TableResult, Yardstick};
pub use log::{Log, LogFile};
pub use message::{Error, FileError, Result, Setting};
pub use player::{Blunder, Form, Player, Roster, Source, Sweep};
pub use question::bankroll::{Bankroll, Nights};
pub use question::charting::{ChartedKeep, ChartedTurn, Charting};
pub use question::compare::{
    Comparison, Detail, Figure, Outcome, Summary, TargetResult, Trace, TracedRoll, TurnRolls,
};
pub use question::judging::Judging;
pub use question::leaks::{
    Audit, BlunderRates, Footing, Habit, Leak, LeakSample, Leaks, Lesson, Occasion, Phase,
    PhaseCost,
};
pub use question::matches::{MatchResults, Matches};
pub use question::race::{RaceResults, Races};
pub use question::review::{
    GradedRoll, GradedTurn, PlayerPots, PlayerReview, PlayerScores, Review, Reviewed, ReviewedGames,
};
pub use question::round::{RoundResults, Rounds, SeatResult};
pub use question::tournament::{PairResult, Tournament, TournamentResults};
pub use question::{Frequency, Measure};
pub use search::distill::{Distillation, Distilled};
pub use search::fit::{Fitted, Fitting};
pub use search::tune::{SweepPoint, Tuned, Tuning};
pub use sim::{Estimate, kernel};
pub use strategy::Strategy;
pub use strategy::keep::Param;
pub use work::watch::{Progress, Stage, Watch};
