//! Reading the lines of a keep file: parameters and rules.

use super::expression::{self, face};
use super::syntax::{Action, Rule};
use super::tokens::Tokens;
use super::{MOST_RULES, Param};
use crate::message::Mistake;
use crate::message::typos::near_miss;
use crate::message::words::quoted;

const MOST_PARAMS: usize = 500;
const PARAM_FORM: &str = "declare a parameter like this: param gamble_at = 22 in 0..24";
const KEEP_FORMS: &str =
    "after `keep` comes qualifiers, 6s, one 6, one qualifier, any, highest, lowest or all";
const WORDS_AFTER_KEEP: [(&str, Action); 5] = [
    ("qualifiers", Action::Qualifiers),
    ("any", Action::Any),
    ("highest", Action::Highest),
    ("lowest", Action::Lowest),
    ("all", Action::All),
];

pub(super) fn parse(text: &str) -> Result<(Vec<Param>, Vec<Rule>), Mistake> {
    let lines = || {
        let starts = text
            .split('\n')
            .scan(0, |next, line| Some((line, std::mem::replace(next, *next + line.len() + 1))));
        starts.map(|(line, start)| Tokens::of_line(line, start))
    };
    // Parameters are read first, so that they may be declared anywhere.
    let mut params = Vec::new();
    for mut tokens in lines() {
        if tokens.accept("param") {
            params.push(param(&mut tokens, &params)?);
        }
    }
    let (mut rules, mut chances) = (Vec::new(), 0);
    for (index, mut tokens) in lines().enumerate() {
        if tokens.at_end() || tokens.peek().is("param") {
            continue;
        }
        if rules.len() == MOST_RULES {
            let problem = "this rule is past the limit of 500 rules";
            return Err(tokens.peek().mistake(problem, "a decision table can hold any strategy"));
        }
        rules.push(rule(&mut tokens, &params, index + 1, &mut chances)?);
    }
    if rules.is_empty() {
        return Err(Mistake::new(0..0, "the file has no rules", "add one, such as `keep highest`"));
    }
    Ok((params, rules))
}

fn param(tokens: &mut Tokens<'_>, earlier: &[Param]) -> Result<Param, Mistake> {
    let name = tokens.take();
    if !name.is_word() {
        return Err(name.unexpected("a name", PARAM_FORM));
    }
    if expression::is_reserved(&name) || earlier.iter().any(|param| name.is(&param.name)) {
        let problem = format!("the name {} is already taken", quoted(name.text));
        return Err(name.mistake(problem, "give the parameter another name"));
    }
    if earlier.len() == MOST_PARAMS {
        return Err(name.mistake("this is past the limit of 500 parameters", "use fewer"));
    }
    tokens.expect("=", PARAM_FORM)?;
    let start = tokens.peek().span.start;
    let value = signed(tokens)?;
    let span = tokens.span_from(start);
    tokens.expect("in", PARAM_FORM)?;
    let least = signed(tokens)?;
    tokens.expect("..", PARAM_FORM)?;
    let most = signed(tokens)?;
    if !tokens.at_end() {
        return Err(tokens.peek().unexpected("the end of the line", PARAM_FORM));
    }
    if !(least..=most).contains(&value) {
        let problem = format!("{value} is outside the range {least}..{most}");
        return Err(Mistake::new(
            span,
            problem,
            "write the range as least..most, around the value",
        ));
    }
    Ok(Param { name: name.text.to_owned(), value, range: least..=most, span })
}

fn signed(tokens: &mut Tokens<'_>) -> Result<i64, Mistake> {
    let sign = if tokens.accept("-") { -1 } else { 1 };
    Ok(sign * tokens.number(PARAM_FORM)?)
}

fn rule(
    tokens: &mut Tokens<'_>,
    params: &[Param],
    line: usize,
    chances: &mut u8,
) -> Result<Rule, Mistake> {
    let otherwise = tokens.accept("otherwise");
    let first = tokens.take();
    let action = if first.is("stop") {
        Action::Stop
    } else if first.is("keep") {
        what_to_keep(tokens)?
    } else {
        let fix = near_miss(first.text, ["keep", "stop", "otherwise", "param"]);
        let fix = fix.unwrap_or_else(|| "a line is a rule, a `param`, or a `#` comment".into());
        return Err(first.unexpected("`keep` or `stop`", fix));
    };
    let condition = tokens
        .accept("if")
        .then(|| expression::condition(tokens, params, action, chances))
        .transpose()?;
    if !tokens.at_end() {
        let (wanted, words): (_, &[&str]) = match condition {
            Some(_) => ("`and`, `or` or the end of the line", &["and", "or"]),
            None => ("`if` or the end of the line", &["if"]),
        };
        let fix = near_miss(tokens.peek().text, words.iter().copied());
        let fix = fix.unwrap_or_else(|| "write one rule a line".into());
        return Err(tokens.peek().unexpected(wanted, fix));
    }
    Ok(Rule { otherwise, action, condition, line })
}

fn what_to_keep(tokens: &mut Tokens<'_>) -> Result<Action, Mistake> {
    if tokens.accept("one") {
        if tokens.accept("qualifier") {
            return Ok(Action::OneQualifier);
        }
        if tokens.peek().is_number() {
            return face(tokens).map(Action::One);
        }
        let fix = "write `keep one 6` or `keep one qualifier`";
        return Err(tokens.peek().unexpected("a face or `qualifier`", fix));
    }
    let word = tokens.peek().clone();
    if word.is_number() {
        let face = face(tokens)?;
        if tokens.accept("s") {
            return Ok(Action::Every(face));
        }
        let fix = format!("write `keep {face}s` for every one, or `keep one {face}` for just one");
        return Err(word.mistake(format!("`keep {face}` does not say how many"), fix));
    }
    let known = WORDS_AFTER_KEEP.into_iter().find(|(known, _)| tokens.accept(known));
    known.map(|(_, action)| action).ok_or_else(|| {
        let fix = near_miss(word.text, WORDS_AFTER_KEEP.map(|(word, _)| word));
        word.unexpected("what to keep", fix.unwrap_or_else(|| KEEP_FORMS.into()))
    })
}
