//! A game's rules as its program tells them, each question asked once.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ahash::{AHashMap, AHashSet};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::conversation::Conversation;
use crate::control::Control;
use crate::options::Values;
use crate::options::standard::{CACHE_SIZE, REPLY_LIMIT};
use crate::search::Player;
use crate::text::{Fault, literal, quoted};

/// The value is a part of it, so that the cache stays right even if a program gives one string two values.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct State {
    #[serde(rename = "state")]
    pub text: Arc<str>,
    #[serde(rename = "value", deserialize_with = "value_bits")]
    value: u64,
}

impl State {
    pub fn value(&self) -> f64 {
        f64::from_bits(self.value)
    }
}

fn value_bits<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let written = serde_json::Value::deserialize(deserializer)?;
    let infinite = || literal::number(written.as_str()?).filter(|value| value.is_infinite());
    let value = written.as_f64().or_else(infinite).ok_or_else(|| {
        D::Error::custom(format!(
            "a value is a number, \"inf\" or \"-inf\", not {written}"
        ))
    })?;
    Ok(value.to_bits())
}

fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(name) => name,
        serde_json::Value::Null => String::new(),
        other => other.to_string(),
    })
}

#[derive(Deserialize)]
pub struct Start {
    #[serde(flatten)]
    pub state: State,
    #[serde(default, deserialize_with = "name")]
    pub name: String,
    pub agents: Option<std::num::NonZeroU8>,
}

#[derive(Deserialize)]
pub struct Move {
    #[serde(deserialize_with = "name")]
    pub action: String,
    #[serde(flatten)]
    pub state: State,
    pub probability: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Max,
    Min,
    Chance,
}

#[derive(Default, Deserialize)]
pub struct Moves {
    player: Option<Side>,
    #[serde(default, deserialize_with = "name")]
    pub agent: String,
    pub moves: Vec<Move>,
}

impl Moves {
    pub fn player(&self) -> Player {
        match self.player {
            Some(Side::Max) | None => Player::Max,
            Some(Side::Min) => Player::Min,
            Some(Side::Chance) => Player::Chance,
        }
    }

    /// The rule of the protocol that they break.
    fn flaw(&self) -> Option<String> {
        let mut seen = AHashSet::new();
        let probabilities = || self.moves.iter().filter_map(|own| own.probability);
        let total: f64 = probabilities().sum();
        if let Some(twice) = self.moves.iter().find(|own| !seen.insert(&own.action)) {
            Some(format!("has two moves called {}", quoted(&twice.action)))
        } else if self.player.is_none() && !self.moves.is_empty() {
            Some("names no `player`".to_owned())
        } else if probabilities().next().is_none() {
            None
        } else if self.player() != Player::Chance || probabilities().count() < self.moves.len() {
            Some("must give a `probability` to all of chance's moves or to none, and to no other player's".to_owned())
        } else {
            (probabilities().any(|own| own < 0.0) || (total - 1.0).abs() > 1e-6).then(|| {
                format!("has probabilities that must be from 0 to 1 and sum to 1, not to {total}")
            })
        }
    }

    fn bytes(&self) -> u64 {
        let own = |own: &Move| size_of::<Move>() + own.action.len() + own.state.text.len() + 48;
        (self.moves.iter().map(own).sum::<usize>() + 128) as u64
    }
}

/// What a command allows a question.
#[derive(Clone)]
pub struct Terms {
    pub control: Control,
    limit: Option<Duration>,
    memory: u64,
}

impl Terms {
    pub fn new(settings: &Values, control: &Control) -> Self {
        Self {
            control: control.clone(),
            limit: settings.get(&REPLY_LIMIT),
            memory: settings.get(&CACHE_SIZE),
        }
    }
}

/// One program answers all, since its states may mean nothing to another.
pub struct Remote {
    options: Values,
    pub serial_number: u64,
    /// The most bytes in a state so far.
    pub longest_state: AtomicU64,
    link: Mutex<Link>,
}

#[derive(Default)]
struct Link {
    conversation: Option<Conversation>,
    moves: AHashMap<Arc<str>, Arc<Moves>>,
    pictures: AHashMap<Arc<str>, Arc<str>>,
    bytes: u64,
}

