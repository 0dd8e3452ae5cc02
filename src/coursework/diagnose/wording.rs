//! One program's own messages, learnt from games whose course is known.
//!
//! A line is known by its shape, in which numbers and the players' names are blanked. So "Player 1 wins!" and
//! "Player 2 wins!" have one shape. A line is news if no ordinary screen has its shape.

use std::ops::Range;

use super::NAMES;
use super::blocks::lines;
use super::words::{Word, Words, ends_like, masked, words};
use crate::game::dialogue::{Engine, Event, Question};
use crate::game::{Outcome, Player, Size};

/// Each line is held against each known one, so only so many are read.
const MOST_LINES: usize = 40;

/// The words of a reply, outside its pictures.
pub struct Text {
    pub lines: Vec<Words>,
    /// Whether the last line comes after every picture.
    ends_in_prompt: bool,
}

impl Text {
    pub fn new(reply: &[u8], pictures: &[Range<usize>]) -> Self {
        let worded_lines = |text| lines(text).map(words).filter(|line| !line.is_empty());
        let mut all = Vec::new();
        let mut from = 0;
        for picture in pictures {
            all.extend(worded_lines(&reply[from..picture.start]));
            from = picture.end;
        }
        let above_last_picture = all.len();
        all.extend(worded_lines(&reply[from..]));
        let ends_in_prompt = all.len() > above_last_picture;
        Self { lines: all.split_off(all.len().saturating_sub(MOST_LINES)), ends_in_prompt }
    }

    fn of_event(engine: &Engine, event: Event) -> Self {
        Self::new(&engine.text(event), &[])
    }

    fn prompt(&self) -> &[Word] {
        match self.lines.last() {
            Some(last) if self.ends_in_prompt => last,
            _ => &[],
        }
    }

    /// The lines before the prompt.
    fn messages(&self) -> &[Words] {
        if self.ends_in_prompt { &self.lines[..self.lines.len() - 1] } else { &self.lines }
    }
}

/// What a reply waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asks {
    Move,
    Again,
    Size,
    Unknown,
}

struct Prompt {
    shape: Words,
    asks: Asks,
}

/// The line that says whose turn it is. In "Player 1, enter a number", the names are 1 and 2, and three words follow.
struct TurnLine {
    /// Its words when it is found, and its shape once the players' names are known.
    words: Words,
    words_after_name: usize,
    /// The name of each player, the first to move first.
    names: [Word; 2],
}

/// The lines with which one game's result was announced.
struct Announcement<'a> {
    is_tie: bool,
    lines: Vec<&'a Words>,
}

/// What one line of an announcement seems to mean.
struct ResultLine {
    shape: Words,
    means_win: bool,
    means_tie: bool,
    names_one_player: bool,
}

#[derive(Default)]
pub struct Wording {
    /// All that each player is called, the first to move first.
    pub names: [Words; 2],
    /// The names of both players, which a shape blanks.
    all_names: Words,
    turn_line: Option<TurnLine>,
    prompts: Vec<Prompt>,
    /// The shapes of an ordinary screen's lines. The next three fields hold shapes too.
    screen: Vec<Words>,
    pub refusals: Vec<Words>,
    pub wins: Vec<Words>,
    pub ties: Vec<Words>,
    /// The last word of the coursework's message for a win, and of that for a tie.
    known_results: Words,
    /// Whether wins and ties are announced in the same words, which name nobody.
    pub results_are_alike: bool,
    /// Whether the only results that the program was seen to give are wins, which name the winner.
    has_only_named_wins: bool,
}

impl Wording {
    /// `turns` are the replies to the first four moves of a game, if there are such.
    pub fn new(engine: &Engine, marks: [char; 2], turns: Option<&[Text]>) -> Self {
        let mut wording = Self::default();
        let turn_line = turns.and_then(find_turn_line);
        if let Some(line) = &turn_line {
            wording.learn_names(line.names);
        }
        wording.learn_names([1, 2].map(Word::Number));
        wording.learn_names(marks.map(|mark| first_word(&mark.to_string())));
        wording.learn_names(NAMES.map(first_word));
        wording.turn_line = turn_line.map(|line| TurnLine { words: wording.shape(&line.words), ..line });
        wording.learn_standard_messages(engine);
        wording
    }

    /// Learns one way to call the two players, unless one of its names already has a meaning.
    fn learn_names(&mut self, pair: [Word; 2]) {
        // Those who count their players from 0 may well not do so in every message.
        if pair.contains(&Word::Number(0)) || pair.iter().any(|name| self.all_names.contains(name)) {
            return;
        }
        for (names, name) in self.names.iter_mut().zip(pair) {
            names.push(name);
        }
        self.all_names.extend(pair);
    }

