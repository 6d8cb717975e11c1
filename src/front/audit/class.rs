//! `plyground audit --each`: the audit of each submission of a class.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::super::arguments::AuditOptions;
use super::super::class::{
    self, Ending, Invocation, Marked, Marker, Obstacle, Workspace, last_line,
};
use super::recorder::{Recorder, STOP_AFTER};
use super::{Course, assumptions};
use crate::audit::{Finding, Recording, Verdict};
use crate::render::markdown;
use crate::report::Tone;
use crate::text::quoted;

/// Long enough for CS50's positions, which are given up after two minutes.
const USUAL_TIME: Duration = Duration::from_secs(150);
/// A program is killed if it has not ended this long after it was interrupted.
const TIME_FOR_REPLAYS: Duration = Duration::from_secs(60);

pub struct Auditor<'a> {
    pub options: &'a AuditOptions,
    /// The name of the file with a course's interface, unless there is a command.
    pub file: Option<&'a Path>,
}

impl Auditor<'_> {
    /// The file with that name; or else the only one with a course's interface, which the student has renamed.
    fn course_file(name: &Path, workspace: &Workspace<'_>) -> Result<(PathBuf, Course), Obstacle> {
        let wanted = name.file_name().unwrap_or_default();
        let is_python = |file: &&PathBuf| file.extension().is_some_and(|ending| ending == "py");
        let read = |file: &PathBuf| Some((file.clone(), Course::of(&workspace.text_of(file))?));
        let mut found: Vec<(PathBuf, Course)> = workspace
            .files
            .iter()
            .filter(is_python)
            .filter_map(read)
            .collect();
        let is_named = |(file, _): &(PathBuf, Course)| {
            file.file_name()
                .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
        };
        if found.iter().any(is_named) {
            found.retain(is_named);
            let folders: Vec<&Path> = found.iter().map(|(file, _)| class::parent(file)).collect();
            class::only_shallowest(&folders, &wanted.to_string_lossy())?;
            found.truncate(1);
        }
        match found.len() {
            0 => Err(Obstacle::Unchecked(format!(
                "found no {} with CS50's or CS188's interface",
                quoted(&wanted.to_string_lossy())
            ))),
            1 => Ok(found.remove(0)),
            _ => Err(class::unsure(
                &found.into_iter().map(|(file, _)| file).collect::<Vec<_>>(),
            )),
        }
    }

    fn record(
        &self,
        invocation: &Invocation,
        course: Option<Course>,
        workspace: &Workspace<'_>,
    ) -> Result<(Ending, Recorder), Obstacle> {
        let sandbox = workspace.sandbox;
        let time = self.options.stop_after.unwrap_or(USUAL_TIME);
        let attempt = || {
            let recorder = Recorder::unpack(course).map_err(|fault| sandbox.fail(fault))?;
            let mut own = invocation.clone();
            own.python_path.insert(0, recorder.folder().to_owned());
            own.writable.insert(0, recorder.folder().to_owned());
            own.variables
                .push((STOP_AFTER, time.as_secs_f64().to_string()));
            Ok((
                sandbox.run(&own, time + TIME_FOR_REPLAYS, &mut |_| ())?,
                recorder,
            ))
        };
        Ok(sandbox.patiently(attempt)?)
    }
}

impl Marker for Auditor<'_> {
    const NAME: &'static str = "audit";
    const COLUMNS: &'static [&'static str] = &["faults", "where", "failed_tests"];

    fn command(&self) -> &[String] {
        &self.options.command
    }

    fn python(&self) -> Option<&str> {
        self.options.python.as_deref()
    }

    fn mark(&self, workspace: &Workspace<'_>) -> Result<Marked, Obstacle> {
        let (invocation, course) = match self.file {
            Some(name) => {
                let (file, course) = Self::course_file(name, workspace)?;
                let words = course.command(
                    &workspace.sandbox.python()?,
                    &workspace.path_of(&file).to_string_lossy(),
                );
                (
                    workspace.invocation(words, class::parent(&file))?,
                    Some(course),
                )
            }
            None => (workspace.command(self.command())?, None),
        };
        let (ending, recorder) = self.record(&invocation, course, workspace)?;
        let text = recorder.recording().map_err(Obstacle::Own)?;
        let recording = Recording::read(&text).map_err(|fault| {
            Obstacle::Unchecked(format!("its recording cannot be read: {}", fault.message()))
        })?;
        let audit = recording.audit(assumptions(self.options));

        // A crash that this machine has caused is no fault of the search.
        let is_foreign = |text: &&String| {
            class::missing_library(text).is_some() || class::may_be_the_sandboxs_doing(text)
        };
        if let Some(seen) = audit
            .faults
            .iter()
            .flat_map(|fault| [&fault.message, &fault.seen])
            .find(is_foreign)
        {
            return Err(Obstacle::Unchecked(workspace.tidied(seen)));
        }
        let crash = match &ending {
            Ending::Exited(status, errors) if *status != Some(0) => Some(format!(
                "it crashes: {}",
                last_line(&workspace.tidied(errors))
            )),
            _ => None,
        };
        // The recorder leaves such a crash out, but the search that it ended has not passed.
        if let Some(crash) = &crash
            && audit.verdict == Verdict::NoFaultFound
            && class::may_be_the_sandboxs_doing(crash)
        {
            return Err(Obstacle::Unchecked(crash.clone()));
        }
        let (verdict, tone, score) = match audit.verdict {
            Verdict::NoFaultFound => ("no-fault-found", Tone::Good, Some(100.0)),
            Verdict::Faulty => ("faulty", Tone::Bad, Some(0.0)),
            Verdict::Unchecked => ("unchecked", Tone::Strong, None),
            Verdict::NoSearch => ("no-search", Tone::Strong, None),
        };
        let exit = if let Ending::Exited(status, _) = ending {
            status
        } else {
            None
        };
        let problem = match ending {
            _ if audit.verdict == Verdict::Faulty => String::new(),
            Ending::NotStarted(why) => format!("it does not start: {why}"),
            Ending::TimedOut => "it runs out of time".to_owned(),
            Ending::TooMuchOutput => "it prints without end".to_owned(),
            Ending::Exited(..) => crash
                .filter(|_| score.is_none())
                .unwrap_or_else(|| audit.unchecked.join(" ")),
        };
        let kinds: Vec<&str> = audit.faults.iter().map(|fault| fault.kind.into()).collect();
        let places: Vec<String> = audit.faults.iter().map(Finding::place).collect();
        let report = audit.report(&recording).field("exit", exit);
        let mut page = markdown::report(&report);
        if score.is_none() && !problem.is_empty() {
            page += &format!("\nProblem: {}\n", markdown::escaped(&problem));
        }
        Ok(Marked {
            verdict,
            tone,
            score,
            why: audit
                .faults
                .first()
                .map(|first| format!("{} at {}", kinds[0], first.place()))
                .unwrap_or_default(),
            problem,
            cells: vec![
                kinds.join("; "),
                places.join("; "),
                audit.failed_tests.join("; "),
            ],
            report,
            page,
        })
    }
}
