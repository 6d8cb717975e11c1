//! The forms that run without a prompt: the course's, `run`, `-c`, and piped input.

use std::io::stdin;
use std::path::{Path, PathBuf};

use super::Status;
use super::arguments::{Course, Manner};
use super::console::{Console, Terminal};
use super::runner::{Record, Runner};
use super::scripts::is_script;
use crate::control::Control;
use crate::lang::{Change, Command, Origin, Spanned};

use crate::options::standard::{CACHE, DEPTH};
use crate::report::{Line, Tone};
use crate::search::Algorithm;
use crate::session::Session;
use crate::text::{Fault, Source, counted, files, normalise};
use crate::worlds::{Ability, Agent};

const STANDARD_INPUT: &str = "<stdin>";

pub struct Batch<'a> {
    terminal: &'a mut Terminal,
    changes: &'a [Change],
}

/// A session that has been through the command line's `--set`s.
pub fn session_with(changes: &[Change], control: Control) -> Session {
    let mut session = Session::new(control);
    changes.iter().for_each(|change| drop(session.set(change)));
    session
}

fn named(file: &str) -> Spanned {
    Spanned { text: file.to_owned(), span: 0..0 }
}

/// `--set` beats what the file implies.
fn load(runner: &mut Runner<'_>, file: &str, changes: &[Change], shows_result: bool) -> bool {
    let is_loaded =
        runner.command("load", &Command::Load { origin: Origin::of(named(file)), world: None }, shows_result);
    changes.iter().for_each(|change| drop(runner.session.set(change)));
    is_loaded
}

/// Loads the command line's FILE, or runs it if it is a script.
pub fn open(runner: &mut Runner<'_>, file: &str, changes: &[Change]) -> bool {
    match is_script(Path::new(file)) {
        true => runner.command("source", &Command::Source(named(file)), true),
        false => load(runner, file, changes, true),
    }
}

impl<'a> Batch<'a> {
    pub fn new(terminal: &'a mut Terminal, changes: &'a [Change]) -> Self {
        Self { terminal, changes }
    }

    pub(super) fn course(self, algorithm: Algorithm, course: &Course) -> Status {
        let fixed = Session::repeatable().with(&CACHE, false).with(&DEPTH, course.depth);
        let mut runner = Runner::new(Session::new(self.terminal.control(true)).overriding(fixed), self.terminal);
        if load(&mut runner, &course.file, self.changes, false) {
            match runner.session.world().filter(|world| !world.can(Ability::Search)) {
                Some(world) => runner.fail("solve", &world.lacks(algorithm.title())),
                None => drop(runner.command("solve", &Command::Solve(Agent::named(algorithm.keyword())), true)),
            }
        }
        runner.record.status()
    }

    /// `-c`; or, without any, standard input.
    pub(super) fn commands(self, file: Option<&str>, commands: &[String]) -> Status {
        let source = match commands {
            [] => files::read_from(stdin(), STANDARD_INPUT),
            _ => Ok(Source::new("-c", normalise(&commands.join("\n")))),
        };
        let mut runner = Runner::new(session_with(self.changes, self.terminal.control(true)), self.terminal);
        match source {
            Err(fault) => runner.fail("run", &fault),
            Ok(source) if file.is_none_or(|file| open(&mut runner, file, self.changes)) => {
                runner.script(&source, Path::new(""))
            }
            Ok(_) => {}
        }
        runner.record.status()
    }

    pub(super) fn scripts(self, paths: &[PathBuf], manner: Manner) -> Status {
        // Standard input is read before Ctrl-C is caught, so that one Ctrl-C ends the wait for it.
        let piped = paths.iter().any(|path| path == "-").then(|| files::read_from(stdin(), STANDARD_INPUT));
        let (control, mut total) = (self.terminal.control(true), Record::default());
        for path in paths {
            let name = path.to_string_lossy();
            if paths.len() > 1 {
                self.terminal.print_lines(&[Line::toned(format!("# {name}"), Tone::Faint)]);
            }
            let source: Result<Source, Fault> =
                piped.clone().filter(|_| path == "-").unwrap_or_else(|| files::read(path, &name));
            let mut runner = Runner::new(session_with(self.changes, control.clone()), self.terminal);
            (runner.manner, runner.record) = (manner, Record { has_quit: false, ..total });
            match source {
                Ok(source) => runner.script(&source, path.parent().unwrap_or(Path::new(""))),
                Err(fault) => {
                    runner.record.commands += 1;
                    runner.fail("run", &fault);
                }
            }
            total = runner.record;
            if total.is_interrupted || self.terminal.is_closed() || (total.failures > 0 && !manner.keep_going) {
                break;
            }
        }
        if manner.keep_going {
            let tone = if total.failures == 0 { Tone::Good } else { Tone::Bad };
            self.terminal.mention(Line::toned(
                format!("{} of {} failed", total.failures, counted(total.commands, "command")),
                tone,
            ));
        }
        total.status()
    }
}
