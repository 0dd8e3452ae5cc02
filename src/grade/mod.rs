//! Marks submissions by the coursework's rubric.

mod archive;
mod class;
mod functions;
pub mod score;
mod sources;
mod style;
mod syntax;
mod worksheet;

pub use crate::coursework::{Points, Rubric, Rule};
pub use class::{Class, Submission};
pub use score::{Exam, Section};
pub use worksheet::Worksheet;

use crate::check::{Failure, relies_on_luck};
use crate::text::{inert, list, quoted};
use crate::toolchain::{Error, Program, Toolchain, Warning};
use sources::Sources;
use syntax::Syntax;

/// One student's result. All of its text is inert.
pub struct Marked {
    pub id: String,
    pub name: Option<String>,
    /// Moodle's number for the student in this assignment.
    pub participant: Option<u64>,
    pub file: String,
    pub compiles: bool,
    /// `None` when the tool could not judge.
    pub functionality: Option<Points>,
    /// Functionality by board size and for the session; empty if the program never ran.
    pub sections: Vec<Section>,
    /// The faults of logic, or the reason why there is no program.
    pub faults: Vec<Failure>,
    pub losses: Vec<Loss>,
    /// What each rule deducts, in the order of [`Rule::ALL`].
    pub deductions: [Points; 6],
    /// Why a teacher should look at it.
    pub review: Vec<String>,
    /// What costs nothing, but the student should know.
    pub advice: Vec<String>,
}

/// Points lost under one rule, with the evidence.
pub struct Loss {
    pub rule: Rule,
    /// Before the rule's limit.
    pub points: Points,
    /// The same words for every student with this fault.
    pub summary: String,
    /// Sentences, source lines or compiler messages.
    pub evidence: Vec<String>,
    /// Runs that show it.
    pub runs: Vec<Failure>,
}

impl Loss {
    fn new(rule: Rule, points: Points, summary: impl Into<String>, evidence: Vec<String>) -> Self {
        Self { rule, points, summary: summary.into(), evidence, runs: Vec::new() }
    }
}

impl Marked {
    pub fn mark(&self) -> Option<Points> {
        Some(self.functionality? - self.deductions.into_iter().sum())
    }
}

/// What is the same for every submission.
pub struct Marker<'a> {
    pub toolchain: &'a Toolchain,
    pub rubric: &'a Rubric,
    pub exam: &'a Exam,
}

impl Marker<'_> {
    /// Nothing that one submission does can fail the call: a fault of ours or of the machine leaves it without a mark.
    pub fn mark(&self, submission: &Submission) -> Marked {
        let mut marked = Marked {
            id: inert(&submission.id),
            name: submission.name.as_ref().map(inert),
            participant: submission.participant,
            file: inert(submission.sent.first().map_or("", String::as_str)),
            compiles: false,
            functionality: None,
            sections: Vec::new(),
            faults: Vec::new(),
            losses: self.submission_loss(&submission.sent).into_iter().collect(),
            deductions: Default::default(),
            review: Vec::new(),
            advice: Vec::new(),
        };
        if let Err(reason) = self.judge(submission, &mut marked) {
            marked.review.push(format!("No mark: {reason}"));
        }
        marked.losses.retain(|loss| loss.points > Points::ZERO);
        marked.losses.sort_by_key(|loss| loss.rule);
        marked.deductions = Rule::ALL.map(|rule| {
            let lost: Points = marked.losses.iter().filter(|loss| loss.rule == rule).map(|loss| loss.points).sum();
            lost.min(self.rubric.limit(rule))
        });
        marked
    }

    /// The error is why there can be no mark.
    fn judge(&self, submission: &Submission, marked: &mut Marked) -> Result<(), String> {
        let files = submission.files.as_ref().map_err(|refusal| format!("{}.", inert(refusal)))?;
        let Some(sources) = Sources::choose(files) else {
            marked.review.push("No C source was found among the files.".into());
            marked
                .faults
                .push(Failure::of_compiler("The submission holds no C source as plain text.".into(), Vec::new()));
            marked.functionality = Some(Points::ZERO);
            return Ok(());
        };
        marked.file = inert(&sources.main_name);
        marked.review.extend(sources.doubt.clone());

        let (built, files) = match Program::compile(self.toolchain, &sources.files) {
            // The other files may be drafts rather than parts.
            Err(Error::Compile { .. })
                if sources.files.len() > 1
                    && let Ok(alone) = Program::compile(self.toolchain, &sources.files[..1]) =>
            {
                (Ok(alone), &sources.files[..1])
            }
            built => (built, &sources.files[..]),
        };
        let trees: Option<Vec<_>> = files.iter().map(Syntax::parse).collect();
        if let Some(trees) = &trees {
            functions::judge(trees, self.rubric, built.is_ok(), marked);
            marked.losses.extend(style::judge(trees, self.rubric));
        }
        let program = match built {
            Ok(program) => program,
            Err(Error::Compile { .. }) if sources.is_cpp => {
                return Err("the file is C++, and does not compile as C.".into());
            }
            Err(Error::Compile { reason, log, hit_limit, .. }) => {
                marked.review.extend(hit_limit.then(|| reason.clone()));
                marked.faults.push(Failure::of_compiler(reason, log));
                marked.functionality = Some(Points::ZERO);
                return Ok(());
            }
            Err(error) => return Err(format!("{error}.")),
        };
        marked.compiles = true;
        trees.ok_or("the source compiles, but is too tangled for the parser.")?;
        marked.losses.extend(self.warning_losses(&program.warnings));
        self.exam.sit(&program, self.rubric, marked)?;
        if marked.faults.is_empty() {
            marked.advice.extend(relies_on_luck(&program, self.toolchain, self.exam.timeout));
        }
        Ok(())
    }

    fn submission_loss(&self, sent: &[String]) -> Option<Loss> {
        let (summary, evidence) = match sent {
            [only] if only.strip_suffix(".c").is_some_and(class::is_student_id) => return None,
            [only] => (
                "The file has the wrong name",
                format!("It is {}, but must be zy, five digits and .c, such as zy#####.c.", quoted(only)),
            ),
            [] => ("No file was sent", "The submission must be one C file.".into()),
            several => (
                "Several files were sent",
                format!(
                    "One C file is asked for, but there are {}, among them {}.",
                    several.len(),
                    list(several.iter().take(5).map(quoted))
                ),
            ),
        };
        Some(Loss::new(Rule::Submission, self.rubric.submission, summary, vec![evidence]))
    }

    fn warning_losses(&self, warnings: &[Warning]) -> Vec<Loss> {
        let kinds: std::collections::BTreeSet<_> = warnings.iter().map(|warning| &warning.kind).collect();
        let loss = |kind: &String| {
            let messages =
                warnings.iter().filter(|warning| warning.kind == *kind).take(5).map(|warning| warning.message.clone());
            Loss::new(Rule::Warnings, self.rubric.warning_kind, format!("Compiler warning: {kind}"), messages.collect())
        };
        kinds.into_iter().take(40).map(loss).collect()
    }
}
