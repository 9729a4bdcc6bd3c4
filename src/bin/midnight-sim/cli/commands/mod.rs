//! One file for each command, and the list of them.

mod advise;
mod compare;
mod completions;
mod distill;
mod export;
mod judge;
mod leaks;
mod play;
mod race;
mod rerun;
mod review;
mod round;
mod strategies;
mod tournament;
mod trace;
mod tune;

use clap::Subcommand;

use super::Context;
use crate::failure::Result;

#[derive(Subcommand)]
pub(super) enum Command {
    Compare(compare::Compare),
    Round(round::Round),
    Race(race::Race),
    Tournament(tournament::AllPairs),
    Advise(advise::Advise),
    Leaks(leaks::Leaks),
    Judge(judge::Judge),
    Review(review::Review),
    Play(play::Play),
    Tune(tune::Tune),
    Distill(distill::Distill),
    Strategies(strategies::Strategies),
    Export(export::Export),
    Trace(trace::Trace),
    Rerun(rerun::Rerun),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        match self {
            Self::Compare(command) => command.run(context),
            Self::Round(command) => command.run(context),
            Self::Race(command) => command.run(context),
            Self::Tournament(command) => command.run(context),
            Self::Advise(command) => command.run(context),
            Self::Leaks(command) => command.run(context),
            Self::Judge(command) => command.run(context),
            Self::Review(command) => command.run(context),
            Self::Play(command) => command.run(context),
            Self::Tune(command) => command.run(context),
            Self::Distill(command) => command.run(context),
            Self::Strategies(command) => command.run(context),
            Self::Export(command) => command.run(context),
            Self::Trace(command) => command.run(context),
            Self::Rerun(command) => command.run(context),
            Self::Completions(command) => command.run(),
        }
    }
}
