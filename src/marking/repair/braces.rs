//! Finds a brace that is missing or too many, by the indentation.

use std::cmp::Ordering;

use super::site::{Site, edit};
use super::tokens::tokens;
use super::{Candidate, Kind, Proposal};
use crate::program::source::{Edit, Source};

const TAB_WIDTH: usize = 4;

/// A block whose `}` has not come yet.
struct OpenBlock<'a> {
    brace: Site<'a>,
    /// The depth of the line that leads to it, such as its `if`.
    head_depth: usize,
}

/// The edits that may even out the braces, the likeliest first.
pub fn braces(source: &Source) -> Vec<Proposal> {
    let tokens = tokens(source);
    let count = |brace| tokens.iter().filter(|token| token.kind() == brace).count();
    let lacks_closing = match count("{").cmp(&count("}")) {
        Ordering::Equal => return Vec::new(),
        Ordering::Greater => true,
        Ordering::Less => false,
    };
    let mut open = Vec::<OpenBlock>::new();
    let mut found = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let previous = tokens[index.saturating_sub(1)];
        // Directives and the labels of a `switch` are indented in many ways, so their depth tells nothing.
        let starts_line =
            previous.row() < token.row() && !token.kind().starts_with('#') && !token.is(&["case", "default"]);
        if lacks_closing {
            if starts_line
                && let Some(block) = open.last()
                && block.has_ended_before(token)
            {
                found.push(block.close_after(previous));
            }
        } else if token.is(&["}"]) && open.last().is_none_or(|block| starts_line && depth(token) > depth(block.brace)) {
            // This `}` closes nothing, or is too deep for the block that it would close.
            if let Some(head) = head_without_brace(&tokens, index) {
                found.push(proposal(head.after(" {")));
            }
            found.push(proposal(token.delete()));
        }
        if token.is(&["{"]) {
            open.push(OpenBlock { brace: token, head_depth: depth(token).min(depth(previous)) });
        } else if token.is(&["}"]) {
            open.pop();
        }
    }
    if let (Some(block), Some(&last)) = (open.last(), tokens.last()) {
        found.push(block.close_after(last));
    }
    found
}

impl OpenBlock<'_> {
    /// Code as far out as the line that leads to a block, or a `}` further out than its `{`, is past its end.
    fn has_ended_before(&self, token: Site) -> bool {
        if token.is(&["}"]) { depth(token) < depth(self.brace) } else { depth(token) <= self.head_depth }
    }

    /// Puts its `}` on a new line, after the line of this token.
    fn close_after(&self, token: Site) -> Proposal {
        let rest = &token.source.text()[token.range().end..];
        let line_end = token.range().end + rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
        let closing = edit(line_end..line_end, format!("\n{}}}", self.brace.indent()));
        Proposal { opening: Some(self.brace.row() + 1), ..proposal(closing) }
    }
}

/// The last token of the nearest line above a `}` that is no deeper than it, if a `{` could follow there.
fn head_without_brace<'a>(tokens: &[Site<'a>], closing: usize) -> Option<Site<'a>> {
    let ends_line = |at: usize| tokens[at].row() < tokens[at + 1].row();
    let head = (0..closing).rev().find(|&at| depth(tokens[at]) <= depth(tokens[closing]) && ends_line(at))?;
    Some(tokens[head]).filter(|head| !head.is(&[";", "}", "{"]))
}

/// How many columns the token's line is indented.
fn depth(token: Site) -> usize {
    let next_stop = |column: usize| column / TAB_WIDTH * TAB_WIDTH + TAB_WIDTH;
    token.indent().chars().fold(0, |column, space| if space == '\t' { next_stop(column) } else { column + 1 })
}

fn proposal(edit: Edit) -> Proposal {
    Candidate::new(Kind::Brace, vec![edit]).into()
}
