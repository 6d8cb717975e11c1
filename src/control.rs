//! How a long job is stopped, and how it tells of its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::text::Fault;

/// Why a job ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Interrupted,
    OutOfTime,
    /// The job's own caller has seen enough.
    Abandoned,
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted => Self::interruption(),
            Stop::OutOfTime | Stop::Abandoned => Self::new("the time ran out"),
        }
    }
}

/// How far a job has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// What is counted, in the plural.
    pub unit: &'a str,
    pub done: u64,
    pub total: Option<u64>,
}

type Listener = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

/// Handed to every long job, which asks it every few milliseconds whether to go on.
#[derive(Clone, Default)]
pub struct Control {
    interrupt: Arc<AtomicBool>,
    deadline: Option<Instant>,
    listener: Option<Listener>,
}

impl Control {
    /// Jobs stop when `interrupt` is raised.
    pub fn new(interrupt: Arc<AtomicBool>) -> Self {
        Self { interrupt, ..Self::default() }
    }

    pub fn reporting_to(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// For the parts of a job that reports its progress as a whole.
    pub fn silent(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    pub fn until(&self, deadline: Instant) -> Self {
        Self { deadline: Some(self.deadline.map_or(deadline, |own| own.min(deadline))), ..self.clone() }
    }

    /// Lowers the interrupt, and says whether it was raised.
    pub fn take_interrupt(&self) -> bool {
        self.interrupt.swap(false, Ordering::Relaxed)
    }

    /// # Errors
    /// When the job must stop.
    pub fn check(&self) -> Result<(), Stop> {
        if self.interrupt.load(Ordering::Relaxed) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::OutOfTime)
        } else {
            Ok(())
        }
    }

    /// Tells of progress, then checks.
    ///
    /// # Errors
    /// When the job must stop.
    pub fn advance(&self, unit: &str, done: u64, total: Option<u64>) -> Result<(), Stop> {
        if let Some(listener) = &self.listener {
            listener(Progress { unit, done, total });
        }
        self.check()
    }
}

/// Room for the deepest search, with work stolen on top of it. Only the pages used are ever mapped.
pub const STACK_SIZE: usize = 16 << 20;

/// Threads for one job, or `None` where one thread is wanted or the system grants no more.
pub fn thread_pool(threads: usize) -> Option<ThreadPool> {
    (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build().ok()).flatten()
}
