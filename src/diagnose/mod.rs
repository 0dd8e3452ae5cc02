//! Says what is wrong with a program's run, in the game's terms. Its logic and its format are judged apart.

mod behaviour;
mod explain;
mod format;
mod hearing;
mod layout;
mod line;
mod logic;
mod replies;

pub use behaviour::{Behaviour, settle};
pub use format::{Part, Slip, Strictness};
pub use logic::{Cause, Fault, Reading};
pub use replies::Replies;

use crate::process::Ending;
use crate::suite::Session;

/// What one run shows.
pub struct Diagnosis {
    pub reading: Reading,
    pub slips: Vec<Slip>,
}

/// Holds a program's `replies` against the rules, and against the `reference` replies for their format.
/// Where the reference itself breaks the rules, a program that does the same is not at fault.
pub fn diagnose(
    session: &Session,
    reference: Option<(&Replies, Ending)>,
    replies: &Replies,
    ending: Ending,
    strictness: Strictness,
) -> Diagnosis {
    let mut reading = logic::read(&session.steps, replies, ending);
    let engine = Replies::of_engine(session);
    let mut comparable = reading.followed;
    if let Some((reference, ending)) = reference {
        let own = logic::read(&session.steps, reference, ending);
        comparable = comparable.min(own.followed);
        if strictness != Strictness::Marking {
            reading.faults.retain(|fault| !own.faults.iter().any(|own| own.at == fault.at && own.cause == fault.cause));
        }
    }
    let expected = reference.map_or(&engine, |(replies, _)| replies);
    let slips = format::slips(&session.steps[..comparable], expected, replies, &reading.faults, strictness);
    Diagnosis { reading, slips }
}
