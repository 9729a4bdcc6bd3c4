//! `strategies`: list the strategies, or print one.

use std::path::{Path, PathBuf};

use midnight_sim::{Form, Player, Roster, Source};
use textwrap::core::display_width;

use crate::cli::Context;
use crate::cli::replacing::Remade;
use crate::failure::{Failure, Result, note, print};
use crate::report::commands::CardFile;
use crate::report::wrapped;
use crate::words::printable;

/// A longer name has a line to itself. It is never cut, since it is there to be typed.
const LONGEST_NAME: usize = 26;

/// List the strategies, print one, or draw its card
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim strategies
  midnight-sim strategies house > mine.keep
  midnight-sim strategies veteran --card card.png")]
pub(in crate::cli) struct Strategies {
    /// A name or file to print, with optional parameters
    strategy: Option<String>,
    /// Draw a keep file in plain words instead, to this .png or .svg file
    #[arg(long, value_name = "FILE", requires = "strategy")]
    card: Option<PathBuf>,
    /// Pixels for each one of a PNG's usual 1,200 across; 2 is sharp in print
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=4))]
    scale: u32,
    /// Let --card replace a file that is not a card
    #[arg(long)]
    force: bool,
}

impl Strategies {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let Some(argument) = &self.strategy else { return print(listing()) };
        let player = context.player(argument)?;
        if let Some(path) = &self.card {
            return self.draw(&player, path, context);
        }
        let source = context.sources().last().filter(|source| {
            player.members().is_empty()
                || argument.ends_with(&source.name) && source.form == Form::Crowd
        });
        let line = |(member, share): &(Player, f64)| format!("{share} {}\n", member.label());
        let text = player.keep_text().or(source.map(|source| source.text.clone()));
        print(text.unwrap_or_else(|| player.members().iter().map(line).collect()))
    }

    fn draw(&self, player: &Player, path: &Path, context: &Context) -> Result<()> {
        let ends_in = |wanted: &str| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted))
        };
        if !ends_in("png") && !ends_in("svg") {
            return Err(Failure::refused(
                format!("{} is no PNG or SVG file", path.display()),
                "end its name in .png or .svg",
            ));
        }
        let (card, mut delivery) =
            (CardFile::new(player, &context.rules)?, context.beside_output());
        delivery.claim("--card", path, None)?;
        Remade::Card.check(path, self.force)?;
        delivery.save(
            path,
            &if ends_in("png") { card.to_png(self.scale) } else { card.to_svg().into_bytes() },
            true,
        );
        if !card.fits_a_page() {
            note(
                "Even in small print these rules run past one page. `distill --from` can shorten them.",
            );
        }
        delivery.fault.map_or(Ok(()), |fault| Err(fault.into()))
    }
}

fn listing() -> String {
    let (local, built_in): (Vec<Source>, _) =
        Roster::available().into_iter().partition(|source| source.path.is_some());
    let mut text = String::new();
    for (title, strategies) in [("In ./strategies/", local), ("Built in", built_in)] {
        if !strategies.is_empty() {
            text += &format!("{title}\n{}\n", described(&strategies));
        }
    }
    text + "`midnight-sim strategies NAME` prints one.\n"
}

/// Each name, with its description wrapped beside it.
fn described(strategies: &[Source]) -> String {
    let widths = strategies.iter().map(|source| display_width(&printable(&source.name)));
    let column = widths.filter(|&width| width <= LONGEST_NAME).max().unwrap_or(0);
    let mut text = String::new();
    for source in strategies {
        let name = printable(&source.name);
        let lead = match column.checked_sub(display_width(&name)) {
            Some(spare) => name + &" ".repeat(spare + 2),
            None => {
                text += &format!("{name}\n");
                " ".repeat(column + 2)
            }
        };
        text += wrapped(&lead, &printable(&source.description())).trim_end();
        text.push('\n');
    }
    text
}
