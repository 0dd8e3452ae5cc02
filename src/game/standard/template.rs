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
        match self {
            Self::Player => "{player}",
            Self::Mark => "{mark}",
            Self::Mark1 => "{mark1}",
            Self::Mark2 => "{mark2}",
            Self::Side => "{n}",
            Self::LastBox => "{last}",
            Self::Score1 => "{score1}",
            Self::Score2 => "{score2}",
        }
    }
}

/// A brace of the message itself is written twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Template(pub String);

enum Piece<'a> {
    Text(&'a str),
    /// A placeholder as it is written, with its braces. It may be one that does not exist.
    Placeholder(&'a str),
}

impl Template {
    pub fn literal(text: &str) -> Self {
        Self(text.replace('{', "{{").replace('}', "}}"))
    }

    fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            let (piece, length) = match rest.as_bytes() {
                [] => return None,
                [b'{', b'{', ..] | [b'}', b'}', ..] => (Piece::Text(&rest[..1]), 2),
                [b'{' | b'}', ..] => {
                    let end = rest.find('}').map_or(1, |end| end + 1);
                    (Piece::Placeholder(&rest[..end]), end)
                }
                _ => {
                    let end = rest.find(['{', '}']).unwrap_or(rest.len());
                    (Piece::Text(&rest[..end]), end)
                }
            };
            rest = &rest[length..];
            Some(piece)
        })
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.pieces().filter_map(|piece| match piece {
            Piece::Placeholder(name) => Some(name),
            Piece::Text(_) => None,
        })
    }

    /// A placeholder that has no value stays as it is written.
    pub fn fill(&self, values: &[(Placeholder, String)]) -> String {
        let mut filled = String::new();
        for piece in self.pieces() {
            filled.push_str(match piece {
                Piece::Text(text) => text,
                Piece::Placeholder(name) => match values.iter().find(|(known, _)| known.name() == name) {
                    Some((_, value)) => value.as_str(),
                    None => name,
                },
            });
        }
        filled
    }
}
