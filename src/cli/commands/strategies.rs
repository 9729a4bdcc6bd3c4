use crate::analysis::roster::{BUILT_IN, description, local_files};
use crate::cli::failure::print;
use crate::cli::{Context, Failure};
use crate::report::Screen;
use crate::strategy::keep::SIZE_LIMIT;
use crate::text::Text;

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
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let Some(argument) = &self.strategy else { return print(listing().to_string()) };
        match context.player(argument)?.keep_file() {
            Some(file) => print(file.to_text()),
            None => print(&context.roster().recorded()[0].text),
        }
    }
}

fn listing() -> Screen {
    let local = local_files().into_iter().map(|(name, path)| {
        (
            name,
            Text::read(&path, SIZE_LIMIT)
                .map_or("(cannot be read)".to_owned(), |text| description(text.as_str())),
        )
    });
    let local: Vec<(String, String)> = local.collect();
    let built_in = BUILT_IN
        .iter()
        .filter(|(name, ..)| !local.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)));
    let built_in: Vec<(String, String)> =
        built_in.map(|&(name, _, text)| (name.to_owned(), description(text))).collect();
    let mut screen = Screen::default();
    for (title, strategies) in [("In ./strategies/", local), ("Built in", built_in)] {
        if !strategies.is_empty() {
            screen.table(
                &[title, ""],
                strategies.into_iter().map(|(name, about)| vec![name, about]).collect(),
                2,
            );
        }
    }
    screen.paragraph("`midnight-sim strategies NAME` prints one.");
    screen
}
