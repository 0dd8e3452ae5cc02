//! The two measures of style: indentation and comments.

use std::collections::{BTreeMap, HashSet};

use tree_sitter::Node;

use super::{Loss, Shortfall};
use crate::coursework::{Rubric, Rule};
use crate::source::Source;

/// Indentation fails when more than one statement in this many is out of place.
const STATEMENTS_PER_STRAY: usize = 10;
/// A file is given the tab width that suits it best.
const TAB_WIDTHS: [usize; 3] = [4, 8, 2];

const CODE_LINES_PER_COMMENT: usize = 30;
const FEWEST_COMMENTS: usize = 3;

pub fn losses(files: &[&Source], rubric: &Rubric) -> Vec<Loss> {
    let [for_indentation, for_comments] = rubric.style_parts();
    let mut losses = Vec::new();

    let (mut statements, mut strays) = (0, Vec::new());
    for file in files {
        let placed = statements_of(file);
        let fewest = TAB_WIDTHS.into_iter().map(|tab| out_of_place(file, &placed, tab)).min_by_key(Vec::len);
        strays.extend(fewest.into_iter().flatten().map(|row| (file, row)));
        statements += placed.len();
    }
    if strays.len() * STATEMENTS_PER_STRAY > statements {
        let shortfall =
            Shortfall::Indentation { strays: strays.len(), statements, allowed_one_in: STATEMENTS_PER_STRAY };
        let lines = strays.iter().take(5).filter_map(|(file, row)| file.line(row + 1)).collect();
        losses.push(Loss::new(Rule::Style, for_indentation, shortfall, lines));
    }

    let (code, comments) =
        files.iter().copied().map(line_counts).fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
    let needed = (code / CODE_LINES_PER_COMMENT).max(FEWEST_COMMENTS);
    if comments < needed {
        let shortfall = Shortfall::Comments { comments, code, needed };
        losses.push(Loss::new(Rule::Style, for_comments, shortfall, Vec::new()));
    }
    losses
}

/// A statement, and what decides its indentation.
struct Statement {
    row: usize,
    column: usize,
    /// The line of the function, `if`, loop or `switch` that it belongs to. Braces play no part, so every brace style passes.
    owner_row: usize,
    /// Its neighbours have the same.
    parent: usize,
}

fn statements_of(file: &Source) -> Vec<Statement> {
    let mut statements = Vec::new();
    file.walk(|node, ancestors| {
        let is_statement = node.kind() == "declaration" || node.kind().ends_with("_statement");
        let is_frame = |node: &Node| {
            ["compound_statement", "case_statement", "labeled_statement", "else_clause"].contains(&node.kind())
                || node.kind().starts_with("preproc_")
        };
        let Some(parent) =
            ancestors.last().filter(|parent| is_statement && !is_frame(&node) && parent.kind() != "labeled_statement")
        else {
            return;
        };
        // In a chain of `else if`, every branch belongs to the first `if`.
        let is_chained =
            |at: usize| ancestors[at].kind() == "if_statement" && at > 0 && ancestors[at - 1].kind() == "else_clause";
        let owner = (1..ancestors.len()).rev().take(200).find(|&at| !is_frame(&ancestors[at]) && !is_chained(at));
        let continues_chain = parent.kind() == "else_clause" && node.kind() == "if_statement";
        let is_parameter = parent.kind() == "function_definition";
        if let Some(owner) = owner.filter(|_| !continues_chain && !is_parameter) {
            let start = node.start_position();
            statements.push(Statement {
                row: start.row,
                column: start.column,
                owner_row: ancestors[owner].start_position().row,
                parent: parent.id(),
            });
        }
    });
    let lines: Vec<_> = file.text().split(|&byte| byte == b'\n').collect();
    statements.retain(|statement| {
        lines.get(statement.row).is_some_and(|line| line.len() - line.trim_ascii_start().len() == statement.column)
    });
    statements
}

/// The lines of statements that are no deeper than their owner, or not as deep as most of their neighbours.
fn out_of_place(file: &Source, statements: &[Statement], tab: usize) -> Vec<usize> {
    let depth_of = |line: &str| {
        line.chars()
            .take_while(|c| c.is_whitespace())
            .fold(0, |depth, c| if c == '\t' { depth / tab * tab + tab } else { depth + 1 })
    };
    let depths: Vec<_> = file.whole().lines().map(depth_of).collect();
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

/// An English word has two letters or more, but in another script, such as Chinese, one character can be a word.
fn has_word(line: &str) -> bool {
    let letters: Vec<_> = line.chars().filter(|letter| letter.is_alphabetic()).collect();
    letters.len() > 1 || letters.iter().any(|letter| !letter.is_ascii())
}

/// How many lines hold code other than braces, and how many hold words in a comment. Code that is commented out is neither.
fn line_counts(file: &Source) -> (usize, usize) {
    let (mut code, mut comments) = (HashSet::new(), 0);
    file.walk(|node, _| match node.kind() {
        "comment" => {
            let explains = |line: &&str| {
                has_word(line) && !line.trim_end_matches(['*', '/', ' ', '\t']).ends_with([';', '{', '}'])
            };
            comments += file.text_of(node).lines().filter(explains).count();
        }
        "{" | "}" => {}
        _ if node.child_count() == 0 => _ = code.insert(node.start_position().row),
        _ => {}
    });
    (code.len(), comments)
}
