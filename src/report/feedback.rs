//! One [`Assessment`] in words, from which every report of a program takes its part.

use std::collections::BTreeSet;

use super::description::{Cost, Description, Kind};
use super::listing::Listing;
use super::{compile, finding, loss, repairs, standard};
use crate::assess::{Assessment, Doubt, Fault, Stage, State, Work};
use crate::coursework::{Coursework, Points, Rule};
use crate::diagnose::{Defect, Part};
use crate::source::SourceLine;
use crate::text::{count, inert, list};
use crate::toolchain::Error;

const MOST_LOG_LINES: usize = 25;

/// All that is said of one program.
///
/// It is made from one program's result alone, so it can name no other. All of its text is inert.
pub struct Feedback<'a> {
    pub assessment: &'a Assessment,
    pub coursework: &'a Coursework,
    work: Option<&'a Work>,
    /// The file, or the student where there is none.
    pub name: String,
    /// The name of each of the assessment's files and rivals.
    files: Vec<String>,
    /// Whether a mark was asked for.
    pub is_marked: bool,
    /// The mark after the teacher's decisions. The assessment holds the computed one.
    pub mark: Option<Points>,
    pub decisions: Vec<String>,
    /// Why a teacher should look at it.
    pub review: Vec<String>,
    /// In building order: the assessment's faults, or the reason why there is no program.
    pub faults: Vec<Description>,
    /// For each of the assessment's faults, the index of the one in `faults` that tells of it.
    pub told_by: Vec<usize>,
    pub losses: Vec<Description>,
    /// Clauses without full stops, each with its line if it has one.
    pub advice: Vec<(String, Option<SourceLine>)>,
    /// The way to a better standard.
    pub standard_advice: Option<String>,
}

impl<'a> Feedback<'a> {
    pub fn new(
        name: String,
        assessment: &'a Assessment,
        work: Option<&'a Work>,
        coursework: &'a Coursework,
        is_marked: bool,
    ) -> Self {
        let mut faults = faults(assessment, work, coursework);
        let told_by = repairs::add(&mut faults, assessment, coursework);
        let advice = advice(assessment, &faults);
        Self {
            assessment,
            coursework,
            work,
            name,
            files: assessment.files.iter().chain(&assessment.rivals).map(|(_, name)| inert(name)).collect(),
            is_marked,
            mark: assessment.mark,
            decisions: Vec::new(),
            review: reasons_for_review(assessment, coursework),
            faults,
            told_by,
            losses: losses(assessment, coursework),
            advice,
            standard_advice: None,
        }
    }

    /// Gives every place the path that the user gave. The compiler knows a lone file by its name alone.
    pub fn at_its_path(mut self) -> Self {
        for item in self.faults.iter_mut().chain(&mut self.losses) {
            for place in &mut item.places {
                place.file.clone_from(&self.name);
            }
            if let Some(function) = &mut item.function {
                function.start.file.clone_from(&self.name);
            }
        }
        for (_, place) in &mut self.advice {
            if let Some(place) = place {
                place.file.clone_from(&self.name);
            }
        }
        self.files.fill(self.name.clone());
        self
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
            let computed = match self.assessment.mark {
                Some(computed) if !self.decisions.is_empty() => format!(" (computed: {computed})"),
                _ => String::new(),
            };
            format!("{name}: {mark} of {}{computed}", self.coursework.full_mark())
        } else if self.is_marked {
            format!("{name}: no mark")
        } else if self.faults.is_empty() {
            format!("{name} conforms.")
        } else {
            format!("{name} does not conform: {}.", count(self.faults.len(), "fault"))
        }
    }

    /// The name and the state of each stage, in building order.
    pub fn steps(&self) -> impl Iterator<Item = (&'static str, State)> {
        self.assessment.stages.iter().map(|&(stage, state)| (step_name(stage), state))
    }

    /// The teacher's decisions and the reasons for a review, each after its label.
    pub(super) fn notices(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let decided = self.decisions.iter().map(|decision| ("Decided", decision));
        decided.chain(self.review.iter().map(|reason| ("Review", reason)))
    }

    pub(super) fn advice_clauses(&self) -> impl Iterator<Item = &String> {
        self.advice.iter().map(|(clause, _)| clause)
    }

    /// The faults, and then the losses.
    pub fn items(&self) -> impl Iterator<Item = &Description> + Clone {
        self.faults.iter().chain(&self.losses)
    }

    /// Beside a mark, the differences of format that cost nothing are *folded*: one sentence stands for them all.
    fn is_folded(&self, item: &Description) -> bool {
        self.is_marked && item.cost.is_free && item.printed.is_some()
    }

    /// The faults and losses to mend, in order and numbered from 1.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Description)> {
        (1..).zip(self.items().filter(|item| !self.is_folded(item)))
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
        let has_colours =
            self.assessment.faults.iter().any(|fault| fault.finding.defect == Defect::Format(Part::Colours));
        let unseen = if has_colours { "" } else { " that no screen shows and" };
        let costs = if places == 1 { "costs" } else { "cost" };
        let lines: Vec<_> = self.folded().filter_map(Description::place).map(|place| place.line).collect();
        let at_lines = match &lines[..] {
            [] => String::new(),
            [line] => format!(", at line {line}"),
            _ => format!(", at lines {}", list(BTreeSet::from_iter(lines))),
        };
        Some(format!("The bytes also differ in {}{unseen} that {costs} nothing{at_lines}", count(places, "place")))
    }

    /// What to do now. Only a student who works towards a mark is told, so not one whom the teacher has decided on.
    pub fn next(&self) -> Option<String> {
        if !self.is_marked || !self.decisions.is_empty() {
            return None;
        }
        let open_step = self.steps().find(|(_, state)| *state != State::Works);
        let first_costly = self.numbered().find(|(_, item)| !item.cost.is_waived && !item.cost.is_free);
        Some(match (first_costly, open_step) {
            (Some((number, item)), Some((step, _))) if !item.should_print.is_empty() => {
                format!("Next: the step \"{step}\". Fault {number} gives the text to print.")
            }
            (Some((number, _)), _) => format!("Next: fault {number}."),
            (None, _) if self.mark.is_none() => "Next: ask your teacher to look at it.".into(),
            (None, _) => "Next: hand it in. Nothing costs marks.".into(),
        })
    }

    pub fn standard(&self) -> String {
        standard::sentence(self.coursework)
    }

    /// The game that could not be followed.
    pub fn transcript(&self) -> Option<&str> {
        Some(&self.assessment.review.as_ref()?.transcript)
    }

    /// The files that were built, and then any other program.
    pub fn listings(&self) -> Vec<Listing> {
        let Some(Ok(files)) = self.work.map(|work| &work.files) else { return Vec::new() };
        let indexes = self.assessment.files.iter().chain(&self.assessment.rivals).map(|(index, _)| *index);
        indexes.zip(&self.files).map(|(index, name)| Listing::new(name, &files[index].bytes)).collect()
    }
}

