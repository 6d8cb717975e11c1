//! `plyground audit`: runs a program under the recorder, or reads a recording, and reports.

mod class;
mod course;
mod recorder;

use std::io::ErrorKind;
use std::path::Path;

use self::class::Auditor;
use self::course::Course;
use self::recorder::Recorder;
use super::arguments::AuditOptions;
use super::class::{USUAL_PYTHONS, advise_replace, mark_all};
use super::terminal::Terminal;
use super::{Setup, Status};
use crate::audit::{Assumptions, Recording, Verdict};
use crate::host::folder::{cause_of_no_start, ending};
use crate::host::{Folder, Host};
use crate::render::{Format, page};
use crate::script::{Console, Target};
use crate::text::{Fault, Source, quoted, word};

pub(super) fn audit(
    options: &AuditOptions,
    setup: &Setup,
    terminal: &mut Terminal,
) -> Result<Status, Fault> {
    if options.class.each.is_empty() {
        return audit_one(options, terminal);
    }
    let file = options
        .file
        .as_deref()
        .filter(|file| ending(file) == "py")
        .map(Path::new);
    if file.is_none() && options.command.is_empty() {
        return Err(Fault::new(
            "`--each` needs the name of the Python file to audit, or a command",
        )
        .help("as in `--each class.zip tictactoe.py`, or `--each class.zip -- python3 main.py`"));
    }
    let control = terminal.control(false);
    let threads = setup.session(control.clone()).context().threads();
    mark_all(
        &Auditor { options, file },
        &options.class,
        threads,
        &control,
        terminal,
    )
}

fn assumptions(options: &AuditOptions) -> Assumptions {
    Assumptions {
        standard_rules: !options.own_rules,
        turns_alternate: !options.extra_turns,
    }
}

fn audit_one(options: &AuditOptions, terminal: &mut Terminal) -> Result<Status, Fault> {
    let here = Host::native().working_folder();
    let targets = options
        .out
        .iter()
        .map(|path| checked_target(&here, path, options))
        .collect::<Result<Vec<_>, _>>()?;
    let (source, exit) = match &options.file {
        Some(file) if ending(file) == "py" => run_course(&here.read(file)?, options, terminal)?,
        Some(file) => {
            let text = here
                .read_output(Path::new(file))
                .or_else(|_| here.read(file).map(|source| source.text.to_string()))?;
            (Source::new(file, text), None)
        }
        None => run(
            &Recorder::unpack(None)?,
            std::slice::from_ref(&options.command),
            options,
            terminal,
        )?,
    };
    let recording = Recording::read(&source.text).map_err(|fault| fault.within(&source))?;
    let assumptions = assumptions(options);
    let audit = recording.audit(assumptions);
    if !options.command.is_empty() {
        // The program's last line, such as a prompt, may not have ended.
        terminal.print("\n");
    }
    terminal.reply("audit", &audit.report(&recording).field("exit", exit));
    for (target, is_page) in targets {
        let (text, format) = match is_page {
            true => page::of_recording(&source.text, assumptions)?,
            false => (source.text.to_string(), Format::Recording),
        };
        target.write(&text, format)?;
    }
    Ok(match audit.verdict {
        Verdict::Faulty => Status::Failure,
        // A program that failed before any search, such as one with a mistyped name, must not pass.
        Verdict::NoSearch if exit.is_some_and(|code| code != 0 && code != 130) => Status::BadUsage,
        _ => Status::Success,
    })
}

/// A file of `--out`, and whether it is a page. It is checked before the program runs, so that no run is wasted.
fn checked_target<'a>(
    here: &'a Folder,
    path: &Path,
    options: &AuditOptions,
) -> Result<(Target<'a>, bool), Fault> {
    let name = path.to_string_lossy();
    let is_page = match ending(&name).as_str() {
        "html" => true,
        "jsonl" => false,
        _ => {
            return Err(Fault::new(format!(
                "{} must end in .jsonl or .html",
                quoted(&name)
            )));
        }
    };
    let target = Target::at(here, path.to_owned());
    if !options.class.replace {
        target.check_unchanged().map_err(advise_replace)?;
    }
    Ok((target, is_page))
}

/// A recording, and the exit status of the program that was recorded.
type Recorded = (Source, Option<i32>);

/// Runs the first of `commands` whose program exists.
fn run(
    recorder: &Recorder,
    commands: &[Vec<String>],
    options: &AuditOptions,
    terminal: &mut Terminal,
) -> Result<Recorded, Fault> {
    let control = terminal.control(false);
    let mut attempts = commands
        .iter()
        .map(|command| recorder.start(command, options.stop_after));
    let started = attempts.find(|attempt| {
        !attempt
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::NotFound)
    });
    let name = &commands[0][0];
    let program = started
        .unwrap_or(Err(ErrorKind::NotFound.into()))
        .map_err(|error| {
            let fault = cause_of_no_start(&error).during(format!("cannot start {}", quoted(name)));
            match ending(name) == "py" {
                true => fault.help(format!(
                    "name its interpreter: `plyground audit -- python3 {}`",
                    word(name)
                )),
                false => fault,
            }
        })?;
    terminal.begin("audit", false);
    let status = recorder.wait(program, &control)?;
    Ok((
        Source::new("the recording", recorder.recording()?),
        status.code(),
    ))
}

/// Runs a file with a course's interface on the positions that the recorder supplies.
fn run_course(
    file: &Source,
    options: &AuditOptions,
    terminal: &mut Terminal,
) -> Result<Recorded, Fault> {
    let Some(course) = Course::of(&file.text) else {
        let cause = format!(
            "{} has neither CS50's interface nor CS188's, so plyground has no positions for it",
            quoted(&file.name)
        );
        return Err(Fault::new(cause).help(format!(
            "run the program itself: `plyground audit -- python3 {}`",
            word(&file.name)
        )));
    };
    let pythons = options
        .python
        .as_deref()
        .map_or(USUAL_PYTHONS.to_vec(), |own| vec![own]);
    let commands: Vec<_> = pythons
        .into_iter()
        .map(|python| course.command(python, &file.name))
        .collect();
    run(
        &Recorder::unpack(Some(course))?,
        &commands,
        options,
        terminal,
    )
}
