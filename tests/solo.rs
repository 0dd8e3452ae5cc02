//! `ttt solo`, through the binary. The expected bytes are written out from the dialogue's description.

use crate::common::{Folder, Ran, run, ttt};

const ASK: &str = "Enter row #(1-3): Enter column #(1-3): ";
const AGAIN: &str = "Play again? (Y/N): ";
const THANKS: &str = "Thanks for playing!\n";

fn solo(args: &str, answers: &str) -> Ran {
    ttt(&["solo"].into_iter().chain(args.split_whitespace()).collect::<Vec<_>>(), answers)
}

/// The 3×3 board with these nine marks, where a dot is a free box.
fn board(marks: &str) -> String {
    let marks: Vec<_> = marks.replace('.', " ").chars().collect();
    let rows: Vec<_> = marks.chunks(3).map(|row| format!(" {} | {} | {}\n", row[0], row[1], row[2])).collect();
    rows.join("---|---|---\n")
}

/// One game: each board but the last is followed by the two questions.
fn game(boards: &str) -> String {
    boards.split(' ').map(board).collect::<Vec<_>>().join(ASK)
}

fn assert_plays(args: &str, answers: &str, expected: &[&str]) {
    let ran = solo(args, answers);
    assert_eq!((ran.status, ran.out, &*ran.err), (0, expected.concat(), ""));
}

#[test]
fn a_win_against_the_default_opponent() {
    let game = game("......... X.......O X.X...O.O XXX...O.O");
    assert_plays("--seed 1", "1 1  1 3  1 2 n", &[&game, "YOU WIN!\nWins: 1  Losses: 0  Ties: 0\n", AGAIN, THANKS]);
}

#[test]
fn a_loss_then_a_tie_add_up() {
    let expected = [
        &game("......... X...O.... XXO.O.... XXOXO.O.."),
        "YOU LOSE!\nWins: 0  Losses: 1  Ties: 0\n",
        AGAIN,
        &game("......... X...O.... XOX.O.... XOXOO..X. XOXOOX.XO XOXOOXXXO"),
        "IT'S A TIE\nWins: 0  Losses: 1  Ties: 1\n",
        AGAIN,
        THANKS,
    ];
    assert_plays("--level perfect --seed 7", "1 1  1 2  2 1 Y 1 1  1 3  3 2  2 3  3 1 N", &expected);
}

#[test]
fn the_computer_can_start_and_is_still_o() {
    let game = game("........O X.....O.O XX....OOO");
    let expected = [&game, "YOU LOSE!\nWins: 0  Losses: 1  Ties: 0\n", AGAIN, THANKS];
    // The end of input at the last question means no.
    assert_plays("--level perfect --seed 7 --computer-first", "1 1  1 2", &expected);
}

#[test]
fn a_refusal_comes_after_both_answers_and_shows_no_board() {
    let ran = solo("--level perfect", "1 1  1 1  2 2  0 1  1 4  x 1  3 -1");
    let refusals = format!("{ASK}Invalid move\n").repeat(6);
    assert_eq!(ran.out, [&game("......... X...O...."), &refusals, "Enter row #(1-3): "].concat());
    assert_eq!(ran.status, 1);
    assert!(ran.err.contains("the input ended"), "{ran:?}");
}

#[test]
fn the_board_and_the_prompts_grow_with_the_size() {
    let rows = ["   |   |   |  \n"; 4].join("---|---|---|---\n");
    assert_eq!(solo("--size 4", "1").out, rows + "Enter row #(1-4): Enter column #(1-4): ");
    let rows = ["   |   |   |   |   |  \n"; 6].join("---|---|---|---|---|---\n");
    assert_eq!(
        solo("--size 6", "7 1").out,
        rows + "Enter row #(1-6): Enter column #(1-6): Invalid move\nEnter row #(1-6): "
    );
}

#[test]
fn a_recording_keeps_the_seed_that_repeats_its_game() {
    let every_box: String = (0..36).map(|at| format!("{} {}\n", at / 6 + 1, at % 6 + 1)).collect();
    let folder = Folder::new();
    let record = |level| {
        let args = ["solo", "--size", "6", "--level", level, "--computer-first", "--record", "game.txt"];
        let played = run(&mut folder.command(&args), &every_box);
        let script = folder.read("game.txt");
        let (header, answers) = script.split_once('\n').unwrap();
        let options = header.strip_prefix("# ttt: solo ").unwrap();
        assert!(options.starts_with(&format!("--size 6 --level {level} --seed ")), "{header}");
        assert_eq!(solo(options, answers).out, played.out);
        header.to_owned()
    };
    assert_ne!(record("random"), record("random"), "each session draws a new seed");
    record("casual");
    record("perfect");
}

#[test]
fn an_unknown_level_lists_the_known_ones() {
    let ran = solo("--level hard", "");
    assert!(ran.status == 2 && ran.err.contains("random, casual, perfect"), "{ran:?}");
}
