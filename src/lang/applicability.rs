//! Whether a command makes sense in the world that is loaded. The session and the editor both ask.

use super::catalogue::CommandSpec;
use super::{
    Command, Exported, GivenAnswer, Reported, Scope, Shown, Slot, Statement, Subject, catalogue,
};
use crate::framework::{Ability, WorldKind};
use crate::options::conventions::ORDERING;
use crate::text::{Fault, listed, quoted};

/// # Errors
/// When the statement needs a position and the scope has no world, or needs what this world lacks.
pub fn check_applicable(statement: &Statement, scope: Scope<'_>) -> Result<(), Fault> {
    let (Ok(command), Some(spec)) = (
        &statement.command,
        catalogue::command(statement.name(), scope),
    ) else {
        return Ok(());
    };
    let name = &statement.tokens[0];
    let needs_position = match command {
        Command::Show(shown) => !matches!(shown, Shown::Settings | Shown::Agents),
        // The output of CS188's autograder names its own positions.
        Command::Diagnose(results) if scope.world.is_none() => !matches!(
            &results[..],
            [Reported {
                claim: GivenAnswer::Text(_),
                ..
            }]
        ),
        Command::Evaluate { options, .. } => options.get(&catalogue::BOARDS).is_none(),
        Command::Export {
            what: Exported::Plot | Exported::Results,
            ..
        } => false,
        _ => spec.needs_position,
    };
    if let Command::Export { what, to } = command {
        let file = &to.file;
        check_ending(what, &file.text, scope).map_err(|fault| fault.at(file.span.clone()))?;
    }
    check_order(statement, scope)?;
    let Some(world) = scope.world.filter(|_| needs_position) else {
        let fault = || {
            Fault::new(format!(
                "`{}` needs a position, and none is loaded",
                spec.name
            ))
        };
        let help = "try `load @duel`, `load FILE` or `new tictactoe`";
        return if needs_position {
            Err(fault().at(name.span.clone()).help(help))
        } else {
            Ok(())
        };
    };
    check_command(&spec, scope).map_err(|fault| fault.at(name.span.clone()))?;
    if *command == Command::Why(None) && !world.can(Ability::Recording) {
        return Err(no_action_to_explain().at(name.span.clone()));
    }
    for token in &statement.tokens[1..] {
        let (Some(slot), Some(keyword)) = (token.slot, token.keyword()) else {
            continue;
        };
        let word = match slot {
            Slot::Agent => catalogue::meant(&keyword, &scope.worlds.roster),
            _ => catalogue::canonical(&keyword),
        };
        let fault = match slot {
            Slot::Keyword(_, topics) => topics
                .iter()
                .find(|topic| topic.name == word)
                .and_then(|topic| topic.ability)
                .filter(|&needed| !world.can(needed))
                .map(|needed| {
                    lacking(world, scope, &format!("{} {word}", spec.name), |other| {
                        other.can(needed)
                    })
                }),
            Slot::View | Slot::Export | Slot::Document => {
                let has_it =
                    |kind: &WorldKind| slot.words(scope.within(kind)).iter().any(|own| own == word);
                let fault = || lacking(world, scope, &format!("{} {word}", spec.name), has_it);
                (!has_it(world)).then(fault)
            }
            Slot::Agent | Slot::Trainer | Slot::Choice(..) => {
                let own = slot.words(scope);
                let fault = || {
                    world
                        .lacks(&format!("{} {}", slot.noun(), quoted(word)))
                        .choices("", &own)
                };
                (!own.iter().any(|own| own == word)).then(fault)
            }
            Slot::Option(param) if scope.worlds.is_foreign_option(param, world) => {
                Some(world.lacks(&format!("option `{}=`", param.name)))
            }
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(fault.at(token.span.clone())))?;
    }
    Ok(())
}

pub fn no_action_to_explain() -> Fault {
    Fault::new("`why` must be followed by an action").help("`show moves` lists them")
}

/// Refuses a command that the scope's world does not have.
pub(super) fn check_command(spec: &CommandSpec, scope: Scope<'_>) -> Result<(), Fault> {
    let has_it = |kind: &WorldKind| spec.works_in(kind) || kind.command(spec.name).is_some();
    match scope.world {
        Some(world)
            if spec.ability == Some(Ability::Matches)
                && !has_it(world)
                && world.can(Ability::Agents) =>
        {
            let message = format!(
                "the {} world has one player, so it cannot be played from both sides",
                world.name
            );
            Err(Fault::new(message).help("`evaluate` compares agents here"))
        }
        Some(world) if !has_it(world) => Err(lacking(world, scope, spec.name, has_it)),
        _ => Ok(()),
    }
}

fn lacking(
    world: &WorldKind,
    scope: Scope<'_>,
    command: &str,
    has_it: impl Fn(&WorldKind) -> bool,
) -> Fault {
    if world.can(Ability::Recording) {
        let cause = "which holds the calls of a search, and not the rules of its game";
        return Fault::new(format!("`{command}` cannot work on a recording, {cause}"))
            .help("`audit`, `why`, `show tree`, `trace` and `export tree` can");
    }
    let others: Vec<&String> = scope
        .worlds
        .iter()
        .filter(|kind| has_it(kind))
        .map(|kind| &kind.name)
        .collect();
    world
        .lacks(&format!("`{command}`"))
        .help(format!("it works in {}", listed(&others, "and")))
}

/// Settings outlast positions, so any searched world's actions may be named; a tree's, while it is loaded.
fn check_order(statement: &Statement, scope: Scope<'_>) -> Result<(), Fault> {
    let named = statement
        .tokens
        .iter()
        .filter(|token| token.slot == Some(Slot::OrderedAction));
    for token in named.filter(|_| !scope.world.is_some_and(WorldKind::has_own_actions)) {
        let known = Slot::OrderedAction.words(Scope::all(scope.worlds));
        if known.contains(&token.text.to_lowercase()) {
            continue;
        }
        let here = Slot::OrderedAction.words(scope);
        let fault = Fault::unknown("action", &token.text, &here).at(token.span.clone());
        return Err(match ORDERING.param.kind.parse("", &token.text) {
            Ok(ordering) => fault.help(format!(
                "`order` takes the names of actions; write `set ordering {ordering}`"
            )),
            Err(_) => fault,
        });
    }
    Ok(())
}

fn check_ending(what: &Exported, file: &str, scope: Scope<'_>) -> Result<(), Fault> {
    let mut exports = scope
        .worlds
        .iter()
        .flat_map(|kind| &kind.extensions.exports);
    let endings: &[&str] = match what {
        Exported::Figure(Subject::Tree, ..) => &[".svg", ".tex", ".html", ".dot", ".json", ".txt"],
        Exported::Figure(Subject::Steps | Subject::Worksheet, ..) => &[".svg", ".tex", ".html"],
        Exported::Figure(Subject::Where, ..) => &[".svg", ".tex", ".dot", ".json"],
        Exported::Board => &[".svg", ".txt"],
        Exported::OfWorld(name) => match exports.find(|export| export.name == *name) {
            Some(export) => export.endings,
            None => &[".svg", ".txt"],
        },
        Exported::Plot => &[".svg"],
        Exported::Results => &[".csv", ".json"],
        Exported::Document(_) => return Ok(()),
    };
    if endings
        .iter()
        .any(|ending| file.to_lowercase().ends_with(ending))
    {
        return Ok(());
    }
    Err(Fault::new(format!(
        "the file's ending picks the format, and must be {}",
        listed(endings, "or")
    )))
}
