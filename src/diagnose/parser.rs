//! Reads one program's replies: the board that it draws, and what its messages mean.

use std::borrow::Cow;

use super::blocks::{blocks, grid};
use super::layout::Layout;
use super::wording::{Asks, Text, Wording};
use super::words::{Word, words};
use crate::dialogue::Engine;
use crate::game::{Player, Size};
use crate::suite::Step;
use crate::text::{Legacy, decode, without_escapes};

/// Only this much of a reply is read; more is a flood.
const MOST_BYTES: usize = 16 << 10;

/// A result with one of these may name the loser. Nothing else rests on the meaning of a word.
const LOSES: [&str; 7] = ["lose", "lost", "loss", "defeat", "beaten", "输了", "负"];

/// A one-game session that a program was given, and its replies.
pub struct Sample<'a> {
    pub steps: &'a [Step],
    pub replies: Vec<&'a [u8]>,
}

/// What a program draws on one size.
#[derive(Default)]
pub enum Drawing {
    /// No game starts.
    #[default]
    Nothing,
    Boxes(Layout),
    /// The board of this other size.
    OtherSize(Size),
    /// The same board, whatever is played.
    Unchanging,
    Unreadable,
}

pub struct ReplyParser {
    drawings: [Drawing; 4],
    pub(super) wording: Wording,
}

/// What a reply shows and says.
pub struct Reply {
    pub has_grid: bool,
    /// The boxes that each player is shown to hold.
    pub held: Option<[u64; 2]>,
    pub asks: Asks,
    pub mover: Option<Player>,
    /// Whether it holds a line that an ordinary screen does not.
    pub has_news: bool,
    pub refuses: bool,
    pub says_win: bool,
    pub says_tie: bool,
    /// The one player whom a win's message makes the winner.
    pub winner: Option<Player>,
}

impl Reply {
    pub fn ends_game(&self) -> bool {
        self.says_win || self.says_tie || self.asks == Asks::Again
    }
}

fn plain(reply: &[u8]) -> Cow<'_, [u8]> {
    let reply = &reply[..reply.len().min(MOST_BYTES)];
    if reply.contains(&0x1b) { without_escapes(reply).into() } else { reply.into() }
}

fn text(reply: &[u8]) -> Text {
    Text::of(&plain(reply))
}

impl ReplyParser {
    /// `squares` are games of `probes::square`. `others` hold refusals, wins and ties.
    pub fn learn(engine: &Engine, squares: &[(Size, Sample)], others: &[Sample]) -> Self {
        let drawings = drawings(squares);
        let redraws = squares.iter().any(|(_, game)| game.replies.get(2).is_some_and(|reply| board(reply).is_some()));
        // A reply belongs to a game in progress if the program then takes more answers than one to play again.
        let screens = |(size, game): &(Size, Sample)| -> Vec<Text> {
            let went_on = game.replies.iter().take(game.replies.len().saturating_sub(2)).enumerate().skip(1).take(5);
            let is_played = !matches!(drawings[size.index()], Drawing::Nothing);
            let drawn = went_on.take_while(|&(at, reply)| is_played && (at == 1 || !redraws || board(reply).is_some()));
            drawn.map(|(_, reply)| text(reply)).collect()
        };
        let screens: Vec<_> = squares.iter().map(screens).collect();
        let own_marks = drawings.iter().find_map(|drawing| match drawing {
            Drawing::Boxes(layout) => layout.marks()[0].zip(layout.marks()[1]).map(<[char; 2]>::from),
            _ => None,
        });
        let marks = own_marks.unwrap_or([0, 1].map(|player| engine.coursework().game.marks[player]));
        let mut wording = Wording::new(engine, marks, screens.iter().find_map(|screens| screens.get(1..5)));
        screens.iter().flatten().for_each(|screen| wording.learn_screen(screen));
        squares
            .iter()
            .flat_map(|(_, game)| game.replies.first())
            .for_each(|opening| wording.learn_prompt(Asks::Size, &text(opening)));

        let mut parser = Self { drawings, wording };
        let reached = |parser: &Self, wanted: fn(&Step) -> bool| -> Vec<(Step, Text)> {
            let reach = |game: &Sample| {
                let at = game.steps.iter().position(wanted)?;
                let is_on_course = |(&step, reply): (&Step, &&[u8])| {
                    let reply = parser.parse(reply, step);
                    let held = step.board().map(|board| Player::BOTH.map(|player| board.held(player)));
                    reply.asks == Asks::Move && !reply.refuses && (reply.held.is_none() || reply.held == held)
                };
                let reply = game.replies.get(at)?;
                game.steps[..at]
                    .iter()
                    .zip(&game.replies)
                    .skip(1)
                    .all(is_on_course)
                    .then(|| (game.steps[at], text(reply)))
            };
            others.iter().filter_map(reach).collect()
        };
        for (_, refusal) in reached(&parser, |step| matches!(step, Step::Refused { .. })) {
            parser.wording.learn_refusal(&refusal);
        }
        let result = |(step, text)| if let Step::Over { outcome, .. } = step { Some((outcome, text)) } else { None };
        let results: Vec<_> =
            reached(&parser, |step| matches!(step, Step::Over { .. })).into_iter().filter_map(result).collect();
        parser.wording.learn_results(&results);
        parser
    }

