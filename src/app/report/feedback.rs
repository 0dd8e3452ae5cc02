//! One [`Assessment`] in words, from which every report of a program takes its part.

use std::collections::BTreeSet;

use super::listing::Listing;
use super::words::{compile, loss, next, place};
use super::{repairs, warnings};
use crate::base::text::{count, inert, list};
use crate::marking::assess::{Assessment, Doubt, Work};
use crate::marking::description::{Cost, Description, Kind};
use crate::marking::{Advice, Points, Rule, Scheme, State, Step};
use crate::program::toolchain::Error;

const MOST_LOG_LINES: usize = 25;
const MOST_TESTS_LISTED: usize = 40;

/// All that is said of one program.
///
/// It is made from one program's result alone, so it can name no other. All of its text is inert.
pub struct Feedback<'a> {
    pub assessment: &'a Assessment,
    pub scheme: &'a Scheme,
    work: Option<&'a Work>,
    /// The file, or the student where there is none.
    pub name: String,
    /// The name of each of the assessment's files and rivals.
    files: Vec<String>,
    /// Whether a mark was asked for.
    pub is_marked: bool,
    /// The mark after the teacher's decisions, and before them.
    pub mark: Option<Points>,
    pub computed_mark: Option<Points>,
    /// Whether it is for the page that a class's student gets back, when nothing is left to do.
    pub is_handed_in: bool,
    pub decisions: Vec<String>,
    /// Why a teacher should look at it.
    pub review: Vec<String>,
    /// In building order: the assessment's faults, or the reason why there is no program.
    pub faults: Vec<Description>,
    /// For each of the assessment's faults, the index of the one in `faults` that tells of it.
    pub told_by: Vec<usize>,
    /// A loss for a warning that belongs to a fault is among that fault's `warnings`, and not here.
    pub losses: Vec<Description>,
    pub advice: Vec<Advice>,
    /// The way to a better standard.
    pub standard_advice: Option<String>,
}

impl<'a> Feedback<'a> {
    pub fn new(
        name: String,
        assessment: &'a Assessment,
        work: Option<&'a Work>,
        scheme: &'a Scheme,
        is_marked: bool,
    ) -> Self {
        let mut faults = faults(assessment, work, scheme);
        for found in &assessment.places {
            place::add(found, &mut faults[found.fault]);
        }
        let told_by = repairs::add(&mut faults, assessment, scheme);
        warnings::keep_each_once(&mut faults);
        let losses = losses(assessment, scheme, &mut faults);
        let advice = advice(assessment, &faults);
        Self {
            assessment,
            scheme,
            work,
            name,
            files: assessment.files.iter().chain(&assessment.rivals).map(|file| inert(&file.name)).collect(),
            is_marked,
            mark: assessment.mark,
            computed_mark: assessment.mark,
            is_handed_in: false,
            decisions: Vec::new(),
            review: reasons_for_review(assessment, scheme),
            faults,
            told_by,
            losses,
            advice,
            standard_advice: None,
        }
    }

    /// Gives every place the path that the user gave. The compiler knows a lone file by its name alone.
    pub fn at_its_path(mut self) -> Self {
        let name = self.name.clone();
        self.change_each_item(|item| {
            for place in &mut item.places {
                place.file.clone_from(&name);
            }
            if let Some(function) = &mut item.function {
                function.start.file.clone_from(&name);
            }
            if let Some(stretch) = &mut item.stretch {
                stretch.start.file.clone_from(&name);
            }
        });
        for advice in &mut self.advice {
            if let Some(place) = &mut advice.place {
                place.file.clone_from(&self.name);
            }
        }
        self.files.fill(self.name.clone());
        self
    }

    /// Changes every fault and loss, and every warning within a fault.
    pub fn change_each_item(&mut self, change: impl Fn(&mut Description)) {
        for item in self.faults.iter_mut().chain(&mut self.losses) {
            change(item);
            item.warnings.iter_mut().for_each(&change);
        }
    }

    /// Adds each repair's changed lines.
    pub fn with_changes(mut self) -> Self {
        for repair in &self.assessment.repairs.found {
            let fault = &mut self.faults[self.told_by[repair.faults[0]]];
            if let Some(words) = &mut fault.repair {
                words.diff = Some(repair.diff.clone());
            }
        }
        self
    }

