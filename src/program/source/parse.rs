//! Makes a C file's syntax tree, and walks it.

use std::ops::ControlFlow;

use tree_sitter::{InputEdit, Node, ParseOptions, ParseState, Parser, Point, Tree};

/// The parser reports progress every hundred steps. Counting reports, not seconds, keeps results repeatable.
const MOST_REPORTS: usize = 30_000;

/// `None` if the parser takes too many steps.
pub fn parse(text: &[u8]) -> Option<Tree> {
    const INT: &[u8] = b"int ";
    let plain = parse_once(text)?;
    // The grammar lacks old C's `main() {`, which gcc still takes. Such a file is parsed again with `int` put in.
    let starts = untyped_functions(plain.root_node(), text);
    if starts.is_empty() {
        return Some(plain);
    }
    let bounds: Vec<_> = [0].into_iter().chain(starts.iter().map(|&(at, _)| at)).chain([text.len()]).collect();
    let mut typed = parse_once(&bounds.windows(2).map(|at| &text[at[0]..at[1]]).collect::<Vec<_>>().join(INT))?;
    // Taking it out of the tree again leaves a type of no width, and every range true of the real text.
    for (at, point) in starts {
        typed.edit(&InputEdit {
            start_byte: at,
            old_end_byte: at + INT.len(),
            new_end_byte: at,
            start_position: point,
            old_end_position: Point { column: point.column + INT.len(), ..point },
            new_end_position: point,
        });
    }
    Some(typed)
}

fn parse_once(text: &[u8]) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_c::LANGUAGE.into()).expect("the grammar fits the parser");
    let mut reports = 0;
    let mut progress = |_: &ParseState| {
        reports += 1;
        if reports > MOST_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(&mut |at, _| text.get(at..).unwrap_or_default(), None, Some(options))
}

/// Where a name and a bracket start a declaration outside all braces.
fn untyped_functions(root: Node, text: &[u8]) -> Vec<(usize, Point)> {
    let (mut starts, mut depth, mut may_start, mut name) = (Vec::new(), 0, true, None);
    let mut directive_row = None;
    walk(root, text, |node, _| {
        if node.child_count() > 0 || node.is_missing() || node.kind() == "comment" {
            return;
        }
        let token = &text[node.byte_range()];
        starts.extend(name.take().filter(|_| token == b"("));
        let row = Some(node.start_position().row);
        directive_row = if token.starts_with(b"#") { row } else { directive_row };
        let is_directive = row == directive_row || node.kind() == "preproc_arg";
        if may_start && depth == 0 && !is_directive && node.kind().ends_with("identifier") {
            name = Some((node.start_byte(), node.start_position()));
        }
        depth += i32::from(token == b"{") - i32::from(token == b"}");
        may_start = is_directive || matches!(token, b";" | b"}" | b"static");
    });
    starts
}

pub fn walk<'a>(root: Node<'a>, text: &[u8], mut visit: impl FnMut(Node<'a>, &[Node<'a>])) {
    let mut cursor = root.walk();
    let mut ancestors: Vec<Node> = Vec::new();
    loop {
        let node = cursor.node();
        let is_off = ancestors.last().is_some_and(|parent| {
            let is_never = |condition: Node| &text[condition.byte_range()] == b"0";
            let never = parent.kind() == "preproc_if" && parent.child_by_field_name("condition").is_some_and(is_never);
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
