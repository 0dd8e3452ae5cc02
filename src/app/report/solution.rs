//! A solved position, as a marked board or as JSON.

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::base::text::list;
use crate::game::solver::{Solution, Value};
use crate::game::{Board, Player};

/// The board with each free box marked, and the verdict below it.
pub fn text(board: &Board, solution: &Solution, colour: bool) -> String {
    let cell = |at| match solution.moves.iter().find(|&&(free, _)| free == at) {
        Some(&(_, value)) => {
            let style = if colour { style(value) } else { Style::new() };
            format!(" {at:>2} {style}{:<4}{style:#} ", name(value))
        }
        None => format!("{:^9}", board.owner(at).map_or(' ', mark)),
    };
    let side = board.size().side();
    let row = |row| {
        let cells: Vec<_> = (0..side).map(|column| cell(row * side + column)).collect();
        format!("{}\n", cells.join("|").trim_end())
    };
    let rule = vec!["---------"; side.into()].join("|") + "\n";
    let grid = (0..side).map(row).collect::<Vec<_>>().join(&rule);

    let best = solution.best();
    let advice = match (solution.value, best.as_slice()) {
        (Value::Loss, _) => "Every move loses.".to_owned(),
        (_, [only]) => format!("The best move is {only}."),
        _ => format!("The best moves are {}.", list(best)),
    };
    let (player, value) = (board.turn(), name(solution.value));
    format!("{grid}\nPlayer {} ({}) to move: a {value} with best play.\n{advice}\n", player.number(), mark(player))
}

/// One line of JSON.
pub fn json(solution: &Solution) -> String {
    #[derive(Serialize)]
    struct Report {
        value: &'static str,
        best: Vec<u8>,
        moves: Vec<Move>,
        nodes: u64,
    }
    #[derive(Serialize)]
    struct Move {
        r#box: u8,
        value: &'static str,
    }
    let moves = solution.moves.iter().map(|&(at, value)| Move { r#box: at, value: name(value) }).collect();
    let report = Report { value: name(solution.value), best: solution.best(), moves, nodes: solution.nodes };
    serde_json::to_string(&report).expect("numbers and strings always serialize") + "\n"
}

pub fn name(value: Value) -> &'static str {
    match value {
        Value::Loss => "loss",
        Value::Draw => "draw",
        Value::Win => "win",
    }
}

fn style(value: Value) -> Style {
    match value {
        Value::Loss => AnsiColor::Red.on_default(),
        Value::Draw => AnsiColor::Yellow.on_default(),
        Value::Win => AnsiColor::Green.on_default(),
    }
}

/// The marks of the two-player game, whose box numbers `solve` shares.
fn mark(player: Player) -> char {
    match player {
        Player::One => 'O',
        Player::Two => 'X',
    }
}
