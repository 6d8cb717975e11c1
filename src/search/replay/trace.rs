//! The debugger: the plain search, halted at one of its events.
//!
//! Events are numbered from 0. A leaf is one event, and any other node two: the search comes to it,
//! and leaves it. Each move of the debugger runs the search again, but passes over the finished
//! subtrees beside the last stop, whose results it has kept; so it needs memory for one path only.

use super::inequality;
use crate::control::{Control, Stop};
use crate::report::Bound;
use crate::search::plain::{Flow, Frame, Observer, Searched};
use crate::search::{Engine, Job, Tally, Window};

/// Where to halt next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Where the search comes to the node that these actions lead to from the root, or prunes it.
    Node(Vec<usize>),
    Forward(u64),
    Back(u64),
    /// Where the innermost unfinished node is left.
    Over,
    NextCut,
    NextLeaf,
    /// The leaf that makes this util call, from 1.
    Call(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// With the actions that are to be tried, in their order.
    Enter {
        actions: Vec<String>,
    },
    Leaf {
        value: f64,
        is_util_call: bool,
    },
    Return {
        value: f64,
        bound: Bound,
    },
    Cut {
        value: f64,
        inequality: String,
        pruned: Vec<String>,
    },
}

/// One stop of the debugger.
#[derive(Clone, Debug, PartialEq)]
pub struct Station {
    pub number: u64,
    pub event: Event,
    /// The actions from the root to the node.
    pub path: Vec<usize>,
    /// The window that the node was given; none under min-max.
    pub window: Option<Window>,
    pub util_calls: u64,
    /// Whether the search ends here.
    pub is_last: bool,
}

/// A node on the path, and its finished children.
#[derive(Clone, Default)]
struct Level {
    action: usize,
    finished: Vec<Searched>,
}

#[derive(Clone)]
pub struct Trace {
    pub job: Job,
    pub station: Station,
    levels: Vec<Level>,
}

fn events(tally: Tally) -> u64 {
    tally.nodes() + tally.inner_nodes
}

impl Trace {
    pub fn open(root: &dyn Engine, job: Job, control: &Control) -> Result<Self, Stop> {
        Walker::new(root, job, &[], 0, Wanted::Any, control).run()
    }

    /// The debugger after a move. It goes no further than the first and the last event.
    pub fn moved(&self, goal: &Goal, root: &dyn Engine, control: &Control) -> Result<Self, Stop> {
        let Station {
            number,
            ref event,
            ref path,
            ..
        } = self.station;
        let (earliest, wanted) = match *goal {
            Goal::Node(ref path) => (0, Wanted::Node(path)),
            Goal::Forward(count) => (number.saturating_add(count), Wanted::Any),
            Goal::Back(count) => (number.saturating_sub(count), Wanted::Any),
            Goal::Over if matches!(event, Event::Enter { .. }) => {
                (number + 1, Wanted::Leaving(path.len()))
            }
            Goal::Over => (number + 1, Wanted::Leaving(path.len().saturating_sub(1))),
            Goal::NextCut => (number + 1, Wanted::Cut),
            Goal::NextLeaf => (number + 1, Wanted::Leaf),
            Goal::Call(call) => (0, Wanted::Call(call)),
        };
        Walker::new(root, self.job, &self.levels, earliest, wanted, control).run()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted<'a> {
    Node(&'a [usize]),
    Any,
    Leaf,
    Cut,
    Call(u64),
    /// The end of the node that is so many plies from the root.
    Leaving(usize),
}

/// Follows one run of the search, and halts it at the first wanted event from `earliest` on.
struct Walker<'a> {
    root: &'a dyn Engine,
    job: Job,
    control: &'a Control,
    known: &'a [Level],
    earliest: u64,
    wanted: Wanted<'a>,
    /// The number of the next event.
    next: u64,
    util_calls: u64,
    open: Vec<Level>,
    engines: Vec<Box<dyn Engine>>,
    /// How many of the open levels are those of `known`.
    shared: usize,
    /// Whether the node just entered is being passed over whole.
    skipping: bool,
    station: Option<Station>,
}

impl<'a> Walker<'a> {
    fn new(
        root: &'a dyn Engine,
        job: Job,
        known: &'a [Level],
        earliest: u64,
        wanted: Wanted<'a>,
        control: &'a Control,
    ) -> Self {
        let open = Vec::new();
        let engines = Vec::new();
        Self {
            root,
            job,
            control,
            known,
            earliest,
            wanted,
            next: 0,
            util_calls: 0,
            open,
            engines,
            shared: 0,
            skipping: false,
            station: None,
        }
    }

    fn run(mut self) -> Result<Trace, Stop> {
        let control = self.control;
        let ended = self.root.observe(self.job, &mut self, control);
        match self.station {
            Some(station) => Ok(Trace {
                job: self.job,
                station,
                levels: self.open,
            }),
            None => Err(ended.err().unwrap_or(Stop::Abandoned)),
        }
    }

