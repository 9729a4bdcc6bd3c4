//! `strategies`: list the strategies, or print one.

use midnight_sim::{Roster, Source};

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
        let text = context.player(argument)?.keep_text();
        print(text.as_ref().unwrap_or(&context.sources()[0].text))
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
