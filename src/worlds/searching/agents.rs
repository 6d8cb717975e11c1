//! The agents that every searched world shares.

use super::Prepared;
use crate::options::standard::{TIES, Ties};
use crate::report::{Line, Number, Report, Tone, two_decimals};
use crate::search::mcts::Sampled;
use crate::search::replay::View;
use crate::search::{Algorithm, Tally, analysis};
use crate::text::{Fault, counted};
use crate::worlds::{
    Agent, AgentKind, Calls, Choice, Conclusion, Context, Decision, Effort, Method, Position,
};

pub static AB: AgentKind = AgentKind {
    method: Method::Search(Algorithm::AlphaBeta),
    ..AgentKind::new("ab", "alpha-beta, to the `depth` setting", |_| {
        Ok(Box::new(Searching(Algorithm::AlphaBeta)))
    })
};

pub static MM: AgentKind = AgentKind {
    method: Method::Search(Algorithm::MinMax),
    ..AgentKind::new("mm", "min-max, to the `depth` setting", |_| {
        Ok(Box::new(Searching(Algorithm::MinMax)))
    })
};

pub static MCTS: AgentKind = AgentKind {
    method: Method::Sampling,
    ..AgentKind::new(
        "mcts",
        "Monte Carlo tree search: `iterations` playouts to the `depth` setting",
        |_| Ok(Box::new(Sampling)),
    )
};

pub static RANDOM: AgentKind = AgentKind::new("random", "any legal action, by the seed", |_| {
    Ok(Box::new(Random))
});

pub fn agent_for(algorithm: Algorithm) -> &'static AgentKind {
    match algorithm {
        Algorithm::AlphaBeta => &AB,
        Algorithm::MinMax => &MM,
    }
}

const MISTAKEN: &str = "`chance-pruning pass` is a mistake that gives wrong values; it is searched plainly, whatever `cache` is";

/// The course's three lines.
fn three_lines(action: &str, value: f64, calls: String, tone: Tone) -> Report {
    let report = Report::new()
        .labelled("Action", action)
        .labelled("Value", two_decimals(value));
    report
        .line(Line::from("Util calls: ").with(calls, tone))
        .field("action", action)
        .field("value", Number(value))
}

fn no_lookahead() -> Fault {
    Fault::new("a search of depth 0 chooses no action").help("`set depth 1`, or more")
}

struct Searching(Algorithm);

impl Agent for Searching {
    fn choose(&mut self, position: &dyn Position, context: &Context<'_>) -> Result<Choice, Fault> {
        let mut search = Prepared::new(position, self.0, context)?;
        let solution = search.solve(position, context)?;
        let engine = &*search.engine;
        let job = search.job;
        let first = solution.action.ok_or_else(no_lookahead)?;
        let mut reason = format!(
            "worth {} at {}",
            two_decimals(solution.value),
            search.depth_phrase(job.depth)
        );
        // A written tree has no values at shallower depths to break a tie by.
        if context.settings.get(&TIES) == Ties::First
            || search.is_mistaken()
            || engine.node_name().is_some()
        {
            return Ok(Choice::new(engine.action_name(first), reason));
        }
        let values = analysis::action_values(engine, job, search.resources)?;
        let tied = analysis::best_actions(engine.player(), &values, job.rules);
        let (action, decided_at) = analysis::soonest(engine, tied, job, search.resources)?;
        if let Some(shallower) = decided_at {
            reason += &format!("; of its equals, the best at {}", counted(shallower, "ply"));
        }
        let detail = |(index, &value)| {
            let tone = if index == action {
                Tone::Good
            } else {
                Tone::Faint
            };
            Line::toned(
                format!("{:<6}{:>9}", engine.action_name(index), two_decimals(value)),
                tone,
            )
        };
        let details = values.iter().enumerate().map(detail).collect();
        Ok(Choice {
            action: engine.action_name(action),
            reason,
            details,
        })
    }