    fn halt(&mut self, event: Event, frame: Frame) -> Stop {
        self.station = Some(Station {
            number: self.next,
            is_last: self.open.len() == 1 && !matches!(event, Event::Enter { .. }),
            event,
            path: self.open[1..].iter().map(|level| level.action).collect(),
            window: frame.prunes.then_some(frame.window),
            util_calls: self.util_calls,
        });
        Stop::Abandoned
    }

    /// The flow that passes over the next child of the innermost open node, if no stop lies in it.
    fn pass_over(&self, action: usize) -> Option<Flow> {
        let parent = self.open.len().checked_sub(1)?;
        let known = self
            .known
            .get(parent)
            .filter(|_| self.shared > parent)
            .and_then(|level| level.finished.get(self.open[parent].finished.len()));
        match (known, self.wanted) {
            (Some(&result), _) if self.next + events(result.tally) <= self.earliest => {
                Some(Flow::Known(result))
            }
            (_, Wanted::Node(path)) if path.get(parent) != Some(&action) => {
                Some(known.map_or(Flow::Quietly, |&result| Flow::Known(result)))
            }
            (_, Wanted::Leaving(plies)) if parent >= plies => Some(Flow::Quietly),
            _ => None,
        }
    }

    /// The names of the actions that are left when `searched` of them have been tried.
    fn untried(
        &self,
        engine: &dyn Engine,
        searched: usize,
        frame: Frame,
    ) -> Result<Vec<String>, Stop> {
        let order = engine.search_order(self.job.at_depth(frame.depth), self.control)?;
        Ok(order[searched..]
            .iter()
            .map(|&action| engine.action_name(action))
            .collect())
    }

    fn parting(
        &self,
        engine: &dyn Engine,
        searched: usize,
        frame: Frame,
        result: Searched,
    ) -> Result<Event, Stop> {
        let value = result.value;
        let rules = self.job.rules;
        Ok(if searched == 0 {
            Event::Leaf {
                value,
                is_util_call: result.tally.util_calls > 0,
            }
        } else if searched < engine.actions() {
            Event::Cut {
                value,
                inequality: inequality(engine.player(), result.unclamped, frame, rules),
                pruned: self.untried(engine, searched, frame)?,
            }
        } else {
            Event::Return {
                value,
                bound: frame.bound(rules, engine.player(), result),
            }
        })
    }
}

impl Observer<()> for Walker<'_> {
    fn enter(&mut self, _: &(), action: usize, frame: Frame) -> Result<Flow, Stop> {
        if let Some(flow) = self.pass_over(action) {
            self.skipping = true;
            return Ok(flow);
        }
        let plies = self.open.len();
        if self.shared == plies
            && self
                .known
                .get(plies)
                .is_some_and(|level| level.action == action)
        {
            self.shared += 1;
        }
        let engine = self
            .engines
            .last()
            .map_or_else(|| self.root.duplicate(), |parent| parent.child(action));
        let is_leaf = frame.depth == 0 || engine.actions() == 0;
        self.engines.push(engine);
        self.open.push(Level {
            action,
            finished: Vec::new(),
        });
        if !is_leaf {
            let is_wanted = match self.wanted {
                Wanted::Node(path) => path.len() == plies,
                other => other == Wanted::Any,
            };
            if is_wanted && self.next >= self.earliest {
                let actions = self.untried(&*self.engines[plies], 0, frame)?;
                return Err(self.halt(Event::Enter { actions }, frame));
            }
            self.next += 1;
        }
        Ok(Flow::Descend)
    }

    fn leave(&mut self, _: &(), frame: Frame, result: Searched) -> Result<(), Stop> {
        if std::mem::take(&mut self.skipping) {
            self.next += events(result.tally);
            self.util_calls += result.tally.util_calls;
        } else if let (Some(engine), Some(level)) = (self.engines.pop(), self.open.last()) {
            let plies = self.open.len() - 1;
            let searched = level.finished.len();
            if searched == 0 {
                self.util_calls += result.tally.util_calls;
            }
            let is_wanted = match self.wanted {
                Wanted::Any | Wanted::Node(_) => true,
                Wanted::Leaf => searched == 0,
                Wanted::Call(call) => searched == 0 && self.util_calls == call,
                Wanted::Cut => searched > 0 && searched < engine.actions(),
                Wanted::Leaving(wanted) => plies == wanted,
            };
            if plies == 0 || (is_wanted && self.next >= self.earliest) {
                let event = self.parting(&*engine, searched, frame, result)?;
                return Err(self.halt(event, frame));
            }
            self.next += 1;
            self.open.pop();
            self.shared = self.shared.min(plies);
        }
        if let Some(parent) = self.open.last_mut() {
            parent.finished.push(result);
        }
        Ok(())
    }
}
