//! Runs scripts in a session, on any host. It knows no terminal: whoever calls it brings a [`Console`].

mod console;
mod exchange;
mod replacing;
mod runner;

pub use exchange::Exchange;

pub use console::{Console, Transcript, echo_lines, no_screen};
pub use replacing::check_own;
pub use runner::{Manner, Record, Runner};
