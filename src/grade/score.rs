//! Runs a submission on the `rules` suite, and turns what it does into functionality and format points.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use crate::check::{Evidence, Failure, Finding, Findings, Flaw, Patience, Trial, distinct, limits};
use crate::coursework::{Points, Rubric};
use crate::diagnose::{Behaviour, Cause, Fault, Part, Strictness};
use crate::game::Size;
use crate::process::{Ending, Run};
use crate::suite::{self, Answers, Case, Session, Step, Topic};
use crate::toolchain::{Error, Program, Runner};

/// The cases that every submission gets.
pub struct Exam {
    questions: Vec<Question>,
    pub timeout: Duration,
}

struct Question {
    case: Case,
    session: Session,
    /// The reference program's run, if there is one.
    reference: Option<Run>,
}

/// A behaviour on a size, or of the session.
type Skill = (Option<Size>, Behaviour);

fn skill(size: Size, behaviour: Behaviour) -> Skill {
    (Some(size).filter(|_| !Behaviour::OF_SESSION.contains(&behaviour)), behaviour)
}

impl Exam {
    /// With a reference, format is held against its output wherever it plays by the rules, as on its one board size.
    pub fn new(timeout: Duration, reference: Option<&Program>, jobs: usize) -> Result<Self, Error> {
        let question = |mut case: Case| {
            // A game's case stops at "Play again?", so that no fault of the session can touch it.
            if !matches!(case.topic, Topic::Size | Topic::Session) {
                case.answers = case.answers.iter().take(case.answers.count() - 1).collect();
            }
            Question { session: Session::play(&case.answers), case, reference: None }
        };
        let mut exam = Self { questions: suite::rules().into_iter().map(question).collect(), timeout };
        if let Some(reference) = reference {
            let patience = Patience::new(timeout);
            let runs =
                reference.each(jobs, exam.questions.len(), |runner, index| exam.ask(runner, index, &patience))?;
            for (question, run) in exam.questions.iter_mut().zip(runs) {
                question.reference = Some(run.unwrap_or_else(|| Run::recorded(Vec::new())));
            }
            let plays = |question: &Question| {
                question
                    .reference
                    .as_ref()
                    .is_some_and(|run| question.trial(run).diagnose(Strictness::Marking).0.faults.is_empty())
            };
            if !exam.questions.iter().any(plays) {
                return Err(Error::Unusable("it plays no game by the rules, so it cannot be the reference".into()));
            }
        }
        Ok(exam)
    }

    fn ask(&self, runner: &mut Runner, index: usize, patience: &Patience) -> Result<Option<Run>, Error> {
        let Case { answers, size, topic, .. } = &self.questions[index].case;
        patience.run(Some((*size, *topic)), |time| {
            runner.run(answers.as_bytes(), limits(time, &self.questions[index].session))
        })
    }

    fn observe(&self, runner: &mut Runner) -> Result<Observed, Error> {
        let patience = Patience::new(self.timeout);
        let (mut observed, mut findings) = (Observed::default(), Findings::default());
        let flaws_of = |runner: &mut Runner, answers: &Answers| {
            let session = Session::play(answers);
            let run = patience.run(None, |time| runner.run(answers.as_bytes(), limits(time, &session)))?;
            Ok(run.map_or_else(Vec::new, |run| {
                Trial { answers, session: &session, reference: None, run: &run }.diagnose(Strictness::Marking).1
            }))
        };
        for (index, question) in self.questions.iter().enumerate() {
            let Some(run) = self.ask(runner, index, &patience)? else { continue };
            let (steps, size) = (&question.session.steps, question.case.size);
            let mut understood = steps.len();
            if !question.is_matched_by(&run) {
                let trial = question.trial(&run);
                let (reading, mut flaws) = trial.diagnose(Strictness::Marking);
                trial.retry_later_game(&mut flaws, |answers| flaws_of(runner, answers))?;
                understood = reading.understood;
                if let Some(unclear) = flaws.iter().find(|evidence| {
                    evidence.fault().is_some_and(|fault| matches!(fault.cause, Cause::Unclear | Cause::NumbersFromOne))
                }) {
                    return Ok(Observed {
                        unclear: Some(unclear.clone().into_failure(&question.case.name, 1)),
                        ..observed
                    });
                }
                flaws.into_iter().for_each(|evidence| findings.add(index, evidence));
            }
            let shown = steps[..understood].iter().flat_map(|&step| Behaviour::shown_by(step));
            observed.shown.extend(
                shown
                    .map(|behaviour| skill(size, behaviour))
                    .filter(|(size, _)| size.is_none() || question.is_one_game()),
            );
        }

        let findings = findings.settled();
        let faults = || findings.iter().filter_map(|finding| Some((finding, finding.evidence.fault()?)));
        observed.broken =
            faults().map(|(finding, fault)| skill(self.questions[finding.case].case.size, fault.behaviour)).collect();
        if let Some((finding, doubt)) = faults().find_map(|(finding, fault)| Some((finding, doubt(fault, &observed)?)))
        {
            let failure = finding.evidence.clone().into_failure(&self.questions[finding.case].case.name, 1);
            return Ok(Observed {
                unclear: Some(Failure { explanation: format!("{} {doubt}", failure.explanation), ..failure }),
                ..observed
            });
        }
        for Finding { case, evidence, cases } in distinct(findings) {
            let name = &self.questions[case].case.name;
            match &evidence.flaw {
                Flaw::Format(slip) => observed.slips.push((slip.part, evidence.into_failure(name, cases.len()))),
                Flaw::Logic(_) => observed.faults.push(
                    Evidence::shrunk(evidence, |answers| flaws_of(runner, answers))?.into_failure(name, cases.len()),
                ),
            }
        }
        Ok(observed)
    }
}

