//! How a long job is stopped, and how it reports its progress.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::ThreadPool;

use crate::host::Host;
use crate::report::Line;
use crate::text::{Fault, grouped};

/// Why a job ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Interrupted,
    OutOfTime,
    /// See [`Control::metered`].
    OutOfWork,
    /// The job's own caller has seen enough.
    Abandoned,
    /// The game itself has failed; [`Control::take_failure`] says how.
    Failed,
    /// A chance node has both infinities among its children.
    NoMean,
    /// A playout ended on an infinite value.
    InfinitePlayout,
    /// The names of a tree's nodes are too much text to list.
    TooManyNames,
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted => Self::interruption(),
            Stop::OutOfTime | Stop::Abandoned => Self::new("the time ran out"),
            Stop::OutOfWork => Self::new("the search came to its work limit"),
            Stop::Failed => Self::new("the game failed"),
            Stop::NoMean => Self::new("a chance node has the children ∞ and -∞, and so no mean")
                .help("give wins and losses finite values"),
            Stop::TooManyNames => {
    Self::new("the nodes go by their paths, and those are too long to list")
        .help("`show tree` shows a part of the tree, and `set depth` cuts it short")
}
Stop::InfinitePlayout => {
                Self::new("`mcts` takes the mean of its playouts, and one was infinite, or too large to add up")
                    .help("use `ab` or `mm`")
            }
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

/// "1,200 of 3,000 games".
impl std::fmt::Display for Progress<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let total = self
            .total
            .map(|total| format!(" of {}", grouped(total)))
            .unwrap_or_default();
        write!(formatter, "{}{total} {}", grouped(self.done), self.unit)
    }
}

