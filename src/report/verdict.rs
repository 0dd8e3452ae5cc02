//! A check's verdict in words, ready for any format.

use super::description::{Description, Kind};
use super::{finding, loss};
use crate::check::{Failure, FixtureFailure, Mismatch, Problem, Remark, Verdict};
use crate::compare::Damage;
use crate::coursework::{Coursework, Points, Rule};
use crate::grade::Loss;
use crate::judge::Skip;
use crate::script::Interface;
use crate::text::{count, inert};
use crate::toolchain::SourceLine;

pub struct Report<'a> {
    pub verdict: &'a Verdict,
    /// One for each of the verdict's failures.
    pub faults: Vec<Description>,
    /// Clauses, without full stops.
    pub notes: Vec<String>,
    /// For a program: what the verdict means, and where the standard comes from.
    pub headline: Option<String>,
    pub standard: Option<String>,
}

impl<'a> Report<'a> {
    /// `losses` are what a C file would lose whatever it plays.
    pub fn new(verdict: &'a Verdict, coursework: &Coursework, losses: &[Loss]) -> Self {
        let mut faults: Vec<_> = verdict.failures.iter().map(|failure| describe(failure, coursework)).collect();
        // The compiler knows the file by its name alone.
        for line in faults
            .iter_mut()
            .flat_map(|fault| fault.source.iter_mut().chain(fault.function.iter_mut().map(|(_, line)| line)))
        {
            line.file = verdict.program.clone().unwrap_or_default();
        }
        let mut notes: Vec<_> = verdict.remarks.iter().map(|one| remark(one, coursework)).collect();
        notes.extend(losses.iter().map(|one| {
            let words = loss::describe(one, coursework);
            let points = one.points.min(coursework.rubric.limit(one.rule));
            format!(
                "{} (costs {points}). {}",
                words.summary,
                words.details.first().map_or("", |detail| detail.trim_end_matches('.'))
            )
        }));
        let of_rule = |rule| {
            losses
                .iter()
                .filter(|one| one.rule == rule)
                .map(|one| one.points)
                .sum::<Points>()
                .min(coursework.rubric.limit(rule))
        };
        let lost: Points = Rule::ALL.into_iter().map(of_rule).sum();
        let headline = verdict.program.as_ref().map(|program| headline(program, &faults, lost));
        Self { verdict, faults, notes, standard: headline.as_ref().map(|_| finding::standard(coursework)), headline }
    }

    pub fn totals(&self) -> String {
        let [passed, failed, skipped] = self.verdict.totals();
        format!("{passed} passed, {failed} failed, {skipped} skipped")
    }

    pub fn orphan_notes(&self) -> impl Iterator<Item = String> {
        self.verdict.orphans.iter().map(|orphan| format!("the snapshot {orphan} has no script"))
    }

    /// The notes and the standard, a line each.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.notes.iter().cloned().chain(self.standard.iter().map(|standard| format!("The standard is {standard}.")))
    }
}

fn headline(program: &str, faults: &[Description], lost: Points) -> String {
    let (of_fixtures, own): (Vec<_>, Vec<_>) = faults.iter().partition(|fault| fault.is_of_fixture);
    match own.len() {
        0 if !of_fixtures.is_empty() => {
            format!(
                "{program} passes every case that could be run. The fault is in {}, not in the program.",
                count(of_fixtures.len(), "fixture")
            )
        }
        0 if lost > Points::ZERO => {
            format!("{program} conforms, but would still lose {lost} marks: see the notes above.")
        }
        0 => format!("{program} conforms."),
        faults if own.iter().all(|fault| fault.is_free) => {
            format!(
                "{program} does not conform: {}, which no screen shows and which cost no marks.",
                count(faults, "fault")
            )
        }
        faults => format!("{program} does not conform: {}.", count(faults, "fault")),
    }
}

pub fn describe(failure: &Failure, coursework: &Coursework) -> Description {
    match failure {
        Failure::Program(found) => finding::describe(found, coursework),
        Failure::Fixture(failure) => of_fixture(failure),
        Failure::Compile { reason, line, log, cases } => Description {
            title: "The file does not compile".into(),
            kind: Kind::Compile,
            case: "compile".into(),
            cases: *cases,
            explanation: reason.clone(),
            source: line.map(|line| SourceLine { file: String::new(), line, text: String::new() }),
            log: log.clone(),
            ..Description::default()
        },
    }
}

