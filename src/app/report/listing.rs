//! A student's source as numbered and highlighted lines.

use std::ops::Range;

use crate::base::text::inert;
use crate::program::source::{Source, highlights};

const MOST_LINES: usize = 5_000;

pub struct Listing {
    pub name: String,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// The pieces of `text`, from its start to its end.
    pub(super) spans: Vec<Span>,
    pub is_marked: bool,
    /// Whether it is one of the lines to read for some fault.
    pub is_in_stretch: bool,
    pub remarks: Vec<Remark>,
}

/// Bytes of a text that have one colour.
#[derive(Clone)]
pub(super) struct Span {
    bytes: Range<usize>,
    /// The kind of token, or `None` for text without a colour.
    kind: Option<&'static str>,
}

/// What is said of a line.
#[derive(Clone)]
pub struct Remark {
    /// The number of its fault or loss, if it has one.
    pub number: Option<usize>,
    /// Its class in the style sheet.
    pub tone: &'static str,
    pub words: String,
}

impl Listing {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        let mut lines = lines_of(&Source::new(name, bytes.into()));
        // The newline at the end of a file starts no line.
        lines.pop_if(|line| line.text.is_empty());
        Self { name: name.into(), lines }
    }
}

fn lines_of(source: &Source) -> Vec<Line> {
    let mut lines = vec![Line::new(1)];
    for span in spans_of(source) {
        // A span such as a comment can run over several lines.
        for piece in source.decoded(span.bytes).split_inclusive('\n') {
            let number = lines.len();
            let line = &mut lines[number - 1];
            if number > MOST_LINES {
                line.push("… The rest is not shown.", None);
                return lines;
            }
            line.push(piece.trim_end_matches('\n'), span.kind);
            if piece.ends_with('\n') {
                lines.push(Line::new(number + 1));
            }
        }
    }
    lines
}

/// The whole source: each token that has a colour, and the text between those.
fn spans_of(source: &Source) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut covered = 0;
    for (token, kind) in highlights(source) {
        spans.push(Span { bytes: covered..token.start, kind: None });
        covered = token.end;
        spans.push(Span { bytes: token, kind: Some(kind) });
    }
    spans.push(Span { bytes: covered..source.text().len(), kind: None });
    spans
}

impl Line {
    fn new(number: usize) -> Self {
        Self {
            number,
            text: String::new(),
            spans: Vec::new(),
            is_marked: false,
            is_in_stretch: false,
            remarks: Vec::new(),
        }
    }

    fn push(&mut self, piece: &str, kind: Option<&'static str>) {
        let start = self.text.len();
        // Tabs indent the source, so they must not become the sign that `inert` makes of them.
        self.text += &piece.split('\t').map(inert).collect::<Vec<_>>().join("\t");
        self.spans.push(Span { bytes: start..self.text.len(), kind });
    }

    /// Each piece of the text, with its kind of token if it has a colour.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Option<&'static str>)> {
        self.spans.iter().map(|span| (&self.text[span.bytes.clone()], span.kind))
    }
}
