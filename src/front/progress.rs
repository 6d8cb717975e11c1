//! The line that shows how a long job is coming on. The job's own threads draw it.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::control::Progress;
use crate::text::grouped;

/// A job that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct ProgressLine(Mutex<Option<Running>>);

struct Running {
    started: Instant,
    next_draw: Instant,
    bar: Option<ProgressBar>,
}

impl ProgressLine {
    pub fn restart(&self) {
        self.replace(Some(Running { started: Instant::now(), next_draw: Instant::now() + PATIENCE, bar: None }));
    }

    pub fn clear(&self) {
        self.replace(None);
    }

    fn replace(&self, job: Option<Running>) {
        let old = std::mem::replace(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner), job);
        old.and_then(|job| job.bar).inspect(|bar| bar.finish_and_clear());
    }

    pub fn show(&self, Progress { unit, done, total }: Progress<'_>) {
        // No thread waits for the line: if another is drawing it, that will do.
        let Ok(mut job) = self.0.try_lock() else { return };
        let Some(job) = job.as_mut().filter(|job| Instant::now() >= job.next_draw) else { return };
        job.next_draw = Instant::now() + REDRAW;
        let style = || {
            ProgressStyle::with_template("{spinner} {wide_msg}").unwrap_or_else(|_| ProgressStyle::default_spinner())
        };
        let bar = job.bar.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style()));
        let total = total.map(|total| format!(" of {}", grouped(total))).unwrap_or_default();
        bar.set_message(format!(
            "{}{total} {unit}, {:.1} s; Ctrl-C stops",
            grouped(done),
            job.started.elapsed().as_secs_f64()
        ));
        bar.tick();
    }
}
