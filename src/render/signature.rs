//! How a file that plyground wrote is told from somebody's own file of the same ending.

pub(super) const MARK: &str = "Made by plyground.";

pub const GRADE_COLUMNS: [&str; 12] = [
    "submission",
    "verdict",
    "passed",
    "cases",
    "left_out",
    "action",
    "value",
    "count",
    "conventions",
    "mistakes",
    "pattern",
    "edges",
];

/// The first columns of an evaluation, and of each training.
const RESULT_COLUMNS: [[&str; 3]; 4] = [
    ["agent", "game", "seed"],
    ["generation", "best_score", "mean_score"],
    ["generation", "best_lines", "mean_lines"],
    ["game", "greedy_score", "learning_score"],
];

/// What a file that plyground wrote holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Signature {
    #[strum(to_string = "an exported figure")]
    Figure,
    #[strum(to_string = "a proof")]
    Proof,
    #[strum(to_string = "a knowledge base")]
    Clauses,
    #[strum(to_string = "results")]
    Results,
    #[strum(to_string = "a grade sheet")]
    Grades,
    #[strum(to_string = "a feedback page")]
    Feedback,
}

impl Signature {
    /// Of a `text`, or the start of it, that this or an earlier release writes to a file of that `ending`.
    pub fn of(ending: &str, text: &str) -> Option<Self> {
        let line = |number| text.lines().nth(number).unwrap_or_default();
        match ending {
            "cnf" if text.starts_with("c P is a pit") => Some(Self::Clauses),
            "csv" => Self::of_columns(&line(0).split(',').collect::<Vec<_>>()),
            "dot" if line(0) == "digraph search {" && line(1).contains("ordering=out") => {
                Some(Self::Figure)
            }
            "html" if line(1).contains(MARK) => Some(Self::Figure),
            "json" => Self::of_json(text),
            "md" => [Self::Proof, Self::Feedback]
                .into_iter()
                .find(|own| text.trim_end().ends_with(&own.markdown_comment())),
            "svg" if text.starts_with("<svg ") && line(0).contains("'DejaVu Sans Mono', Menlo") => {
                Some(Self::Figure)
            }
            "tex" if line(0).ends_with(&Self::Proof.comment()) => Some(Self::Proof),
            "tex" if line(0).contains(MARK) => Some(Self::Figure),
            _ => None,
        }
    }

    /// A sheet to which a teacher has added a column is the teacher's.
    fn of_columns(columns: &[&str]) -> Option<Self> {
        if columns == GRADE_COLUMNS {
            return Some(Self::Grades);
        }
        RESULT_COLUMNS
            .iter()
            .any(|first| columns.starts_with(first))
            .then_some(Self::Results)
    }

    /// Ours has one key a line.
    fn of_json(text: &str) -> Option<Self> {
        let keys: Vec<&str> = text
            .lines()
            .take(10)
            .filter_map(|line| line.split('"').nth(1))
            .collect();
        // A hand-written tree has kinds too, but nothing of a search.
        let is_search = keys.contains(&"kind")
            && ["bound", "alpha", "open"]
                .iter()
                .any(|key| keys.contains(key));
        match text.lines().next()? {
            "[]" => Some(Self::Results),
            "[" => Self::of_columns(&keys),
            _ => is_search.then_some(Self::Figure),
        }
    }

    pub fn comment(self) -> String {
        format!("{MARK} It is {self}.")
    }

    fn markdown_comment(self) -> String {
        format!("<!-- {} -->", self.comment())
    }

    /// `page` with a last line that no reader shows.
    pub fn under(self, page: &str) -> String {
        format!("{page}\n{}\n", self.markdown_comment())
    }
}
