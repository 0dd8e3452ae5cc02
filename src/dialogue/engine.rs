//! The engine of one coursework: its rules, and every byte that it prints.

use std::sync::LazyLock;

use super::{Dialogue, Event, Mode, Question, solo};
use crate::coursework::{Coursework, Placeholder, Template};
use crate::game::{Board, Outcome, Player, Rules, Size, boxes_in};

/// The clear, as it stands in a transcript: a form feed.
pub const CLEAR: u8 = 0x0c;

/// Bytes that are in no text, and stand for marks beyond ASCII while a screen is drawn.
const STAND_INS: [u8; 2] = [0xfe, 0xff];

/// A coursework with its messages filled in.
pub struct Engine {
    coursework: Coursework,
    sizes: [OnSize; 4],
    wins: [String; 2],
    /// The score message in pieces: some text, and the player whose score follows it.
    score: Vec<(String, Option<usize>)>,
    /// The messages that are the same throughout, in the order of [`Fixed`].
    fixed: [String; 8],
}

enum Fixed {
    Welcome,
    Size,
    InvalidSize,
    FirstGame,
    NextGame,
    Tie,
    Again,
    Thanks,
}

struct OnSize {
    empty_screen: String,
    footer_length: usize,
    /// For each box, where two bytes of the screen change when it is taken, and to what for each player.
    patches: Vec<(usize, [[u8; 2]; 2])>,
    moves: [String; 2],
    refusals: [String; 2],
}

impl Engine {
    pub fn new(coursework: &Coursework) -> Self {
        let messages = &coursework.messages;
        let fill = |template: &Template, size, player| template.fill(&values(coursework, size, player));
        let on_size = |size| {
            let (heading, picture, footer) =
                coursework.screen.on(size).expect("pictures are checked when a file is read");
            let (heading, (board, places)) = (fill(heading, size, Player::One), picture.numbered());
            let footer = fill(footer, size, Player::One);
            let patch = |(number, [start, mark]): (usize, [usize; 2])| {
                let marked = Player::BOTH.map(|player| {
                    let mut bytes = [b' ', if number < 10 { board.as_bytes()[start + 1] } else { b' ' }];
                    let symbol = coursework.game.marks[player as usize];
                    bytes[mark - start] = if symbol.is_ascii() { symbol as u8 } else { STAND_INS[player as usize] };
                    bytes
                });
                (heading.len() + start, marked)
            };
            OnSize {
                empty_screen: format!("{heading}{board}{footer}"),
                footer_length: footer.len(),
                patches: places.into_iter().enumerate().map(patch).collect(),
                moves: Player::BOTH.map(|player| fill(&messages.r#move, size, player)),
                refusals: Player::BOTH.map(|player| fill(&messages.invalid, size, player)),
            }
        };
        let fixed = [
            &messages.welcome,
            &messages.size,
            messages.invalid_size.as_ref().unwrap_or(&messages.size),
            &messages.first_game,
            &messages.next_game,
            &messages.tie,
            &messages.again,
            &messages.thanks,
        ];
        Self {
            coursework: coursework.clone(),
            sizes: Size::ALL.map(on_size),
            wins: Player::BOTH.map(|player| fill(&messages.win, Size::CLASSIC, player)),
            score: score_pieces(coursework),
            fixed: fixed.map(|message| fill(message, Size::CLASSIC, Player::One)),
        }
    }

    pub fn built_in() -> &'static Self {
        static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new(Coursework::built_in()));
        &ENGINE
    }

    pub fn coursework(&self) -> &Coursework {
        &self.coursework
    }

    /// The rules on a size, if it is on offer.
    pub fn rules(&self, size: Size) -> Option<Rules> {
        self.coursework.rules().find(|rules| rules.size() == size)
    }

    /// Starts a session, and emits what comes before the first answer. A solo session keeps the usual rules.
    pub fn open(&self, mode: Mode, emit: &mut impl FnMut(Event)) -> Dialogue {
        Dialogue::new(mode, Size::ALL.map(|size| self.rules(size)), emit)
    }

