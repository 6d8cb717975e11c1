//! Negamax, principal variation search and iterative deepening, as they are taught: no table, and fail-soft.
//!
//! All three are one negamax. Its values and windows are those of the side to move, and a chance node counts as MAX's.

use super::{Call, Label, Returned, SearchTrace};
use crate::control::{Control, Stop};
use crate::report::Pass;
use crate::report::lesson::Style;
use crate::search::{Engine, Job, Player, Rules, Tally, Window, first_best, ties};
use crate::sorting::SharedSort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Negamax,
    /// Marsland and Campbell, "Parallel search of strongly ordered game trees", 1982.
    Pvs,
    Deepening,
}

impl Variant {
    pub fn title(self) -> &'static str {
        match self {
            Self::Negamax => "negamax",
            Self::Pvs => "principal variation search",
            Self::Deepening => "iterative deepening",
        }
    }

    pub fn style(self) -> Style {
        match self {
            Self::Negamax => Style::Negamax,
            Self::Pvs => Style::Pvs,
            Self::Deepening => Style::Deepening,
        }
    }

    /// Of the conventions, they obey `ordering` and `cut`.
    pub fn rules(given: Rules) -> Rules {
        Rules {
            ordering: given.ordering,
            cut: given.cut,
            ..Rules::default()
        }
    }
}

pub struct VariantSearch<'a> {
    pub variant: Variant,
    pub job: Job,
    /// Iterative deepening goes this many plies deeper each time.
    pub stride: usize,
    /// The search ends with [`Stop::Abandoned`] at this many nodes.
    pub most_nodes: u64,
    pub is_recorded: bool,
    pub control: &'a Control,
}

/// The search from the root to one depth.
#[derive(Clone, Copy, Debug)]
pub struct Iteration {
    pub depth: usize,
    pub action: Option<usize>,
    /// To MAX.
    pub value: f64,
    pub tally: Tally,
}

pub struct VariantResult {
    /// One at least.
    pub iterations: Vec<Iteration>,
    /// With a root for each iteration; empty unless it was recorded.
    pub trace: SearchTrace,
}

/// A node's actions as the last iteration ranked them, each with the ranking below it.
#[derive(Default)]
struct Ranking(Vec<(usize, Ranking)>);

/// A call that is to be made.
struct Visit<'a> {
    node: &'a dyn Engine,
    /// The position, the action and the index of the call that lead to it.
    origin: Option<(&'a dyn Engine, usize, usize)>,
    depth: usize,
    window: Window,
    pass: Pass,
}

struct Searcher<'a> {
    search: &'a VariantSearch<'a>,
    trace: SearchTrace,
    tally: Tally,
    nodes: u64,
    /// Whether the depth has ended a line that the game has not.
    has_horizon: bool,
}

impl VariantSearch<'_> {
    pub fn run(&self, root: &dyn Engine) -> Result<VariantResult, Stop> {
        let mut searcher = Searcher {
            search: self,
            trace: SearchTrace {
                calls: Vec::new(),
                rules: Variant::rules(self.job.rules),
            },
            tally: Tally::default(),
            nodes: 0,
            has_horizon: false,
        };
        let mut ranking = Ranking::default();
        let mut iterations = Vec::new();
        let mut depth = match self.variant {
            Variant::Deepening => self.stride.min(self.job.depth),
            Variant::Negamax | Variant::Pvs => self.job.depth,
        };
        loop {
            (searcher.tally, searcher.has_horizon) = (Tally::default(), false);
            let visit = Visit {
                node: root,
                origin: None,
                depth,
                window: Window::FULL,
                pass: Pass::Usual,
            };
            let (value, action) = self
                .control
                .unless_failed(searcher.negamax(&visit, &mut ranking))?;
            iterations.push(Iteration {
                depth,
                action,
                value: signed(root, value),
                tally: searcher.tally,
            });
            if depth == self.job.depth || !searcher.has_horizon {
                return Ok(VariantResult {
                    iterations,
                    trace: searcher.trace,
                });
            }
            depth = self.job.depth.min(depth + self.stride);
        }
    }
}

/// From MAX's value to that of the side to move, or back.
fn signed(node: &dyn Engine, value: f64) -> f64 {
    if node.player() == Player::Min {
        0.0 - value
    } else {
        value
    }
}

