//! Makes a description of a faulty fixture, which brings its own sentences.

use crate::marking::description::{Description, FixtureFile, Kind};
use crate::transcript::{FixtureFailure, Problem};

pub fn describe(failure: &FixtureFailure) -> Description {
    let kind = kind(&failure.problem);
    let mut description = Description {
        title: format!("{} ({kind})", failure.case),
        kind,
        is_of_fixture: true,
        case: failure.case.clone(),
        cases: 1,
        explanation: failure.to_string(),
        fixture_file: Some(file_to_mend(failure)),
        ..Description::default()
    };
    if let Problem::Mismatch(mismatch) = &failure.problem {
        description.answers = mismatch.answers.clone();
        description.trigger = mismatch.trigger.clone();
        description.difference = Some(mismatch.difference.clone());
    }
    description
}

fn kind(problem: &Problem) -> Kind {
    match problem {
        Problem::SameName(_) | Problem::NoScript { .. } | Problem::UnreadableScript(_) | Problem::BadScript(_) => {
            Kind::BadScript
        }
        Problem::NoSnapshot | Problem::UnreadableSnapshot(_) => Kind::MissingSnapshot,
        Problem::Mismatch(_) => Kind::Mismatch,
    }
}

fn file_to_mend(FixtureFailure { script, snapshot, problem, .. }: &FixtureFailure) -> FixtureFile {
    match problem {
        Problem::Mismatch(mismatch) => FixtureFile { path: snapshot.clone(), line: Some(mismatch.difference.line) },
        Problem::NoScript { .. } => FixtureFile { path: snapshot.clone(), line: None },
        Problem::BadScript(errors) => {
            FixtureFile { path: script.clone(), line: errors.first().map(|error| error.line) }
        }
        Problem::SameName(_) | Problem::UnreadableScript(_) | Problem::NoSnapshot | Problem::UnreadableSnapshot(_) => {
            FixtureFile { path: script.clone(), line: None }
        }
    }
}
