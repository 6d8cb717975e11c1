//! A game of Tetris, as the session's position.

use std::sync::Arc;

use super::KIND;
use super::agents::{MAX_PIECES, Policy};
use super::feed::Feed;
use super::game::Tetris;
use super::human::Falling;
use super::piece::Piece;
use super::well::{Placement, Well};
use crate::options::Values;
use crate::options::standard::SEED;
use crate::report::{Cell, Line, Look, Node, Picture, Report, Tone};
use crate::text::{Fault, counted, grouped};
use crate::worlds::playing::decision;
use crate::worlds::{
    Agent, Choice, Context, Controls, Edit, Metric, Playable, Position, SharedPosition, Standing, Trainable,
    TreeRequest, WorldKind,
};

/// Where `max-pieces` is not given, games on more rows than this stop at so many pieces.
const USUAL_CAP: (usize, u64) = (10, 100_000);

pub struct TetrisPosition {
    game: Tetris,
    /// A well that names no seed follows the `seed` setting.
    has_own_seed: bool,
    /// The last piece, unless it cleared a row.
    last: Option<Placement>,
}

/// The well, with each of `overlays` drawn over it in its own way.
pub fn draw(well: &Well, overlays: &[(Placement, Cell)]) -> Picture {
    Picture::from_fn(well.rows, well.columns().len(), |row, column| {
        match overlays.iter().find(|(placement, _)| placement.cells_in(column) & well.bit(row) != 0) {
            Some((_, cell)) => cell.clone(),
            None if well.columns()[column] & well.bit(row) != 0 => Cell::new("#", Tone::Max, Look::Solid),
            None => Cell::new(".", Tone::Faint, Look::Floor),
        }
    })
}

/// One of the two rows of a piece that lies flat.
fn sketch(piece: Piece, row: usize) -> String {
    let flat = piece.rotations().iter().min_by_key(|rotation| rotation.height);
    flat.iter().flat_map(|flat| flat.columns).map(|cells| if cells >> row & 1 == 1 { "# " } else { "  " }).collect()
}

impl TetrisPosition {
    pub fn new(game: Tetris, has_own_seed: bool) -> Self {
        Self { game, has_own_seed, last: None }
    }

    pub fn game(&self, settings: &Values) -> Tetris {
        Tetris { seed: if self.has_own_seed { self.game.seed } else { settings.get(&SEED) }, ..self.game.clone() }
    }
}

