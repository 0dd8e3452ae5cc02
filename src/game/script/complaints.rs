//! What a replay found out about its script, and the same in words.

use super::error::{Problem, ScriptError};
use super::play::{Suspect, is_yes_or_no};
use super::reading::{Ambiguity, Games};
use crate::base::text::{count, quoted};
use crate::game::{Illegal, Outcome, Size};

/// The most faulty lines of one file that are named.
const MOST_ERRORS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Complaints {
    /// The size on which it was read as moves only.
    pub moves: Option<Size>,
    /// The last line of a header that was skipped.
    pub header_end: Option<usize>,
    pub(super) errors: Vec<ScriptError>,
    pub(super) unnamed_errors: usize,
    pub(super) suspect: Option<Suspect>,
    pub(super) likely_size: Option<Size>,
    pub(super) ambiguity: Option<(Ambiguity, Resolution)>,
}

/// What became of an ambiguous script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// It was not played.
    Refused,
    /// It was played as a session.
    Assumed,
    /// It was played as its snapshot shows: as moves only on this size, or else as a session.
    BySnapshot(Option<Size>),
}

/// Whose controls the advice names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    CommandLine,
    Page,
}

/// A clause about a line of the script.
pub type Message = (usize, String);

impl From<ScriptError> for Complaints {
    fn from(error: ScriptError) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }
}

impl Complaints {
    pub(super) fn add(&mut self, error: ScriptError) {
        if self.errors.len() < MOST_ERRORS { self.errors.push(error) } else { self.unnamed_errors += 1 }
    }

    pub fn is_faulty(&self) -> bool {
        !self.errors.is_empty() || matches!(self.ambiguity, Some((_, Resolution::Refused)))
    }

    /// Whether all that is wrong is that it stops too soon.
    pub fn is_only_unfinished(&self) -> bool {
        let stops = |error: &ScriptError| matches!(error.problem, Problem::Unfinished(_) | Problem::GameUnfinished(_));
        !self.errors.is_empty() && self.errors.iter().all(stops) && self.suspect.is_none()
    }

    /// The sizes on which moves only may be the better reading.
    pub fn offers(&self) -> Vec<Size> {
        let clean = self.ambiguity.iter().flat_map(|(ambiguity, _)| &ambiguity.moves).map(|games| games.size);
        clean.chain(self.likely_size).collect()
    }

    /// Gives a message for each faulty line. Remarks on the whole script follow the last one.
    pub fn errors(&self, interface: Interface) -> Vec<Message> {
        if let Some((ambiguity, resolution @ Resolution::Refused)) = &self.ambiguity {
            return vec![both_readings(ambiguity, *resolution, interface)];
        }
        let mut messages: Vec<_> = self.errors.iter().map(|error| (error.line, error.problem.to_string())).collect();
        if let Some((_, last)) = messages.last_mut() {
            if let Some((_, suspect)) = self.suspect() {
                last.push_str(&format!("; {suspect}"));
            }
            if let Some(size) = self.likely_size {
                last.push_str(&format!("; it looks like moves only: {}", ask_for_moves(size, interface)));
            }
            if self.unnamed_errors > 0 {
                last.push_str(&format!("; {} not listed", count(self.unnamed_errors, "more faulty line")));
            }
        }
        messages
    }

    /// The note that the script was played although it is ambiguous.
    pub fn ambiguity(&self, interface: Interface) -> Option<Message> {
        if self.is_faulty() {
            return None;
        }
        let (ambiguity, resolution) = self.ambiguity.as_ref()?;
        Some(both_readings(ambiguity, *resolution, interface))
    }

    /// All that is worth saying and is no error.
    pub fn notes(&self, interface: Interface) -> Vec<Message> {
        let mut notes = Vec::new();
        if let Some(line) = self.header_end {
            notes.push((line, "skipped the header above the moves".to_owned()));
        }
        // A faulty script's suspect is told with its errors.
        if !self.is_faulty() {
            notes.extend(self.suspect());
        }
        notes.extend(self.ambiguity(interface));
        notes
    }

    fn suspect(&self) -> Option<Message> {
        Some(match self.suspect.as_ref()? {
            // A yes or a no that comes too soon is not at fault itself: the refused number before it is.
            Suspect::Word { text, after: Some(number), .. } if self.is_faulty() && is_yes_or_no(text) => {
                let why = match number.why {
                    None => "is no size on offer",
                    Some(Illegal::Taken) => "is a box that is taken",
                    Some(_) => "is off the board",
                };
                refusal(number.line, &number.text, why)
            }
            Suspect::Word { line, text, .. } => refusal(*line, text, "is no number"),
            Suspect::Size { line, size } => {
                (*line, format!("{}, which line {line} asks for", Problem::NotOffered(*size)))
            }
        })
    }
}

fn refusal(line: usize, answer: &[u8], why: &str) -> Message {
    (line, format!("the game refuses {} on line {line}, which {why}", quoted(answer)))
}

fn both_readings(ambiguity: &Ambiguity, resolution: Resolution, interface: Interface) -> Message {
    let Ambiguity { session, moves, line, ends_session } = ambiguity;
    let as_moves = moves.iter().map(games).collect::<Vec<_>>().join(", or ");
    let (taken, size) = match resolution {
        Resolution::Refused => ("It was not played", None),
        Resolution::Assumed => ("It was played as a session", None),
        Resolution::BySnapshot(None) => ("Its snapshot shows that it is a session", None),
        Resolution::BySnapshot(size) => ("Its snapshot shows that it is moves only", size),
    };
    let text = format!(
        "the file is ambiguous. As a session, which starts with the board size, it is {}. As moves only it is \
         {as_moves}. {taken}. For a session, {} \"n\". For moves only, {}",
        games(session),
        if *ends_session { "change the last answer to" } else { "add the last answer" },
        ask_for_moves(size.unwrap_or(moves[0].size), interface),
    );
    (*line, text)
}

fn games(&Games { size, count, last }: &Games) -> String {
    let board = format!("{0}x{0}", size.side());
    if count > 1 {
        return format!("{count} games on {board}");
    }
    match last {
        Outcome::Win(player) => format!("a game on {board} that player {} wins", player.number()),
        Outcome::Tie => format!("a game on {board} that ends in a tie"),
    }
}

fn ask_for_moves(size: Size, interface: Interface) -> String {
    let side = size.side();
    match interface {
        Interface::CommandLine => format!("give `--moves {side}`, or start the file with `# ttt: moves --size {side}`"),
        Interface::Page => format!("choose {side}×{side} under “Read as”"),
    }
}
