//! Takes the terminal over, and gives it back on a return, an error or a panic. `signals` sees to the rest.

use std::io;
use std::sync::atomic::Ordering;

use ratatui::DefaultTerminal;

use super::view::Scene;
use crate::front::signals::IS_SCREEN_OPEN;
use crate::host::mute_programs;
use crate::text::Fault;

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
        IS_SCREEN_OPEN.store(true, Ordering::Relaxed);
        mute_programs(true);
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
}

impl Drop for Screen {
    fn drop(&mut self) {
        // A terminal that is gone cannot be restored, and needs nothing more.
        self.terminal
            .show_cursor()
            .and_then(|()| ratatui::try_restore())
            .ok();
        IS_SCREEN_OPEN.store(false, Ordering::Relaxed);
        mute_programs(false);
    }
}
