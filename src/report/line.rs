//! A line of text whose parts say what they are, not how they look.

/// What a piece of text stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
    /// Something to type.
    Command,
    /// The MAX player, or whoever we root for.
    Max,
    Min,
    Chance,
    /// Dirt, gold and the like.
    Prize,
    /// A count or a time that differs between runs; transcripts hide it.
    Varies,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub parts: Vec<(String, Tone)>,
}

impl Line {
    pub fn toned(text: impl Into<String>, tone: Tone) -> Self {
        Self::default().with(text, tone)
    }

    /// "Label: value".
    pub fn labelled(label: &str, value: impl Into<String>) -> Self {
        Self::from(format!("{label}: ")).with(value, Tone::Strong)
    }

    pub fn with(mut self, text: impl Into<String>, tone: Tone) -> Self {
        self.parts.push((text.into(), tone));
        self
    }

    pub fn plain(self, text: impl Into<String>) -> Self {
        self.with(text, Tone::Plain)
    }

    pub fn and(mut self, other: Self) -> Self {
        self.parts.extend(other.parts);
        self
    }

    /// The words alone.
    pub fn text(&self) -> String {
        self.parts.iter().map(|(text, _)| text.as_str()).collect()
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self::toned(text, Tone::Plain)
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self::toned(text, Tone::Plain)
    }
}
