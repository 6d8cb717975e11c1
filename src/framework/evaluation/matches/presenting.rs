//! A match that has been played, as a report, a plot and rows of results.

use serde_json::Value as Json;

use super::{GameResult, Match, MatchGame};
use crate::framework::evaluation::elo::Elo;
use crate::framework::evaluation::summary::describe_failure;
use crate::framework::evaluation::{Results, Study};
use crate::framework::playing::Ending;
use crate::report::{Line, NodeKind, Plot, PlotKind, Report, Series, Table, Tone, decimals};
use crate::search::Player;
use crate::text::{Fault, counted, grouped, quoted, word};

/// The report names no more lost games than this.
const MOST_LISTED: usize = 8;

impl GameResult {
    const ALL: [Self; 3] = [Self::Win, Self::Draw, Self::Loss];

    fn half_points(self) -> usize {
        match self {
            Self::Win => 2,
            Self::Draw => 1,
            Self::Loss => 0,
        }
    }
}

impl MatchGame {
    fn ending_keyword(&self) -> &'static str {
        self.ending.as_ref().map_or("forfeit", Ending::keyword)
    }
}

impl Match {
    /// Who played the game with this index, and how it ended.
    pub fn describe_game(&self, index: usize) -> String {
        let game = &self.games[index];
        let [first, second] = self.agents.each_ref().map(|agent| quoted(agent));
        let result = match game.result {
            GameResult::Win => "beat",
            GameResult::Draw => "drew with",
            GameResult::Loss => "lost to",
        };
        let ending = match &game.ending {
            Ok(ending) => ending.describe(),
            Err(fault) => format!("a forfeit, since {}", fault.message()),
        };
        format!(
            "Game {}: {first} played {} and {result} {second}: {ending}. It has {}, of which the random opening is {}.",
            index + 1,
            NodeKind::from(game.side).label(),
            counted(game.actions.len(), "action"),
            game.opening_plies,
        )
    }

    /// The first agent's wins, draws and losses, on one side or on both.
    fn totals(&self, side: Option<Player>) -> [usize; 3] {
        let games = || {
            let games = self.games.iter();
            games.filter(move |game| side.is_none_or(|side| game.side == side))
        };
        GameResult::ALL.map(|result| games().filter(|game| game.result == result).count())
    }

    /// How many pairs gave the first agent 0, ½, 1, 1½ and 2 points.
    fn pairs(&self) -> [u64; 5] {
        let mut pairs = [0; 5];
        for pair in self.games.chunks(2) {
            pairs[pair[0].result.half_points() + pair[1].result.half_points()] += 1;
        }
        pairs
    }

    pub fn study(&self) -> Study {
        let [wins, draws, losses] = self.totals(None);
        let elo = Elo::of(self.pairs());
        let caption = self.caption();
        let interval = format!(
            " (95% interval: {} to {})",
            signed(elo.low),
            signed(elo.high)
        );
        let report = Report::new()
            .table(self.table())
            .line(Line::labelled("Elo difference", signed(elo.estimate)).plain(interval))
            .prose(self.conclusion(elo))
            .aside(format!("{caption}."))
            .and(self.caveats())
            .and(self.lost_games())
            .field("agents", &self.agents)
            .field("games", self.games.len())
            .field("wins", wins)
            .field("draws", draws)
            .field("losses", losses)
            .field("elo", elo.estimate)
            .field("elo_low", elo.low)
            .field("elo_high", elo.high)
            .field("pairs", self.pairs())
            .field("seed", self.seed)
            .field("results", self.games_as_json());

        let bar = |(name, games): (String, usize)| Series {
            name,
            values: vec![games as f64],
            error: None,
        };
        let bars = [
            (format!("{} won", self.agents[0]), wins),
            ("drawn".to_owned(), draws),
            (format!("{} won", self.agents[1]), losses),
        ];
        Study {
            report,
            plot: Plot {
                kind: PlotKind::Bars,
                title: caption,
                x_label: "games".to_owned(),
                series: bars.map(bar).into(),
            },
            results: self.results(),
            is_partial: self.games.len() < 2 * self.openings,
        }
    }

    fn table(&self) -> Table {
        let mut table = Table::new()
            .left(format!("{} against {}", self.agents[0], self.agents[1]))
            .right("wins")
            .right("draws")
            .right("losses")
            .right("score");
        for (heading, side, tone) in [
            ("as MAX", Some(Player::Max), Tone::Plain),
            ("as MIN", Some(Player::Min), Tone::Plain),
            ("in all", None, Tone::Strong),
        ] {
            let [wins, draws, losses] = self.totals(side);
            let score = (wins as f64 + draws as f64 / 2.0) / (wins + draws + losses) as f64;
            let cells = [
                heading.to_owned(),
                grouped(wins),
                grouped(draws),
                grouped(losses),
                format!("{}%", decimals(100.0 * score, 1)),
            ];
            table.row(cells.map(|cell| Line::toned(cell, tone)));
        }
        table
    }

    fn conclusion(&self, elo: Elo) -> String {
        let [wins, _, losses] = self.totals(None);
        let verdict = if elo.low > 0.0 {
            format!("{} is the stronger.", quoted(&self.agents[0]))
        } else if elo.high < 0.0 {
            format!("{} is the stronger.", quoted(&self.agents[1]))
        } else {
            "These games do not show which is the stronger.".to_owned()
        };
        if wins.max(losses) < self.games.len() {
            return verdict;
        }
        format!(
            "{verdict} After a clean sweep only the bound of {} is measured, and the true difference may be of any size beyond it.",
            signed(if wins > 0 { elo.low } else { elo.high })
        )
    }

