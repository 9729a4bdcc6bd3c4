//! Reading a command line, and putting it in one fixed form for recording.

use std::ffi::OsString;
use std::fmt::Display;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, Parser};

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
    "each",
    "log",
    "card",
    "tests",
    "force",
    "threads",
];

/// What the help calls a value that is made of numbers.
const NUMBERS: &[&str] = &["N", "K", "X", "SCORE", "MINE,THEIRS"];

/// A command line that has been read.
pub(super) struct Parsed<Cli> {
    pub cli: Cli,
    /// The same in its one fixed form, without the flags that are not recorded.
    pub recorded: Vec<String>,
}

/// The first of `words` is the program's name.
pub(super) fn parse<Cli: Parser>(
    words: impl IntoIterator<Item: Into<OsString> + Clone>,
) -> Result<Parsed<Cli>, clap::Error> {
    let mut program = Cli::command()
        .mut_args(allow_minus)
        .mut_subcommands(|command| command.mut_args(allow_minus));
    let matches = program.try_get_matches_from_mut(words)?;
    Ok(Parsed { cli: Cli::from_arg_matches(&matches)?, recorded: recorded(&program, &matches) })
}

/// clap knows `-2` for a number, but takes `-2%` or `-.5` for a flag. A number's own parser can say
/// what is wrong with anything else.
fn allow_minus(argument: Arg) -> Arg {
    let names = argument.get_value_names().unwrap_or_default();
    let is_number = names.iter().any(|name| NUMBERS.contains(&name.as_str()));
    argument.allow_hyphen_values(is_number)
}

/// The command, then its strategies or roll, then its flags.
fn recorded(program: &Command, matches: &ArgMatches) -> Vec<String> {
    let Some((name, matches)) = matches.subcommand() else { return Vec::new() };
    let Some(command) = program.find_subcommand(name) else { return Vec::new() };
    let mut operands = Vec::new();
    let mut flags = Vec::new();
    for argument in command.get_arguments() {
        let id = argument.get_id().as_str();
        if NOT_RECORDED.contains(&id) {
            continue;
        }
        for value in typed_values(matches, id) {
            match argument.get_long() {
                Some(long) if argument.get_action().takes_values() => {
                    flags.extend(flag(long, value));
                }
                Some(long) => flags.push(format!("--{long}")),
                None => operands.push(value),
            }
        }
    }
    in_order(command.get_name(), operands, flags)
}

/// What was typed for an argument, which leaves out its default.
fn typed_values(matches: &ArgMatches, id: &str) -> Vec<String> {
    let is_present = matches.try_contains_id(id).unwrap_or(false);
    if !is_present || matches.value_source(id) != Some(ValueSource::CommandLine) {
        return Vec::new();
    }
    let values = matches.get_raw(id).unwrap_or_default();
    values.map(|value| value.to_string_lossy().into_owned()).collect()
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
