//! `ttt replay`, and the engine beside the C solution.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::common::sessions::random_session;
use crate::common::{Folder, installed, repo, run, ttt};
use serde_json::json;

#[test]
fn the_engine_and_the_c_solution_agree_on_random_sessions() {
    if cfg!(windows) {
        crate::common::skip("a C program's output has CRLF on Windows");
        return;
    }
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .write("game.c", crate::variants::solution_with(&[("system(\"cls\")", "putchar('\\f')")]))
        .gcc("gcc", "game.c", "game");
    for seed in 0..80 {
        let script = random_session(seed, 3 + (seed % 4) as u8, 1 + seed as usize % 25, seed % 3 != 0);
        let expected = run(&mut Command::new(folder.path("game")), &script).out;
        assert!(expected.ends_with("this game!"));
        assert!(
            ttt(&["replay", "-"], &script).out == expected && ttt(&["play"], &script).out == expected,
            "seed {seed}"
        );
    }
}

#[test]
fn a_folder_is_replayed_in_name_order() {
    let names = ["anti-diagonal", "column", "diagonal", "last-box-wins", "row", "tie"];
    let snapshots = names.map(|name| fs::read_to_string(repo(&format!("snapshots/3x3/{name}.out"))).unwrap());
    assert_eq!(ttt(&["replay", "fixtures/3x3"], "").out, snapshots.concat());
}

#[test]
fn moves_only_is_the_session_with_the_rest_supplied() {
    let two = ttt(&["replay", "-"], "3 0 3 1 4 2 y 0 4 1 2 8 6 n").out;
    let one = ttt(&["replay", "-"], "3 0 3 1 4 2").out;
    for (moves, expected, has_header) in [
        ("0 3 1 4 2\n0 4 1 2 8 6\n", &two, false),
        ("sep=;\r\n0;3;1;4;2;;\r\n;;\r\n\"0\";4;1;2;8;6", &two, false),
        ("Week 3\n\nmove 1,move 2,move 3\n0,3,1,4,2\n0,4,1,2,8,6\n", &two, true),
        ("0.0,3E+00,１,4,2", &one, false),
        ("box\n0\n3\n1\n4\n2\n", &one, true),
    ] {
        let ran = ttt(&["replay", "--size", "3", "-"], moves);
        assert_eq!(
            (ran.status, &ran.out, ran.err.contains("skipped the header")),
            (0, expected, has_header),
            "{moves}"
        );
    }
}

#[test]
fn echo_shows_each_answer_where_it_was_typed() {
    let out = ttt(&["replay", "--echo", "-"], "7 3 0 0 3 1 4 2 n").out;
    assert!(out.contains("3 to 6: 7\nPlease choose the board size from 3 to 6: 3\n\x0c"));
    assert!(out.contains("Player 2, enter a number: 0\nInvalid move! Player 2, enter a number: 3\n"));
}

#[test]
fn a_faulty_script_gets_one_message_with_file_line_and_cause() {
    let long = format!("3\n{}", "1".repeat(5000));
    for (size, text, message) in [
        (None, &b"3\n0 3\n"[..], "a.txt:2: the script ends while the game still waits for a move by player 1\n"),
        (
            None,
            b"3\n0 3 1 4 2\nn\n\n4",
            "a.txt:5: the session has ended, but answers are left over, starting with \"4\"\n",
        ),
        (None, b"# nothing\n", "a.txt:1: the script is empty"),
        (None, b"\x7fELF\0\0", "a.txt:1: this is not a text file"),
        (None, b"3\0\n\0", "UTF-16 without a byte order mark; save it as plain text or CSV, in UTF-8\n"),
        (None, b"\x003\0\n", "UTF-16 without a byte order mark"),
        (None, b"#\0\r\0\n\x003\0", "UTF-16 without a byte order mark"),
        (None, long.as_bytes(), "a.txt:2: an answer is longer than the limit"),
        (None, b"3\n0 3 1 4 2.0\n", "the game refuses \"2.0\" on line 2, which is no number"),
        (None, b"3\n0 3\n3 4\n2\nn\n", "the game refuses \"3\" on line 3, which is a box that is taken\n"),
        (None, b"3\n0 9\n0 1 4 2\nN\n", "the game refuses \"9\" on line 2, which is off the board\n"),
        (None, b"7\n3 0 3\nn\n", "the game refuses \"7\" on line 1, which is no size on offer\n"),
        (None, b"3\n0 0 3 1 4 2 y\n0 3\nn\n", "the game refuses \"n\" on line 4, which is no number\n"),
        (None, b"3\n0 0 3\nl 4 2\nn\n", "the game refuses \"l\" on line 3, which is no number\n"),
        (Some("3"), b"0,3,1,4,2\n#N/A,3,1,4,2\n", "a.txt:2: #N/A is a spreadsheet's error value"),
        (Some("3"), b"first,second\n", "a.txt:1: no row holds only box numbers"),
        (None, b"0 3 1 4 2\n", "moves only: give `--moves 3`"),
        (None, b"12 1 13 8 14 10 15\n", "moves only: give `--moves 4`"),
        (Some("3"), b"0 3 1 4 2\n0 3\n", "a.txt:2: the game is unfinished"),
        (Some("3"), b"0 3 1 4 2 5\n", "a.txt:1: the game is over, but moves are left over"),
        (Some("3"), b"O 3 1 4 2\n0 3 1 4 2\n", "a.txt:1: \"O\" is not a box number"),
    ] {
        let args: Vec<_> =
            ["replay", "a.txt"].into_iter().chain(size.into_iter().flat_map(|size| ["--size", size])).collect();
        let ran = Folder::new().write("a.txt", text).ttt(&args);
        assert!(ran.status == 1 && ran.err.contains(message) && ran.err.lines().count() == 1, "{ran:?}");
    }
}

