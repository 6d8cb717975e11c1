//! Everything that can be known of a script without running it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ahash::AHashMap;

use super::lexer::Token;
use super::loading::{self, fetch, with_text};
use super::{
    Claim, Command, Expectation, Origin, SOURCE_LIMIT, Script, Shown, Slot, Spanned, Statement, Steps,
    check_applicable, parse,
};
use crate::options::Settings;
use crate::text::{Fault, files};
use crate::worlds::{self, Ability, SharedPosition, WorldKind};

/// What is known once a statement has run.
#[derive(Clone, Default)]
pub struct Known {
    pub world: Option<&'static WorldKind>,
    /// The position as loaded, and the settings then.
    pub loaded: Option<(SharedPosition, Arc<Settings>)>,
    /// After a `load` or `source` that failed, nothing can be said of the world.
    pub is_lost: bool,
    has_answer: bool,
    is_tracing: bool,
}

#[derive(Default)]
pub struct Analysis {
    pub script: Script,
    /// One for each statement.
    pub after: Vec<Known>,
    /// Each with the index of its statement, and a span in the script.
    pub faults: Vec<(usize, Fault)>,
}

impl Analysis {
    /// The world that is loaded when the script comes to the statement with this index.
    pub fn world_before(&self, index: usize) -> Option<&'static WorldKind> {
        self.after.get(index.checked_sub(1)?)?.world
    }

    /// The token at byte `offset` or just before it, and the index of its statement.
    pub fn token_at(&self, offset: usize) -> Option<(usize, &Token)> {
        let index = self.script.statements.partition_point(|statement| statement.span.end < offset);
        let mut tokens = self.script.statements.get(index)?.tokens.iter();
        tokens.find(|token| token.span.start <= offset && offset <= token.span.end).map(|token| (index, token))
    }
}

/// Checks a script that lies in `folder`. It reads the files that the script names, and writes none.
pub fn analyse(text: &str, folder: &Path) -> Analysis {
    let script = parse(text);
    let mut walk = Walk::default();
    let (mut after, mut faults) = (Vec::new(), Vec::new());
    for (index, statement) in script.statements.iter().enumerate() {
        faults.extend(walk.statement(statement, folder).err().map(|fault| (index, fault)));
        after.push(walk.known.clone());
    }
    Analysis { script, after, faults }
}

type Sourced = (Known, Result<(), Fault>);

#[derive(Default)]
struct Walk {
    known: Known,
    settings: Settings,
    /// Files that the script writes, which need not exist yet.
    written: ahash::AHashSet<PathBuf>,
    /// The scripts being sourced, the outermost first.
    sourcing: Vec<PathBuf>,
    /// What came of each script under each world, so that scripts which source each other many times
    /// over are still read once.
    sourced: AHashMap<(PathBuf, &'static str), Sourced>,
}

impl Walk {
    fn statement(&mut self, statement: &Statement, folder: &Path) -> Result<(), Fault> {
        let command = statement.command.as_ref().map_err(|fault| {
            if ["load", "new", "source"].contains(&statement.name()) || statement.spec().is_none() {
                self.lose_track();
            }
            self.known.has_answer = true;
            fault.clone()
        })?;
        let fit = if self.known.is_lost { Ok(()) } else { check_applicable(statement, self.known.world) };
        let effect = match (statement.names_stream(folder), command) {
            (false, _) => self.command(command, folder),
            (true, Command::Load { .. } | Command::Source(_)) => {
                self.lose_track();
                Ok(())
            }
            (true, _) => Ok(()),
        };
        fit.and(effect)
            .and_then(|()| self.check_actions(statement))
            .map_err(|fault| fault.or_at(statement.span.clone()))
    }

    fn lose_track(&mut self) {
        self.known = Known { is_lost: true, has_answer: true, is_tracing: true, ..Known::default() };
    }