    /// The coursework's own messages mean what they say, whenever a program prints them.
    fn learn_standard_messages(&mut self, engine: &Engine) {
        let win = Event::Over(Outcome::Win(Player::One));
        let tie = Event::Over(Outcome::Tie);
        let move_prompt = Event::Ask(Question::Move(Size::CLASSIC, Player::One));
        let refusal = Event::Ask(Question::OtherMove(Size::CLASSIC, Player::One));
        self.wins = self.shapes_only_in(engine, win, tie);
        self.ties = self.shapes_only_in(engine, tie, win);
        self.refusals = self.shapes_only_in(engine, refusal, move_prompt);
        self.known_results = self.wins.iter().chain(&self.ties).filter_map(last_word).collect();

        let again = Event::Ask(Question::Again);
        for (asks, event) in [(Asks::Move, move_prompt), (Asks::Again, again), (Asks::Size, Event::SizePrompt)] {
            let text = Text::of_event(engine, event);
            if text.ends_in_prompt {
                self.learn_prompt(asks, &text);
            }
        }
    }

    /// The shapes that the engine's message for `event` has, and that for `other` lacks.
    fn shapes_only_in(&self, engine: &Engine, event: Event, other: Event) -> Vec<Words> {
        let other_shapes = self.shapes(&Text::of_event(engine, other));
        let mut shapes = self.shapes(&Text::of_event(engine, event));
        shapes.retain(|shape| !other_shapes.contains(shape));
        shapes
    }

    fn shape(&self, line: &[Word]) -> Words {
        masked(line, &self.all_names)
    }

    pub fn shapes(&self, text: &Text) -> Vec<Words> {
        text.lines.iter().map(|line| self.shape(line)).collect()
    }

    pub fn is_news(&self, shape: &Words) -> bool {
        // Blanks are left out of the comparison, since a list of numbers, such as the free boxes, may have run out.
        let is_word = |word: &&Word| **word != Word::Any;
        !self.screen.iter().any(|known| known.iter().filter(is_word).eq(shape.iter().filter(is_word)))
    }

    fn is_result(&self, shape: &Words) -> bool {
        self.wins.contains(shape) || self.ties.contains(shape)
    }

    /// Whether a line is a result in the program's own words, so that its meaning may have been learnt wrongly.
    pub fn is_guessed_result(&self, shape: &Words) -> bool {
        self.is_result(shape) && last_word(shape).is_none_or(|word| !self.known_results.contains(&word))
    }

    /// A prompt keeps the meaning that it was first learnt with.
    pub fn learn_prompt(&mut self, asks: Asks, text: &Text) {
        let shape = self.shape(text.prompt());
        if self.prompts.iter().all(|known| known.shape != shape) {
            self.prompts.push(Prompt { shape, asks });
        }
    }

    pub fn learn_screen(&mut self, text: &Text) {
        self.learn_prompt(Asks::Move, text);
        let mut shapes = self.shapes(text);
        shapes.retain(|shape| self.is_news(shape) && !self.is_result(shape));
        self.screen.extend(shapes);
    }

    pub fn learn_refusal(&mut self, text: &Text) {
        let mut news = self.shapes(text);
        news.retain(|shape| self.is_news(shape));
        if !news.iter().any(|shape| self.is_result(shape)) {
            self.learn_prompt(Asks::Move, text);
            self.refusals.extend(news);
        }
    }

    /// Learns the messages for a win and a tie, and the question after them, from replies to the last move of a game.
    pub fn learn_results(&mut self, results: &[(Outcome, Text)]) {
        let mut announcements = Vec::new();
        for (outcome, text) in results {
            let mut news: Vec<_> = text.lines.iter().filter(|line| self.may_be_result(line)).collect();
            if news.last().is_some_and(|last| **last == text.prompt()) {
                self.learn_prompt(Asks::Again, text);
                // If the question is the only news, its line holds the result too.
                if news.len() > 1 {
                    news.pop();
                }
            }
            if !news.is_empty() {
                announcements.push(Announcement { is_tie: *outcome == Outcome::Tie, lines: news });
            }
        }
        let all_lines = announcements.iter().flat_map(|announcement| &announcement.lines);
        let result_lines: Vec<_> = all_lines.map(|line| self.weigh_result_line(line, &announcements)).collect();

        let tells_nothing = |line: &ResultLine| !line.means_win && !line.means_tie && !self.is_result(&line.shape);
        let are_alike = !result_lines.is_empty() && result_lines.iter().all(tells_nothing);
        let names_a_player = result_lines.iter().any(|line| line.names_one_player);
        self.results_are_alike = are_alike && !names_a_player;
        self.has_only_named_wins = names_a_player && !announcements.iter().any(|announcement| announcement.is_tie);
        for line in result_lines {
            if self.is_result(&line.shape) {
                continue;
            }
            // Where nothing tells wins from ties and a player is named, the program announces its ties as wins.
            if line.means_win || (are_alike && line.names_one_player) {
                self.wins.push(line.shape);
            } else if line.means_tie {
                self.ties.push(line.shape);
            }
        }
    }

