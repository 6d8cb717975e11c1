//! `plyground key`: boards and their answers, and what they fail to expose.

use std::path::Path;

use super::super::arguments::KeyOptions;
use super::super::terminal::Terminal;
use super::super::{Setup, Status};
use super::{boards, make_folder};
use crate::grading::{Claimed, Space, unexposed};
use crate::host::Folder;
use crate::report::Report;
use crate::script::Console;
use crate::text::{Fault, counted, listed, quoted};

pub(in super::super) fn key(
    options: &KeyOptions,
    setup: &Setup,
    terminal: &mut Terminal,
) -> Result<Status, Fault> {
    let session = setup.session(terminal.control(true));
    let space = Space::new(session.settings())?;
    let tests = boards::gather(&options.tests, &space, &session)?;
    let missed: Vec<String> = unexposed(&space, &tests, session.control())?
        .iter()
        .map(|missed| missed.causes[0].to_string())
        .collect();

    let here = session.control().host().working_folder();
    let mut files = Vec::new();
    let mut boards = Vec::new();
    for (number, own) in (1..)
        .zip(tests.chunk_by(|one, other| one.0.text == other.0.text && one.0.file == other.0.file))
    {
        let board = &own[0].0;
        let generated = format!("board-{number}.txt");
        let name = Path::new(
            board
                .file
                .as_ref()
                .and_then(|file| file.file_name())
                .unwrap_or(generated.as_ref()),
        );
        let path = options.out.join(name);
        let shown = path.to_string_lossy().into_owned();
        if boards
            .iter()
            .any(|other: &String| Path::new(other).file_stem() == name.file_stem())
        {
            return Err(Fault::new(format!(
                "two boards are called {}",
                quoted(&name.with_extension("").to_string_lossy())
            )));
        }
        match here.read_path(&path, &shown) {
            Ok(old) if *old.text == *board.text => {}
            _ if path.exists() => {
                return Err(Fault::new(format!("{} is another board", quoted(&shown)))
                    .help("name an empty folder"));
            }
            _ => files.push((path.clone(), board.text.to_string())),
        }
        for (case, answer) in own {
            let path =
                path.with_extension(format!("{}.{}.out", case.algorithm.title(), case.depth));
            check_answer_file(&path, &here)?;
            files.push((path, answer.three_lines()));
        }
        boards.push(shown);
    }
    make_folder(&options.out)?;
    files
        .iter()
        .try_for_each(|(path, content)| here.write_path(path, &path.to_string_lossy(), content))?;

    let report = Report::new().prose(format!(
        "Wrote {} and {} to {}",
        counted(boards.len(), "board"),
        counted(tests.len(), "answer"),
        options.out.display()
    ));
    let too_large = tests
        .iter()
        .filter(|(_, answer)| answer.util_calls > crate::grading::MOST_CALLS)
        .count();
    let report = report.prose(match &missed[..] {
        _ if too_large > 0 && !missed.is_empty() => format!(
            "{too_large} of them are too large to try the causes on. The rest do not expose {}.",
            listed(&missed, "or")
        ),
        [] => "They expose every known mistake and convention.".to_owned(),
        _ => format!(
            "They miss {}: a program with one of those would pass.",
            listed(&missed, "and")
        ),
    });
    terminal.reply(
        "key",
        &report
            .field("boards", boards)
            .field("answers", tests.len())
            .field("missed", missed)
            .field("untried", too_large),
    );
    Ok(Status::Success)
}

/// An answer replaces only an earlier answer.
fn check_answer_file(path: &Path, here: &Folder) -> Result<(), Fault> {
    let shown = path.to_string_lossy();
    match here.read_path(path, &shown) {
        Ok(old) if old.text.trim().is_empty() || Claimed::from_output(&old.text).is_ok() => Ok(()),
        _ if path.exists() => Err(Fault::new(format!(
            "{} holds no answer, and would be lost",
            quoted(&shown)
        ))
        .help("name an empty folder")),
        _ => Ok(()),
    }
}
