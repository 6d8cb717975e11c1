//! `match`: two agents play each opening twice, once from each side.

mod presenting;

use serde::Serialize;

use super::label;
use super::openings::{self, Opening};
use super::schedule::Schedule;
use crate::framework::playing::{Ending, play_out};
use crate::framework::{AgentSpec, Context, Lineup, Position, SharedPosition, WorldKind};
use crate::options::standard::SEED;
use crate::report::NodeKind;
use crate::search::Player;
use crate::text::Fault;

/// For the first agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum GameResult {
    Win,
    Draw,
    Loss,
}

pub struct MatchGame {
    /// From the start of the match, so the opening's come first.
    pub actions: Vec<String>,
    opening_plies: usize,
    /// The first agent's.
    side: Player,
    result: GameResult,
    /// The failure of a program, which has lost the game for that.
    ending: Result<Ending, Fault>,
}

pub struct Match {
    agents: [String; 2],
    /// Games 2p and 2p + 1 are a pair. Users count them from 1.
    pub games: Vec<MatchGame>,
    seed: u64,
    wanted_games: u64,
    /// The number of openings that were found.
    openings: usize,
}

impl Match {
    /// Plays `games` games, or one more to make up a pair, or fewer if the openings run out. When interrupted, it
    /// keeps the pairs that are finished.
    pub fn play(
        world: &WorldKind,
        start: &SharedPosition,
        agents: &[AgentSpec; 2],
        games: u64,
        context: &Context<'_>,
    ) -> Result<Self, Fault> {
        check_start(start, context)?;
        let openings = openings::draw(start, games.div_ceil(2) as usize, context)?;
        let schedule = Schedule {
            groups: openings.len() as u64,
            games_per_group: 2,
        };
        let play = |number: u64, seats: &mut Option<Lineup>, context: &Context<'_>| {
            let lineup = match seats {
                Some(lineup) => lineup,
                empty => empty.insert(Lineup::between(agents, world, context)?),
            };
            lineup.begin_trial(number);
            let opening = &openings[number as usize / 2];
            if number.is_multiple_of(2) {
                return play_game(opening, Player::Max, lineup, context);
            }
            lineup.swap_sides();
            let game = play_game(opening, Player::Min, lineup, context);
            lineup.swap_sides();
            game
        };
        let mut names = agents.each_ref().map(|agent| label(agent, agents));
        if names[0] == names[1] {
            names[1] += " (second)";
        }
        Ok(Self {
            agents: names,
            games: schedule.run(&**start, context, play)?,
            seed: context.settings.get(&SEED),
            wanted_games: games,
            openings: openings.len(),
        })
    }
}

fn check_start(start: &SharedPosition, context: &Context<'_>) -> Result<(), Fault> {
    if start.status(context.settings).ending.is_some() {
        let fault = Fault::new("a match starts from the current position, and this game is over");
        return Err(fault.help("`undo` and `reset` go back"));
    }
    match openings::idle_side(start, context)? {
        None => Ok(()),
        Some(side) => Err(Fault::new(format!(
            "this position cannot be played from both sides, since {} never has a turn",
            NodeKind::from(side).label()
        ))
        .help("`evaluate` compares agents that play the same side")),
    }
}

/// `side` is the one on which `lineup` has the first agent.
fn play_game(
    opening: &Opening,
    side: Player,
    lineup: &mut Lineup,
    context: &Context<'_>,
) -> Result<MatchGame, Fault> {
    let context = Context {
        plies: context.plies + opening.actions.len() as u64,
        ..*context
    };
    let mut actions = opening.actions.clone();
    let played = play_out(opening.position.clone(), lineup, &context, |turn| {
        actions.push(turn.choice.action.clone())
    });
    let (result, ending) = match context.unless_game_failed(played) {
        Ok((end, ending)) => {
            let result = match winner(&*end, &ending, &context)? {
                None => GameResult::Draw,
                Some(winner) if winner == side => GameResult::Win,
                Some(_) => GameResult::Loss,
            };
            (result, Ok(ending))
        }
        Err(fault) => match lineup.failed_program() {
            None => return Err(fault),
            Some(failed) if failed == side => (GameResult::Loss, Err(fault)),
            Some(_) => (GameResult::Win, Err(fault)),
        },
    };
    Ok(MatchGame {
        actions,
        opening_plies: opening.actions.len(),
        side,
        result,
        ending,
    })
}

fn winner(
    end: &dyn Position,
    ending: &Ending,
    context: &Context<'_>,
) -> Result<Option<Player>, Fault> {
    let (Some(playable), Some(searchable)) = (end.playable(), end.searchable()) else {
        return Err(Fault::new("this world cannot be played from both sides"));
    };
    let is_finished = matches!(ending, Ending::Over(_));
    // An unfinished position of a user's game may have no value.
    let value = match is_finished {
        true => searchable.engine(0, context)?.utility(),
        false => 0.0,
    };
    context.unless_game_failed(Ok(playable.winner(value, is_finished)))
}
