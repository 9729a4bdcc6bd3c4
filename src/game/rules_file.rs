//! House rules as TOML, and the sets that are built in.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::Serialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Dice, Face, LONGEST_RACE, Rules, Ties};
use crate::error::{Error, Mistake, Result};
use crate::text::{SizeLimit, Text, tidy};
use crate::typos::near_miss;
use crate::words::{counted, grouped, listed, quoted};

const LIMIT: SizeLimit = SizeLimit { kind: "rules file", megabytes: 1 };
const MOST_PAID: u32 = 1000;
const KEYS: [&str; 8] =
    ["dice", "qualifiers", "values", "wins", "ties", "bust_pays", "midnight_pays", "race_to"];
const BUILT_IN: [(&str, &str); 3] = [
    ("midnight", ""),
    ("2-4-24", "qualifiers = [2, 4]"),
    ("threes", "dice = 5\nqualifiers = []\nvalues = [1, 2, 0, 4, 5, 6]\nwins = 'low'"),
];

impl Rules {
    /// The built-in rules of this name (`midnight`, `2-4-24`, `threes`), or else the TOML file
    /// at this path.
    pub fn load(name_or_path: &str) -> Result<Self> {
        let named = BUILT_IN.iter().find(|(name, _)| name.eq_ignore_ascii_case(name_or_path));
        if let Some((_, text)) = named {
            return Self::from_toml(text);
        }
        let path = Path::new(name_or_path);
        if !path.exists() {
            let names = BUILT_IN.map(|(name, _)| name);
            let fix = near_miss(name_or_path, names)
                .unwrap_or_else(|| format!("use {}, or a TOML file's path", listed(names, "or")));
            let problem =
                format!("there are no rules or rules file named {}", quoted(name_or_path));
            return Err(Error::input(problem, fix));
        }
        Self::parse(name_or_path, Text::read(path, LIMIT)?.as_str())
    }

    /// Reads rules from TOML. Every key is optional, and an unknown key is an error.
    pub fn from_toml(text: &str) -> Result<Self> {
        LIMIT.check("the rules", text.len() as u64)?;
        Self::parse("rules", text)
    }

    fn parse(file: &str, text: &str) -> Result<Self> {
        let text = tidy(text);
        read(&text.to_ascii_lowercase()).map_err(|mistake| mistake.locate(file, &text))
    }
}

type Value<'a> = Spanned<DeValue<'a>>;

fn read(text: &str) -> Result<Rules, Mistake> {
    let table = DeTable::parse(text).map_err(|error| {
        let fix = "write one `key = value` a line, with words in quotes: wins = \"low\"";
        Mistake::new(error.span().unwrap_or(0..0), error.message(), fix)
    })?;
    let mut rules = Rules::default();
    let mut hand_size = 0..0;
    for (key, value) in table.get_ref() {
        let name: &str = key.get_ref();
        match name {
            "dice" => rules.dice = whole(value, "`dice`", 2..=6)? as usize,
            "qualifiers" => {
                let pips = list(value, "a qualifier's face", 1..=6)?;
                rules.qualifiers = pips.into_iter().filter_map(Face::new).collect();
            }
            "values" => {
                rules.values = list(value, "a face's value", 0..=10)?.try_into().map_err(|_| {
                    let fix = "give the points for faces 1 to 6, such as [1, 2, 0, 4, 5, 6]";
                    Mistake::new(value.span(), "`values` needs exactly six numbers", fix)
                })?;
            }
            "wins" => rules.low_wins = choice(value, name, &["high", "low"])? == 1,
            "ties" => {
                rules.ties = Some(Ties::ALL[choice(value, name, &Ties::ALL.map(Ties::name))?])
            }
            "bust_pays" => rules.bust_pays = whole(value, "`bust_pays`", 0..=MOST_PAID)? as u16,
            "midnight_pays" => {
                rules.midnight_pays = whole(value, "`midnight_pays`", 0..=MOST_PAID)? as u16;
            }
            "race_to" => rules.race_to = whole(value, "`race_to`", 1..=LONGEST_RACE)?,
            _ => {
                let fix = near_miss(name, KEYS)
                    .unwrap_or_else(|| format!("the keys are {}", listed(KEYS, "and")));
                return Err(Mistake::new(key.span(), format!("unknown key {}", quoted(name)), fix));
            }
        }
        if name == "qualifiers" {
            hand_size = value.span();
        }
    }
    let needed = Dice::from_faces(rules.qualifiers.iter().copied());
    rules.needed = needed.filter(|needed| needed.len() <= rules.dice).ok_or_else(|| {
        let qualifiers = counted(rules.qualifiers.len() as u64, "qualifier");
        let problem = format!("{} dice can never hold {qualifiers}", rules.dice);
        Mistake::new(hand_size, problem, "list no more qualifiers than there are dice")
    })?;
    Ok(rules)
}