    fn may_be_result(&self, line: &[Word]) -> bool {
        let shape = self.shape(line);
        self.is_news(&shape) && !self.refusals.contains(&shape)
    }

    /// A line means a win if the share of the wins that it comes with is twice its share of the ties, and the other way
    /// round. If it names one player, any larger share will do for a win.
    fn weigh_result_line(&self, line: &[Word], announcements: &[Announcement]) -> ResultLine {
        let shape = self.shape(line);
        let (mut all_wins, mut all_ties) = (0_usize, 0_usize);
        let (mut wins_with_line, mut ties_with_line) = (0, 0);
        for announcement in announcements {
            let has_line = announcement.lines.iter().any(|other| self.shape(other) == shape);
            if announcement.is_tie {
                all_ties += 1;
                ties_with_line += usize::from(has_line);
            } else {
                all_wins += 1;
                wins_with_line += usize::from(has_line);
            }
        }
        // Both shares are multiplied by both totals, which keeps them whole numbers.
        let win_share = wins_with_line * all_ties.max(1);
        let tie_share = ties_with_line * all_wins.max(1);
        let names_one_player = self.names_one_player(line);
        ResultLine {
            shape,
            means_win: win_share >= 2 * tie_share || (win_share > tie_share && names_one_player),
            means_tie: tie_share >= 2 * win_share,
            names_one_player,
        }
    }

    fn names_one_player(&self, line: &[Word]) -> bool {
        self.names.iter().filter(|names| names.iter().any(|name| line.contains(name))).count() == 1
    }

    /// A program that ties too early never shows that message in its place, so it cannot be learnt. It is then known
    /// as a new message that names no winner.
    pub fn is_unlearnt_tie(&self, text: &Text) -> bool {
        let news = || text.messages().iter().filter(|line| self.is_news(&self.shape(line)));
        self.has_only_named_wins
            && news().any(|line| !self.is_result(&self.shape(line)))
            && !news().any(|line| self.names_one_player(line))
    }

    pub fn asks(&self, text: &Text) -> Asks {
        let shape = self.shape(text.prompt());
        let same = self.prompts.iter().find(|known| known.shape == shape);
        let closest = same.or_else(|| self.prompts.iter().find(|known| ends_like(&shape, &known.shape)));
        closest.map_or(Asks::Unknown, |known| known.asks)
    }

    /// Whose turn the text says that it is. `shapes` are those of its lines.
    pub fn mover(&self, text: &Text, shapes: &[Words]) -> Option<Player> {
        let known = self.turn_line.as_ref()?;
        let line = &text.lines[shapes.iter().rposition(|shape| ends_like(shape, &known.words))?];
        let named = *line.iter().nth_back(known.words_after_name)?;
        let player = known.names.iter().position(|name| *name == named)?;
        Some(Player::BOTH[player])
    }

    /// Whether the player who moves first is called 2, or has the second name.
    pub fn second_starts(&self) -> bool {
        let Some(TurnLine { names, .. }) = &self.turn_line else { return false };
        *names == [2, 1].map(Word::Number) || names[0] == first_word(NAMES[1])
    }
}

fn first_word(text: &str) -> Word {
    words(text.as_bytes()).first().copied().unwrap_or(Word::Any)
}

fn last_word(shape: &Words) -> Option<Word> {
    shape.iter().rfind(|word| **word != Word::Any).copied()
}

/// Finds the last word that goes back and forth over the replies to a game's first four moves. Lines and words are
/// counted from the end, since what comes before a prompt may change in length.
fn find_turn_line(turns: &[Text]) -> Option<TurnLine> {
    for (lines_after, line) in turns[0].lines.iter().rev().enumerate() {
        for words_after in 0..line.len() {
            let word_in = |turn: usize| {
                let same_line = turns[turn].lines.iter().rev().nth(lines_after)?;
                same_line.iter().rev().nth(words_after).copied()
            };
            // The reply to the first move asks the second player.
            if let (Some(second_player), Some(first_player)) = (word_in(0), word_in(1))
                && first_player != second_player
                && word_in(2) == Some(second_player)
                && word_in(3) == Some(first_player)
            {
                let names = [first_player, second_player];
                return Some(TurnLine { words: line.clone(), words_after_name: words_after, names });
            }
        }
    }
    None
}
