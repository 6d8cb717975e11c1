//! What a world declares about itself. Help, completion and diagnostics all come from this.

use super::SharedPosition;
use crate::options::{Param, Values, standard};
use crate::text::Fault;

/// What not every world can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// Min-max and alpha-beta, and all their views; see [`Searchable`](super::Searchable).
    Search,
    /// `watch` and `evaluate`; see [`Playable`](super::Playable).
    Agents,
    /// `train`; see [`Trainable`](super::Trainable).
    Training,
    /// A board to draw and to edit.
    Board,
    /// `show tree` and `export tree`.
    Tree,
    /// `why`.
    Why,
    /// Nodes and actions have names of their own, and so there is `show visited`.
    Names,
}

/// A word that a world adds to a command, and what it means.
#[derive(Debug, PartialEq, Eq)]
pub struct Topic {
    pub name: &'static str,
    pub summary: &'static str,
}

impl Topic {
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary }
    }
}

/// A position built into the binary, for `load @NAME`.
#[derive(Debug)]
pub struct Example {
    pub name: &'static str,
    pub summary: &'static str,
    pub text: &'static str,
}

/// The example in the file `examples/FOLDER/NAME.txt`.
macro_rules! example {
    ($folder:literal, $name:literal, $summary:literal) => {
        $crate::worlds::Example {
            name: $name,
            summary: $summary,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/", $folder, "/", $name, ".txt")),
        }
    };
}
pub(super) use example;

/// Several settings under one name, for `set preset`.
#[derive(Debug, PartialEq)]
pub struct Preset {
    pub name: &'static str,
    pub summary: &'static str,
    /// The settings that it governs; each goes back to its default unless `changes` names it.
    pub governs: &'static [&'static Param],
    pub changes: &'static [(&'static Param, &'static str)],
}

impl Preset {
    pub fn values(&self) -> Values {
        values_of(self.governs.iter().map(|&param| (param, param.default)).chain(self.changes.iter().copied()))
    }
}

fn values_of(words: impl Iterator<Item = (&'static Param, &'static str)>) -> Values {
    words.map(|(param, word)| (param, param.kind.parse(param.name, word).expect("a test reads every preset"))).collect()
}

/// `new WORLD`. It writes a file's text, so that a saved session never depends on the generator.
#[derive(Debug)]
pub struct Generator {
    /// Beside `seed=`, which every generator takes.
    pub options: &'static [&'static Param],
    /// Is given the settings, and over them the options.
    pub write: fn(&Values) -> Result<String, Fault>,
}

/// An agent that `train` improves.
#[derive(Debug, PartialEq)]
pub struct Trainer {
    pub name: &'static str,
    pub summary: &'static str,
    /// Beside `seed=`, which every trainer takes.
    pub options: &'static [&'static Param],
}

/// A position fresh from its text.
pub struct Loaded {
    pub position: SharedPosition,
    /// Settings that the file implies.
    pub implied: Values,
    /// What was skipped, or assumed.
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub struct WorldKind {
    pub name: &'static str,
    pub summary: &'static str,
    /// For `help NAME`. Each line is a paragraph; an indented one is shown as it is.
    pub guide: &'static str,
    pub abilities: &'static [Ability],
    pub recognises: fn(&str) -> bool,
    /// A fault's span is in the text.
    pub read: fn(&str) -> Result<Loaded, Fault>,
    pub generator: Option<Generator>,
    pub examples: &'static [Example],
    pub settings: &'static [&'static Param],
    /// Settings of the search that this world uses without being searched, each with its default here.
    pub borrowed_settings: &'static [(&'static Param, &'static str)],
    /// Those of its settings that change a search's result, and that `diagnose` therefore tries.
    pub conventions: &'static [&'static Param],
    pub presets: &'static [Preset],
    /// Every action, in the world's order; empty where positions name their own.
    pub actions: &'static [&'static str],
    /// What `show` gains. `export` writes each as SVG, if it holds a picture.
    pub views: &'static [Topic],
    /// What `put` takes.
    pub things: &'static [&'static str],
    /// What `solve`, `play`, `watch` and `evaluate` take; the first is the default.
    pub agents: &'static [Topic],
    pub agent_options: &'static [&'static Param],
    pub trainers: &'static [Trainer],
    /// What `export` and `import` gain.
    pub documents: &'static [Topic],
}

impl WorldKind {
    /// A world that declares nothing, for `..WorldKind::BARE`.
    pub const BARE: Self = Self {
        name: "",
        summary: "",
        guide: "",
        abilities: &[],
        recognises: |_| false,
        read: |_| Err(Fault::new("this world has no files")),
        generator: None,
        examples: &[],
        settings: &[],
        borrowed_settings: &[],
        conventions: &[],
        presets: &[],
        actions: &[],
        views: &[],
        things: &[],
        agents: &[],
        agent_options: &[],
        trainers: &[],
        documents: &[],
    };

    pub fn can(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    /// The settings that mean something here.
    pub fn all_settings(&self) -> impl Iterator<Item = &'static Param> + use<> {
        let search = if self.can(Ability::Search) { standard::SEARCH } else { &[] };
        let borrowed = self.borrowed_settings.iter().map(|(param, _)| param);
        search.iter().chain(borrowed).chain(standard::GENERAL).chain(self.settings).copied()
    }

    /// The defaults that differ in this world.
    pub fn defaults(&self) -> Values {
        values_of(self.borrowed_settings.iter().copied())
    }

    /// "the vacuum world has no `what`".
    pub fn lacks(&self, what: &str) -> Fault {
        Fault::new(format!("the {} world has no {what}", self.name))
    }
}

impl PartialEq for WorldKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
