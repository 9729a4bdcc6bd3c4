//! Reading a command line, and putting it in one fixed form for recording.

use std::ffi::OsString;
use std::fmt::Display;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches};

use super::Cli;

/// Flags that change where results go or how fast they come, but never the results. A stored run
/// may come from anybody, so it must not be able to name a file to write.
const NOT_RECORDED: &[&str] = &[
    "out",
    "scale",
    "no_report",
    "format",
    "raw",
    "save",
    "fit",
    "log",
    "card",
    "tests",
    "force",
    "threads",
];

/// What the help calls a value that is made of numbers.
const NUMBERS: &[&str] = &["N", "K", "X", "SCORE", "MINE,THEIRS"];

/// What `words` ask for, and their canonical form. The first is the program's name.
pub(super) fn parse(
    words: impl IntoIterator<Item: Into<OsString> + Clone>,
) -> Result<(Cli, Vec<String>), clap::Error> {
    let mut cli =
        Cli::command().mut_args(allow_minus).mut_subcommands(|own| own.mut_args(allow_minus));
    let matches = cli.try_get_matches_from_mut(words)?;
    Ok((Cli::from_arg_matches(&matches)?, canonical(&cli, &matches)))
}

/// clap knows `-2` for a number, but takes `-2%` or `-.5` for a flag. A number's own parser can say
/// what is wrong with anything else.
fn allow_minus(argument: Arg) -> Arg {
    let names = argument.get_value_names().unwrap_or_default();
    let is_number = names.iter().any(|name| NUMBERS.contains(&name.as_str()));
    argument.allow_hyphen_values(is_number)
}

/// The command, then its strategies or roll, then its flags.
fn canonical(cli: &Command, matches: &ArgMatches) -> Vec<String> {
    let Some((command, matches)) = matches
        .subcommand()
        .and_then(|(name, matches)| Some((cli.find_subcommand(name)?, matches)))
    else {
        return Vec::new();
    };
    let (mut operands, mut flags) = (Vec::new(), Vec::new());
    for argument in command.get_arguments() {
        let id = argument.get_id().as_str();
        if NOT_RECORDED.contains(&id)
            || !matches.try_contains_id(id).unwrap_or(false)
            || matches.value_source(id) != Some(ValueSource::CommandLine)
        {
            continue;
        }
        for value in matches
            .get_raw(id)
            .into_iter()
            .flatten()
            .map(|value| value.to_string_lossy().into_owned())
        {
            match argument.get_long() {
                None => operands.push(value),
                Some(long) if !argument.get_action().takes_values() => {
                    flags.push(format!("--{long}"))
                }
                Some(long) => flags.extend(flag(long, value)),
            }
        }
    }
    in_order(command.get_name(), operands, flags)
}

/// The words for a flag with a value, which must not be taken for another flag.
pub(super) fn flag(long: &str, value: impl Display) -> Vec<String> {
    let value = value.to_string();
    if value.starts_with('-') {
        vec![format!("--{long}={value}")]
    } else {
        vec![format!("--{long}"), value]
    }
}

/// The operands come before the flags, unless one of them looks like a flag.
pub(super) fn in_order(command: &str, operands: Vec<String>, flags: Vec<String>) -> Vec<String> {
    let name = vec![command.to_owned()];
    if operands.iter().any(|operand| operand.starts_with('-')) {
        [name, flags, vec!["--".to_owned()], operands].concat()
    } else {
        [name, operands, flags].concat()
    }
}

/// Adds flags that a run chose for itself.
pub(super) fn add_flags(arguments: &mut Vec<String>, flags: &[&str]) {
    let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    arguments.splice(end..end, flags.iter().map(|&word| word.to_owned()));
}
