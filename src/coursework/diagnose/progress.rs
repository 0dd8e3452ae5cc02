//! Counts the moves that a program took, from the marks that appear on its screens. It needs no layout of the board.

use super::cells::{Cell, CellLines, NewCell, Place, UNITS, Unit, new_cells};

/// How many moves [`progress`] looks at.
pub const PROBE_MOVES: usize = 5;

/// For how many moves the board gains a mark, out of [`PROBE_MOVES`]. `replies` starts with a game's first screen.
pub fn progress(replies: &[&[u8]]) -> usize {
    UNITS.into_iter().filter_map(|unit| moves_shown(replies, unit)).max().unwrap_or(0)
}

/// The result is `None` if no two replies look alike, so that none seems to hold a board.
fn moves_shown(replies: &[&[u8]], unit: Unit) -> Option<usize> {
    let all: Vec<_> = replies.iter().map(|reply| CellLines::of(reply, unit)).collect();
    let first_board =
        (0..all.len()).find(|&at| all[at + 1..].iter().any(|later| later.with_lines_aligned_to(&all[at]).is_some()))?;
    let screens = aligned(&all[first_board..]);
    let screens: Vec<_> = screens.iter().collect();

    let mut moves = 0;
    let mut marks = Vec::new();
    for at in 1..screens.len() {
        let gained = new_cells(&screens[at..], &screens[..at]);
        if !gained.is_empty() {
            moves += 1;
        }
        marks.extend(gained.into_iter().filter(|new| is_letter(new.cell)));
    }

    if !has_mark(screens[0], &marks) {
        Some(moves)
    } else if first_board == 0 {
        // No move has been made yet, so the program took some other answer for one.
        Some(moves.saturating_sub(1))
    } else {
        // This board follows a move, and rightly shows it.
        Some(moves + 1)
    }
}

/// The first screen, and each later one that can be laid on the last that was kept.
fn aligned(screens: &[CellLines]) -> Vec<CellLines> {
    let mut kept = vec![screens[0].clone()];
    for screen in &screens[1..] {
        if let Some(laid) = screen.with_lines_aligned_to(&kept[kept.len() - 1]) {
            kept.push(laid);
        }
    }
    kept
}

fn is_letter(cell: Cell) -> bool {
    char::from_u32(cell).is_some_and(char::is_alphabetic)
}

/// Whether a screen already shows one of the marks that later screens gain. Only the lines that gain one are searched,
/// from the leftmost mark to the rightmost, since the same letter may stand in a heading or a key.
fn has_mark(screen: &CellLines, later_marks: &[NewCell]) -> bool {
    let indices = || later_marks.iter().map(|mark| mark.place.index);
    let (Some(left), Some(right)) = (indices().min(), indices().max()) else { return false };
    let is_mark = |cell: Cell| later_marks.iter().any(|mark| mark.cell == cell);
    let mut lines = later_marks.iter().map(|mark| mark.place.line);
    lines.any(|line| (left..=right).any(|index| is_mark(screen.cell(Place { line, index }))))
}
