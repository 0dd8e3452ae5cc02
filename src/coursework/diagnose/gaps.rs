//! Decides whether the blank lines under a board belong to the board or to the message under it.
//!
//! A blank line too many above both the move prompt and the result is one defect, of the board. One too many above the
//! prompt alone is a defect of that prompt.

use super::Part;
use super::parts::{FIRST_MESSAGE, GAP, GRID, Piece};

/// The engine's reply to one step and the program's, cut into the same parts.
pub struct ReplyPair {
    /// The index of the step.
    pub at: usize,
    pub wanted: Vec<Piece>,
    pub seen: Vec<Piece>,
}

impl ReplyPair {
    pub fn has_screen(&self) -> bool {
        self.wanted.len() > GAP
    }

    fn message_under_board(&self) -> Option<Part> {
        self.wanted.get(FIRST_MESSAGE).map(|piece| piece.part)
    }

    /// By how many bytes the program's gap is longer than the engine's.
    fn gap_surplus(&self) -> isize {
        self.seen[GAP].text.len() as isize - self.wanted[GAP].text.len() as isize
    }

    /// Whether the board and the message both differ anyway, so that the gap between them proves nothing.
    fn differs_around_gap(&self) -> bool {
        self.wanted[GRID] != self.seen[GRID] && self.wanted[FIRST_MESSAGE] != self.seen[FIRST_MESSAGE]
    }
}

/// Moves each message's blank lines from the gap into that message. The gap keeps the coursework's footer, and
/// whatever the program's board adds to that or takes from it.
pub fn assign_gaps(pairs: &mut [ReplyPair], footer_length: usize) {
    let known_surplus = surplus_of_board(pairs);
    for pair in pairs.iter_mut().filter(|pair| pair.has_screen()) {
        if known_surplus.is_none() {
            // This run cannot tell whose the blank lines are, and another case will.
            pair.seen[GAP].text.clone_from(&pair.wanted[GAP].text);
        }
        let surplus = known_surplus.unwrap_or(0);
        let mut kept = footer_length.min(pair.wanted[GAP].text.len());
        if surplus == 0 {
            kept = kept.min(pair.seen[GAP].text.len());
        }
        shorten_gap(&mut pair.wanted, kept);
        shorten_gap(&mut pair.seen, kept.saturating_add_signed(surplus));
    }
}

/// By how many bytes the board is to blame for a longer gap. It takes both a move prompt and a result to tell.
fn surplus_of_board(pairs: &[ReplyPair]) -> Option<isize> {
    let prompt = pairs.iter().find(|pair| pair.message_under_board() == Some(Part::MovePrompt))?;
    let results = || pairs.iter().filter(|pair| matches!(pair.message_under_board(), Some(Part::Win | Part::Tie)));
    let result = results().find(|pair| !pair.differs_around_gap()).or_else(|| results().next())?;
    if prompt.differs_around_gap() && !result.differs_around_gap() {
        Some(result.gap_surplus())
    } else if result.gap_surplus() != 0 || result.differs_around_gap() {
        Some(prompt.gap_surplus())
    } else {
        Some(0)
    }
}

/// Gives all of the gap but its first `kept` bytes to the message under it.
fn shorten_gap(pieces: &mut [Piece], kept: usize) {
    let gap = &mut pieces[GAP].text;
    let given = gap.split_off(kept.min(gap.len()));
    pieces[FIRST_MESSAGE].text.splice(0..0, given);
}
