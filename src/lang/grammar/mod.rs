//! One nom parser for each command, from the word after its name on. `grammar/plyground.ebnf` says the same.

mod exporting;
mod formula;
mod terms;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cond, cut, opt};
use nom::multi::{many0, many1};
use nom::sequence::preceded;

pub use self::exporting::{export, import, save};
use self::exporting::{tree_choice, view};
pub use self::terms::{algorithm, cell, known, path};
use self::terms::{declared, example, keyword, name, number, option, options, text, value, world};
use super::Reported;
use super::catalogue::BOARDS;
use super::catalogue::{
    self, AS, CLAIMS, CLEARED, EXPECTED, GAMES, HUMAN, OFF, PRESET, UNTIL, VIEWS,
};
use super::catalogue::{AND, BOARD, FURTHER};
use super::lexer::TokenKind;
use super::words::{Parsed, Words, take};
use super::{Change, Claim, Command, Expectation, Load, Shown, Slot, Spanned, Steps, help};
use crate::options::conventions::DEPTH_UNIT;
use crate::options::standard::REPLY_LIMIT;
use crate::options::standard::{DEPTH, SEED, STEP_LIMIT};
use crate::options::{Kind, Param, Value};
use crate::search::replay::Goal;
use crate::text::{Fault, literal, quoted};
use crate::worlds::programs::{FOLDER, RUN};
use crate::worlds::{AgentSpec, Edit};
use crate::worlds::{Named, is_agent_name};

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
        }),
    ))
}