#[test]
fn a_script_past_the_limit_is_refused() {
    let folder = Folder::new();
    fs::File::create(folder.path("a.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(folder.ttt(&["replay", "a.txt"]).err.contains("a.txt:1: the script is larger than the limit of 64 MiB"));
}

#[test]
fn the_summary_has_a_row_for_each_game_and_goes_past_a_bad_file() {
    let folder = Folder::new();
    folder.write("=a.txt", "3 0 3 1 4 2 y 4 4 0").write("b.txt", "\0").write("c, d.txt", "3 4 1 5 3 0 2 7 8 6");
    let summary = |format| folder.ttt(&["replay", "--summary", "--format", format, "=a.txt", "b.txt", "c, d.txt"]);
    assert_eq!(summary("json").status, 1);
    assert_eq!(
        summary("json").json(),
        json!([
            {"file": "=a.txt", "size": 3, "moves": [0, 3, 1, 4, 2], "result": "player1"},
            {"file": "=a.txt", "size": 3, "moves": [4, 0], "result": "unfinished"},
            {"file": "c, d.txt", "size": 3, "moves": [4, 1, 5, 3, 0, 2, 7, 8, 6], "result": "tie"},
        ])
    );
    assert_eq!(
        summary("csv").out,
        "file,size,moves,result\n'=a.txt,3,0 3 1 4 2,player1\n'=a.txt,3,4 0,unfinished\n\"c, d.txt\",3,4 1 5 3 0 2 7 8 6,tie\n"
    );
    insta::assert_snapshot!(summary("text").out);
    assert_eq!(folder.ttt(&["replay", "absent.txt", "c, d.txt"]).status, 2);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut command = folder.write("long.txt", random_session(0, 6, 500, false)).command(&["replay", "long.txt"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for args in [
        &["replay", "fixtures"][..],
        &["replay", "--summary", "fixtures"],
        &["check"],
        &["play"],
        &["completions", "bash"],
        &["--help"],
    ] {
        let full = fs::File::create("/dev/full").unwrap();
        let output = Command::new(crate::common::TTT).args(args).current_dir(repo("")).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{args:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_loop_does_not_hang() {
    let folder = Folder::new();
    folder.write("games/a.txt", "3 0 3 1 4 2");
    std::os::unix::fs::symlink(".", folder.path("games/again")).unwrap();
    std::os::unix::fs::symlink("itself", folder.path("games/itself")).unwrap();
    let ran = folder.ttt(&["replay", "--summary", "--format", "json", "games"]);
    assert_eq!((ran.status, ran.json().as_array().unwrap().len()), (0, 1));
}

#[test]
fn out_gets_a_file_for_each_sound_script() {
    let folder = Folder::new();
    folder.write("games/a/row.v2.TXT", "3 6 3 7 1 8").write("games/short.txt", "3 6").write("lone.in", "3 6 3 7 1 8");
    let ran = folder.write("out/lone.out", "stale").ttt(&["replay", "games", "lone.in", "--out", "out"]);
    assert_eq!((ran.status, &*ran.out), (1, "wrote out/a/row.v2.out\nwrote out/lone.out\n"));
    assert!(ran.err.contains("short.txt:1: ") && !folder.path("out/short.out").exists(), "{ran:?}");
    let row = fs::read_to_string(repo("snapshots/3x3/row.out")).unwrap();
    assert!(folder.read("out/a/row.v2.out") == row && folder.read("out/lone.out") == row);
}

#[test]
fn out_writes_nothing_if_it_would_lose_a_file() {
    let folder = Folder::new();
    for name in ["a/game.txt", "b/game.txt", "c/game.txt", "c/game.in", "script.out", "work/fixtures/game.txt"] {
        folder.write(name, "3 6 3 7 1 8");
    }
    folder.write("snapshots/game.out", "kept").write("work/snapshots/game.out", "kept");
    for (args, words) in [
        (&["a", "b", "--out", "out"][..], "would both be written"),
        (&["c", "--out", "out"], "would both be written"),
        (&["a", "-", "--out", "out"], "standard input has no name"),
        (&["script.out", "--out", "."], "the script itself"),
        (&["a", "--out", "snapshots"], "it is a snapshot"),
        (&["work/fixtures", "--out", "work/snapshots"], "it is a snapshot"),
        (&["a", "--out", "script.out"], "cannot write it"),
    ] {
        let ran = folder.ttt(&[&["replay"], args].concat());
        assert!(ran.status == 2 && ran.err.contains(words) && !folder.path("out").exists(), "{ran:?}");
    }
    assert_eq!(["snapshots/game.out", "work/snapshots/game.out"].map(|name| folder.read(name)), ["kept"; 2]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_a_name_above_each_transcript() {
    if !installed(&["script"]) {
        return;
    }
    let on_terminal = |path: &str| {
        let line = format!("'{}' replay {path}", crate::common::TTT);
        run(Command::new("script").args(["-qc", &line, "/dev/null"]).current_dir(repo("")), "").out
    };
    let several = on_terminal("fixtures/3x3");
    assert!(several.contains("game!\r\n\r\n==> fixtures/3x3/row.txt <==\r\nWelcome"), "{several}");
    assert_eq!(several.matches("==> ").count(), 6);
    assert!(on_terminal("fixtures/3x3/row.txt").starts_with("Welcome"));
}
