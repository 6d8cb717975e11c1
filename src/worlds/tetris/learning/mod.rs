//! `train`, and the documents that keep its results.

mod genetic;
mod qlearn;

use rayon::prelude::*;
use serde_json::Value as Json;

use super::features::{FeatureSet, Weights};
use super::game::Tetris;
use super::learned::Learned;
use super::policies::{Policy, Shadows};
use super::position::TetrisPosition;
use crate::control::{Control, Stop};
use crate::options::standard::SEED;
use crate::options::{Setting, Values, keywords};
use crate::random::Random;
use crate::report::{Block, Fields, Plot, PlotKind, Report, Series, Table, decimals};
use crate::text::{Fault, counted, grouped, listed};
use crate::worlds::{Context, DocumentKind, Position, Results, Study, Trainer};

static FEATURES: Setting<Features> = Setting::choice(
    "features",
    "own",
    "the agent's own features, or the research controllers'",
);

keywords! {
    pub enum Features {
        Own,
        Bcts,
    }
}

static MAX_PIECES: Setting<u64> = Setting::large(
    "max-pieces",
    1..=u64::MAX,
    "3000",
    "the most pieces in one game of the training",
);

pub static TRAINERS: &[Trainer] = &[
    Trainer {
        name: "qlearn",
        summary: "epsilon-greedy learning of a few weights, move by move",
        options: &[
            &qlearn::GAMES.param,
            &qlearn::ALPHA.param,
            &qlearn::GAMMA.param,
            &qlearn::EPSILON.param,
            &qlearn::UPDATE.param,
            &FEATURES.param,
            &MAX_PIECES.param,
        ],
        train: |position, context| {
            train(
                position,
                context,
                "qlearn",
                qlearn::train,
                qlearn::COLUMNS,
                |learned| &mut learned.qlearn,
            )
        },
    },
    Trainer {
        name: "genetic",
        summary: "Genetic-Beam: the better half survives, and breeds the other half",
        options: &[
            &genetic::GENERATIONS.param,
            &genetic::POPULATION.param,
            &genetic::GAMES.param,
            &FEATURES.param,
            &MAX_PIECES.param,
        ],
        train: |position, context| {
            train(
                position,
                context,
                "genetic",
                genetic::train,
                genetic::COLUMNS,
                |learned| &mut learned.genetic,
            )
        },
    },
];

/// A training under way.
struct Course<'a> {
    /// Gives the well's size and the kind of pieces.
    pattern: Tetris,
    options: &'a Values,
    control: &'a Control,
    threads: usize,
    /// Draws the seeds of the games too, so that they are not those that `evaluate` counts up from.
    random: Random,
    /// For each step, the two numbers that are plotted.
    curve: Vec<[f64; 2]>,
    best: Option<(f64, Weights)>,
}

