//! `ttt solve`, through the binary.

use std::process::Command;

use crate::common::{Ran, TTT, run, ttt};
use serde_json::json;

fn solve(args: &str) -> Ran {
    ttt(&["solve"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(), "")
}

#[test]
fn the_board_marks_each_free_box() {
    let ran = solve("--size 3 0 4 8 2");
    let expected = concat!(
        "    O    |  1 loss |    X\n",
        "---------|---------|---------\n",
        "  3 loss |    X    |  5 loss\n",
        "---------|---------|---------\n",
        "  6 win  |  7 loss |    O\n",
        "\n",
        "Player 1 (O) to move: a win with best play.\n",
        "The best move is 6.\n",
    );
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, expected, ""));
}

#[test]
fn the_verdict_is_for_the_player_to_move() {
    for (args, ending) in [
        ("--size 3 4", "Player 2 (X) to move: a draw with best play.\nThe best moves are 0, 2, 6 and 8.\n"),
        ("--size 6 14", "Player 2 (X) to move: a loss with best play.\nEvery move loses.\n"),
    ] {
        let out = solve(args).out;
        assert!(out.ends_with(ending), "{out}");
    }
}

#[test]
fn colour_can_be_forced_and_refused() {
    let out = |no_color| {
        let mut command = Command::new(TTT);
        command.args(["solve", "--size", "3"]).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert!(out("").contains("\x1b[33mdraw\x1b[0m"));
    assert_eq!(out("1"), run(Command::new(TTT).args(["solve", "--size", "3"]), "").out);
}

#[test]
fn json_holds_the_value_of_every_move() {
    let found = solve("--size 3 --format json 0 3 1 4 8 7").json();
    assert_eq!((&found["value"], &found["best"]), (&json!("win"), &json!([2])));
    let moves = json!([{"box": 2, "value": "win"}, {"box": 5, "value": "draw"}, {"box": 6, "value": "loss"}]);
    assert_eq!(found["moves"], moves);
}

#[test]
fn only_the_largest_empty_board_is_a_win() {
    for (side, value, best) in [(3, "draw", 9), (4, "draw", 16), (5, "draw", 25), (6, "win", 16)] {
        let found = solve(&format!("--size {side} --format json")).json();
        assert_eq!((&found["value"], found["best"].as_array().unwrap().len()), (&json!(value), best));
        assert!((1..10_000_000).contains(&found["nodes"].as_u64().unwrap()));
    }
}

#[test]
fn a_bad_box_or_a_finished_game_is_named() {
    for (boxes, message) in [
        ("4 0 4", "move 3: box 4 is already taken"),
        ("9", "move 1: box 9 is off the board: the boxes are 0 to 8"),
        ("4 -1", "move 2: box -1 is off the board: the boxes are 0 to 8"),
        ("260", "move 1: box 260 is off the board: the boxes are 0 to 8"),
        ("99999999999999999999", "move 1: box 99999999999999999999 is off the board: the boxes are 0 to 8"),
        ("4 b2", "move 2: \"b2\" is not a box: the boxes are 0 to 8"),
        ("\x1b[2J", "move 1: \"␛[2J\" is not a box: the boxes are 0 to 8"),
        ("0 3 1 4 2 5", "move 6: box 5 is played after the game is over: player 1 has won"),
        ("0 3 1 4 8 5", "the game is over after box 5: player 2 has won"),
        ("0 4 8 1 7 6 2 5 3", "the game is over after box 3: it is a tie"),
    ] {
        let ran = solve(&format!("--size 3 {boxes}"));
        assert_eq!((ran.status, &*ran.out, ran.err), (2, "", format!("ttt: {message}\n")));
    }
}

#[test]
fn the_size_is_required_and_checked() {
    for (args, said) in [("4", "--size"), ("--size 7", "3, 4, 5 or 6")] {
        let ran = solve(args);
        assert!(ran.status == 2 && ran.err.contains(said), "{ran:?}");
    }
}
