//! The `# ttt:` comments that say what kind of script this is.

use crate::dialogue::{Mode, SoloOptions};
use crate::game::Size;
use crate::solver::Level;
use crate::text::quoted;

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

/// Applies a comment if it is a directive. The error is the cause, as a clause.
pub fn apply(comment: &[u8], mode: &mut Mode, engine_only: &mut bool) -> Result<(), String> {
    let comment = String::from_utf8_lossy(comment).to_lowercase();
    let Some(directive) = comment.trim_start().strip_prefix("ttt:") else { return Ok(()) };
    let directive = directive.split('#').next().unwrap_or_default();
    let separates = |c| super::words::is_separator(c) || matches!(c, '=' | '"');
    let mut words = directive.split(separates).filter(|word| !word.is_empty());
    match words.next() {
        Some("engine-only") => *engine_only = true,
        Some("solo") => *mode = Mode::Solo(solo(words)?),
        other => return Err(format!("{} is neither `engine-only` nor `solo`", quoted(other.unwrap_or_default()))),
    }
    Ok(())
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
