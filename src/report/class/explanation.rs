//! One student's mark in words, from which every report takes its part.

use crate::coursework::{Coursework, Points, Rule};
use crate::grade::decisions::Decision;
use crate::grade::{CompileError, Doubt, Marked, Marks};
use crate::judge::Finding;
use crate::report::finding::{self, Description};
use crate::report::loss;
use crate::text::{inert, list};
use crate::toolchain::SourceLine;

/// It is made from one student's result alone, so it can name no other. All of its text is inert.
pub struct Explanation<'a> {
    pub marked: &'a Marked<'a>,
    pub id: &'a str,
    pub name: Option<String>,
    pub file: String,
    /// The faults of logic, or the reason why there is no program.
    pub faults: Vec<Reason<'a>>,
    pub deductions: Vec<Deduction<'a>>,
    /// Why a teacher should look at it, whether or not one has.
    pub doubts: Vec<String>,
    pub advice: Vec<String>,
    pub decisions: Vec<String>,
}

pub struct Deduction<'a> {
    pub rule: Rule,
    pub title: String,
    pub points: Points,
    pub is_waived: bool,
    /// Each with its points before the rule's limit.
    pub reasons: Vec<(Points, Reason<'a>)>,
}

#[derive(Default)]
pub struct Reason<'a> {
    /// The same words for every student with this fault.
    pub summary: String,
    /// Sentences, source lines or the compiler's messages.
    pub details: Vec<String>,
    pub findings: Vec<(&'a Finding, Description)>,
}

pub fn explain<'a>(marks: &'a Marks) -> Vec<Explanation<'a>> {
    marks.students.iter().map(|marked| Explanation::of(marked, marks.coursework)).collect()
}

impl<'a> Explanation<'a> {
    fn of(marked: &'a Marked, coursework: &Coursework) -> Self {
        let (submission, assessment, score) = (marked.submission, &marked.assessment, marked.assessment.score.as_ref());
        let repeats_log = |error: &CompileError| error.log.first().is_some_and(|first| error.reason.ends_with(first));
        let unbuilt = assessment.compile_error.iter().map(|error| Reason {
            summary: "The file does not compile".into(),
            details: [&error.reason].into_iter().chain(&error.log).skip(repeats_log(error).into()).cloned().collect(),
            ..Reason::default()
        });
        let no_source = assessment.doubts.iter().filter(|doubt| matches!(doubt, Doubt::NoSource));
        let no_source = no_source
            .map(|_| Reason { summary: "The submission holds no C source as plain text".into(), ..Reason::default() });
        let faults = score.iter().flat_map(|score| &score.faults);
        let faults = faults.map(|fault| Reason::of_findings(std::slice::from_ref(fault), coursework));
        let deduction = |(rule, points)| Deduction {
            rule,
            title: loss::title(rule, coursework),
            points,
            is_waived: marked.waives(rule),
            reasons: reasons(marked, rule, coursework),
        };
        let unfollowed = score.and_then(|score| score.review.as_ref());
        let unfollowed = unfollowed.map(|review| format!("No mark: {}", finding::review(review, coursework)));
        let main = assessment.files.first().zip(submission.files.as_ref().ok());
        let file = main.map(|((index, _), files)| &files[*index].name).or(submission.sent.first());
        Self {
            marked,
            id: &submission.id,
            name: submission.name(),
            file: file.map(inert).unwrap_or_default(),
            faults: unbuilt.chain(no_source).chain(faults).collect(),
            deductions: marked.deducted().map(deduction).collect(),
            doubts: assessment.doubts.iter().map(|doubt| loss::doubt(doubt, coursework)).chain(unfollowed).collect(),
            advice: score
                .iter()
                .flat_map(|score| &score.notes)
                .map(|note| finding::note(note, coursework) + ".")
                .collect(),
            decisions: marked.decisions.iter().map(|decision| decided(decision, coursework)).collect(),
        }
    }

