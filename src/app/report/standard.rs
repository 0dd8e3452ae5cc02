//! The way from the built-in standard to a better one.

use std::path::{Path, PathBuf};

use crate::base::text::argument;
use crate::game::standard::{Coursework, Standard};

/// The coursework's own program, which every student is given.
pub const EXE: &str = "tic_tac_toe_3x3.exe";

/// A file that was not used, though it may hold a better standard than the built-in one.
pub enum Nearby {
    Coursework(PathBuf),
    Exe(PathBuf),
}

/// What to type for a better standard, if the built-in one is used. `command` is what was typed.
pub fn advice(coursework: &Coursework, nearby: Option<&Nearby>, command: &str) -> Option<String> {
    if !matches!(coursework.standard(), Standard::Reconstructed) {
        return None;
    }
    let word = |path: &Path| argument(&path.to_string_lossy());
    let learn = |exe: &Path| format!("ttt learn {} --out coursework.toml", word(exe));
    Some(match nearby {
        None => format!("If you have the real exe: {}", learn(EXE.as_ref())),
        Some(Nearby::Exe(exe)) => {
            format!("The real exe is here, but was not used. Make it the standard: {}", learn(exe))
        }
        Some(Nearby::Coursework(file)) => format!(
            "A coursework file is here, but was not used. If it is your teacher's: {command} --coursework {}",
            word(file)
        ),
    })
}