impl Link {
    fn ask<T: DeserializeOwned>(
        &mut self,
        question: &serde_json::Value,
        terms: &Terms,
    ) -> Result<T, Fault> {
        let conversation = self
            .conversation
            .as_mut()
            .filter(|own| own.is_sound())
            .ok_or_else(|| Fault::new("the game's program has failed"))?;
        let reply = conversation.ask(question, terms.limit, &terms.control);
        self.conversation.take_if(|own| !own.is_sound());
        reply
    }

    fn make_room(&mut self, bytes: u64, terms: &Terms) {
        if self.bytes + bytes > terms.memory {
            *self = Self {
                conversation: self.conversation.take(),
                ..Self::default()
            };
        }
        self.bytes += bytes;
    }
}

impl Remote {
    pub fn start(options: &Values, terms: &Terms) -> Result<(Self, Start), Fault> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let remote = Self {
            options: options.clone(),
            serial_number: MADE.fetch_add(1, Ordering::Relaxed),
            longest_state: AtomicU64::new(0),
            link: Mutex::default(),
        };
        let start = remote.restart(terms)?;
        Ok((remote, start))
    }

    fn link(&self) -> MutexGuard<'_, Link> {
        self.link.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn restart(&self, terms: &Terms) -> Result<Start, Fault> {
        let mut link = self.link();
        *link = Link {
            conversation: Some(Conversation::start(&self.options, &terms.control)?),
            ..Link::default()
        };
        link.ask(&json!({"ask": "start"}), terms)
    }

    /// Makes sure that a program is running which has come across the last state of `line`, a game from the start.
    pub fn resume(&self, line: &[State], terms: &Terms) -> Result<(), Fault> {
        if self.link().conversation.is_some() {
            return Ok(());
        }
        let changed = || {
            Fault::new("the game's program was started again, and no longer has this position")
                .help("`new game` starts afresh")
        };
        let mut is_same = self.restart(terms)?.state == line[0];
        for pair in line.windows(2) {
            is_same = is_same
                && self
                    .moves(&pair[0], terms)?
                    .moves
                    .iter()
                    .any(|own| own.state == pair[1]);
        }
        self.link().conversation.take_if(|_| !is_same);
        if is_same { Ok(()) } else { Err(changed()) }
    }

    pub fn moves(&self, state: &State, terms: &Terms) -> Result<Arc<Moves>, Fault> {
        let mut link = self.link();
        if let Some(known) = link.moves.get(&state.text) {
            return Ok(known.clone());
        }
        terms.control.check()?;
        let moves: Moves = link.ask(&json!({"ask": "moves", "state": &*state.text}), terms)?;
        if let Some((flaw, conversation)) = moves.flaw().zip(link.conversation.as_mut()) {
            return Err(conversation.fault(&flaw));
        }
        self.longest_state
            .fetch_max(state.text.len() as u64, Ordering::Relaxed);
        link.make_room(moves.bytes(), terms);
        Ok(link
            .moves
            .entry(state.text.clone())
            .or_insert(Arc::new(moves))
            .clone())
    }

    /// A game can do without pictures: where the program says that it has none, that is the picture.
    pub fn picture(&self, state: &State, terms: &Terms) -> Result<Arc<str>, Fault> {
        #[derive(Deserialize)]
        struct Reply {
            picture: Option<String>,
        }
        const LARGEST: usize = 20_000;
        let mut link = self.link();
        if let Some(known) = link.pictures.get(&state.text) {
            return Ok(known.clone());
        }
        let picture =
            match link.ask::<Reply>(&json!({"ask": "picture", "state": &*state.text}), terms) {
                Ok(reply) => reply.picture.unwrap_or_else(|| state.text.to_string()),
                Err(fault) if link.conversation.is_some() => {
                    format!("{}\nNo picture: {}", state.text, fault.message())
                }
                Err(fault) => return Err(fault),
            };
        let lines = picture[..picture.floor_char_boundary(LARGEST)]
            .lines()
            .take(200);
        let picture: Arc<str> = lines
            .flat_map(|line| line.chars().take(200).chain(['\n']))
            .collect::<String>()
            .into();
        link.make_room(picture.len() as u64 + 128, terms);
        link.pictures.insert(state.text.clone(), picture.clone());
        Ok(picture)
    }
}