fn step_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Compiles => "compiles",
        Stage::Welcome => "welcome",
        Stage::Size => "size",
        Stage::Board => "board",
        Stage::Moves => "moves",
        Stage::Refusals => "refusals",
        Stage::Results => "results",
        Stage::Sizes => "sizes",
        Stage::Again => "again",
        Stage::Score => "score",
    }
}

fn faults(assessment: &Assessment, work: Option<&Work>, coursework: &Coursework) -> Vec<Description> {
    let mut faults = Vec::new();
    if let Some(fault) = without_program(assessment, work, coursework) {
        faults.push(fault);
    }
    for Fault { finding, rule, points, charged, .. } in &assessment.faults {
        let points = if assessment.mark.is_some() { Some(*points) } else { None };
        let cost = Cost { is_free: !finding.costs_marks, rule: *rule, points, charged: *charged, is_waived: false };
        faults.push(Description { cost, ..finding::describe(finding, coursework) });
    }
    faults
}

/// The fault of a submission that gives no program. It costs the full mark, and shows in every case that was to be run.
fn without_program(assessment: &Assessment, work: Option<&Work>, coursework: &Coursework) -> Option<Description> {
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
    let points = if assessment.mark.is_some() { Some(coursework.full_mark()) } else { None };
    Some(Description {
        kind: Kind::Compile,
        case: "compile".into(),
        cases: assessment.verdict.totals().failed - assessment.verdict.failures.len(),
        cost: Cost { points, charged: points.unwrap_or_default(), ..Cost::default() },
        ..fault
    })
}

fn main_file<'a>(assessment: &Assessment, work: Option<&'a Work>) -> Option<&'a [u8]> {
    let files = work?.files.as_ref().ok()?;
    let (index, _) = assessment.files.first()?;
    Some(&files.get(*index)?.bytes)
}

fn losses(assessment: &Assessment, coursework: &Coursework) -> Vec<Description> {
    // What else seems wrong with a file that does not compile may only follow from that.
    let sure = assessment.losses.iter().filter(|loss| !assessment.fails_to_compile() || loss.rule == Rule::Submission);
    sure.map(|loss| loss::describe(loss, coursework)).collect()
}

fn advice(assessment: &Assessment, faults: &[Description]) -> Vec<(String, Option<SourceLine>)> {
    let mut advice: Vec<_> = assessment.notes.iter().map(|note| (finding::note(note), note.line().cloned())).collect();
    if faults.iter().flat_map(|fault| &fault.log).any(|line| line.contains("Permission denied")) {
        let clause = "programs and the compiler may read only the system's files; --allow-read adds others";
        advice.push((clause.into(), None));
    }
    advice
}

fn reasons_for_review(assessment: &Assessment, coursework: &Coursework) -> Vec<String> {
    let mut reasons: Vec<_> = assessment.doubts.iter().map(|doubt| loss::doubt(doubt, coursework)).collect();
    // A fault already tells of a file that does not compile, and a doubt of one that is C++.
    let is_cpp = assessment.doubts.iter().any(|doubt| matches!(doubt, Doubt::Cpp));
    if let Some(error) = &assessment.error
        && !assessment.fails_to_compile()
        && !is_cpp
    {
        reasons.push(format!("No mark: {}.", inert(error.to_string().trim_end_matches('.'))));
    }
    if let Some(review) = &assessment.review {
        reasons.push(format!("No mark: {}", finding::review(review)));
    }
    reasons
}
