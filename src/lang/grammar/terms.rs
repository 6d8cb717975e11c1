//! The parsers of single words, from which the commands are built.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use crate::framework::WorldKind;
use crate::lang::advice::how_to_open;
use crate::lang::catalogue::{self, Topic};
use crate::lang::lexer::{Token, TokenKind};
use crate::lang::words::{Parsed, Words, take};
use crate::lang::{Origin, Scope, Slot, Spanned};
use crate::options::{Coordinates, Kind, Param, Value, Values};
use crate::search::Algorithm;
use crate::text::{Fault, quoted};

/// A keyword that `find` knows.
pub fn known<'a, T>(
    slot: Slot,
    find: impl Fn(&str) -> Option<T>,
) -> impl Fn(Words<'a>) -> Parsed<'a, T> {
    take(slot, move |token| {
        find(catalogue::canonical(&token.keyword()?)).map(Ok)
    })
}

pub fn keyword<'a>(
    noun: &'static str,
    topics: &'static [Topic],
) -> impl Fn(Words<'a>) -> Parsed<'a, &'static str> {
    known(Slot::Keyword(noun, topics), move |word| {
        topics
            .iter()
            .map(|topic| topic.name)
            .find(|name| *name == word)
    })
}

/// A word that some world offers for the slot.
pub fn declared<'a>(slot: Slot) -> impl Fn(Words<'a>) -> Parsed<'a, String> {
    move |input| {
        let words = slot.words(Scope::all(input.worlds));
        known(slot, |word| words.iter().find(|own| *own == word).cloned())(input)
    }
}

/// Any word or quoted text, except the keywords `reserved`.
pub fn name<'a>(
    slot: Slot,
    reserved: &'static [&'static str],
) -> impl Fn(Words<'a>) -> Parsed<'a, Spanned> {
    take(slot, move |token| {
        let is_reserved = token
            .keyword()
            .is_some_and(|word| reserved.contains(&word.as_str()));
        (!is_reserved && !matches!(token.kind, TokenKind::Block(_))).then(|| Ok(spanned(token)))
    })
}

pub fn spanned(token: &Token) -> Spanned {
    Spanned {
        text: token.text.clone(),
        span: token.span.clone(),
    }
}

pub fn path(input: Words<'_>) -> Parsed<'_, Spanned> {
    name(Slot::Path, &[])(input)
}

/// A whole number up to `most`. Anything that starts like a number must be one.
pub fn number<'a>(
    what: &'static str,
    least: u64,
    most: u64,
) -> impl Fn(Words<'a>) -> Parsed<'a, u64> {
    take(Slot::Number, move |token| {
        let word = token.keyword().filter(|word| {
            word.trim_start_matches(['-', '+'])
                .starts_with(|c: char| c.is_ascii_digit())
        })?;
        Some(Kind::Whole(least, most).parse(what, &word).map(|value| {
            if let Value::Whole(number) = value {
                number
            } else {
                0
            }
        }))
    })
}

pub fn cell(input: Words<'_>) -> Parsed<'_, Coordinates> {
    let wrong = |token: &Token| {
        Fault::new(format!(
            "expected a cell as ROW,COL with no space, such as `2,3`, not {}",
            quoted(&token.text)
        ))
    };
    take(Slot::Cell, |token| {
        Some(Coordinates::parse(&token.text).ok_or_else(|| wrong(token)))
    })(input)
}

pub fn value<'a>(param: &'static Param) -> impl Fn(Words<'a>) -> Parsed<'a, Value> {
    move |input| {
        take(Slot::Value(param), |token| {
            Some(param.kind.parse(
                param.name,
                crate::lang::catalogue::meant(&token.keyword()?, &input.worlds.roster),
            ))
        })(input)
    }
}

/// `NAME=VALUE` for one of `params`.
pub fn option<'a>(
    params: &[&'static Param],
    input: Words<'a>,
) -> Parsed<'a, (&'static Param, Value)> {
    for &param in params {
        let read = |token: &Token| {
            let (name, word) = token
                .text
                .split_once('=')
                .filter(|_| token.kind == TokenKind::Word)?;
            let span = token.span.start + name.len() + 1..token.span.end;
            let is_quoted = token.span.len() > token.text.len();
            name.eq_ignore_ascii_case(param.name)
                .then(|| match param.kind {
                    Kind::Formula => super::formula::read(
                        param,
                        word,
                        span.start + usize::from(is_quoted),
                        input,
                    ),
                    kind => kind.parse(param.name, word).map_err(|fault| fault.at(span)),
                })
        };
        if let (rest, Some(value)) = opt(take(Slot::Option(param), read)).parse(input)? {
            return Ok((rest, (param, value)));
        }
    }
    Err(nom::Err::Error(()))
}

/// Any number of options, in any order.
pub fn options<'a>(params: &[&'static Param], input: Words<'a>) -> Parsed<'a, Values> {
    let gather = |mut values: Values, (param, value): (&'static Param, Value)| {
        values.push(param, value);
        values
    };
    nom::multi::fold_many0(|input| option(params, input), Values::default, gather).parse(input)
}

pub fn world(input: Words<'_>) -> Parsed<'_, Arc<WorldKind>> {
    known(Slot::World, |word| input.worlds.named(word).cloned())(input)
}

pub fn algorithm(input: Words<'_>) -> Parsed<'_, Option<Algorithm>> {
    opt(keyword("algorithm", catalogue::ALGORITHMS).map_opt(Algorithm::named)).parse(input)
}

/// A block, or the name of a file.
pub fn text(input: Words<'_>) -> Parsed<'_, Origin> {
    alt((path.map(Origin::File), block)).parse(input)
}

/// A text in triple quotes.
pub fn block(input: Words<'_>) -> Parsed<'_, Origin> {
    take(Slot::Block, |token| match token.kind {
        TokenKind::Block(offset) => Some(Ok(Origin::Inline(token.text.clone(), offset))),
        _ => None,
    })
    .parse(input)
}

pub fn example(input: Words<'_>) -> Parsed<'_, Origin> {
    take(Slot::Example, |token| {
        let word = token.keyword()?;
        let name = word.strip_prefix('@')?;
        let unknown = || {
            let examples = Slot::Example.words(Scope::all(input.worlds));
            let fault = Fault::unknown("example", &token.text, &examples);
            how_to_open(name, input.worlds)
                .into_iter()
                .fold(fault, Fault::help)
        };
        Some(
            input
                .worlds
                .example(name)
                .map(Origin::Example)
                .ok_or_else(unknown),
        )
    })(input)
}
