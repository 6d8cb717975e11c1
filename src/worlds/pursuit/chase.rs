//! A position of the chase, as the session holds it.

use std::sync::Arc;

use serde_json::Value as Json;

use super::game::Pursuit;
use super::{DISTANCE, Distance, KIND, agents, perfect};
use crate::options::Values;
use crate::report::{Cell, Line, Picture, Report, Tone};
use crate::search::Engine;
use crate::text::{Fault, counted};
use crate::worlds::grid::{Direction, Drawing, Field, Grid, in_order};
use crate::worlds::playing::decision;
use crate::worlds::{
    Agent, Choice, Context, Edit, Loaded, Playable, Position, Searchable, SharedPosition, Standing, WorldKind,
};

/// The four directions in their order, and then standing still.
pub const ACTIONS: [&str; 5] = ["left", "right", "down", "up", "stop"];

/// Indices into [`ACTIONS`], in the order of the `order` setting.
pub fn order(settings: &Values) -> Vec<usize> {
    in_order(&[0, 1, 2, 3, 4], |action| ACTIONS[action], settings)
}

/// The legal actions on `cell`, each with the cell that it ends on.
pub fn moves(grid: &Grid, order: &[usize], cell: usize) -> impl Iterator<Item = (usize, usize)> {
    let end = move |action: usize| {
        Direction::ALL.get(action).map_or(Some(cell), |&direction| grid.neighbour(cell, direction))
    };
    order.iter().filter_map(move |&action| Some((action, end(action)?)))
}

#[derive(Clone, Debug)]
pub struct Chase {
    pub field: Field,
}

pub fn read(text: &str) -> Result<Loaded, Fault> {
    let legend = "a pursuit board has `x` for a wall, spaces or `.` for floor, one `r`, and 1 to 9 for chasers";
    let drawing = Drawing::read(text, "r.123456789", legend)?;
    let field = Field::of(&drawing, 'r', "the runner")?;
    if field.others().is_empty() {
        return Err(Fault::new("the board has no chaser").at(0..0).help(legend));
    }
    Ok(Loaded { position: Arc::new(Chase { field }), implied: Values::default(), notes: drawing.notes })
}

pub fn tone(symbol: char) -> Tone {
    if symbol == 'r' { Tone::Max } else { Tone::Min }
}

impl Chase {
    /// The mover's legal actions, each with the cell that it ends on.
    pub fn moves(&self, settings: &Values) -> Vec<(&'static str, usize)> {
        let order = order(settings);
        let moves =
            moves(&self.field.grid, &order, self.field.mover().cell).map(|(action, end)| (ACTIONS[action], end));
        moves.filter(|_| self.field.collided_with().is_none()).collect()
    }

    /// The distance from `start` to each cell, as the `distance` setting measures it.
    pub fn ruler(&self, start: usize, settings: &Values) -> impl Fn(usize) -> usize {
        let grid = &self.field.grid;
        let paths = (settings.get(&DISTANCE) == Distance::Path).then(|| grid.distances(start));
        move |cell| paths.as_ref().map_or_else(|| grid.manhattan(start, cell), |paths| paths[cell] as usize)
    }
}

impl Position for Chase {
    fn kind(&self) -> &'static WorldKind {
        &KIND
    }

    fn describe(&self, _: &Values) -> String {
        format!(
            "{} x {}, {}",
            self.field.grid.rows,
            self.field.grid.columns,
            counted(self.field.others().len(), "chaser")
        )
    }

    fn picture(&self, _: &Values) -> Option<Picture> {
        Some(self.field.picture(tone, |_| Cell { text: ".".to_owned(), tone: Tone::Faint, ..Cell::default() }))
    }

    fn standing(&self, settings: &Values) -> Standing {
        let ruler = self.ruler(self.field.pieces[0].cell, settings);
        let distance = self.field.others().iter().map(|chaser| ruler(chaser.cell)).min().unwrap_or_default();
        let ending = self.field.collided_with().map(|chaser| format!("r is caught by {chaser}"));
        let (line, mover) = (Line::labelled("Distance", distance.to_string()).plain(", "), self.field.mover().symbol);
        let line = match &ending {
            Some(ending) => line.with(format!("game over: {ending}"), Tone::Strong),
            None => line.with(mover, tone(mover)).plain(" to act"),
        };
        let agents: Json = self.field.pieces.iter().map(|&piece| self.field.describe_piece(piece)).collect();
        let fields =
            Report::new().field("distance", distance).field("caught", ending.is_some()).field("agents", agents).fields;
        Standing { lines: vec![line], fields, ending }
    }

    fn mover(&self) -> String {
        self.field.mover().symbol.to_string()
    }

    fn actions(&self, settings: &Values) -> Vec<String> {
        self.moves(settings).into_iter().map(|(action, _)| action.to_owned()).collect()
    }

    fn apply(&self, name: &str, settings: &Values) -> Option<SharedPosition> {
        let (_, end) = self.moves(settings).into_iter().find(|&(action, _)| action == name)?;
        Some(Arc::new(Self { field: self.field.advanced(end) }))
    }

    fn choose(&self, agent: &Agent, context: &Context<'_>) -> Result<Choice, Fault> {
        agents::choose(self, &agents::sides(agent, context.settings)[self.field.turn.min(1)], context)
    }

    fn choose_as(&self, agent: &Agent, context: &Context<'_>) -> Result<Choice, Fault> {
        agents::choose(self, agent.name_in(&KIND), context)
    }

    fn decide(&self, agent: &Agent, context: &Context<'_>) -> Result<Report, Fault> {
        match agent.name == Some(agents::EXACT.name) {
            true => perfect::answer(self, context),
            false => decision(self, context, || self.choose_as(agent, context)),
        }
    }

    fn edit(&self, edit: &Edit, _: &Values) -> Result<SharedPosition, Fault> {
        let (mut field, cell) = (self.field.clone(), self.field.grid.cell_at(edit.cell)?);
        match edit.thing {
            Some(thing) => field.put(thing, cell)?,
            None => field.remove(cell)?,
        }
        if field.others().is_empty() {
            return Err(Fault::new("a board must keep one chaser").help("`put` moves it"));
        }
        Ok(Arc::new(Self { field }))
    }

    fn view(&self, _: &str, context: &Context<'_>) -> Result<Report, Fault> {
        perfect::map_report(self, context)
    }

    /// The map, where its table fits the memory limit.
    fn figure(&self, context: &Context<'_>) -> Result<Picture, Fault> {
        match perfect::map(self, context) {
            Err(fault) if !fault.is_interruption() => Ok(self.field.picture(tone, |_| Cell::default())),
            map => map.map(|(picture, _)| picture),
        }
    }

    fn searchable(&self) -> Option<&dyn Searchable> {
        Some(self)
    }

    fn playable(&self) -> Option<&dyn Playable> {
        Some(self)
    }
}

impl Searchable for Chase {
    fn engine(&self, settings: &Values, _: usize) -> Result<Box<dyn Engine>, Fault> {
        Ok(Pursuit::rooted(&self.field, order(settings), settings.get(&DISTANCE) == Distance::Path))
    }

    fn agents(&self) -> usize {
        self.field.pieces.len()
    }

    fn has_chance(&self) -> bool {
        false
    }
}