    pub(super) fn drawing(&self, size: Size) -> &Drawing {
        &self.drawings[size.index()]
    }

    /// Whether a game starts on some size.
    pub fn draws(&self) -> bool {
        self.drawings.iter().any(|drawing| !matches!(drawing, Drawing::Nothing))
    }

    /// Whether it draws boards, but none that can be read box by box.
    pub fn is_unreadable(&self) -> bool {
        self.draws() && self.drawings.iter().all(|drawing| matches!(drawing, Drawing::Nothing | Drawing::Unreadable))
    }

    pub fn reads_boxes(&self) -> bool {
        self.drawings.iter().any(|drawing| matches!(drawing, Drawing::Boxes(_)))
    }

    pub fn never_marks(&self) -> bool {
        self.drawings.iter().all(|drawing| matches!(drawing, Drawing::Nothing | Drawing::Unchanging))
    }

    pub fn results_are_alike(&self) -> bool {
        self.wording.results_are_alike
    }

    pub fn asks_for_move(&self, reply: &[u8]) -> bool {
        self.wording.asks(&text(reply)) == Asks::Move
    }

    pub(super) fn parse(&self, reply: &[u8], step: Step) -> Reply {
        let (wording, reply) = (&self.wording, plain(reply));
        let blocks = blocks(&reply);
        let held = step.board().and_then(|board| match self.drawing(board.size()) {
            Drawing::Boxes(layout) => {
                let drawn: Vec<_> = blocks.iter().map(|block| &reply[block.clone()]).collect();
                // The next game's screen may follow a result.
                layout.read(&drawn, !matches!(step, Step::Over { .. }), &board)
            }
            _ => None,
        });
        let text = Text::new(&reply, &blocks);
        let shapes = wording.shapes(&text);
        let wins =
            || text.lines.iter().zip(&shapes).filter(|(_, shape)| wording.wins.contains(shape)).map(|(line, _)| line);
        let is_named = |player: &Player| wins().flatten().any(|word| wording.names[*player as usize].contains(word));
        let may_name_loser = || LOSES.iter().any(|word| decode(&reply, Legacy::Gbk).to_lowercase().contains(word));
        Reply {
            has_grid: !blocks.is_empty(),
            held,
            asks: wording.asks(&text),
            mover: wording.mover(&text, &shapes),
            has_news: shapes.iter().any(|shape| wording.is_news(shape)),
            refuses: shapes.iter().any(|shape| wording.refusals.contains(shape)),
            says_win: wins().next().is_some(),
            says_tie: shapes.iter().any(|shape| wording.ties.contains(shape)),
            winner: match Player::BOTH.iter().filter(|player| is_named(player)).collect::<Vec<_>>()[..] {
                [&only] if !may_name_loser() => Some(only),
                _ => None,
            },
        }
    }

    /// Whether a reply gives these scores: player 1's first, or else player 2's after that player's name.
    pub(super) fn gives_score(&self, reply: &[u8], scores: [u64; 2]) -> bool {
        let reply = plain(reply);
        let under_board = blocks(&reply).last().map_or(0, |block| block.end);
        let all: Vec<_> = super::blocks::lines(&reply[under_board..]).flat_map(words).collect();
        let [one, two] = scores.map(Word::Number);
        let last_named = |before: &[Word]| {
            before.iter().rev().find_map(|word| self.wording.names.iter().position(|names| names.contains(word)))
        };
        (0..all.len()).any(|at| {
            let (before, after) = (&all[..at], &all[at + 1..]);
            all[at] == one && after.contains(&two)
                || all[at] == two && after.contains(&one) && last_named(before) == Some(1)
        })
    }
}

fn board(reply: &[u8]) -> Option<Vec<u8>> {
    let reply = plain(reply);
    grid(&reply).map(|grid| reply[grid].to_vec())
}

fn drawings(squares: &[(Size, Sample)]) -> [Drawing; 4] {
    let boards = |game: &Sample| -> Vec<_> { game.replies.iter().skip(1).take(5).map(|reply| board(reply)).collect() };
    let redraws = squares.iter().any(|(_, game)| boards(game).iter().flatten().count() > 1);
    let layout = |(size, game): &(Size, Sample)| Layout::learn(game.replies.get(2..)?, *size);
    let mut drawings: [Drawing; 4] = Default::default();
    for square @ (size, game) in squares {
        let own = boards(game);
        let is_same = |other: &&(Size, Sample)| {
            own.iter().zip(boards(&other.1)).take(2).any(|(own, other)| own.is_some() && *own == other)
                && layout(other).is_some()
        };
        let drawn = |reply: &&[u8]| -> Vec<Vec<u8>> {
            let reply = plain(reply);
            blocks(&reply).into_iter().map(|block| reply[block].to_vec()).collect()
        };
        let later: Vec<_> = game.replies.iter().skip(2).take(4).map(drawn).collect();
        drawings[size.index()] = match layout(square) {
            Some(layout) => Drawing::Boxes(layout),
            None if own.iter().take(2).all(Option::is_none) => Drawing::Nothing,
            None if let Some((other, _)) = squares.iter().find(is_same) => Drawing::OtherSize(*other),
            None if later.len() == 4
                && later.iter().all(|screen| *screen == later[0] && screen.is_empty() != redraws) =>
            {
                Drawing::Unchanging
            }
            None => Drawing::Unreadable,
        };
    }
    drawings
}
