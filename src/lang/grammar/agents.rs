//! The commands that name an agent, or give one something to do.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::multi::many1;

use super::terms::{keyword, known, number, options};
use crate::framework::programs::{FOLDER, RUN};
use crate::framework::{AgentSpec, Named, is_agent_name};
use crate::lang::catalogue::{self, BOARDS, GAMES, HUMAN, MATCH_GAMES};
use crate::lang::words::{Parsed, Words, take};
use crate::lang::{Command, Slot};
use crate::options::standard::{REPLY_LIMIT, SEED};
use crate::text::{Fault, quoted};

/// Whether a user's agent has this name, or may have by now.
pub fn is_named(word: &str, input: Words<'_>) -> bool {
    input.worlds.roster.get(word).is_some() || (input.worlds.is_roster_open && is_agent_name(word))
}

fn is_built_in(word: &str, input: Words<'_>) -> bool {
    input.worlds.iter().any(|kind| kind.agent(word).is_some())
}

/// What people call programs of their own. Such an agent takes the place of ours.
const FREE_NAMES: [&str; 5] = ["negamax", "pvs", "deepening", "maxn", "expectiminimax"];

fn agent_name(input: Words<'_>) -> Parsed<'_, String> {
    take(Slot::Agent, |token| {
        let written = token.keyword()?;
        let word = catalogue::meant(&written, &input.worlds.roster);
        (is_built_in(word, input) || is_named(word, input)).then(|| Ok(word.to_owned()))
    })(input)
}

/// What an agent may be called.
fn check_agent_name(word: &str, input: Words<'_>) -> Result<String, Fault> {
    let word = word.to_lowercase();
    if !is_agent_name(&word) {
        Err(Fault::new(format!(
            "an agent's name is a word that starts with a letter, not {}",
            quoted(&word)
        )))
    } else if FREE_NAMES.contains(&&*word) {
        Ok(word)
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

pub fn play_match(input: Words<'_>) -> Parsed<'_, Command> {
    let of_the_match = [&MATCH_GAMES.param, &SEED.param];
    let allowed = [&of_the_match, &input.worlds.own_options()[..]].concat();
    let entrant = || (agent_name, |input| options(&allowed, input));
    let (input, (first, second)) = (entrant(), entrant()).parse(input)?;
    let options = first.1.clone().overlaid(&second.1);
    let agents = [first, second].map(|(name, mut options)| {
        of_the_match.iter().for_each(|param| options.unset(param));
        AgentSpec {
            name: Some(name),
            options,
        }
    });
    Ok((input, Command::Match { agents, options }))
}

pub fn replay(input: Words<'_>) -> Parsed<'_, Command> {
    number("the game's number", 1, u64::MAX)
        .map(Command::Replay)
        .parse(input)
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
