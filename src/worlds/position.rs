//! What the session needs of a position. Every world can be shown and stepped; the rest is optional.

use std::sync::Arc;

use super::{Context, Controls, Metric, Study, WorldKind};
use crate::options::{Coordinates, Values};
use crate::report::{Fields, Line, Node, Picture, Report};
use crate::search::Engine;
use crate::text::Fault;

/// Positions never change, so history is a list of them.
pub type SharedPosition = Arc<dyn Position>;

pub trait Position: Send + Sync {
    fn kind(&self) -> &'static WorldKind;

    /// A phrase for `load`, such as "5 x 10, 3 dirt".
    fn describe(&self, settings: &Values) -> String;

    fn picture(&self, settings: &Values) -> Option<Picture>;

    fn standing(&self, settings: &Values) -> Standing;

    /// Whether the game has ended only because the world itself keeps to `max-steps`.
    fn is_out_of_steps(&self, _settings: &Values) -> bool {
        false
    }

    /// Who acts next.
    fn mover(&self) -> String;

    /// The legal actions, in order; none when the game is over.
    fn actions(&self, settings: &Values) -> Vec<String>;

    /// The position after `action`, if that is one of [`Position::actions`].
    fn apply(&self, action: &str, settings: &Values) -> Option<SharedPosition>;

    /// What the mover would do in a game where `agent` plays our side. Asked only while there is a legal action.
    fn choose(&self, agent: &Agent, context: &Context<'_>) -> Result<Choice, Fault>;

    /// What `agent` would do in the mover's place, whichever side that is.
    fn choose_as(&self, agent: &Agent, context: &Context<'_>) -> Result<Choice, Fault> {
        self.choose(agent, context)
    }

    /// `solve AGENT`, for an agent that the shared search does not cover.
    fn decide(&self, agent: &Agent, context: &Context<'_>) -> Result<Report, Fault> {
        super::playing::decision(self, context, || self.choose_as(agent, context))
    }

    fn edit(&self, _edit: &Edit, _settings: &Values) -> Result<SharedPosition, Fault> {
        Err(self.kind().lacks("board to edit"))
    }

    /// One of [`WorldKind::views`].
    fn view(&self, name: &str, _context: &Context<'_>) -> Result<Report, Fault> {
        Err(self.kind().lacks(&format!("`show {name}`")))
    }

    /// The picture for `export board`, which may take more work than the one shown at each step.
    fn figure(&self, context: &Context<'_>) -> Result<Picture, Fault> {
        self.picture(context.settings).ok_or_else(|| self.kind().lacks("board to draw"))
    }

    fn searchable(&self) -> Option<&dyn Searchable> {
        None
    }

    fn playable(&self) -> Option<&dyn Playable> {
        None
    }

    fn trainable(&self) -> Option<&dyn Trainable> {
        None
    }
}

/// A position of a game that min-max can search.
pub trait Searchable {
    /// The engine for searches of `plies` at most. Its actions are those of [`Position::actions`].
    fn engine(&self, settings: &Values, plies: usize) -> Result<Box<dyn Engine>, Fault>;

    /// How many plies make a round.
    fn agents(&self) -> usize;

    /// Whether any player is chance.
    fn has_chance(&self) -> bool;

    /// Where positions name their own actions: all those names, each by the latest place that it has
    /// among its siblings.
    fn own_actions(&self) -> Vec<String> {
        Vec::new()
    }

    /// False where the textbook's search is the whole point.
    fn uses_cache(&self) -> bool {
        true
    }
}

/// A position from which agents, or a person, play whole games.
pub trait Playable {
    /// What a trial measures; the first ranks the agents, the highest first.
    fn metrics(&self) -> &'static [Metric];

    /// Plays one game under the context's seed, and gives one number for each metric.
    fn trial(&self, agent: &Agent, context: &Context<'_>) -> Result<Vec<i64>, Fault>;

    /// Where the trials take place, as a phrase.
    fn venue(&self) -> &'static str {
        "from this position"
    }

    /// The agent that plays when none is named, in a world where a setting picks it.
    fn configured_agent(&self, _settings: &Values) -> Option<&'static str> {
        None
    }

    /// The keys for a person, if it is their turn.
    fn controls(&self, settings: &Values) -> Option<Box<dyn Controls>>;

    /// Equal for two positions only if play must go on from both in the same way; `None` if some
    /// agent is random, or if positions never come back.
    fn repetition_key(&self, _agent: &Agent, _settings: &Values) -> Option<Vec<usize>> {
        None
    }

    /// `why TOPIC`, in a world that is not searched.
    fn why(&self, _topic: &str, _agent: &Agent, _context: &Context<'_>) -> Result<Report, Fault> {
        Err(Fault::new("this world has no `why`"))
    }

    /// What `agent` weighed, in a world that is not searched.
    fn tree(&self, _agent: &Agent, _request: &TreeRequest, _context: &Context<'_>) -> Result<Node, Fault> {
        Err(Fault::new("this world has no tree"))
    }
}

/// A position whose agents learn. What they learn is kept in the context's store.
pub trait Trainable {
    /// When interrupted, keeps the best so far and returns the study up to there.
    fn train(&self, agent: &Agent, context: &Context<'_>) -> Result<Study, Fault>;

    /// The text of one of [`WorldKind::documents`].
    fn export(&self, document: &str, context: &Context<'_>) -> Result<String, Fault>;

    /// A fault's span is in `text`, and leaves the store as it was.
    fn import(&self, document: &str, text: &str, context: &Context<'_>) -> Result<Report, Fault>;

    /// Whether the document was trained or imported, so that `save` must keep it.
    fn is_customised(&self, document: &str, context: &Context<'_>) -> bool;
}

/// How the game stands.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// Shown under the board.
    pub lines: Vec<Line>,
    /// The JSON fields of `step`, `play` and `show board`.
    pub fields: Fields,
    /// Why there is nothing left to play for. `play` stops here, even if actions are still legal.
    pub ending: Option<String>,
}

/// One of [`WorldKind::agents`], with its options.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Agent {
    /// `None` leaves the choice to the world and its settings.
    pub name: Option<&'static str>,
    pub options: Values,
}

impl Agent {
    pub fn named(name: &'static str) -> Self {
        Self { name: Some(name), options: Values::default() }
    }

    /// The name given, or else the world's first agent.
    pub fn name_in(&self, kind: &WorldKind) -> &'static str {
        self.name.or(kind.agents.first().map(|agent| agent.name)).unwrap_or_default()
    }
}

/// An action, and why it was chosen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub action: String,
    pub reason: String,
    /// More, for the side panel of `watch`.
    pub details: Vec<Line>,
}

impl Choice {
    pub fn new(action: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { action: action.into(), reason: reason.into(), details: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// One of [`WorldKind::things`] to put there; `None` removes what is there.
    pub thing: Option<&'static str>,
    pub cell: Coordinates,
}

/// Which part of a tree a user asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TreeRequest {
    /// The actions from the root to the node shown.
    pub path: Vec<String>,
    /// `None` for as many levels as fit.
    pub levels: Option<usize>,
    pub most_nodes: usize,
}
