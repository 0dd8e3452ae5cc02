//! Reads one program's replies: the board that it draws, and what its messages mean.

use std::borrow::Cow;
use std::ops::Range;

use super::blocks::{blocks, lines};
use super::drawing::{Drawing, Sample, opening, plain};
use super::layout::{Drawn, Layout};
use super::wording::{Asks, Text, Wording};
use super::words::{Word, words};
use crate::dialogue::{Engine, Event};
use crate::game::{Board, Player, Rules, Size};
use crate::suite::{Step, probes};
use crate::text::{Legacy, decode};

/// A result with one of these may name the loser. Nothing else rests on the meaning of a word.
const LOSES: [&str; 7] = ["lose", "lost", "loss", "defeat", "beaten", "输了", "负"];

pub struct ReplyParser {
    drawings: [Drawing; 4],
    /// What the engine draws.
    standard: [Drawing; 4],
    pub marks: [char; 2],
    pub(super) wording: Wording,
}

/// What a reply shows and says.
pub struct Reply {
    pub has_grid: bool,
    /// The boxes that each player is shown to hold.
    pub held: Option<[u64; 2]>,
    /// The text of those boxes' lines.
    pub rows: Vec<u8>,
    pub asks: Asks,
    pub mover: Option<Player>,
    /// Whether it holds a line that an ordinary screen does not.
    pub has_news: bool,
    pub refuses: bool,
    pub says_win: bool,
    pub says_tie: bool,
    /// Whether it is a tie if it ends the game, in words that no known tie has shown.
    pub may_say_tie: bool,
    /// Whether it gives its result in the coursework's words, whose meaning is certain.
    pub is_in_known_words: bool,
    /// The one player whom a win's message makes the winner.
    pub winner: Option<Player>,
}

impl Reply {
    pub fn ends_game(&self) -> bool {
        self.says_win || self.says_tie || self.asks == Asks::Again
    }
}

impl ReplyParser {
    /// `games` are those of `probes::openings`, and wins and ties.
    pub fn learn(engine: &Engine, games: &[Sample]) -> Self {
        let drawings = Drawing::learn(games);
        let own_marks = drawings.iter().find_map(|drawing| match drawing {
            Drawing::Boxes(layout) => layout.marks()[0].zip(layout.marks()[1]).map(<[char; 2]>::from),
            _ => None,
        });
        let marks = own_marks.unwrap_or([0, 1].map(|player| engine.coursework().game.marks[player]));
        let standard = Size::ALL.map(|size| standard_layout(engine, size).map_or(Drawing::Nothing, Drawing::Boxes));
        let mut parser = Self { drawings, standard, marks, wording: Wording::default() };

        let squares: Vec<_> = Size::ALL.into_iter().filter_map(|size| Some((size, opening(games, size, 1)?))).collect();
        let has_board = |game: &Sample, at: usize| {
            game.replies.get(at).is_some_and(|reply| parser.board(&plain(reply), game.steps[at]).is_some())
        };
        let redraws = squares.iter().any(|(_, game)| has_board(game, 2));
        // A reply belongs to a game in progress if the program then takes more answers than one to play again.
        let screens = |&(size, game): &(Size, &Sample)| -> Vec<Text> {
            let is_played = !matches!(parser.drawing(size), Drawing::Nothing);
            let went_on = 1..game.replies.len().saturating_sub(2).min(6);
            let drawn = went_on.take_while(|&at| is_played && (at == 1 || !redraws || has_board(game, at)));
            drawn.map(|at| parser.text(game.replies[at], game.steps[at])).collect()
        };
        let screens: Vec<_> = squares.iter().map(screens).collect();
        parser.wording = Wording::new(
            engine,
            [0, 1].map(|player| parser.spelling(player)),
            screens.iter().find_map(|screens| screens.get(1..5)),
        );
        screens.iter().flatten().for_each(|screen| parser.wording.learn_screen(screen));
        for opening in squares.iter().flat_map(|(_, game)| game.replies.first()) {
            parser.wording.learn_prompt(Asks::Size, &parser.text(opening, Step::Opening));
        }

        let reached = |parser: &Self, wanted: fn(&Step) -> bool| -> Vec<(Step, Text)> {
            let reach = |game: &Sample| {
                let at = game.steps.iter().position(wanted)?;
                let is_on_course = |(&step, reply): (&Step, &&[u8])| {
                    let reply = parser.parse(reply, step);
                    let held = step.board().map(|board| board.held_by_each());
                    reply.asks == Asks::Move && !reply.refuses && (reply.held.is_none() || reply.held == held)
                };
                let reply = game.replies.get(at)?;
                game.steps[..at]
                    .iter()
                    .zip(&game.replies)
                    .skip(1)
                    .all(is_on_course)
                    .then(|| (game.steps[at], parser.text(reply, game.steps[at])))
            };
            games.iter().filter_map(reach).collect()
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

    pub fn asks_for_move(&self, reply: &[u8], step: Step) -> bool {
        self.wording.asks(&self.text(reply, step)) == Asks::Move
    }

    pub fn starts_a_game(&self, reply: &[u8], step: Step) -> bool {
        matches!(self.wording.asks(&self.text(reply, step)), Asks::Size | Asks::Move)
    }

    /// Where the program's reply to a step has its board.
    pub fn board(&self, reply: &[u8], step: Step) -> Option<Range<usize>> {
        step.board().map_or(&Drawing::Nothing, |board| self.drawing(board.size())).board(reply)
    }

    /// The same for the engine's reply.
    pub fn standard_board(&self, reply: &[u8], step: Step) -> Option<Range<usize>> {
        step.board().map_or(&Drawing::Nothing, |board| &self.standard[board.size().index()]).board(reply)
    }

    /// Whether a reply shows the position of its step.
    pub fn shows(&self, reply: &[u8], step: Step) -> bool {
        self.parse(reply, step).held.zip(step.board()).is_some_and(|(held, board)| held == board.held_by_each())
    }

    fn find(&self, reply: &[u8], step: Step) -> Option<(Drawn, [u64; 2])> {
        let board = step.board()?;
        let Drawing::Boxes(layout) = self.drawing(board.size()) else { return None };
        // The next game's screen may follow a result.
        let drawn = layout.find(reply, !matches!(step, Step::Over { .. }))?;
        let held = layout.held(&drawn, &board);
        Some((drawn, held))
    }

    fn text(&self, reply: &[u8], step: Step) -> Text {
        let reply = plain(reply);
        Text::new(&self.spelled(&reply), &drawings(&reply, self.find(&reply, step).as_ref()))
    }

    /// A mark such as `#` is read as a letter, so that it can name a player.
    fn spelling(&self, player: usize) -> char {
        if self.marks[player].is_ascii_punctuation() { ['O', 'X'][player] } else { self.marks[player] }
    }

    fn spelled<'a>(&self, reply: &'a [u8]) -> Cow<'a, [u8]> {
        let mut text = Cow::from(reply);
        for (player, mark) in self.marks.into_iter().enumerate().filter(|(_, mark)| mark.is_ascii_punctuation()) {
            for at in memchr::memchr_iter(mark as u8, reply) {
                if reply[at.saturating_sub(1)..reply.len().min(at + 2)]
                    .iter()
                    .filter(|&&byte| byte == mark as u8)
                    .count()
                    == 1
                {
                    text.to_mut()[at] = self.spelling(player) as u8;
                }
            }
        }
        text
    }

