//! The regular pause in which a search learns whether to go on.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::control::{Control, Stop};

/// How many nodes are expanded from one beat to the next.
pub const BEAT: u32 = 1024;

/// Calls back once in every [`BEAT`] expanded nodes.
pub struct Pulse<'a> {
    countdown: u32,
    beat: &'a dyn Fn() -> Result<(), Stop>,
}

impl<'a> Pulse<'a> {
    pub fn new(beat: &'a dyn Fn() -> Result<(), Stop>) -> Self {
        Self { countdown: BEAT, beat }
    }

    #[inline]
    pub fn tick(&mut self) -> Result<(), Stop> {
        self.countdown -= 1;
        if self.countdown > 0 {
            return Ok(());
        }
        self.countdown = BEAT;
        (self.beat)()
    }
}

/// Sums the beats of all of a search's threads, and reports them as progress.
pub struct Odometer<'a> {
    control: &'a Control,
    nodes: AtomicU64,
}

impl<'a> Odometer<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, nodes: AtomicU64::new(0) }
    }

    pub fn check(&self) -> Result<(), Stop> {
        self.control.check()
    }

    pub fn beat(&self) -> Result<(), Stop> {
        self.beat_within(u64::MAX)
    }

    /// Abandons the search once it has expanded `budget` nodes.
    pub fn beat_within(&self, budget: u64) -> Result<(), Stop> {
        let nodes = self.nodes.fetch_add(BEAT.into(), Ordering::Relaxed) + u64::from(BEAT);
        self.control.advance("positions", nodes, None)?;
        if nodes >= budget { Err(Stop::Abandoned) } else { Ok(()) }
    }
}
