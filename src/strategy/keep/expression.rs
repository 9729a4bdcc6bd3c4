//! Reading conditions, by recursive descent.
//!
//! From the loosest to the tightest: `or`, `and`, `not`, comparisons, `+` and `-`, `*`, a minus
//! sign, and then a name, a number or brackets. Each has a method, which reads its parts with the
//! next.

use super::operand::{Bounded, Operand, Value};
use super::param::Param;
use super::syntax::{Action, Chance, Condition, Flag, Name, Number, Relation};
use super::tokens::{Token, Tokens};
use crate::message::Mistake;
use crate::message::typos::near_miss;
use crate::message::words::quoted;

const DEEPEST: usize = 64;
const MOST_OPERANDS: usize = 2000;
/// Each may double the work of compiling.
const MOST_CHANCES: u8 = 10;
/// Leaves room to subtract one side of a comparison from the other.
const LARGEST_RESULT: f64 = 1e18;
const KEYWORDS: [&str; 10] =
    ["and", "or", "not", "if", "in", "keep", "stop", "otherwise", "showing", "kept"];
const CHANCE_FORM: &str =
    "write `chance(30)` for 30% of rolls, or `chance(P)` with `param P = 30 in 0..100`";

pub(super) fn condition(
    tokens: &mut Tokens<'_>,
    params: &[Param],
    action: Action,
    chances: &mut u8,
) -> Result<Condition, Mistake> {
    let mut reader = Reader { tokens, params, action, chances, depth: 0, operands: 0 };
    reader.or()?.condition()
}

/// Whether a parameter may not have this name.
pub(super) fn is_reserved(token: &Token<'_>) -> bool {
    let is_known = KEYWORDS.into_iter().chain(bare_words()).any(|word| token.is(word));
    is_known && !Name::UNRESERVED.iter().any(|name| token.is(name.word()))
}

/// The names that take no face.
fn bare_names() -> impl Iterator<Item = Name> {
    Name::PLAIN.into_iter().chain(Name::UNRESERVED)
}

/// The words for those names, and for the flags.
fn bare_words() -> Vec<&'static str> {
    bare_names().map(Name::word).chain(Flag::ALL.map(Flag::word)).collect()
}

struct Reader<'a, 'text> {
    tokens: &'a mut Tokens<'text>,
    params: &'a [Param],
    action: Action,
    /// How many times `chance` has appeared in the file so far.
    chances: &'a mut u8,
    /// How many brackets are open.
    depth: usize,
    /// How many names and numbers have been read.
    operands: usize,
}

type Read = Result<Operand, Mistake>;

impl Reader<'_, '_> {
    fn or(&mut self) -> Read {
        self.joined("or", Self::and, Condition::Or)
    }

    fn and(&mut self) -> Read {
        self.joined("and", Self::negation, Condition::And)
    }

