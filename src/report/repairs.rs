//! Adds an assessment's repairs to its faults, and tells as one the faults that one repair removes.

use super::description::{Description, RepairWords};
use crate::assess::Assessment;
use crate::coursework::Coursework;

/// Gives, for each fault as it was, its index afterwards.
pub fn add(faults: &mut Vec<Description>, assessment: &Assessment, coursework: &Coursework) -> Vec<usize> {
    let (repairs, mut told_by): (_, Vec<_>) = (&assessment.repairs, (0..faults.len()).collect());
    for (index, lines) in &repairs.suspects {
        let which = if lines.len() == 1 { "this line" } else { "these lines" };
        faults[*index].explanation += &format!(" Only the games that go wrong run {which}.");
        (faults[*index].places, faults[*index].function) = (lines.clone(), None);
    }
    for repair in &repairs.found {
        let (&first, others) = repair.faults.split_first().expect("a repair removes a fault");
        for &other in others {
            let (Description { title, cost, cases, .. }, fault) = (faults[other].clone(), &mut faults[first]);
            fault.cost.points.iter_mut().zip(cost.points).for_each(|(points, more)| *points += more);
            fault.cost.charged += cost.charged;
            fault.cases = fault.cases.max(cases);
            fault.also.push(title);
            told_by[other] = first;
        }
        let mut lines: Vec<_> = repair.changes.iter().flat_map(|(_, lines)| lines.clone()).collect();
        let mut hints: Vec<_> = repair.changes.iter().map(|(kind, _)| kind.hint()).collect();
        let fault = &mut faults[first];
        lines.sort_by_key(|line| line.line);
        lines.dedup();
        hints.dedup();
        let changes =
            if repair.changes.len() == 1 { "one change".into() } else { format!("{} changes", repair.changes.len()) };
        let proof = match repairs.mark {
            Some(mark) => {
                format!("With {changes} here the file compiles, and gets {mark} of {}.", coursework.full_mark())
            }
            None if !assessment.compiles => format!("With {changes} here the file compiles."),
            None => format!("With {changes} here the fault is gone from every game that we tried."),
        };
        // What is said of a compiler's error is about its own lines.
        fault.places.retain(|_| repairs.first_error.is_some());
        let more: Vec<_> = lines.iter().filter(|line| !fault.places.contains(line)).cloned().collect();
        fault.places.extend(more);
        fault.function = None;
        fault.repair = Some(RepairWords {
            hint: hints.join(" "),
            proof,
            lines: lines.iter().map(|line| line.line).collect(),
            diff: None,
        });
    }
    let kept: Vec<_> = (0..faults.len()).filter(|&index| told_by[index] == index).collect();
    *faults = kept.iter().map(|&index| faults[index].clone()).collect();
    told_by.iter().map(|teller| kept.partition_point(|own| own < teller)).collect()
}
