//! Gives the search for places a script for each fault, and a way to tell that the fault has gone.

use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::judge::{Finding, Outcomes, Symptom};
use crate::coursework::suite::Step;
use crate::marking::place::{FailingRun, IsMended};

pub fn of<'a>(outcomes: &Outcomes) -> Vec<FailingRun<'a>> {
    // A program that is not written to its end needs more lines, and none that it has is at fault. But one that ends
    // only after a wrong size has a line that ends it.
    let is_unfinished = outcomes.findings.iter().any(|finding| {
        finding.evidence.unprinted.is_some() && finding.example.steps(&outcomes.reading).step != Step::SizeRefused
    });
    let needs_place = |finding: &Finding| {
        matches!(finding.defect, Defect::Logic(_) | Defect::Format(_))
            && finding.costs_marks
            && finding.place.source.is_none()
            && !(is_unfinished && finding.evidence.unprinted.is_some())
    };
    let run = |(fault, finding): (usize, &Finding)| FailingRun {
        fault,
        input: finding.example.typed.as_bytes().into(),
        lines_read: finding.example.typed_before,
        bytes_printed: usize::MAX,
        takes_bad_input: matches!(finding.defect, Defect::Logic(Logic::AcceptsMove | Logic::AcceptsSize)),
        is_mended_in: is_mended(finding, outcomes),
    };
    outcomes.findings.iter().enumerate().filter(|(_, finding)| needs_place(finding)).map(run).collect()
}

/// A build must get as far as the reply at fault, with only the program's other faults on the way. In that reply its play
/// must be right.
fn is_mended<'a>(finding: &Finding, outcomes: &Outcomes) -> IsMended<'a> {
    let manner = outcomes.manner.clone();
    let (answers, at) = (finding.example.answers.clone(), finding.example.at);
    let defects = outcomes.findings.iter().map(|other| other.defect);
    let others: Vec<_> = defects.filter(|&defect| defect != finding.defect).collect();
    let is_excused = move |symptom: Symptom| {
        symptom.at > at || (others.contains(&symptom.defect) && (symptom.at < at || !symptom.is_of_play()))
    };
    // A board that is cut short shows no wrong mark, and no right one either.
    let needs_boxes = finding.defect == Defect::Logic(Logic::NotShown);
    Box::new(move |program, settings| {
        let Ok(seen) = manner.observe(program, settings.into(), &answers) else { return false };
        seen.understood >= at
            && seen.symptoms().all(&is_excused)
            && (!needs_boxes || manner.shows_boxes(program, settings.into(), &answers, at))
    })
}