    /// One `part`, or several with `word` between them.
    fn joined(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Read,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Read {
        let first = part(self)?;
        if !self.tokens.peek().is(word) {
            return Ok(first);
        }
        let start = first.span.start;
        let mut parts = vec![first.condition()?];
        while self.tokens.accept(word) {
            parts.push(part(self)?.condition()?);
        }
        self.finish(start, Value::Truth(join(parts)))
    }

    fn negation(&mut self) -> Read {
        let start = self.tokens.position();
        let times = self.count_prefixes("not")?;
        let operand = self.comparison()?;
        if times == 0 {
            return Ok(operand);
        }
        let inner = operand.condition()?;
        let condition = if times % 2 == 1 { Condition::Not(Box::new(inner)) } else { inner };
        self.finish(start, Value::Truth(condition))
    }

    fn comparison(&mut self) -> Read {
        let left = self.sum()?;
        let Some(relation) = self.relation_symbol() else { return Ok(left) };
        let right = self.sum()?;
        let start = left.span.start;
        if self.relation_symbol().is_some() {
            let fix = "join two comparisons with `and`, as in `need > 2 and need < 6`";
            let span = self.tokens.span_from(start);
            return Err(Mistake::new(span, "comparisons do not chain", fix));
        }
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
        let condition = if is_equality && left.is_truth() && right.is_truth() {
            let same = Condition::Same(Box::new([left.condition()?, right.condition()?]));
            if relation == Relation::Equal { same } else { Condition::Not(Box::new(same)) }
        } else {
            Condition::Compare(left.bounded()?.number, relation, right.bounded()?.number)
        };
        self.finish(start, Value::Truth(condition))
    }

    fn relation_symbol(&mut self) -> Option<Relation> {
        Relation::ALL.into_iter().find(|relation| self.tokens.accept(relation.symbol()))
    }

    fn sum(&mut self) -> Read {
        let sum = self.arithmetic(&["+", "-"], Self::product, Bounded::sum)?;
        // Caught here, before the half that was read is blamed for being a number.
        match self.tokens.peek().foreign_symbol_fix() {
            Some(fix) => Err(self.tokens.peek().unexpected("an operator", fix)),
            None => Ok(sum),
        }
    }

    fn product(&mut self) -> Read {
        self.arithmetic(&["*"], Self::signed, Bounded::product)
    }

    /// One `part`, or several with `symbols` between them.
    fn arithmetic(
        &mut self,
        symbols: &[&str],
        part: fn(&mut Self) -> Read,
        join: fn(Vec<Bounded>) -> Bounded,
    ) -> Read {
        let first = part(self)?;
        if !symbols.contains(&self.tokens.peek().text) {
            return Ok(first);
        }
        let start = first.span.start;
        let mut parts = vec![first.bounded()?];
        while symbols.contains(&self.tokens.peek().text) {
            let is_minus = self.tokens.take().is("-");
            let next = part(self)?.bounded()?;
            parts.push(if is_minus { next.negated() } else { next });
        }
        self.finish(start, Value::Number(join(parts)))
    }

    fn signed(&mut self) -> Read {
        let start = self.tokens.position();
        let times = self.count_prefixes("-")?;
        let operand = if self.tokens.peek().is("(") { self.bracketed()? } else { self.atom()? };
        if times == 0 {
            return Ok(operand);
        }
        let inner = operand.bounded()?;
        let number = if times % 2 == 1 { inner.negated() } else { inner };
        self.finish(start, Value::Number(number))
    }

    /// Takes a run of one prefix, without recursing, and gives its length.
    fn count_prefixes(&mut self, prefix: &str) -> Result<usize, Mistake> {
        let start = self.tokens.position();
        let mut times = 0;
        while self.tokens.accept(prefix) {
            times += 1;
            if times > DEEPEST {
                let problem = format!("`{prefix}` is nested past the limit of 64 deep");
                let first = start..start + prefix.len();
                return Err(Mistake::new(first, problem, "two of them cancel out"));
            }
        }
        Ok(times)
    }

    fn bracketed(&mut self) -> Read {
        let bracket = self.tokens.take();
        if self.depth == DEEPEST {
            let problem = "brackets are nested past the limit of 64 deep";
            return Err(bracket.mistake(problem, "split the condition over several rules"));
        }
        self.depth += 1;
        let inner = self.or()?;
        self.depth -= 1;
        self.tokens.expect(")", "close each bracket on the line that opens it")?;
        self.finish(bracket.span.start, inner.value)
    }

    /// A name or a number.
    fn atom(&mut self) -> Read {
        let token = self.tokens.peek().clone();
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            let problem = "this condition is past the limit of 2,000 names and numbers";
            return Err(token.mistake(problem, "split it over several rules"));
        }
        let value = if token.is_word() {
            self.word()?
        } else if token.is_number() {
            Value::Number(Bounded::literal(self.tokens.number("")?))
        } else {
            let fix = "write a condition such as `spare > 0`";
            return Err(token.unexpected("a name or a number", fix));
        };
        self.finish(token.span.start, value)
    }

