//! A message with placeholders, such as `{player}`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Player,
    Mark,
    Mark1,
    Mark2,
    Side,
    LastBox,
    Score1,
    Score2,
}

impl Placeholder {
    pub fn name(self) -> &'static str {
        ["{player}", "{mark}", "{mark1}", "{mark2}", "{n}", "{last}", "{score1}", "{score2}"][self as usize]
    }
}

/// A brace of the message itself is written twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Template(pub String);

impl Template {
    pub fn literal(text: &str) -> Self {
        Self(text.replace('{', "{{").replace('}', "}}"))
    }

    /// The text in pieces: each is plain text, or else a placeholder as it is written.
    fn pieces(&self) -> impl Iterator<Item = Result<&str, &str>> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            let (piece, length) = match rest.as_bytes() {
                [] => return None,
                [b'{', b'{', ..] | [b'}', b'}', ..] => (Ok(&rest[..1]), 2),
                [b'{' | b'}', ..] => {
                    let end = rest.find('}').map_or(1, |end| end + 1);
                    (Err(&rest[..end]), end)
                }
                _ => {
                    let end = rest.find(['{', '}']).unwrap_or(rest.len());
                    (Ok(&rest[..end]), end)
                }
            };
            rest = &rest[length..];
            Some(piece)
        })
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.pieces().filter_map(Result::err)
    }

    pub fn fill(&self, values: &[(Placeholder, String)]) -> String {
        let value =
            |name| values.iter().find(|(known, _)| known.name() == name).map_or(name, |(_, value)| value.as_str());
        self.pieces().map(|piece| piece.unwrap_or_else(value)).collect()
    }
}
