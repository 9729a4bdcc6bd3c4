//! `strategies`: list the strategies, or print one.

use std::path::{Path, PathBuf};

use midnight_sim::{Form, Player, Roster, Source};
use textwrap::core::display_width;

use crate::cli::console::{note, print};
use crate::cli::context::Context;
use crate::cli::flags::output::title;
use crate::cli::help;
use crate::cli::replacing::OutputKind;
use crate::failure::{Failure, Result};
use crate::report::commands::CardFile;
use crate::report::wrapped;
use crate::words::printable;

/// A longer name has a line to itself. It is never cut, since it is there to be typed.
const LONGEST_NAME: usize = 26;

/// List the strategies, print one, or draw its card
#[derive(clap::Args)]
#[command(after_help = help::examples(help::STRATEGIES), after_long_help = help::STRATEGIES)]
pub(in crate::cli) struct Strategies {
    /// A name or file to print, with optional parameters
    strategy: Option<String>,
    /// Draw a keep file in plain words instead, to this .png or .svg file
    #[arg(long, value_name = "FILE", requires = "strategy")]
    card: Option<PathBuf>,
    /// The card's title
    #[arg(long, value_name = "TEXT", value_parser = title, requires = "card")]
    title: Option<String>,
    /// Pixels for each one of a PNG's usual 1,200 across; 2 is sharp in print
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=4))]
    scale: u32,
    /// Let --card replace a file that is not a card
    #[arg(long)]
    force: bool,
}

impl Strategies {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let Some(argument) = &self.strategy else { return print(listing()) };
        let player = context.inputs.player(argument)?;
        match &self.card {
            Some(path) => self.draw(&player, path, context),
            None => print(text_of(&player, argument, context.inputs.sources())),
        }
    }

    fn draw(&self, player: &Player, path: &Path, context: &Context) -> Result<()> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if extension != "png" && extension != "svg" {
            return Err(Failure::refused(
                format!("{} is no PNG or SVG file", path.display()),
                "end its name in .png or .svg",
            ));
        }
        let mut card = CardFile::new(player, &context.inputs.rules)?;
        if let Some(title) = &self.title {
            card.retitle(title);
        }
        let mut delivery = context.beside_output(self.force);
        delivery.claim("--card", path)?;
        OutputKind::Card.check(path, self.force)?;
        let picture =
            if extension == "png" { card.to_png(self.scale) } else { card.to_svg().into_bytes() };
        delivery.save_over(path, &picture);
        if !card.fits_a_page() {
            note(
                "Even in small print these rules run past one page. `distill --from` can shorten \
                 them.",
            );
        }
        delivery.finish()
    }
}

/// The strategy's own file, or for a crowd that has none its members and their shares.
fn text_of(player: &Player, argument: &str, sources: &[Source]) -> String {
    if let Some(text) = player.keep_text() {
        return text;
    }
    if let Some(source) = sources.last() {
        let is_crowd_file = source.form == Form::Crowd && argument.ends_with(&source.name);
        if player.members().is_empty() || is_crowd_file {
            return source.text.clone();
        }
    }
    let mut text = String::new();
    for (member, share) in player.members() {
        text += &format!("{share} {}\n", member.label());
    }
    text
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
        let width = display_width(&name);
        let lead = if width <= column {
            name + &" ".repeat(column - width + 2)
        } else {
            text += &format!("{name}\n");
            " ".repeat(column + 2)
        };
        text += wrapped(&lead, &printable(&source.description())).trim_end();
        text.push('\n');
    }
    text
}
