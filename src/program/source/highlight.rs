//! Tells the tokens of a C file apart, as an editor colours them.

use std::ops::Range;

use tree_sitter::Node;

use super::Source;

/// The ranges of the text that have a colour, in order and each with its kind.
pub fn highlights(source: &Source) -> Vec<(Range<usize>, &'static str)> {
    let mut found: Vec<(Range<usize>, _)> = Vec::new();
    source.walk(|node, ancestors| {
        let range = node.byte_range();
        let is_new = !range.is_empty() && found.last().is_none_or(|(last, _)| last.end <= range.start);
        // In GBK, what looks like a token may be the second byte of a character.
        let starts_character = source.text()[..range.start].last().is_none_or(u8::is_ascii);
        if is_new
            && starts_character
            && let Some(kind) = kind(node, ancestors.last(), &source.text()[range.clone()])
        {
            found.push((range, kind));
        }
    });
    found
}

fn kind(node: Node, parent: Option<&Node>, text: &[u8]) -> Option<&'static str> {
    let is_called = || parent.is_some_and(|parent| matches!(parent.kind(), "call_expression" | "function_declarator"));
    Some(match node.kind() {
        "comment" => "comment",
        "string_literal" | "char_literal" | "system_lib_string" => "string",
        _ if !text.is_ascii() => return None,
        "number_literal" | "true" | "false" | "null" => "literal",
        "identifier" if is_called() => "function",
        "primitive_type" | "preproc_directive" => "keyword",
        word if !node.is_named() && word.ends_with(char::is_alphabetic) => "keyword",
        _ => return None,
    })
}