type Listener = Arc<dyn Fn(Progress<'_>) + Send + Sync>;
type EarlyOutput = Arc<dyn Fn(&Line) + Send + Sync>;

/// Handed to every long job, which asks it every few milliseconds whether to go on.
#[derive(Clone)]
pub struct Control {
    host: Host,
    interrupt: Arc<AtomicBool>,
    /// On the host's clock.
    deadline: Option<Duration>,
    /// The work that is left, where there is a limit.
    work: Option<Arc<AtomicU64>>,
    /// See [`Control::hurried`].
    work_divisor: u64,
    listener: Option<Listener>,
    /// See [`Control::polling`].
    poll: Option<Arc<dyn Fn() + Send + Sync>>,
    early_output: Option<EarlyOutput>,
    failure: Arc<Failure>,
    /// Whether the command at hand may start a program.
    is_trusted: bool,
}

#[derive(Default)]
struct Failure {
    /// Read at every poll, by all of a job's threads.
    is_there: AtomicBool,
    fault: Mutex<Option<Fault>>,
}

impl Control {
    pub fn new(host: Host) -> Self {
        Self {
            host,
            interrupt: Arc::default(),
            deadline: None,
            work: None,
            work_divisor: 1,
            listener: None,
            poll: None,
            early_output: None,
            failure: Arc::default(),
            is_trusted: false,
        }
    }

    /// Jobs stop when `interrupt` is raised.
    pub fn interrupted_by(self, interrupt: Arc<AtomicBool>) -> Self {
        Self { interrupt, ..self }
    }

    pub fn reporting_to(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self {
            listener: Some(Arc::new(listener)),
            ..self
        }
    }

    /// `poll` is called at each check, also in a silent job. It is for a host that must look for an interruption itself.
    #[cfg(any(test, feature = "browser"))]
    pub fn polling(self, poll: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            poll: Some(Arc::new(poll)),
            ..self
        }
    }

    /// `output` is given the lines of [`Control::show_early`].
    #[cfg(any(test, feature = "cli"))]
    pub fn showing_early(self, output: impl Fn(&Line) + Send + Sync + 'static) -> Self {
        Self {
            early_output: Some(Arc::new(output)),
            ..self
        }
    }

    /// Lets a terminal print a line while the job goes on. The job's report must begin with the same lines, since
    /// logs, pipes and snapshots get only that.
    pub fn show_early(&self, line: &Line) {
        if let Some(output) = &self.early_output {
            output(line);
        }
    }

    /// Without progress reports, for a part of a job that reports its progress as a whole.
    pub fn silent(&self) -> Self {
        Self {
            listener: None,
            ..self.clone()
        }
    }

    /// For one of several jobs that run side by side, so that its failure does not stop the others.
    pub fn apart(&self) -> Self {
        Self {
            failure: Arc::default(),
            ..self.silent()
        }
    }

    /// Jobs stop when `limit` has passed, from now.
    pub fn within(&self, limit: Duration) -> Self {
        let deadline = self.now() + limit;
        Self {
            deadline: Some(self.deadline.map_or(deadline, |own| own.min(deadline))),
            ..self.clone()
        }
    }

    /// Adds a work limit, which [`Control::allow`] sets. Unlike a time limit, it stops a search at the same place on
    /// every machine, as long as the search keeps to one thread.
    pub fn metered(&self) -> Self {
        Self {
            work: Some(Arc::default()),
            ..self.clone()
        }
    }

    pub fn is_metered(&self) -> bool {
        self.work.is_some()
    }

    /// Sets the work that is left.
    pub fn allow(&self, work: u64) {
        if let Some(left) = &self.work {
            left.store(work, Ordering::Relaxed);
        }
    }

    /// Uses up work. One unit is the making of one position, in a game that is written in Rust.
    #[inline]
    pub fn spend(&self, work: u64) {
        if let Some(left) = &self.work {
            self.allow(left.load(Ordering::Relaxed).saturating_sub(work));
        }
    }

    pub fn is_out_of_work(&self) -> bool {
        self.work
            .as_ref()
            .is_some_and(|left| left.load(Ordering::Relaxed) == 0)
    }

    /// Divides the work limit, for a search that is one of many, or that nobody asked for.
    pub fn hurried(&self, divisor: u64) -> Self {
        Self {
            work_divisor: self.work_divisor.max(divisor),
            ..self.clone()
        }
    }

    pub fn work_divisor(&self) -> u64 {
        self.work_divisor
    }

    /// For a part of a job that cannot be left half done. Only an interruption or a failure stops it.
    pub fn without_limits(&self) -> Self {
        Self {
            deadline: None,
            work: None,
            ..self.clone()
        }
    }

    pub fn trust(&mut self, is_trusted: bool) {
        self.is_trusted = is_trusted;
    }

    /// # Errors
    /// When the command at hand may not start a program.
    pub fn check_trust(&self) -> Result<(), Fault> {
        let help = "if you trust it, start plyground with `--allow-run`";
        if self.is_trusted {
            Ok(())
        } else {
            Err(Fault::new("a script may not start a program").help(help))
        }
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn now(&self) -> Duration {
        self.host.clock.now()
    }

    /// Threads for one job, or `None` where one thread is wanted or the host grants no more.
    #[inline(always)]
    pub fn pool(&self, threads: usize) -> Option<ThreadPool> {
        if threads > 1 && !crate::host::IS_WASM {
            self.host.threads.pool(threads)
        } else {
            None
        }
    }

    /// Clears the interrupt flag, and says whether it was set.
    pub fn take_interrupt(&self) -> bool {
        self.interrupt.swap(false, Ordering::Relaxed)
    }

    /// Ends the job. It is how a game fails in the middle of a search, whose hot loop has no room for errors:
    /// the game says so here and gives any answer, and the search stops at its next poll.
    pub fn fail(&self, fault: Fault) {
        self.failure().get_or_insert(fault);
        self.failure.is_there.store(true, Ordering::Relaxed);
    }

    /// The first failure since this was last asked.
    pub fn take_failure(&self) -> Option<Fault> {
        self.failure.is_there.store(false, Ordering::Relaxed);
        self.failure().take()
    }

    fn failure(&self) -> MutexGuard<'_, Option<Fault>> {
        self.failure
            .fault
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// A job's result, unless a failure has made it worthless.
    ///
    /// # Errors
    /// When the job stopped, or its game failed.
    pub fn unless_failed<T>(&self, result: Result<T, Stop>) -> Result<T, Stop> {
        if self.failure.is_there.load(Ordering::Relaxed) {
            Err(Stop::Failed)
        } else {
            result
        }
    }

    /// # Errors
    /// When the job must stop.
    pub fn check(&self) -> Result<(), Stop> {
        if let Some(poll) = &self.poll {
            poll();
        }
        if self.interrupt.load(Ordering::Relaxed) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| self.now() >= deadline) {
            Err(Stop::OutOfTime)
        } else if self.is_out_of_work() {
            Err(Stop::OutOfWork)
        } else {
            self.unless_failed(Ok(()))
        }
    }

    /// Reports progress, and then checks whether to stop.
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
