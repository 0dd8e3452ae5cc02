//! A tic-tac-toe engine that speaks one C coursework's console dialogue to the byte, and the
//! tool that proves whether a program does.
//!
//! The library offers the rules and the screen. Everything else is reached through the `ttt` command.
//!
//! ```
//! use tictactoe::{Board, BoardDawing, Outcome, Player, ResultChecking, Size};
//!
//! let board = [0, 3, 1, 4, 2].into_iter().try_fold(Board::new(Size::CLASSIC), Board::play).unwrap();
//! assert_eq!(ResultChecking(&board), Some(Outcome::Win(Player::One)));
//!
//! let mut screen = Vec::new();
//! BoardDawing(&board, &mut screen);
//! assert!(String::from_utf8(screen).unwrap().contains("  O  |  O  |  O  \n"));
//! ```

#![warn(missing_docs)]

mod app;
mod base;
mod console;
mod coursework;
mod game;
mod marking;
mod program;
mod transcript;

pub use app::cli::run;
pub use game::dialogue::BoardDawing;
pub use game::{Board, Illegal, Outcome, Player, ResultChecking, Size};
