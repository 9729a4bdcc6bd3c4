//! Reading the lines of a keep file: parameters and rules.

use super::expression;
use super::param::Param;
use super::syntax::{Action, Rule};
use super::tokens::Tokens;
use crate::message::Mistake;
use crate::message::typos::near_miss;
use crate::message::words::quoted;

pub(crate) const MOST_RULES: usize = 500;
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

pub(super) struct Parsed {
    pub params: Vec<Param>,
    pub rules: Vec<Rule>,
}

pub(super) fn parse(text: &str) -> Result<Parsed, Mistake> {
    // Parameters are read first, so that they may be declared anywhere.
    let mut params = Vec::new();
    for mut tokens in lines(text) {
        if tokens.accept("param") {
            params.push(param(&mut tokens, &params)?);
        }
    }
    let mut rules = Vec::new();
    let mut chances = 0;
    for (index, mut tokens) in lines(text).enumerate() {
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
    Ok(Parsed { params, rules })
}

fn lines(text: &str) -> impl Iterator<Item = Tokens<'_>> {
    let mut start = 0;
    text.split('\n').map(move |line| {
        let tokens = Tokens::of_line(line, start);
        start += line.len() + 1;
        tokens
    })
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
    let start = tokens.position();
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
        let fix = "write the range as least..most, around the value";
        return Err(Mistake::new(span, problem, fix));
    }
    Ok(Param { name: name.text.to_owned(), value, range: least..=most, span })
}

fn signed(tokens: &mut Tokens<'_>) -> Result<i64, Mistake> {
    let sign = if tokens.accept("-") { -1 } else { 1 };
    Ok(sign * tokens.number(PARAM_FORM)?)
}

/// `chances` counts the appearances of `chance` in the file so far.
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
    let condition = if tokens.accept("if") {
        let condition = expression::condition(tokens, params, action, chances)?;
        expect_end(tokens, "`and`, `or` or the end of the line", &["and", "or"])?;
        Some(condition)
    } else {
        expect_end(tokens, "`if` or the end of the line", &["if"])?;
        None
    };
    Ok(Rule { otherwise, action, condition, line })
}

/// Refuses whatever is left of a rule's line, which may be a slip for one of `words`.
fn expect_end(tokens: &Tokens<'_>, wanted: &str, words: &[&str]) -> Result<(), Mistake> {
    if tokens.at_end() {
        return Ok(());
    }
    let fix = near_miss(tokens.peek().text, words.iter().copied());
    let fix = fix.unwrap_or_else(|| "write one rule a line".into());
    Err(tokens.peek().unexpected(wanted, fix))
}

fn what_to_keep(tokens: &mut Tokens<'_>) -> Result<Action, Mistake> {
    if tokens.accept("one") {
        if tokens.accept("qualifier") {
            return Ok(Action::OneQualifier);
        }
        if tokens.peek().is_number() {
            return tokens.face().map(Action::One);
        }
        let fix = "write `keep one 6` or `keep one qualifier`";
        return Err(tokens.peek().unexpected("a face or `qualifier`", fix));
    }
    let word = tokens.peek().clone();
    if word.is_number() {
        let face = tokens.face()?;
        if tokens.accept("s") {
            return Ok(Action::Every(face));
        }
        let fix = format!("write `keep {face}s` for every one, or `keep one {face}` for just one");
        return Err(word.mistake(format!("`keep {face}` does not say how many"), fix));
    }
    for (known, action) in WORDS_AFTER_KEEP {
        if tokens.accept(known) {
            return Ok(action);
        }
    }
    let fix = near_miss(word.text, WORDS_AFTER_KEEP.map(|(known, _)| known));
    Err(word.unexpected("what to keep", fix.unwrap_or_else(|| KEEP_FORMS.into())))
}
