//! Records a part of the plain search as a tree, in bounded memory.

use super::inequality;
use crate::control::{Control, Stop};
use crate::report::{Bound, Node, NodeKind, Standing, Status};
use crate::search::job::first_best;
use crate::search::plain::{Flow, Fold, Frame, Observer, Searched};
use crate::search::{Engine, Job, Player, Resources, Rules, Tally};

/// Which part of a tree to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The actions from the root to the node shown.
    pub path: Vec<usize>,
    /// How many levels to show below it; `None` for as many as fit.
    pub levels: Option<usize>,
    /// Deeper levels are left out whole rather than show more nodes than this. One level is always shown.
    pub most_nodes: usize,
}

pub struct Recording {
    pub tree: Node,
    /// The work at and below the node shown.
    pub tally: Tally,
}

/// A node on the way from the root to where the search is.
enum Open {
    /// Above the node shown, and leading to it.
    Ancestor(Box<dyn Engine>),
    Shown(Box<dyn Engine>, Box<Node>),
    Hidden,
}

pub struct Recorder<'a> {
    root: Box<dyn Engine>,
    job: Job,
    control: &'a Control,
    view: &'a View,
    open: Vec<Open>,
    /// The number of nodes on each level that is still being recorded.
    level_sizes: Vec<usize>,
    levels: usize,
    pub(super) recording: Option<Recording>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(
        root: Box<dyn Engine>,
        job: Job,
        view: &'a View,
        control: &'a Control,
    ) -> Self {
        let levels = view.levels.unwrap_or(job.depth);
        Self {
            control,
            root,
            job,
            view,
            open: Vec::new(),
            level_sizes: vec![1],
            levels,
            recording: None,
        }
    }

    /// Replays the search; `transposing` gives it a table. `None` if it never came to the node.
    pub fn record(
        root: &'a dyn Engine,
        job: Job,
        view: &'a View,
        transposing: bool,
        resources: Resources<'a>,
    ) -> Result<Option<Recording>, Stop> {
        let mut recorder = Self::new(root.duplicate(), job, view, resources.control);
        let ended = match transposing {
            true => root.transpose(job, &mut recorder, resources),
            false => root.observe(job, &mut recorder, resources.control),
        };
        match ended {
            Ok(_) | Err(Stop::Abandoned) => Ok(recorder.recording),
            Err(stop) => Err(stop),
        }
    }

    /// The node just entered was answered from the table, where the actions `first` had put it.
    pub(super) fn mark_hit(&mut self, first: &[u32], bound: Bound) {
        let Some(Open::Shown(_, node)) = self.open.last_mut() else {
            return;
        };
        let mut reached: Option<Box<dyn Engine>> = None;
        let name = |&action: &u32| {
            let here = reached.as_deref().unwrap_or(&*self.root);
            let name = here.action_name(action as usize);
            reached = Some(here.child(action as usize));
            name
        };
        node.status = Status::Hit(first.iter().map(name).collect());
        node.bound = bound;
    }

    /// Whether the children of a node on `level` fit; if they do not, deeper levels are given up.
    fn admit(&mut self, level: usize, children: usize) -> bool {
        if level < self.levels {
            self.level_sizes
                .resize(self.level_sizes.len().max(level + 2), 0);
            self.level_sizes[level + 1] += children;
            while self.level_sizes.len() > 2
                && self.level_sizes.iter().sum::<usize>() > self.view.most_nodes
            {
                self.level_sizes.pop();
                self.levels = self.level_sizes.len() - 1;
            }
        }
        level < self.levels
    }

    /// A child that the search never came to. Somebody who wrote a tree out wants to see all of it.
    fn pruned(&mut self, parent: &dyn Engine, action: usize, level: usize, depth: usize) -> Node {
        let engine = parent.child(action);
        let mut node = Node {
            status: Status::Pruned,
            ..describe(&*engine, Some((parent, action)), depth)
        };
        if engine.node_name().is_some() {
            if node.kind == NodeKind::Leaf {
                node.value = Some(engine.utility());
            } else if self.admit(level, engine.actions()) {
                let order = self.job.rules.tie_order(engine.actions());
                let child = |action| self.pruned(&*engine, action, level + 1, depth - 1);
                node.children = order.map(child).collect();
            } else {
                node.hidden = engine.actions();
            }
        }
        node
    }

    fn finish(
        &mut self,
        engine: &dyn Engine,
        mut node: Node,
        frame: Frame,
        result: Searched,
    ) -> Result<Node, Stop> {
        let level = self.open.len() - self.view.path.len();
        node.value = Some(result.value);
        node.calls = Some(result.tally.util_calls);
        if node.kind == NodeKind::Leaf || matches!(node.status, Status::Hit(_)) {
            return Ok(node);
        }
        node.bound = frame.bound(self.job.rules, engine.player(), result);
        note_standings(
            &mut node.children,
            engine.player(),
            frame,
            self.job.rules,
            frame.depth == self.job.depth,
        );
        let searched = node.children.len() + node.hidden;
        if searched < engine.actions() {
            node.status = Status::Cut(inequality(
                engine.player(),
                result.unclamped,
                frame,
                self.job.rules,
            ));
        }
        if level >= self.levels {
            node.hidden = engine.actions() - node.children.len();
        } else if searched < engine.actions() {
            for action in engine
                .search_order(self.job.at_depth(frame.depth), self.control)?
                .split_off(searched)
            {
                node.children
                    .push(self.pruned(engine, action, level + 1, frame.depth - 1));
            }
        }
        Ok(node)
    }
}

