//! Writes the text of a script.

use super::directive::LEVELS;
use super::error::MAX_ANSWER;
use super::words::is_separator;
use crate::game::dialogue::Mode;

/// The line that opens a script of this mode. A two-player script needs none.
pub fn write_header(mode: Mode) -> String {
    let Mode::Solo(options) = mode else { return String::new() };
    let level = LEVELS.iter().find(|(_, level)| *level == options.level).map_or("", |(name, _)| name);
    let first = if options.computer_first { " --computer-first" } else { "" };
    format!("# ttt: solo --size {} --level {level} --seed {}{first}\n", options.size.side(), options.seed)
}

/// An answer as a script spells it. Bytes that are not text become U+FFFD, which the game takes in the same way.
pub fn write_answer(answer: &[u8]) -> String {
    let text = String::from_utf8_lossy(answer).replace(|c: char| c.is_ascii_control(), "\u{fffd}");
    let text = &text[..text.floor_char_boundary(MAX_ANSWER)];
    if text.contains(|c| is_separator(c) || matches!(c, '#' | '"' | '“' | '=')) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}
