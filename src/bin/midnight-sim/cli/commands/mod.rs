//! One file for each command, and the list of them.

mod advise;
mod chart;
mod coach;
mod compare;
mod completions;
mod diff;
mod distill;
mod export;
mod judge;
mod leaks;
mod matches;
mod play;
mod race;
mod rerun;
mod review;
mod round;
mod strategies;
mod tournament;
mod trace;
mod tune;

use clap::{CommandFactory, Parser, Subcommand};

use super::arguments::Parsed;
use super::context::Context;
use super::flags::shared::Shared;
use super::help;
use crate::failure::Result;

/// Simulate, solve and tune strategies for the dice game Midnight (1-4-24).
#[derive(Parser)]
#[command(name = "midnight-sim", version, max_term_width = 80)]
#[command(after_help = help::examples(help::PROGRAM), after_long_help = help::PROGRAM)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Subcommand)]
pub(super) enum Command {
    Compare(compare::Compare),
    Round(round::Round),
    Race(race::Race),
    Match(matches::Match),
    Tournament(tournament::AllPairs),
    Advise(advise::Advise),
    Chart(chart::Chart),
    Leaks(leaks::Leaks),
    Judge(judge::Judge),
    Review(review::Review),
    Play(play::Play),
    Coach(coach::Coach),
    Tune(tune::Tune),
    Distill(distill::Distill),
    Strategies(strategies::Strategies),
    Export(export::Export),
    Trace(trace::Trace),
    Diff(diff::Diff),
    Rerun(rerun::Rerun),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        match self {
            Self::Compare(command) => command.run(context),
            Self::Round(command) => command.run(context),
            Self::Race(command) => command.run(context),
            Self::Match(command) => command.run(context),
            Self::Tournament(command) => command.run(context),
            Self::Advise(command) => command.run(context),
            Self::Chart(command) => command.run(context),
            Self::Leaks(command) => command.run(context),
            Self::Judge(command) => command.run(context),
            Self::Review(command) => command.run(context),
            Self::Play(command) => command.run(context),
            Self::Coach(command) => command.run(context),
            Self::Tune(command) => command.run(context),
            Self::Distill(command) => command.run(context),
            Self::Strategies(command) => command.run(context),
            Self::Export(command) => command.run(context),
            Self::Trace(command) => command.run(context),
            Self::Diff(command) => command.run(context),
            Self::Rerun(command) => repeat(command, context),
            Self::Completions(command) => command.run(Cli::command()),
        }
    }
}

/// Runs the command that a stored run holds.
fn repeat(rerun: &rerun::Rerun, context: &Context) -> Result<()> {
    let stored = rerun.read(&context.shared)?;
    let Parsed { cli, recorded } = rerun.parse::<Cli>(&stored)?;
    match cli.command {
        Command::Rerun(_) => Err(rerun.damaged("it repeats another run")),
        Command::Play(_) => Err(rerun.damaged("`play` stores no runs")),
        Command::Coach(_) => Err(rerun.damaged("`coach` stores no runs")),
        command => {
            let mut context = Context::repeating(stored, &cli.shared, recorded, &rerun.output)?;
            command.run(&mut context)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_well_formed_and_shows_an_example() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let example = format!("midnight-sim {}", command.get_name());
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&example), "{example}");
        }
    }

    #[test]
    fn the_long_help_adds_fine_print_of_at_most_80_columns() {
        let program = Cli::command();
        let commands = program.get_subcommands().chain([&program]);
        for command in commands.filter(|command| command.get_name() != "completions") {
            let short = command.get_after_help().unwrap().to_string();
            let long = command.get_after_long_help().unwrap().to_string();
            assert!(long.lines().count() > short.lines().count(), "{}", command.get_name());
            for line in long.lines() {
                assert!(line.chars().count() <= 80, "{line}");
            }
        }
    }
}
