//! What a room's letters say, and the cave that rooms make.

use super::super::cave::{Cave, Room, Thing};
use super::super::mind::Layout;
use crate::options::Coordinates;
use crate::text::{Fault, Span, counted, quoted};

const LETTERS: [(char, Thing); 3] = [('P', Thing::Pit), ('W', Thing::Wumpus), ('G', Thing::Gold)];
const WORDS: [(&str, &str); 16] = [
    ("pit", "P"),
    ("wumpus", "W"),
    ("gold", "G"),
    ("glitter", "G"),
    ("agent", "A"),
    ("start", "A"),
    ("breeze", "B"),
    ("stench", "S"),
    ("empty", ""),
    ("none", ""),
    ("e", ""),
    ("o", ""),
    ("-", ""),
    (".", ""),
    ("_", ""),
    ("0", ""),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    pub room: Room,
    pub is_start: bool,
    has_breeze: bool,
    has_stench: bool,
}

impl Contents {
    /// Letters in any order, or words. `None` if it is neither.
    pub fn of(written: &str) -> Option<Self> {
        let mut contents = Self::default();
        for part in written.split([' ', ',', '+', '/']) {
            let word = WORDS
                .iter()
                .find(|(word, _)| part.eq_ignore_ascii_case(word));
            for letter in word.map_or(part, |(_, letters)| letters).chars() {
                let is_said = match letter.to_ascii_uppercase() {
                    'P' => &mut contents.room.pit,
                    'W' => &mut contents.room.wumpus,
                    'G' => &mut contents.room.gold,
                    'A' => &mut contents.is_start,
                    'B' => &mut contents.has_breeze,
                    'S' => &mut contents.has_stench,
                    _ => return None,
                };
                *is_said = true;
            }
        }
        Some(contents)
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            room: Room {
                pit: self.room.pit || other.room.pit,
                wumpus: self.room.wumpus || other.room.wumpus,
                gold: self.room.gold || other.room.gold,
            },
            is_start: self.is_start || other.is_start,
            has_breeze: self.has_breeze || other.has_breeze,
            has_stench: self.has_stench || other.has_stench,
        }
    }
}

pub fn letters(room: &Room) -> String {
    let letters: String = LETTERS
        .iter()
        .filter(|&&(_, thing)| room.has(thing))
        .map(|&(letter, _)| letter)
        .collect();
    if letters.is_empty() {
        ".".to_owned()
    } else {
        letters
    }
}

/// A cave as its file has it, before the start and the rules are settled.
pub struct Sketch {
    pub layout: Layout,
    /// A room may come more than once.
    pub rooms: Vec<(usize, Contents, Span)>,
    pub is_classic: bool,
    /// A key or variable that gives places in coordinates that cannot be told.
    pub unread: Vec<String>,
}

impl Sketch {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            layout: Layout { rows, columns },
            rooms: Vec::new(),
            is_classic: false,
            unread: Vec::new(),
        }
    }

    /// `start` beats the file's own. `may_share` says that the file asks for rooms of several things.
    pub fn into_cave(
        self,
        start: Option<Coordinates>,
        may_share: bool,
        notes: &mut Vec<String>,
    ) -> Result<Cave, Fault> {
        let Layout { rows, columns } = self.layout;
        let mut merged = vec![Contents::default(); rows * columns];
        self.rooms
            .iter()
            .for_each(|&(room, contents, _)| merged[room] = merged[room].with(contents));
        let shared = merged
            .iter()
            .position(|contents| contents.room.things() > 1);
        let mut cave = Cave::empty(
            rows,
            columns,
            self.is_classic || may_share || shared.is_some(),
        );
        if let Some(room) = shared.filter(|_| !self.is_classic && !may_share) {
            notes.push(format!(
                "{} holds several things, so the rules are the classic ones",
                self.layout.coordinates(room)
            ));
        }

        let mut starts = self
            .rooms
            .iter()
            .filter(|(_, contents, _)| contents.is_start);
        let own = starts.next().map(|&(room, ..)| room);
        if let Some((.., span)) = starts.next() {
            return Err(Fault::new("a second `A` in the cave").at(span.clone()));
        }
        let corner = if self.is_classic { cave.start } else { 0 };
        cave.start = start.map_or(Ok(own.unwrap_or(corner)), |start| {
            start.index_in(rows, columns)
        })?;
        for name in &self.unread {
            let says = |word| name.to_lowercase().contains(word);
            let lacks = |thing| !merged.iter().any(|contents| contents.room.has(thing));
            let why = format!(
                "{} is not read, since files count places in many ways",
                quoted(name)
            );
            if (says("start") || says("agent"))
                && start.or(own.map(|_| Coordinates::default())).is_none()
            {
                notes.push(format!(
                    "{why}; the start is 0,0, and `start=ROW,COL` moves it"
                ));
            } else if LETTERS
                .iter()
                .any(|&(_, thing)| says(thing.into()) && lacks(thing))
            {
                notes.push(format!("{why}; write them in the grid, or `put` them"));
            }
        }

        for (room, contents, span) in &self.rooms {
            for (_, thing) in LETTERS
                .into_iter()
                .filter(|&(_, thing)| contents.room.has(thing))
            {
                let help = format!(
                    "`load FILE start=ROW,COL` moves the start; the bottom left is {},0",
                    rows - 1
                );
                cave.put(thing, *room).map_err(|fault| {
                    if *room == cave.start {
                        fault.help(help)
                    } else {
                        fault
                    }
                    .at(span.clone())
                })?;
            }
        }
        notes.extend(contradiction(&cave, &merged, 'B', Thing::Pit, |contents| {
            contents.has_breeze
        }));
        notes.extend(contradiction(
            &cave,
            &merged,
            'S',
            Thing::Wumpus,
            |contents| contents.has_stench,
        ));
        Ok(cave)
    }
}

/// A note on the percepts that are written where nothing gives them.
fn contradiction(
    cave: &Cave,
    rooms: &[Contents],
    letter: char,
    cause: Thing,
    is_written: fn(&Contents) -> bool,
) -> Option<String> {
    let is_felt = |room| {
        cave.layout
            .vicinity(room)
            .any(|near| cave.rooms[near].has(cause))
    };
    let mut wrong = (0..rooms.len()).filter(|&room| is_written(&rooms[room]) && !is_felt(room));
    let first = cave.layout.coordinates(wrong.next()?);
    let others = match wrong.count() {
        0 => String::new(),
        count => format!(" and in {}", counted(count, "other room")),
    };
    Some(format!(
        "the `{letter}` in {first}{others} has no {} next to it, and is ignored",
        <&str>::from(cause)
    ))
}