    pub(super) fn parse(&self, reply: &[u8], step: Step) -> Reply {
        let (wording, reply) = (&self.wording, plain(reply));
        let found = self.find(&reply, step);
        let blocks = drawings(&reply, found.as_ref());
        let text = Text::new(&self.spelled(&reply), &blocks);
        let shapes = wording.shapes(&text);
        let wins =
            || text.lines.iter().zip(&shapes).filter(|(_, shape)| wording.wins.contains(shape)).map(|(line, _)| line);
        let is_named = |player: &Player| wins().flatten().any(|word| wording.names[*player as usize].contains(word));
        let may_name_loser = || LOSES.iter().any(|word| decode(&reply, Legacy::Gbk).to_lowercase().contains(word));
        Reply {
            has_grid: !blocks.is_empty(),
            held: found.as_ref().map(|(_, held)| *held),
            rows: found.map_or_else(Vec::new, |(drawn, _)| reply[drawn.rows].to_vec()),
            asks: wording.asks(&text),
            mover: wording.mover(&text, &shapes),
            has_news: shapes.iter().any(|shape| wording.is_news(shape)),
            refuses: shapes.iter().any(|shape| wording.refusals.contains(shape)),
            says_win: wins().next().is_some(),
            says_tie: shapes.iter().any(|shape| wording.ties.contains(shape)),
            may_say_tie: wording.is_unlearnt_tie(&text),
            is_in_known_words: shapes.iter().all(|shape| !wording.is_guessed_result(shape)),
            winner: match Player::BOTH.iter().filter(|player| is_named(player)).collect::<Vec<_>>()[..] {
                [&only] if !may_name_loser() => Some(only),
                _ => None,
            },
        }
    }

    /// Whether a reply gives these scores: player 1's first, or else player 2's after that player's name on its line.
    pub(super) fn gives_score(&self, reply: &[u8], step: Step, scores: [u64; 2]) -> bool {
        let reply = plain(reply);
        let under_board = drawings(&reply, self.find(&reply, step).as_ref()).last().map_or(0, |block| block.end);
        let by_line: Vec<_> = lines(&reply[under_board..]).map(words).collect();
        let (all, columns) = (by_line.concat(), by_line.iter().flat_map(|line| 0..line.len()));
        let [one, two] = scores.map(Word::Number);
        let last_named = |before: &[Word]| {
            before.iter().rev().find_map(|word| self.wording.names.iter().position(|names| names.contains(word)))
        };
        columns.enumerate().any(|(at, column)| {
            let (before, after) = (&all[at - column..at], &all[at + 1..]);
            all[at] == one && after.contains(&two)
                || all[at] == two && after.contains(&one) && last_named(before) == Some(1)
        })
    }
}

/// What is no message in a reply, in order: the board that was `found`, and any block without words.
fn drawings(reply: &[u8], found: Option<&(Drawn, [u64; 2])>) -> Vec<Range<usize>> {
    let mut all = blocks(reply);
    if let Some((Drawn { rows, .. }, _)) = found {
        let touching = all.extract_if(.., |block| block.start < rows.end && rows.start < block.end);
        let whole = touching.fold(rows.clone(), |whole, block| whole.start.min(block.start)..whole.end.max(block.end));
        all.insert(all.partition_point(|block| block.start < whole.start), whole);
    }
    all
}

fn standard_layout(engine: &Engine, size: Size) -> Option<Layout> {
    let screen = |moves: &[u8]| {
        let board = moves.iter().try_fold(Board::with(Rules::usual(size)), |board, &at| board.play(at));
        engine.text(Event::Screen(board.expect("the boxes are free")))
    };
    let firsts = probes::first_boxes(size).map(|first| screen(&[first]));
    Layout::learn(firsts.each_ref().map(Vec::as_slice), &screen(&[1, 2]), size)
}
