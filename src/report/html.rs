//! Self-contained pages. The templates escape all text.

use askama::Template;

use super::description::{Cell, Description};
use super::{Report, finding};
use crate::coursework::Coursework;
use crate::judge::Finding;

/// A fault, ready for `finding.html`.
pub struct Card<'a> {
    pub fault: std::borrow::Cow<'a, Description>,
    /// The expected and the actual screen with their titles, each line with whether it differs.
    pub screens: Vec<(&'static str, Vec<(String, bool)>)>,
}

impl<'a> Card<'a> {
    pub fn of(finding: &Finding, coursework: &Coursework) -> Self {
        Self::new(std::borrow::Cow::Owned(finding::describe(finding, coursework)))
    }

    fn new(fault: std::borrow::Cow<'a, Description>) -> Self {
        let screens = fault.difference.iter().flat_map(|difference| {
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
        Self { screens: screens.collect(), fault }
    }

    /// A box's class in the style sheet.
    pub fn class(&self, cell: &Cell) -> &'static str {
        ["free", "mark", "line"][*cell as usize]
    }
}

/// Many fonts lack the pictures of control characters.
fn spelled_out(line: &str) -> String {
    line.replace('␌', "‹clear›").replace('␍', "‹CR›").replace('␛', "‹ESC›")
}

#[derive(Template)]
#[template(config = "src/report/templates/askama.toml", path = "check.html")]
struct CheckPage<'a> {
    report: &'a Report<'a>,
    headline: &'a str,
    totals: [usize; 3],
    cards: Vec<Card<'a>>,
}

pub fn report(report: &Report) -> String {
    let of_engine = if report.faults.is_empty() { "The engine matches every snapshot." } else { "Some cases fail." };
    let cards = report.faults.iter().map(|fault| Card::new(std::borrow::Cow::Borrowed(fault))).collect();
    render(&CheckPage {
        report,
        headline: report.headline.as_deref().unwrap_or(of_engine),
        totals: report.verdict.totals(),
        cards,
    })
}

pub fn render(page: &impl Template) -> String {
    page.render().expect("memory takes any page") + "\n"
}
