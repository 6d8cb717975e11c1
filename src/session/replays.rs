//! Searches of our own that are recorded whole: negamax, principal variation search, iterative deepening and max^n.

use serde::Serialize;

use super::Session;
use super::moving::find_action;
use super::trees::{Grown, find_path};
use crate::framework::{Ability, Entrant, Method};
use crate::lang::help::sentence;
use crate::lang::{Spanned, TreeChoice};
use crate::report::lesson::Style;
use crate::report::{Line, Node, NodeKind, Number, Pass, Report, Status, Table, Tone};
use crate::search::{Algorithm, Engine, Rules, View};
use crate::text::{Fault, counted, quoted};
use crate::trace::{SearchTrace, key_by_action, levels_that_fit, reveal_pruned, subtree};

pub struct Replay {
    pub trace: SearchTrace,
    pub style: Style,
    /// "negamax at 3 plies".
    pub title: String,
    /// For each root, its depth in plies and in words. Max^n has none.
    pub depths: Vec<(usize, String)>,
    pub remarks: Vec<String>,
}

#[derive(Serialize)]
struct MoveFields<'a> {
    action: &'a str,
    values: Vec<Number>,
    best: bool,
}

impl Session {
    /// The search of `entrant`, if it is one of these.
    pub(super) fn record_replay(&self, entrant: &Entrant) -> Result<Option<Replay>, Fault> {
        let (position, context) = (&**self.position()?, self.context());
        if let Some(record) = position.own_search() {
            let (trace, title) = (record.trace(&self.control)?, "max^n".to_owned());
            return Ok(Some(Replay {
                trace,
                style: Style::MaxN,
                title,
                depths: Vec::new(),
                remarks: Vec::new(),
            }));
        }
        let Method::Variant(variant) = entrant.kind.method else {
            return Ok(None);
        };
        let search = self.prepare_with(Algorithm::AlphaBeta, &entrant.options)?;
        let searched = search.run_variant(variant, true, position, &context)?;
        let depths = searched
            .iterations
            .iter()
            .map(|own| (own.depth, search.depth_phrase(own.depth)));
        let reach = if variant.style() == Style::Deepening {
            "to"
        } else {
            "at"
        };
        let remarks = search
            .shortfall()
            .into_iter()
            .chain(search.ignored_by(variant));
        Ok(Some(Replay {
            trace: searched.trace,
            style: variant.style(),
            title: format!(
                "{} {reach} {}",
                variant.title(),
                search.depth_phrase(search.job.depth)
            ),
            depths: depths.collect(),
            remarks: remarks.map(|remark| sentence(&remark)).collect(),
        }))
    }

    /// Keys the nodes of a tree by their actions, and shows a written tree's pruned parts. `actions` lead to `tree` from
    /// the replay's root numbered `root`.
    pub(super) fn complete_tree(
        &self,
        tree: &mut Node,
        replay: &Replay,
        root: usize,
        actions: &[String],
        view: &View,
    ) -> Result<(), Fault> {
        let Some(&(depth, _)) = replay.depths.get(root) else {
            return Ok(());
        };
        if !self.world()?.can(Ability::Names) {
            return Ok(());
        }
        let engine = self.last_search()?.engine;
        let top = actions
            .iter()
            .fold(engine, |engine: Box<dyn Engine>, action| {
                engine.child(
                    engine
                        .action_names()
                        .iter()
                        .position(|own| own == action)
                        .unwrap_or_default(),
                )
            });
        key_by_action(tree, &*top);
        let depth = depth - actions.len();
        let levels = levels_that_fit(
            &*top,
            view.levels.unwrap_or(depth).min(depth),
            view.most_nodes,
        );
        let rules = Rules {
            ordering: replay.trace.rules.ordering,
            ..Rules::default()
        };
        reveal_pruned(tree, &*top, depth, levels, rules, replay.style.is_negamax());
        Ok(())
    }

    /// Iterative deepening gives a tree for each depth, or the deepest one's part that `choice` names.
    pub(super) fn replayed_tree(
        &self,
        replay: &Replay,
        algorithm: String,
        choice: &TreeChoice,
        most_nodes: usize,
    ) -> Result<Grown, Fault> {
        let last = replay.depths.len().saturating_sub(1);
        let is_series = replay.style == Style::Deepening && choice.path.is_empty();
        let mut trees = Vec::new();
        for root in if is_series { 0 } else { last }..=last {
            let path = find_path(&replay.trace, root, None, &choice.path, self.world()?)?;
            let view = View {
                path,
                levels: choice.levels,
                most_nodes,
            };
            let (mut tree, _) = subtree(&replay.trace, root, &view)?.ok_or_else(|| {
                Fault::new("the search never comes to this node: it is pruned")
                    .help("show its parent to see why")
            })?;
            self.complete_tree(
                &mut tree,
                replay,
                root,
                &self.found_actions(&choice.path)?,
                &view,
            )?;
            if is_series {
                (tree.action, tree.pass) = (replay.depths[root].1.clone(), Pass::Iteration);
                (tree.key, tree.turn) = (root, root);
            }
            trees.push(tree);
        }
        let tree = match is_series {
            true => Node {
                kind: NodeKind::Unknown,
                name: Some("each depth".to_owned()),
                calls: trees.iter().map(|tree| tree.calls).sum(),
                children: trees,
                ..Node::default()
            },
            false => trees.swap_remove(0),
        };
        Ok(Grown {
            tree,
            algorithm,
            is_textbook: false,
            style: replay.style,
            caption: sentence_case(&replay.title),
            remarks: replay.remarks.clone(),
        })
    }

    /// `show moves` and `why` in max^n.
    pub(super) fn show_payoffs(&self, asked: Option<&Spanned>) -> Result<Report, Fault> {
        let choice = TreeChoice {
            levels: Some(1),
            ..TreeChoice::default()
        };
        let root = self.grow_tree(&choice, usize::MAX)?.tree;
        let mut table = Table::new().left("action").left("payoffs").left("");
        let mut moves = Vec::new();
        for child in root
            .children
            .iter()
            .filter(|child| child.status != Status::Pruned)
        {
            let (tone, mark) = if child.is_principal {
                (Tone::Good, "best")
            } else {
                (Tone::Plain, "")
            };
            table.row(
                [child.action.clone(), child.value_text(), mark.to_owned()]
                    .map(|text| Line::toned(text, tone)),
            );
            let values = child
                .payoffs
                .as_deref()
                .map(Number::each)
                .unwrap_or_default();
            moves.push(MoveFields {
                action: &child.action,
                values,
                best: child.is_principal,
            });
        }
        let rule = match root.mover {
            Some(mover) => format!(
                "{} takes the first action with the most in place {} of the payoffs",
                root.agent,
                mover + 1
            ),
            None => format!(
                "Nobody chooses among the {}",
                counted(moves.len(), "action")
            ),
        };
        let mut heading = format!("{rule}:");
        if let Some(asked) = asked {
            let names: Vec<String> = root
                .children
                .iter()
                .map(|child| child.action.clone())
                .collect();
            let child = &root.children[find_action(asked, &names, self.world()?)?];
            heading = format!(
                "{} is worth {}. {heading}",
                quoted(&child.action),
                child.value_text()
            );
        }
        Ok(Report::new()
            .prose(heading)
            .table(table)
            .field("moves", moves))
    }
}

fn sentence_case(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}