    fn word(&mut self) -> Result<Value, Mistake> {
        let token = self.tokens.take();
        if let Some(flag) = Flag::ALL.into_iter().find(|flag| token.is(flag.word())) {
            return Ok(Value::Truth(Condition::Flag(flag)));
        }
        // A parameter may be called `chance` too, but no bracket can follow that.
        if token.is("chance") && self.tokens.accept("(") {
            return Ok(Value::Truth(Condition::Chance(self.chance(&token)?)));
        }
        if let Some(index) = self.param_index(&token) {
            let range = &self.params[index].range;
            let bound = range.start().abs().max(range.end().abs()) as f64;
            return Ok(Value::Number(Bounded { number: Number::Param(index), bound }));
        }
        let name = self.name(&token)?;
        if name == Name::Die && !self.action.offers_dice() {
            let problem = format!("`die` has no meaning in `{}`, which offers no die", self.action);
            return Err(token.mistake(problem, "test `showing(6)`, or use `keep any if die …`"));
        }
        Ok(Value::Number(Bounded::name(name)))
    }

    fn param_index(&self, token: &Token<'_>) -> Option<usize> {
        self.params.iter().position(|param| token.is(&param.name))
    }

    /// The name that begins with `word`, which has been taken.
    fn name(&mut self, word: &Token<'_>) -> Result<Name, Mistake> {
        if word.is("showing") || word.is("kept") {
            let fix = "give the face in brackets, as in `showing(6)` or `kept(6)`";
            self.tokens.expect("(", fix)?;
            let face = self.tokens.face()?;
            self.tokens.expect(")", fix)?;
            return Ok(if word.is("kept") { Name::Kept(face) } else { Name::Showing(face) });
        }
        bare_names().find(|name| word.is(name.word())).ok_or_else(|| self.unknown(word))
    }

    /// What follows `word` and its opening bracket.
    fn chance(&mut self, word: &Token<'_>) -> Result<Chance, Mistake> {
        let percent = self.percent()?;
        self.tokens.expect(")", CHANCE_FORM)?;
        let index = *self.chances;
        if index == MOST_CHANCES {
            let problem = "this is past the limit of 10 appearances of `chance`";
            return Err(word.mistake(problem, "use a decision table with weights, or a crowd"));
        }
        *self.chances += 1;
        Ok(Chance { index, percent })
    }

    /// A literal or a parameter that is always from 0 to 100.
    fn percent(&mut self) -> Result<Number, Mistake> {
        let token = self.tokens.peek().clone();
        if let Some(index) = self.param_index(&token) {
            self.tokens.take();
            let range = &self.params[index].range;
            if *range.start() >= 0 && *range.end() <= 100 {
                return Ok(Number::Param(index));
            }
        } else {
            let percent = self.tokens.number(CHANCE_FORM)?;
            if percent <= 100 {
                return Ok(Number::Literal(percent));
            }
        }
        let problem = format!("{} is not always from 0 to 100", quoted(token.text));
        Err(token.mistake(problem, CHANCE_FORM))
    }

    fn unknown(&self, token: &Token<'_>) -> Mistake {
        if token.is("chance") {
            return token.mistake("`chance` needs a percentage in brackets", "write `chance(30)`");
        }
        let mut known: Vec<&str> = bare_words();
        known.extend(["showing", "kept", "chance"]);
        known.extend(self.params.iter().map(|param| param.name.as_str()));
        let fix = near_miss(token.text, known).unwrap_or_else(|| {
            let names = bare_words().join(", ");
            format!(
                "declare it with `param`, or use one of {names}, showing(F), kept(F), chance(P)"
            )
        });
        token.mistake(format!("unknown name {}", quoted(token.text)), fix)
    }

    /// What has been read since `start`, unless it could grow too large.
    fn finish(&self, start: usize, value: Value) -> Read {
        let span = self.tokens.span_from(start);
        if let Value::Number(number) = &value
            && number.bound > LARGEST_RESULT
        {
            let problem = "this could grow past the limit of 10^18";
            return Err(Mistake::new(span, problem, "use smaller numbers"));
        }
        Ok(Operand { value, span })
    }
}
