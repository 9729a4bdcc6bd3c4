//! Reading conditions, and keeping numbers apart from true and false.

use std::ops::Range;

use super::Param;
use super::syntax::{Action, Chance, Condition, Flag, Name, Number, Relation};
use super::tokens::{Token, Tokens};
use crate::game::Face;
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

pub(super) fn condition(
    tokens: &mut Tokens<'_>,
    params: &[Param],
    action: Action,
    chances: &mut u8,
) -> Result<Condition, Mistake> {
    Reader { tokens, params, action, chances, depth: 0, operands: 0 }.either()?.condition()
}

pub(super) fn face(tokens: &mut Tokens<'_>) -> Result<Face, Mistake> {
    let token = tokens.take();
    let face = token.text.parse().ok().and_then(Face::new);
    face.ok_or_else(|| token.unexpected("a face", "a die shows 1 to 6"))
}

pub(super) fn is_reserved(token: &Token<'_>) -> bool {
    KEYWORDS.into_iter().chain(names()).any(|word| token.is(word))
        && !Name::UNRESERVED.iter().any(|name| token.is(name.word()))
}

fn names<'a>() -> impl Iterator<Item = &'a str> {
    Name::PLAIN
        .into_iter()
        .chain(Name::UNRESERVED)
        .map(|name| -> &str { name.word() })
        .chain(Flag::ALL.map(Flag::word))
}

enum Value {
    Truth(Condition),
    /// With the largest size that it could have.
    Number(Number, f64),
}

struct Operand {
    value: Value,
    span: Range<usize>,
}

impl Operand {
    fn condition(self) -> Result<Condition, Mistake> {
        let Value::Truth(condition) = self.value else {
            let problem = "this is a number, where true or false is needed";
            return Err(Mistake::new(self.span, problem, "compare it, as in `spare > 0`"));
        };
        Ok(condition)
    }

    fn number(self) -> Result<(Number, f64), Mistake> {
        let Value::Number(number, size) = self.value else {
            let problem = "this is true or false, where a number is needed";
            return Err(Mistake::new(
                self.span,
                problem,
                "use it alone, or with `and`, `or` or `not`",
            ));
        };
        Ok((number, size))
    }
}

struct Reader<'a, 'text> {
    tokens: &'a mut Tokens<'text>,
    params: &'a [Param],
    action: Action,
    /// How many times `chance` has appeared in the file so far.
    chances: &'a mut u8,
    depth: usize,
    operands: usize,
}

type Read = Result<Operand, Mistake>;

impl Reader<'_, '_> {
    fn either(&mut self) -> Read {
        self.joined("or", Self::both, Condition::Or)
    }