impl Course<'_> {
    fn features(&self, own: FeatureSet) -> FeatureSet {
        if self.options.get(&FEATURES) == Features::Bcts {
            FeatureSet::Bcts
        } else {
            own
        }
    }

    fn seeds(&mut self, count: usize) -> Vec<u64> {
        (0..count).map(|_| self.random.word()).collect()
    }

    /// Each policy's mean score over the games of `seeds`, the same on any number of threads. The
    /// progress that it shows is the whole training's, of so many `steps`.
    fn judge(
        &self,
        policies: &[Policy],
        seeds: &[u64],
        unit: &str,
        steps: u64,
    ) -> Result<Vec<f64>, Stop> {
        let games: Vec<(&Policy, u64)> = policies
            .iter()
            .flat_map(|policy| seeds.iter().map(move |&seed| (policy, seed)))
            .collect();
        let play = |&(policy, seed): &(&Policy, u64)| {
            self.control
                .advance(unit, self.curve.len() as u64, Some(steps))?;
            let mut game = self.pattern.afresh(seed);
            policy
                .play(&mut game, self.options.get(&MAX_PIECES), self.control)
                .map(|()| game.score as f64)
        };
        let scores: Result<Vec<f64>, Stop> = match self.control.pool(self.threads) {
            Some(pool) => pool.install(|| games.par_iter().with_max_len(1).map(play).collect()),
            None => games.iter().map(play).collect(),
        };
        Ok(scores?
            .chunks(seeds.len())
            .map(|scores| scores.iter().sum::<f64>() / seeds.len() as f64)
            .collect())
    }

    fn consider(&mut self, score: f64, weights: Weights) {
        if self.best.is_none_or(|(best, _)| score > best) {
            self.best = Some((score, weights));
        }
    }

    /// `columns` names the step, and the curve's two numbers.
    fn study(&self, name: &str, columns: [&'static str; 3], is_partial: bool) -> Option<Study> {
        let (score, weights) = self.best?;
        let series = |index: usize| Series {
            name: columns[index + 1].replace('_', " "),
            values: self.curve.iter().map(|step| step[index]).collect(),
            error: None,
        };
        let title = format!(
            "Training {name}: scores in games of up to {}",
            counted(self.options.get(&MAX_PIECES), "piece")
        );
        let plot = Plot {
            kind: PlotKind::Curves,
            title,
            x_label: columns[0].to_owned(),
            series: vec![series(0), series(1)],
        };
        let rows = (1..)
            .zip(&self.curve)
            .map(|(step, [first, second]): (u64, _)| {
                vec![step.into(), (*first).into(), (*second).into()]
            });
        let results = Results {
            columns: columns.to_vec(),
            rows: rows.collect(),
        };

        let mut table = Table::new().left("feature").right("weight");
        let mut fields = Fields::new();
        for (&feature, weight) in weights.set.names().iter().zip(weights.values) {
            table.row([feature.to_owned(), decimals(weight, 4)]);
            fields.insert(feature.to_owned(), weight.into());
        }
        let curve: Json = results
            .rows
            .iter()
            .map(|row| {
                columns
                    .into_iter()
                    .zip(row.iter().cloned())
                    .collect::<Json>()
            })
            .collect();
        let kept = format!(
            "`{name}` now plays with the best weights, which scored {} in the training:",
            grouped(decimals(score, 0))
        );
        let is_start = self.curve.iter().all(|step| step[0] < score);
        let kept = if is_start {
            format!("No step beat the starting weights, which `{name}` keeps:")
        } else {
            kept
        };
        let report = Report::new()
            .block(Block::Plot(plot.clone()))
            .prose(kept)
            .table(table);
        let report = report.aside(format!(
            "`evaluate {name}` judges them on other games, and `export weights FILE` keeps them."
        ));
        Some(Study {
            report: report
                .field("agent", name)
                .field("weights", fields)
                .field("curve", curve),
            plot,
            results,
            is_partial,
        })
    }
}

/// Runs a course, and keeps its best weights in the place that `kept` picks.
fn train(
    position: &dyn Position,
    context: &Context<'_>,
    name: &str,
    run: fn(&mut Course<'_>) -> Result<(), Stop>,
    columns: [&'static str; 3],
    kept: fn(&mut Learned) -> &mut Weights,
) -> Result<Study, Fault> {
    let mut course = Course {
        pattern: position.of_world::<TetrisPosition>().game(context.settings),
        options: context.settings,
        control: context.control,
        threads: context.threads(),
        random: Random::new(context.settings.get(&SEED)),
        curve: Vec::new(),
        best: None,
    };
    let is_partial = run(&mut course).is_err();
    let study = course
        .study(name, columns, is_partial)
        .filter(|_| !course.curve.is_empty());
    let (study, (_, weights)) = study.zip(course.best).ok_or_else(Fault::interruption)?;
    let mut learned = *Learned::current(context.store);
    *kept(&mut learned) = weights;
    context.store.put(learned);
    Ok(study)
}

pub static DOCUMENTS: &[DocumentKind] = &[
    DocumentKind {
        name: "weights",
        summary: "what `qlearn` and `genetic` have learned",
        export: |store| Learned::current(store).write(),
        import: |text, store| {
            let (learned, agents) = Learned::current(store).overlaid(text)?;
            store.put(learned);
            Ok(Report::new().prose(format!(
                "Imported the weights of {}.",
                listed(&agents, "and")
            )))
        },
        is_customised: |store| store.get::<Learned>().is_some(),
    },
    DocumentKind {
        name: "shadows",
        summary: "the knowledge base of the `rules` agent",
        export: |store| Shadows::current(store).write(),
        import: |text, store| {
            let shadows = store.put(Shadows::read(text)?);
            Ok(Report::new().prose(format!("Imported {}.", counted(shadows.facts(), "fact"))))
        },
        is_customised: |store| store.get::<Shadows>().is_some(),
    },
];
