//! The two measures of style: indentation and comments.

use std::collections::{BTreeMap, HashSet};

use tree_sitter::Node;

use super::{Loss, Shortfall};
use crate::marking::{Points, Rule, Scheme};
use crate::program::source::Source;

/// Indentation fails when more than one statement in this many is out of place.
const STATEMENTS_PER_STRAY: usize = 10;
/// A file is given the tab width that suits it best.
const TAB_WIDTHS: [usize; 3] = [4, 8, 2];

const CODE_LINES_PER_COMMENT: usize = 30;
const FEWEST_COMMENTS: usize = 3;

pub fn losses(files: &[&Source], scheme: &Scheme) -> Vec<Loss> {
    [indentation(files, scheme.for_indentation), comments(files, scheme.for_comments)].into_iter().flatten().collect()
}

fn indentation(files: &[&Source], points: Points) -> Option<Loss> {
    let mut statements = 0;
    let mut strays = Vec::new();
    for file in files {
        let placed = statements_of(file);
        let fewest = TAB_WIDTHS.into_iter().map(|tab| out_of_place(file, &placed, tab)).min_by_key(Vec::len);
        strays.extend(fewest.unwrap_or_default().into_iter().map(|row| (file, row)));
        statements += placed.len();
    }
    if strays.len() * STATEMENTS_PER_STRAY <= statements {
        return None;
    }
    let shortfall = Shortfall::Indentation { strays: strays.len(), statements, allowed_one_in: STATEMENTS_PER_STRAY };
    let lines = strays.iter().take(5).filter_map(|(file, row)| file.line(row + 1)).collect();
    Some(Loss::new(Rule::Style, points, shortfall, lines))
}

fn comments(files: &[&Source], points: Points) -> Option<Loss> {
    let (mut code, mut comments) = (0, 0);
    for file in files {
        let lines = line_counts(file);
        code += lines.code;
        comments += lines.comments;
    }
    let needed = (code / CODE_LINES_PER_COMMENT).max(FEWEST_COMMENTS);
    if comments >= needed {
        return None;
    }
    Some(Loss::new(Rule::Style, points, Shortfall::Comments { comments, code, needed }, Vec::new()))
}

/// A statement, and what decides its indentation.
struct Statement {
    row: usize,
    column: usize,
    /// The line of the function, `if`, loop or `switch` that it belongs to. Braces play no part, so every brace style passes.
    owner_row: usize,
    /// The id of the node around it, which its neighbours share.
    parent: usize,
}

/// The statements that start a line.
fn statements_of(file: &Source) -> Vec<Statement> {
    let mut statements = Vec::new();
    file.walk(|node, ancestors| statements.extend(statement(node, ancestors)));
    let lines: Vec<_> = file.text().split(|&byte| byte == b'\n').collect();
    statements.retain(|statement| {
        lines.get(statement.row).is_some_and(|line| line.len() - line.trim_ascii_start().len() == statement.column)
    });
    statements
}

/// The node as a statement whose indentation is judged, if it is one. Its `ancestors` come outermost first.
fn statement(node: Node, ancestors: &[Node]) -> Option<Statement> {
    let is_statement = node.kind() == "declaration" || node.kind().ends_with("_statement");
    if !is_statement || is_frame(node) {
        return None;
    }
    let parent = *ancestors.last()?;
    // A declaration straight under a function is a parameter in the old style.
    if matches!(parent.kind(), "labeled_statement" | "function_definition") || is_else_if(node, parent) {
        return None;
    }
    // In a chain of `else if`, every branch belongs to the first `if`.
    let can_own = |&at: &usize| !is_frame(ancestors[at]) && !is_else_if(ancestors[at], ancestors[at - 1]);
    let owner = ancestors[(1..ancestors.len()).rev().take(200).find(can_own)?];
    let start = node.start_position();
    Some(Statement { row: start.row, column: start.column, owner_row: owner.start_position().row, parent: parent.id() })
}

/// Whether it only holds statements together, so that styles differ on how to indent it.
fn is_frame(node: Node) -> bool {
    matches!(node.kind(), "compound_statement" | "case_statement" | "labeled_statement" | "else_clause")
        || node.kind().starts_with("preproc_")
}

fn is_else_if(node: Node, parent: Node) -> bool {
    node.kind() == "if_statement" && parent.kind() == "else_clause"
}

/// The lines of statements that are no deeper than their owner, or not as deep as most of their neighbours.
fn out_of_place(file: &Source, statements: &[Statement], tab: usize) -> Vec<usize> {
    let depths: Vec<_> = file.whole().lines().map(|line| depth_of(line, tab)).collect();
    // For each parent, this counts how many of its statements have each depth.
    let mut blocks = BTreeMap::<usize, BTreeMap<usize, usize>>::new();
    for statement in statements {
        *blocks.entry(statement.parent).or_default().entry(depths[statement.row]).or_default() += 1;
    }
    let usual = |statement: &Statement| {
        blocks[&statement.parent].iter().max_by_key(|(_, uses)| **uses).map(|(depth, _)| *depth)
    };
    let is_stray = |statement: &&Statement| {
        depths[statement.row] <= depths[statement.owner_row] || Some(depths[statement.row]) != usual(statement)
    };
    statements.iter().filter(is_stray).map(|statement| statement.row).collect()
}

fn depth_of(line: &str, tab: usize) -> usize {
    let indent = line.chars().take_while(|character| character.is_whitespace());
    indent.fold(0, |depth, space| if space == '\t' { depth / tab * tab + tab } else { depth + 1 })
}

/// An English word has two letters or more, but in another script, such as Chinese, one character can be a word.
fn has_word(line: &str) -> bool {
    let letters: Vec<_> = line.chars().filter(|letter| letter.is_alphabetic()).collect();
    letters.len() > 1 || letters.iter().any(|letter| !letter.is_ascii())
}

/// Code that is commented out counts as neither.
struct LineCounts {
    /// The lines that hold code other than braces.
    code: usize,
    /// The lines that hold words in a comment.
    comments: usize,
}

fn line_counts(file: &Source) -> LineCounts {
    let mut rows_of_code = HashSet::new();
    let mut comments = 0;
    file.walk(|node, _| {
        if node.kind() == "comment" {
            comments += file.text_of(node).lines().filter(|line| has_word(line) && !looks_like_code(line)).count();
        } else if node.child_count() == 0 && !matches!(node.kind(), "{" | "}") {
            rows_of_code.insert(node.start_position().row);
        }
    });
    LineCounts { code: rows_of_code.len(), comments }
}

fn looks_like_code(comment: &str) -> bool {
    comment.trim_end_matches(['*', '/', ' ', '\t']).ends_with([';', '{', '}'])
}
