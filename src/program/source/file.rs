//! A C file, and what can be asked of it. Every range counts the bytes of its text.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use tree_sitter::{Node, Point, Tree};

use super::parse;
use super::saved::Saved;
use super::tokens;
use super::tokens::is_of_word;
use crate::base::text::{inert, shorten};

/// The most bytes in one source file.
pub const MAX_SOURCE: u64 = 1 << 20;

pub struct Source {
    pub name: String,
    saved: Saved,
    /// What a compiler gets: with no BOM, an LF for each line ending, and UTF-8 for UTF-16.
    text: Vec<u8>,
    tree: OnceLock<Option<Tree>>,
}

/// A line of one of the student's files. All of its text is inert.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    /// Lines count from 1.
    pub line: usize,
    pub text: String,
}

/// A range of the text, and what takes its place. Edits that are made together must not overlap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub range: Range<usize>,
    pub with: Vec<u8>,
}

impl Edit {
    pub fn new(range: Range<usize>, with: impl Into<Vec<u8>>) -> Self {
        Self { range, with: with.into() }
    }
}

impl Source {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        let saved = Saved::new(bytes);
        let text = saved.text().into_iter().map(|text_byte| text_byte.byte).collect();
        Self { name: name.into(), saved, text, tree: OnceLock::new() }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// A range of the text, as characters.
    pub fn decoded(&self, range: Range<usize>) -> Cow<'_, str> {
        self.saved.text_encoding().decode_without_bom_handling(&self.text[range]).0
    }

    pub fn whole(&self) -> Cow<'_, str> {
        self.decoded(0..self.text.len())
    }

    pub fn text_of(&self, node: Node) -> Cow<'_, str> {
        self.decoded(node.byte_range())
    }

    /// `line` counts from 1.
    pub fn line(&self, line: usize) -> Option<SourceLine> {
        let text = self.text.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?;
        let text = self.saved.text_encoding().decode_without_bom_handling(text).0.replace('\t', "    ");
        Some(SourceLine { file: inert(&self.name), line, text: shorten(&inert(text.trim_end()), 200) })
    }

    /// The line that holds a byte.
    pub fn line_at(&self, at: usize) -> Option<SourceLine> {
        self.line(memchr::memchr_iter(b'\n', self.text.get(..at)?).count() + 1)
    }

    pub fn line_of(&self, node: Node) -> SourceLine {
        self.line(node.start_position().row + 1).expect("a node starts on a line")
    }

    /// The syntax tree, unless the parser takes too many steps.
    pub fn root(&self) -> Option<Node<'_>> {
        self.tree.get_or_init(|| parse::parse(&self.text)).as_ref().map(Tree::root_node)
    }

    /// The smallest node at a place that a compiler names. Both numbers count from 1, and a column is a byte.
    pub fn token_at(&self, line: usize, column: usize) -> Option<Node<'_>> {
        let start = Point::new(line.checked_sub(1)?, column.checked_sub(1)?);
        self.root()?.descendant_for_point_range(start, Point::new(start.row, start.column + 1))
    }

    /// Shows `visit` every node with its ancestors, outermost first. Code under `#if 0` is left out.
    pub fn walk<'a>(&'a self, visit: impl FnMut(Node<'a>, &[Node<'a>])) {
        if let Some(root) = self.root() {
            parse::walk(root, &self.text, visit);
        }
    }

    /// The names and keywords of a token. The parser takes a macro's body for one token.
    pub fn words(&self, token: Node) -> Vec<Range<usize>> {
        if matches!(token.kind(), "comment" | "string_content" | "character" | "system_lib_string") {
            return Vec::new();
        }
        let mut words = Vec::new();
        let mut start = token.start_byte();
        let mut is_quoted = false;
        // Each piece is a whole word, or else one byte.
        for piece in self.text[token.byte_range()].chunk_by(|&one, &next| is_of_word(one) && is_of_word(next)) {
            if piece == b"\"" && !self.text[..start].ends_with(b"\\") {
                is_quoted = !is_quoted;
            }
            if is_of_word(piece[0]) && !is_quoted {
                words.push(start..start + piece.len());
            }
            start += piece.len();
        }
        words
    }

    /// The first call of a function with these very arguments, in their brackets.
    pub fn call(&self, function: &str, arguments: &str) -> Option<SourceLine> {
        let field_is = |call: Node, field: &str, text: &str| {
            call.child_by_field_name(field).is_some_and(|child| self.text_of(child).replace(' ', "") == text)
        };
        let mut first = None;
        self.walk(|node, _| {
            if first.is_none()
                && node.kind() == "call_expression"
                && field_is(node, "function", function)
                && field_is(node, "arguments", arguments)
            {
                first = Some(node);
            }
        });
        first.map(|call| self.line_of(call))
    }

    /// The names of the headers that it includes, in any branch of an `#if`.
    pub fn includes(&self) -> Vec<String> {
        let mut headers = Vec::new();
        let mut follows_hash = false;
        for token in tokens(&self.text) {
            if follows_hash && token.word() == Some("include") {
                let rest = &self.text[token.range.end..];
                let line = self
                    .decoded(token.range.end..token.range.end + rest.iter().take_while(|&&byte| byte != b'\n').count());
                if let Some(name) =
                    line.trim_start().strip_prefix(['<', '"']).and_then(|name| name.split(['>', '"']).next())
                {
                    headers.push(name.trim().to_owned());
                }
            }
            follows_hash = token.text == b"#";
        }
        headers
    }

    pub fn saved(&self) -> &[u8] {
        &self.saved.bytes
    }

    /// The file as its editor would have saved it with these edits. No other byte changes.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let saved = self.saved();
        let text = self.saved.text();
        let offset_in_file = |at: usize| text.get(at).map_or(saved.len(), |byte| byte.offset_in_file.min(saved.len()));
        let encode = self.saved.encoder();

        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut bytes = Vec::new();
        let mut copied_to = 0;
        for Edit { range, with } in edits {
            bytes.extend(&saved[copied_to..offset_in_file(range.start)]);
            bytes.extend(encode(with));
            copied_to = offset_in_file(range.end);
        }
        bytes.extend(&saved[copied_to..]);
        Self::new(&self.name, bytes)
    }
}
