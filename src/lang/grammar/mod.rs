//! One nom parser for each command, from the word after its name on. `grammar/plyground.ebnf` says the same.

mod agents;
mod claims;
mod exporting;
mod extensions;
mod formula;
mod terms;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cond, cut, opt};
use nom::multi::{many0, many1};
use nom::sequence::preceded;

use self::agents::is_named;
pub use self::agents::{agent, evaluate, name_agent, play_match, replay, train, watch};
pub use self::claims::{compare, diagnose, expect};
use self::exporting::tree_choice;
pub use self::exporting::{export, import, save};
pub use self::terms::{algorithm, path};
use self::terms::{declared, example, keyword, known, name, number, options, text, value, world};
use super::catalogue::{self, AS, CLEARED, Group, OFF, PRESET, UNTIL, VIEWS};
use super::slot::Offer;
use super::words::{Parsed, Words, take};
use super::{Change, Command, Load, Scope, Shown, Slot, Spanned, Steps, help};
use crate::options::conventions::DEPTH_UNIT;
use crate::options::standard::{DEPTH, SEED, STEP_LIMIT};
use crate::options::{Kind, Param, Value};
use crate::text::{Fault, quoted};
use crate::trace::Goal;

pub fn load(input: Words<'_>) -> Parsed<'_, Command> {
    let params = input.worlds.load_options();
    let (input, origin) = alt((example, text)).parse(input)?;
    let (input, before) = options(&params, input)?;
    let (input, named) = opt(keyword("word", AS)).parse(input)?;
    let (input, world) = cond(named.is_some(), world).parse(input)?;
    let (input, after) = options(&params, input)?;
    Ok((
        input,
        Command::Load(Load {
            origin,
            world,
            options: before.overlaid(&after),
            is_of_format_1: false,
        }),
    ))
}

pub fn new(input: Words<'_>) -> Parsed<'_, Command> {
    let (input, world) = world(input)?;
    let Some(generator) = &world.files.generator else {
        return input.fail(
            world
                .lacks("`new`")
                .help("write a position by hand, and `load` it"),
        );
    };
    let (input, options) = options(&[&generator.options[..], &[&SEED.param]].concat(), input)?;
    Ok((input, Command::New { world, options }))
}

pub fn set(input: Words<'_>) -> Parsed<'_, Command> {
    let preset = known(Slot::Preset, |word| {
        input.worlds.presets().find(|preset| preset.name == word)
    });
    let preset = preceded(keyword("setting", PRESET), cut(preset)).map(Change::Preset);
    alt((preset, setting)).map(Command::Set).parse(input)
}

fn setting(input: Words<'_>) -> Parsed<'_, Change> {
    let (input, param) = known(Slot::Setting, |word| {
        input.worlds.settings().find(|param| param.name == word)
    })(input)?;
    let (input, chosen) = match param.kind {
        Kind::Order => order(param, input)?,
        Kind::Range => range(param, input)?,
        Kind::Formula => formula::formula(param, input)?,
        Kind::Agent(built_in) => known(Slot::Value(param), |word| {
            (built_in.contains(&word) || is_named(word, input)).then(|| Value::word(word))
        })(input)?,
        _ => value(param)(input)?,
    };
    let (input, unit) = cond(*param == DEPTH.param, opt(value(&DEPTH_UNIT.param))).parse(input)?;
    let unit = unit.flatten().map(|unit| (&DEPTH_UNIT.param, unit));
    let values = [(param, chosen)].into_iter().chain(unit).collect();
    Ok((input, Change::Setting(param, values)))
}

fn range<'a>(param: &'static Param, input: Words<'a>) -> Parsed<'a, Value> {
    let (input, first) = name(Slot::Value(param), &[])(input)?;
    if let Ok(whole) = param.kind.parse(param.name, &first.text) {
        return Ok((input, whole));
    }
    let (input, second) = opt(name(Slot::Number, &[])).parse(input)?;
    let span = first.span.start..second.as_ref().unwrap_or(&first).span.end;
    let words = second.map_or(first.text.clone(), |second| {
        format!("{} {}", first.text, second.text)
    });
    match param.kind.parse(param.name, &words) {
        Ok(range) => Ok((input, range)),
        Err(fault) => input.fail(fault.at(span)),
    }
}

fn order<'a>(param: &'static Param, input: Words<'a>) -> Parsed<'a, Value> {
    let default = known(Slot::Value(param), |word| {
        (word == "default").then(|| Value::word(word))
    });
    let (input, names) = alt((
        default.map(Err),
        many1(name(Slot::OrderedAction, &["default"])).map(Ok),
    ))
    .parse(input)?;
    let names = match names {
        Ok(names) => names,
        Err(default) => return Ok((input, default)),
    };
    let mut seen = ahash::AHashSet::new();
    match names.iter().find(|name| !seen.insert(&name.text)) {
        Some(twice) => input.fail(
            Fault::new(format!("{} is in the order twice", quoted(&twice.text)))
                .at(twice.span.clone()),
        ),
        None => Ok((
            input,
            Value::Words(names.into_iter().map(|name| name.text).collect()),
        )),
    }
}

pub fn show(input: Words<'_>) -> Parsed<'_, Command> {
    let shared = keyword("view", VIEWS).map_opt(|name| name.parse().ok());
    let (input, shown) = alt((shared, declared(Slot::View).map(Shown::View))).parse(input)?;
    let Shown::Tree(_) = shown else {
        return Ok((input, Command::Show(shown)));
    };
    let (input, choice) = tree_choice(&[], input)?;
    Ok((input, Command::Show(Shown::Tree(choice))))
}

pub fn why(input: Words<'_>) -> Parsed<'_, Command> {
    opt(name(Slot::Action, &[])).map(Command::Why).parse(input)
}

pub fn audit(input: Words<'_>) -> Parsed<'_, Command> {
    let (input, options) = options(crate::audit::assumptions::OPTIONS, input)?;
    Ok((input, Command::Audit(options)))
}

pub fn times(input: Words<'_>) -> Parsed<'_, u64> {
    opt(number("the number", 1, u64::MAX))
        .map(|times| times.unwrap_or(1))
        .parse(input)
}

pub fn trace(input: Words<'_>) -> Parsed<'_, Command> {
    let name = take(Slot::Keyword("algorithm", catalogue::TRACED), |token| {
        let written = token.keyword()?;
        let word = catalogue::meant(&written, &input.worlds.roster);
        let is_known = catalogue::TRACED.iter().any(|topic| topic.name == word)
            || agents::is_named(word, input);
        is_known.then(|| Ok(word.to_owned()))
    });
    opt(name).map(Command::Trace).parse(input)
}

pub fn until(input: Words<'_>) -> Parsed<'_, Command> {
    match opt(keyword("event", UNTIL)).parse(input)? {
        (input, Some("cut")) => Ok((input, Command::Debug(Goal::NextCut))),
        (input, Some("leaf")) => Ok((input, Command::Debug(Goal::NextLeaf))),
        (input, Some("fault")) => Ok((input, Command::UntilFault)),
        (input, Some(_)) => number("the number of calls", 1, u64::MAX)
            .map(|call| Command::Debug(Goal::Call(call)))
            .parse(input),
        (input, None) => many1(name(Slot::Action, &[]))
            .map(Command::Until)
            .parse(input),
    }
}

pub fn step(input: Words<'_>) -> Parsed<'_, Command> {
    let steps = alt((
        number("the number of steps", 1, STEP_LIMIT as u64).map(Steps::Chosen),
        many1(name(Slot::Action, &[])).map(Steps::Named),
    ));
    opt(steps)
        .map(|steps| Command::Step(steps.unwrap_or(Steps::Chosen(1))))
        .parse(input)
}

pub fn clear(input: Words<'_>) -> Parsed<'_, Command> {
    keyword("thing to clear", CLEARED)
        .map(|what| {
            if what == "cache" {
                Command::ClearCache
            } else {
                Command::ClearSession
            }
        })
        .parse(input)
}

pub fn log(input: Words<'_>) -> Parsed<'_, Command> {
    alt((keyword("word", OFF).map(|_| None), path.map(Some)))
        .map(Command::Log)
        .parse(input)
}

pub fn help(input: Words<'_>) -> Parsed<'_, Command> {
    let scope = Scope::all(input.worlds);
    let find = |offers: Vec<Offer>, word: &str| offers.into_iter().find(|offer| offer.word == word);
    let topic = |word: &str| Some(find(help::topics(scope), word)?.word);
    // In `help set depth` and `help move ordering` the last topic is the one meant. In `help expect value` it is not.
    let narrowest = |(first, rest): (String, Vec<Spanned>)| {
        let later = match catalogue::command(&first, scope) {
            Some(_) => help::names,
            None => help::topics,
        };
        let mut words = rest.iter().rev();
        let last = words.find_map(|word| find(later(scope), &word.text.to_lowercase()));
        last.map_or(first, |offer| offer.word)
    };
    opt((known(Slot::Topic, topic), many0(name(Slot::Topic, &[]))).map(narrowest))
        .map(Command::Help)
        .parse(input)
}

/// A whole statement.
pub fn command(input: Words<'_>) -> Parsed<'_, Command> {
    let scope = Scope {
        worlds: input.worlds,
        world: input.world,
    };
    let (input, spec) = take(Slot::Command, |token| {
        catalogue::command(catalogue::canonical_command(&token.keyword()?), scope).map(Ok)
    })(input)?;
    match spec.group {
        Group::OfWorlds => extensions::command(&spec, input),
        _ => (spec.parse)(input),
    }
}
