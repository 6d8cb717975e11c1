//! Negamax, principal variation search and iterative deepening, as agents.

use serde::Serialize;

use super::agents::{no_lookahead, three_lines};
use super::{Prepared, searchable};
use crate::control::Stop;
use crate::framework::{
    Agent, AgentKind, Calls, Choice, Conclusion, Context, Decision, Effort, Method, Position,
};
use crate::report::{Number, Report, Table, Tone, two_decimals};
use crate::search::{Algorithm, Tally};
use crate::text::{Fault, grouped};
use crate::trace::variants::{Iteration, Variant, VariantResult, VariantSearch};

/// A view keeps the whole search in memory.
pub const MOST_RECORDED: u64 = 200_000;
/// What iterative deepening keeps of each node, at most.
const BYTES_OF_A_RANK: u64 = 64;

pub static NEGAMAX: AgentKind = AgentKind {
    method: Method::Variant(Variant::Negamax),
    ..AgentKind::new(
        "negamax",
        "alpha-beta in one function, with values and windows negated at each ply",
        |_| Ok(Box::new(Variant::Negamax)),
    )
};

pub static PVS: AgentKind = AgentKind {
    method: Method::Variant(Variant::Pvs),
    ..AgentKind::new(
        "pvs",
        "principal variation search: negamax that tests later moves with a null window",
        |_| Ok(Box::new(Variant::Pvs)),
    )
};

pub static DEEPENING: AgentKind = AgentKind {
    method: Method::Variant(Variant::Deepening),
    ..AgentKind::new(
        "deepening",
        "iterative deepening: alpha-beta at each depth, in the order that the last gave",
        |_| Ok(Box::new(Variant::Deepening)),
    )
};

#[derive(Serialize)]
struct IterationFields {
    plies: usize,
    action: String,
    value: Number,
    util_calls: u64,
}

impl Prepared<'_> {
    /// Runs a variant on the `position` that this was prepared for.
    pub fn run_variant(
        &self,
        variant: Variant,
        is_recorded: bool,
        position: &dyn Position,
        context: &Context<'_>,
    ) -> Result<VariantResult, Fault> {
        let world = searchable(position)?;
        if variant == Variant::Deepening && !world.can_search_shallower() {
            let lacks_values = |depth| world.engine(depth, context).is_err();
            if (self.unit..self.job.depth)
                .step_by(self.unit)
                .any(lacks_values)
            {
                let fault = Fault::new(
                    "iterative deepening stops at inner nodes, and this tree gives them no values",
                );
                return Err(fault.help("`load @estimates` is a tree that has them"));
            }
        }
        let most_nodes = match variant {
            _ if is_recorded => MOST_RECORDED,
            Variant::Deepening => self.resources.memory / BYTES_OF_A_RANK,
            Variant::Negamax | Variant::Pvs => u64::MAX,
        };
        let control = self.resources.control;
        let search = VariantSearch {
            variant,
            job: self.job,
            stride: self.unit,
            most_nodes,
            is_recorded,
            control,
        };
        search.run(&*self.engine).map_err(|stop| match stop {
            Stop::Abandoned => {
                let limit = if is_recorded {
                    "that can be shown"
                } else {
                    "whose order `cache-size` has room for"
                };
                let message = format!(
                    "{} visits more than the {} nodes {limit}",
                    variant.title(),
                    grouped(most_nodes)
                );
                Fault::new(message).help("`set depth` to less")
            }
            other => other.into(),
        })
    }

    /// Says so if a setting means nothing to the variants.
    pub fn ignored_by(&self, variant: Variant) -> Option<String> {
        let ignores = Variant::rules(self.job.rules) != self.job.rules || self.is_timed();
        let settings = "`returns`, `root-alpha`, `chance-pruning` and `time-limit`";
        ignores.then(|| format!("{} takes no notice of {settings}", variant.title()))
    }
}

fn search<'a>(
    variant: Variant,
    position: &dyn Position,
    context: &Context<'a>,
) -> Result<(Prepared<'a>, Vec<Iteration>), Fault> {
    let search =
        Prepared::new(position, Algorithm::AlphaBeta, context)?.for_replay(position, context)?;
    let iterations = search
        .run_variant(variant, false, position, context)?
        .iterations;
    Ok((search, iterations))
}

fn iteration_table(search: &Prepared<'_>, iterations: &[Iteration]) -> Report {
    let mut table = Table::new()
        .left("depth")
        .left("action")
        .right("value")
        .right("util calls");
    let mut fields = Vec::new();
    for &Iteration {
        depth,
        action,
        value,
        tally,
    } in iterations
    {
        let action = search.engine.name_or_none(action);
        table.row([
            search.depth_phrase(depth),
            action.clone(),
            two_decimals(value),
            grouped(tally.util_calls),
        ]);
        fields.push(IterationFields {
            plies: depth,
            action,
            value: Number(value),
            util_calls: tally.util_calls,
        });
    }
    Report::new().table(table).field("iterations", fields)
}

impl Agent for Variant {
    fn choose(&mut self, position: &dyn Position, context: &Context<'_>) -> Result<Choice, Fault> {
        let (search, iterations) = search(*self, position, context)?;
        let last = iterations[iterations.len() - 1];
        let action = search
            .engine
            .action_name(last.action.ok_or_else(no_lookahead)?);
        Ok(Choice::new(
            action,
            format!(
                "worth {} at {}",
                two_decimals(last.value),
                search.depth_phrase(last.depth)
            ),
        ))
    }

    fn solve(&mut self, position: &dyn Position, context: &Context<'_>) -> Result<Decision, Fault> {
        let started = context.control.now();
        let (search, iterations) = search(*self, position, context)?;
        let Iteration { action, value, .. } = iterations[iterations.len() - 1];
        let action = search.engine.name_or_none(action);
        let mut tally = Tally::default();
        iterations.iter().for_each(|own| tally += own.tally);
        let mut report = three_lines(&action, value, tally.util_calls.to_string(), Tone::Strong)
            .field("util_calls", tally.util_calls);
        let departure = match self {
            Self::Deepening => {
                report = report.and(iteration_table(&search, &iterations));
                None
            }
            Self::Negamax | Self::Pvs => search.departure(&action, value)?,
        };
        let shortfall = search.shortfall().map(|shortfall| shortfall + ".");
        report = shortfall
            .into_iter()
            .chain(departure)
            .fold(report, Report::aside);
        report = search
            .ignored_by(*self)
            .into_iter()
            .fold(report, Report::note);
        let conclusion = Conclusion {
            action,
            value: Some(value),
            calls: Calls::Exact(tally.util_calls.into()),
            outlook: None,
            effort: Some(Effort {
                tally,
                threads: 1,
                time: context.control.now() - started,
            }),
        };
        Ok(Decision { report, conclusion })
    }
}
