//! A session for the page in `web`: requests and answers are JSON, and files live in memory.
//!
//! The page holds no rule of its own. It sends commands, and draws what comes back.

mod editing;
mod log;
mod moves;
mod state;
#[cfg(test)]
mod tests;
mod typing;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use self::editing::{Edit, Spelling};
use self::log::Log;
use crate::control::Control;
use crate::framework::Worlds;
use crate::host::folder::ending;
use crate::host::{Clock, Host};
use crate::lang::catalogue::Role;
use crate::lang::{
    Command, SAVE_MARK, Statement, Subject, TreeChoice, assignment, block, parse, word,
};
use crate::options::Values;
use crate::options::standard::CACHE_SIZE;
use crate::render::page;
use crate::script::Runner;
use crate::session::Session;
use crate::text::{Fault, Source, decode, normalise, quoted};

/// Small enough for a phone.
const CACHE_BYTES: u64 = 128 << 20;
/// For what nobody asked for by name: a link, and the answer and the tree that follow each change.
const PATIENCE: Duration = Duration::from_secs(3);
/// Divides the work limit of those, so that a search to the end of a large game stops well within that time.
const HURRY: u64 = 8;
const BETWEEN_REPORTS_MS: u64 = 100;
/// Of the transcript's lines, in letters.
const NARROWEST: usize = 40;
const WIDEST: usize = 110;

/// What the page lends the core.
#[derive(Clone, Copy)]
pub struct Page {
    /// In milliseconds.
    pub now: fn() -> f64,
    /// Is told how a long job is coming on, or else an empty text, and says whether to go on.
    pub progress: fn(&str) -> bool,
}

impl Clock for Page {
    fn now(&self) -> Duration {
        Duration::from_secs_f64((self.now)().max(0.0) / 1e3)
    }
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    Run {
        parts: Vec<Part>,
        #[serde(default)]
        pace: Pace,
        /// How many letters fit a line of the transcript.
        width: Option<usize>,
    },
    /// A saved session from a link, or from before a stop. If it fails, the session stays as it was.
    Restore {
        script: String,
        #[serde(default)]
        pace: Pace,
    },
    /// The user's own text for the position that was just loaded or restored, with the words that `load` needs for it.
    Spell {
        text: String,
        reading: String,
    },
    /// The text of the tree after these clicks. Nothing is loaded.
    Edit {
        edits: Vec<Edit>,
    },
    /// The action that `play` would take now, if `agent` played the side that is to act.
    Suggest {
        agent: Option<String>,
    },
    /// What is wrong with a position's text, if anything; or the world that `load` must be told.
    Check {
        text: String,
    },
    /// Keeps a file, whose bytes are the characters of `bytes`, and gives its text.
    File {
        name: String,
        bytes: String,
    },
    State,
    Lesson {
        practice: bool,
    },
    Complete {
        text: String,
        /// What follows the cursor.
        #[serde(default)]
        rest: String,
    },
}

/// How long a job may take.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Pace {
    #[default]
    Free,
    /// With a part of the work limit.
    Hurried,
    /// With that, and a time limit.
    Bounded,
}

/// A piece of a command. The core does the quoting.
#[derive(Deserialize)]
#[serde(untagged)]
enum Part {
    Typed(String),
    Word { word: String },
    Block { block: String },
    Option { name: String, value: String },
}

impl Part {
    fn written(&self) -> String {
        match self {
            Self::Typed(text) => normalise(text),
            Self::Word { word: text } => word(text),
            Self::Block { block: text } => block(&normalise(text)),
            Self::Option { name, value } => assignment(name, value),
        }
    }
}

/// One session.
pub struct Playground {
    session: Session,
    control: Control,
    spelling: Option<Spelling>,
}

impl Playground {
    /// With nothing loaded.
    pub fn new(page: Page) -> Self {
        let interrupt = Arc::new(AtomicBool::new(false));
        // A silent job has no progress to tell, but must hear of a stop too.
        let [report, poll] = [(); 2].map(|()| {
            let (stop, next) = (interrupt.clone(), AtomicU64::new(0));
            move |progress: &dyn std::fmt::Display| {
                let now = (page.now)() as u64;
                if now >= next.load(Ordering::Relaxed) {
                    next.store(now + BETWEEN_REPORTS_MS, Ordering::Relaxed);
                    stop.fetch_or(!(page.progress)(&progress.to_string()), Ordering::Relaxed);
                }
            }
        });
        let control = Control::new(Host {
            clock: Arc::new(page),
            ..Host::bare()
        });
        let control = control
            .interrupted_by(interrupt)
            .reporting_to(move |progress| report(&progress))
            .polling(move || poll(&""));
        let session = Session::new(Worlds::default(), control.clone());
        Self {
            session: session.overriding(Values::default().with(&CACHE_SIZE, CACHE_BYTES)),
            control,
            spelling: None,
        }
    }

    /// Answers one request.
    pub fn ask(&mut self, request: &str) -> String {
        self.control.take_interrupt();
        let answer = match serde_json::from_str(request) {
            Ok(request) => self.answer(request),
            Err(error) => Err(Fault::new(format!("this is no request: {error}"))),
        };
        let refusal =
            |fault: Fault| json!({"error": fault.message(), "help": typing::advice(&fault)});
        answer.unwrap_or_else(refusal).to_string()
    }