impl Question {
    fn is_one_game(&self) -> bool {
        self.session.question.is_some()
    }

    fn trial<'a>(&'a self, run: &'a Run) -> Trial<'a> {
        Trial { answers: &self.case.answers, session: &self.session, reference: self.reference.as_ref(), run }
    }

    /// Whether the run is the engine's own, which needs no reading.
    fn is_matched_by(&self, run: &Run) -> bool {
        let ends_right =
            matches!((run.ending, self.session.question), (Ending::WantsInput, Some(_)) | (Ending::Exited(_), None));
        self.reference.is_none()
            && ends_right
            && run.output == self.session.transcript
            && run.reads.as_ref() == Some(&self.session.reads)
    }
}

#[derive(Default)]
struct Observed {
    shown: HashSet<Skill>,
    broken: HashSet<Skill>,
    faults: Vec<Failure>,
    slips: Vec<(Part, Failure)>,
    /// Where the dialogue could not be followed.
    unclear: Option<Failure>,
}

/// Why a fault suggests another dialogue, rather than wrong play in ours.
fn doubt(fault: &Fault, observed: &Observed) -> Option<&'static str> {
    let plays = observed.shown.iter().any(|(_, behaviour)| matches!(behaviour, Behaviour::Line(_)));
    match (fault.cause, fault.step) {
        (Cause::RefusesSize | Cause::RefusesMove | Cause::WrongTurn | Cause::FalseTie | Cause::FalseWin, _)
            if !plays && fault.at <= 3 =>
        {
            Some("No game gets any further.")
        }
        (Cause::RefusesMove, Step::Turn { board, at: 0 } | Step::Over { board, at: 0, .. })
            if observed.broken.contains(&skill(board.size(), Behaviour::RefusesOffBoard)) =>
        {
            Some("Its boxes may be numbered from 1.")
        }
        _ => None,
    }
}

/// Each message counts once, and so do the board and the clear.
fn format_losses(slips: Vec<(Part, Failure)>, rubric: &Rubric) -> Vec<FormatLoss> {
    let mut losses = BTreeMap::new();
    for (part, failure) in slips {
        let (key, points) = match part {
            Part::Clear | Part::Lead => (Part::Clear, rubric.format_clear),
            Part::Heading | Part::Grid | Part::Gap => (Part::Grid, rubric.format_board),
            message => (message, rubric.format_message),
        };
        losses.entry(key).or_insert_with(|| FormatLoss { points, findings: Vec::new() }).findings.push(failure);
    }
    losses.into_values().collect()
}

#[allow(dead_code, unused_imports)]
pub use next::*;
#[allow(dead_code)]
mod next {
    use super::*;
    use crate::coursework::Coursework;
    use crate::judge::{Finding, Note, Review};
    use crate::toolchain::Toolchain;
    use serde::{Deserialize, Serialize};

    /// What a program's play earns.
    #[derive(Default, Serialize, Deserialize)]
    pub struct Score {
        /// One for each size on offer, then one for the session. None if there is a review.
        pub parts: Vec<Functionality>,
        /// The faults of logic.
        pub faults: Vec<Finding>,
        pub format: Vec<FormatLoss>,
        /// What costs nothing, but the student should know.
        pub notes: Vec<Note>,
        /// Why there is no mark.
        pub review: Option<Review>,
    }

    /// The functionality points for one board size, or for the session.
    #[derive(Serialize, Deserialize)]
    pub struct Functionality {
        pub side: Option<u8>,
        /// Each behaviour, and whether it works. `None` if it was not reached.
        pub behaviours: Vec<(crate::coursework::Behaviour, Option<bool>)>,
        /// How many games of the sample it plays right, and of how many.
        pub sample: Option<[usize; 2]>,
        pub points: Points,
        pub out_of: Points,
    }

    /// One deduction for format, before the rule's limit.
    #[derive(Serialize, Deserialize)]
    pub struct FormatLoss {
        pub points: Points,
        /// At least one.
        pub findings: Vec<Finding>,
    }

    impl Score {
        pub fn functionality(&self) -> Option<Points> {
            self.review.is_none().then(|| self.parts.iter().map(|part| part.points).sum())
        }
    }

    /// What is the same for every program.
    pub struct Scorer<'a>(Exam, &'a Coursework);

    impl<'a> Scorer<'a> {
        pub fn new(coursework: &'a Coursework, _toolchain: &'a Toolchain, timeout: Duration) -> Self {
            Self(Exam::new(timeout, None, 1).expect("there is no reference"), coursework)
        }

        pub fn score(&self, program: &Program) -> Result<Score, Error> {
            let seen = program.each(1, 1, |runner, _| self.0.observe(runner))?.remove(0);
            let (rubric, whole) = (&self.1.rubric, 13);
            let part = |size: Option<Size>, out_of: Points| {
                let broken = seen.broken.iter().filter(|skill| skill.0 == size).count();
                let working = if seen.shown.iter().any(|skill| skill.0 == size) { whole - broken } else { 0 };
                let side = size.map(Size::side);
                Functionality {
                    side,
                    behaviours: Vec::new(),
                    sample: None,
                    points: out_of.share(working, whole),
                    out_of,
                }
            };
            Ok(Score {
                parts: self
                    .1
                    .sizes()
                    .map(|size| part(Some(size), rubric.size(size)))
                    .chain([part(None, rubric.session)])
                    .collect(),
                faults: seen.faults,
                format: format_losses(seen.slips, rubric),
                notes: Vec::new(),
                review: seen.unclear.map(|unclear| Review { transcript: unclear.explanation }),
            })
        }
    }
}
