//! What only the page asks of a session.

use ahash::AHashMap;

use super::Session;
use crate::framework::playing::take_turn;
use crate::framework::searching::plies_per_unit;
use crate::framework::{Ability, AgentSpec, Context, Entrant, Lineup, SharedPosition};
use crate::lang::loading::Recipe;
use crate::lang::word;
use crate::options::Values;
use crate::options::standard::{DEPTH, PLY_LIMIT};
use crate::report::Line;
use crate::search::Player;
use crate::text::Fault;

impl Session {
    /// The position before the first action.
    pub fn set_up_position(&self) -> Option<SharedPosition> {
        Some(self.history().ok()?.set_up().0.clone())
    }

    /// The position before the first action: as its author wrote it, unless it was edited or needs options.
    pub fn set_up_text(&self) -> Option<String> {
        let history = self.history().ok()?;
        match (&history.recipe, history.set_up()) {
            (Recipe::Text(text), (_, 0)) => Some(text.to_string()),
            (_, (position, _)) => Some(position.to_text(&self.settings).ok()?.text),
        }
    }

    /// How many actions and edits there are to undo before that position.
    pub fn since_set_up(&self) -> usize {
        self.history()
            .map_or(0, |history| history.records().len() - history.set_up().1)
    }

    pub fn moves_since_set_up(&self) -> Vec<String> {
        let played = self
            .history()
            .map(|history| history.played())
            .unwrap_or_default();
        played.iter().map(|own| own.action.to_owned()).collect()
    }

    pub fn last_mover(&self) -> Option<String> {
        self.history().ok()?.records().last()?.event.agent.clone()
    }

    /// The commands that take the moves back. A leaf that was changed after a move keeps its value.
    pub fn restart_commands(&self) -> String {
        let mut commands = format!("undo {}", self.since_set_up());
        let mut moves = String::new();
        let trees = self
            .history()
            .ok()
            .filter(|history| history.world.can(Ability::Names));
        for record in trees
            .iter()
            .flat_map(|history| history.records().iter().skip(history.set_up().1))
        {
            let words: Vec<&str> = record.event.action.splitn(3, ' ').collect();
            match (&record.event.agent, &words[..]) {
                (None, [leaf, value, path @ ..]) => {
                    commands += &format!("; {leaf} {value}{moves} {}", path.concat())
                }
                _ => moves += &format!(" {}", word(&record.event.action)),
            }
        }
        commands
    }

    /// The action that `play` would take. Unlike the first of equal actions, which `step` takes, it makes progress.
    /// Once the game has come back to a position, each side looks further ahead than the `depth` setting.
    pub fn suggestion(&self, agent: Option<&str>) -> Result<String, Fault> {
        const PLIES_FOR_A_REPETITION: usize = 4;
        const MOST_REPETITIONS: usize = 4;
        let (position, world) = (self.position()?, self.world()?);
        if position.actions(&self.settings).is_empty() {
            return Err(Fault::new("the game is over"));
        }
        let mut settings = Values::clone(&self.settings);
        if let Some(game) = position.searchable()
            && let repetitions @ 1.. = self.repetitions()
        {
            if repetitions > MOST_REPETITIONS {
                let fault =
                    Fault::new("the game goes round in a circle, since neither side sees a gain");
                return Err(fault.help("play a move yourself, or raise the depth"));
            }
            let further =
                (PLIES_FOR_A_REPETITION * repetitions).div_ceil(plies_per_unit(game, &settings));
            let depth = settings.get(&DEPTH) + further;
            settings = settings.with(&DEPTH, depth.min(PLY_LIMIT));
        }
        let context = Context {
            settings: &settings,
            ..self.context()
        };
        let mut lineup = Lineup::new(&AgentSpec::default(), world, &context)?;
        let player = position.player(&settings);
        if let Some(agent) = agent.filter(|_| player != Player::Chance) {
            lineup.replace(
                player,
                Entrant::of(&AgentSpec::named(agent), world, &context)?.seat(&context)?,
            );
        }
        Ok(context
            .unless_game_failed(take_turn(&**position, &mut lineup, &context))?
            .choice
            .action)
    }

    /// The most times that one board has come back, with the score and the mover that the game has now.
    fn repetitions(&self) -> usize {
        let Ok(history) = self.history() else {
            return 0;
        };
        let positions: Vec<&SharedPosition> = history
            .with_earlier_positions()
            .map(|(before, _)| before)
            .chain([history.position()])
            .collect();
        let status = |position: &SharedPosition| {
            position
                .status(&self.settings)
                .lines
                .iter()
                .map(Line::text)
                .collect::<String>()
        };
        let now = status(history.position());
        let mut counts = AHashMap::new();
        for position in positions
            .into_iter()
            .filter(|position| status(position) == now)
        {
            let board = position
                .picture(&self.settings)
                .map(|picture| picture.text_rows());
            *counts.entry(board).or_insert(0) += 1;
        }
        counts
            .into_iter()
            .filter(|(board, _)| board.is_some())
            .map(|(_, count)| count - 1)
            .max()
            .unwrap_or(0)
    }
}
