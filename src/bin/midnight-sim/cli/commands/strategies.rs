//! `strategies`: list the strategies, or print one.

use midnight_sim::{Form, Player, Roster, Source};

use crate::cli::Context;
use crate::failure::{Result, print};
use crate::report::Screen;

/// List the strategies, or print one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim strategies
  midnight-sim strategies house > mine.keep")]
pub(in crate::cli) struct Strategies {
    /// A name or file to print, with optional parameters
    strategy: Option<String>,
}

impl Strategies {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let Some(argument) = &self.strategy else { return print(listing().to_string()) };
        let player = context.player(argument)?;
        let source = context.sources().last().filter(|source| {
            player.members().is_empty()
                || argument.ends_with(&source.name) && source.form == Form::Crowd
        });
        let line = |(member, share): &(Player, f64)| format!("{share} {}\n", member.label());
        let text = player.keep_text().or(source.map(|source| source.text.clone()));
        print(text.unwrap_or_else(|| player.members().iter().map(line).collect()))
    }
}

fn listing() -> Screen {
    let (local, built_in): (Vec<Source>, _) =
        Roster::available().into_iter().partition(|source| source.path.is_some());
    let mut screen = Screen::default();
    for (title, strategies) in [("In ./strategies/", local), ("Built in", built_in)] {
        if !strategies.is_empty() {
            screen.table(
                &[title, ""],
                strategies
                    .into_iter()
                    .map(|source| vec![source.name.clone(), source.description()])
                    .collect(),
                2,
            );
        }
    }
    screen.paragraph("`midnight-sim strategies NAME` prints one.");
    screen
}
