//! What the explorer knows, what is true, the risks, and why a room is settled.

use serde_json::Value as Json;

use super::cave::Cave;
use super::mind::{Belief, Explorer, Fact, Knowledge, Layout, infer};
use crate::control::Control;
use crate::options::Coordinates;
use crate::report::{Cell, Line, Look, Picture, Report, Table, Tone, two_decimals};
use crate::text::{Fault, counted, quoted};

pub const KNOWN_LEGEND: &str = ". seen, b breeze, s stench, ok safe, P pit, W wumpus, ? maybe";

fn picture(layout: Layout, mut cell: impl FnMut(usize) -> Cell) -> Picture {
    Picture::from_fn(layout.rows, layout.columns, |row, column| {
        let cell = cell(row * layout.columns + column);
        Cell {
            text: format!("{:^3}", cell.text),
            ..cell
        }
    })
}

fn token(explorer: Explorer) -> String {
    format!("A{}", [">", "v", "<", "^"][explorer.facing as usize])
}

/// The letters of the flags that are set, or `otherwise`.
fn letters(flags: &[(bool, char)], otherwise: &str) -> String {
    let letters: String = flags
        .iter()
        .filter(|(is_set, _)| *is_set)
        .map(|(_, letter)| letter)
        .collect();
    if letters.is_empty() {
        otherwise.to_owned()
    } else {
        letters
    }
}

/// Where the percepts are too entangled to work out, it shows the visited rooms alone.
pub fn known(knowledge: &Knowledge, explorer: Explorer, has_died: bool) -> Picture {
    let beliefs = knowledge.beliefs().ok();
    picture(knowledge.briefing.layout, |room| {
        match beliefs.map(|beliefs| beliefs[room]) {
            _ if room == explorer.room && has_died => Cell::new("*", Tone::Bad, Look::Token),
            _ if room == explorer.room => Cell::new(token(explorer), Tone::Max, Look::Token),
            _ if knowledge.has_visited(room) => {
                let (breeze, stench) = knowledge.percepts_in(room);
                Cell::new(
                    letters(&[(breeze, 'b'), (stench, 's')], "."),
                    Tone::Plain,
                    Look::Floor,
                )
            }
            Some(belief) if belief.is_safe() => Cell::new("ok", Tone::Good, Look::Fog),
            Some(belief) if belief.is_deadly() => Cell::new(
                letters(&[(belief.is_pit(), 'P'), (belief.is_wumpus(), 'W')], "P/W"),
                Tone::Min,
                Look::Fog,
            ),
            Some(belief) if knowledge.is_frontier(room) => Cell::new(
                letters(&[(belief.pit > 0.0, 'P'), (belief.wumpus > 0.0, 'W')], "") + "?",
                Tone::Prize,
                Look::Fog,
            ),
            _ => Cell::new("", Tone::Faint, Look::Fog),
        }
    })
}

/// `killed` and `taken` are the rooms of the dead wumpuses, and of the gold that is gone.
pub fn truth(cave: &Cave, explorer: Explorer, killed: &[usize], taken: &[usize]) -> Report {
    let picture = picture(cave.layout, |room| {
        let pit = cave.rooms[room].pit;
        let wumpus = cave.rooms[room].wumpus && !killed.contains(&room);
        let gold = cave.rooms[room].gold && !taken.contains(&room);
        let things = [
            (pit, 'P'),
            (wumpus, 'W'),
            (killed.contains(&room), 'w'),
            (gold, 'G'),
        ];
        match room == explorer.room {
            true => Cell::new(
                token(explorer) + &letters(&things, ""),
                Tone::Max,
                Look::Token,
            ),
            false if pit || wumpus => Cell::new(letters(&things, ""), Tone::Min, Look::Floor),
            false => Cell::new(
                letters(&things, "."),
                if gold { Tone::Prize } else { Tone::Faint },
                Look::Floor,
            ),
        }
    });
    let rooms: Vec<Vec<&str>> = picture
        .rows
        .iter()
        .map(|row| row.iter().map(|cell| cell.text.trim()).collect())
        .collect();
    let report = Report::new().field("cave", rooms);
    report
        .picture(picture)
        .aside("P pit, W wumpus, w dead wumpus, G gold; the explorer cannot see this.")
}

pub fn risk(knowledge: &Knowledge) -> Result<Report, Fault> {
    let layout = knowledge.briefing.layout;
    let beliefs = knowledge.beliefs()?;
    let picture = picture(layout, |room| match beliefs[room] {
        _ if knowledge.has_visited(room) => Cell::new(".", Tone::Faint, Look::Floor),
        belief if belief.is_safe() => Cell::new("ok", Tone::Good, Look::Floor),
        belief => {
            let tone = if belief.is_deadly() {
                Tone::Min
            } else if knowledge.is_frontier(room) {
                Tone::Strong
            } else {
                Tone::Faint
            };
            Cell::new(
                two_decimals(1.0 - belief.safe),
                tone,
                Look::Heat(1.0 - belief.safe as f32),
            )
        }
    });
    let mut table = Table::new()
        .left("room")
        .right("pit")
        .right("wumpus")
        .right("death");
    for (room, belief) in beliefs
        .iter()
        .enumerate()
        .filter(|&(room, belief)| knowledge.is_frontier(room) && !belief.is_safe())
    {
        let chances = [belief.pit, belief.wumpus, 1.0 - belief.safe].map(two_decimals);
        table.row(std::iter::once(layout.coordinates(room).to_string()).chain(chances));
    }
    let grid = |chance: fn(&Belief) -> f64| {
        beliefs
            .chunks(layout.columns)
            .map(|row| row.iter().map(chance).collect::<Json>())
            .collect::<Json>()
    };
    let report = Report::new()
        .picture(picture)
        .aside("Each room's probability of death.");
    let report = if table.rows.is_empty() {
        report
    } else {
        report.table(table)
    };
    Ok(report
        .field("pit", grid(|belief| belief.pit))
        .field("wumpus", grid(|belief| belief.wumpus))
        .field("death", grid(|belief| 1.0 - belief.safe)))
}