    fn answer(&mut self, request: Request) -> Result<Json, Fault> {
        let pace = match request {
            Request::Run { pace, .. } | Request::Restore { pace, .. } => pace,
            Request::Lesson { .. } => Pace::Bounded,
            Request::Suggest { .. } => Pace::Hurried,
            _ => Pace::Free,
        };
        self.session.set_control(match pace {
            Pace::Free => self.control.clone(),
            Pace::Hurried => self.control.hurried(HURRY),
            Pace::Bounded => self.control.within(PATIENCE).hurried(HURRY),
        });
        match request {
            Request::Run { parts, width, .. } => {
                let words: Vec<String> = parts.iter().map(Part::written).collect();
                let width = width.unwrap_or(WIDEST).clamp(NARROWEST, WIDEST);
                self.run(&words.join(" "), is_possible, width)
            }
            Request::Restore { script, .. } => {
                let checkpoint = self.session.checkpoint();
                let answer = self.run(&script, restores, WIDEST)?;
                if answer["hasFailed"] == true {
                    self.session.restore(checkpoint);
                }
                Ok(answer)
            }
            Request::Spell { text, reading } => {
                // A link's text may be one with a mistake, which was never loaded.
                let is_sound = !reading.is_empty() || self.can_be_read(&text);
                if is_sound {
                    self.spell(text, reading);
                }
                Ok(json!({}))
            }
            Request::Edit { edits } => self.edit(&edits),
            Request::Suggest { agent } => {
                Ok(json!({"action": self.session.suggestion(agent.as_deref())?}))
            }
            Request::Check { text } => Ok(self.check(&text)),
            Request::File { name, bytes } => {
                let text = decode(&bytes.chars().map(|byte| byte as u8).collect::<Vec<_>>())?;
                if text.trim().is_empty() {
                    return Err(Fault::new(format!("{} is empty", quoted(&name))));
                }
                self.control.host().working_folder().write(&name, &text)?;
                let is_script = ending(&name) == "plyg" || text.starts_with(SAVE_MARK);
                Ok(json!({"text": text, "isScript": is_script}))
            }
            Request::State => Ok(state::of(&self.session, self.text())),
            Request::Lesson { practice } => {
                let subject = if practice {
                    Subject::Worksheet
                } else {
                    Subject::Tree
                };
                let lesson = self.session.lesson(
                    subject,
                    &TreeChoice::default(),
                    &Values::default(),
                    "html",
                );
                let (lesson, _) = self.session.context().unless_game_failed(lesson)?;
                Ok(json!({"lesson": page::data(&lesson)}))
            }
            Request::Complete { text, rest } => Ok(self.complete(&text, &rest)),
        }
    }

    /// Runs a script, if `allows` each of its commands.
    fn run(
        &mut self,
        script: &str,
        allows: fn(&Statement) -> Result<(), Fault>,
        width: usize,
    ) -> Result<Json, Fault> {
        parse(script, self.session.worlds())
            .statements
            .iter()
            .try_for_each(allows)?;
        let folder = self.control.host().working_folder();
        let mut log = Log::new(folder.clone(), width);
        let stand_in = Session::new(self.session.worlds().clone(), self.control.clone());
        let mut runner = Runner::new(std::mem::replace(&mut self.session, stand_in), &mut log);
        // No program can start here, and that is the better thing to be told.
        runner.is_typed = true;
        runner.script(&Source::new("command", script), &folder);
        let has_failed = runner.record.failures > 0;
        self.session = runner.session;
        Ok(json!({"entries": log.entries, "hasFailed": has_failed}))
    }
}

fn is_possible(statement: &Statement) -> Result<(), Fault> {
    let Ok(command) = &statement.command else {
        return Ok(());
    };
    let (what, help) = match command {
        Command::Watch { .. } => (
            "`watch` needs a terminal",
            "`step` and `play` go through the same game",
        ),
        Command::Log(Some(_)) => (
            "a page cannot keep a log file",
            "the transcript is here to copy, and `save FILE` downloads the session",
        ),
        Command::Quit => (
            "there is nothing to quit",
            "close the page; its link holds the session",
        ),
        _ if statement.names_program() => (
            "a page cannot start a program",
            "install plyground to bring an agent or a game of your own",
        ),
        _ => return Ok(()),
    };
    Err(Fault::new(what).help(help))
}

/// Only the commands that `save` writes, none of which writes a file or starts anything.
fn restores(statement: &Statement) -> Result<(), Fault> {
    use Command::{Agent, ClearSession, Import, Load, New, OfWorld, Set, Step};

    let Ok(command) = &statement.command else {
        return Ok(());
    };
    match command {
        ClearSession | Load(_) | New { .. } | Import { .. } | Agent(_) | Set(_) | Step(_) => {
            is_possible(statement)
        }
        OfWorld { .. } if statement.role() == Some(Role::Changes) => Ok(()),
        _ => Err(Fault::new(
            "a link may hold only a saved session, and this one holds other commands",
        )),
    }
}
