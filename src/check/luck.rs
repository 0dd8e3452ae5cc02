//! Tells whether a C file that plays correctly here does so by luck.

use std::time::Duration;

use super::limits;
use crate::process::{Crash, Ending};
use crate::suite::{self, Session};
use crate::toolchain::{Program, Toolchain};

/// A warning, if the program behaves differently when built with garbage in its unset variables and with checked
/// array indexes. It is no failure, since the program may be as lucky in Code::Blocks; so neither is any error here.
pub fn relies_on_luck(program: &Program, toolchain: &Toolchain, timeout: Duration) -> Option<String> {
    let twin = program.with_garbage(toolchain)?;
    let samples = suite::samples();
    let mut sessions = samples.iter().map(|answers| (answers, Session::play(answers)));
    sessions.find_map(|(answers, session)| {
        let [plain, unlucky] =
            [program, &twin].map(|program| program.run(answers.as_bytes(), limits(timeout, &session)).ok());
        let (plain, unlucky, side) = (plain?, unlucky?, session.size()?.side());
        let habit = match unlucky.ending {
            _ if plain.output == unlucky.output => return None,
            Ending::Crashes(Crash::IllegalInstruction) => "uses an array index that is out of range",
            _ => "uses a variable that was never given a value, such as a score that is not set to 0",
        };
        Some(format!("on {side}x{side} the program {habit}. That does no harm here, but may in Code::Blocks"))
    })
}
