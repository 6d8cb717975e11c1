//! The tree as far as the search has come at one of the debugger's stops.

use super::recorder::{Recorder, View, describe, note_standings};
use super::{Event, Station};
use crate::control::{Control, Stop};
use crate::report::{Node, NodeKind, Status};
use crate::search::plain::{Flow, Frame, Observer, Searched};
use crate::search::{Engine, Job};

/// Finished subtrees lose their lower levels, as far as it takes to come down to `most_nodes`.
pub fn progress(
    root: &dyn Engine,
    job: Job,
    station: &Station,
    most_nodes: usize,
    control: &Control,
) -> Result<Node, Stop> {
    let view = View {
        most_nodes,
        ..View::default()
    };
    let mut follower = Follower {
        root,
        job,
        station,
        view: &view,
        control,
        open: Vec::new(),
        beside: None,
        current: None,
    };
    match root.observe(job, &mut follower, control) {
        Ok(_) | Err(Stop::Abandoned) => {}
        Err(stop) => return Err(stop),
    }
    let mut tree = follower.unwind()?;
    let mut levels = tree.levels();
    while levels > 0 && tree.size() > most_nodes {
        levels -= 1;
        cut_back(&mut tree, levels);
    }
    Ok(tree)
}

fn cut_back(node: &mut Node, levels: usize) {
    match node.status {
        Status::Open => node
            .children
            .iter_mut()
            .for_each(|child| cut_back(child, levels)),
        _ => node.truncate(levels.max(node.is_current.into())),
    }
}

/// A node on the way to the stop.
struct Open {
    engine: Box<dyn Engine>,
    frame: Frame,
    node: Node,
}

struct Follower<'a> {
    root: &'a dyn Engine,
    job: Job,
    station: &'a Station,
    view: &'a View,
    control: &'a Control,
    open: Vec<Open>,
    /// A subtree that ends by the stop is being recorded: its recorder, its root, and whether that is the stop's.
    beside: Option<(Recorder<'a>, Node, bool)>,
    /// The stop's node, if the search is leaving it.
    current: Option<Node>,
}

impl Follower<'_> {
    /// Closes the open nodes, the innermost first.
    fn unwind(self) -> Result<Node, Stop> {
        let mut below = self.current;
        for Open {
            engine,
            frame,
            mut node,
        } in self.open.into_iter().rev()
        {
            let is_root = frame.depth == self.job.depth;
            note_standings(
                &mut node.children,
                engine.player(),
                frame,
                self.job.rules,
                is_root,
            );
            if let Some(standing) = node.children.last().and_then(|child| child.parent_standing) {
                node.value = standing.best;
                node.window = standing.window;
            }
            node.is_current = below.is_none();
            node.children.extend(below);
            for action in engine
                .search_order(self.job.at_depth(frame.depth), self.control)?
                .split_off(node.children.len())
            {
                let child = describe(
                    &*engine.child(action),
                    Some((&*engine, action)),
                    frame.depth - 1,
                );
                node.children.push(Node {
                    status: Status::Waiting,
                    ..child
                });
            }
            below = Some(node);
        }
        below.ok_or(Stop::Abandoned)
    }
}

impl Observer<()> for Follower<'_> {
    fn enter(&mut self, _: &(), action: usize, frame: Frame) -> Result<Flow, Stop> {
        if let Some((recorder, ..)) = &mut self.beside {
            return recorder.enter(&(), action, frame);
        }
        let parent = self.open.last().map(|open| &*open.engine);
        let engine = parent.map_or_else(|| self.root.duplicate(), |parent| parent.child(action));
        let node = describe(&*engine, parent.map(|parent| (parent, action)), frame.depth);
        let plies = self.open.len();
        let is_on_the_way = plies == 0 || self.station.path[plies - 1] == action;
        let is_stop = is_on_the_way && plies == self.station.path.len();
        let is_entering = matches!(self.station.event, Event::Enter { .. });
        if !is_on_the_way || (is_stop && !is_entering) {
            let mut recorder = Recorder::new(engine, self.job, self.view, self.control);
            let flow = recorder.enter(&(), action, frame);
            self.beside = Some((recorder, node, is_stop));
            return flow;
        }
        let window = frame
            .prunes
            .then_some((frame.window.alpha, frame.window.beta));
        self.open.push(Open {
            engine,
            frame,
            node: Node {
                status: Status::Open,
                window,
                ..node
            },
        });
        if is_stop {
            Err(Stop::Abandoned)
        } else {
            Ok(Flow::Descend)
        }
    }

    fn leave(&mut self, _: &(), frame: Frame, result: Searched) -> Result<(), Stop> {
        let Some((mut recorder, labels, is_stop)) = self.beside.take() else {
            return Err(Stop::Abandoned);
        };
        let left = recorder.leave(&(), frame, result);
        let Some(recording) = recorder.recording.take() else {
            self.beside = Some((recorder, labels, is_stop));
            return left;
        };
        let Node {
            action,
            probability,
            is_unnamed,
            ..
        } = labels;
        let mut node = Node {
            action,
            probability,
            is_unnamed,
            is_current: is_stop,
            ..recording.tree
        };
        // Which line is the best is known only at the end.
        let mut marked = Some(&mut node).filter(|_| !self.open.is_empty());
        while let Some(own) = marked {
            own.is_principal = false;
            marked = own.children.iter_mut().find(|child| child.is_principal);
        }
        match self.open.last_mut() {
            Some(parent) if !is_stop => {
                debug_assert!(parent.node.kind != NodeKind::Leaf);
                parent.node.children.push(node);
                Ok(())
            }
            _ => {
                self.current = Some(node);
                Err(Stop::Abandoned)
            }
        }
    }
}