impl Searcher<'_> {
    /// The node's value to the side to move, and its best action.
    fn negamax(
        &mut self,
        visit: &Visit<'_>,
        ranking: &mut Ranking,
    ) -> Result<(f64, Option<usize>), Stop> {
        let Visit {
            node,
            depth,
            window,
            ..
        } = *visit;
        let index = self.enter(visit)?;
        if depth == 0 || node.actions() == 0 {
            self.has_horizon |= node.actions() > 0;
            self.tally.util_calls += u64::from(node.is_util_call());
            self.tally.other_leaves += u64::from(!node.is_util_call());
            let value = signed(node, node.utility());
            self.leave(
                index,
                visit,
                Returned {
                    value,
                    is_uncounted: !node.is_util_call(),
                    ..Returned::default()
                },
                &[],
            );
            return Ok((value, None));
        }
        self.tally.inner_nodes += 1;
        if ranking.0.is_empty() {
            let order = node.search_order(self.search.job.at_depth(depth), self.search.control)?;
            ranking.0 = order
                .into_iter()
                .map(|action| (action, Ranking::default()))
                .collect();
        }
        if node.player() == Player::Chance {
            return Ok((self.mean(index, visit, ranking)?, None));
        }

        let rules = self.trace.rules;
        let is_pvs = self.search.variant == Variant::Pvs;
        let Window { mut alpha, beta } = window;
        let mut best = f64::NEG_INFINITY;
        let mut values = Vec::new();
        let mut is_cut = false;
        for (action, below) in &mut ranking.0 {
            let mut search = |window, pass| self.child(index, visit, *action, window, pass, below);
            // Next to an infinite or a huge α there is no room for a null window.
            let is_scouted = !values.is_empty() && alpha + 1.0 > alpha && is_pvs;
            let mut value = match is_scouted {
                true => search(
                    Window {
                        alpha,
                        beta: beta.min(alpha + 1.0),
                    },
                    Pass::NullWindow,
                )?,
                false => search(Window { alpha, beta }, Pass::Usual)?,
            };
            if is_scouted && value > alpha && !ties(value, alpha) && !rules.passes(value, beta) {
                value = search(Window { alpha, beta }, Pass::Again)?;
            }
            best = best.max(value);
            values.push(value);
            is_cut = rules.passes(best, beta);
            if is_cut {
                break;
            }
            alpha = alpha.max(best);
        }

        let chosen = first_best(Player::Max, &values).map(|place| ranking.0[place].0);
        let untried = &ranking.0[values.len()..];
        self.tally.cuts += u64::from(!untried.is_empty());
        let window = (!is_cut).then_some(Window { alpha, beta });
        self.leave(
            index,
            visit,
            Returned {
                value: best,
                window,
                ..Returned::default()
            },
            untried,
        );
        if self.search.variant == Variant::Deepening {
            rank(ranking, &values, chosen);
        }
        Ok((best, chosen))
    }

    fn mean(
        &mut self,
        index: usize,
        visit: &Visit<'_>,
        ranking: &mut Ranking,
    ) -> Result<f64, Stop> {
        let equal_share = 1.0 / ranking.0.len() as f64;
        let mut value = 0.0;
        for (action, below) in &mut ranking.0 {
            let own = self.child(index, visit, *action, Window::FULL, Pass::Usual, below)?;
            let share = visit.node.probability(*action).unwrap_or(equal_share);
            // What never happens counts for nothing, even if it is infinite.
            value += if share > 0.0 { share * own } else { 0.0 };
        }
        if value.is_nan() {
            return Err(Stop::NoMean);
        }
        self.leave(
            index,
            visit,
            Returned {
                value,
                ..Returned::default()
            },
            &[],
        );
        Ok(value)
    }

    /// The value of `action` to the side that takes it. `window` is that side's too.
    fn child(
        &mut self,
        index: usize,
        parent: &Visit<'_>,
        action: usize,
        window: Window,
        pass: Pass,
        ranking: &mut Ranking,
    ) -> Result<f64, Stop> {
        let node = parent.node.child(action);
        let changes_side = (node.player() == Player::Min) != (parent.node.player() == Player::Min);
        let visit = Visit {
            node: &*node,
            origin: Some((parent.node, action, index)),
            depth: parent.depth - 1,
            window: if changes_side {
                window.negated()
            } else {
                window
            },
            pass,
        };
        let (value, _) = match self.search.variant {
            Variant::Deepening => self.negamax(&visit, ranking)?,
            Variant::Negamax | Variant::Pvs => self.negamax(&visit, &mut Ranking::default())?,
        };
        Ok(if changes_side { 0.0 - value } else { value })
    }

    fn label(&self, label: Label, node: &dyn Engine) -> Label {
        let is_negamax = self.search.variant.style().is_negamax();
        Label {
            is_shown_negated: is_negamax && node.player() == Player::Min,
            ..label
        }
    }

    /// Returns the call's index.
    fn enter(&mut self, visit: &Visit<'_>) -> Result<usize, Stop> {
        if self.nodes == self.search.most_nodes {
            return Err(Stop::Abandoned);
        } else if self.nodes.is_multiple_of(256) {
            self.search.control.advance("positions", self.nodes, None)?;
        }
        self.nodes += 1;
        let index = self.trace.calls.len();
        if self.search.is_recorded {
            let label = match visit.origin {
                Some((parent, action, _)) => Label::of_move(parent, action, visit.depth).0,
                None => Label::of_node(visit.node, visit.depth),
            };
            self.trace.calls.push(Call {
                parent: visit.origin.map(|(.., parent)| parent),
                label: Label {
                    pass: visit.pass,
                    ..self.label(label, visit.node)
                },
                depth: Some(visit.depth),
                window: Some(visit.window),
                is_negated: visit.node.player() == Player::Min,
                ..Call::default()
            });
        }
        Ok(index)
    }

    fn leave(
        &mut self,
        index: usize,
        visit: &Visit<'_>,
        returned: Returned,
        untried: &[(usize, Ranking)],
    ) {
        if self.search.is_recorded {
            let labels = untried.iter().map(|&(action, _)| {
                let (label, child) = Label::of_move(visit.node, action, visit.depth - 1);
                self.label(label, &*child)
            });
            self.trace.calls[index].untried = Some(labels.collect());
            self.trace.calls[index].returned = Some(returned);
        }
    }
}

/// Puts the `chosen` action first, and the others that have `values` after it, from the best down. The untried stay last.
fn rank(ranking: &mut Ranking, values: &[f64], chosen: Option<usize>) {
    let mut valued: Vec<_> = ranking.0.drain(..values.len()).zip(values).collect();
    valued.order_by(|((one, _), ones), ((other, _), others)| {
        let is_chosen = |&action| Some(action) == chosen;
        is_chosen(other)
            .cmp(&is_chosen(one))
            .then(others.total_cmp(ones))
    });
    ranking
        .0
        .splice(0..0, valued.into_iter().map(|(own, _)| own));
}
