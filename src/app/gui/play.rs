//! Plays the page's game through the dialogue, and writes the same answers down as its script.

use serde::{Deserialize, Serialize};

use super::http::Refusal;
use super::position::{GameTracker, Position};
use super::solver_slots::SolverSlots;
use crate::game::dialogue::{Engine, Mode, SoloOptions};
use crate::game::script::{Problem, parse_level, parse_size, write_header};
use crate::game::{Board, Illegal, Size};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameRequest {
    size: u64,
    computer: Option<Opponent>,
    /// The boxes that people chose. The computer's follow from these and its seed.
    moves: Vec<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Opponent {
    level: String,
    seed: u64,
    first: bool,
}

#[derive(Serialize)]
pub struct GameState {
    position: Option<Position>,
    script: String,
}

pub fn play(engine: &Engine, game: &GameRequest, slots: &SolverSlots) -> Result<GameState, Refusal> {
    let size = size(game.size)?;
    let mode = match &game.computer {
        None => Mode::TwoPlayers,
        &Some(Opponent { ref level, seed, first }) => {
            let level = parse_level(level).map_err(Refusal::bad_request)?;
            Mode::Solo(SoloOptions { size, level, seed, computer_first: first })
        }
    };
    if mode == Mode::TwoPlayers && engine.rules(size).is_none() {
        return Err(Refusal::bad_request(Problem::NotOffered(size)));
    }
    slots.play(mode, || converse(engine, mode, size, &game.moves))?
}

fn converse(engine: &Engine, mode: Mode, size: Size, moves: &[u8]) -> Result<GameState, Refusal> {
    let side = size.side();
    let mut tracker = GameTracker::new(engine, mode);
    let mut dialogue = engine.open(mode, &mut |event| tracker.see(event));
    let mut script = write_header(mode);
    if mode == Mode::TwoPlayers {
        dialogue.answer(side.to_string().as_bytes(), &mut |event| tracker.see(event));
        script += &format!("{side}\n");
    }
    let mut typed = Vec::new();
    for &at in moves {
        // The dialogue would only ask again, or take the box for the answer to "Play again?".
        after(tracker.board().expect("the game has begun"), at)?;
        let answers = match mode {
            Mode::TwoPlayers => at.to_string(),
            Mode::Solo(_) => format!("{},{}", at / side + 1, at % side + 1),
        };
        for answer in answers.split(',') {
            dialogue.answer(answer.as_bytes(), &mut |event| tracker.see(event));
        }
        typed.push(answers);
    }
    let is_over = dialogue.question().is_some_and(|question| question.is_again());
    script += &format!("{}\n{}\n", typed.join(" "), if is_over { "n" } else { "# The game is unfinished." });
    Ok(GameState { position: tracker.position(), script })
}

pub fn size(side: u64) -> Result<Size, Refusal> {
    parse_size(&side.to_string()).map_err(Refusal::bad_request)
}

/// The board after a move that a request asks for.
pub fn after(board: Board, at: u8) -> Result<Board, Refusal> {
    board.play(at).map_err(|why| {
        Refusal::bad_request(match why {
            Illegal::OffBoard => format!("box {at} is off the board"),
            Illegal::Taken => format!("box {at} is taken"),
            Illegal::GameOver => format!("box {at} is played after the end of the game"),
        })
    })
}
