//! A search tree, as far as it is shown.

use std::fmt;
use std::sync::Arc;

use super::round::Score;
use super::{Picture, Tone, decimals, payoffs_text, precise, short};
use crate::sorting::SharedSort;
use crate::text::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum NodeKind {
    Max,
    Min,
    Chance,
    #[default]
    Leaf,
    /// An inner node whose side was not recorded.
    Unknown,
}

impl NodeKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Max => "MAX",
            Self::Min => "MIN",
            Self::Chance => "chance",
            Self::Leaf => "leaf",
            Self::Unknown => "node",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Max => Tone::Max,
            Self::Min => Tone::Min,
            Self::Chance => Tone::Chance,
            Self::Leaf | Self::Unknown => Tone::Plain,
        }
    }
}

/// How a node's number relates to its true value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
    /// A mean of samples.
    Estimate,
    /// The calls below the node do not show that it is any of those.
    Unproven,
}

impl Bound {
    /// That of the negated number.
    pub fn flipped(self) -> Self {
        match self {
            Self::AtLeast => Self::AtMost,
            Self::AtMost => Self::AtLeast,
            other => other,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::Exact => "=",
            Self::AtLeast => "≥",
            Self::AtMost => "≤",
            Self::Estimate => "≈",
            Self::Unproven => "?",
        }
    }
}

/// A value against α or β. It is displayed as the inequality that holds, such as "2 ≤ α 3", or "4 > α 3" if it fails.
/// `{:#}` writes the numbers in full, as figures and worksheets do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CutTest {
    pub value: f64,
    pub limit: f64,
    /// Whether the limit is β, and not α.
    pub is_against_beta: bool,
    /// Whether a tie fails the test.
    pub is_strict: bool,
    pub passes: bool,
}

impl fmt::Display for CutTest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_above = self.passes == self.is_against_beta;
        let excludes_tie = self.passes == self.is_strict;
        let sign = match (is_above, excludes_tie) {
            (true, true) => ">",
            (true, false) => "≥",
            (false, true) => "<",
            (false, false) => "≤",
        };
        let mut numbers = [self.value, self.limit].map(if formatter.alternate() {
            precise
        } else {
            short
        });
        // Rounding must not turn it into "0 < 0".
        for places in 3..=9 {
            if excludes_tie && numbers[0] == numbers[1] {
                numbers = [self.value, self.limit].map(|number| decimals(number, places));
            }
        }
        let letter = if self.is_against_beta { "β" } else { "α" };
        write!(formatter, "{} {sign} {letter} {}", numbers[0], numbers[1])
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Searched,
    /// The search left this node with moves untried, because it passed this test.
    Cut(CutTest),
    /// The search left this node with moves untried, and no cut-off test explains that.
    StoppedEarly,
    Pruned,
    /// A transposition: the position had been searched before, at the end of these actions.
    Hit(Vec<String>),
    /// The search is at this node or below it. Its value is the best so far.
    Open,
    /// The search has not come this far.
    Waiting,
}

/// Which search of its move a node is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pass {
    #[default]
    Usual,
    /// It only asks whether the move beats the best so far.
    NullWindow,
    /// After a null window has said that it does.
    Again,
    /// The root, in one iteration of iterative deepening. Its parent is no node of the game, and only holds them all.
    Iteration,
}

impl Pass {
    pub fn note(self) -> Option<&'static str> {
        match self {
            Self::Usual | Self::Iteration => None,
            Self::NullWindow => Some("null window"),
            Self::Again => Some("re-search"),
        }
    }
}

/// Where a MAX or MIN node stood once one of its children had returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AfterChild {
    /// Its best value so far.
    pub best: Option<f64>,
    /// The window that it went on with, if that was observed.
    pub window: Option<(f64, f64)>,
    /// The test of `best` against its own window.
    pub cut_test: Option<CutTest>,
    /// Whether it searches another child.
    pub goes_on: bool,
    /// Whether it searches the same move again, so that this child's value does not count.
    pub is_searched_again: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Tells it from its siblings, and gives their order in the game.
    pub key: usize,
    /// The action that leads here; empty at the root.
    pub action: String,
    /// The action's probability, where they differ.
    pub probability: Option<f64>,
    /// The node's own name, in a world whose nodes have one.
    pub name: Option<String>,
    /// Who acts here; empty where the kind says it all.
    pub agent: String,
    pub kind: NodeKind,
    pub value: Option<f64>,
    pub bound: Bound,
    /// Whether its numbers are MIN's own, as in negamax, where all others are MAX's.
    pub is_negated: bool,
    pub pass: Pass,
    /// In max^n, these take the place of the value.
    pub payoffs: Option<Arc<[f64]>>,
    /// The place among them of the player to move.
    pub mover: Option<usize>,
    /// Its UCB1 score, while its parent selects.
    pub score: Option<Score>,
    /// The best of its children's values, or their mean, where it returned something else.
    pub backed_up: Option<f64>,
    /// Its value as its parent counts it, where the parent scales or shifts it.
    pub used: Option<f64>,
    /// Whether it scales or shifts its children's best value, or their mean, before returning it.
    pub is_adjusted: bool,
    /// Whether calls below it were left out of a recording.
    pub is_abridged: bool,
    /// The move that it returned, where that is none of those that it searched.
    pub stray_action: Option<String>,
    /// α and β, as it was given them.
    pub window: Option<(f64, f64)>,
    /// α and β of an open node, as it passed them to its latest child.
    pub window_now: Option<(f64, f64)>,
    /// The test of what it had when it returned.
    pub cut_test: Option<CutTest>,
    pub status: Status,
    /// Whether it is on the principal variation.
    pub is_principal: bool,
    /// The util calls at and below this node.
    pub calls: Option<u64>,
    pub visits: Option<u64>,
    /// How many children are not shown.
    pub hidden: usize,
    /// Whether its action is only a number that a written tree was given, such as `a2`.
    pub is_unnamed: bool,
    /// Whether the debugger has stopped here.
    pub is_current: bool,
    pub parent_after: Option<AfterChild>,
    /// Its place in the order in which its siblings were searched.
    pub turn: usize,
    pub picture: Option<Arc<Picture>>,
    /// The position, as a user's program drew it.
    pub position: Option<Arc<str>>,
    /// Where a user's program made the call, such as `agent.py:54`.
    pub source_line: Option<String>,
    pub children: Vec<Node>,
}

