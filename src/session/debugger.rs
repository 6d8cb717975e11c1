//! `trace`, `next`, `back`, `over`, `until` and `done`.

use serde::Serialize;

use super::Session;
use super::explaining::mover;
use super::trees::check_replay;
use crate::lang::analysis::not_tracing;
use crate::report::{Line, Number, Report, Tone, WindowFields, short};
use crate::search::replay::{Event, Goal, Station, Trace};
use crate::search::{Algorithm, Engine, Window};
use crate::text::{Fault, grouped};
use crate::worlds::Ability;

#[derive(Serialize)]
struct StopFields {
    stop: u64,
    event: &'static str,
    path: Vec<String>,
    #[serde(flatten)]
    window: WindowFields,
    value: Option<Number>,
    pruned: Vec<String>,
    util_calls: u64,
    finished: bool,
}

impl Session {
    pub(super) fn open_trace(&mut self, algorithm: Algorithm) -> Result<Report, Fault> {
        let search = self.prepare(algorithm)?;
        check_replay(&search)?;
        let trace = Trace::open(&*search.engine, search.job, &self.control)?;
        let heading = format!(
            "Tracing the textbook's {} at {}, whatever `cache` is.",
            algorithm.title(),
            search.depth_phrase(search.job.depth)
        );
        let report = Report::new().prose(heading).aside(
            "Go on with `next`, `back`, `over`, `until cut` or `until leaf`; `done` ends it.",
        );
        let report = report.and(self.describe_stop(&*search.engine, &trace.station)?);
        self.state.trace = Some(trace);
        Ok(report)
    }

    pub(super) fn move_trace(&mut self, goal: Goal) -> Result<Report, Fault> {
        let trace = self.state.trace.as_ref().ok_or_else(not_tracing)?;
        let search = self.prepare(trace.job.algorithm)?;
        let moved = trace.moved(goal, &*search.engine, &self.control)?;
        let mut report = self.describe_stop(&*search.engine, &moved.station)?;
        if moved.station.number == trace.station.number {
            report = report.note(if matches!(goal, Goal::Back(_)) {
                "this is the first stop"
            } else {
                "this is the last stop"
            });
        }
        self.state.trace = Some(moved);
        Ok(report)
    }

    pub(super) fn close_trace(&mut self) -> Result<Report, Fault> {
        self.state.trace.take().ok_or_else(not_tracing)?;
        Ok(Report::new().line("The debugger is closed."))
    }

    pub(super) fn describe_stop(
        &self,
        root: &dyn Engine,
        station: &Station,
    ) -> Result<Report, Fault> {
        let mut engine = root.duplicate();
        let mut path = Vec::new();
        for &action in &station.path {
            path.push(engine.action_name(action));
            engine = engine.child(action);
        }
        let agent = mover(&engine.agent_name(), engine.player());
        let (keyword, value, tone, happening) = match &station.event {
            Event::Enter { actions } => (
                "enter",
                None,
                Tone::Plain,
                format!("{agent} is to try {}", actions.join(", ")),
            ),
            Event::Leaf {
                value,
                is_util_call,
            } => (
                "leaf",
                Some(*value),
                Tone::Plain,
                format!(
                    "a leaf, worth {}{}",
                    short(*value),
                    if *is_util_call { "" } else { " (no util call)" }
                ),
            ),
            Event::Return { value, bound } => (
                "return",
                Some(*value),
                Tone::Plain,
                format!(
                    "{agent} returns, with a value {} {}",
                    bound.sign(),
                    short(*value)
                ),
            ),
            Event::Cut {
                value,
                inequality,
                pruned,
            } => (
                "cut",
                Some(*value),
                Tone::Bad,
                format!(
                    "{agent} cuts, as {inequality}, and prunes {}",
                    pruned.join(", ")
                ),
            ),
        };
        let mut report = Report::new().line(
            Line::toned(
                format!("Stop {}: ", grouped(station.number + 1)),
                Tone::Strong,
            )
            .with(happening, tone),
        );
        report = report.prose(format!(
            "Path: {}",
            if path.is_empty() {
                "the root".to_owned()
            } else {
                path.join(" ")
            }
        ));
        let position = self.position_after(path.iter().map(String::as_str))?;
        if self.world()?.can(Ability::Board) {
            report.blocks.extend(self.glimpse(&*position).blocks);
        }
        let window = station.window.map(|window| {
            format!(
                "Window: [{}, {}]   ",
                short(window.alpha),
                short(window.beta)
            )
        });
        report = report.line(Line::from(window.unwrap_or_default()).and(Line::labelled(
            "Util calls so far",
            station.util_calls.to_string(),
        )));
        if station.is_last {
            report = report.line(Line::toned("The search is finished.", Tone::Good));
        }
        let pruned = if let Event::Cut { pruned, .. } = &station.event {
            pruned.clone()
        } else {
            Vec::new()
        };
        let Window { alpha, beta } = station.window.unwrap_or(Window::FULL);
        Ok(report.with_fields(StopFields {
            stop: station.number + 1,
            event: keyword,
            path,
            window: WindowFields::new(alpha, beta),
            value: value.map(Number),
            pruned,
            util_calls: station.util_calls,
            finished: station.is_last,
        }))
    }
}
