//! Where a fault without a repair is, and the fact that shows it.

use crate::marking::description::Description;
use crate::marking::place::{Clue, Place};

pub fn add(place: &Place, fault: &mut Description) {
    // The line that printed the wrong byte says more than all the lines that ran before it.
    if matches!(place.clue, Clue::RunsLast) && !fault.places.is_empty() {
        return;
    }
    let (from, to) = (place.stretch.start.line, place.stretch.to);
    let lines = if from == to { format!("line {from}") } else { format!("lines {from} to {to}") };
    // A function that is given the wrong arguments returns a wrong value too.
    let call = if matches!(place.clue, Clue::Returns { .. }) { ", and its call" } else { "" };
    fault.explanation += &format!(" {} Read {lines}{call}.", clue(&place.clue));
    fault.stretch = Some(place.stretch.clone());
    fault.function = None;
}

fn clue(clue: &Clue) -> String {
    match clue {
        Clue::Returns { function, wrong, right } => {
            format!("Here `{function}` returns {wrong}. With {right}, the fault is gone.")
        }
        Clue::Decides { line, wrong } => {
            format!("Once, the condition in line {line} is {wrong}. With {}, the fault is gone.", !wrong)
        }
        Clue::Runs { line } => format!("If line {line} runs one time less, the fault is gone."),
        Clue::StartsAgain { line } => {
            format!("Line {line} sets a variable to 0 again. If it keeps a higher value once, the fault is gone.")
        }
        Clue::RunsLast => "The cause may be in the lines that run just before it.".into(),
    }
}