    fn caption(&self) -> String {
        let lengths = || self.games.iter().map(|game| game.opening_plies);
        let shortest = lengths().min().unwrap_or_default();
        let longest = lengths().max().unwrap_or_default();
        let from = if shortest < longest {
            format!("{shortest} to ")
        } else {
            String::new()
        };
        format!(
            "{}: {} of {from}{}, each from both sides, from seed {}",
            counted(self.games.len(), "game"),
            counted(self.games.len() / 2, "opening"),
            counted(longest, "ply"),
            self.seed
        )
    }

    /// What makes the match other than it was asked for.
    fn caveats(&self) -> Report {
        let mut report = Report::new();
        let possible = 2 * self.openings as u64;
        if possible < self.wanted_games {
            report = report.warning(format!(
                "the game has only {} from here, so the match has {} and not {}",
                counted(self.openings, "distinct opening"),
                counted(possible, "game"),
                grouped(self.wanted_games)
            ));
        } else if possible > self.wanted_games {
            report = report.note(format!(
                "games are played in pairs, so the match has {}",
                counted(possible, "game")
            ));
        }
        let is_unfinished = |game: &&MatchGame| {
            matches!(game.ending, Ok(Ending::Repeated(_) | Ending::MaxSteps(_)))
        };
        let unfinished = self.games.iter().filter(is_unfinished).count();
        if unfinished > 0 {
            report = report.aside(format!(
                "{} ended by repetition or at `max-steps`; `help match` says how that is scored.",
                counted(unfinished, "game")
            ));
        }
        for (agent, defeat) in self.agents.iter().zip([GameResult::Loss, GameResult::Win]) {
            let forfeits: Vec<(usize, &Fault)> = (1..)
                .zip(&self.games)
                .filter(|(_, game)| game.result == defeat)
                .filter_map(|(number, game)| Some((number, game.ending.as_ref().err()?)))
                .collect();
            if let Some((number, fault)) = forfeits.first() {
                report = report.warning(format!(
                    "{} forfeited {}. In game {number}, {}",
                    quoted(agent),
                    counted(forfeits.len(), "game"),
                    describe_failure(fault)
                ));
            }
        }
        report
    }

    /// Each agent's lost games, and the command that opens one.
    fn lost_games(&self) -> Report {
        let mut report = Report::new();
        let mut example = None;
        for (agent, defeat) in self.agents.iter().zip([GameResult::Loss, GameResult::Win]) {
            let mut lost: Vec<usize> = (1..=self.games.len())
                .filter(|number| self.games[number - 1].result == defeat)
                .collect();
            // A game whose opening the other agent lost too says less about this one.
            let is_lost_by_both = |number: &usize| {
                self.games[(number - 1) ^ 1].result.half_points() + defeat.half_points() == 2
            };
            example = example.or(lost.iter().copied().min_by_key(is_lost_by_both));
            let more = if lost.len() > MOST_LISTED {
                ", …"
            } else {
                ""
            };
            lost.truncate(MOST_LISTED);
            if !lost.is_empty() {
                let numbers: Vec<String> = lost.iter().map(usize::to_string).collect();
                report = report.prose(format!(
                    "Games that {} lost: {}{more}",
                    quoted(agent),
                    numbers.join(", ")
                ));
            }
        }
        match example {
            Some(number) => report.aside(format!(
                "`replay {number}` loads a lost game, and `review` then lists its mistakes."
            )),
            None => report,
        }
    }

    fn games_as_json(&self) -> Vec<Json> {
        let fields = |(number, game): (usize, &MatchGame)| {
            serde_json::json!({
                "game": number,
                "side": side_keyword(game.side),
                "result": game.result,
                "ending": game.ending_keyword(),
                "opening": game.actions[..game.opening_plies],
                "actions": game.actions,
            })
        };
        (1..).zip(&self.games).map(fields).collect()
    }

    fn results(&self) -> Results {
        let as_typed = |actions: &[String]| {
            let words: Vec<String> = actions.iter().map(|action| word(action)).collect();
            Json::from(words.join(" "))
        };
        let row = |(index, game): (usize, &MatchGame)| {
            vec![
                (index + 1).into(),
                self.seed.wrapping_add(index as u64 / 2).into(),
                self.agents[0].as_str().into(),
                self.agents[1].as_str().into(),
                side_keyword(game.side).into(),
                serde_json::json!(game.result),
                game.ending_keyword().into(),
                as_typed(&game.actions[..game.opening_plies]),
                as_typed(&game.actions),
            ]
        };
        Results {
            columns: vec![
                "game", "seed", "agent", "opponent", "side", "result", "ending", "opening",
                "actions",
            ],
            rows: self.games.iter().enumerate().map(row).collect(),
        }
    }
}

fn side_keyword(side: Player) -> String {
    NodeKind::from(side).label().to_lowercase()
}

/// "+35", "0", "-120".
fn signed(elo: f64) -> String {
    let sign = if elo > 0.5 { "+" } else { "" };
    format!("{sign}{}", decimals(elo, 0))
}
