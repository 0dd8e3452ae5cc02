//! Reads one program's replies: the board that it draws, and what its messages mean.

use std::borrow::Cow;
use std::ops::Range;

use super::blocks::{blocks, lines};
use super::drawing::{
    Drawing, EMPTY_BOARD, FIFTH_MOVE, FIRST_MOVE, Sample, framed_board, game_starting_on, readable_part,
};
use super::layout::Layout;
use super::wording::{Asks, Text, Wording};
use super::words::{Word, Words, words};
use crate::base::text::{Legacy, decode};
use crate::coursework::suite::{Step, probes};
use crate::game::dialogue::{Engine, Event};
use crate::game::{Board, Player, Rules, Size};

/// A result with one of these may name the loser. Nothing else rests on the meaning of a word.
const LOSES: [&str; 7] = ["lose", "lost", "loss", "defeat", "beaten", "输了", "负"];

pub struct ReplyParser {
    /// What the program draws on each size.
    drawings: [Drawing; 4],
    /// How the engine draws each size.
    standard_layouts: [Option<Layout>; 4],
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
    /// The player whose turn it says that it is.
    pub mover: Option<Player>,
    /// Whether it holds a line that an ordinary screen does not.
    pub has_news: bool,
    pub refuses: bool,
    pub says_win: bool,
    pub says_tie: bool,
    /// Whether it has a new message that names no winner, in a program whose message for a tie was never seen.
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

/// A board in a reply that was read box by box.
struct ReadBoard {
    rows: Range<usize>,
    held: [u64; 2],
}

impl ReplyParser {
    /// `games` are those of `probes::openings`, and wins and ties. Each kind of message is learnt as what the kinds
    /// before it do not explain, so the order of the steps matters.
    pub fn learn(engine: &Engine, games: &[Sample]) -> Self {
        let drawings = Drawing::learn(games);
        let drawn_marks = drawings.iter().filter_map(Drawing::layout).find_map(|layout| {
            let [first, second] = layout.marks();
            Some([first?, second?])
        });
        let marks = drawn_marks.unwrap_or([0, 1].map(|player| engine.coursework().game.marks[player]));
        let standard_layouts = Size::ALL.map(|size| standard_layout(engine, size));
        let mut parser = Self { drawings, standard_layouts, marks, wording: Wording::default() };
        parser.learn_screens(engine, games);
        parser.learn_size_prompt(games);
        parser.learn_refusals(games);
        parser.learn_results(games);
        parser
    }

    fn learn_screens(&mut self, engine: &Engine, games: &[Sample]) {
        let game_from_box_1 = |size| game_starting_on(games, size, 1);
        let redraws = Size::ALL.into_iter().filter_map(game_from_box_1).any(|game| self.has_board(game, FIRST_MOVE));
        let mut by_game = Vec::new();
        for size in Size::ALL {
            if let Some(game) = game_from_box_1(size)
                && !matches!(self.drawing(size), Drawing::Nothing)
            {
                by_game.push(self.screens_in_play(game, redraws));
            }
        }
        // The screens after moves 1 to 4 are two for each player. What alternates in them is how it names the players.
        let four_turns = by_game.iter().find_map(|screens| screens.get(1..5));
        self.wording = Wording::new(engine, [0, 1].map(|player| self.spelling(player)), four_turns);
        for screen in by_game.iter().flatten() {
            self.wording.learn_screen(screen);
        }
    }

    /// The first replies of a game, from the empty board on, for as long as the game is surely in progress. In a
    /// program that `redraws` its board after a move, a reply without one is something else.
    fn screens_in_play(&self, game: &Sample, redraws: bool) -> Vec<Text> {
        // The last two replies may be a result and the goodbye, however early they come.
        let end = game.replies.len().saturating_sub(2).min(FIFTH_MOVE);
        let in_play = (EMPTY_BOARD..end).take_while(|&at| at == EMPTY_BOARD || !redraws || self.has_board(game, at));
        in_play.map(|at| self.text(game.replies[at], game.steps[at])).collect()
    }

    fn has_board(&self, game: &Sample, at: usize) -> bool {
        game.replies.get(at).is_some_and(|reply| self.board(&readable_part(reply), game.steps[at]).is_some())
    }

    fn learn_size_prompt(&mut self, games: &[Sample]) {
        for size in Size::ALL {
            if let Some(game) = game_starting_on(games, size, 1)
                && let Some(opening) = game.replies.first()
            {
                let text = self.text(opening, Step::Opening);
                self.wording.learn_prompt(Asks::Size, &text);
            }
        }
    }