    /// The game that could not be followed.
    pub fn transcript(&self) -> Option<&str> {
        Some(&self.marked.assessment.score.as_ref()?.review.as_ref()?.transcript)
    }

    /// The doubts that no decision has settled.
    pub fn open_doubts(&self) -> &[String] {
        if self.marked.is_settled() { &[] } else { &self.doubts }
    }

    /// What the teacher has yet to look at.
    pub fn review(&self) -> Vec<String> {
        let changed = "The submission has changed since the decision on it, which still applies. \
                       Edit its row in the decisions, if only the reason, to confirm it.";
        let no_base = "The decision gives no mark to start from; set one under `mark`.";
        let others = [
            (self.marked.changed_since_decision, changed),
            (self.marked.mark.is_none() && !self.decisions.is_empty(), no_base),
        ];
        let others = others.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words.to_owned());
        self.open_doubts().iter().cloned().chain(others).collect()
    }

    pub fn reasons(&self) -> impl Iterator<Item = &Reason<'a>> {
        self.faults
            .iter()
            .chain(self.deductions.iter().flat_map(|deduction| &deduction.reasons).map(|(_, reason)| reason))
    }
}

impl<'a> Reason<'a> {
    fn of_findings(findings: &'a [Finding], coursework: &Coursework) -> Self {
        let findings: Vec<_> = findings.iter().map(|found| (found, finding::describe(found, coursework))).collect();
        Self { summary: findings[0].1.title.clone(), details: Vec::new(), findings }
    }

    /// All the evidence, a line for each piece.
    pub fn evidence(&self) -> Vec<String> {
        let of_finding = |(_, found): &(_, Description)| {
            let function = found.function.iter().flat_map(|(name, line)| [format!("Read {name}:"), cite(line)]);
            let place = found.source.as_ref().map_or_else(|| function.collect(), |line| vec![cite(line)]);
            let answers = format!("To see it, type these answers, one a line: {}", found.script());
            let answers = (!found.answers.is_empty()).then_some(answers);
            [found.explanation.clone()].into_iter().chain(place).chain(found.log.clone()).chain(answers)
        };
        self.details.iter().cloned().chain(self.findings.iter().flat_map(of_finding)).collect()
    }
}

fn reasons<'a>(marked: &'a Marked, rule: Rule, coursework: &Coursework) -> Vec<(Points, Reason<'a>)> {
    let of_source = marked.assessment.losses.iter().filter(|loss| loss.rule == rule).map(|loss| {
        let loss::LossWords { summary, mut details } = loss::describe(loss, coursework);
        details.extend(loss.lines.iter().map(cite));
        (loss.points, Reason { summary, details, findings: Vec::new() })
    });
    let format = marked.assessment.score.iter().flat_map(|score| &score.format);
    let format = format.filter(|loss| rule == Rule::Format && loss.points > Points::ZERO);
    of_source.chain(format.map(|loss| (loss.points, Reason::of_findings(&loss.findings, coursework)))).collect()
}

/// In the compiler's form.
fn cite(line: &SourceLine) -> String {
    format!("{}:{}: {}", line.file, line.line, line.text.trim_start_matches([' ', '→']))
}

fn decided(decision: &Decision, coursework: &Coursework) -> String {
    let change = |change: f64| format!("{} {}", if change < 0.0 { "minus" } else { "plus" }, change.abs());
    let waived = decision.waive.iter().map(|rule| format!("no deduction for {}", loss::title(*rule, coursework)));
    let mark = decision.mark.map(|mark| format!("mark set to {mark}"));
    let effects = list(mark.into_iter().chain(decision.change.map(change)).chain(waived));
    match (&*decision.reason, &*effects) {
        ("", "") => "Looked at".into(),
        (reason, "") | ("", reason) => reason.into(),
        (reason, _) => format!("{reason} ({effects})"),
    }
}

/// Points, or nothing where the tool could not judge.
pub fn cell(points: &Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}
