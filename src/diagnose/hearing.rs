//! Understands a program's replies in its own words.
//!
//! A run's first screen shows how the program asks for a move, and what it prints on every screen. Whatever
//! else a later reply holds is news: a complaint, a result or a question.

use super::layout;
use super::line::{Line, Name};
use crate::compare::without_escapes;
use crate::game::{Outcome, Player, Size};

/// Only this much of a reply is read; more is a flood.
const MOST_BYTES: usize = 16 << 10;
/// Each line is held against each line of the first screen, so only the last so many are read.
const MOST_LINES: usize = 30;

const WINS: &[&str] =
    &["wins", "won", "winner", "victory", "victorious", "congratulations", "congrats", "beats", "胜", "赢"];
const LOSSES: &[&str] = &["loses", "lost", "输了"];
const TIES: &[&str] = &[
    "tie",
    "tied",
    "drawn",
    "stalemate",
    "deadlock",
    "nobody",
    "neither",
    "no winner",
    "no one",
    "cat s",
    "平局",
    "平手",
];
const COMPLAINTS: &[&str] = &[
    "invalid",
    "illegal",
    "wrong",
    "error",
    "taken",
    "occupied",
    "already",
    "incorrect",
    "unavailable",
    "sorry",
    "cannot",
    "can t",
    "not",
    "bad",
    "out of",
    "try",
    "retry",
    "oops",
    "无效",
    "错",
    "重新",
];
const AGAIN: &[&str] = &[
    "play again",
    "another game",
    "another round",
    "one more",
    "replay",
    "rematch",
    "continue",
    "y n",
    "game over",
    "再玩",
    "再来",
];

