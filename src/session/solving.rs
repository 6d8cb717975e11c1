//! `solve`, `count`, `show stats` and `clear cache`.

use std::time::Instant;

use super::Session;
use super::answers::{Answer, Calls, Effort};
use crate::report::{Line, Report, Table, Tone, two_decimals};
use crate::search::replay::View;
use crate::search::{Algorithm, Tally};
use crate::text::{Fault, bytes, counted, grouped};
use crate::worlds::Agent;
use crate::worlds::searching::MCTS;

const MISTAKEN: &str =
    "`chance-pruning pass` is a mistake that gives wrong values; it is searched plainly, whatever `cache` is";

/// The course's three lines.
fn three_lines(action: &str, value: f64, calls: String, tone: Tone) -> Report {
    let report = Report::new().labelled("Action", action).labelled("Value", two_decimals(value));
    report.line(Line::from("Util calls: ").with(calls, tone)).field("action", action).field("value", value)
}

impl Session {
    pub(super) fn solve(&mut self, agent: &Agent) -> Result<Report, Fault> {
        // A failed `solve` must not leave an older answer for `expect` to find.
        self.state.answer = None;
        let position = self.position()?;
        let name = agent.name_in(position.kind());
        let (report, answer) = match (position.searchable(), Algorithm::named(name)) {
            (Some(_), Some(algorithm)) => self.search(algorithm)?,
            (Some(_), None) if name == MCTS.name => self.sample()?,
            _ => {
                let report = position.decide(&Agent { name: Some(name), ..agent.clone() }, &self.context())?;
                let action =
                    report.fields.get("action").and_then(|action| action.as_str()).unwrap_or("none").to_owned();
                let value = report.fields.get("value").and_then(|value| value.as_f64());
                (report, Answer { action, value, ..Answer::default() })
            }
        };
        self.state.answer = Some(Answer { agent: Agent { name: Some(name), ..agent.clone() }, ..answer });
        Ok(report)
    }

    fn search(&self, algorithm: Algorithm) -> Result<(Report, Answer), Fault> {
        let started = Instant::now();
        let search = self.prepare(algorithm)?;
        let (solution, depth) = search.solve()?;
        let (action, Tally { util_calls, hits, .. }) = (search.engine.name_or_none(solution.action), solution.tally);
        let tone = if search.is_cached() { Tone::Varies } else { Tone::Strong };
        let mut report =
            three_lines(&action, solution.value, util_calls.to_string(), tone).field("util_calls", util_calls);
        if search.is_cached() {
            let line = Line::from("Cache hits: ").with(hits.to_string(), Tone::Varies);
            report = report
                .line(line.with(" (`set cache off` gives the textbook count)", Tone::Faint))
                .field("cache_hits", hits);
        }
        if search.is_timed() {
            report = report.field("plies", depth);
        }
        if depth < search.job.depth {
            let wanted = format!(" (the time limit came before {})", search.depth_phrase(search.job.depth));
            report = report.line(Line::labelled("Depth", search.depth_phrase(depth)).with(wanted, Tone::Faint));
        }
        if search.is_mistaken() {
            report = report.warning(MISTAKEN);
        }
        let calls = if search.is_cached() { Calls::Cached } else { Calls::Exact(util_calls.into()) };
        let effort = Some(Effort { tally: solution.tally, threads: solution.threads, time: started.elapsed() });
        Ok((report, Answer { action, value: Some(solution.value), calls, effort, ..Answer::default() }))
    }

    fn sample(&self) -> Result<(Report, Answer), Fault> {
        let search = self.prepare(Algorithm::default())?;
        let sampled = search.sample(&View { levels: Some(0), ..View::default() })?;
        let action = search.engine.name_or_none(sampled.action);
        let report = three_lines(&action, sampled.value, sampled.playouts.to_string(), Tone::Strong);
        let report = report.aside(format!("The value is an estimate from {}.", counted(sampled.playouts, "playout")));
        let answer = Answer {
            action,
            value: Some(sampled.value),
            calls: Calls::Exact(sampled.playouts.into()),
            ..Answer::default()
        };
        Ok((report.field("util_calls", sampled.playouts), answer))
    }

    pub(super) fn count(&mut self, algorithm: Algorithm) -> Result<Report, Fault> {
        self.state.answer = None;
        // The count's table takes the cache's place, so that the two together keep to `cache-size`.
        self.cache.clear();
        let search = self.prepare(algorithm)?;
        let counted = search.engine.count(search.job, u64::MAX, search.resources)?;
        let (action, calls) = (search.engine.name_or_none(counted.action), counted.util_calls.to_string());
        let report = three_lines(&action, counted.value, calls.clone(), Tone::Strong).field("util_calls", calls);
        let report = if search.is_mistaken() { report.warning(MISTAKEN) } else { report };
        let report = if search.is_timed() { report.note("`count` takes no notice of `time-limit`") } else { report };
        let (agent, calls) = (Agent::named(algorithm.keyword()), Calls::Exact(counted.util_calls));
        self.state.answer = Some(Answer { agent, action, value: Some(counted.value), calls, effort: None });
        Ok(report)
    }

    /// The algorithm that the views of a search show.
    pub(super) fn last_algorithm(&self) -> Algorithm {
        self.last_agent().name.and_then(Algorithm::named).unwrap_or_default()
    }

    pub(super) fn last_agent(&self) -> Agent {
        self.state.answer.as_ref().map(|answer| answer.agent.clone()).unwrap_or_default()
    }

    pub(super) fn clear_cache(&self) -> Report {
        self.cache.clear();
        Report::new().line("The cache is empty.")
    }

    pub(super) fn show_stats(&self) -> Report {
        let (mut table, mut report) = (Table::new().left("").left(""), Report::new());
        let mut row = |label: &str, text: String, tone| table.row([Line::from(label), Line::toned(text, tone)]);
        match self.state.answer.as_ref().and_then(|answer| Some((answer.effort?, answer.calls == Calls::Cached))) {
            None => row("Last search", "none; `solve ab` or `solve mm` makes one".to_owned(), Tone::Plain),
            Some((Effort { tally, threads, time }, is_cached)) => {
                let cache = if is_cached { "on" } else { "off" };
                row("Last search", format!("{}, cache {cache}", self.last_algorithm().title()), Tone::Plain);
                let counts = [
                    ("Nodes", "nodes", tally.nodes()),
                    ("Util calls", "util_calls", tally.util_calls),
                    ("Cut-offs", "cuts", tally.cuts),
                    ("Cache hits", "hits", tally.hits),
                ];
                for (label, field, count) in counts {
                    row(label, grouped(count), if is_cached { Tone::Varies } else { Tone::Strong });
                    report = report.field(field, count);
                }
                row("Threads", threads.to_string(), Tone::Varies);
                row("Time", format!("{time:.1?}"), Tone::Varies);
                report = report.field("threads", threads).field("seconds", time.as_secs_f64());
            }
        }
        let (entries, memory) = self.cache.usage();
        row("Cache entries", grouped(entries), Tone::Varies);
        row("Cache memory", bytes(memory), Tone::Varies);
        report.table(table).field("entries", entries).field("memory", memory)
    }
}
