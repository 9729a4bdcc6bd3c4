//! House rules as TOML, and the sets that are built in.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::Serialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Dice, Face, LONGEST_RACE, MOST_ROLLS, Rolls, Rules, Ties};
use crate::message::typos::near_miss;
use crate::message::words::{counted, grouped, listed, quoted};
use crate::message::{Error, Mistake, Result};
use crate::text::{SizeLimit, Text, tidy};

const LIMIT: SizeLimit = SizeLimit { kind: "rules file", megabytes: 1 };
const MOST_PAID: u32 = 1000;
const KEYS: [&str; 12] = [
    "dice",
    "qualifiers",
    "values",
    "wins",
    "ties",
    "bust_pays",
    "midnight_pays",
    "race_to",
    "rolls",
    "must_keep",
    "in_order",
    "stakes",
];
/// The built-in rules after these give way to a file of the same name, which was there first.
const FIRST_RELEASED: usize = 3;
const BUILT_IN: [(&str, &str); 4] = [
    ("midnight", ""),
    ("2-4-24", "qualifiers = [2, 4]"),
    ("threes", "dice = 5\nqualifiers = []\nvalues = [1, 2, 0, 4, 5, 6]\nwins = 'low'"),
    (
        "ship-captain-crew",
        "dice = 5\nqualifiers = [6, 5, 4]\nin_order = true\nrolls = 3\nmust_keep = false",
    ),
];

impl Rules {
    /// The built-in rules of this name (`midnight`, `2-4-24`, `threes`, `ship-captain-crew`), or
    /// else the TOML file at this path.
    pub fn load(name_or_path: &str) -> Result<Self> {
        let path = Path::new(name_or_path);
        let named = BUILT_IN[..if path.is_file() { FIRST_RELEASED } else { BUILT_IN.len() }]
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(name_or_path));
        if let Some((_, text)) = named {
            return Self::from_toml(text);
        }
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
            "rolls" if value.get_ref().as_str().is_some() => {
                rules.rolls = choice(value, name, &["leader"]).map(|_| Rolls::Leader)?
            }
            "rolls" => {
                rules.rolls = Rolls::AtMost(whole(
                    value,
                    "`rolls`, unless it is \"leader\",",
                    1..=MOST_ROLLS.into(),
                )? as u8)
            }
            "must_keep" => rules.must_keep = truth(value, name)?,
            "in_order" => rules.in_order = truth(value, name)?,
            "stakes" => rules.loser_pays = choice(value, name, &["pot", "loser-pays"])? == 1,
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
    let span = |key: &str| table.get_ref().get(key).map_or(0..0, Spanned::span);
    contradiction(&rules)
        .map_or(Ok(rules), |(key, problem, fix)| Err(Mistake::new(span(key), problem, fix)))
}

/// A key that cannot hold beside the others, the reason, and the fix.
fn contradiction(rules: &Rules) -> Option<(&'static str, &'static str, &'static str)> {
    const NO_POT: &str = "remove this key, or use stakes = \"pot\"";
    match rules.rolls {
        Rolls::Any | Rolls::Leader if !rules.must_keep => Some((
            "must_keep",
            "if a roll may keep nothing, a turn could go on for ever",
            "give a number of rolls, such as rolls = 3",
        )),
        _ if !rules.loser_pays => None,
        _ if rules.ties == Some(Ties::Carry) => {
            Some(("ties", "where the loser pays there is no pot to carry", NO_POT))
        }
        _ if rules.bust_pays != 0 => Some((
            "bust_pays",
            "where the loser pays there is no pot for a bust to pay into",
            NO_POT,
        )),
        _ if rules.midnight_pays != 1 => {
            Some(("midnight_pays", "where the loser pays the best score collects nothing", NO_POT))
        }
        _ => None,
    }
}

fn truth(value: &Value, key: &str) -> Result<bool, Mistake> {
    value.get_ref().as_bool().ok_or_else(|| {
        Mistake::new(
            value.span(),
            format!("`{key}` must be true or false"),
            "write one of those, without quotes",
        )
    })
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
    // These are left out unless they are used, so that an earlier version can read the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls: Option<toml::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    must_keep: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_order: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stakes: Option<&'static str>,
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
            rolls: match rules.rolls {
                Rolls::Any => None,
                Rolls::AtMost(rolls) => Some(rolls.into()),
                Rolls::Leader => Some("leader".into()),
            },
            must_keep: (!rules.must_keep).then_some(false),
            in_order: rules.in_order.then_some(true),
            stakes: rules.loser_pays.then_some("loser-pays"),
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
            ("rolls = 0", "from 1 to 12"),
            ("rolls = 'leader'\nmust_keep = false", "rules:2:13: if a roll may keep nothing"),
            ("stakes = 'loser-pays'\nties = 'carry'", "no pot to carry"),
            ("stakes = 'loser-pays'\nbust_pays = 1", "no pot for a bust"),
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
        for toml in [
            "qualifiers = [4, 1]\nties = 'later'\nbust_pays = 2",
            "rolls = 'leader'\nstakes = 'loser-pays'",
            BUILT_IN[3].1,
        ] {
            let rules = Rules::from_toml(toml).unwrap();
            assert_eq!(Rules::from_toml(&toml::to_string(&rules).unwrap()).unwrap(), rules);
        }
    }
}
