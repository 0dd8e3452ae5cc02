//! Tells each of the compiler's warnings once, and with the fault that it may cause if there is one.

use crate::marking::assess::{Loss, Shortfall};
use crate::marking::description::Description;
use crate::marking::words;

/// Leaves each warning that the exercise has added with only one of the faults.
pub fn keep_each_once(faults: &mut [Description]) {
    let mut told = Vec::new();
    for fault in faults {
        let (places, has_repair) = (&fault.places, fault.repair.is_some());
        // A repair has shown where the cause is, so a warning about another line is not it.
        fault.warnings.retain(|warning| !has_repair || warning.places.iter().any(|line| places.contains(line)));
        fault.warnings.retain(|warning| !told.contains(&warning.log));
        told.extend(fault.warnings.iter().map(|warning| warning.log.clone()));
    }
}

/// Moves the `description` of a loss into a fault, if the loss is for warnings that are all about that fault.
/// Otherwise it is given back, and then no fault repeats those warnings.
pub fn join(loss: &Loss, mut description: Description, faults: &mut [Description]) -> Option<Description> {
    let Shortfall::Warnings(warnings) = &loss.shortfall else { return Some(description) };
    let is_among_them = |warning: &Description| warning.log.iter().any(|line| description.log.contains(line));
    let is_about = |fault: &Description| {
        let of_warnings =
            fault.warnings.iter().filter(|warning| is_among_them(warning)).flat_map(|warning| &warning.places);
        let lines: Vec<_> = fault.places.iter().chain(of_warnings).collect();
        !fault.cost.is_free && description.places.iter().all(|line| lines.contains(&line))
    };
    let cause_of = faults.iter().position(is_about);
    for fault in faults.iter_mut() {
        fault.warnings.retain(|warning| !is_among_them(warning));
    }
    let Some(index) = cause_of else { return Some(description) };
    // Where an unused variable causes a fault, it should have been used, and "take it out" would mislead.
    if words::is_of_unused_code(&warnings[0]) {
        description.explanation.clear();
    }
    faults[index].warnings.push(description);
    None
}
