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
    /// `None` only while it is dropped.
    terminal: Option<DefaultTerminal>,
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
            terminal: Some(terminal),
            has_colour,
        })
    }

    pub fn draw(&mut self, scene: &Scene) -> Result<(), Fault> {
        let terminal = self.terminal.as_mut().expect("the screen is open");
        terminal
            .draw(|frame| scene.draw(frame, self.has_colour))
            .map(drop)
            .map_err(failure)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Some(mut terminal) = self.terminal.take()
            && terminal.show_cursor().is_err()
        {
            // Its own drop would complain to the terminal that has gone, and panic.
            std::mem::forget(terminal);
        }
        ratatui::try_restore().ok();
        IS_SCREEN_OPEN.store(false, Ordering::Relaxed);
        mute_programs(false);
    }
}
