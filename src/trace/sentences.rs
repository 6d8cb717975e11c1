//! What a node of a recorded search does, and why, in words.
//!
//! A sentence says only what the recorded numbers show. Where they depart from the textbook's, it says so.

use std::borrow::Cow;

use super::narration::Event;
use super::payoffs;
use super::reading::is_close;
use crate::report::lesson::{Lesson, Style};
use crate::report::{Bound, CutTest, Node, NodeKind, Pass, Status, precise, precise_share};
use crate::search::ties;
use crate::text::counted;

/// α and β.
type Pair = (f64, f64);
const FULL: Pair = (f64::NEG_INFINITY, f64::INFINITY);

/// Where the α and β that a node is given may rightly come from.
#[derive(Clone, Copy)]
pub struct Earned {
    /// The window that the values found above it justify, back to the nearest chance node.
    window: Pair,
    /// Whether a chance node above it has passed down a narrower window than the full one.
    is_through_chance: bool,
    /// Whether values are scaled or shifted on the way up from it, so that `window` says nothing of them.
    is_rescaled: bool,
    /// Whether it is in a search with a null window.
    is_scouting: bool,
}

impl Earned {
    pub fn at_root(lesson: &Lesson) -> Self {
        Self {
            // What lies above a part is not recorded, so its window is taken on trust.
            window: lesson
                .tree
                .window
                .filter(|_| lesson.is_part)
                .unwrap_or(FULL),
            is_through_chance: false,
            is_rescaled: false,
            is_scouting: lesson.is_part && lesson.method.style == Style::Pvs,
        }
    }

    /// For `child`, when `node` has the value `best` so far.
    pub fn below(self, node: &Node, best: Option<f64>, child: &Node) -> Self {
        let is_rescaled = self.is_rescaled || child.used.is_some() || child.is_adjusted;
        let is_scouting = self.is_scouting || child.pass == Pass::NullWindow;
        match node.kind {
            NodeKind::Max | NodeKind::Min => {
                let (alpha, beta) =
                    best.map_or(self.window, |best| narrowed(self.window, node.role(), best));
                let window = if child.is_negated == node.is_negated {
                    (alpha, beta)
                } else {
                    (-beta, -alpha)
                };
                Self {
                    window,
                    is_rescaled,
                    is_scouting,
                    ..self
                }
            }
            _ => Self {
                is_rescaled,
                is_scouting: false,
                window: FULL,
                is_through_chance: node.kind == NodeKind::Chance && child.window != Some(FULL),
            },
        }
    }
}

/// "B (MIN)", or "MIN".
pub fn who(node: &Node) -> String {
    match (node.name.as_ref().or(node.agent_beside_side()), node.kind) {
        (Some(name), NodeKind::Unknown) => name.clone(),
        (Some(name), _) => format!("{name} ({})", node.side()),
        (None, NodeKind::Chance) => "Chance".to_owned(),
        (None, NodeKind::Unknown) => "The node".to_owned(),
        (None, _) => node.side().to_owned(),
    }
}

/// "0.9·2 + 0.1·30", for a chance node that has all its children's values and their probabilities.
pub fn weighted_sum(node: &Node) -> Option<String> {
    const MOST_TERMS: usize = 8;
    let term = |child: &Node| {
        let value = child
            .used
            .or(child.value)
            .filter(|_| child.status != Status::Pruned)?;
        let value = if child.is_negated { 0.0 - value } else { value };
        let factor = if value < 0.0 {
            format!("({})", precise(value))
        } else {
            precise(value)
        };
        Some(format!("{}·{factor}", precise_share(child.probability?)))
    };
    let is_whole = node.kind == NodeKind::Chance
        && node.hidden == 0
        && node.backed_up.is_none()
        && !node.is_adjusted;
    let terms: Vec<String> = node.children.iter().map(term).collect::<Option<_>>()?;
    (is_whole && (1..=MOST_TERMS).contains(&terms.len())).then(|| terms.join(" + "))
}

pub fn window_phrase((alpha, beta): Pair) -> String {
    format!("α = {} and β = {}", precise(alpha), precise(beta))
}

pub fn is_same_window(one: Pair, other: Pair) -> bool {
    ties(one.0, other.0) && ties(one.1, other.1)
}

/// The window that the textbook's node of this kind passes on, once its best value is `best`.
pub fn narrowed((alpha, beta): Pair, kind: NodeKind, best: f64) -> Pair {
    match kind {
        NodeKind::Max => (alpha.max(best), beta),
        _ => (alpha, beta.min(best)),
    }
}