    fn solve(&mut self, position: &dyn Position, context: &Context<'_>) -> Result<Decision, Fault> {
        let started = context.control.now();
        let mut search = Prepared::new(position, self.0, context)?;
        let wished = search.job.depth;
        let solution = search.solve(position, context)?;
        let depth = search.job.depth;
        let action = search.engine.name_or_none(solution.action);
        let Tally {
            util_calls, hits, ..
        } = solution.tally;

        let tone = if search.is_cached() {
            Tone::Varies
        } else {
            Tone::Strong
        };
        let mut report = three_lines(&action, solution.value, util_calls.to_string(), tone)
            .field("util_calls", util_calls);
        if search.is_cached() {
            let line = Line::from("Cache hits: ").with(hits.to_string(), Tone::Varies);
            let line = line.with(" (`set cache off` gives the textbook count)", Tone::Faint);
            report = report.line(line).field("cache_hits", hits);
        }
        if search.is_timed() {
            report = report.field("plies", depth);
        }
        if depth < wished {
            let wanted = format!(
                " (the time limit came before {})",
                search.depth_phrase(wished)
            );
            report = report.line(
                Line::labelled("Depth", search.depth_phrase(depth)).with(wanted, Tone::Faint),
            );
        }
        if search.is_mistaken() {
            report = report.warning(MISTAKEN);
        }

        let time = context.control.now() - started;
        let conclusion = Conclusion {
            action,
            value: Some(solution.value),
            calls: if search.is_cached() {
                Calls::Cached
            } else {
                Calls::Exact(util_calls.into())
            },
            effort: Some(Effort {
                tally: solution.tally,
                threads: solution.threads,
                time,
            }),
            outlook: None,
        };
        Ok(Decision { report, conclusion })
    }
}

/// What the textbook's search would answer, without its wait.
pub fn count(search: &Prepared<'_>) -> Result<Decision, Fault> {
    let counted = search
        .engine
        .count(search.job, u64::MAX, search.resources)?;
    let action = search.engine.name_or_none(counted.action);
    let calls = counted.util_calls.to_string();
    let mut report =
        three_lines(&action, counted.value, calls.clone(), Tone::Strong).field("util_calls", calls);
    if search.is_mistaken() {
        report = report.warning(MISTAKEN);
    }
    if search.is_timed() {
        report = report.note("`count` takes no notice of `time-limit`");
    }
    let calls = Calls::Exact(counted.util_calls);
    Ok(Decision {
        report,
        conclusion: Conclusion {
            action,
            value: Some(counted.value),
            calls,
            ..Conclusion::default()
        },
    })
}

struct Sampling;

impl Sampling {
    fn sample<'a>(
        position: &dyn Position,
        context: &Context<'a>,
    ) -> Result<(Prepared<'a>, Sampled), Fault> {
        let search = Prepared::new(position, Algorithm::default(), context)?;
        let sampled = search.sample(&View {
            levels: Some(0),
            ..View::default()
        })?;
        Ok((search, sampled))
    }
}

impl Agent for Sampling {
    fn choose(&mut self, position: &dyn Position, context: &Context<'_>) -> Result<Choice, Fault> {
        let (search, sampled) = Self::sample(position, context)?;
        let playouts = counted(sampled.playouts, "playout");
        let reason = format!(
            "the most visited in {playouts}, with a mean of {}",
            two_decimals(sampled.value)
        );
        Ok(Choice::new(
            search
                .engine
                .action_name(sampled.action.ok_or_else(no_lookahead)?),
            reason,
        ))
    }

    fn solve(&mut self, position: &dyn Position, context: &Context<'_>) -> Result<Decision, Fault> {
        let (search, sampled) = Self::sample(position, context)?;
        let action = search.engine.name_or_none(sampled.action);
        let report = three_lines(
            &action,
            sampled.value,
            sampled.playouts.to_string(),
            Tone::Strong,
        )
        .aside(format!(
            "The value is an estimate from {}.",
            counted(sampled.playouts, "playout")
        ))
        .field("util_calls", sampled.playouts);
        let calls = Calls::Exact(sampled.playouts.into());
        let conclusion = Conclusion {
            action,
            value: Some(sampled.value),
            calls,
            ..Conclusion::default()
        };
        Ok(Decision { report, conclusion })
    }

    fn is_repeatable(&self) -> bool {
        false
    }
}

/// It plays chance too, and so follows the probabilities where there are any.
struct Random;

impl Agent for Random {
    fn choose(&mut self, position: &dyn Position, context: &Context<'_>) -> Result<Choice, Fault> {
        let actions = position.actions(context.settings);
        let chosen = context
            .random()
            .weighted(actions.len(), |index| position.probability(&actions[index]));
        Ok(Choice::new(
            &actions[chosen],
            format!("at random, 1 of {}", actions.len()),
        ))
    }

    fn is_repeatable(&self) -> bool {
        false
    }
}
