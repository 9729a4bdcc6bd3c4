//! House rules as TOML, and the sets that are built in.

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use serde::Serialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keeping::Rolls;
use super::{Dice, Face, LONGEST_RACE, MOST_ROLLS, Rules, Ties};
use crate::message::typos::near_miss;
use crate::message::words::{counted, grouped, listed, quoted};
use crate::message::{Error, Mistake, Result};
use crate::text::{SizeLimit, Text, tidy};

const LIMIT: SizeLimit = SizeLimit { kind: "rules file", megabytes: 1 };
const MOST_PAID: u32 = 1000;
const KEYS: &[&str] = &[
    "dice",
    "qualifiers",
    "values",
    "wins",
    "ties",
    "bust_pays",
    "midnight_pays",
    "race_to",
    "equal_turns",
    "rolls",
    "must_keep",
    "in_order",
    "together",
    "stakes",
];

struct BuiltIn {
    name: &'static str,
    toml: &'static str,
}

/// The built-in rules after these give way to a file of the same name, which was there first.
const FIRST_RELEASED: usize = 3;
const BUILT_IN: [BuiltIn; 4] = [
    BuiltIn { name: "midnight", toml: "" },
    BuiltIn { name: "2-4-24", toml: "qualifiers = [2, 4]" },
    BuiltIn {
        name: "threes",
        toml: "dice = 5\nqualifiers = []\nvalues = [1, 2, 0, 4, 5, 6]\nwins = 'low'",
    },
    BuiltIn {
        name: "ship-captain-crew",
        toml: "dice = 5\nqualifiers = [6, 5, 4]\nin_order = true\nrolls = 3\nmust_keep = false",
    },
];

