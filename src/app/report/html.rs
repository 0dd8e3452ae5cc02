//! Self-contained pages. The templates escape all text.

use askama::Template;

use super::listing::{Listing, Remark};
use super::{Feedback, Report};
use crate::base::text::shorten;
use crate::marking::description::{Cell, CellState, Description, Exchange, TO_SEE_IT};
use crate::marking::place::Stretch;
use crate::marking::{Advice, Rule, State, TableCell};
use crate::program::source::SourceLine;
use crate::transcript::compare::Difference;

/// For a page that holds a [`view`].
pub const STYLE: &str = include_str!("templates/page.css");

/// A fault or a loss.
#[derive(Template)]
#[template(config = "src/app/report/templates/askama.toml", path = "card.html")]
struct Card<'a> {
    number: usize,
    item: &'a Description,
    /// The listings that its places lead to.
    listings: &'a [Listing],
}

/// One of two screens that stand side by side: what should be printed, or what was.
struct Side {
    title: &'static str,
    lines: Vec<SideLine>,
}

struct SideLine {
    text: String,
    /// Whether the other side lacks this line.
    differs: bool,
}

/// What was typed at one step of a game, and the reply.
struct GameStep {
    typed: String,
    sides: [Side; 2],
}

impl Card<'_> {
    /// The game to step through, which only a fault of play has.
    fn game(&self) -> Vec<GameStep> {
        let is_of_play = self.item.cost.rule.is_none() && !self.item.is_unfinished;
        if is_of_play { self.item.game.iter().map(GameStep::of).collect() } else { Vec::new() }
    }

    fn tone(&self) -> &'static str {
        tone(self.item)
    }

    /// A box's class in the style sheet.
    fn class(&self, cell: &Cell) -> &'static str {
        match cell.state {
            CellState::Free => "free",
            CellState::Taken => "mark",
            CellState::Named => "line",
        }
    }

    /// The id of a place's line.
    fn anchor(&self, place: &SourceLine) -> String {
        let file = self.listings.iter().position(|listing| listing.name == place.file);
        format!("line-{}-{}", file.unwrap_or_default() + 1, place.line)
    }
}

impl GameStep {
    /// The spaces and blank lines of a reply belong to other faults, so they are never marked here.
    fn of(exchange: &Exchange) -> Self {
        let typed = if exchange.typed.is_empty() { "start".into() } else { shorten(&exchange.typed.join(" "), 12) };
        let mut sides = sides(&[last_screen(&exchange.expected), last_screen(&exchange.actual)]);
        for line in sides.iter_mut().flat_map(|side| &mut side.lines) {
            if line.text.is_empty() {
                line.differs = false;
            }
        }
        Self { typed, sides }
    }
}

/// The lines of a reply after its last clear, without blank lines around them or spaces at their ends.
fn last_screen(reply: &str) -> Vec<String> {
    let screen = reply.rsplit('␌').next().unwrap_or_default().replace('→', "\t");
    screen.trim_matches('\n').lines().map(|line| line.trim_end().to_owned()).collect()
}

fn sides([expected, actual]: &[Vec<String>; 2]) -> [Side; 2] {
    let mut expected_side = Side::all_different("It should print", expected);
    let mut actual_side = Side::all_different("It prints", actual);
    for operation in similar::capture_diff_slices(similar::Algorithm::Myers, expected, actual) {
        if let (similar::DiffTag::Equal, in_expected, in_actual) = operation.as_tag_tuple() {
            for line in expected_side.lines[in_expected].iter_mut().chain(&mut actual_side.lines[in_actual]) {
                line.differs = false;
            }
        }
    }
    [expected_side, actual_side]
}

/// The two outputs of a test. Each newline is shown, since the last one is so often what differs.
fn outputs(difference: &Difference) -> [Side; 2] {
    sides(&difference.screens.clone().map(|mut lines| {
        let unended = lines.pop().filter(|line| !line.is_empty());
        let ended = lines.into_iter().map(|line| if line == "…" { line } else { line + "↵" });
        ended.chain(unended).collect()
    }))
}

impl Side {
    fn all_different(title: &'static str, lines: &[String]) -> Self {
        Self { title, lines: lines.iter().map(|line| SideLine { text: spelled_out(line), differs: true }).collect() }
    }
}

/// An item's class in the style sheet.
/// Red is for what the program does wrong, amber for a loss in its source, and grey for what costs nothing.
fn tone(item: &Description) -> &'static str {
    if item.cost.is_free || item.cost.is_waived {
        "free"
    } else if matches!(item.cost.rule, None | Some(Rule::Format)) {
        "fault"
    } else {
        "loss"
    }
}

/// Many fonts lack the pictures of control characters.
fn spelled_out(line: &str) -> String {
    line.replace('␌', "‹clear›").replace('␍', "‹CR›").replace('␛', "‹ESC›")
}

