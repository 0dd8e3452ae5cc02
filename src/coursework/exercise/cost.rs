//! Lays each lost point to the fault or the loss that costs it.

use std::collections::BTreeSet;

use super::score::{Functionality, breakages};
use crate::coursework::diagnose::{Defect, Deviation, Part};
use crate::coursework::judge::{Finding, Outcomes, ability};
use crate::coursework::suite::{Case, Topic};
use crate::game::Size;
use crate::game::standard::{Behaviour, Rubric};
use crate::marking::description::Cost;
use crate::marking::{Points, Rule};

/// What the rubric asks for each of the findings.
pub fn of_findings(outcomes: &Outcomes, parts: &[Functionality]) -> Vec<Points> {
    let mut points = for_format(outcomes);
    let unset = outcomes.findings.iter().position(|finding| finding.defect == Defect::UnsetVariable);
    for part in parts.iter().filter(|part| part.points < part.out_of) {
        let mut lost = part.out_of - part.points;
        if let Some(unset) = unset {
            points[unset] += part.lost_to_garbage;
            lost = lost - part.lost_to_garbage;
        }
        for (points, share) in points.iter_mut().zip(lost.split(&blame(outcomes, part))) {
            *points += share;
        }
    }
    points
}

/// Each finding's share of what a part has lost.
///
/// Findings that break the same behaviour share its weight by their numbers of cases. A behaviour that no finding
/// breaks was never reached, and its weight goes to the first finding that stands in the way.
fn blame(outcomes: &Outcomes, part: &Functionality) -> Vec<f64> {
    let rubric = &outcomes.reading.rubric;
    let size = part.side.and_then(Size::new);
    let is_of_part = |case: &Case, behaviour: Behaviour| ability(case.size, behaviour).0 == size;
    let first_with_cases = |counts: Vec<usize>| counts.iter().position(|&count| count > 0);
    let in_the_way = first_with_cases(broken_cases(outcomes, is_of_part))
        .or_else(|| first_with_cases(broken_cases(outcomes, |_, _| true)))
        .unwrap_or(0);

    let mut blame = vec![0.0; outcomes.findings.len()];
    let by_sample = if part.sample.is_some() { rubric.sample_share.as_f64() / 100.0 } else { 0.0 };
    let all_weights: f64 = part.behaviours.iter().map(|tested| rubric.weight(tested.behaviour).as_f64()).sum();
    for lost in part.behaviours.iter().map(|tested| tested.behaviour) {
        if outcomes.works((size, lost)) != Some(true) {
            let weight = (1.0 - by_sample) * rubric.weight(lost).as_f64() / all_weights.max(f64::MIN_POSITIVE);
            let counts = broken_cases(outcomes, |case, behaviour| ability(case.size, behaviour) == (size, lost));
            share_out(&mut blame, weight, &counts, in_the_way);
        }
    }
    let wrong = part.sample.map_or(0.0, |tally| 1.0 - tally.share_right());
    let counts = broken_cases(outcomes, |case, behaviour| case.topic == Topic::Sample && is_of_part(case, behaviour));
    // The least weight keeps the shares defined where a rubric gives every behaviour none.
    share_out(&mut blame, (by_sample * wrong).max(f64::EPSILON), &counts, in_the_way);
    blame
}

/// For each finding, how often it breaks a wanted behaviour in a case that earns points. Only faults of play count.
fn broken_cases(outcomes: &Outcomes, is_wanted: impl Fn(&Case, Behaviour) -> bool) -> Vec<usize> {
    let count = |finding: &Finding| match finding.defect {
        Defect::Logic(_) => {
            breakages(outcomes, finding).filter(|broken| is_wanted(broken.case, broken.behaviour)).count()
        }
        _ => 0,
    };
    outcomes.findings.iter().map(count).collect()
}

/// Adds a weight to the findings' `blame` in proportion to their `counts`, or all to one if no finding has any.
fn share_out(blame: &mut [f64], weight: f64, counts: &[usize], in_the_way: usize) {
    let total: usize = counts.iter().sum();
    if total > 0 {
        for (blame, &count) in blame.iter_mut().zip(counts) {
            *blame += weight * count as f64 / total as f64;
        }
    } else if let Some(blame) = blame.get_mut(in_the_way) {
        *blame += weight;
    }
}

/// Each message and each change of procedure counts once, and so do the board and the clear.
fn for_format(outcomes: &Outcomes) -> Vec<Points> {
    let earns = |finding: &Finding| finding.reach.shown.iter().any(|shown| outcomes.tasks[shown.task].case.earns());
    let mut findings: Vec<_> = outcomes.findings.iter().enumerate().collect();
    findings.retain(|(_, finding)| finding.costs_marks && earns(finding));
    // What stands above or under the board goes with it, and comes after it.
    findings.sort_by_key(|(_, finding)| matches!(finding.defect, Defect::Format(Part::Heading | Part::Footer)));

    let mut counted = BTreeSet::new();
    let mut all = vec![Points::ZERO; outcomes.findings.len()];
    for (index, finding) in findings {
        if let Some((item, points)) = item_of_format(finding.defect, &outcomes.reading.rubric)
            && counted.insert(item)
        {
            all[index] = points;
        }
    }
    all
}

/// The defect that this one is counted as, and what it costs. A defect of play is no item of format.
fn item_of_format(defect: Defect, rubric: &Rubric) -> Option<(Defect, Points)> {
    let board = Defect::Format(Part::Grid);
    Some(match defect {
        Defect::Logic(_) | Defect::UnsetVariable => return None,
        Defect::Format(Part::Clear | Part::Lead) => (Defect::Format(Part::Clear), rubric.format_clear),
        Defect::Format(Part::Heading | Part::Footer) => (board, rubric.format_heading.min(rubric.format_board)),
        Defect::Format(Part::Grid | Part::Gap) | Defect::Procedure(Deviation::BoxesFromOne) => {
            (board, rubric.format_board)
        }
        Defect::Procedure(_) => (defect, rubric.format_procedure),
        Defect::Format(_) => (defect, rubric.format_message),
    })
}

/// The cost of a finding for which the rubric asks these points.
pub fn of(finding: &Finding, points: Points) -> Cost {
    // What format takes from the mark is known only when the rule's limit has been applied.
    let (rule, charged) = match finding.defect {
        Defect::Format(_) | Defect::Procedure(_) => (Some(Rule::Format), Points::ZERO),
        Defect::Logic(_) | Defect::UnsetVariable => (None, points),
    };
    Cost { is_free: !finding.costs_marks, rule, points: Some(points), charged, is_waived: false }
}