impl Rules {
    /// The built-in rules of this name (`midnight`, `2-4-24`, `threes`, `ship-captain-crew`), or
    /// else the TOML file at this path.
    pub fn load(name_or_path: &str) -> Result<Self> {
        let path = Path::new(name_or_path);
        let built_in = if path.is_file() { &BUILT_IN[..FIRST_RELEASED] } else { &BUILT_IN[..] };
        if let Some(named) = built_in.iter().find(|one| one.name.eq_ignore_ascii_case(name_or_path))
        {
            return Self::from_toml(named.toml);
        }
        if !path.exists() {
            let names = BUILT_IN.map(|one| one.name);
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
    for (key, value) in table.get_ref() {
        set(&mut rules, key.get_ref(), key.span(), value)?;
    }
    let span_of = |key: &str| table.get_ref().get(key).map_or(0..0, Spanned::span);
    let needed = Dice::from_faces(rules.qualifiers().iter().copied());
    let Some(needed) = needed.filter(|needed| needed.len() <= rules.dice()) else {
        let qualifiers = counted(rules.qualifiers().len() as u64, "qualifier");
        let problem = format!("{} dice can never hold {qualifiers}", rules.dice());
        let fix = "list no more qualifiers than there are dice";
        return Err(Mistake::new(span_of("qualifiers"), problem, fix));
    };
    rules.scoring.needed = needed;
    match contradiction(&rules) {
        Some(found) => Err(Mistake::new(span_of(found.key), found.problem, found.fix)),
        None => Ok(rules),
    }
}

fn set(rules: &mut Rules, key: &str, key_span: Range<usize>, value: &Value) -> Result<(), Mistake> {
    let scoring = &mut rules.scoring;
    let keeping = &mut rules.keeping;
    match key {
        "dice" => scoring.dice = whole(value, "`dice`", 2..=6)? as usize,
        "qualifiers" => {
            let pips = list(value, "a qualifier's face", 1..=6)?;
            scoring.qualifiers = pips.into_iter().filter_map(Face::new).collect();
        }
        "values" => scoring.values = face_values(value)?,
        "wins" => scoring.low_wins = choice(value, key, &["high", "low"])? == "low",
        "rolls" => keeping.rolls = rolls(value)?,
        "must_keep" => keeping.must_keep = truth(value, key)?,
        "in_order" => keeping.in_order = truth(value, key)?,
        "together" => keeping.together = truth(value, key)?,
        "ties" => rules.ties = choice(value, key, &Ties::ALL.map(Ties::name))?.parse().ok(),
        "stakes" => rules.loser_pays = choice(value, key, &["pot", "loser-pays"])? == "loser-pays",
        "bust_pays" => rules.bust_pays = whole(value, "`bust_pays`", 0..=MOST_PAID)? as u16,
        "midnight_pays" => {
            rules.midnight_pays = whole(value, "`midnight_pays`", 0..=MOST_PAID)? as u16;
        }
        "equal_turns" => rules.equal_turns = truth(value, key)?,
        "race_to" => rules.race_to = whole(value, "`race_to`", 1..=LONGEST_RACE)?,
        _ => {
            let fix = near_miss(key, KEYS.iter().copied())
                .unwrap_or_else(|| format!("the keys are {}", listed(KEYS, "and")));
            return Err(Mistake::new(key_span, format!("unknown key {}", quoted(key)), fix));
        }
    }
    Ok(())
}

/// A key that cannot hold beside the others.
struct Contradiction {
    key: &'static str,
    problem: &'static str,
    fix: &'static str,
}

fn contradiction(rules: &Rules) -> Option<Contradiction> {
    if !rules.must_keep() && matches!(rules.keeping.rolls, Rolls::Any | Rolls::Leader) {
        return Some(Contradiction {
            key: "must_keep",
            problem: "if a roll may keep nothing, a turn could go on for ever",
            fix: "give a number of rolls, such as rolls = 3",
        });
    }
    if !rules.loser_pays {
        return None;
    }
    let needs_a_pot = |key, problem| {
        Some(Contradiction { key, problem, fix: "remove this key, or use stakes = \"pot\"" })
    };
    if rules.ties == Some(Ties::Carry) {
        needs_a_pot("ties", "where the loser pays there is no pot to carry")
    } else if rules.bust_pays != 0 {
        needs_a_pot("bust_pays", "where the loser pays there is no pot for a bust to pay into")
    } else if rules.midnight_pays != 1 {
        needs_a_pot("midnight_pays", "where the loser pays the best score collects nothing")
    } else {
        None
    }
}

fn face_values(value: &Value) -> Result<[u8; 6], Mistake> {
    list(value, "a face's value", 0..=10)?.try_into().map_err(|_| {
        let fix = "give the points for faces 1 to 6, such as [1, 2, 0, 4, 5, 6]";
        Mistake::new(value.span(), "`values` needs exactly six numbers", fix)
    })
}

fn rolls(value: &Value) -> Result<Rolls, Mistake> {
    if value.get_ref().as_str().is_some() {
        choice(value, "rolls", &["leader"])?;
        return Ok(Rolls::Leader);
    }
    let most = whole(value, "`rolls`, unless it is \"leader\",", 1..=MOST_ROLLS.into())?;
    Ok(Rolls::AtMost(most as u8))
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
        let least = range.start();
        let most = grouped(u64::from(*range.end()));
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

fn choice(value: &Value, key: &str, words: &[&'static str]) -> Result<&'static str, Mistake> {
    let typed = value.get_ref().as_str().unwrap_or_default().trim();
    words.iter().copied().find(|&word| word == typed).ok_or_else(|| {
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
    together: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stakes: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    equal_turns: Option<bool>,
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
            dice: rules.dice(),
            qualifiers: rules.qualifiers().iter().map(|face| face.pips()).collect(),
            values: rules.scoring.values,
            wins: if rules.low_wins() { "low" } else { "high" },
            ties: rules.ties.map(Ties::name),
            bust_pays: rules.bust_pays,
            midnight_pays: rules.midnight_pays,
            race_to: rules.race_to,
            rolls: match rules.keeping.rolls {
                Rolls::Any => None,
                Rolls::AtMost(rolls) => Some(rolls.into()),
                Rolls::Leader => Some("leader".into()),
            },
            must_keep: (!rules.must_keep()).then_some(false),
            in_order: rules.keeping.in_order.then_some(true),
            together: rules.keeping.together.then_some(true),
            stakes: rules.loser_pays.then_some("loser-pays"),
            equal_turns: rules.equal_turns.then_some(true),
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
            "rolls = 'leader'\nstakes = 'loser-pays'\ntogether = true\nequal_turns = true",
            BUILT_IN[3].toml,
        ] {
            let rules = Rules::from_toml(toml).unwrap();
            assert_eq!(Rules::from_toml(&toml::to_string(&rules).unwrap()).unwrap(), rules);
        }
    }
}
