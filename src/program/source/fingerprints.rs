//! A program's fingerprints, by winnowing (Schleimer, Wilkerson and Aiken, 2003).
//!
//! A name counts as the distance to its last use, as in Baker's parameterised matching. So renaming changes nothing,
//! while two loops of one shape over different variables still differ.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use tree_sitter::Node;

use super::Source;

/// Each run of this many tokens is hashed.
const RUN: usize = 16;

/// Of each window of this many hashes, the least is kept.
const WINDOW: usize = 4;

/// A function, or another part outside all functions. No run leaves it, so that their order does not matter.
#[derive(Serialize, Deserialize)]
pub struct Passage {
    pub file: usize,
    /// Its first and last line, from 1.
    pub lines: [usize; 2],
    /// Each hash, with the first and last line of its run.
    pub prints: Vec<(u64, u32, u32)>,
}

struct Token<'a> {
    text: Cow<'a, str>,
    is_name: bool,
    line: u32,
}

/// The node of a passage, and its tokens.
struct Part<'a> {
    node: Node<'a>,
    tokens: Vec<Token<'a>>,
}

pub fn fingerprints<'a>(files: impl IntoIterator<Item = &'a Source>) -> Vec<Passage> {
    let mut passages = Vec::new();
    for (file, source) in files.into_iter().enumerate() {
        for Part { node, tokens } in parts(source) {
            if tokens.len() >= RUN {
                let lines = [node.start_position().row + 1, node.end_position().row + 1];
                passages.push(Passage { file, lines, prints: winnow(&tokens) });
            }
        }
    }
    passages
}

fn parts(source: &Source) -> Vec<Part<'_>> {
    let mut parts: Vec<Part> = Vec::new();
    source.walk(|node, ancestors| {
        if let Some(part) = parts.last_mut()
            && node.start_byte() < part.node.end_byte()
        {
            if let Some(token) = token(source, node, ancestors) {
                part.tokens.push(token);
            }
        } else if matches!(node.kind(), "function_definition" | "init_declarator" | "ERROR") {
            parts.push(Part { node, tokens: Vec::new() });
        }
    });
    parts
}

/// The token that a node is, if it is one that counts.
fn token<'a>(source: &'a Source, node: Node, ancestors: &[Node]) -> Option<Token<'a>> {
    if node.child_count() > 0 || node.is_missing() {
        return None;
    }
    let is_layout = matches!(node.kind(), "comment" | "{" | "}");
    // The words of a message are the coursework's, and easily changed.
    let is_message = ancestors.last().is_some_and(|parent| parent.kind() == "string_literal") && node.kind() != "\"";
    if is_layout || is_message {
        return None;
    }
    let line = node.start_position().row as u32 + 1;
    Some(Token { text: source.text_of(node), is_name: node.kind().ends_with("identifier"), line })
}

fn winnow(tokens: &[Token]) -> Vec<(u64, u32, u32)> {
    let hashes: Vec<_> = tokens.windows(RUN).map(|run| (hash(run), run[0].line, run[RUN - 1].line)).collect();
    let windows = hashes.windows(WINDOW.min(hashes.len()));
    let mut prints: Vec<_> = windows.filter_map(|window| window.iter().min().copied()).collect();
    prints.dedup();
    prints
}

fn hash(run: &[Token]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (index, token) in run.iter().enumerate() {
        if token.is_name {
            let distance_to_last_use = run[..index].iter().rev().position(|earlier| earlier.text == token.text);
            distance_to_last_use.hash(&mut hasher);
        } else {
            token.text.trim().hash(&mut hasher);
        }
    }
    hasher.finish()
}
