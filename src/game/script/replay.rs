//! Decides how a script is to be read, and plays it that way. Every command and the page come through here.

use std::ops::ControlFlow;
use std::path::Path;

use super::complaints::{Complaints, Resolution};
use super::error::{Problem, ScriptError};
use super::moves::MovesOnly;
use super::parse::Script;
use super::play::{self, Listener};
use super::reading::{self, Ambiguity};
use crate::base::files::has_any_extension;
use crate::game::Size;
use crate::game::dialogue::{Engine, Mode};

/// What is known of a script apart from its text.
pub struct Context<'a> {
    /// The user asks for moves only, on this size. The script's own `# ttt:` line wins.
    pub moves: Option<Size>,
    /// Whether its name suggests moves only, so that a session is no safe guess.
    pub is_move_file: bool,
    /// Reads its snapshot, if it has one.
    pub snapshot: &'a dyn Fn() -> Option<Vec<u8>>,
}

pub fn is_move_file(path: &Path) -> bool {
    has_any_extension(path, &["csv", "moves"])
}

pub fn replay(engine: &Engine, script: &Script, context: &Context, listener: &mut impl Listener) -> Complaints {
    if script.mode != Mode::TwoPlayers {
        return play_as(engine, script, None, listener);
    }
    if let Some(size) = script.moves.or(context.moves) {
        return play_as(engine, script, Some(size), listener);
    }
    if let Some(ambiguity) = reading::ambiguity(engine, script) {
        let resolution = resolve(engine, script, &ambiguity, context);
        let complaints = match resolution {
            Resolution::Refused => Complaints::default(),
            Resolution::Assumed => play_as(engine, script, None, listener),
            Resolution::BySnapshot(moves) => play_as(engine, script, moves, listener),
        };
        return Complaints { ambiguity: Some((ambiguity, resolution)), ..complaints };
    }
    let mut complaints = play_as(engine, script, None, listener);
    if complaints.is_faulty() {
        complaints.likely_size = reading::likely_size(engine, script, context.is_move_file);
    }
    complaints
}

fn resolve(engine: &Engine, script: &Script, ambiguity: &Ambiguity, context: &Context) -> Resolution {
    let Some(snapshot) = (context.snapshot)() else {
        return if context.is_move_file { Resolution::Refused } else { Resolution::Assumed };
    };
    let words = |text: &[u8]| text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
    let fits = |&moves: &Option<Size>| {
        let mut transcript = Vec::new();
        play_as(engine, script, moves, &mut |event| engine.render(event, &mut transcript));
        words(&transcript) == words(&snapshot)
    };
    let mut readings = [None].into_iter().chain(ambiguity.moves.iter().map(|games| Some(games.size)));
    // A snapshot that fits no reading may be another program's, recorded from the session.
    readings.find(fits).map_or(Resolution::Assumed, Resolution::BySnapshot)
}

/// Plays the script as moves only if `moves` gives a size, and as a session if not.
fn play_as(engine: &Engine, script: &Script, moves: Option<Size>, listener: &mut impl Listener) -> Complaints {
    let mut complaints = Complaints { moves, ..Complaints::default() };
    let played = match moves {
        None => play::session(engine, script, listener, &mut complaints.suspect),
        Some(size) => play_moves(engine, script, size, listener, &mut complaints),
    };
    if let Err(error) = played {
        complaints.add(error);
    }
    // Such a script gives odd answers on purpose.
    if script.engine_only {
        complaints.suspect = None;
    }
    complaints
}

/// A faulty game goes into `complaints`. The error says that no game could be played at all.
fn play_moves(
    engine: &Engine,
    script: &Script,
    size: Size,
    listener: &mut impl Listener,
    complaints: &mut Complaints,
) -> Result<(), ScriptError> {
    if engine.rules(size).is_none() {
        return Err(Problem::NotOffered(size).at(1));
    }
    let file = MovesOnly::new(script)?;
    if file.header_end > 0 {
        complaints.header_end = Some(file.header_end);
    }
    play::games(engine, &file, size, listener, |error| {
        complaints.add(error);
        ControlFlow::Continue(())
    });
    Ok(())
}
