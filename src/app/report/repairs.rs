//! Adds an assessment's repairs to its faults, and tells as one the faults that one repair removes.

use crate::marking::Scheme;
use crate::marking::assess::{Assessment, RepairChange, TestsPassed};
use crate::marking::description::{Description, RepairWords};

/// Returns, for each of `faults` as they were, the index of the fault that tells of it now.
/// If one repair removes the first and the third of four faults, three are left, and the result is `[0, 1, 0, 2]`.
pub fn add(faults: &mut Vec<Description>, assessment: &Assessment, scheme: &Scheme) -> Vec<usize> {
    let mut told_by: Vec<_> = (0..faults.len()).collect();
    for repair in &assessment.repairs.found {
        let (&first, others) = repair.faults.split_first().expect("a repair removes a fault");
        for &other in others {
            let absorbed = faults[other].clone();
            absorb(&mut faults[first], absorbed);
            told_by[other] = first;
        }
        add_repair(&mut faults[first], &repair.changes, assessment, scheme);
    }
    let kept: Vec<_> = (0..faults.len()).filter(|&index| told_by[index] == index).collect();
    *faults = kept.iter().map(|&index| faults[index].clone()).collect();
    // A fault's new index is the number of kept faults before it.
    told_by.iter().map(|teller| kept.partition_point(|index| index < teller)).collect()
}

/// Makes `fault` tell of `other` too, and bear its cost.
fn absorb(fault: &mut Description, other: Description) {
    if let (Some(points), Some(more)) = (&mut fault.cost.points, other.cost.points) {
        *points += more;
    }
    fault.cost.charged += other.cost.charged;
    fault.cases = fault.cases.max(other.cases);
    fault.also.push(other.title);
}

fn add_repair(fault: &mut Description, changes: &[RepairChange], assessment: &Assessment, scheme: &Scheme) {
    let mut changed: Vec<_> = changes.iter().flat_map(|change| change.lines.clone()).collect();
    changed.sort_by_key(|place| place.line);
    changed.dedup();
    let mut hints = Vec::new();
    for hint in changes.iter().filter_map(|change| change.kind.hint()) {
        if !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    fault.repair = Some(RepairWords {
        hint: hints.join(" "),
        proof: proof(changes.len(), changed.len(), assessment, scheme),
        lines: changed.iter().map(|place| place.line).collect(),
        diff: None,
    });

    // The repair's lines replace the fault's, except that the explanation of a compiler's error speaks of its lines.
    if assessment.repairs.first_error.is_none() {
        fault.places.clear();
    }
    changed.retain(|place| !fault.places.contains(place));
    fault.places.extend(changed);
    fault.function = None;
}

/// What a repair of so many changes, on so many lines, is proved to do.
fn proof(changes: usize, lines: usize, assessment: &Assessment, scheme: &Scheme) -> String {
    let repairs = &assessment.repairs;
    let change = match (changes, lines) {
        (1, 1) => "One change on this line",
        (_, 1) => "A change on this line",
        _ => "A change on these lines",
    };
    if !assessment.compiles {
        let mark = repairs.mark.map(|mark| format!(" It then gets {mark} of {}.", scheme.full_mark));
        return format!("{change} makes the file compile.{}", mark.unwrap_or_default());
    }
    let Some(TestsPassed { passed, of }) = repairs.tests else { return format!("{change} fixes it.") };
    let when = if repairs.found.len() > 1 { "With the other changes" } else { "Then" };
    let result = match of {
        1 => "the one test passes".into(),
        _ if passed == of => format!("all {of} tests pass"),
        _ => format!("{passed} of {of} tests pass"),
    };
    format!("{change} fixes it. {when} {result}.")
}
