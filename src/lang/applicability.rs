//! Whether a command makes sense in the world that is loaded. The session and the editor both ask.

use super::{Command, Exported, Shown, Slot, Statement, catalogue};
use crate::text::{Fault, listed, quoted};
use crate::worlds::{self, Ability, WorldKind};

/// # Errors
/// When the statement needs a position and `world` is none, or needs what this world lacks.
pub fn check_applicable(statement: &Statement, world: Option<&'static WorldKind>) -> Result<(), Fault> {
    let (Ok(command), Some(spec)) = (&statement.command, statement.spec()) else { return Ok(()) };
    let name = &statement.tokens[0];
    let needs_position = spec.needs_position || matches!(command, Command::Show(shown) if *shown != Shown::Settings);
    if let Command::Export { what, file } = command {
        check_ending(what, &file.text).map_err(|fault| fault.at(file.span.clone()))?;
    }
    check_order(statement, world)?;
    let Some(world) = world.filter(|_| needs_position) else {
        let fault = || Fault::new(format!("`{}` needs a position, and none is loaded", spec.name));
        let help = "try `load @duel`, `load FILE` or `new vacuum`";
        return if needs_position { Err(fault().at(name.span.clone()).help(help)) } else { Ok(()) };
    };
    if let Some(needed) = spec.ability.filter(|&needed| !world.can(needed)) {
        return Err(lacking(world, &format!("`{}`", spec.name), needed).at(name.span.clone()));
    }
    for token in &statement.tokens[1..] {
        let (Some(slot), Some(keyword)) = (token.slot, token.keyword()) else { continue };
        let word = catalogue::canonical(&keyword);
        let fault = match slot {
            Slot::Keyword(_, topics) => catalogue::ability_for(topics, word)
                .filter(|&needed| !world.can(needed))
                .map(|needed| lacking(world, &format!("`{} {word}`", spec.name), needed)),
            Slot::Agent | Slot::Trainer | Slot::View | Slot::Document | Slot::Thing => {
                let own = slot.words(Some(world));
                let fault = || world.lacks(&format!("{} {}", slot.noun(), quoted(word))).choices("", &own);
                (!own.iter().any(|own| own == word)).then(fault)
            }
            Slot::Option(param) if worlds::is_foreign_option(param, world) => {
                Some(world.lacks(&format!("option `{}=`", param.name)))
            }
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(fault.at(token.span.clone())))?;
    }
    Ok(())
}

fn lacking(world: &WorldKind, what: &str, needed: Ability) -> Fault {
    let others: Vec<&str> = worlds::ALL.iter().rev().filter(|kind| kind.can(needed)).map(|kind| kind.name).collect();
    world.lacks(what).help(format!("it works in {}", listed(&others, "and")))
}

/// Settings outlast positions, so any searched world's actions may be named; a tree's, while it is loaded.
fn check_order(statement: &Statement, world: Option<&'static WorldKind>) -> Result<(), Fault> {
    let named = statement.tokens.iter().filter(|token| token.slot == Some(Slot::OrderedAction));
    for token in named.filter(|_| !world.is_some_and(|world| world.can(Ability::Names))) {
        let known = Slot::OrderedAction.words(None);
        if !known.contains(&token.text.to_lowercase()) {
            return Err(Fault::unknown("action", &token.text, &known).at(token.span.clone()));
        }
    }
    Ok(())
}

fn check_ending(what: &Exported, file: &str) -> Result<(), Fault> {
    let endings: &[&str] = match what {
        Exported::Tree(_) => &[".svg", ".dot", ".json"],
        Exported::Board | Exported::Plot | Exported::View(_) => &[".svg"],
        Exported::Results => &[".csv", ".json"],
        Exported::Document(_) => return Ok(()),
    };
    if endings.iter().any(|ending| file.to_lowercase().ends_with(ending)) {
        return Ok(());
    }
    Err(Fault::new(format!("the file's ending picks the format, and must be {}", listed(endings, "or"))))
}
