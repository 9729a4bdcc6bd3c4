//! `coach`: write the page for a phone at the table.

use std::path::PathBuf;

use midnight_sim::Player;

use crate::cli::console::{note, print};
use crate::cli::context::Context;
use crate::cli::count::count;
use crate::cli::flags::game::rounds;
use crate::cli::flags::output::title;
use crate::cli::help;
use crate::cli::inputs::{Inputs, numbered};
use crate::cli::progress;
use crate::cli::replacing::OutputKind;
use crate::cli::used_files::is_standard_output;
use crate::failure::Result;

/// Each one's name on the page, and its strategy.
const USUAL_BOTS: [(&str, &str); 4] = [
    ("Beginner", "casual:skill=10"),
    ("Regular", "casual:skill=50"),
    ("Sharp", "casual:skill=85"),
    ("Planner", "planner"),
];

/// Write one offline page for a phone: advice, practice and a score sheet
///
/// The page needs no network or server. Open it in a browser, mail it, or put it on any web host.
/// Its rounds have playoffs unless the rules or --ties say otherwise.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::COACH), after_long_help = help::COACH)]
pub(in crate::cli) struct Coach {
    /// Up to 12 bots to practise against [default: casual at skills of 10, 50 and 85, and planner]
    #[arg(value_name = "STRATEGY")]
    bots: Vec<String>,
    /// The total that ends a race [default: 100]
    #[arg(long, value_name = "N", value_parser = count)]
    to: Option<u64>,
    /// Offer matches of up to this many rounds
    #[arg(long = "match", value_name = "N", value_parser = rounds, default_value = "10")]
    longest_match: u32,
    /// The name of the page [default: Midnight coach]
    #[arg(long, value_name = "TEXT", value_parser = title, help_heading = "Output")]
    title: Option<String>,
    /// The file to write, or - to print the page
    #[arg(long, value_name = "FILE", default_value = "coach.html", help_heading = "Output")]
    save: PathBuf,
    /// Let it replace a file that is no earlier coach page
    #[arg(long, help_heading = "Output")]
    force: bool,
}

impl Coach {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        context.inputs.race_to(self.to)?;
        let bots = self.bots(&mut context.inputs)?;
        let mut coach = midnight_sim::Coach::new(context.inputs.rules.clone())
            .longest_match(self.longest_match)
            .watch(progress::watch());
        if let Some(title) = &self.title {
            coach = coach.title(title);
        }

        let mut delivery = context.beside_output(self.force);
        let is_printed = is_standard_output(&self.save);
        if !is_printed {
            delivery.claim("--save", &self.save)?;
            OutputKind::Coach.check(&self.save, self.force)?;
        }
        let page = coach.run(&bots)?;
        for sentence in &page.notes {
            note(sentence);
        }
        if is_printed {
            return print(&page.html);
        }
        delivery.save_over(&self.save, page.html.as_bytes());
        delivery.finish()
    }

    fn bots(&self, inputs: &mut Inputs) -> Result<Vec<Player>> {
        let mut bots = Vec::new();
        for argument in &self.bots {
            let bot = inputs.player(argument)?;
            let is_named = argument.starts_with(&format!("{}=", bot.label()));
            let name = if is_named { bot.label().to_owned() } else { without_folders(bot.label()) };
            bots.push(bot.with_label(&name));
        }
        if bots.is_empty() {
            for (name, strategy) in USUAL_BOTS {
                bots.push(Player::built_in(strategy)?.with_label(name));
            }
        }
        Ok(numbered(bots))
    }
}

/// The page may be made public, and where its owner keeps a file is nobody's business.
fn without_folders(label: &str) -> String {
    let mut names = Vec::new();
    for member in label.split('+') {
        names.push(member.rsplit(['/', '\\']).next().unwrap_or(member));
    }
    names.join("+")
}
