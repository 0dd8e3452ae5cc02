//! The engine of one coursework: its rules, and every byte that it prints.

use std::sync::LazyLock;

use super::{Dialogue, Event, Mode, Question, solo};
use crate::game::standard::{BoxPlace, Coursework, Placeholder, Template};
use crate::game::{Board, Outcome, Player, Rules, Size, boxes_in};

/// Bytes that are in no text, and stand for marks beyond ASCII while a screen is drawn.
const STAND_INS: [u8; 2] = [0xfe, 0xff];

/// A coursework with its messages filled in.
pub struct Engine {
    coursework: Coursework,
    sizes: [OnSize; 4],
    wins: [String; 2],
    score: Vec<ScorePiece>,
    fixed: FixedMessages,
}

/// Some text of the score message, and the player whose score follows it.
struct ScorePiece {
    text: String,
    player: Option<usize>,
}

/// The messages that are the same on every size and for both players.
struct FixedMessages {
    welcome: String,
    size: String,
    invalid_size: String,
    first_game: String,
    next_game: String,
    tie: String,
    again: String,
    thanks: String,
}

struct OnSize {
    empty_screen: String,
    footer_length: usize,
    /// Each box has one patch.
    patches: Vec<Patch>,
    moves: [String; 2],
    refusals: [String; 2],
}

/// The two bytes of the empty screen that change when a box is taken. For box 12, `12` may become `X `.
struct Patch {
    offset: usize,
    by_player: [[u8; 2]; 2],
}

impl FixedMessages {
    fn new(coursework: &Coursework) -> Self {
        let messages = &coursework.messages;
        let values = values(coursework, Size::CLASSIC, Player::One);
        Self {
            welcome: messages.welcome.fill(&values),
            size: messages.size.fill(&values),
            invalid_size: messages.invalid_size.as_ref().unwrap_or(&messages.size).fill(&values),
            first_game: messages.first_game.fill(&values),
            next_game: messages.next_game.fill(&values),
            tie: messages.tie.fill(&values),
            again: messages.again.fill(&values),
            thanks: messages.thanks.fill(&values),
        }
    }
}

impl OnSize {
    fn new(coursework: &Coursework, size: Size) -> Self {
        let (heading, picture, footer) = coursework.screen.on(size).expect("pictures are checked when a file is read");
        let values = values(coursework, size, Player::One);
        let heading = heading.fill(&values);
        let footer = footer.fill(&values);
        let (board, places) = picture.numbered();
        let mut patches = Vec::new();
        for (number, BoxPlace { label, mark }) in places.into_iter().enumerate() {
            // A label of one digit leaves the byte after it as it is.
            let blank = [b' ', if number < 10 { board.as_bytes()[label + 1] } else { b' ' }];
            let by_player = Player::BOTH.map(|player| {
                let mut bytes = blank;
                bytes[mark - label] = mark_byte(coursework, player);
                bytes
            });
            patches.push(Patch { offset: heading.len() + label, by_player });
        }
        Self {
            empty_screen: format!("{heading}{board}{footer}"),
            footer_length: footer.len(),
            patches,
            moves: fill_for_each_player(&coursework.messages.r#move, coursework, size),
            refusals: fill_for_each_player(&coursework.messages.invalid, coursework, size),
        }
    }
}

fn mark_byte(coursework: &Coursework, player: Player) -> u8 {
    let mark = coursework.game.marks[player as usize];
    if mark.is_ascii() { mark as u8 } else { STAND_INS[player as usize] }
}

fn fill_for_each_player(message: &Template, coursework: &Coursework, size: Size) -> [String; 2] {
    Player::BOTH.map(|player| message.fill(&values(coursework, size, player)))
}

impl Engine {
    pub fn new(coursework: &Coursework) -> Self {
        Self {
            coursework: coursework.clone(),
            sizes: Size::ALL.map(|size| OnSize::new(coursework, size)),
            wins: fill_for_each_player(&coursework.messages.win, coursework, Size::CLASSIC),
            score: score_pieces(coursework),
            fixed: FixedMessages::new(coursework),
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
        match event {
            Event::Began(_) | Event::Played(_) | Event::Refused(_) | Event::Ask(Question::Size) => {}
            Event::Welcome => say(&self.fixed.welcome),
            Event::SizePrompt => say(&self.fixed.size),
            Event::SizeRefused => say(&self.fixed.invalid_size),
            Event::FirstGame => say(&self.fixed.first_game),
            Event::NextGame => say(&self.fixed.next_game),
            Event::Screen(board) => self.BoardDawing(&board, out),
            Event::Ask(Question::Move(size, player)) => say(&self.sizes[size.index()].moves[player as usize]),
            Event::Ask(Question::OtherMove(size, player)) => say(&self.sizes[size.index()].refusals[player as usize]),
            Event::Over(Outcome::Win(player)) => say(&self.wins[player as usize]),
            Event::Over(Outcome::Tie) => say(&self.fixed.tie),
            Event::Ask(Question::Again) => say(&self.fixed.again),
            Event::Score(wins) => {
                for piece in &self.score {
                    say(&piece.text);
                    if let Some(player) = piece.player {
                        say(&wins[player].to_string());
                    }
                }
            }
            Event::Goodbye => say(&self.fixed.thanks),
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
        let on_size = &self.sizes[board.size().index()];
        let start = out.len();
        out.extend_from_slice(on_size.empty_screen.as_bytes());
        let screen = &mut out[start..];
        for player in Player::BOTH {
            for at in boxes_in(board.held(player)) {
                let patch = &on_size.patches[usize::from(at)];
                screen[patch.offset..patch.offset + 2].copy_from_slice(&patch.by_player[player as usize]);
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

/// Fills in the score message with a stand-in for each score, and cuts it after each stand-in.
fn score_pieces(coursework: &Coursework) -> Vec<ScorePiece> {
    // Unicode keeps these noncharacters for a program's own use.
    const SCORES: [char; 2] = ['\u{fdd0}', '\u{fdd1}'];
    let mut values = values(coursework, Size::CLASSIC, Player::One);
    values.push((Placeholder::Score1, SCORES[0].into()));
    values.push((Placeholder::Score2, SCORES[1].into()));
    let piece = |text: &str| ScorePiece {
        text: text.trim_end_matches(SCORES).to_owned(),
        player: SCORES.iter().position(|&stand_in| text.ends_with(stand_in)),
    };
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
