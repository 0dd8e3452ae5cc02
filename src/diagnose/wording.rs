//! One program's own messages, learnt from games whose course is known.

use std::ops::Range;

use super::NAMES;
use super::blocks::lines;
use super::words::{Word, Words, ends_like, masked, words};
use crate::dialogue::{Engine, Event, Question};
use crate::game::{Outcome, Player, Size};

/// Each line is held against each known one, so only so many are read.
const MOST_LINES: usize = 40;

/// The words of a reply, outside its drawings.
#[derive(Clone)]
pub struct Text {
    pub lines: Vec<Words>,
    /// Whether the last line comes after every drawing.
    ends_in_prompt: bool,
}

impl Text {
    pub fn new(reply: &[u8], blocks: &[Range<usize>]) -> Self {
        let read = |text| lines(text).map(words).filter(|line| !line.is_empty());
        let (mut all, mut from) = (Vec::new(), 0);
        for block in blocks {
            all.extend(read(&reply[from..block.start]));
            from = block.end;
        }
        let above = all.len();
        all.extend(read(&reply[from..]));
        Self { ends_in_prompt: all.len() > above, lines: all.split_off(all.len().saturating_sub(MOST_LINES)) }
    }

    fn prompt(&self) -> &[Word] {
        self.lines.last().filter(|_| self.ends_in_prompt).map_or(&[], Vec::as_slice)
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

/// Every line is held as its shape.
#[derive(Default)]
pub struct Wording {
    /// What each player is called, the first to move first.
    pub names: [Words; 2],
    masks: Words,
    /// The line that says whose turn it is, how many words follow the name, and that name for each player.
    turn: Option<(Words, usize, [Word; 2])>,
    prompts: Vec<(Asks, Words)>,
    /// The lines of an ordinary screen.
    screen: Vec<Words>,
    pub refusals: Vec<Words>,
    pub wins: Vec<Words>,
    pub ties: Vec<Words>,
    /// The last word of the coursework's message for a win, and of that for a tie.
    known_results: Words,
    /// Whether wins and ties are announced in the same words, which name nobody.
    pub results_are_alike: bool,
    /// Whether the only results that it was seen to give are wins, which name the winner.
    has_only_named_wins: bool,
}

impl Wording {
    /// `turns` are the replies to four moves running, if there are such.
    pub fn new(engine: &Engine, marks: [char; 2], turns: Option<&[Text]>) -> Self {
        let mut wording = Self::default();
        let turn = turns.and_then(turn_line);
        let own = turn.as_ref().map(|(.., names)| *names);
        let [marks, given] =
            [marks.map(String::from), NAMES.map(String::from)].map(|names| names.map(|name| word(&name)));
        // Those who count their players from 0 may well not do so in every message.
        let ways = own
            .into_iter()
            .chain([[1, 2].map(Word::Number), marks, given])
            .filter(|way| !way.contains(&Word::Number(0)));
        for way in ways {
            if !way.iter().any(|name| wording.masks.contains(name)) {
                wording.names.iter_mut().zip(way).for_each(|(names, name)| names.push(name));
                wording.masks.extend(way);
            }
        }
        wording.turn = turn.map(|(line, after, names)| (wording.shape(&line), after, names));

        // The coursework's own messages mean what they say, whenever a program prints them.
        let said = |event| Text::new(&engine.text(event), &[]);
        let [win, tie] =
            [Outcome::Win(Player::One), Outcome::Tie].map(|outcome| wording.shapes(&said(Event::Over(outcome))));
        wording.wins = win.iter().filter(|line| !tie.contains(line)).cloned().collect();
        wording.ties = tie.into_iter().filter(|line| !win.contains(line)).collect();
        wording.known_results = wording.wins.iter().chain(&wording.ties).filter_map(last_word).collect();
        let [first_move, other_move] =
            [Question::Move, Question::OtherMove].map(|question| Event::Ask(question(Size::CLASSIC, Player::One)));
        let [asked, refused] = [first_move, other_move].map(|event| wording.shapes(&said(event)));
        wording.refusals = refused.into_iter().filter(|line| !asked.contains(line)).collect();
        let again = Event::Ask(Question::Again);
        for (asks, event) in [(Asks::Move, first_move), (Asks::Again, again), (Asks::Size, Event::SizePrompt)] {
            Some(said(event)).filter(|text| text.ends_in_prompt).inspect(|text| wording.learn_prompt(asks, text));
        }
        wording
    }

    pub fn shape(&self, line: &[Word]) -> Words {
        masked(line, &self.masks)
    }

    pub fn shapes(&self, text: &Text) -> Vec<Words> {
        text.lines.iter().map(|line| self.shape(line)).collect()
    }

    pub fn is_news(&self, shape: &Words) -> bool {
        // A list of numbers may have run out.
        let is_word = |word: &&Word| **word != Word::Any;
        !self.screen.iter().any(|known| known.iter().filter(is_word).eq(shape.iter().filter(is_word)))
    }

    fn is_result(&self, shape: &Words) -> bool {
        self.wins.contains(shape) || self.ties.contains(shape)
    }

    pub fn is_guessed_result(&self, shape: &Words) -> bool {
        self.is_result(shape) && last_word(shape).is_none_or(|word| !self.known_results.contains(&word))
    }

    /// A prompt keeps the meaning that it was first learnt with.
    pub fn learn_prompt(&mut self, asks: Asks, text: &Text) {
        let prompt = self.shape(text.prompt());
        if self.prompts.iter().all(|(_, known)| *known != prompt) {
            self.prompts.push((asks, prompt));
        }
    }

    pub fn learn_screen(&mut self, text: &Text) {
        self.learn_prompt(Asks::Move, text);
        let new: Vec<_> =
            self.shapes(text).into_iter().filter(|line| self.is_news(line) && !self.is_result(line)).collect();
        self.screen.extend(new);
    }

    pub fn learn_refusal(&mut self, text: &Text) {
        let news: Vec<_> = self.shapes(text).into_iter().filter(|line| self.is_news(line)).collect();
        if !news.iter().any(|line| self.is_result(line)) {
            self.learn_prompt(Asks::Move, text);
            self.refusals.extend(news);
        }
    }

    /// `results` are replies to the last move of a game. A line means a win if it comes mostly with wins, and likewise a tie.
    pub fn learn_results(&mut self, results: &[(Outcome, Text)]) {
        let mut seen = Vec::new();
        for (outcome, text) in results {
            let is_new = |line: &&Words| self.is_news(&self.shape(line)) && !self.refusals.contains(&self.shape(line));
            let mut news: Vec<_> = text.lines.iter().filter(is_new).collect();
            if news.last().is_some_and(|last| **last == text.prompt()) {
                self.learn_prompt(Asks::Again, text);
                news.truncate(news.len().max(2) - 1);
            }
            seen.extend((!news.is_empty()).then_some((*outcome, news)));
        }
        let of_ties = seen.iter().filter(|(outcome, _)| *outcome == Outcome::Tie).count();
        let mut labelled = Vec::new();
        for line in seen.iter().flat_map(|(_, news)| news) {
            let shape = self.shape(line);
            let with = || seen.iter().filter(|(_, news)| news.iter().any(|other| self.shape(other) == shape));
            let ties = with().filter(|(outcome, _)| *outcome == Outcome::Tie).count();
            let [wins, ties] = [(with().count() - ties) * of_ties.max(1), ties * (seen.len() - of_ties).max(1)];
            let names_one = self.names_one(line);
            labelled.push((shape, wins >= 2 * ties || wins > ties && names_one, ties >= 2 * wins, names_one));
        }
        // Where nothing tells them apart, ties are announced as wins, if anybody is named.
        let are_alike =
            !labelled.is_empty() && labelled.iter().all(|(shape, win, tie, _)| !win && !tie && !self.is_result(shape));
        self.results_are_alike = are_alike && labelled.iter().all(|(.., names_one)| !names_one);
        self.has_only_named_wins = of_ties == 0 && labelled.iter().any(|(.., names_one)| *names_one);
        for (shape, win, tie, names_one) in labelled {
            match () {
                () if self.is_result(&shape) => {}
                () if win || are_alike && names_one => self.wins.push(shape),
                () if tie => self.ties.push(shape),
                () => {}
            }
        }
    }

    fn names_one(&self, line: &[Word]) -> bool {
        self.names.iter().filter(|names| names.iter().any(|name| line.contains(name))).count() == 1
    }

    /// A program that ties too early never shows that message in its place. It is then a new one that names no winner.
    pub fn is_unlearnt_tie(&self, text: &Text) -> bool {
        let messages = &text.lines[..text.lines.len() - usize::from(text.ends_in_prompt)];
        let news = || messages.iter().filter(|line| self.is_news(&self.shape(line)));
        self.has_only_named_wins
            && news().any(|line| !self.is_result(&self.shape(line)))
            && !news().any(|line| self.names_one(line))
    }

    pub fn asks(&self, text: &Text) -> Asks {
        let prompt = self.shape(text.prompt());
        let same = self.prompts.iter().find(|(_, known)| *known == prompt);
        same.or_else(|| self.prompts.iter().find(|(_, known)| ends_like(&prompt, known)))
            .map_or(Asks::Unknown, |(asks, _)| *asks)
    }

    /// Whose turn the text says that it is. `shapes` are those of its lines.
    pub fn mover(&self, text: &Text, shapes: &[Words]) -> Option<Player> {
        let (known, after, names) = self.turn.as_ref()?;
        let line = &text.lines[shapes.iter().rposition(|shape| ends_like(shape, known))?];
        Some(Player::BOTH[names.iter().position(|name| *name == line[line.len() - 1 - after])?])
    }

    /// Whether the player who moves first is called 2, or has the second name.
    pub fn second_starts(&self) -> bool {
        self.turn.as_ref().is_some_and(|(.., names)| *names == [2, 1].map(Word::Number) || names[0] == word(NAMES[1]))
    }
}

fn word(name: &str) -> Word {
    words(name.as_bytes()).first().copied().unwrap_or(Word::Any)
}

fn last_word(shape: &Words) -> Option<Word> {
    shape.iter().rfind(|word| **word != Word::Any).copied()
}

/// The last word that goes back and forth with the turn: its line, how many words follow it, and it for each player.
fn turn_line(turns: &[Text]) -> Option<(Words, usize, [Word; 2])> {
    let word = |turn: usize, line: usize, after: usize| {
        turns[turn].lines.iter().rev().nth(line)?.iter().rev().nth(after).copied()
    };
    turns[0].lines.iter().rev().enumerate().find_map(|(line, words)| {
        (0..words.len()).find_map(|after| match [0, 1, 2, 3].map(|turn| word(turn, line, after)) {
            [Some(second), Some(first), third, fourth]
                if first != second && [third, fourth] == [Some(second), Some(first)] =>
            {
                Some((words.clone(), after, [first, second]))
            }
            _ => None,
        })
    })
}
