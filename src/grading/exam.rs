//! What all the programs of a class are asked, and what is said of each.

use std::fmt;
use std::time::Duration;

use rayon::ThreadPool;
use serde::Serialize;

use super::inquiry::Inquiry;
use super::{Answer, Case, Hypothesis, Space, generate};
use crate::control::{Control, Stop};

/// A program that is graded.
pub trait Examinee: Sync {
    /// # Errors
    /// When the user interrupts.
    fn run(&self, case: &Case) -> Result<Run, Stop>;
}

#[derive(Clone, Debug)]
pub struct Run {
    pub reply: Result<Answer, Silence>,
    pub time: Duration,
}

/// Why a run gave no answer. Each text is the program's own, or the system's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Silence {
    NotStarted(String),
    /// With the last line of its standard error.
    Crashed(String),
    TimedOut,
    Flooded,
    /// It ended well, without one of the three lines; with the last line that it did print.
    Lacks(&'static str, String),
}

impl Silence {
    /// Whether the run took as long as one may.
    pub fn is_costly(&self) -> bool {
        matches!(self, Self::TimedOut | Self::Flooded)
    }
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotStarted(cause) => write!(f, "it does not start: {cause}"),
            Self::Crashed(last) if last.is_empty() => f.write_str("it crashes"),
            Self::Crashed(last) => write!(f, "it crashes: {last}"),
            Self::TimedOut => f.write_str("it runs out of time"),
            Self::Flooded => f.write_str("it prints without end"),
            Self::Lacks(_, last) if last.is_empty() => f.write_str("it prints nothing"),
            Self::Lacks(label, last) => write!(
                f,
                "it prints no `{label}` line that can be read, and ends with: {last}"
            ),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Correct,
    Explained,
    Unexplained,
    Broken,
}

/// Of so many cases, those that are wholly right, and those that are right in each part.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Marks {
    pub passed: usize,
    pub cases: usize,
    /// Generated cases that would have been too slow, and are not among `cases`.
    pub left_out: usize,
    pub action: usize,
    pub value: usize,
    pub count: usize,
}

/// A case, its right answer, and what a program made of it.
#[derive(Clone, Debug)]
pub struct Observation {
    pub case: Case,
    pub right: Answer,
    pub run: Run,
}

impl Observation {
    pub fn answer(&self) -> Option<&Answer> {
        self.run.reply.as_ref().ok()
    }

    pub fn is_right(&self) -> bool {
        self.answer()
            .is_some_and(|answer| answer.agrees_with(&self.right))
    }
}

#[derive(Clone, Debug)]
pub struct Grade {
    pub verdict: Verdict,
    pub marks: Marks,
    /// Without causes, unless the verdict is `explained`.
    pub explanation: Hypothesis,
    /// Other sets of as many causes, which no board was found to tell from that one.
    pub alike: Vec<Hypothesis>,
    pub pattern: Vec<String>,
    pub edges: Vec<String>,
    pub smallest: Option<Observation>,
    pub runs: usize,
}

pub struct Exam {
    pub space: Space,
    pub(super) seed: u64,
    pub(super) timeout: Duration,
    pub(super) suite: Vec<(Case, Answer)>,
    /// The teacher's, with the shallowest first.
    pub(super) tests: Vec<(Case, Answer)>,
}

impl Exam {
    pub fn new(space: Space, mut tests: Vec<(Case, Answer)>, seed: u64, timeout: Duration) -> Self {
        tests.sort_by_key(|(case, _)| case.depth);
        Self {
            suite: generate::suite(&space, seed),
            space,
            seed,
            timeout,
            tests,
        }
    }

    /// With a `pool`, several runs go side by side.
    ///
    /// # Errors
    /// When the user interrupts.
    pub fn grade(
        &self,
        examinee: &dyn Examinee,
        pool: Option<&ThreadPool>,
        control: &Control,
    ) -> Result<Grade, Stop> {
        Inquiry::new(self, examinee, pool, control).conclude()
    }
}