/// What is proved of a room.
fn verdict(belief: Belief) -> &'static str {
    match belief {
        _ if belief.is_safe() => "safe",
        _ if belief.is_pit() => "pit",
        _ if belief.is_wumpus() => "wumpus",
        _ if belief.is_deadly() => "deadly",
        _ => "unknown",
    }
}

fn describe(fact: Fact, layout: Layout) -> String {
    let place = layout.coordinates(fact.room());
    let felt = |is_felt| {
        if is_felt { "a" } else { "no" }
    };
    match fact {
        Fact::Entered { had_gold, .. } => {
            format!(
                "the explorer has been in {place}{}",
                if had_gold { ", and found gold" } else { "" }
            )
        }
        Fact::Breeze { is_felt, .. } => format!("{} breeze in {place}", felt(is_felt)),
        Fact::Stench {
            is_felt, kills: 0, ..
        } => format!("{} stench in {place}", felt(is_felt)),
        Fact::Stench { is_felt, kills, .. } => {
            format!(
                "{} stench in {place}, after {}",
                felt(is_felt),
                counted(kills, "kill")
            )
        }
        Fact::Shot {
            facing, has_hit, ..
        } => {
            format!(
                "{} scream at the shot {} from {place}",
                felt(has_hit),
                facing.name()
            )
        }
    }
}

/// Facts that prove the room's verdict, and of which none can be spared. The farthest go first.
fn proof(
    knowledge: &Knowledge,
    room: usize,
    proved: &str,
    control: &Control,
) -> Result<Vec<Fact>, Fault> {
    let briefing = knowledge.briefing;
    let mut kept = knowledge.facts().to_vec();
    let mut candidates = kept.clone();
    candidates.sort_by_key(|fact| {
        (
            !briefing.layout.distance(fact.room(), room),
            matches!(fact, Fact::Entered { .. }),
        )
    });
    // Later facts count the kills, so those stay.
    for candidate in candidates
        .into_iter()
        .filter(|fact| !matches!(fact, Fact::Shot { has_hit: true, .. }))
    {
        control.check()?;
        let fewer: Vec<Fact> = kept
            .iter()
            .copied()
            .filter(|&fact| fact != candidate)
            .collect();
        if infer(&briefing, &fewer).is_ok_and(|beliefs| verdict(beliefs[room]) == proved) {
            kept = fewer;
        }
    }
    Ok(kept)
}

pub fn why(knowledge: &Knowledge, topic: &str, control: &Control) -> Result<Report, Fault> {
    let briefing = knowledge.briefing;
    let layout = knowledge.briefing.layout;
    let no_room = || {
        Fault::new(format!(
            "in a cave, `why` takes a room as ROW,COL, not {}",
            quoted(topic)
        ))
    };
    let place = Coordinates::parse(topic).ok_or_else(no_room)?;
    let room = place.index_in(layout.rows, layout.columns)?;
    let belief = knowledge.beliefs()?[room];
    let facts = knowledge.facts().iter().copied();
    let (heading, facts): (_, Vec<Fact>) = match verdict(belief) {
        _ if knowledge.has_visited(room) => (
            "is safe".to_owned(),
            facts.filter(|fact| fact.room() == room).take(1).collect(),
        ),
        "unknown" => {
            let heading = format!(
                "is not settled: a pit has the probability {}, and a wumpus {}",
                two_decimals(belief.pit),
                two_decimals(belief.wumpus)
            );
            (
                heading,
                facts
                    .filter(|fact| {
                        layout.distance(fact.room(), room) == 1
                            && !matches!(fact, Fact::Entered { .. })
                    })
                    .collect(),
            )
        }
        proved @ ("safe" | "deadly") => (
            format!("is {proved}"),
            proof(knowledge, room, proved, control)?,
        ),
        proved => (
            format!("holds a {proved}"),
            proof(knowledge, room, proved, control)?,
        ),
    };
    let told: Vec<String> = facts
        .into_iter()
        .map(|fact| describe(fact, layout))
        .collect();
    let joint = match verdict(belief) {
        "unknown" if told.is_empty() => ". Nothing has been perceived next to it.",
        "unknown" => ". Next to it:",
        _ => ", because of:",
    };
    let report = Report::new()
        .prose(format!("{place} {heading}{joint}"))
        .lines(told.iter().map(|fact| Line::from(format!("  {fact}"))));
    let rule = if briefing.is_exclusive {
        ", and one thing a room"
    } else {
        ""
    };
    let report = report.aside(format!(
        "The cave is known to have {} and {} gold{rule}.",
        counted(briefing.wumpuses, "wumpus"),
        briefing.gold
    ));
    Ok(report
        .field("room", place.to_string())
        .field("verdict", verdict(belief))
        .field("pit", belief.pit)
        .field("wumpus", belief.wumpus)
        .field("percepts", told))
}