fn whole(value: &Value, what: &str, range: RangeInclusive<u32>) -> Result<u32, Mistake> {
    let number = match value.get_ref() {
        DeValue::Integer(number) => u32::from_str_radix(number.as_str(), number.radix()).ok(),
        _ => None,
    };
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = (range.start(), grouped(u64::from(*range.end())));
        let problem = format!("{what} must be a whole number from {least} to {most}");
        Mistake::new(value.span(), problem, "write a number in that range, without quotes")
    })
}

fn list(value: &Value, what: &str, range: RangeInclusive<u32>) -> Result<Vec<u8>, Mistake> {
    let DeValue::Array(items) = value.get_ref() else {
        let fix = "put the numbers in square brackets, such as [1, 4]";
        return Err(Mistake::new(value.span(), "expected a list of numbers", fix));
    };
    items.iter().map(|item| Ok(whole(item, what, range.clone())? as u8)).collect()
}

fn choice(value: &Value, key: &str, words: &[&str]) -> Result<usize, Mistake> {
    let typed = value.get_ref().as_str().unwrap_or_default().trim();
    words.iter().position(|&word| word == typed).ok_or_else(|| {
        let options = listed(words.iter().map(|word| format!("\"{word}\"")), "or");
        let fix = near_miss(typed, words.iter().copied());
        let fix = fix.unwrap_or_else(|| format!("write {key} = \"{}\", for example", words[0]));
        Mistake::new(value.span(), format!("`{key}` must be {options}"), fix)
    })
}

/// Rules under the keys of their file, for recording.
#[derive(Debug, Serialize)]
struct RulesFile {
    dice: usize,
    qualifiers: Vec<u8>,
    values: [u8; 6],
    wins: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    ties: Option<&'static str>,
    bust_pays: u16,
    midnight_pays: u16,
    race_to: u32,
}

/// Rules are written under the keys of their file.
impl Serialize for Rules {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        RulesFile::from(self).serialize(out)
    }
}

impl From<&Rules> for RulesFile {
    fn from(rules: &Rules) -> Self {
        Self {
            dice: rules.dice,
            qualifiers: rules.qualifiers.iter().map(|face| face.pips()).collect(),
            values: rules.values,
            wins: if rules.low_wins { "low" } else { "high" },
            ties: rules.ties.map(Ties::name),
            bust_pays: rules.bust_pays,
            midnight_pays: rules.midnight_pays,
            race_to: rules.race_to,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_that_cannot_work_are_explained() {
        for (toml, expected) in [
            ("dice = 2\nqualifiers = [1, 2, 3]", "rules:2:14: 2 dice can never hold 3 qualifiers"),
            ("qualifiers = [1, 7]", "rules:1:18: a qualifier's face must be a whole number from"),
            ("dice = -3", "`dice` must be a whole number from 2 to 6"),
            ("values = [1, 2]", "exactly six"),
            ("race_to = 10001", "from 1 to 10,000"),
            ("qualifers = []", "did you mean `qualifiers`?"),
            ("ties = 'spilt'", "did you mean `split`?"),
            ("wins = low", "words in quotes"),
        ] {
            let error = Rules::from_toml(toml).unwrap_err().to_string();
            assert!(error.contains(expected), "{toml}: {error}");
        }
    }

    #[test]
    fn case_spaces_and_curly_quotes_make_no_difference() {
        let typed = "\u{feff}DICE\u{a0}=\t5\r\nWins = “LOW”\rqualifiers=[]\nvalues=[1,2,0,4,5,6]";
        assert_eq!(Rules::from_toml(typed).unwrap(), Rules::load("Threes").unwrap());
    }

    #[test]
    fn recorded_rules_read_back_the_same() {
        let rules = Rules::from_toml("qualifiers = [4, 1]\nties = 'later'\nbust_pays = 2").unwrap();
        let recorded = toml::to_string(&rules).unwrap();
        assert_eq!(Rules::from_toml(&recorded).unwrap(), rules);
    }
}