    fn learn_refusals(&mut self, games: &[Sample]) {
        // All are gathered before any is learnt, so that no game is read in the light of another's refusal.
        let mut refusals = Vec::new();
        for game in games {
            if let Some(at) = game.steps.iter().position(|step| matches!(step, Step::Refused { .. }))
                && self.stays_on_course_until(game, at)
            {
                refusals.push(self.text(game.replies[at], game.steps[at]));
            }
        }
        for refusal in &refusals {
            self.wording.learn_refusal(refusal);
        }
    }

    fn learn_results(&mut self, games: &[Sample]) {
        let mut results = Vec::new();
        for game in games {
            if let Some(at) = game.steps.iter().position(|step| matches!(step, Step::Over { .. }))
                && let Step::Over { outcome, .. } = game.steps[at]
                && self.stays_on_course_until(game, at)
            {
                results.push((outcome, self.text(game.replies[at], game.steps[at])));
            }
        }
        self.wording.learn_results(&results);
    }

    /// Whether the program replied to step `at`, and seems to have taken every move before it. Only then does that
    /// reply mean what the step does.
    fn stays_on_course_until(&self, game: &Sample, at: usize) -> bool {
        let is_on_course = |earlier: usize| {
            let step = game.steps[earlier];
            let reply = self.parse(game.replies[earlier], step);
            let held = step.board().map(|board| board.held_by_each());
            reply.asks == Asks::Move && !reply.refuses && (reply.held.is_none() || reply.held == held)
        };
        at < game.replies.len() && (EMPTY_BOARD..at).all(is_on_course)
    }

    pub(super) fn drawing(&self, size: Size) -> &Drawing {
        &self.drawings[size.index()]
    }

    /// Whether the program draws a board on at least one size.
    pub fn draws_a_board(&self) -> bool {
        self.drawings.iter().any(|drawing| !matches!(drawing, Drawing::Nothing))
    }

    /// Whether the program draws boards, but none that can be read box by box.
    pub fn is_unreadable(&self) -> bool {
        self.draws_a_board()
            && self.drawings.iter().all(|drawing| matches!(drawing, Drawing::Nothing | Drawing::Unreadable))
    }

    pub fn reads_boxes(&self) -> bool {
        self.drawings.iter().any(|drawing| matches!(drawing, Drawing::Boxes(_)))
    }

    /// Whether both players get the same mark.
    pub(super) fn has_one_mark(&self) -> bool {
        self.marks[0] == self.marks[1]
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
        let layout = step.board().and_then(|board| self.drawing(board.size()).layout());
        framed_board(layout, reply)
    }

    /// Where the engine's reply to a step has its board.
    pub fn standard_board(&self, reply: &[u8], step: Step) -> Option<Range<usize>> {
        let layout = step.board().and_then(|board| self.standard_layouts[board.size().index()].as_ref());
        framed_board(layout, reply)
    }

    /// Whether a reply has a board that can be read box by box.
    pub fn shows_boxes(&self, reply: &[u8], step: Step) -> bool {
        self.read_board(&readable_part(reply), step).is_some()
    }

    fn read_board(&self, reply: &[u8], step: Step) -> Option<ReadBoard> {
        let board = step.board()?;
        let layout = self.drawing(board.size()).layout()?;
        let drawn = match step {
            // The next game's screen may follow a result.
            Step::Over { .. } => layout.first_board(reply)?,
            _ => layout.last_board(reply)?,
        };
        let held = layout.held(&drawn, &board);
        Some(ReadBoard { rows: drawn.rows, held })
    }

    fn text(&self, reply: &[u8], step: Step) -> Text {
        let reply = readable_part(reply);
        let board = self.read_board(&reply, step);
        Text::new(&self.with_marks_spelled(&reply), &pictures(&reply, board.as_ref()))
    }

    /// A mark such as `#` is read as a letter, so that it can name a player.
    fn spelling(&self, player: usize) -> char {
        if self.marks[player].is_ascii_punctuation() { ['O', 'X'][player] } else { self.marks[player] }
    }