impl Observer<()> for Recorder<'_> {
    fn enter(&mut self, _: &(), action: usize, frame: Frame) -> Result<Flow, Stop> {
        let plies = self.open.len();
        let level = plies.checked_sub(self.view.path.len());
        let parent = match self.open.last_mut() {
            None => None,
            Some(Open::Ancestor(engine)) if self.view.path[plies - 1] == action => Some(&**engine),
            Some(Open::Shown(engine, _)) if level.is_some_and(|level| level <= self.levels) => {
                Some(&**engine)
            }
            Some(parent) => {
                // Hidden children are still counted, which tells whether their parent was cut.
                if let Open::Shown(_, node) = parent {
                    node.hidden += 1;
                }
                self.open.push(Open::Hidden);
                return Ok(Flow::Quietly);
            }
        };
        let engine = parent.map_or_else(|| self.root.duplicate(), |parent| parent.child(action));
        let open = match level {
            None => Open::Ancestor(engine),
            Some(level) => {
                let mut node =
                    describe(&*engine, parent.map(|parent| (parent, action)), frame.depth);
                if node.kind != NodeKind::Leaf {
                    node.window = frame
                        .prunes
                        .then_some((frame.window.alpha, frame.window.beta));
                    self.admit(level, engine.actions());
                }
                Open::Shown(engine, Box::new(node))
            }
        };
        self.open.push(open);
        Ok(Flow::Descend)
    }

    fn leave(&mut self, _: &(), frame: Frame, result: Searched) -> Result<(), Stop> {
        let (engine, node) = match self.open.pop() {
            Some(Open::Shown(engine, node)) => (engine, *node),
            Some(Open::Ancestor(_)) => return Err(Stop::Abandoned),
            Some(Open::Hidden) | None => return Ok(()),
        };
        let mut node = self.finish(&*engine, node, frame, result)?;
        if let Some(Open::Shown(_, parent)) = self.open.last_mut() {
            parent.children.push(node);
            return Ok(());
        }
        node.truncate(self.levels);
        mark_principal_variation(&mut node);
        self.recording = Some(Recording {
            tree: node,
            tally: result.tally,
        });
        Err(Stop::Abandoned)
    }
}

/// Tells each of the searched `children` where its parent stood once it had returned.
pub(super) fn note_standings(
    children: &mut [Node],
    player: Player,
    frame: Frame,
    rules: Rules,
    is_root: bool,
) {
    let mut fold = Fold::new(player, frame, rules, is_root);
    let mut window = frame.window;
    for child in children {
        // A node that cuts leaves its window as it was.
        if !fold.absorb(child.value.unwrap_or_default(), || None) && player != Player::Chance {
            window = fold.below.window;
        }
        child.parent_standing = Some(Standing {
            best: (player != Player::Chance).then(|| fold.value()),
            window: frame.prunes.then_some((window.alpha, window.beta)),
        });
    }
}

/// What can be said of a node before it is searched.
pub(super) fn describe(
    engine: &dyn Engine,
    way: Option<(&dyn Engine, usize)>,
    depth: usize,
) -> Node {
    let is_leaf = depth == 0 || engine.actions() == 0;
    let action = way
        .map(|(parent, action)| parent.action_name(action))
        .unwrap_or_default();
    let is_number = action
        .strip_prefix('a')
        .is_some_and(|digits| digits.parse::<u32>().is_ok());
    Node {
        is_unnamed: is_number && engine.node_name().is_some(),
        action,
        probability: way.and_then(|(parent, action)| parent.probability(action)),
        name: engine.node_name().filter(|name| !name.is_empty()),
        agent: if is_leaf {
            String::new()
        } else {
            engine.agent_name()
        },
        kind: if is_leaf {
            NodeKind::Leaf
        } else {
            engine.player().into()
        },
        ..Node::default()
    }
}

/// The line ends at a chance node, where no one child is the best.
fn mark_principal_variation(mut node: &mut Node) {
    loop {
        node.is_principal = true;
        let player = match node.kind {
            NodeKind::Max => Player::Max,
            NodeKind::Min => Player::Min,
            NodeKind::Chance | NodeKind::Leaf => return,
        };
        let searched = node
            .children
            .iter()
            .take_while(|child| child.status != Status::Pruned);
        let values: Vec<f64> = searched.filter_map(|child| child.value).collect();
        let Some(best) = first_best(player, &values) else {
            return;
        };
        node = &mut node.children[best];
    }
}
