//! Makes a C file's syntax tree, and walks it.

use std::ops::ControlFlow;

use tree_sitter::{InputEdit, Node, ParseOptions, ParseState, Parser, Point, Tree};

/// The parser reports progress every hundred steps. Counting reports, not seconds, keeps results repeatable.
const MOST_REPORTS: usize = 30_000;

/// Gives `None` if the parser takes too many steps.
pub fn parse(text: &[u8]) -> Option<Tree> {
    const INT: &[u8] = b"int ";
    let tree = parse_once(text)?;
    // The grammar lacks old C's `main() {`, which gcc still takes. Such a file is parsed again with `int` put in.
    let names = untyped_functions(tree.root_node(), text);
    if names.is_empty() {
        return Some(tree);
    }
    let mut typed_text = Vec::new();
    let mut copied_to = 0;
    for name in &names {
        typed_text.extend_from_slice(&text[copied_to..name.start_byte()]);
        typed_text.extend_from_slice(INT);
        copied_to = name.start_byte();
    }
    typed_text.extend_from_slice(&text[copied_to..]);
    let mut typed = parse_once(&typed_text)?;

    // Taking it out of the tree again leaves a type of no width, and every range true of the real text.
    for name in names {
        let (at, point) = (name.start_byte(), name.start_position());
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

/// The names that, with a bracket after them, start a declaration outside all braces.
///
/// This goes by the tokens alone, since the tree around such a name is wrong.
fn untyped_functions<'a>(root: Node<'a>, text: &[u8]) -> Vec<Node<'a>> {
    let mut names = Vec::new();
    let mut open_braces = 0;
    let mut may_start_declaration = true;
    // This holds the previous token, if that is a name which starts a declaration.
    let mut first_name = None;
    let mut directive_row = None;
    walk(root, text, |node, _| {
        if node.child_count() > 0 || node.is_missing() || node.kind() == "comment" {
            return;
        }
        let token = &text[node.byte_range()];
        if let Some(name) = first_name.take()
            && token == b"("
        {
            names.push(name);
        }
        let row = node.start_position().row;
        if token.starts_with(b"#") {
            directive_row = Some(row);
        }
        let is_directive = directive_row == Some(row) || node.kind() == "preproc_arg";
        if may_start_declaration && open_braces == 0 && !is_directive && node.kind().ends_with("identifier") {
            first_name = Some(node);
        }
        match token {
            b"{" => open_braces += 1,
            b"}" => open_braces -= 1,
            _ => {}
        }
        may_start_declaration = is_directive || matches!(token, b";" | b"}" | b"static");
    });
    names
}

/// Shows `visit` every node with its ancestors, outermost first. Code under `#if 0` is left out, but its `#else` is not.
pub fn walk<'a>(root: Node<'a>, text: &[u8], mut visit: impl FnMut(Node<'a>, &[Node<'a>])) {
    let mut cursor = root.walk();
    let mut ancestors: Vec<Node> = Vec::new();
    loop {
        let node = cursor.node();
        let is_off = ancestors.last().is_some_and(|&parent| is_if_zero(parent, text))
            && cursor.field_name() != Some("alternative");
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

fn is_if_zero(node: Node, text: &[u8]) -> bool {
    node.kind() == "preproc_if"
        && node.child_by_field_name("condition").is_some_and(|condition| &text[condition.byte_range()] == b"0")
}
