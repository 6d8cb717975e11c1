//! Runs a script in the background for its inlay hints and its failed `expect`s: within limits of time
//! and memory, on one thread, and without writing a file.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};
use std::{io, thread};

use crossbeam_channel::Sender;

use super::Event;
use crate::control::{Control, STACK_SIZE};
use crate::front::console::Console;
use crate::front::runner::Runner;
use crate::lang::Command;
use crate::lang::analysis::Analysis;

use crate::options::standard::{CACHE_SIZE, THREADS};
use crate::report::{Fields, Report, two_decimals};
use crate::session::Session;
use crate::text::{Fault, Source, counted, printable};

const TIME_FOR_A_COMMAND: Duration = Duration::from_secs(2);
const TIME_FOR_A_SCRIPT: Duration = Duration::from_secs(6);
const MEMORY: u64 = 128 << 20;

pub struct DryRun {
    /// Tells which text of which document the findings are for.
    pub ticket: u64,
    pub cancel: Arc<AtomicBool>,
    pub source: Source,
    pub folder: PathBuf,
    pub analysis: Arc<Analysis>,
}

#[derive(Default)]
pub struct Findings {
    pub ticket: u64,
    /// Each with the offset at which its statement ends.
    pub hints: Vec<(usize, String)>,
    pub faults: Vec<Fault>,
}

/// One worker takes all the jobs in turn, so that their memory never adds up.
pub fn start_worker(events: Sender<Event>) -> io::Result<Sender<DryRun>> {
    let (sender, jobs) = crossbeam_channel::unbounded::<DryRun>();
    let work = move || jobs.iter().try_for_each(|job| events.send(Event::DryRunEnded(dry_run(&job))).ok());
    thread::Builder::new().stack_size(STACK_SIZE).spawn(work).map(|_| sender)
}

/// Keeps the fields of each reply.
struct Listener(Sender<Fields>);

impl Console for Listener {
    fn reply(&mut self, command: &str, report: &Report) {
        if ["solve", "count"].contains(&command) {
            self.0.send(report.fields.clone()).ok();
        }
    }

    fn fault(&mut self, _: &str, _: &Fault) {}
}

fn dry_run(job: &DryRun) -> Findings {
    let control = Control::new(job.cancel.clone()).until(Instant::now() + TIME_FOR_A_SCRIPT);
    let limits = Session::repeatable().with(&CACHE_SIZE, MEMORY).with(&THREADS, Some(1));
    let (sender, answers) = crossbeam_channel::unbounded();
    let mut listener = Listener(sender);
    let mut runner = Runner::new(Session::default().overriding(limits), &mut listener);
    runner.is_dry_run = true;

    let (mut findings, mut has_answer) = (Findings { ticket: job.ticket, ..Findings::default() }, true);
    let mut faulty = job.analysis.faults.iter().map(|&(index, _)| index).peekable();
    for (index, statement) in job.analysis.script.statements.iter().enumerate() {
        let is_answer = matches!(statement.command, Ok(Command::Solve(_) | Command::Count(_)));
        // After any other failure, what follows would run in the wrong position.
        let changes_nothing =
            ["solve", "count", "expect", "show", "why", "help", "export", "save"].contains(&statement.name());
        let is_faulty = faulty.next_if_eq(&index).is_some();
        if control.check().is_err() || job.analysis.after[index].is_lost || (is_faulty && !changes_nothing) {
            break;
        } else if is_faulty || (statement.name() == "expect" && !has_answer) {
            has_answer &= !["solve", "count"].contains(&statement.name());
            continue;
        }
        let limited = control.until(Instant::now() + TIME_FOR_A_COMMAND);
        runner.session.set_control(limited.clone());
        let outcome = runner.statement(statement, &job.source, &job.folder);
        let (answer, is_late) = (answers.try_iter().last(), limited.check().is_err());
        if is_answer {
            has_answer = outcome.is_ok();
        }
        match &outcome {
            Ok(()) => {
                findings.hints.extend(answer.filter(|_| is_answer).map(|fields| (statement.span.end, hint(&fields))))
            }
            Err(_) if is_late => findings.hints.push((statement.span.end, "too slow for a hint".to_owned())),
            // It may have failed only by the limits that hints are under.
            Err(fault) if is_answer => {
                findings.hints.push((statement.span.end, format!("no hint: {}", fault.message())))
            }
            Err(fault) => findings.faults.push(fault.clone()),
        }
        if runner.must_stop() || (outcome.is_err() && !changes_nothing) {
            break;
        }
    }
    findings
}

/// "→ left, 1.00, 154 calls"; the calls only where they are the textbook's.
fn hint(fields: &Fields) -> String {
    let text =
        |name: &str| fields.get(name).map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    let capture = |plies: &serde_json::Value| {
        plies.as_u64().map_or("no capture".to_owned(), |plies| format!("capture in {}", counted(plies, "ply")))
    };
    let parts = [
        text("action"),
        fields.get("value").and_then(|value| value.as_f64()).map(two_decimals),
        fields.get("capture_plies").map(capture),
        text("util_calls").filter(|_| !fields.contains_key("cache_hits")).map(|calls| format!("{calls} calls")),
    ];
    format!("→ {}", printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(", ")))
}
