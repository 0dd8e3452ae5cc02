//! One C file: its bytes as saved, its text, its one syntax tree, and edits by byte range.
//! Nothing here knows a compiler or tic-tac-toe.

mod file;
mod fingerprints;
mod highlight;
mod outline;
mod parse;
mod saved;
#[cfg(test)]
mod tests;
mod tokens;

pub use file::{Edit, MAX_SOURCE, Source, SourceLine};
pub use fingerprints::{Passage, fingerprints};
pub use highlight::highlights;
pub use outline::{Outline, declared};
pub use tokens::{Token, TokenKind, tokens, words};