    pub fn headline(&self) -> String {
        let name = &self.name;
        if let Some(mark) = self.mark {
            let computed = match self.computed_mark {
                Some(computed) if !self.decisions.is_empty() => format!(" (computed: {computed})"),
                _ => String::new(),
            };
            format!("{name}: {mark} of {}{computed}", self.scheme.full_mark)
        } else if self.is_marked {
            format!("{name}: no mark")
        } else if self.faults.is_empty() {
            format!("{name} conforms.")
        } else {
            format!("{name} does not conform: {}.", count(self.faults.len(), "fault"))
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.assessment.judgement.steps
    }

    /// Such as "3 of 4 tests pass". There is none for an exercise without tests.
    pub fn test_count(&self) -> Option<String> {
        let tests = &self.assessment.judgement.tests;
        if tests.is_empty() {
            return None;
        }
        let passed = tests.iter().filter(|test| test.state == State::Works).count();
        let verb = if tests.len() == 1 { "passes" } else { "pass" };
        Some(format!("{passed} of {} {verb}", count(tests.len(), "test")))
    }

    /// All the tests, or of a long list only the first that fail.
    pub fn listed_tests(&self) -> Vec<&Step> {
        let tests = &self.assessment.judgement.tests;
        let is_listed = |test: &&Step| tests.len() <= MOST_TESTS_LISTED || test.state == State::Fails;
        tests.iter().filter(is_listed).take(MOST_TESTS_LISTED).collect()
    }

    /// The teacher's decisions and the reasons for a review, each after its label.
    pub(super) fn notices(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let decided = self.decisions.iter().map(|decision| ("Decided", decision));
        decided.chain(self.review.iter().map(|reason| ("Review", reason)))
    }

    pub(super) fn advice_clauses(&self) -> impl Iterator<Item = &String> {
        self.advice.iter().map(|advice| &advice.clause)
    }

    /// All that the mark rests on: the faults, and then every loss.
    pub fn items(&self) -> impl Iterator<Item = &Description> + Clone {
        self.faults.iter().chain(self.every_loss())
    }

    /// The losses that stand alone, and then those that are told with a fault.
    pub fn every_loss(&self) -> impl Iterator<Item = &Description> + Clone {
        let warnings = self.faults.iter().flat_map(|fault| &fault.warnings);
        self.losses.iter().chain(warnings.filter(|warning| warning.cost.rule.is_some()))
    }

    /// Beside a mark, the differences of format that cost nothing are *folded*: one sentence stands for them all.
    fn is_folded(&self, item: &Description) -> bool {
        self.is_marked && item.cost.is_free && item.printed.is_some()
    }

    /// The faults and losses to mend, in order and numbered from 1.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Description)> {
        (1..).zip(self.faults.iter().chain(&self.losses).filter(|item| !self.is_folded(item)))
    }

    /// The faults that are folded, whose numbers go on from those of [`Feedback::numbered`].
    pub fn numbered_folded(&self) -> impl Iterator<Item = (usize, &Description)> {
        (self.numbered().count() + 1..).zip(self.folded())
    }

    fn folded(&self) -> impl Iterator<Item = &Description> {
        self.faults.iter().filter(|fault| self.is_folded(fault))
    }

    /// The sentence for the differences that are folded, without its full stop.
    pub fn fold(&self) -> Option<String> {
        let places = self.folded().count();
        if places == 0 {
            return None;
        }
        let lines: BTreeSet<_> = self.folded().filter_map(Description::place).map(|place| place.line).collect();
        let at_lines = match lines.len() {
            0 => String::new(),
            1 => format!(", at line {}", list(lines)),
            _ => format!(", at lines {}", list(lines)),
        };
        let (are, they_cost) = if places == 1 { ("is", "It costs") } else { ("are", "They cost") };
        Some(format!("There {are} also {}{at_lines}. {they_cost} nothing", count(places, "small difference")))
    }

    /// What to do now. Only a student who works towards a mark is told, so not one whom the teacher has decided on.
    pub fn next(&self) -> Option<String> {
        if !self.is_marked || self.is_handed_in || !self.decisions.is_empty() {
            return None;
        }
        Some(next::sentence(self))
    }

    pub fn standard(&self) -> String {
        self.scheme.standard_sentence()
    }