impl Node {
    /// It and all below it.
    pub fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// The kind whose rule its numbers follow.
    pub fn role(&self) -> NodeKind {
        match self.kind {
            NodeKind::Min if self.is_negated => NodeKind::Max,
            kind => kind,
        }
    }

    /// "MAX", or "P2" in max^n.
    pub fn side(&self) -> &str {
        if self.mover.is_some() {
            &self.agent
        } else {
            self.kind.label()
        }
    }

    /// Who acts, where that says more than the side.
    pub fn agent_beside_side(&self) -> Option<&String> {
        Some(&self.agent).filter(|agent| !agent.is_empty() && self.mover.is_none())
    }

    /// Whether its children are the iterations of iterative deepening.
    pub fn is_series(&self) -> bool {
        self.children
            .first()
            .is_some_and(|child| child.pass == Pass::Iteration)
    }

    /// Its value or its payoffs, as a student computes with them; empty if it has none.
    pub fn value_text(&self) -> String {
        let payoffs = self.payoffs.as_deref().map(payoffs_text);
        payoffs.or(self.value.map(precise)).unwrap_or_default()
    }

    /// The same, with two decimals at most for a value.
    pub fn short_value(&self) -> Option<String> {
        self.payoffs
            .as_deref()
            .map(payoffs_text)
            .or(self.value.map(short))
    }

    /// "= 3", "≤ -0.25".
    pub fn valuation(&self) -> Option<String> {
        self.short_value().map(|value| match self.status {
            Status::Open => format!("{value} so far"),
            _ => format!("{} {value}", self.bound.sign()),
        })
    }

    /// Turns the numbers of each node that `is_negated` from MAX's into MIN's, or back.
    pub fn negate(&mut self) {
        self.children.iter_mut().for_each(Self::negate);
        if !self.is_negated {
            return;
        }
        // Subtraction leaves no -0.
        let value = |value: &mut Option<f64>| *value = value.map(|own| 0.0 - own);
        let window = |window: &mut Option<(f64, f64)>| {
            *window = window.map(|(alpha, beta)| (0.0 - beta, 0.0 - alpha))
        };
        let test = |test: &mut CutTest| {
            (test.value, test.limit, test.is_against_beta) =
                (0.0 - test.value, 0.0 - test.limit, !test.is_against_beta);
        };
        value(&mut self.value);
        value(&mut self.backed_up);
        window(&mut self.window);
        window(&mut self.window_now);
        self.cut_test.iter_mut().for_each(test);
        if let Status::Cut(own) = &mut self.status {
            test(own);
        }
        self.bound = self.bound.flipped();
        for after in self
            .children
            .iter_mut()
            .filter_map(|child| child.parent_after.as_mut())
        {
            value(&mut after.best);
            window(&mut after.window);
            after.cut_test.iter_mut().for_each(test);
        }
    }

    /// The window as it is now if the node is open, and otherwise as it was given.
    pub fn shown_window(&self) -> Option<(f64, f64)> {
        self.window_now.or(self.window)
    }

    /// "[-∞, 3]".
    pub fn window_text(&self) -> Option<String> {
        self.shown_window()
            .map(|(alpha, beta)| format!("[{}, {}]", short(alpha), short(beta)))
    }

    /// What a figure says of the node, beside its value and its window.
    pub fn remark(&self) -> Option<String> {
        match (&self.status, self.visits) {
            (Status::Cut(test), _) => Some(format!("cut: {test:#}")),
            (Status::StoppedEarly, _) => Some(match self.cut_test {
                Some(test) => format!("stops early, although {test:#}"),
                None => "stops early".to_owned(),
            }),
            (Status::Hit(first), _) if first.is_empty() => Some("hit".to_owned()),
            (Status::Hit(first), _) => Some(format!("hit: {}", first.join(" "))),
            _ if self.is_abridged => Some("abridged".to_owned()),
            (_, visits) => visits.map(|visits| counted(visits, "visit")),
        }
    }

    /// How many levels are shown below this node.
    pub fn levels(&self) -> usize {
        self.children
            .iter()
            .map(|child| 1 + child.levels())
            .max()
            .unwrap_or_default()
    }

    /// Whether some node from this one down has children that are not shown.
    pub fn hides_any(&self) -> bool {
        self.hidden > 0 || self.children.iter().any(Self::hides_any)
    }

    /// Puts every node's children in the game's order. Their `turn` still has the search's.
    pub fn sort_as_given(&mut self) {
        for (turn, child) in self.children.iter_mut().enumerate() {
            child.turn = turn;
            child.sort_as_given();
        }
        self.children.order_by_key(|child| child.key);
    }

    /// Hides everything more than `levels` below this node.
    pub fn truncate(&mut self, levels: usize) {
        match levels.checked_sub(1) {
            Some(below) => self
                .children
                .iter_mut()
                .for_each(|child| child.truncate(below)),
            None => self.hidden += std::mem::take(&mut self.children).len(),
        }
    }
}
