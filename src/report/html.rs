//! Self-contained pages. The templates escape all text.

use askama::Template;

use super::text;
use crate::check::{Failure, Verdict};

/// A failure, ready for `templates/finding.html`.
pub struct Card<'a> {
    pub failure: &'a Failure,
    pub script: String,
    pub place: Option<String>,
    /// The rows of the board, each box with its label and class.
    pub board: Vec<Vec<(String, &'static str)>>,
    /// The expected and the actual screen with their titles, each line with whether it differs.
    pub screens: Vec<(&'static str, Vec<(String, bool)>)>,
}

impl<'a> Card<'a> {
    #[allow(dead_code)]
    pub fn of(finding: &'a Failure, _coursework: &crate::coursework::Coursework) -> Self {
        Self::new(finding, true)
    }

    pub fn new(failure: &'a Failure, of_program: bool) -> Self {
        let board = failure.board.iter().flat_map(|board| {
            let side = board.size().side();
            let class = |at: u8| match board.owner(at) {
                Some(_) if text::winning_boxes(board) >> at & 1 == 1 => "line",
                Some(_) => "mark",
                None => "free",
            };
            (0..side)
                .map(move |row| (row * side..(row + 1) * side).map(|at| (text::label(board, at), class(at))).collect())
        });
        let screens = failure.difference.iter().flat_map(|difference| {
            let [expected, actual] = &difference.screens;
            let mut sides =
                [expected, actual].map(|lines| lines.iter().map(|line| (spelled_out(line), true)).collect::<Vec<_>>());
            for op in similar::capture_diff_slices(similar::Algorithm::Myers, expected, actual) {
                if let (similar::DiffTag::Equal, old, new) = op.as_tag_tuple() {
                    sides
                        .iter_mut()
                        .zip([old, new])
                        .flat_map(|(side, same)| &mut side[same])
                        .for_each(|line| line.1 = false);
                }
            }
            ["Expected", "Actual"].into_iter().zip(sides)
        });
        Self {
            failure,
            script: text::script(&failure.answers),
            place: text::place(failure, of_program),
            board: board.collect(),
            screens: screens.collect(),
        }
    }
}

/// Many fonts lack the pictures of control characters.
fn spelled_out(line: &str) -> String {
    line.replace('␌', "‹clear›").replace('␍', "‹CR›").replace('␛', "‹ESC›")
}

#[derive(Template)]
#[template(path = "check.html")]
struct CheckPage<'a> {
    verdict: &'a Verdict,
    headline: String,
    totals: [usize; 3],
    cards: Vec<Card<'a>>,
}

pub fn verdict(verdict: &Verdict) -> String {
    let of_engine = || {
        if verdict.failures.is_empty() { "The engine matches every snapshot." } else { "Some cases fail." }.to_owned()
    };
    let cards = verdict.failures.iter().map(|failure| Card::new(failure, verdict.program.is_some())).collect();
    render(&CheckPage {
        verdict,
        headline: text::headline(verdict).unwrap_or_else(of_engine),
        totals: verdict.totals(),
        cards,
    })
}

pub fn render(page: &impl Template) -> String {
    page.render().expect("memory takes any page") + "\n"
}
