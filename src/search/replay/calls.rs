//! The plain search's util calls, one by one.

use std::ops::ControlFlow;

use super::super::plain::{Flow, Frame, Observer, Searched};
use super::super::{Engine, Job};
use super::inequality;
use crate::control::{Control, Stop};

/// A util call, and what the search did since the one before.
#[derive(Clone, Debug, Default)]
pub struct Call {
    /// `None` after the last call.
    pub leaf: Option<(Vec<String>, f64)>,
    /// The nodes that cut, each by its plies from the root, with the reason.
    pub cuts: Vec<(usize, String)>,
    /// The leaves that are no util calls.
    pub uncounted: Vec<Vec<String>>,
}

/// Shows each call to `take`, and last the search's end, until it breaks off.
pub fn follow_calls(
    root: &dyn Engine,
    job: Job,
    control: &Control,
    take: &mut dyn FnMut(Call) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let mut follower = Follower {
        root,
        job,
        open: Vec::new(),
        path: Vec::new(),
        call: Call::default(),
        take,
    };
    match root.observe(job, &mut follower, control) {
        Ok(_) => drop((follower.take)(follower.call)),
        Err(Stop::Abandoned) => {}
        Err(stop) => return Err(stop),
    }
    Ok(())
}

struct Follower<'a> {
    root: &'a dyn Engine,
    job: Job,
    /// Each with the number of its children so far.
    open: Vec<(Box<dyn Engine>, usize)>,
    path: Vec<String>,
    call: Call,
    take: &'a mut dyn FnMut(Call) -> ControlFlow<()>,
}

impl Observer<()> for Follower<'_> {
    fn enter(&mut self, _: &(), action: usize, _: Frame) -> Result<Flow, Stop> {
        let engine = match self.open.last_mut() {
            Some((parent, children)) => {
                *children += 1;
                self.path.push(parent.action_name(action));
                parent.child(action)
            }
            None => self.root.duplicate(),
        };
        self.open.push((engine, 0));
        Ok(Flow::Descend)
    }

    fn leave(&mut self, _: &(), frame: Frame, result: Searched) -> Result<(), Stop> {
        let (engine, children) = self.open.pop().expect("each node is entered first");
        if children == 0 && result.tally.util_calls == 0 {
            self.call.uncounted.push(self.path.clone());
        } else if children == 0 {
            self.call.leaf = Some((self.path.clone(), result.value));
            if (self.take)(std::mem::take(&mut self.call)).is_break() {
                return Err(Stop::Abandoned);
            }
        } else if children < engine.actions() {
            self.call.cuts.push((
                self.path.len(),
                inequality(engine.player(), result.unclamped, frame, self.job.rules),
            ));
        }
        self.path.pop();
        Ok(())
    }
}
