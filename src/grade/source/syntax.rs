//! A C file's syntax tree.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use crate::text::{Legacy, decode, inert, shorten};
use crate::toolchain::SourceLine;

/// The parser reports progress every hundred steps. Counting reports, not seconds, keeps marks repeatable.
const MOST_REPORTS: usize = 30_000;

pub struct Syntax {
    name: String,
    pub text: String,
    tree: Tree,
}

/// A C file as text whose lines end in LF.
pub fn plain_text(bytes: &[u8]) -> String {
    decode(bytes, Legacy::Gbk).replace("\r\n", "\n").replace('\r', "\n")
}

impl Syntax {
    /// `None` if the parser takes too many steps.
    pub fn parse(name: &str, bytes: &[u8]) -> Option<Self> {
        let plain = Self::of(inert(name), plain_text(bytes))?;
        // The grammar lacks old C's `main() {`, which gcc still takes. Such a file is parsed again with `int` put in.
        let starts = plain.untyped_functions();
        if starts.is_empty() {
            return Some(plain);
        }
        let bounds: Vec<_> = [0].into_iter().chain(starts).chain([plain.text.len()]).collect();
        let typed = bounds.windows(2).map(|bounds| &plain.text[bounds[0]..bounds[1]]).collect::<Vec<_>>().join("int ");
        Self::of(plain.name, typed)
    }

    /// Where a name and a bracket start a declaration outside all braces.
    fn untyped_functions(&self) -> Vec<usize> {
        let (mut starts, mut depth, mut may_start, mut name) = (Vec::new(), 0, true, None);
        let mut directive_row = None;
        self.walk(|node, _| {
            if node.child_count() > 0 || node.is_missing() || node.kind() == "comment" {
                return;
            }
            let token = self.text_of(node);
            starts.extend(name.take().filter(|_| token == "("));
            let row = Some(node.start_position().row);
            directive_row = if token.starts_with('#') { row } else { directive_row };
            let is_directive = row == directive_row || node.kind() == "preproc_arg";
            if may_start && depth == 0 && !is_directive && node.kind().ends_with("identifier") {
                name = Some(node.start_byte());
            }
            depth += i32::from(token == "{") - i32::from(token == "}");
            may_start = is_directive || matches!(token, ";" | "}" | "static");
        });
        starts
    }

    fn of(name: String, text: String) -> Option<Self> {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_c::LANGUAGE.into()).expect("the grammar fits the parser");
        let mut reports = 0;
        let mut progress = |_: &ParseState| {
            reports += 1;
            if reports > MOST_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut progress);
        let tree = parser.parse_with_options(
            &mut |at, _| text.as_bytes().get(at..).unwrap_or_default(),
            None,
            Some(options),
        )?;
        Some(Self { name, text, tree })
    }

    pub fn has_errors(&self) -> bool {
        self.tree.root_node().has_error()
    }

    pub fn text_of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The line `row`, counted from 0.
    pub fn cite(&self, row: usize) -> SourceLine {
        let text = shorten(&inert(self.text.lines().nth(row).unwrap_or_default().trim_end()), 100);
        SourceLine { file: self.name.clone(), line: row + 1, text }
    }

    /// Shows `visit` every node with its ancestors, outermost first. Code under `#if 0` is left out.
    pub fn walk<'a>(&'a self, mut visit: impl FnMut(Node<'a>, &[Node<'a>])) {
        let mut cursor = self.tree.walk();
        let mut ancestors: Vec<Node> = Vec::new();
        loop {
            let node = cursor.node();
            let is_off = ancestors.last().is_some_and(|parent| {
                let never = parent.kind() == "preproc_if"
                    && parent.child_by_field_name("condition").is_some_and(|condition| self.text_of(condition) == "0");
                never && cursor.field_name() != Some("alternative")
            });
            if !is_off {
                visit(node, &ancestors);
                if cursor.goto_first_child() {
                    ancestors.push(node);
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return;
                }
                ancestors.pop();
            }
        }
    }
}
