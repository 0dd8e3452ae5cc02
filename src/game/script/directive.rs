//! The `# ttt:` comments that say what kind of script this is.

use crate::base::text::quoted;
use crate::game::Size;
use crate::game::dialogue::SoloOptions;
use crate::game::solver::Level;

/// The levels by name, weakest first.
pub const LEVELS: &[(&str, Level)] =
    &[("random", Level::Random), ("casual", Level::Casual), ("perfect", Level::Perfect)];

pub fn parse_level(name: &str) -> Result<Level, String> {
    let found = LEVELS.iter().find(|(known, _)| *known == name);
    found.map(|&(_, level)| level).ok_or_else(|| "the level must be random, casual or perfect".into())
}

pub fn parse_size(side: &str) -> Result<Size, String> {
    side.parse().ok().and_then(Size::new).ok_or_else(|| "the size must be 3, 4, 5 or 6".into())
}

#[derive(Default)]
pub struct Directives {
    pub solo: Option<SoloOptions>,
    pub engine_only: bool,
    pub moves: Option<Size>,
}

impl Directives {
    /// Applies a comment if it is a directive. The error is the cause, as a clause.
    pub fn apply(&mut self, comment: &[u8]) -> Result<(), String> {
        let comment = String::from_utf8_lossy(comment).to_lowercase();
        let Some(directive) = comment.trim_start().strip_prefix("ttt:") else { return Ok(()) };
        let directive = directive.split('#').next().unwrap_or_default();
        let separates = |c| super::words::is_separator(c) || matches!(c, '=' | '"');
        let mut words = directive.split(separates).filter(|word| !word.is_empty());
        match words.next().unwrap_or_default() {
            "engine-only" => self.engine_only = true,
            "solo" => self.solo = Some(solo(words)?),
            "moves" => {
                let ["--size", side] = words.collect::<Vec<_>>()[..] else {
                    return Err("`moves` takes the size and nothing else, as in `# ttt: moves --size 3`".into());
                };
                let size = parse_size(side)?;
                if self.moves.is_some_and(|earlier| earlier != size) {
                    return Err("the size differs from an earlier line's; a file of moves has one size".into());
                }
                self.moves = Some(size);
            }
            other => return Err(format!("{} is not `moves`, `solo` or `engine-only`", quoted(other))),
        }
        if self.solo.is_some() && self.moves.is_some() {
            return Err("a script cannot be both `solo` and `moves`".into());
        }
        Ok(())
    }
}

fn solo<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<SoloOptions, String> {
    let mut options = SoloOptions { size: Size::CLASSIC, level: Level::Random, seed: 0, computer_first: false };
    while let Some(flag) = words.next() {
        let mut value = || words.next().unwrap_or_default();
        match flag {
            "--size" => options.size = parse_size(value())?,
            "--level" => options.level = parse_level(value())?,
            "--seed" => options.seed = value().parse().map_err(|_| "the seed must be a whole number below 2^64")?,
            "--computer-first" => options.computer_first = true,
            _ => return Err(format!("{} is not --size, --level, --seed or --computer-first", quoted(flag))),
        }
    }
    Ok(options)
}
