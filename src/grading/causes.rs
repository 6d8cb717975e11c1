//! What may make a program's answers differ from the right ones.

use std::fmt;

use super::mistakes::{self, Limits, Mistake, Solved};
use super::{Answer, Case};
use crate::options::conventions::{
    CHANCE_PRUNING, CUT, ChancePruning, Cut, DEPTH_UNIT, DepthUnit, ORDER, RETURNS, ROOT_ALPHA,
    Returns, RootAlpha,
};
use crate::options::{Param, Value, Values};
use crate::report::Fields;
use crate::worlds::vacuum::{Action, Conventions};

pub type Order = [Action; 6];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Convention(&'static Param, &'static str),
    Order(Order),
    Mistake(Mistake),
}

impl Cause {
    /// The setting that reproduces it, and its value.
    pub fn setting(self) -> Option<(&'static Param, Value)> {
        match self {
            Self::Convention(param, word) => Some((param, Value::word(word))),
            Self::Order(order) => Some((
                &ORDER.param,
                Value::Words(order.map(|action| action.name().to_owned()).into()),
            )),
            Self::Mistake(_) => None,
        }
    }

    pub fn mistake(self) -> Option<Mistake> {
        if let Self::Mistake(mistake) = self {
            Some(mistake)
        } else {
            None
        }
    }

    /// Whether one program cannot have both.
    pub fn excludes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Convention(one, _), Self::Convention(other, _)) => one == other,
            (Self::Order(_), Self::Order(_)) => true,
            _ => self == other,
        }
    }

    /// For the student. `settings` are the exercise's own.
    pub fn advice(self, settings: &Values) -> String {
        match (self, self.setting()) {
            (Self::Mistake(mistake), _) => mistake.advice().to_owned(),
            (Self::Convention(param, word), _) => format!(
                "{} The exercise has `{} {}`.",
                behaviour(param.name, word),
                param.name,
                settings.text(param)
            ),
            _ => {
                let own = Conventions::of(settings).order.map(Action::name).join(" ");
                format!(
                    "It tries the actions in another order than `{own}`, which changes the ties and what is pruned."
                )
            }
        }
    }
}

/// What a program that follows a convention does.
fn behaviour(convention: &str, word: &str) -> &'static str {
    match (convention, word) {
        ("blocked", "skip") => "A move into a wall is left out.",
        ("blocked", "stay") => "A move into a wall is searched, and stays put.",
        ("blocked", _) => "The first move into a wall is searched in the place of `stop`.",
        ("idle-suck", "allow") => "`suck` is searched on a clean cell too.",
        ("idle-suck", _) => "`suck` is searched only on dirt.",
        ("clean-ends", "on") => "The search ends where the board is clean.",
        ("clean-ends", _) => "The search goes on where the board is clean.",
        ("count-collisions", "on") => "A collision counts as a util call.",
        ("count-collisions", _) => "A collision does not count as a util call.",
        ("depth-unit", "plies") => "The depth counts single actions.",
        ("depth-unit", _) => "The depth counts rounds, of one action by every agent.",
        ("cut", "weak") => "It prunes at `>=` and `<=`.",
        ("cut", _) => "It prunes only at `>` and `<`.",
        ("chance-pruning", "reset") => {
            "Each child of a chance node is pruned within a fresh window."
        }
        ("chance-pruning", "none") => "Nothing is pruned below a chance node.",
        ("chance-pruning", _) => {
            "A chance node passes its own alpha and beta on, which can make its mean wrong."
        }
        ("root-alpha", "carry") => {
            "The root passes its best value so far to the next child, as alpha."
        }
        ("root-alpha", _) => "The root gives each child a fresh alpha.",
        ("returns", "soft") => "A node returns the best value that it saw.",
        _ => "A node returns alpha or beta, and not the best value that it saw.",
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.mistake(), self.setting()) {
            (_, Some((param, value))) => write!(f, "{}={value}", param.name),
            (mistake, None) => f.write_str(mistake.map_or("", Mistake::name)),
        }
    }
}

/// All that decides a program's answers.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    pub moves: Conventions,
    pub cut: Cut,
    pub chance_pruning: ChancePruning,
    pub root_alpha: RootAlpha,
    pub depth_unit: DepthUnit,
    pub returns: Returns,
    /// One bit each.
    mistakes: u32,
}

impl Habits {
    fn of(settings: &Values) -> Self {
        Self {
            moves: Conventions::of(settings),
            cut: settings.get(&CUT),
            chance_pruning: settings.get(&CHANCE_PRUNING),
            root_alpha: settings.get(&ROOT_ALPHA),
            depth_unit: settings.get(&DEPTH_UNIT),
            returns: settings.get(&RETURNS),
            mistakes: 0,
        }
    }

    pub fn has(&self, mistake: Mistake) -> bool {
        self.mistakes & 1 << mistake as u32 != 0
    }
}

/// A program that differs from the right one by these causes, and by nothing else.
#[derive(Clone, Debug)]
pub struct Hypothesis {
    pub causes: Vec<Cause>,
    pub habits: Habits,
}

impl Hypothesis {
    pub fn new(settings: &Values, causes: &[Cause]) -> Self {
        let (conventions, others): (Vec<Cause>, Vec<Cause>) = causes
            .iter()
            .partition(|cause| matches!(cause, Cause::Convention(..)));
        let settings = settings.clone().overlaid(
            &conventions
                .iter()
                .filter_map(|cause| cause.setting())
                .collect(),
        );
        others.into_iter().fold(
            Self {
                causes: conventions,
                habits: Habits::of(&settings),
            },
            |hypothesis, cause| hypothesis.and(cause),
        )
    }

    /// With an order or a mistake more.
    pub(super) fn and(&self, cause: Cause) -> Self {
        let mut habits = self.habits;
        match cause {
            Cause::Order(order) => habits.moves.order = order,
            Cause::Mistake(mistake) => habits.mistakes |= 1 << mistake as u32,
            Cause::Convention(..) => unreachable!("conventions come from settings"),
        }
        Self {
            causes: [&self.causes[..], &[cause]].concat(),
            habits,
        }
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        self.causes
            .iter()
            .filter_map(|cause| cause.mistake())
            .collect()
    }

    pub fn conventions(&self) -> Fields {
        self.causes
            .iter()
            .filter_map(|cause| cause.setting())
            .map(|(param, value)| (param.name.to_owned(), value.to_json()))
            .collect()
    }

    pub fn solve_within(&self, case: &Case, nodes: u64, util_calls: u64) -> Option<Solved> {
        mistakes::solve(
            &self.habits,
            &case.board,
            case.algorithm,
            case.depth,
            Limits { nodes, util_calls },
        )
    }

    pub fn solve(&self, case: &Case, most_nodes: u64) -> Option<Solved> {
        self.solve_within(case, most_nodes, u64::MAX)
    }

    /// The search of a program that says it made `util_calls`; `None` if this one makes more.
    pub fn solve_like(&self, case: &Case, util_calls: u64) -> Option<Solved> {
        // More than a program in Python visits in a long run.
        const MOST_NODES: u64 = 100_000_000;
        self.solve_within(case, MOST_NODES, util_calls)
    }

    pub fn gives(&self, case: &Case, answer: &Answer) -> bool {
        self.solve_like(case, answer.util_calls)
            .is_some_and(|solved| solved.answer.agrees_with(answer))
    }
}
