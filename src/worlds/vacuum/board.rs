//! A whole position, as the session holds it. The search works on a compact copy; see `engine`.

use std::sync::Arc;

use num_bigint::BigUint;
use serde_json::json;

use super::rules::{Action, COLLISION, Conventions, player_of};
use super::{KIND, agents, engine};
use crate::options::Values;
use crate::report::{Cell, Fields, Line, Look, NodeKind, Picture, Report, Tone};
use crate::search::{Engine, Player};
use crate::text::{Fault, counted};
use crate::worlds::grid::{Drawing, Grid};
use crate::worlds::playing::decision;
use crate::worlds::{Agent, Choice, Context, Edit, Loaded, Playable, Position, Searchable, Standing, World, WorldKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cleaner {
    pub symbol: char,
    pub cell: usize,
    pub cleaned: i32,
}

impl Cleaner {
    fn tone(self) -> Tone {
        NodeKind::from(player_of(self.symbol)).tone()
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    pub grid: Arc<Grid>,
    /// One bit a cell.
    dirt: Arc<BigUint>,
    /// In their order of play, ours first.
    pub cleaners: Vec<Cleaner>,
    pub turn: usize,
}

pub fn read(text: &str) -> Result<Loaded, Fault> {
    let legend = "a vacuum board has `x` for a wall, `.` for dirt, spaces, one `c`, and digits for opponents";
    let drawing = Drawing::read(text, "c.0123456789", legend)?;
    let agents = drawing.agents('c', "our cleaner")?;
    let cleaners = agents.iter().map(|mark| Cleaner { symbol: mark.symbol, cell: mark.cell, cleaned: 0 }).collect();
    let mut dirt = BigUint::ZERO;
    drawing.marks.iter().filter(|mark| mark.symbol == '.').for_each(|mark| dirt.set_bit(mark.cell as u64, true));
    let board = Board { grid: Arc::new(drawing.grid), dirt: Arc::new(dirt), cleaners, turn: 0 };
    Ok(Loaded { position: Arc::new(board), implied: Values::default(), notes: drawing.notes })
}

impl Board {
    pub fn is_dirty(&self, cell: usize) -> bool {
        self.dirt.bit(cell as u64)
    }

    pub fn dirt_left(&self) -> usize {
        self.dirt.count_ones() as usize
    }

    fn set_dirty(&mut self, cell: usize, is_dirty: bool) {
        Arc::make_mut(&mut self.dirt).set_bit(cell as u64, is_dirty);
    }

    /// Our dirt less the opponents'.
    pub fn score(&self) -> i32 {
        self.cleaners[0].cleaned - self.cleaners[1..].iter().map(|cleaner| cleaner.cleaned).sum::<i32>()
    }

    /// The opponent that shares our cell.
    pub fn collided_with(&self) -> Option<char> {
        self.cleaners[1..].iter().find(|other| other.cell == self.cleaners[0].cell).map(|other| other.symbol)
    }

    pub fn utility(&self) -> i64 {
        if self.collided_with().is_some() { COLLISION as i64 } else { self.score().into() }
    }

    /// Each legal action, with the cell that it ends on.
    pub fn moves(&self, settings: &Values) -> Vec<(Action, usize)> {
        let (conventions, cell) = (Conventions::of(settings), self.cleaners[self.turn].cell);
        if self.collided_with().is_some() || (conventions.clean_ends && self.dirt_left() == 0) {
            return Vec::new();
        }
        conventions.actions(&self.grid, cell, self.is_dirty(cell)).collect()
    }

    fn put(&mut self, thing: &str, cell: usize) -> Result<(), Fault> {
        let place = self.grid.coordinates(cell);
        match (thing, self.cleaners.iter().find(|cleaner| cleaner.cell == cell)) {
            ("wall", Some(cleaner)) => return Err(Fault::new(format!("`{}` stands on {place}", cleaner.symbol))),
            ("wall", None) => {
                Arc::make_mut(&mut self.grid).set_wall(cell, true);
                self.set_dirty(cell, false);
            }
            _ if self.grid.is_wall(cell) => {
                return Err(Fault::new(format!("{place} is a wall")).help(format!("`remove {place}` takes it away")));
            }
            ("dirt", _) => self.set_dirty(cell, true),
            _ => self.place(thing.chars().next().unwrap_or('c'), cell),
        }
        Ok(())
    }

    /// Moves a cleaner, or adds it in its turn.
    fn place(&mut self, symbol: char, cell: usize) {
        if let Some(cleaner) = self.cleaners.iter_mut().find(|cleaner| cleaner.symbol == symbol) {
            cleaner.cell = cell;
            return;
        }
        let index = 1 + self.cleaners[1..].partition_point(|cleaner| cleaner.symbol < symbol);
        self.cleaners.insert(index, Cleaner { symbol, cell, cleaned: 0 });
        self.turn += usize::from(index <= self.turn);
    }

    /// Takes away the topmost thing: an opponent, else dirt, else a wall.
    fn remove(&mut self, cell: usize) -> Result<(), Fault> {
        match self.cleaners.iter().rposition(|cleaner| cleaner.cell == cell) {
            Some(index @ 1..) => {
                self.cleaners.remove(index);
                self.turn = (self.turn - usize::from(index < self.turn)) % self.cleaners.len();
            }
            _ if self.is_dirty(cell) => self.set_dirty(cell, false),
            Some(_) => return Err(Fault::new("a board must keep its `c`").help("`put c ROW,COL` moves it")),
            None if self.grid.is_wall(cell) => Arc::make_mut(&mut self.grid).set_wall(cell, false),
            None => return Err(Fault::new(format!("there is nothing on {}", self.grid.coordinates(cell)))),
        }
        Ok(())
    }
}

impl World for Board {
    fn kind(&self) -> &'static WorldKind {
        &KIND
    }

    fn describe(&self, _: &Values) -> String {
        let opponents = counted(self.cleaners.len() - 1, "opponent");
        format!("{} x {}, {} dirt, {opponents}", self.grid.rows, self.grid.columns, self.dirt_left())
    }

    fn picture(&self, _: &Values) -> Option<Picture> {
        Some(self.grid.picture(|cell| match self.cleaners.iter().find(|cleaner| cleaner.cell == cell) {
            Some(ours) if ours.symbol == 'c' && self.collided_with().is_some() => {
                Cell::new("*", Tone::Bad, Look::Token)
            }
            Some(cleaner) => Cell::new(cleaner.symbol, cleaner.tone(), Look::Token),
            None if self.is_dirty(cell) => Cell::new(".", Tone::Prize, Look::Dot),
            None => Cell::default(),
        }))
    }

    fn standing(&self, settings: &Values) -> Standing {
        let ending = match self.collided_with() {
            Some(opponent) => Some(format!("c collided with {opponent}")),
            None => (self.dirt_left() == 0).then(|| "the board is clean".to_owned()),
        };
        let mut cleaned = Line::from("Cleaned:");
        for (index, cleaner) in self.cleaners.iter().enumerate() {
            cleaned = cleaned.plain(if index == 0 { " " } else { ", " }).with(cleaner.symbol, cleaner.tone());
            cleaned = cleaned.plain(format!(" has {}", cleaner.cleaned));
            // The picture cannot show what lies under a cleaner.
            if self.is_dirty(cleaner.cell) {
                cleaned = cleaned.with(" (on dirt)", Tone::Prize);
            }
        }
        let (mover, is_over) = (self.cleaners[self.turn], self.moves(settings).is_empty());
        let score =
            Line::labelled("Score", self.utility().to_string()).plain(format!(", {} dirt left, ", self.dirt_left()));
        let score = match &ending {
            Some(ending) if is_over => score.with(format!("game over: {ending}"), Tone::Strong),
            _ => score.with(mover.symbol, mover.tone()).plain(" to act"),
        };
        let agents = self.cleaners.iter().map(|cleaner| {
            let place = self.grid.coordinates(cleaner.cell);
            json!({"symbol": cleaner.symbol, "row": place.row, "column": place.column, "cleaned": cleaner.cleaned})
        });
        let fields = Fields::from_iter([
            ("score".to_owned(), self.utility().into()),
            ("dirt".to_owned(), self.dirt_left().into()),
            ("collided".to_owned(), self.collided_with().is_some().into()),
            ("agents".to_owned(), agents.collect()),
        ]);
        Standing { lines: vec![score, cleaned], fields, ending }
    }

    fn mover(&self) -> String {
        self.cleaners[self.turn].symbol.to_string()
    }

    fn actions(&self, settings: &Values) -> Vec<String> {
        self.moves(settings).into_iter().map(|(action, _)| action.name().to_owned()).collect()
    }

    fn apply(&self, name: &str, settings: &Values) -> Option<Position> {
        let (action, cell) = self.moves(settings).into_iter().find(|(action, _)| action.name() == name)?;
        let mut next = self.clone();
        next.cleaners[self.turn].cell = cell;
        if action == Action::Suck && self.is_dirty(cell) {
            next.set_dirty(cell, false);
            next.cleaners[self.turn].cleaned += 1;
        }
        next.turn = (self.turn + 1) % self.cleaners.len();
        Some(Arc::new(next))
    }

    fn choose(&self, agent: &Agent, context: &Context<'_>) -> Result<Choice, Fault> {
        agents::choose(self, agent, context)
    }

    fn decide(&self, agent: &Agent, context: &Context<'_>) -> Result<Report, Fault> {
        decision(self, context, || agents::choose_as(self, agent.name_in(&KIND), context))
    }

    fn edit(&self, edit: &Edit, _: &Values) -> Result<Position, Fault> {
        let (mut next, cell) = (self.clone(), self.grid.cell_at(edit.cell)?);
        match edit.thing {
            Some(thing) => next.put(thing, cell)?,
            None => next.remove(cell)?,
        }
        Ok(Arc::new(next))
    }

    fn searchable(&self) -> Option<&dyn Searchable> {
        Some(self)
    }

    fn playable(&self) -> Option<&dyn Playable> {
        Some(self)
    }
}

impl Searchable for Board {
    fn engine(&self, settings: &Values, plies: usize) -> Result<Box<dyn Engine>, Fault> {
        Ok(engine::build(self, Conventions::of(settings), plies))
    }

    fn agents(&self) -> usize {
        self.cleaners.len()
    }

    fn has_chance(&self) -> bool {
        self.cleaners.iter().any(|cleaner| player_of(cleaner.symbol) == Player::Chance)
    }
}