    fn command(&mut self, command: &Command, folder: &Path) -> Result<(), Fault> {
        let is_promised = |file: &Spanned| self.written.contains(&files::resolve(&file.text, folder));
        match command {
            Command::Load { origin: Origin::File(file), .. } | Command::Source(file) if is_promised(file) => {
                self.lose_track()
            }
            Command::Load { origin, world } => {
                self.lose_track();
                let known = &mut self.known;
                let opened = with_text(origin, folder, |text| {
                    *known = Known { world: world.or_else(|| Some(worlds::recognise(text))), ..Known::default() };
                    loading::read(text, known.world)
                });
                self.open(opened?);
            }
            Command::New { world, options } => {
                self.known = Known { world: Some(world), ..Known::default() };
                self.open(loading::generate(world, options, self.settings.chosen())?);
            }
            Command::Source(file) => return self.source(file, folder),
            Command::Set(change) => self.settings.set(&change.values()),
            Command::ClearSession => (self.known, self.settings) = Default::default(),
            Command::Solve(_) | Command::Count(_) => self.known.has_answer = true,
            Command::Trace(_) => self.known.is_tracing = true,
            Command::Debug(_) | Command::Done if !self.known.is_tracing => return Err(not_tracing()),
            Command::Done => self.known.is_tracing = false,
            Command::Expect(_) if !self.known.has_answer => return Err(no_answer()),
            Command::Expect(Expectation::Output(file))
            | Command::Diagnose { claim: Claim::File(file), .. }
            | Command::Import { origin: Origin::File(file), .. }
                if !is_promised(file) =>
            {
                fetch(file, folder)?;
            }
            Command::Save(file) | Command::Export { file, .. } | Command::Log(Some(file)) => {
                self.written.insert(files::resolve(&file.text, folder));
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, opened: loading::Opened) {
        self.settings.imply(opened.loaded.implied, opened.loaded.position.kind().defaults());
        self.known.loaded = Some((opened.loaded.position, Arc::new(self.settings.clone())));
    }

    fn source(&mut self, file: &Spanned, folder: &Path) -> Result<(), Fault> {
        let path = files::resolve(&file.text, folder);
        let key =
            (path.canonicalize().unwrap_or_else(|_| path.clone()), self.known.world.map_or("", |world| world.name));
        if self.sourcing.contains(&key.0) || self.sourcing.len() >= SOURCE_LIMIT {
            return Err(too_deep().at(file.span.clone()));
        }
        if !self.sourced.contains_key(&key) {
            let source = fetch(file, folder).inspect_err(|_| self.lose_track())?;
            self.sourcing.push(key.0.clone());
            let script = parse(&source.text);
            let outcome = script.statements.iter().try_for_each(|inner| self.statement(inner, files::folder_of(&path)));
            self.sourcing.pop();
            if outcome.is_err() {
                self.lose_track();
            }
            self.sourced.insert(key.clone(), (self.known.clone(), outcome.map_err(|fault| fault.within(&source))));
        }
        let (known, outcome) = self.sourced[&key].clone();
        let (has_answer, is_tracing) =
            (self.known.has_answer || known.has_answer, self.known.is_tracing || known.is_tracing);
        self.known = Known { has_answer, is_tracing, ..known };
        outcome.map_err(|fault| fault.at(file.span.clone()))
    }

    /// Whether an action is legal is known only when it is played; whether the world has it at all, now.
    fn check_actions(&self, statement: &Statement) -> Result<(), Fault> {
        let names_actions = match &statement.command {
            Ok(Command::Step(Steps::Named(_)) | Command::Show(Shown::Tree(_))) => true,
            Ok(Command::Why(_)) => self.known.world.is_some_and(|world| world.can(Ability::Search)),
            _ => false,
        };
        let Some(world) = self.known.world.filter(|world| names_actions && !world.actions.is_empty()) else {
            return Ok(());
        };
        let mut named = statement.tokens.iter().filter(|token| token.slot == Some(Slot::Action));
        match named.find(|token| !world.actions.iter().any(|action| action.eq_ignore_ascii_case(&token.text))) {
            Some(token) => Err(Fault::unknown("action", &token.text, world.actions).at(token.span.clone())),
            None => Ok(()),
        }
    }
}

pub fn no_answer() -> Fault {
    Fault::new("there is no answer to compare with").help("`solve` or `count` comes first")
}

pub fn not_tracing() -> Fault {
    Fault::new("the debugger is not open").help("`trace ab` opens it")
}

pub fn too_deep() -> Fault {
    Fault::new(format!("`source` is nested deeper than the limit of {SOURCE_LIMIT}"))
        .help("does a script source itself?")
}
