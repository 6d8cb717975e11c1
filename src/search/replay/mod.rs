//! Views of the plain search. Each runs it again under an observer, and keeps only what it shows.

mod estimate;
mod recorder;
mod trace;
mod transposer;
mod visited;

pub use estimate::too_long;
pub use recorder::{Recorder, View};
pub use trace::{Event, Goal, Station, Trace};
pub use transposer::Transposer;
pub use visited::visited;

use super::plain::Frame;
use super::{Player, Rules};
use crate::options::conventions::Cut;
use crate::report::short;

/// Why a node stopped early, such as "2 ≤ α 3".
fn inequality(player: Player, value: f64, frame: Frame, rules: Rules) -> String {
    let (sign, edge) = match (player, rules.cut) {
        (Player::Min, Cut::Weak) => ("≤ α", frame.window.alpha),
        (Player::Min, Cut::Strict) => ("< α", frame.window.alpha),
        (_, Cut::Weak) => ("≥ β", frame.window.beta),
        (_, Cut::Strict) => ("> β", frame.window.beta),
    };
    format!("{} {sign} {}", short(value), short(edge))
}
