//! What a program draws on each size.

use std::borrow::Cow;
use std::ops::Range;

use super::blocks::{grid, lines};
use super::layout::Layout;
use super::progress::progress;
use super::words::{Word, words};
use crate::base::text::without_escapes;
use crate::coursework::suite::{Step, probes};
use crate::game::Size;

/// Only this much of a reply is read; more is a flood.
const MOST_BYTES: usize = 16 << 10;

/// These are indices of a [`Sample`]'s steps and replies. The opening has index 0.
pub const EMPTY_BOARD: usize = 1;
pub const FIRST_MOVE: usize = 2;
const SECOND_MOVE: usize = 3;
pub const FIFTH_MOVE: usize = 6;

/// A one-game session that a program was given, and its replies.
pub struct Sample<'a> {
    pub steps: &'a [Step],
    pub replies: Vec<&'a [u8]>,
}

pub enum Drawing {
    /// No game starts.
    Nothing,
    /// The board can be read box by box.
    Boxes(Layout),
    /// The program draws the board of this other size.
    OtherSize(Size),
    /// The board stays the same, whatever is played.
    Unchanging,
    Unreadable,
}

/// The part of a reply that is read, without its escape sequences.
pub fn readable_part(reply: &[u8]) -> Cow<'_, [u8]> {
    let reply = &reply[..reply.len().min(MOST_BYTES)];
    if reply.contains(&0x1b) { without_escapes(reply).into() } else { reply.into() }
}

pub fn game_starting_on<'a>(games: &'a [Sample<'a>], size: Size, first_box: u8) -> Option<&'a Sample<'a>> {
    games.iter().find(|game| match game.steps.get(FIRST_MOVE) {
        Some(&Step::Turn { board, at }) => board.size() == size && at == first_box,
        _ => false,
    })
}

/// `games` must include those of `probes::openings`.
pub fn layout(games: &[Sample], size: Size) -> Option<Layout> {
    let reply = |first_box, at: usize| game_starting_on(games, size, first_box)?.replies.get(at).copied();
    let [on_box_1, on_right, on_below] = probes::first_boxes(size).map(|first_box| reply(first_box, FIRST_MOVE));
    Layout::learn([on_box_1?, on_right?, on_below?], reply(1, SECOND_MOVE).unwrap_or_default(), size)
}

impl Drawing {
    /// What the program draws on each size, in the order of [`Size::ALL`].
    pub fn learn(games: &[Sample]) -> [Self; 4] {
        let layouts = Size::ALL.map(|size| layout(games, size));
        let evidence = Evidence { games, layouts: &layouts };
        let redraws = Size::ALL.into_iter().any(|size| evidence.boards(size, size).iter().flatten().count() > 1);
        let mut drawings = Size::ALL.map(|_| Self::Nothing);
        for size in Size::ALL {
            if layouts[size.index()].is_none() {
                drawings[size.index()] = evidence.drawing_without_layout(size, redraws);
            }
        }
        for (drawing, layout) in drawings.iter_mut().zip(layouts) {
            if let Some(layout) = layout {
                *drawing = Self::Boxes(layout);
            }
        }
        drawings
    }

    pub fn layout(&self) -> Option<&Layout> {
        match self {
            Self::Boxes(layout) => Some(layout),
            _ => None,
        }
    }
}

/// Where a reply has its board, frame included. Unless a layout finds it, that is the largest block without words.
pub fn framed_board(layout: Option<&Layout>, reply: &[u8]) -> Option<Range<usize>> {
    match layout.and_then(|layout| layout.last_board(reply)) {
        Some(drawn) => Some(drawn.with_frame(reply)),
        None => grid(reply),
    }
}

/// What there is to go by for a size whose boxes were not found.
struct Evidence<'a> {
    games: &'a [Sample<'a>],
    layouts: &'a [Option<Layout>; 4],
}

impl Evidence<'_> {
    /// `redraws` tells whether the program, on any size, draws a board more than once in a game.
    fn drawing_without_layout(&self, size: Size, redraws: bool) -> Drawing {
        if let Some(other) = Size::ALL.into_iter().find(|&other| other != size && self.draws_board_of(size, other)) {
            return Drawing::OtherSize(other);
        }
        if progress(self.screens(size)) > 1 {
            return Drawing::Unreadable;
        }
        let boards = self.boards(size, size);
        if boards.iter().take(2).all(Option::is_none) {
            return Drawing::Nothing;
        }
        if let Some(after_moves) = boards.get(1..5)
            && after_moves.iter().all(|board| *board == after_moves[0] && board.is_some() == redraws)
        {
            return Drawing::Unchanging;
        }
        Drawing::Unreadable
    }

    /// Whether the program draws the board of `other` when it is asked for `size`. Where several sizes get one and the
    /// same board, that board belongs to the size whose boxes can be read or counted on it.
    fn draws_board_of(&self, size: Size, other: Size) -> bool {
        let belongs_to_other =
            |board: &[u8]| self.layouts[other.index()].is_some() || count_numbers(board) == usize::from(other.boxes());
        let mut pairs = self.boards(size, other).into_iter().zip(self.boards(other, other)).take(2);
        pairs.any(|(on_size, on_other)| on_size == on_other && on_size.as_deref().is_some_and(belongs_to_other))
    }

    /// The replies of one game on this size: the empty board, and up to four moves.
    fn screens(&self, size: Size) -> &[&[u8]] {
        let Some(game) = game_starting_on(self.games, size, 1) else { return &[] };
        game.replies.get(EMPTY_BOARD..game.replies.len().min(FIFTH_MOVE)).unwrap_or_default()
    }

    /// The text of the board on each screen of `size`, as the layout of the size `read_as` finds it.
    fn boards(&self, size: Size, read_as: Size) -> Vec<Option<Vec<u8>>> {
        let layout = self.layouts[read_as.index()].as_ref();
        let board_text = |reply: &&[u8]| {
            let reply = readable_part(reply);
            framed_board(layout, &reply).map(|board| reply[board].to_vec())
        };
        self.screens(size).iter().map(board_text).collect()
    }
}

fn count_numbers(text: &[u8]) -> usize {
    lines(text).flat_map(words).filter(|word| matches!(word, Word::Number(_))).count()
}
