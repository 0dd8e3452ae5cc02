//! A program's fingerprints, by winnowing (Schleimer, Wilkerson and Aiken, 2003).
//!
//! A name counts as the distance to its last use, as in Baker's parameterised matching. So renaming changes nothing,
//! while two loops of one shape over different variables still differ.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use tree_sitter::Node;

use super::Source;

/// The tokens in one hashed run, and the hashes of which one is kept.
const RUN: usize = 16;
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

pub fn fingerprints<'a>(files: impl IntoIterator<Item = &'a Source>) -> Vec<Passage> {
    let mut passages = Vec::new();
    for (file, source) in files.into_iter().enumerate() {
        let mut parts: Vec<(Node, Vec<Token>)> = Vec::new();
        source.walk(|node, ancestors| {
            let is_inside = parts.last().is_some_and(|(part, _)| node.start_byte() < part.end_byte());
            if !is_inside && matches!(node.kind(), "function_definition" | "init_declarator" | "ERROR") {
                parts.push((node, Vec::new()));
            } else if is_inside && node.child_count() == 0 && !node.is_missing() {
                parts.last_mut().into_iter().for_each(|(_, tokens)| tokens.extend(token(source, node, ancestors)));
            }
        });
        passages.extend(parts.into_iter().filter(|(_, tokens)| tokens.len() >= RUN).map(|(part, tokens)| Passage {
            file,
            lines: [part.start_position().row + 1, part.end_position().row + 1],
            prints: winnow(&tokens),
        }));
    }
    passages
}

/// Comments and braces are layout. The words of a message are the coursework's, and easily changed.
fn token<'a>(source: &'a Source, node: Node, ancestors: &[Node]) -> Option<Token<'a>> {
    let in_string = ancestors.last().is_some_and(|parent| parent.kind() == "string_literal");
    let is_layout = matches!(node.kind(), "comment" | "{" | "}") || in_string && node.kind() != "\"";
    let line = node.start_position().row as u32 + 1;
    (!is_layout).then(|| Token { text: source.text_of(node), is_name: node.kind().ends_with("identifier"), line })
}

fn winnow(tokens: &[Token]) -> Vec<(u64, u32, u32)> {
    let hash = |run: &[Token]| {
        let mut hasher = DefaultHasher::new();
        for (at, token) in run.iter().enumerate() {
            match token.is_name {
                true => run[..at].iter().rev().position(|other| other.text == token.text).hash(&mut hasher),
                false => token.text.trim().hash(&mut hasher),
            }
        }
        (hasher.finish(), run[0].line, run[RUN - 1].line)
    };
    let hashes: Vec<_> = tokens.windows(RUN).map(hash).collect();
    let mut prints: Vec<_> =
        hashes.windows(WINDOW.min(hashes.len())).filter_map(|window| window.iter().min().copied()).collect();
    prints.dedup();
    prints
}
