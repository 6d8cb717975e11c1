//! What a key says of itself: its conventions, its depths and its answers. `grade` never contradicts them.

use std::path::{Path, PathBuf};

use super::super::Setup;
use crate::grading::{Case, Printed, Test};
use crate::host::Folder;
use crate::host::folder::folder_of;
use crate::lang::{Change, Command, parse};
use crate::options::{Param, Values};
use crate::search::Algorithm;
use crate::text::{Fault, distinct, quoted};
use crate::worlds::vacuum::CONVENTIONS;

/// A script that sets the key's conventions.
pub const FILE: &str = "conventions.plyg";

pub fn script(settings: &Values) -> String {
    let commands = CONVENTIONS
        .iter()
        .map(|param| format!("set {} {}\n", param.name, settings.text(param)));
    format!(
        "# The conventions of this key's answers.\n{}",
        commands.collect::<String>()
    )
}

pub fn answer_file(board: &Path, algorithm: Algorithm, depth: usize) -> PathBuf {
    board.with_extension(format!("{}.{depth}.out", algorithm.title()))
}

/// A path of `--boards`, or the folder that it is in.
pub fn folder_holding(path: &Path) -> &Path {
    if path.is_dir() { path } else { folder_of(path) }
}

pub fn values_of(changes: &[Change]) -> Values {
    changes.iter().fold(Values::default(), |all, change| {
        all.overlaid(&change.values())
    })
}

/// `setup` with the conventions of the keys that `boards` are in.
pub fn following(boards: &[PathBuf], setup: &Setup, here: &Folder) -> Result<Setup, Fault> {
    let mut changes = setup.changes.clone();
    let files = distinct(boards.iter().map(|path| folder_holding(path).join(FILE)));
    for file in files.iter().filter(|file| file.is_file()) {
        let source = here.read_path(file, &file.to_string_lossy())?;
        let mut own = Vec::new();
        for statement in parse(&source.text, &setup.worlds).statements {
            match statement.command.map_err(|fault| fault.within(&source))? {
                Command::Set(change) => own.push(change),
                _ => {
                    return Err(Fault::new(format!(
                        "{} may hold only `set` commands",
                        quoted(&source.name)
                    )));
                }
            }
        }
        let (given, recorded) = (values_of(&changes), values_of(&own));
        let is_named = |param: &Param| {
            own.iter()
                .any(|change| matches!(change, Change::Setting(own, _) if *own == param))
        };
        let differs = |param: &&&Param| {
            is_named(param)
                && given.given(param).is_some()
                && given.text(param) != recorded.text(param)
        };
        if let Some(param) = CONVENTIONS.iter().find(differs) {
            let [ours, theirs] = [given, recorded]
                .map(|values| quoted(&format!("{} {}", param.name, values.text(param))));
            return Err(Fault::new(format!(
                "{} has {theirs}, which contradicts {ours}",
                quoted(&source.name)
            ))
            .help("leave that out, or write another key with it"));
        }
        changes.splice(0..0, own);
    }
    Ok(Setup {
        worlds: setup.worlds.clone(),
        changes,
        allows_run: setup.allows_run,
    })
}

/// The depths at which a board has answers beside it.
pub fn depths_of(board: &Case) -> Vec<usize> {
    let has_answer = |&depth: &usize| {
        let files = board
            .at_each(&[depth])
            .filter_map(|case| Some(answer_file(case.file.as_ref()?, case.algorithm, depth)))
            .collect::<Vec<_>>();
        files.iter().any(|file| file.is_file())
    };
    (0..=crate::options::standard::PLY_LIMIT)
        .filter(has_answer)
        .collect()
}

/// Refuses tests whose answers in a key are not the ones that would be marked right.
pub fn check_answers(tests: &[Test], here: &Folder) -> Result<(), Fault> {
    for Test { case, right } in tests {
        let file = case
            .file
            .as_ref()
            .map(|board| answer_file(board, case.algorithm, case.depth));
        let Some(file) = file.filter(|file| file.is_file()) else {
            continue;
        };
        let source = here.read_path(&file, &file.to_string_lossy())?;
        let mut printed = Printed::default();
        printed.push(source.text.as_bytes());
        if !printed.answer().is_ok_and(|own| own.agrees_with(right)) {
            let (name, lines) = (
                quoted(&source.name),
                right.three_lines().trim_end().replace('\n', ", "),
            );
            return Err(Fault::new(format!("{name} differs from the answer that would be marked right: {lines}"))
                .help("give the key's conventions with `--set`; `diagnose` finds them from that file. Or write the key again"));
        }
    }
    Ok(())
}