/// What a reply says.
#[derive(Debug, Default)]
pub struct Heard {
    pub asks_move: bool,
    pub asks_size: bool,
    /// Whom the move prompt names.
    pub mover: Option<Player>,
    /// The one player whom the news names, in words that we may not know.
    pub named: Option<Player>,
    pub result: Option<Announced>,
    pub gives_both_results: bool,
    pub asks_again: bool,
    pub complains: bool,
    pub has_news: bool,
    /// How many marks of players 1 and 2 the board shows, if a board is drawn.
    pub marks: Option<[usize; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announced {
    Outcome(Outcome),
    /// "You win!"
    NamelessWin,
}

/// One program's way of speaking, learnt from one run.
#[derive(Default)]
pub struct Voice {
    size_prompt: Line,
    /// The lines of the first screen. The last is the move prompt.
    screen: Vec<Line>,
    /// The line of that screen that says whose turn it is.
    turn_line: Line,
    /// The number by which the program knows the player who moves first, if it is not 1.
    first_number: Option<u8>,
    first_mark: Option<usize>,
    /// The `O`s and `X`s of an empty board, which belong to its frame.
    frame: [usize; 2],
    /// Whether the empty board shows its last box as side², not one less.
    counts_from_one: bool,
}

impl Voice {
    /// `opening` is what the program prints before it reads anything.
    pub fn new(opening: &[u8]) -> Self {
        Self { size_prompt: worded_lines(opening).pop().unwrap_or_default(), ..Self::default() }
    }

    /// Whether the first question is for a player, and so not about the size.
    pub fn opens_with_a_move(&self) -> bool {
        !self.size_prompt.has(&["size", "board", "grid"]) && self.size_prompt.has(&["player", "name"])
    }

    /// Learns from the first screen, and says whether it asks player 2 to start.
    pub fn learn(&mut self, screen: &[u8], size: Size) -> bool {
        self.counts_from_one = layout::labels(&plain(screen)).into_iter().eq(1..=size.boxes());
        self.screen = worded_lines(screen);
        self.frame = layout::marks(&plain(screen)).unwrap_or_default();
        let mut last_lines = self.screen.iter().rev().take(3);
        let named =
            last_lines.clone().take_while(|line| line.names(false).len() < 2).find(|line| line.names(false).len() == 1);
        // A legend may give each player a line of the same shape; the turn's line has no such twin.
        let is_alone = |line: &&Line| self.screen.iter().filter(|other| other.same_shape(line)).count() == 1;
        let found = named.filter(is_alone).or_else(|| last_lines.next().filter(|line| line.names(true).len() == 1));
        self.turn_line = found.cloned().unwrap_or_default();
        match self.turn_line.names(true)[..] {
            [Name::Number(number)] if number != 1 => self.first_number = Some(number),
            [Name::Mark(mark)] => self.first_mark = Some(mark),
            _ => {}
        }
        self.first_number == Some(2)
    }

    /// Whether the program takes `at` for the box that it labels so, on a board that it numbers from 1.
    pub fn plays_from_one(&self, reply: &[u8], at: u8) -> bool {
        self.counts_from_one && {
            let labels = layout::labels(&plain(reply));
            // There is no box 0 to take, so that move is refused.
            labels.contains(&(at + 1)) && !labels.contains(&at) || at == 0 && labels.is_empty()
        }
    }

    pub fn hear(&mut self, reply: &[u8]) -> Heard {
        let lines = worded_lines(reply);
        let last = lines.last().cloned().unwrap_or_default();
        let mut heard = Heard {
            asks_move: self.screen.last().is_some_and(|prompt| last.ends_like(prompt)),
            asks_size: last.ends_like(&self.size_prompt),
            marks: self.marks(reply),
            ..Heard::default()
        };
        heard.asks_size &= !heard.asks_move;
        let mut news = Vec::new();
        for mut line in lines {
            for known in self.screen.last().into_iter().chain([&self.turn_line]) {
                if line.ends_like(known) {
                    let tail = Line(line.0.split_off(line.0.len().saturating_sub(known.0.len())));
                    let names_turn = known.0 == self.turn_line.0;
                    heard.mover = self.only_player(&tail, true).filter(|_| names_turn).or(heard.mover);
                }
            }
            if !line.0.is_empty() && !self.screen.iter().any(|known| known.same_shape(&line)) {
                news.push(line);
            }
        }
        heard.has_news = !news.is_empty();
        let results: Vec<_> =
            news.iter().filter_map(|line| Some((self.result(line, heard.asks_move)?, line))).collect();
        heard.result = results.first().map(|(result, _)| *result);
        // A line with a number, such as "Tied games: 0", counts ties and announces none.
        heard.gives_both_results = results
            .iter()
            .any(|(result, _)| matches!(result, Announced::Outcome(Outcome::Win(_))))
            && results.iter().any(|(result, line)| *result == Announced::Outcome(Outcome::Tie) && !line.has_number());
        heard.complains = heard.result.is_none() && news.iter().any(|line| line.has(COMPLAINTS) && !line.has(&["y n"]));
        heard.asks_again = !heard.complains && !heard.asks_move && news.iter().any(|line| line.has(AGAIN));
        heard.named =
            news.iter().filter(|line| !line.is_score()).find_map(|line| self.only_player(line, !line.has(AGAIN)));
        heard
    }

    fn marks(&mut self, reply: &[u8]) -> Option<[usize; 2]> {
        let found = layout::marks(&plain(reply))?;
        let [noughts, crosses] = [0, 1].map(|mark| found[mark].saturating_sub(self.frame[mark]));
        if noughts + crosses == 1 {
            self.first_mark.get_or_insert(crosses);
        }
        Some(if self.first_mark == Some(1) { [crosses, noughts] } else { [noughts, crosses] })
    }

    fn player(&self, name: Name) -> Player {
        let is_first = match name {
            Name::Number(number) => number == self.first_number.unwrap_or(1),
            Name::Mark(mark) => mark == self.first_mark.unwrap_or(0),
        };
        if is_first { Player::One } else { Player::Two }
    }

    fn only_player(&self, line: &Line, bare_numbers: bool) -> Option<Player> {
        match line.names(bare_numbers)[..] {
            [name] => Some(self.player(name)),
            _ => None,
        }
    }

    fn result(&self, line: &Line, game_goes_on: bool) -> Option<Announced> {
        // "Win" and "draw" are also advice to a player, so they count only when the game stops.
        let says = |sure: &[&str], unsure| line.has(sure) || !game_goes_on && line.has(&[unsure]);
        // The player named last before the verb, as in "Sorry player 2, player 1 won", or else first after it.
        let subject = |sure: &[&str], unsure| {
            let before = Line(line.0[..line.find(sure).or(line.find(&[unsure])).unwrap_or(0)].to_vec());
            let name = before.names(line.names(false).is_empty()).pop().or(line.names(true).first().copied());
            name.map(|name| self.player(name))
        };
        let winner = match () {
            () if line.is_score() => return None,
            () if says(TIES, "draw") => return Some(Announced::Outcome(Outcome::Tie)),
            () if says(WINS, "win") => subject(WINS, "win"),
            () if says(LOSSES, "lose") => subject(LOSSES, "lose").map(Player::other),
            () => return None,
        };
        Some(winner.map_or(Announced::NamelessWin, |winner| Announced::Outcome(Outcome::Win(winner))))
    }
}

/// Whether a last reply gives these two scores, as "2 - 1", as "Player 1: 2, Player 2: 1" or among other numbers.
pub fn gives_score(reply: &[u8], [one, two]: [u64; 2]) -> bool {
    let line_numbers =
        |line: &[u8]| Line::new(line).0.into_iter().filter_map(|word| word.parse().ok()).collect::<Vec<u64>>();
    let numbers: Vec<_> = layout::lines(&plain(reply)).flat_map(line_numbers).collect();
    match numbers[..] {
        [a, b] | [1, a, 2, b] | [1, a, b, 2] if [a, b] == [one, two] => true,
        [_, _] | [1, _, 2, _] => false,
        // "Player 2 leads 1 to 0" puts them in the other order.
        _ => (0..numbers.len())
            .any(|at| numbers[at] == one && (numbers[..at].contains(&two) || numbers[at + 1..].contains(&two))),
    }
}

fn plain(reply: &[u8]) -> Vec<u8> {
    without_escapes(&reply[..reply.len().min(MOST_BYTES)])
}

fn worded_lines(reply: &[u8]) -> Vec<Line> {
    let text = plain(reply);
    let mut lines: Vec<_> =
        layout::lines(&text).rev().filter(|line| layout::is_worded(line)).take(MOST_LINES).map(Line::new).collect();
    lines.reverse();
    lines
}