/// What `node` does with the value of `child`. Until then it had the value `best`, and the window `window`.
pub fn update(
    node: &Node,
    child: &Node,
    best: Option<f64>,
    window: Option<Pair>,
) -> (Event, String) {
    if child.payoffs.is_some() {
        return (Event::Update, payoffs::update(node, child));
    }
    let change = match (child.used, child.value) {
        (Some(used), _) => format!(", counted as {}", precise(used)),
        (_, Some(value)) if child.is_negated != node.is_negated => {
            format!(", negated to {}", precise(0.0 - value))
        }
        _ => String::new(),
    };
    let got = format!("{} gets {}{change}", who(node), child.value_text());
    if child
        .parent_after
        .is_some_and(|after| after.is_searched_again)
    {
        let text = match child.pass {
            Pass::NullWindow => format!(
                "{got}. That is above α and makes no cut-off, so it searches the move again."
            ),
            _ => format!("{got}, but will search that move again."),
        };
        return (Event::Update, text);
    }
    let Some((after, now)) = child
        .parent_after
        .and_then(|after| Some((after, after.best?)))
    else {
        let share = child.probability.map(precise_share);
        let share = share.map(|share| format!(", which has the probability {share}"));
        return (
            Event::Update,
            format!("{got}{}.", share.unwrap_or_default()),
        );
    };
    let is_better = best.is_none_or(|best| !ties(best, now));
    let got = match is_better {
        true => format!("{got}, its best so far"),
        false => format!("{got}, and keeps {}", precise(now)),
    };
    if let Some(test) = after.cut_test.filter(|test| test.passes && after.goes_on) {
        return (
            Event::Update,
            format!("{got}. It goes on, although {test:#}."),
        );
    }
    let (Some(before), Some(passed)) = (window, after.window) else {
        return (Event::Update, format!("{got}."));
    };
    let textbook = narrowed(before, node.role(), now);
    let (verb, letter, old) = match node.role() {
        NodeKind::Max => ("raises", "α", before.0),
        _ => ("lowers", "β", before.1),
    };
    let text = match (
        is_same_window(passed, before),
        is_same_window(passed, textbook),
    ) {
        (false, true) if is_better => {
            let text = format!("{got}, and {verb} {letter} to {}.", precise(now));
            return (Event::Narrow, text);
        }
        (true, true) => format!("{got}."),
        (true, false) if !is_better => format!("{got}."),
        (true, false) => format!("{got}, but {letter} stays at {}.", precise(old)),
        (false, _) => format!("{got}. Then its window is {}.", window_phrase(passed)),
    };
    (Event::Update, text)
}

/// How an inner node ends.
pub fn ending(node: &Node, untried: usize, earned: Earned) -> (Event, String) {
    if node.payoffs.is_some() && node.hidden == 0 {
        return (Event::Return, payoffs::ending(node));
    }
    let who = who(node);
    let returns = format!("returns {}", result(node));
    let prunes = match untried {
        0 if node.hidden > 0 => "the rest".to_owned(),
        0 => "any children that are left".to_owned(),
        _ => counted(untried, "child"),
    };
    let (event, text) = match (&node.status, node.cut_test) {
        (Status::Open, _) => (Event::Return, format!("{who} never returns.")),
        (Status::Hit(first), _) => {
            let value = node.value.map(precise).unwrap_or_default();
            let origin = match first.is_empty() {
                true => String::new(),
                false => format!(", where {} had put it", first.join(" ")),
            };
            let text = format!("{who} returns {value} from the transposition table{origin}.");
            (Event::Return, text)
        }
        (Status::Cut(test), _) => {
            let why = reason_to_cut(node, *test, earned);
            let text = format!("{who} stops, as {test:#}{why}. It prunes {prunes}, and {returns}.");
            (Event::Cut, text)
        }
        (Status::StoppedEarly, test) => {
            let although = test.map(|test| format!(", although {test:#}"));
            let although = although.unwrap_or_default();
            let text = format!("{who} stops early{although}. It skips {prunes}, and {returns}.");
            (Event::Cut, text)
        }
        (_, Some(test)) if test.passes => {
            let text =
                format!("{who} finds {test:#}, but has no child left to prune. It {returns}.");
            (Event::LateCut, text)
        }
        _ => (Event::Return, format!("{who} {returns}.")),
    };
    let unseen = match node.hidden {
        _ if node.is_abridged => " Calls below it were left out of the recording.",
        0 => "",
        _ if node.children.is_empty() => " Its children are not drawn.",
        _ => " Some of its children are not drawn.",
    };
    (event, text + unseen)
}

