//! One cave that fits some facts, and some assumptions besides.

use std::ops::ControlFlow;

use super::inference::{Stories, Work};
use super::sweep::{Hazard, Puzzle};
use super::{Briefing, Fact};
use crate::control::Control;
use crate::text::Fault;

/// That a room holds one of some hazards, or none of them. A wumpus is a live one.
#[derive(Clone, Copy, Debug)]
pub struct Assumption {
    pub room: usize,
    pub hazards: &'static [Hazard],
    pub is_there: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Example {
    pub pit: bool,
    pub wumpus: bool,
    pub dead_wumpus: bool,
    /// As it was before any was taken.
    pub gold: bool,
}

/// The first story that some cave fits, and the rooms of its kills.
fn first_story(
    briefing: &Briefing,
    facts: &[Fact],
    assumed: &[Assumption],
    control: &Control,
) -> Result<Option<(Puzzle, Vec<usize>)>, Fault> {
    let mut found = None;
    let _ = Stories { briefing, facts }.tell(
        &mut Vec::new(),
        &mut Work::new(control),
        &mut |mut puzzle, killed, work| {
            for assumption in assumed {
                for (contents, weight) in puzzle.unknowns[assumption.room]
                    .weights
                    .iter_mut()
                    .enumerate()
                {
                    if assumption
                        .hazards
                        .iter()
                        .any(|hazard| hazard.is_in(contents))
                        != assumption.is_there
                    {
                        *weight = 0.0;
                    }
                }
            }
            if puzzle.clone().solve(work)?.is_none() {
                return Ok(ControlFlow::Continue(()));
            }
            found = Some((puzzle, killed.to_vec()));
            Ok(ControlFlow::Break(()))
        },
    )?;
    Ok(found)
}

pub fn has_example(
    briefing: &Briefing,
    facts: &[Fact],
    assumed: &[Assumption],
    control: &Control,
) -> Result<bool, Fault> {
    Ok(first_story(briefing, facts, assumed, control)?.is_some())
}

/// Each room of a cave that fits; `None` if none does. The rooms are settled one by one, each as is then likeliest.
pub fn example(
    briefing: &Briefing,
    facts: &[Fact],
    assumed: &[Assumption],
    control: &Control,
) -> Result<Option<Vec<Example>>, Fault> {
    let Some((mut puzzle, killed)) = first_story(briefing, facts, assumed, control)? else {
        return Ok(None);
    };
    let mut rooms = Vec::new();
    for room in 0..puzzle.unknowns.len() {
        let mut open: Vec<usize> = puzzle.unknowns[room].contents().collect();
        if open.len() > 1
            && let Some((_, shares)) = puzzle.clone().solve(&mut Work::new(control))?
        {
            open.sort_by(|&one, &other| shares[room][other].total_cmp(&shares[room][one]));
        }
        let contents = open[0];
        puzzle.unknowns[room].weights = std::array::from_fn(|own| f64::from(own == contents));
        rooms.push(Example {
            pit: Hazard::Pit.is_in(contents),
            wumpus: Hazard::Wumpus.is_in(contents),
            dead_wumpus: killed.contains(&room),
            gold: facts.iter().any(|fact| matches!(*fact, Fact::Entered { room: own, had_gold: true, .. } if own == room)),
        });
    }
    let hidden = briefing.gold - rooms.iter().filter(|room| room.gold).count();
    let mut unseen: Vec<usize> = (0..rooms.len())
        .filter(|&room| facts.iter().all(|fact| fact.room() != room))
        .collect();
    unseen.sort_by_key(|&room| rooms[room].pit || rooms[room].wumpus || rooms[room].dead_wumpus);
    for &room in unseen.iter().take(hidden) {
        rooms[room].gold = true;
    }
    Ok(Some(rooms))
}