    /// The reply with its marks as [`Self::spelling`] has them: "# wins" becomes "O wins", but "####" stays.
    fn with_marks_spelled<'a>(&self, reply: &'a [u8]) -> Cow<'a, [u8]> {
        let mut text = Cow::from(reply);
        for (player, mark) in self.marks.into_iter().enumerate() {
            if !mark.is_ascii_punctuation() {
                continue;
            }
            let mark = mark as u8;
            for at in memchr::memchr_iter(mark, reply) {
                let stands_alone = reply[..at].last() != Some(&mark) && reply.get(at + 1) != Some(&mark);
                if stands_alone {
                    text.to_mut()[at] = self.spelling(player) as u8;
                }
            }
        }
        text
    }

    pub(super) fn parse(&self, reply: &[u8], step: Step) -> Reply {
        let wording = &self.wording;
        let reply = readable_part(reply);
        let board = self.read_board(&reply, step);
        let pictures = pictures(&reply, board.as_ref());
        let text = Text::new(&self.with_marks_spelled(&reply), &pictures);
        // A shape is a line without its numbers and names, so "Player 1 wins" and "Player 2 wins" have the same.
        let shapes = wording.shapes(&text);
        let lines_and_shapes = text.lines.iter().zip(&shapes);
        let win_lines: Vec<_> =
            lines_and_shapes.filter(|(_, shape)| wording.wins.contains(shape)).map(|(line, _)| line).collect();
        Reply {
            has_grid: !pictures.is_empty(),
            held: board.as_ref().map(|board| board.held),
            rows: board.map_or_else(Vec::new, |board| reply[board.rows].to_vec()),
            asks: wording.asks(&text),
            mover: wording.mover(&text, &shapes),
            has_news: shapes.iter().any(|shape| wording.is_news(shape)),
            refuses: shapes.iter().any(|shape| wording.refusals.contains(shape)),
            says_win: !win_lines.is_empty(),
            says_tie: shapes.iter().any(|shape| wording.ties.contains(shape)),
            may_say_tie: wording.is_unlearnt_tie(&text),
            is_in_known_words: shapes.iter().all(|shape| !wording.is_guessed_result(shape)),
            winner: self.winner(&reply, &win_lines),
        }
    }

    /// The only player whom the lines of a win name, unless the reply may be naming the loser.
    fn winner(&self, reply: &[u8], win_lines: &[&Words]) -> Option<Player> {
        let is_named = |player: Player| {
            let names = &self.wording.names[player as usize];
            win_lines.iter().any(|line| line.iter().any(|word| names.contains(word)))
        };
        let named = match (is_named(Player::One), is_named(Player::Two)) {
            (true, false) => Player::One,
            (false, true) => Player::Two,
            _ => return None,
        };
        let text = decode(reply, Legacy::Gbk).to_lowercase();
        if LOSES.iter().any(|word| text.contains(word)) { None } else { Some(named) }
    }

    /// Whether a reply gives these scores under its board. Player 1's must come first, unless player 2's follows that
    /// player's name on its line, as in "X has 2, O has 1".
    pub(super) fn gives_score(&self, reply: &[u8], step: Step, scores: [u64; 2]) -> bool {
        let reply = readable_part(reply);
        let board = self.read_board(&reply, step);
        let under_board = pictures(&reply, board.as_ref()).last().map_or(0, |picture| picture.end);
        let by_line: Vec<_> = lines(&reply[under_board..]).map(words).collect();
        let all_words = by_line.concat();
        let [first_score, second_score] = scores.map(Word::Number);
        let mut words_passed = 0;
        for line in &by_line {
            for (index, &word) in line.iter().enumerate() {
                words_passed += 1;
                let later = &all_words[words_passed..];
                if word == first_score && later.contains(&second_score) {
                    return true;
                }
                if word == second_score
                    && later.contains(&first_score)
                    && self.last_named(&line[..index]) == Some(Player::Two)
                {
                    return true;
                }
            }
        }
        false
    }

    fn last_named(&self, words: &[Word]) -> Option<Player> {
        let player_called =
            |word: &Word| Player::BOTH.into_iter().find(|&player| self.wording.names[player as usize].contains(word));
        words.iter().rev().find_map(player_called)
    }
}

/// The stretches of a reply that are no message, in order: each block without words, and the board that was read.
/// A block that overlaps the board is joined to it.
fn pictures(reply: &[u8], board: Option<&ReadBoard>) -> Vec<Range<usize>> {
    let mut pictures = blocks(reply);
    if let Some(ReadBoard { rows, .. }) = board {
        let mut whole = rows.clone();
        for overlapping in pictures.extract_if(.., |block| block.start < rows.end && rows.start < block.end) {
            whole = whole.start.min(overlapping.start)..whole.end.max(overlapping.end);
        }
        pictures.insert(pictures.partition_point(|block| block.start < whole.start), whole);
    }
    pictures
}

fn standard_layout(engine: &Engine, size: Size) -> Option<Layout> {
    let screen = |moves: &[u8]| {
        let board = moves.iter().try_fold(Board::with(Rules::usual(size)), |board, &at| board.play(at));
        engine.text(Event::Screen(board.expect("the boxes are free")))
    };
    let firsts = probes::first_boxes(size).map(|first| screen(&[first]));
    Layout::learn(firsts.each_ref().map(Vec::as_slice), &screen(&[1, 2]), size)
}
