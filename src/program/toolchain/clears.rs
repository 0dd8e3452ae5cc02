//! Finds the escape sequences with which a program clears the screen.

use std::ops::Range;

const ESCAPE: u8 = 0x1b;

/// The sequences that make up a clear.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    Home,
    EraseAll,
    EraseBelow,
    EraseScrollback,
}

/// The piece that the text starts with, and its length.
fn first_piece(text: &[u8]) -> Option<(Piece, usize)> {
    const PIECES: &[(&[u8], Piece)] = &[
        (b"\x1b[H", Piece::Home),
        (b"\x1b[;H", Piece::Home),
        (b"\x1b[1H", Piece::Home),
        (b"\x1b[1;1H", Piece::Home),
        (b"\x1b[0;0H", Piece::Home),
        (b"\x1b[f", Piece::Home),
        (b"\x1b[1;1f", Piece::Home),
        (b"\x1b[0;0f", Piece::Home),
        (b"\x1b[2J", Piece::EraseAll),
        (b"\x1bc", Piece::EraseAll),
        (b"\x1b[J", Piece::EraseBelow),
        (b"\x1b[0J", Piece::EraseBelow),
        (b"\x1b[3J", Piece::EraseScrollback),
    ];
    PIECES.iter().find(|(bytes, _)| text.starts_with(bytes)).map(|&(bytes, piece)| (piece, bytes.len()))
}

/// The range of each clear in the text, in order.
pub fn clears(text: &[u8]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut searched_to = 0;
    while let Some(distance) = memchr::memchr(ESCAPE, &text[searched_to..]) {
        let start = searched_to + distance;
        if let Some(length) = length_of_clear(&text[start..]) {
            found.push(start..start + length);
            searched_to = start + length;
        } else {
            searched_to = start + 1;
        }
    }
    found
}

/// The length of the clear that the text starts with, if it starts with one.
fn length_of_clear(text: &[u8]) -> Option<usize> {
    let mut pieces = Vec::new();
    let mut length = 0;
    while let Some((piece, piece_length)) = first_piece(&text[length..]) {
        // A piece that comes a second time starts the next clear.
        if pieces.contains(&piece) {
            break;
        }
        pieces.push(piece);
        length += piece_length;
    }
    let is_clear = pieces.contains(&Piece::EraseAll) || pieces.starts_with(&[Piece::Home, Piece::EraseBelow]);
    is_clear.then_some(length)
}