    /// The game that could not be followed.
    pub fn transcript(&self) -> Option<&str> {
        Some(&self.assessment.judgement.review.as_ref()?.transcript)
    }

    /// The files that were built, and then any other program.
    pub fn listings(&self) -> Vec<Listing> {
        let Some(Ok(files)) = self.work.map(|work| &work.files) else { return Vec::new() };
        let indexes = self.assessment.files.iter().chain(&self.assessment.rivals).map(|file| file.index);
        indexes.zip(&self.files).map(|(index, name)| Listing::new(name, &files[index].bytes)).collect()
    }
}

fn faults(assessment: &Assessment, work: Option<&Work>, scheme: &Scheme) -> Vec<Description> {
    let mut faults = Vec::new();
    if let Some(fault) = without_program(assessment, work, scheme) {
        faults.push(fault);
    }
    for fault in &assessment.judgement.faults {
        let mut description = Description { step: Some(fault.step.clone()), ..fault.description.clone() };
        if assessment.mark.is_none() {
            description.cost.points = None;
        }
        faults.push(description);
    }
    faults
}

/// The fault of a submission that gives no program. It costs the full mark, and shows in every case that was to be run.
fn without_program(assessment: &Assessment, work: Option<&Work>, scheme: &Scheme) -> Option<Description> {
    let fault = if let Some(error @ Error::Compile { log, .. }) = &assessment.error {
        let file = main_file(assessment, work).unwrap_or_default();
        let cause = compile::cause(error, assessment.repairs.first_error.as_ref(), file);
        Description {
            title: "The file does not compile".into(),
            explanation: cause.explanation,
            places: cause.places,
            log: log.iter().take(MOST_LOG_LINES).cloned().collect(),
            ..Description::default()
        }
    } else if matches!(assessment.doubts[..], [Doubt::NoSource]) {
        Description {
            title: "The submission holds no C source as plain text".into(),
            explanation: "Save the program from Code::Blocks as a file whose name ends in .c.".into(),
            ..Description::default()
        }
    } else {
        return None;
    };
    let points = if assessment.mark.is_some() { Some(scheme.full_mark) } else { None };
    Some(Description {
        kind: Kind::Compile,
        case: "compile".into(),
        cases: assessment.judgement.verdict.totals().failed - assessment.judgement.verdict.failures.len(),
        cost: Cost { points, charged: points.unwrap_or_default(), ..Cost::default() },
        ..fault
    })
}

fn main_file<'a>(assessment: &Assessment, work: Option<&'a Work>) -> Option<&'a [u8]> {
    let files = work?.files.as_ref().ok()?;
    let main = assessment.files.first()?;
    Some(&files.get(main.index)?.bytes)
}

/// The losses that stand alone. A warning that belongs to one of the `faults` is added to that.
fn losses(assessment: &Assessment, scheme: &Scheme, faults: &mut [Description]) -> Vec<Description> {
    // What else seems wrong with a file that does not compile may only follow from that.
    let sure = assessment.losses.iter().filter(|loss| !assessment.fails_to_compile() || loss.rule == Rule::Submission);
    sure.filter_map(|loss| warnings::join(loss, loss::describe(loss, scheme), faults)).collect()
}

fn advice(assessment: &Assessment, faults: &[Description]) -> Vec<Advice> {
    let mut advice = assessment.judgement.advice.clone();
    if faults.iter().flat_map(|fault| &fault.log).any(|line| line.contains("Permission denied")) {
        let clause = "programs and the compiler may read only the system's files; --allow-read adds others";
        advice.push(Advice { clause: clause.into(), place: None });
    }
    advice
}

fn reasons_for_review(assessment: &Assessment, scheme: &Scheme) -> Vec<String> {
    let mut reasons: Vec<_> = assessment.doubts.iter().map(|doubt| loss::doubt(doubt, scheme)).collect();
    // A fault already tells of a file that does not compile, and a doubt of one that is C++.
    let is_cpp = assessment.doubts.iter().any(|doubt| matches!(doubt, Doubt::Cpp));
    if let Some(error) = &assessment.error
        && !assessment.fails_to_compile()
        && !is_cpp
    {
        reasons.push(format!("No mark: {}.", inert(error.to_string().trim_end_matches('.'))));
    }
    if let Some(review) = &assessment.judgement.review {
        reasons.push(format!("No mark: {}", review.reason));
    }
    reasons
}
