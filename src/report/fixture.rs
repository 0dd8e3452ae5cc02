//! What is wrong with a fixture, in words.

use super::description::{Description, Kind};
use crate::check::{FixtureFailure, Mismatch, Problem, Remark};
use crate::compare::Damage;
use crate::script::Interface;
use crate::text::{argument, list};

pub fn describe(FixtureFailure { case, script, snapshot, problem }: &FixtureFailure) -> Description {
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
        Problem::SameName(twins) => fault(
            Kind::BadScript,
            format!(
                "{script}: another script has the same name and so the same snapshot; rename it or {}",
                list(twins)
            ),
        ),
        Problem::NoScript { misnamed } => {
            let remedy = match misnamed {
                Some(file) => format!("If {file} is its script, give it the ending .txt, .in, .moves or .csv."),
                None => "Bring the script back, or delete the snapshot with `ttt record --prune`.".into(),
            };
            let explanation = format!("{snapshot}: no script uses this snapshot, so it was not compared. {remedy}");
            Description { file: Some((snapshot.clone(), None)), ..fault(Kind::BadScript, explanation) }
        }
        Problem::UnreadableScript(error) => fault(Kind::BadScript, format!("{script}: cannot read it: {error}")),
        Problem::NoSnapshot => {
            fault(Kind::MissingSnapshot, format!("{snapshot}: this snapshot is missing; `ttt record` writes it"))
        }
        Problem::UnreadableSnapshot(error) => {
            fault(Kind::MissingSnapshot, format!("{snapshot}: cannot read it: {error}"))
        }
        Problem::BadScript(complaints) => {
            let errors = complaints.errors(Interface::CommandLine);
            let lines: Vec<_> = errors.iter().map(|(line, cause)| format!("{script}:{line}: {cause}")).collect();
            Description {
                file: Some((script.clone(), errors.first().map(|&(line, _)| line))),
                ..fault(Kind::BadScript, lines.join("\n"))
            }
        }
        Problem::Mismatch(Mismatch { difference, damage, answers, trigger, .. }) => {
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

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Ambiguous(path, complaints) => complaints
            .ambiguity(Interface::CommandLine)
            .map(|(line, text)| format!("{path}:{line}: {text}"))
            .unwrap_or_default(),
        Remark::OtherCoursework => {
            "if the snapshots were made for another coursework file, `ttt record --force` makes them follow this one"
                .into()
        }
        Remark::NoProgram(name) => {
            format!("no program was checked, only ttt's own game. To check yours: ttt check {}", argument(name))
        }
    }
}
