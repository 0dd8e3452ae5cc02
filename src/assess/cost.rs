//! Lays each lost point to the fault or the loss that costs it.

use std::collections::BTreeSet;

use super::{Assessment, Fault, Functionality, Stage};
use crate::coursework::{Behaviour, Coursework, Points, Rubric, Rule};
use crate::diagnose::{Change, Defect, Part};
use crate::game::Size;
use crate::judge::{Finding, Outcomes, ability};
use crate::suite::Topic;

/// What the rubric asks for each of the findings.
pub fn of_findings(outcomes: &Outcomes, parts: &[Functionality]) -> Vec<Points> {
    let mut points = for_format(outcomes);
    let unset = outcomes.findings.iter().position(|finding| finding.defect == Defect::UnsetVariable);
    for part in parts.iter().filter(|part| part.points < part.out_of) {
        unset.into_iter().for_each(|unset| points[unset] += part.lost_to_garbage);
        let lost = part.out_of - part.points - unset.map_or(Points::ZERO, |_| part.lost_to_garbage);
        points.iter_mut().zip(lost.split(&blame(outcomes, part))).for_each(|(points, share)| *points += share);
    }
    points
}

/// Each finding's share of what a part has lost. Those that break the same thing share it, and whatever was not
/// reached goes to the first that stands in the way.
fn blame(outcomes: &Outcomes, part: &Functionality) -> Vec<f64> {
    let Outcomes { findings, tasks, reading, .. } = outcomes;
    let (size, rubric) = (part.side.and_then(Size::new), &reading.rubric);
    // For each finding, in how many cases it breaks something that is wanted.
    let counts = |is_wanted: &dyn Fn(Topic, Size, Behaviour) -> bool| -> Vec<usize> {
        let count = |finding: &Finding| {
            let broken = finding.shown.iter().filter_map(|&(task, behaviour)| Some((&tasks[task].case, behaviour?)));
            broken.filter(|(case, behaviour)| case.earns() && is_wanted(case.topic, case.size, *behaviour)).count()
        };
        findings
            .iter()
            .map(|finding| if matches!(finding.defect, Defect::Logic(_)) { count(finding) } else { 0 })
            .collect()
    };
    let first = |counts: Vec<usize>| counts.iter().position(|&count| count > 0);
    let in_the_way = first(counts(&|_, own, behaviour| ability(own, behaviour).0 == size))
        .or_else(|| first(counts(&|_, _, _| true)))
        .unwrap_or(0);

    let mut blame = vec![0.0; findings.len()];
    let mut lay = |weight: f64, counts: Vec<usize>| match counts.iter().sum::<usize>() {
        0 => blame.iter_mut().skip(in_the_way).take(1).for_each(|blame| *blame += weight),
        all => blame.iter_mut().zip(counts).for_each(|(blame, own)| *blame += weight * own as f64 / all as f64),
    };
    let by_sample = part.sample.map_or(0.0, |_| rubric.sample_share.as_f64() / 100.0);
    let weights: f64 = part.behaviours.iter().map(|&(behaviour, _)| rubric.weight(behaviour).as_f64()).sum();
    for &(lost, _) in part.behaviours.iter().filter(|(own, _)| outcomes.works((size, *own)) != Some(true)) {
        let weight = (1.0 - by_sample) * rubric.weight(lost).as_f64() / weights.max(f64::MIN_POSITIVE);
        lay(weight, counts(&|_, own, behaviour| ability(own, behaviour) == (size, lost)));
    }
    let wrong = part.sample.map_or(0.0, |[right, played]| 1.0 - right as f64 / played.max(1) as f64);
    let in_sample = counts(&|topic, own, behaviour| topic == Topic::Sample && ability(own, behaviour).0 == size);
    // The least weight keeps the shares defined where a rubric gives every behaviour none.
    lay((by_sample * wrong).max(f64::EPSILON), in_sample);
    blame
}

/// Each message and each change of procedure counts once, and so do the board and the clear.
fn for_format(outcomes: &Outcomes) -> Vec<Points> {
    let (rubric, mut counted) = (&outcomes.reading.rubric, BTreeSet::new());
    let mut findings: Vec<_> = outcomes.findings.iter().enumerate().collect();
    findings.retain(|(_, own)| own.costs_marks && own.shown.iter().any(|&(task, _)| outcomes.tasks[task].case.earns()));
    // What stands above or under the board goes with it, and comes after it.
    findings.sort_by_key(|(_, finding)| matches!(finding.defect, Defect::Format(Part::Heading | Part::Footer)));
    let mut all = vec![Points::ZERO; outcomes.findings.len()];
    for (index, finding) in findings {
        let (item, points) = match finding.defect {
            Defect::Logic(_) | Defect::UnsetVariable => continue,
            Defect::Format(Part::Clear | Part::Lead) => (Defect::Format(Part::Clear), rubric.format_clear),
            Defect::Format(Part::Heading | Part::Footer) => {
                (Defect::Format(Part::Grid), rubric.format_heading.min(rubric.format_board))
            }
            Defect::Format(Part::Grid | Part::Gap) | Defect::Procedure(Change::BoxesFromOne) => {
                (Defect::Format(Part::Grid), rubric.format_board)
            }
            Defect::Procedure(_) => (finding.defect, rubric.format_procedure),
            message => (message, rubric.format_message),
        };
        all[index] = if counted.insert(item) { points } else { Points::ZERO };
    }
    all
}

pub fn fault(finding: Finding, points: Points, coursework: &Coursework) -> Fault {
    let rule = matches!(finding.defect, Defect::Format(_) | Defect::Procedure(_)).then_some(Rule::Format);
    let charged = if rule.is_none() { points } else { Points::ZERO };
    Fault { stage: Stage::of(&finding, coursework), finding, rule, points, charged }
}

/// Takes the deductions from the functionality, in the order in which they are told, and so makes the mark.
pub fn charge(assessment: &mut Assessment, rubric: &Rubric) {
    let Assessment { faults, losses, deductions, functionality, mark, .. } = assessment;
    losses.retain(|loss| loss.points.min(rubric.limit(loss.rule)) > Points::ZERO);
    losses.sort_by_key(|loss| loss.rule);
    *mark = *functionality;
    let format = faults.iter_mut().filter_map(|fault| Some((fault.rule?, fault.points, &mut fault.charged)));
    for (rule, points, charged) in
        format.chain(losses.iter_mut().map(|loss| (loss.rule, loss.points, &mut loss.charged)))
    {
        let within_limit = points.min(rubric.limit(rule) - deductions[rule as usize]);
        deductions[rule as usize] += within_limit;
        *charged = mark.map_or(within_limit, |left| left.min(within_limit));
        *mark = mark.map(|left| left - *charged);
    }
}
