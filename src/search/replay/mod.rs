//! Views of the plain search. Each runs it again under an observer, and keeps only what it shows.

mod calls;
mod cuts;
mod estimate;
mod progress;
mod recorder;
mod trace;
mod transposer;
mod visited;
mod whole;

pub use calls::{Call, follow_calls};
pub use cuts::{Cuts, cuts};
pub use estimate::too_long;
pub use progress::progress;
pub use recorder::{Recorder, View};
pub use trace::{Event, Goal, Station, Trace};
pub use transposer::Transposer;
pub use visited::visited;
pub use whole::whole_tree;

use super::plain::Frame;
use super::{Player, Rules};
use crate::options::conventions::Cut;
use crate::report::short;

/// Why a node stopped early, such as "2 ≤ α 3".
fn inequality(player: Player, value: f64, frame: Frame, rules: Rules) -> String {
    // A chance node may cut on either side.
    let is_low = player == Player::Chance && value - frame.window.alpha < frame.window.beta - value;
    let (sign, edge) = match (if is_low { Player::Min } else { player }, rules.cut) {
        (Player::Min, Cut::Weak) => ("≤ α", frame.window.alpha),
        (Player::Min, Cut::Strict) => ("< α", frame.window.alpha),
        (_, Cut::Weak) => ("≥ β", frame.window.beta),
        (_, Cut::Strict) => ("> β", frame.window.beta),
    };
    format!("{} {sign} {}", short(value), short(edge))
}