impl Position for TetrisPosition {
    fn kind(&self) -> &'static WorldKind {
        &KIND
    }

    fn describe(&self, _: &Values) -> String {
        let is_seeded = self.has_own_seed && !matches!(self.game.feed, Feed::Loop(_));
        let seed = if is_seeded { format!(", fixed by the seed {}", self.game.seed) } else { String::new() };
        format!("{} x {}, {}{seed}", self.game.well.rows, self.game.well.columns().len(), self.game.feed.describe())
    }

    fn picture(&self, _: &Values) -> Option<Picture> {
        Some(draw(&self.game.well, self.last.map(|last| (last, Cell::new("#", Tone::Prize, Look::Solid))).as_slice()))
    }

    fn standing(&self, settings: &Values) -> Standing {
        let game = self.game(settings);
        let (piece, preview) = (game.piece(), game.preview());
        let ending = game.placements().next().is_none().then(|| format!("{} fits nowhere", piece.letter()));
        let counts =
            format!(", level {}, {}, {}", game.level(), counted(game.lines, "line"), counted(game.pieces, "piece"));
        let mut lines = vec![Line::labelled("Score", grouped(game.score)).plain(counts)];
        let labels = [
            [format!("Piece {}: ", piece.letter()), format!("Next {}: ", preview.letter())],
            [" ".repeat(9), " ".repeat(8)],
        ];
        for ([own, next], row) in labels.into_iter().zip([1, 0]).filter(|_| ending.is_none()) {
            lines.push(
                Line::from(own)
                    .with(sketch(piece, row), Tone::Prize)
                    .plain(" ")
                    .plain(next)
                    .with(sketch(preview, row), Tone::Faint),
            );
        }
        lines.extend(ending.iter().map(|ending| Line::toned(format!("Game over: {ending}"), Tone::Strong)));
        let fields = Report::new()
            .field("score", game.score)
            .field("level", game.level())
            .field("lines", game.lines)
            .field("pieces", game.pieces);
        Standing {
            lines,
            fields: fields
                .field("piece", piece.letter().to_string())
                .field("next", preview.letter().to_string())
                .fields,
            ending,
        }
    }

    fn mover(&self) -> String {
        format!("piece {}", self.game.pieces + 1)
    }

    fn actions(&self, settings: &Values) -> Vec<String> {
        self.game(settings).placements().map(Placement::name).collect()
    }

    fn apply(&self, action: &str, settings: &Values) -> Option<SharedPosition> {
        let mut game = self.game(settings);
        let placement = game.placements().find(|placement| placement.name() == action)?;
        let last = (game.place(placement) == 0).then_some(placement);
        Some(Arc::new(Self { game, last, ..*self }))
    }

    fn choose(&self, agent: &Agent, context: &Context<'_>) -> Result<Choice, Fault> {
        let verdict = Policy::of(agent, context).explain(&self.game(context.settings), context.control)?;
        let verdict = verdict.ok_or_else(|| Fault::new("the game is over"))?;
        Ok(Choice { action: verdict.placement.name(), details: verdict.details(), reason: verdict.reason })
    }

    fn decide(&self, agent: &Agent, context: &Context<'_>) -> Result<Report, Fault> {
        let game = self.game(context.settings);
        let Some(verdict) = Policy::of(agent, context).explain(&game, context.control)? else {
            return decision(self, context, || self.choose(agent, context));
        };
        let picture =
            draw(&game.well, &[(verdict.placement, Cell::new(game.piece().letter(), Tone::Prize, Look::Solid))]);
        Ok(decision(self, context, || Ok(Choice::new(verdict.placement.name(), &verdict.reason)))?
            .picture(picture)
            .and(verdict.report()))
    }

    fn edit(&self, edit: &Edit, _: &Values) -> Result<SharedPosition, Fault> {
        let (mut game, cell) = (self.game.clone(), edit.cell);
        cell.index_in(game.well.rows, game.well.columns().len())?;
        match (edit.thing.is_some(), game.well.columns()[cell.column] & game.well.bit(cell.row) != 0) {
            (true, true) => {}
            (false, false) => return Err(Fault::new(format!("there is nothing on {cell}"))),
            _ => game.well.flip(cell.row, cell.column),
        }
        if game.well.full_rows() != 0 {
            return Err(Fault::new(format!("a block on {cell} would fill its row, and a well has no full rows")));
        }
        Ok(Arc::new(Self::new(game, self.has_own_seed)))
    }

    fn playable(&self) -> Option<&dyn Playable> {
        Some(self)
    }

    fn trainable(&self) -> Option<&dyn Trainable> {
        Some(self)
    }
}

impl Playable for TetrisPosition {
    fn metrics(&self) -> &'static [Metric] {
        &[Metric::Mean("score"), Metric::Mean("lines"), Metric::Mean("pieces"), Metric::Count("capped")]
    }

    fn venue(&self) -> &'static str {
        "from an empty well"
    }

    fn trial(&self, agent: &Agent, context: &Context<'_>) -> Result<Vec<i64>, Fault> {
        let mut game = self.game.afresh(context.settings.get(&SEED));
        let cap =
            agent.options.get(&MAX_PIECES).unwrap_or(if game.well.rows > USUAL_CAP.0 { USUAL_CAP.1 } else { u64::MAX });
        let is_capped = Policy::of(agent, context).play(&mut game, cap, context.control)?;
        Ok(vec![game.score as i64, game.lines as i64, game.pieces as i64, is_capped.into()])
    }

    fn controls(&self, settings: &Values) -> Option<Box<dyn Controls>> {
        Some(Box::new(Falling::new(self.game(settings))?))
    }

    fn tree(&self, agent: &Agent, request: &TreeRequest, context: &Context<'_>) -> Result<Node, Fault> {
        Policy::of(agent, context).tree(&self.game(context.settings), request, context.control)
    }
}