    /// Appends what `event` says to `out`.
    #[inline]
    pub fn render(&self, event: Event, out: &mut Vec<u8>) {
        let mut say = |text: &str| out.extend_from_slice(text.as_bytes());
        let fixed = |which: Fixed| &self.fixed[which as usize];
        match event {
            Event::Began(_) | Event::Played(_) | Event::Refused(_) | Event::Ask(Question::Size) => {}
            Event::Welcome => say(fixed(Fixed::Welcome)),
            Event::SizePrompt => say(fixed(Fixed::Size)),
            Event::SizeRefused => say(fixed(Fixed::InvalidSize)),
            Event::FirstGame => say(fixed(Fixed::FirstGame)),
            Event::NextGame => say(fixed(Fixed::NextGame)),
            Event::Screen(board) => self.BoardDawing(&board, out),
            Event::Ask(Question::Move(size, player)) => say(&self.sizes[size.index()].moves[player as usize]),
            Event::Ask(Question::OtherMove(size, player)) => say(&self.sizes[size.index()].refusals[player as usize]),
            Event::Over(Outcome::Win(player)) => say(&self.wins[player as usize]),
            Event::Over(Outcome::Tie) => say(fixed(Fixed::Tie)),
            Event::Ask(Question::Again) => say(fixed(Fixed::Again)),
            Event::Score(wins) => {
                for (text, player) in &self.score {
                    say(text);
                    player.inspect(|&player| say(&wins[player].to_string()));
                }
            }
            Event::Goodbye => say(fixed(Fixed::Thanks)),
            solo => say(&solo::text(solo)),
        }
    }

    pub fn text(&self, event: Event) -> Vec<u8> {
        let mut text = Vec::new();
        self.render(event, &mut text);
        text
    }

    /// Appends the two-player screen to `out`. The coursework prescribes the name, so spelled.
    #[allow(non_snake_case)]
    pub fn BoardDawing(&self, board: &Board, out: &mut Vec<u8>) {
        // Drawing is most of a replay's work, so it copies an empty screen and writes only the marks.
        let (on_size, start) = (&self.sizes[board.size().index()], out.len());
        out.extend_from_slice(on_size.empty_screen.as_bytes());
        let screen = &mut out[start..];
        for player in Player::BOTH {
            for at in boxes_in(board.held(player)) {
                let (place, marked) = &on_size.patches[usize::from(at)];
                screen[*place..place + 2].copy_from_slice(&marked[player as usize]);
            }
        }
        let marks = &self.coursework.game.marks;
        if !marks.iter().all(char::is_ascii) {
            for byte in out.split_off(start) {
                match STAND_INS.iter().position(|&stand_in| stand_in == byte) {
                    Some(player) => out.extend(marks[player].encode_utf8(&mut [0; 4]).bytes()),
                    None => out.push(byte),
                }
            }
        }
    }

    /// How many bytes of a screen come after the board.
    pub fn footer_length(&self, size: Size) -> usize {
        self.sizes[size.index()].footer_length
    }
}

fn score_pieces(coursework: &Coursework) -> Vec<(String, Option<usize>)> {
    // Unicode keeps these noncharacters for a program's own use.
    const SCORES: [char; 2] = ['\u{fdd0}', '\u{fdd1}'];
    let mut values = values(coursework, Size::CLASSIC, Player::One);
    values.extend([Placeholder::Score1, Placeholder::Score2].into_iter().zip(SCORES.map(String::from)));
    let piece =
        |text: &str| (text.trim_end_matches(SCORES).to_owned(), SCORES.iter().position(|&end| text.ends_with(end)));
    coursework.messages.score.fill(&values).split_inclusive(SCORES).map(piece).collect()
}

/// What the placeholders stand for, on a size and for a player.
pub fn values(coursework: &Coursework, size: Size, player: Player) -> Vec<(Placeholder, String)> {
    let mark = |player: Player| coursework.game.marks[player as usize].to_string();
    vec![
        (Placeholder::Player, player.number().to_string()),
        (Placeholder::Mark, mark(player)),
        (Placeholder::Mark1, mark(Player::One)),
        (Placeholder::Mark2, mark(Player::Two)),
        (Placeholder::Side, size.side().to_string()),
        (Placeholder::LastBox, (size.boxes() - 1).to_string()),
    ]
}

/// Appends the built-in two-player screen to `out`: a form feed, the heading and the board.
/// The coursework prescribes the name, so spelled.
#[allow(non_snake_case)]
pub fn BoardDawing(board: &Board, out: &mut Vec<u8>) {
    Engine::built_in().BoardDawing(board, out);
}