/// One program's whole report, for any page.
#[derive(Template)]
#[template(config = "src/app/report/templates/askama.toml", path = "assessment.html")]
struct View<'a> {
    feedback: &'a Feedback<'a>,
    listings: Vec<Listing>,
}

/// How a step is shown.
struct StepLook {
    class: &'static str,
    sign: &'static str,
    words: &'static str,
}

/// How the table of points shows one of its cells.
struct Tick {
    class: &'static str,
    words: String,
}

impl<'a> View<'a> {
    fn new(feedback: &'a Feedback<'a>) -> Self {
        let mut view = Self { feedback, listings: feedback.listings() };
        for (number, item) in feedback.numbered().chain(feedback.numbered_folded()) {
            let remark = |words| Remark { number: Some(number), tone: tone(item), words };
            for place in &item.places {
                view.add_remark(place, remark(item.title.clone()));
            }
            for warning in &item.warnings {
                for place in warning.places.iter().filter(|place| !item.places.contains(place)) {
                    view.add_remark(place, remark(warning.title.clone()));
                }
            }
            if let Some(stretch) = &item.stretch {
                view.add_stretch(stretch, remark(format!("{}: read from here to line {}", item.title, stretch.to)));
            }
            if let Some(function) = &item.function {
                view.add_remark(&function.start, remark(format!("{}: read this function", item.title)));
            }
        }
        for Advice { clause, place } in &feedback.advice {
            if let Some(place) = place {
                view.add_remark(place, Remark { number: None, tone: "free", words: clause.clone() });
            }
        }
        view
    }

    /// Marks a line of the source, if it is listed.
    fn add_remark(&mut self, place: &SourceLine, remark: Remark) {
        if let Some(listing) = self.listings.iter_mut().find(|listing| listing.name == place.file)
            && let Some(line) = listing.lines.get_mut(place.line - 1)
        {
            line.is_marked = true;
            line.remarks.push(remark);
        }
    }

    fn add_stretch(&mut self, Stretch { start, to }: &Stretch, remark: Remark) {
        self.add_remark(start, remark);
        for listing in self.listings.iter_mut().filter(|listing| listing.name == start.file) {
            for line in listing.lines.iter_mut().take(*to).skip(start.line - 1) {
                line.is_in_stretch = true;
            }
        }
    }

    fn cards(&self) -> Vec<Card<'_>> {
        self.feedback.numbered().map(|(number, item)| Card { number, item, listings: &self.listings }).collect()
    }

    fn folded_cards(&self) -> Vec<Card<'_>> {
        self.feedback.numbered_folded().map(|(number, item)| Card { number, item, listings: &self.listings }).collect()
    }

    fn step_look(&self, state: &State) -> StepLook {
        match state {
            State::Works => StepLook { class: "good", sign: "✓", words: "works" },
            State::Fails => StepLook { class: "bad", sign: "✗", words: "fails" },
            State::NotReached => StepLook { class: "soft", sign: "–", words: "not reached" },
        }
    }

    fn tick(&self, cell: &TableCell) -> Tick {
        let (class, words) = match cell {
            TableCell::Tested(State::Works) => ("tick good", "✓ works".into()),
            TableCell::Tested(State::Fails) => ("tick bad", "✗ fails".into()),
            TableCell::Tested(State::NotReached) => ("tick warn", "not reached".into()),
            TableCell::Count { right, of } => ("tick", format!("{right} of {of}")),
            TableCell::Blank => ("tick ", String::new()),
        };
        Tick { class, words }
    }
}

#[derive(Template)]
#[template(config = "src/app/report/templates/askama.toml", path = "check.html")]
struct CheckPage<'a> {
    report: &'a Report<'a>,
    headline: String,
    view: Option<View<'a>>,
    cards: Vec<Card<'a>>,
}

pub fn report(report: &Report) -> String {
    let of_engine = if report.fixtures.is_empty() { "The engine matches every snapshot." } else { "Some cases fail." };
    render(&CheckPage {
        report,
        headline: report.headline().unwrap_or_else(|| of_engine.into()),
        view: report.program.as_ref().map(View::new),
        cards: report.fixtures.iter().map(|item| Card { number: 0, item, listings: &[] }).collect(),
    })
}

#[derive(Template)]
#[template(config = "src/app/report/templates/askama.toml", path = "feedback.html")]
struct FeedbackPage<'a> {
    student: &'a str,
    view: View<'a>,
}

/// A program's report, as a part of a page.
pub fn view(feedback: &Feedback) -> String {
    render(&View::new(feedback))
}

/// The page that a class's student gets.
pub fn feedback(student: &str, feedback: &Feedback) -> String {
    render(&FeedbackPage { student, view: View::new(feedback) })
}

pub fn render(page: &impl Template) -> String {
    page.render().expect("memory takes any page") + "\n"
}