pub fn new(input: Words<'_>) -> Parsed<'_, Command> {
    let (input, world) = world(input)?;
    let Some(generator) = &world.generator else {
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

/// Whether a user's agent has this name, or may have by now.
fn is_named(word: &str, input: Words<'_>) -> bool {
    input.worlds.roster.get(word).is_some() || (input.worlds.is_roster_open && is_agent_name(word))
}

fn is_built_in(word: &str, input: Words<'_>) -> bool {
    input.worlds.iter().any(|kind| kind.agent(word).is_some())
}

fn agent_name(input: Words<'_>) -> Parsed<'_, String> {
    known(Slot::Agent, |word| {
        (is_built_in(word, input) || is_named(word, input)).then(|| word.to_owned())
    })(input)
}

/// What an agent may be called.
pub fn check_agent_name(word: &str, input: Words<'_>) -> Result<String, Fault> {
    let word = word.to_lowercase();
    if !is_agent_name(&word) {
        Err(Fault::new(format!(
            "an agent's name is a word that starts with a letter, not {}",
            quoted(&word)
        )))
    } else if is_built_in(catalogue::canonical(&word), input)
        || catalogue::canonical(&word) != word
        || word == HUMAN[0].name
    {
        Err(Fault::new(format!("the name {} is taken", quoted(&word)))
            .help("name yours first, as in `agent deep ab depth=12`"))
    } else {
        Ok(word)
    }
}

pub fn name_agent(input: Words<'_>) -> Parsed<'_, Command> {
    let (input, name) = take(Slot::NewName, |token| {
        Some(check_agent_name(&token.keyword()?, input))
    })(input)?;
    let (input, base) = opt(agent_name).parse(input)?;
    let allowed = if base.is_some() {
        input.worlds.own_options()
    } else {
        vec![&RUN.param, &FOLDER.param, &REPLY_LIMIT.param]
    };
    let (input, options) = options(&allowed, input)?;
    if base.is_none() && options.get(&RUN).is_none() {
        return Err(nom::Err::Error(()));
    }
    Ok((
        input,
        Command::Agent(Named {
            name,
            base,
            options,
        }),
    ))
}

pub fn agent(input: Words<'_>) -> Parsed<'_, AgentSpec> {
    let (input, name) = opt(agent_name).parse(input)?;
    let (input, options) = options(&input.worlds.agent_options(), input)?;
    Ok((input, AgentSpec { name, options }))
}

pub fn watch(input: Words<'_>) -> Parsed<'_, Command> {
    let human = keyword("algorithm or agent", HUMAN).map(|_| Command::Watch {
        agent: AgentSpec::default(),
        is_human: true,
    });
    alt((
        human,
        agent.map(|agent| Command::Watch {
            agent,
            is_human: false,
        }),
    ))
    .parse(input)
}

pub fn evaluate(input: Words<'_>) -> Parsed<'_, Command> {
    let all_options = [
        &[&GAMES.param, &SEED.param, &BOARDS.param],
        &input.worlds.agent_options()[..],
    ]
    .concat();
    let (input, mut named) =
        many1((agent_name, |input| options(&all_options, input))).parse(input)?;
    let options = named
        .last_mut()
        .map(|(_, last)| std::mem::take(last))
        .unwrap_or_default();
    if named.iter().any(|(_, own)| {
        [&GAMES.param, &SEED.param, &BOARDS.param]
            .iter()
            .any(|param| own.given(param).is_some())
    }) {
        return input.fail(Fault::new(
            "`games=`, `seed=` and `boards=` are for all the agents, and go after the last",
        ));
    }
    let mut shared = options.clone();
    shared.unset(&GAMES.param);
    shared.unset(&SEED.param);
    shared.unset(&BOARDS.param);
    let spec = |(name, own)| AgentSpec {
        name: Some(name),
        options: shared.clone().overlaid(&own),
    };
    let agents: Vec<AgentSpec> = named.into_iter().map(spec).collect();
    if let Some((_, twice)) = agents
        .iter()
        .enumerate()
        .find(|(index, agent)| agents[..*index].contains(agent))
    {
        let fault = Fault::new(format!(
            "`{}` is named twice, with the same options",
            twice.name.as_deref().unwrap_or_default()
        ));
        return input.fail(
            fault.help("an option is one agent's own if another agent follows it, as in `local restarts=5 local`"),
        );
    }
    Ok((input, Command::Evaluate { agents, options }))
}

pub fn train(input: Words<'_>) -> Parsed<'_, Command> {
    let (input, trainer) = known(Slot::Trainer, |word| input.worlds.trainer(word))(input)?;
    let (input, options) = options(&[trainer.options, &[&SEED.param]].concat(), input)?;
    if let Some((name, _)) = trainer.makes
        && let Err(fault) = check_agent_name(&options.get(name), input)
    {
        return input.fail(fault);
    }
    Ok((
        input,
        Command::Train {
            trainer: trainer.name,
            options,
        },
    ))
}

pub fn show(input: Words<'_>) -> Parsed<'_, Command> {
    let (input, what) = alt((keyword("view", VIEWS), view)).parse(input)?;
    let shown = match what {
        "tree" => {
            let (input, choice) = tree_choice(&[], input)?;
            return Ok((input, Command::Show(Shown::Tree(choice))));
        }
        "board" => Shown::Board,
        "moves" => Shown::Moves,
        "line" => Shown::Line,
        "stats" => Shown::Stats,
        "visited" => Shown::Visited,
        "history" => Shown::History,
        "settings" => Shown::Settings,
        "agents" => Shown::Agents,
        "features" => Shown::Features,
        own => Shown::View(own),
    };
    Ok((input, Command::Show(shown)))
}

pub fn why(input: Words<'_>) -> Parsed<'_, Command> {
    name(Slot::Action, &[]).map(Command::Why).parse(input)
}

pub fn prove(input: Words<'_>) -> Parsed<'_, Command> {
    let claim = keyword("claim", catalogue::PROVED).map_opt(|claim| claim.parse().ok());
    (claim, cell)
        .map(|(claim, cell)| Command::Prove(claim, cell))
        .parse(input)
}

pub fn times(input: Words<'_>) -> Parsed<'_, u64> {
    opt(number("the number", 1, u64::MAX))
        .map(|times| times.unwrap_or(1))
        .parse(input)
}

pub fn until(input: Words<'_>) -> Parsed<'_, Command> {
    match opt(keyword("event", UNTIL)).parse(input)? {
        (input, Some("cut")) => Ok((input, Command::Debug(Goal::NextCut))),
        (input, Some("leaf")) => Ok((input, Command::Debug(Goal::NextLeaf))),
        (input, Some(_)) => number("the number of calls", 1, u64::MAX)
            .map(|call| Command::Debug(Goal::Call(call)))
            .parse(input),
        (input, None) => many1(name(Slot::Action, &[]))
            .map(Command::Until)
            .parse(input),
    }
}

fn expectation(what: &str, word: String) -> Result<Expectation, Fault> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match what {
        "action" => Ok(Expectation::Action(word)),
        "value" if literal::number(&word).is_some() => Ok(Expectation::Value(word)),
        "value" => Err(Fault::new(format!(
            "a value is a number, such as `-0.25`, not {}",
            quoted(&word)
        ))),
        _ if is_digits(&word) => Ok(Expectation::Calls(word)),
        _ => Err(Fault::new(format!(
            "calls are a whole number, not {}",
            quoted(&word)
        ))),
    }
}

pub fn diagnose(input: Words<'_>) -> Parsed<'_, Command> {
    let first = (algorithm, claim).map(|(algorithm, claim)| Reported {
        algorithm,
        board: None,
        depth: None,
        claim,
    });
    let further = preceded(keyword("word", AND), cut(further_result));
    (first, many0(further))
        .map(|(first, further)| Command::Diagnose([vec![first], further].concat()))
        .parse(input)
}

fn further_result(input: Words<'_>) -> Parsed<'_, Reported> {
    let (input, algorithm) = algorithm(input)?;
    let span = input.next_span();
    let (input, place) = options(FURTHER, input)?;
    let (input, claim) = claim(input)?;
    let board = place.get(&BOARD).map(|text| Spanned { text, span });
    Ok((
        input,
        Reported {
            algorithm,
            board,
            depth: place.given(&DEPTH.param).map(|_| place.get(&DEPTH)),
            claim,
        },
    ))
}

pub fn compare(input: Words<'_>) -> Parsed<'_, Command> {
    (algorithm, text)
        .map(|(algorithm, log)| Command::Compare { algorithm, log })
        .parse(input)
}

fn claim(input: Words<'_>) -> Parsed<'_, Claim> {
    let part = |input| {
        let (rest, (param, word)) = option(CLAIMS, input)?;
        expectation(param.name, word.to_string())
            .map_or_else(|fault| rest.fail(fault), |part| Ok((rest, part)))
    };
    let file = take(Slot::Path, |token| {
        let is_option = token.keyword().is_some_and(|word| word.contains('='));
        (!is_option && !matches!(token.kind, TokenKind::Block(_)))
            .then(|| Ok(terms::spanned(token)))
    });
    alt((many1(part).map(Claim::Parts), file.map(Claim::File))).parse(input)
}

pub fn expect(input: Words<'_>) -> Parsed<'_, Command> {
    let (input, what) = keyword("thing to expect", EXPECTED)(input)?;
    let slot = match what {
        "output" => {
            return path
                .map(|file| Command::Expect(Expectation::Output(file)))
                .parse(input);
        }
        "action" => Slot::Action,
        _ => Slot::Number,
    };
    take(slot, |token| Some(expectation(what, token.text.clone())))
        .map(Command::Expect)
        .parse(input)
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

pub fn put(input: Words<'_>) -> Parsed<'_, Command> {
    let thing = declared(Slot::Thing, |kind| kind.things.iter().copied());
    (thing, cell)
        .map(|(thing, cell)| {
            Command::Edit(Edit {
                thing: Some(thing),
                cell,
            })
        })
        .parse(input)
}

pub fn leaf(input: Words<'_>) -> Parsed<'_, Command> {
    let value = take(Slot::Number, |token| {
        let wrong = || {
            Fault::new(format!(
                "a value is a number, such as `-0.25`, not {}",
                quoted(&token.text)
            ))
        };
        Some(
            literal::number(&token.text)
                .filter(|value| !value.is_nan())
                .ok_or_else(wrong),
        )
    });
    (value, many1(name(Slot::Action, &[])))
        .map(|(value, path)| Command::Leaf { value, path })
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
    let topic = |word: &str| {
        help::topics(input.worlds)
            .into_iter()
            .map(|offer| offer.word)
            .find(|topic| topic == word)
    };
    // In `help set depth` the last topic is the one meant; in `help show tree`, the first is the only one.
    let narrowest = |(first, rest): (String, Vec<Spanned>)| {
        rest.iter()
            .rev()
            .find_map(|word| topic(&word.text.to_lowercase()))
            .unwrap_or(first)
    };
    opt((known(Slot::Topic, topic), many0(name(Slot::Topic, &[]))).map(narrowest))
        .map(Command::Help)
        .parse(input)
}

/// A whole statement.
pub fn command(input: Words<'_>) -> Parsed<'_, Command> {
    let named = |word: &str| catalogue::command(if word == "?" { "help" } else { word });
    let (input, spec) = known(Slot::Command, named)(input)?;
    (spec.parse)(input)
}
