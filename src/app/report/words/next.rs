//! What a student should do now: the thing that gains most for the least work.

use crate::app::report::Feedback;
use crate::marking::Points;
use crate::marking::description::Description;

/// A wrong name comes first, since it takes a moment to change. Then the faults come in building order.
pub fn sentence(feedback: &Feedback) -> String {
    let names = feedback.numbered().filter(|(_, item)| item.is_only_a_name && gains_at_once(item, feedback));
    if let Some((number, _)) = names.max_by_key(|(_, name)| name.cost.points) {
        return format!("Next: fault {number}. You only need to change a name.");
    }
    let Some((number, item)) = feedback.numbered().find(|(_, item)| costs_points(item)) else {
        let next = if feedback.mark.is_some() { "hand it in" } else { "ask your teacher to look at it" };
        return format!("Next: {next}.");
    };
    match &item.step {
        Some(step) if item.is_unfinished => format!("Next: the step \"{step}\". Fault {number} says what to add."),
        _ => format!("Next: fault {number}."),
    }
}

/// A cost that is not known counts as one.
fn costs_points(item: &Description) -> bool {
    let cost = item.cost;
    let is_costly = !cost.is_free && !cost.is_waived && cost.points != Some(Points::ZERO);
    is_costly || item.warnings.iter().any(|warning| warning.cost.points.is_some() && costs_points(warning))
}

/// Whether the mark rises when this loss alone is gone. It does not while the other deductions keep the mark at 0.
fn gains_at_once(loss: &Description, feedback: &Feedback) -> bool {
    let (Some(earned), Some(points)) = (feedback.assessment.judgement.functionality, loss.cost.points) else {
        return false;
    };
    let deducted: Points = feedback.assessment.deductions.values().copied().sum();
    costs_points(loss) && earned > deducted - points
}
