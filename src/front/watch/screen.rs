//! Takes the terminal over, and gives it back on every way out: return, error, panic or signal.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use ratatui::DefaultTerminal;
use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::{flag, low_level};

use super::view::Scene;
use crate::text::Fault;

/// Signals that end the program are put off while a screen is open.
struct Signals {
    no_screen_is_open: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
}

/// A handler cannot be taken away again without the signal being ignored from then on, so these stay.
static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals {
        no_screen_is_open: Arc::new(AtomicBool::new(true)),
        received: Arc::default(),
    };
    for &signal in TERM_SIGNALS.iter().filter(|&&signal| signal != SIGINT) {
        // Should a handler be refused, the signal keeps its usual effect.
        flag::register_conditional_default(signal, signals.no_screen_is_open.clone())
            .and_then(|_| flag::register_usize(signal, signals.received.clone(), signal as usize))
            .ok();
    }
    signals
});

pub fn failure(error: io::Error) -> Fault {
    Fault::new(format!("the terminal failed: {error}"))
}

pub struct Screen {
    terminal: DefaultTerminal,
    has_colour: bool,
}

impl Screen {
    pub fn open(has_colour: bool) -> Result<Self, Fault> {
        // ratatui also sets a panic hook that restores the terminal.
        let terminal = ratatui::try_init()
            .inspect_err(|_| drop(ratatui::try_restore()))
            .map_err(failure)?;
        SIGNALS.no_screen_is_open.store(false, Ordering::SeqCst);
        Ok(Self {
            terminal,
            has_colour,
        })
    }

    pub fn draw(&mut self, scene: &Scene) -> Result<(), Fault> {
        self.terminal
            .draw(|frame| scene.draw(frame, self.has_colour))
            .map(drop)
            .map_err(failure)
    }

    /// Whether a signal has asked the program to end.
    pub fn is_ended(&self) -> bool {
        SIGNALS.received.load(Ordering::SeqCst) != 0
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // A terminal that is gone cannot be restored, and needs nothing more.
        self.terminal
            .show_cursor()
            .and_then(|()| ratatui::try_restore())
            .ok();
        SIGNALS.no_screen_is_open.store(true, Ordering::SeqCst);
        if self.is_ended() {
            low_level::emulate_default_handler(SIGNALS.received.load(Ordering::SeqCst) as i32).ok();
        }
    }
}
