//! Every byte that the dialogues print.

use std::sync::LazyLock;

use super::{Event, Question};
use crate::game::{Board, Outcome, Player, Size, boxes_in};

/// The clear, as it stands in a transcript: a form feed.
pub const CLEAR: u8 = 0x0c;

/// Appends what `event` says to `out`.
#[inline]
pub fn render(event: Event, out: &mut Vec<u8>) {
    let mut say = |text: &str| out.extend_from_slice(text.as_bytes());
    match event {
        Event::Began(_) | Event::Played(_) => {}
        Event::Welcome => say("Welcome to play the game!\n"),
        Event::Ask(Question::Size) => say("Please choose the board size from 3 to 6: "),
        Event::Screen(board) => BoardDawing(&board, out),
        Event::Ask(Question::Move(Player::One)) => say("Player 1, enter a number: "),
        Event::Ask(Question::Move(Player::Two)) => say("Player 2, enter a number: "),
        Event::Refused(_) => say("Invalid move! "),
        Event::Over(Outcome::Win(Player::One)) => say("\nPlayer 1 wins!"),
        Event::Over(Outcome::Win(Player::Two)) => say("\nPlayer 2 wins!"),
        Event::Over(Outcome::Tie) => say("\nA tied game!"),
        Event::Ask(Question::Again) => say("\nPlay again? "),
        Event::Goodbye([one, two]) => {
            say(&format!("\nThe final score is {one} - {two}\nThanks for playing this game!"));
        }

        Event::SoloBoard { board, person } => say(&solo_board(&board, person)),
        Event::Ask(Question::Row(size)) => say(&format!("Enter row #(1-{}): ", size.side())),
        Event::Ask(Question::Column(size)) => say(&format!("Enter column #(1-{}): ", size.side())),
        Event::SoloRefused => say("Invalid move\n"),
        Event::SoloOver { outcome, person, tally: [wins, losses, ties] } => {
            say(match outcome {
                Outcome::Win(winner) if winner == person => "YOU WIN!\n",
                Outcome::Win(_) => "YOU LOSE!\n",
                Outcome::Tie => "IT'S A TIE\n",
            });
            say(&format!("Wins: {wins}  Losses: {losses}  Ties: {ties}\n"));
        }
        Event::Ask(Question::SoloAgain) => say("Play again? (Y/N): "),
        Event::SoloGoodbye => say("Thanks for playing!\n"),
    }
}

/// Appends the two-player screen to `out`: a form feed, the heading and the board.
/// The coursework prescribes the name, so spelled.
#[allow(non_snake_case)]
pub fn BoardDawing(board: &Board, out: &mut Vec<u8>) {
    // Drawing is most of a replay's work, so it copies an empty screen and writes only the marks.
    static EMPTY: LazyLock<[EmptyScreen; 4]> = LazyLock::new(|| Size::ALL.map(EmptyScreen::new));
    let empty = &EMPTY[board.size().index()];
    let start = out.len();
    out.extend_from_slice(empty.text.as_bytes());
    let screen = &mut out[start..];
    for (player, mark) in [(Player::One, b"O "), (Player::Two, b"X ")] {
        for at in boxes_in(board.held(player)) {
            let label = empty.labels[usize::from(at)];
            screen[label..label + 2].copy_from_slice(mark);
        }
    }
}

struct EmptyScreen {
    text: String,
    /// Where in `text` each box's two-character label starts.
    labels: Vec<usize>,
}

impl EmptyScreen {
    fn new(size: Size) -> Self {
        let n = usize::from(size.side());
        let mut text = format!("\x0c\n\n     {n}x{n} Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n");
        let mut labels = Vec::new();
        for row in 0..n {
            text += &(vec!["     "; n].join("|") + "\n");
            for column in 0..n {
                labels.push(text.len() + 2);
                text += &format!("  {:<2} ", row * n + column);
                text.push(if column + 1 < n { '|' } else { '\n' });
            }
            text += &if row + 1 < n { vec!["_____"; n].join("|") } else { "     |".repeat(n - 1) + " " };
            text.push('\n');
        }
        text.push('\n');
        Self { text, labels }
    }
}

fn solo_board(board: &Board, person: Player) -> String {
    let side = board.size().side();
    let cell = |at| match board.owner(at) {
        Some(owner) if owner == person => " X",
        Some(_) => " O",
        None => "  ",
    };
    let row = |row| (0..side).map(|column| cell(row * side + column)).collect::<Vec<_>>().join(" |") + "\n";
    let rule = vec!["---"; side.into()].join("|") + "\n";
    (0..side).map(row).collect::<Vec<_>>().join(&rule)
}
