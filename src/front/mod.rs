//! Where plyground meets people and programs. Only this layer prints, and only it writes files.

mod arguments;
mod batch;
mod check;
mod console;
mod lsp;
mod progress;
mod repl;
mod runner;
mod scripts;
mod snapshots;
mod watch;

use std::io::{IsTerminal, stdin};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Form};
use self::batch::Batch;
use self::console::Terminal;
use crate::search::Algorithm;

/// How the program ends; bad usage, which is 2, is clap's to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    Failure = 1,
    Interrupted = 130,
}

/// Runs the `plyground` program, with the arguments of this process.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    arguments.check();
    let mut terminal = Terminal::new(arguments.json, arguments.color);
    let batch = |terminal| Batch::new(terminal, &arguments.set);
    let status = match &arguments.form {
        Some(Form::MinMax(course)) => batch(&mut terminal).course(Algorithm::MinMax, course),
        Some(Form::AlphaBeta(course)) => batch(&mut terminal).course(Algorithm::AlphaBeta, course),
        Some(Form::Run { scripts, manner }) => batch(&mut terminal).scripts(scripts, *manner),
        Some(Form::Test(options)) => snapshots::test(options, &arguments.set, &mut terminal),
        Some(Form::Check { paths }) => check::check(paths, &mut terminal),
        Some(Form::Lsp { .. }) => lsp::serve(),
        Some(Form::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "plyground", &mut script);
            terminal.print(&String::from_utf8_lossy(&script));
            Status::Success
        }
        None if arguments.commands.is_empty() && stdin().is_terminal() => {
            repl::run(arguments.file.as_deref(), &arguments.set, &mut terminal)
        }
        None => batch(&mut terminal).commands(arguments.file.as_deref(), &arguments.commands),
    };
    ExitCode::from(terminal.finish(status) as u8)
}
