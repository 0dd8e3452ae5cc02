//! A short diff of the lines around a difference, with invisible characters shown.

use similar::{Algorithm, Change, ChangeTag, capture_diff_slices};

use super::line_start;
use crate::base::text::{shorten, visible};

/// Only this many lines of each side are diffed, which bounds the time.
const WINDOW: usize = 48;
const CONTEXT: usize = 3;
const MOST_LINES: usize = 20;
/// The most lines that one side adds or removes in a row, so that the other side gets its turn.
const MOST_IN_A_ROW: usize = 6;
const WIDTH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Origin {
    Both,
    Expected,
    Actual,
    /// A remark of ours, not a line of either transcript.
    Remark,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct DiffLine {
    pub origin: Origin,
    pub text: String,
}

impl DiffLine {
    fn remark(text: &str) -> Self {
        Self { origin: Origin::Remark, text: text.into() }
    }
}

/// The diff around byte `at`, up to which both sides are equal.
pub fn around(expected: &[u8], actual: &[u8], at: usize) -> Vec<DiffLine> {
    let differing_line = line_start(expected, at);
    let mut start = differing_line;
    for _ in 0..CONTEXT {
        start = line_start(expected, start.saturating_sub(1));
    }
    let (old, new) = (first_lines(&expected[start..]), first_lines(&actual[start..]));
    // A long line is shown from shortly before the difference.
    let column = at - differing_line;
    let skip = if column > WIDTH - 20 { column - WIDTH / 2 } else { 0 };

    let hunks = similar::group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT);
    let mut diff = Vec::new();
    if let Some(first_hunk) = hunks.first() {
        let changes: Vec<_> = first_hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)).collect();
        for run in changes.chunk_by(|one, next| one.tag() == next.tag()) {
            push_run(&mut diff, run, skip);
        }
    }
    while diff.last().is_some_and(|line| line.origin == Origin::Both && line.text.is_empty()) {
        diff.pop();
    }
    if diff.len() > MOST_LINES || hunks.len() > 1 {
        diff.truncate(MOST_LINES);
        diff.push(DiffLine::remark("more differences follow"));
    }
    diff
}

fn first_lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').take(WINDOW).collect()
}

/// Adds a run of lines that all have one origin.
fn push_run(diff: &mut Vec<DiffLine>, run: &[Change<&[u8]>], skip: usize) {
    let origin = match run[0].tag() {
        ChangeTag::Equal => Origin::Both,
        ChangeTag::Delete => Origin::Expected,
        ChangeTag::Insert => Origin::Actual,
    };
    for line in run.iter().take(MOST_IN_A_ROW).map(|change| change.value()) {
        diff.push(DiffLine { origin, text: show(line, skip) });
        if !line.ends_with(b"\n") && origin != Origin::Both {
            diff.push(DiffLine::remark("no newline at the end"));
        }
    }
    if run.len() > MOST_IN_A_ROW {
        diff.push(DiffLine::remark("more lines"));
    }
}

/// A line made visible, without its first `skip` bytes if it has more than those.
fn show(line: &[u8], skip: usize) -> String {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let (ellipsis, line) = if skip > 0 && line.len() > skip { ("…", &line[skip..]) } else { ("", line) };
    // A character takes at most four bytes, so this keeps more than fit.
    let line = &line[..line.len().min(4 * WIDTH + 4)];
    format!("{ellipsis}{}", shorten(&visible(line), WIDTH))
}