    fn both(&mut self) -> Read {
        self.joined("and", Self::negation, Condition::And)
    }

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
        let (start, times) = self.repeated("not")?;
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
            return Err(Mistake::new(
                self.tokens.span_from(start),
                "comparisons do not chain",
                fix,
            ));
        }
        let truths = matches!((&left.value, &right.value), (Value::Truth(_), Value::Truth(_)));
        let condition = if truths && matches!(relation, Relation::Equal | Relation::Unequal) {
            let same = Condition::Same(Box::new([left.condition()?, right.condition()?]));
            if relation == Relation::Equal { same } else { Condition::Not(Box::new(same)) }
        } else {
            Condition::Compare(left.number()?.0, relation, right.number()?.0)
        };
        self.finish(start, Value::Truth(condition))
    }

    fn relation_symbol(&mut self) -> Option<Relation> {
        Relation::ALL.into_iter().find(|relation| self.tokens.accept(relation.symbol()))
    }

    fn sum(&mut self) -> Read {
        let sum = self.arithmetic(&["+", "-"], Self::product, Number::Sum, |a, b| a + b)?;
        // Caught here, before the half that was read is blamed for being a number.
        match self.tokens.peek().borrowed_fix() {
            Some(fix) => Err(self.tokens.peek().unexpected("an operator", fix)),
            None => Ok(sum),
        }
    }

    fn product(&mut self) -> Read {
        self.arithmetic(&["*"], Self::signed, Number::Product, |a, b| a.max(1.0) * b.max(1.0))
    }

    fn arithmetic(
        &mut self,
        symbols: &[&str],
        part: fn(&mut Self) -> Read,
        join: fn(Vec<Number>) -> Number,
        grow: fn(f64, f64) -> f64,
    ) -> Read {
        let first = part(self)?;
        if !symbols.contains(&self.tokens.peek().text) {
            return Ok(first);
        }
        let start = first.span.start;
        let (first, mut size) = first.number()?;
        let mut parts = vec![first];
        while symbols.contains(&self.tokens.peek().text) {
            let minus = self.tokens.take().is("-");
            let (number, its_size) = part(self)?.number()?;
            parts.push(if minus { Number::Negated(Box::new(number)) } else { number });
            size = grow(size, its_size);
        }
        self.finish(start, Value::Number(join(parts), size))
    }

    fn signed(&mut self) -> Read {
        let (start, times) = self.repeated("-")?;
        let operand = self.atom()?;
        if times == 0 {
            return Ok(operand);
        }
        let (inner, size) = operand.number()?;
        let number = if times % 2 == 1 { Number::Negated(Box::new(inner)) } else { inner };
        self.finish(start, Value::Number(number, size))
    }

    /// Takes a run of one prefix, without recursing. Returns where it began, and its length.
    fn repeated(&mut self, prefix: &str) -> Result<(usize, usize), Mistake> {
        let start = self.tokens.peek().span.start;
        let times = (0..=DEEPEST).take_while(|_| self.tokens.accept(prefix)).count();
        if times > DEEPEST {
            let problem = format!("`{prefix}` is nested past the limit of 64 deep");
            return Err(Mistake::new(
                start..start + prefix.len(),
                problem,
                "two of them cancel out",
            ));
        }
        Ok((start, times))
    }

    fn atom(&mut self) -> Read {
        let token = self.tokens.peek().clone();
        if self.tokens.accept("(") {
            if self.depth == DEEPEST {
                let problem = "brackets are nested past the limit of 64 deep";
                return Err(token.mistake(problem, "split the condition over several rules"));
            }
            self.depth += 1;
            let inner = self.either()?;
            self.depth -= 1;
            self.tokens.expect(")", "close each bracket on the line that opens it")?;
            return self.finish(token.span.start, inner.value);
        }
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            let problem = "this condition is past the limit of 2,000 names and numbers";
            return Err(token.mistake(problem, "split it over several rules"));
        }
        let value = if token.is_word() {
            self.named()?
        } else if token.is_number() {
            let number = self.tokens.number("")?;
            Value::Number(Number::Literal(number), number as f64)
        } else {
            return Err(
                token.unexpected("a name or a number", "write a condition such as `spare > 0`")
            );
        };
        self.finish(token.span.start, value)
    }

    fn named(&mut self) -> Result<Value, Mistake> {
        let token = self.tokens.take();
        if let Some(flag) = Flag::ALL.into_iter().find(|flag| token.is(flag.word())) {
            return Ok(Value::Truth(Condition::Flag(flag)));
        }
        // A parameter may be called `chance` too, but no bracket can follow that.
        if token.is("chance") && self.tokens.accept("(") {
            return self.chance(&token);
        }
        if let Some(index) = self.params.iter().position(|param| token.is(&param.name)) {
            let range = &self.params[index].range;
            let size = range.start().abs().max(range.end().abs());
            return Ok(Value::Number(Number::Param(index), size as f64));
        }
        let name = if token.is("showing") || token.is("kept") {
            let fix = "give the face in brackets, as in `showing(6)` or `kept(6)`";
            self.tokens.expect("(", fix)?;
            let face = face(self.tokens)?;
            self.tokens.expect(")", fix)?;
            if token.is("kept") { Name::Kept(face) } else { Name::Showing(face) }
        } else {
            let known =
                Name::PLAIN.into_iter().chain(Name::UNRESERVED).find(|name| token.is(name.word()));
            known.ok_or_else(|| self.unknown(&token))?
        };
        if name == Name::Die && !self.action.offers_dice() {
            let problem = format!("`die` has no meaning in `{}`, which offers no die", self.action);
            return Err(token.mistake(problem, "test `showing(6)`, or use `keep any if die …`"));
        }
        let size = if name == Name::After { 1000.0 } else { 64.0 };
        Ok(Value::Number(Number::Name(name), size))
    }

    fn chance(&mut self, word: &Token<'_>) -> Result<Value, Mistake> {
        const FORM: &str =
            "write `chance(30)` for 30% of rolls, or `chance(P)` with `param P = 30 in 0..100`";
        let token = self.tokens.peek().clone();
        let (percent, range) = match self.params.iter().position(|param| token.is(&param.name)) {
            Some(index) => {
                self.tokens.take();
                (Number::Param(index), self.params[index].range.clone())
            }
            None => self
                .tokens
                .number(FORM)
                .map(|percent| (Number::Literal(percent), percent..=percent))?,
        };
        if *range.start() < 0 || *range.end() > 100 {
            return Err(
                token.mistake(format!("{} is not always from 0 to 100", quoted(token.text)), FORM)
            );
        }
        self.tokens.expect(")", FORM)?;
        if *self.chances == MOST_CHANCES {
            let problem = "this is past the limit of 10 appearances of `chance`";
            return Err(word.mistake(problem, "use a decision table with weights, or a crowd"));
        }
        *self.chances += 1;
        Ok(Value::Truth(Condition::Chance(Chance { index: *self.chances - 1, percent })))
    }

    fn unknown(&self, token: &Token<'_>) -> Mistake {
        if token.is("chance") {
            return token.mistake("`chance` needs a percentage in brackets", "write `chance(30)`");
        }
        let params = self.params.iter().map(|param| param.name.as_str());
        let fix = near_miss(token.text, names().chain(["showing", "kept", "chance"]).chain(params));
        let fix = fix.unwrap_or_else(|| {
            let names = names().collect::<Vec<_>>().join(", ");
            format!(
                "declare it with `param`, or use one of {names}, showing(F), kept(F), chance(P)"
            )
        });
        token.mistake(format!("unknown name {}", quoted(token.text)), fix)
    }

    fn finish(&self, start: usize, value: Value) -> Read {
        let span = self.tokens.span_from(start);
        if matches!(value, Value::Number(_, size) if size > LARGEST_RESULT) {
            let problem = "this could grow past the limit of 10^18";
            return Err(Mistake::new(span, problem, "use smaller numbers"));
        }
        Ok(Operand { value, span })
    }
}