fn reason_to_cut(node: &Node, test: CutTest, earned: Earned) -> &'static str {
    let is_at_least = |high: f64, low: f64| high >= low || is_close(high, low);
    let (alpha, beta) = earned.window;
    let is_earned = match node.role() {
        NodeKind::Max => is_at_least(test.value, beta),
        _ => is_at_least(alpha, test.value),
    };
    match node.kind {
        NodeKind::Chance => ": the other children cannot bring its mean into the window",
        _ if test.value.is_infinite() => ": no other child could be better",
        _ if earned.is_rescaled => "",
        NodeKind::Max if is_earned => ": MIN already has a move that is at least as good",
        NodeKind::Min if is_earned => ": MAX already has a move that is at least as good",
        _ if earned.is_scouting => ": that answers the null window's question",
        _ if earned.is_through_chance => "; that bound came down through a chance node",
        NodeKind::Max => "; that β is no value that MIN has found",
        _ => "; that α is no value that MAX has found",
    }
}

/// The value that a node returns, how it came from the children's, and what it means.
fn result(node: &Node) -> String {
    let Some(value) = node.value else {
        return node.short_value().unwrap_or("no value".to_owned());
    };
    let is_clamp = |own: f64| {
        let clamped = node.window.map(|(alpha, beta)| own.max(alpha).min(beta));
        clamped.is_some_and(|clamped| ties(clamped, value))
    };
    let is_mean =
        node.kind == NodeKind::Chance && node.status == Status::Searched && !node.is_abridged;
    let value = precise(value);
    let origin = match node.backed_up {
        None if node.is_adjusted => format!("{value}, after scaling or shifting its value"),
        Some(own) if node.is_adjusted => format!(
            "{value}, where its children's values, scaled or shifted, give {}",
            precise(own)
        ),
        None if is_mean => match weighted_sum(node) {
            Some(sum) => {
                format!("its children's values weighted by their probabilities, {sum} = {value}")
            }
            None if node
                .children
                .iter()
                .any(|child| child.probability.is_some()) =>
            {
                format!("its children's values weighted by their probabilities, {value}")
            }
            None => format!("its children's mean, {value}"),
        },
        None => value,
        Some(own)
            if is_mean
                && node
                    .children
                    .iter()
                    .all(|child| child.probability.is_none()) =>
        {
            format!(
                "{value}; with equally likely children, the mean would be {}",
                precise(own)
            )
        }
        Some(own) if is_mean => {
            format!("{value}, although its children's mean is {}", precise(own))
        }
        Some(own) if is_clamp(own) => {
            format!("{value}, which is {} clamped into its window", precise(own))
        }
        Some(own) => format!("{value}, although its best child gave {}", precise(own)),
    };
    let meaning = match node.bound {
        Bound::AtLeast => "; its true value is that or more",
        Bound::AtMost => "; its true value is that or less",
        Bound::Unproven => "; the calls below it do not prove that value",
        Bound::Exact | Bound::Estimate => "",
    };
    let stray = node.stray_action.as_ref();
    let stray = stray
        .map(|action| format!(". The move that it returns, {action}, is none that it searched"));
    origin + meaning + &stray.unwrap_or_default()
}

pub fn conclusion(root: &Node, is_part: bool) -> String {
    if root.status == Status::Open {
        return "The recording ends before the search does.".to_owned();
    }
    let text = |root: &Node| {
        Some(root.value_text())
            .filter(|text| !text.is_empty())
            .unwrap_or("no value".to_owned())
    };
    if is_part {
        return format!(
            "This part of the search ends, and gives {} to the node above.",
            text(root)
        );
    } else if root.payoffs.is_some() {
        return payoffs::conclusion(root);
    }
    let to_max = if root.is_negated { " to MAX" } else { "" };
    let mut root = Cow::Borrowed(root);
    if root.is_negated || root.children.iter().any(|child| child.is_negated) {
        root.to_mut().negate();
    }
    let value = text(&root) + to_max;
    let chosen = root.children.iter().find(|child| child.is_principal);
    let chosen = chosen.filter(|child| !child.action.is_empty());
    let is_proven = root.bound == Bound::Exact && root.value.is_some();
    let action = chosen.map(|child| {
        // A move whose value is only a bound on the wrong side may be worse than it seems.
        let wrong_side = match root.kind {
            NodeKind::Max => Bound::AtMost,
            _ => Bound::AtLeast,
        };
        let is_best = is_proven
            && ![wrong_side, Bound::Unproven].contains(&child.bound)
            && (child.used.or(child.value))
                .zip(root.value)
                .is_some_and(|(own, best)| is_close(own, best));
        let role = if is_best { "best" } else { "chosen" };
        let number = match child.is_unnamed {
            true => format!(", its child number {}", &child.action[1..]),
            false => String::new(),
        };
        format!(", and the {role} action is {}{number}", child.action)
    });
    let calls = root
        .calls
        .map(|calls| format!(" after {}", counted(calls, "util call")));
    format!(
        "The search ends{}. The root {} {value}{}.",
        calls.unwrap_or_default(),
        if is_proven { "is worth" } else { "returns" },
        action.unwrap_or_default()
    )
}
