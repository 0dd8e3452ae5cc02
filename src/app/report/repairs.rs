//! Adds an assessment's repairs to its faults, and tells as one the faults that one repair removes.

use crate::marking::Scheme;
use crate::marking::assess::{Assessment, RepairChange};
use crate::marking::description::{Description, RepairWords};
use crate::program::source::SourceLine;

/// Returns, for each of `faults` as they were, the index of the fault that tells of it now.
/// If one repair removes the first and the third of four faults, three are left, and the result is `[0, 1, 0, 2]`.
pub fn add(faults: &mut Vec<Description>, assessment: &Assessment, scheme: &Scheme) -> Vec<usize> {
    for suspects in &assessment.repairs.suspects {
        point_at_suspects(&mut faults[suspects.fault], &suspects.lines);
    }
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

fn point_at_suspects(fault: &mut Description, lines: &[SourceLine]) {
    let which = if lines.len() == 1 { "this line" } else { "these lines" };
    fault.explanation += &format!(" Only the games that go wrong run {which}.");
    fault.places = lines.to_vec();
    fault.function = None;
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
    let mut hints: Vec<_> = changes.iter().map(|change| change.kind.hint()).collect();
    hints.dedup();
    fault.repair = Some(RepairWords {
        hint: hints.join(" "),
        proof: proof(changes.len(), assessment, scheme),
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

fn proof(changes: usize, assessment: &Assessment, scheme: &Scheme) -> String {
    let changes = if changes == 1 { "one change".into() } else { format!("{changes} changes") };
    match assessment.repairs.mark {
        Some(mark) => format!("With {changes} here the file compiles, and gets {mark} of {}.", scheme.full_mark),
        None if !assessment.compiles => format!("With {changes} here the file compiles."),
        None => format!("With {changes} here the fault is gone from every game that we tried."),
    }
}
