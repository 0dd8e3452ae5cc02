//! `ttt solve`: the exact value of the position after some moves.

use std::ffi::OsString;

use super::exit::{Error, Status};
use crate::app::report::solution;
use crate::base::text::quoted;
use crate::game::dialogue::number;
use crate::game::{Board, Illegal, Outcome, ResultChecking, Size, script, solver};

#[derive(clap::Args)]
pub struct SolveArgs {
    /// The board's side, from 3 to 6
    #[arg(long, value_name = "N", value_parser = script::parse_size)]
    size: Size,
    /// How to show the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// The moves so far, player 1's first; boxes are numbered from 0, row by row
    #[arg(value_name = "BOX", allow_negative_numbers = true)]
    boxes: Vec<OsString>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn solve(args: SolveArgs) -> Result<Status, Error> {
    let mut board = Board::new(args.size);
    for (turn, word) in (1..).zip(&args.boxes) {
        board = play(board, word.as_encoded_bytes()).map_err(|cause| Error::usage(format!("move {turn}: {cause}")))?;
    }
    let Some(solved) = solver::solve(&board) else {
        let last = args.boxes.last().map(|word| word.to_string_lossy()).unwrap_or_default();
        return Err(Error::usage(format!("the game is over after box {last}: {}", ending(&board))));
    };
    super::print(match args.format {
        Format::Text => solution::text(&board, &solved, super::wants_colour()),
        Format::Json => solution::json(&solved),
    })?;
    Ok(Status::Done)
}

/// Plays one argument. The error is the cause, as a clause.
fn play(board: Board, word: &[u8]) -> Result<Board, String> {
    let range = format!("the boxes are 0 to {}", board.size().boxes() - 1);
    let at = number(word).ok_or_else(|| format!("{} is not a box: {range}", quoted(word)))?;
    let typed = String::from_utf8_lossy(word);
    board.play(at).map_err(|illegal| match illegal {
        Illegal::OffBoard => format!("box {typed} is off the board: {range}"),
        Illegal::Taken => format!("box {typed} is already taken"),
        Illegal::GameOver => format!("box {typed} is played after the game is over: {}", ending(&board)),
    })
}

fn ending(board: &Board) -> String {
    match ResultChecking(board) {
        Some(Outcome::Win(player)) => format!("player {} has won", player.number()),
        _ => "it is a tie".into(),
    }
}