fn of_fixture(FixtureFailure { case, script, snapshot, problem }: &FixtureFailure) -> Description {
    let fault = |kind, explanation: String| Description {
        title: format!("{case} ({kind})"),
        kind,
        is_of_fixture: true,
        case: case.clone(),
        cases: 1,
        explanation,
        file: Some((script.clone(), None)),
        ..Description::default()
    };
    match problem {
        Problem::SameName => fault(
            Kind::BadScript,
            format!("{script}: another script has the same name and so the same snapshot; rename one"),
        ),
        Problem::UnreadableScript(error) => fault(Kind::BadScript, format!("{script}: cannot read it: {error}")),
        Problem::NoSnapshot => {
            fault(Kind::MissingSnapshot, format!("{snapshot}: this snapshot is missing; `ttt record` writes it"))
        }
        Problem::UnreadableSnapshot(error) => {
            fault(Kind::MissingSnapshot, format!("{snapshot}: cannot read it: {error}"))
        }
        Problem::BadScript(diagnosis) => {
            let errors = diagnosis.errors(Interface::CommandLine);
            let lines: Vec<_> = errors.iter().map(|(line, cause)| format!("{script}:{line}: {cause}")).collect();
            Description {
                file: Some((script.clone(), errors.first().map(|&(line, _)| line))),
                ..fault(Kind::BadScript, lines.join("\n"))
            }
        }
        Problem::Mismatch(Mismatch { difference, damage, answers, trigger }) => {
            let place = format!("The snapshot has {} where the output has {}.", difference.expected, difference.actual);
            let explanation =
                [place.as_str()].into_iter().chain(damage.iter().map(|&one| cause(one))).collect::<Vec<_>>().join(" ");
            Description {
                answers: answers.clone(),
                file: Some((snapshot.clone(), Some(difference.line))),
                trigger: trigger.clone(),
                difference: Some(difference.clone()),
                ..fault(Kind::Mismatch, explanation)
            }
        }
    }
}

fn cause(damage: Damage) -> &'static str {
    match damage {
        Damage::Utf16 => {
            "The snapshot is UTF-16, as a PowerShell redirect (>) writes it. Write snapshots with `ttt record`."
        }
        Damage::ByteOrderMark => "The snapshot starts with a byte order mark (BOM), which an editor added.",
        Damage::Crlf => {
            "The snapshot has CRLF line endings, probably from git. Put `*.out -text` in .gitattributes and check it out again."
        }
        Damage::TrimmedSpaces => "The snapshot's trailing spaces were trimmed, probably by an editor on saving.",
        Damage::FinalNewline => "The snapshot has a final newline added, as many editors do on saving.",
        Damage::NoClears => {
            "The snapshot has no form feeds, which stand for clearing the screen. Was it copied from a terminal?"
        }
        Damage::Empty => "The snapshot is empty.",
        Damage::CutShort => "The snapshot is cut short.",
    }
}

pub fn remark(remark: &Remark, coursework: &Coursework) -> String {
    match remark {
        Remark::Ambiguous(path, diagnosis) => diagnosis
            .ambiguity(Interface::CommandLine)
            .map(|(line, text)| format!("{path}:{line}: {text}"))
            .unwrap_or_default(),
        Remark::OtherCoursework => {
            "if the snapshots were made for another coursework file, `ttt record --force` makes them follow this one"
                .into()
        }
        Remark::Program(note) => finding::note(note, coursework),
        Remark::Review(review) => format!(
            "`ttt grade` would leave the mark to a teacher: {}",
            inert(finding::review(review, coursework).trim_end_matches('.'))
        ),
        Remark::Denied => "programs and the compiler may read only the system's files; --allow-read adds others".into(),
    }
}

pub fn skip(skip: Skip) -> &'static str {
    match skip {
        Skip::EngineOnly => "the script is for the engine only",
        Skip::OtherReading => "the script is for other rules than those that the program is held to",
        Skip::AfterHang => "the program hung on cases like it",
        Skip::AfterFault => "an earlier game of its session failed",
    }
}
