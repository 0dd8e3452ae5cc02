//! `ttt gui` as an HTTP client sees it: the command, the routes, and what the server refuses.

use std::fs;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener};
use std::time::Duration;

use crate::browser::gui::Gui;
use crate::browser::http::{self, Reply, assert_refused};
use crate::common::{Folder, repo, ttt};
use serde_json::{Value, json};

fn steps(replay: &Value) -> &[Value] {
    replay["steps"].as_array().unwrap()
}

fn transcript(replay: &Value) -> String {
    steps(replay).iter().map(|step| step["output"].as_str().unwrap()).collect()
}

#[test]
fn a_port_in_use_is_an_error_that_names_it() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let ran = ttt(&["gui", "--no-open", "--port", &port], "");
    assert_eq!((ran.status, ran.out.as_str()), (2, ""));
    assert!(ran.err.contains(&format!("port {port} is already in use")), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_socket_is_bound_to_loopback() {
    let gui = Gui::start();
    let listening = format!("{:08X}:{:04X} 00000000:0000 0A", u32::from_ne_bytes([127, 0, 0, 1]), gui.port);
    assert!(fs::read_to_string("/proc/net/tcp").unwrap().contains(&listening));
}

#[test]
#[cfg(target_os = "linux")]
fn the_desktop_is_asked_to_open_the_address() {
    let folder = Folder::new();
    folder.write("launcher", "#!/bin/sh\necho \"$1\" > opened\n");
    // A file that this process had open for writing could be "busy" in a child that another test is starting.
    let installed = crate::common::run(
        std::process::Command::new("install").args(["launcher", "xdg-open"].map(|name| folder.path(name))),
        "",
    );
    assert_eq!(installed.status, 0);
    let gui = Gui::spawn(folder.command(&["gui", "--port", "0"]).env_clear().env("PATH", folder.path("")));
    let opened = || fs::read_to_string(folder.path("opened")).unwrap_or_default();
    crate::browser::eventually(opened, format!("{}\n", gui.url));
}

#[test]
fn the_printed_address_holds_the_secret_that_the_page_and_check_need() {
    let gui = Gui::start();
    assert_eq!(gui.below("").trim_matches('/').len(), 32, "{}", gui.url);
    for path in ["", "index.html", "main.js", "api/check"] {
        assert_eq!(gui.get(&gui.below(path)).status, 200, "{path}");
        assert_refused(&gui.get(&format!("/{path}")), 403, "whole address");
    }
    assert_eq!(gui.get(&gui.below("api/coursework")).json(), gui.get("/api/coursework").json());
}

#[test]
fn a_person_at_a_wrong_address_is_told_what_to_do() {
    let gui = Gui::start();
    let home = gui.below("");
    assert_eq!(gui.get(home.trim_end_matches('/')).header("Location"), Some(&home[1..]));
    let old = format!("/{}/", "0".repeat(32));
    let head = format!("GET {old} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nAccept: text/html,*/*\r\n\r\n", gui.port);
    let page = http::send(gui.port, head.as_bytes()).unwrap();
    assert!(page.status == 403 && page.body.contains("<p>ttt gets a new address each time it starts."));
    assert!(gui.get(&old).json()["error"].is_string());
}

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let gui = Gui::start();
    let start = gui.get(&gui.below(""));
    assert_eq!(start.body, gui.get(&gui.below("index.html")).body);
    for file in fs::read_dir(repo("src/app/gui/web")).unwrap().map(Result::unwrap) {
        let reply = gui.get(&gui.below(file.file_name().to_str().unwrap()));
        assert_eq!(reply.body, fs::read_to_string(file.path()).unwrap());
        let policy = reply.header("Content-Security-Policy").unwrap();
        assert!(policy.starts_with("default-src 'none';") && !policy.contains("unsafe"), "{policy}");
        assert_eq!(reply.header("X-Content-Type-Options"), Some("nosniff"));
    }
    let head = http::request(gui.port, "HEAD", &gui.below(""), b"").unwrap();
    assert_eq!((head.head, head.body), (start.head, String::new()));
}

#[test]
fn other_paths_and_methods_are_refused() {
    let gui = Gui::start();
    for path in ["/api", "/nothing.js", "/../eslint.config.js", "//main.js", "*"] {
        assert_refused(&gui.get(path), 404, "is not here");
    }
    for path in ["api", "nothing.js", "../eslint.config.js", "/main.js"] {
        assert_refused(&gui.get(&gui.below(path)), 404, "is not here");
    }
    assert_refused(&gui.post(&gui.below(""), ""), 405, "GET, HEAD");
    for path in ["/api/play", "/api/solve", "/api/replay"] {
        assert_eq!(gui.get(path).header("Allow"), Some("POST"));
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let gui = Gui::start();
    let ask = |headers: &str| {
        let headers = headers.replace("PORT", &gui.port.to_string());
        http::send(gui.port, format!("GET {} HTTP/1.1\r\n{headers}\r\n\r\n", gui.below("")).as_bytes()).unwrap()
    };
    assert_eq!(ask("host: LOCALHOST:PORT\r\norigin: http://localhost:PORT").status, 200);
    for host in ["example.test:PORT", "127.0.0.1.example.test:PORT", "127.0.0.1", "localhost:1", ""] {
        assert_refused(&ask(&format!("Host: {host}")), 403, "Host");
    }
    for origin in ["http://example.test:PORT", "http://127.0.0.1:1", "https://127.0.0.1:PORT", "null"] {
        assert_refused(&ask(&format!("Host: 127.0.0.1:PORT\r\nOrigin: {origin}")), 403, "Origin");
    }
    assert_refused(&ask("Accept: */*"), 403, "Host");
    assert_refused(&ask("Host: 127.0.0.1:PORT\r\nHost: example.test"), 400, "more than one Host");
}

#[test]
fn oversized_and_malformed_requests_are_refused() {
    let gui = Gui::start();
    let head =
        |headers: &str| format!("POST /api/replay HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n{headers}\r\n\r\n", gui.port);
    let ask = |headers: &str| http::send(gui.port, head(headers).as_bytes()).unwrap();
    let padding = |total: usize| format!("A: {}", "a".repeat(total - head("A: ").len()));
    assert_eq!(ask(&padding(32 << 10)).status, 200);
    assert_eq!(ask(&padding((32 << 10) + 1)).status, 431);
    assert_eq!(ask(&["A: a"; 100].join("\r\n")).status, 431);

    assert_eq!(gui.post("/api/replay", vec![b' '; 1 << 20]).status, 200);
    assert_refused(&gui.post("/api/replay", vec![b' '; (1 << 20) + 1]), 413, "1 MiB");
    assert_refused(&ask("Content-Length: 9999999999999999"), 413, "1 MiB");
    assert_eq!(ask("Content-Length: -1").status, 400);
    assert_refused(&ask("Transfer-Encoding: chunked"), 411, "Content-Length");
    assert_eq!(http::send(gui.port, b"\x16\x03\x01").unwrap().status, 400);

    let mut cut_short = http::connect(gui.port).unwrap();
    cut_short.write_all(head("Content-Length: 5").as_bytes()).unwrap();
    cut_short.shutdown(Shutdown::Write).unwrap();
    assert_refused(&Reply::read(&cut_short).unwrap(), 400, "ends too early");
}

#[test]
fn idle_and_slow_clients_hold_up_nobody_and_are_dropped() {
    let gui = Gui::start();
    let idle: Vec<_> = (0..100).map(|_| http::connect(gui.port).unwrap()).collect();
    let mut slow = http::connect(gui.port).unwrap();
    slow.write_all(b"GET / HTTP/1.1\r\nA: ").unwrap();
    assert_eq!(gui.get(&gui.below("")).status, 200);

    slow.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
    crate::browser::eventually(|| slow.peek(&mut [0]).is_ok() || slow.write(b"a").is_err(), true);
    slow.set_read_timeout(Some(crate::browser::PATIENCE)).unwrap();
    assert_refused(&Reply::read(&slow).unwrap(), 408, "too long");
    for mut stream in idle {
        assert_eq!(stream.read(&mut [0]).map_err(|error| error.kind()), Ok(0));
    }
}

#[test]
fn a_game_comes_back_with_its_lines_and_its_script() {
    let gui = Gui::start();
    let played = gui.post("/api/play", r#"{"size": 3, "moves": [1, 4, 2, 5, 3, 7, 6, 8, 0]}"#).json();
    let position = json!({
        "size": 3, "moves": [1, 4, 2, 5, 3, 7, 6, 8, 0], "marks": ["O", "O", "O", "O", "X", "X", "O", "X", "X"],
        "turn": null, "result": "O", "lines": [[0, 1, 2], [0, 3, 6]],
    });
    assert_eq!(played, json!({ "position": position, "script": "3\n1 4 2 5 3 7 6 8 0\nn\n" }));
}

#[test]
fn a_solo_game_is_the_one_that_the_console_plays() {
    let gui = Gui::start();
    for (size, level, first) in [(6, "random", true), (5, "casual", false), (4, "perfect", true), (3, "perfect", false)]
    {
        let mut game = json!({ "size": size, "computer": { "level": level, "seed": u64::MAX, "first": first } });
        let mut moves = Vec::new();
        let played = loop {
            game["moves"] = json!(moves);
            let played = gui.post("/api/play", game.to_string()).json();
            if played["position"]["turn"] != "X" {
                break played;
            }
            moves.extend(played["position"]["marks"].as_array().unwrap().iter().position(Value::is_null));
        };
        let script = played["script"].as_str().unwrap();
        let replay = gui.post("/api/replay", script).json();
        assert_eq!(steps(&replay).last().unwrap()["position"], played["position"]);

        let (header, answers) = script.split_once('\n').unwrap();
        let args: Vec<_> = header.strip_prefix("# ttt: ").unwrap().split(' ').collect();
        assert_eq!(ttt(&args, answers.replace(',', " ")).out, transcript(&replay), "{script}");
    }
}

#[test]
fn an_impossible_game_is_refused_with_its_cause() {
    let gui = Gui::start();
    for path in ["/api/play", "/api/solve"] {
        for (body, cause) in [
            (r#"{"size": 7, "moves": []}"#, "3, 4, 5 or 6"),
            (r#"{"size": 3, "moves": [9]}"#, "box 9 is off the board"),
            (r#"{"size": 3, "moves": [4, 4]}"#, "box 4 is taken"),
            (r#"{"size": 3, "moves": [0, 3, 1, 4, 2, 5]}"#, "box 5 is played after the end"),
            (r#"{"size": 3, "moves": [-1]}"#, "-1"),
            (r#"{"size": 3, "mvoes": []}"#, "mvoes"),
            ("", "JSON"),
        ] {
            assert_refused(&gui.post(path, body), 400, cause);
        }
    }
    let unknown = r#"{"size": 3, "moves": [], "computer": {"level": "hard", "seed": 1, "first": true}}"#;
    assert_refused(&gui.post("/api/play", unknown), 400, "random, casual or perfect");
    assert_refused(&gui.post("/api/solve", r#"{"size": 3, "moves": [0, 3, 1, 4, 2]}"#), 400, "the game is over");
    assert_refused(&gui.post("/api/replay?size=7", "0"), 400, "3, 4, 5 or 6");
    assert_refused(&gui.post("/api/replay?side=3", "0"), 400, "size=N");
}

#[test]
fn the_solver_values_every_free_box() {
    let solved = Gui::start().post("/api/solve", r#"{"size": 3, "moves": [0, 3, 1, 4]}"#).json();
    let boxes = json!([null, null, "win", null, null, "draw", "loss", "loss", "loss"]);
    assert_eq!(solved, json!({ "value": "win", "best": [2], "boxes": boxes }));
}

#[test]
fn the_steps_of_every_fixture_add_up_to_its_snapshot() {
    let gui = Gui::start();
    let files = walkdir::WalkDir::new(repo("fixtures")).into_iter().map(|entry| entry.unwrap().into_path());
    let scripts: Vec<_> = files.filter(|path| path.extension().is_some_and(|found| found == "txt")).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let snapshot = repo("snapshots").join(script.strip_prefix(repo("fixtures")).unwrap()).with_extension("out");
        let replay = gui.post("/api/replay", fs::read(&script).unwrap()).json();
        assert_eq!(replay["fault"], Value::Null, "{script:?}");
        assert_eq!(transcript(&replay), fs::read_to_string(snapshot).unwrap(), "{script:?}");
    }
}

#[test]
fn a_faulty_script_plays_as_far_as_it_can() {
    let gui = Gui::start();
    let replay = gui.post("/api/replay", "7 3\n4 4").json();
    let refused: Vec<_> = steps(&replay)[1..].iter().map(|step| step["answer"]["refused"] == true).collect();
    assert_eq!(refused, [true, false, false, true]);
    let cause = "the script ends while the game still waits for a move by player 2";
    assert_eq!(replay["fault"], json!({ "line": 2, "cause": cause, "size": null }));

    let picture = gui.post("/api/replay", b"\n\x89PNG").json();
    assert_eq!((steps(&picture).len(), &picture["fault"]["line"]), (0, &json!(2)));

    let moves = gui.post("/api/replay?size=3", "0 1\n0 3 1 4 2").json();
    assert_eq!(moves["fault"]["line"], 1);
    assert_eq!(transcript(&moves), ttt(&["play"], "3 0 1").out + &ttt(&["play"], "3 0 3 1 4 2 n").out);
}

#[test]
fn games_of_two_players_follow_the_coursework() {
    let folder = Folder::new();
    folder.write("own.toml", "[game]\nmarks = ['@', '●']\n[game.win_length]\n4 = 3\n");
    let gui = Gui::with_coursework(&folder.path("own.toml"));
    let facts = gui.get("/api/coursework").json();
    assert_eq!(facts["marks"], json!(["@", "●"]));
    assert_eq!(facts["sizes"][1], json!({ "size": 4, "win_length": 3, "usual_win_length": 4 }));
    assert_eq!(gui.post("/api/play", r#"{"size": 4, "moves": [0, 4, 1, 5, 2]}"#).json()["position"]["result"], "@");
    assert_refused(&gui.post("/api/play", r#"{"size": 3, "moves": []}"#), 400, "offers no 3x3");
    let console = folder.write("a.txt", "4 0 4 1 5 2").ttt(&["replay", "--coursework", "own.toml", "a.txt"]).out;
    assert!(console.contains('●') && console == transcript(&gui.post("/api/replay", "4 0 4 1 5 2").json()));
}

#[test]
fn a_long_script_is_cut_at_the_limit() {
    let gui = Gui::start();
    let hard = "# ttt: solo --size 5 --level perfect\n";
    for (path, header, limit) in
        [("/api/replay", "", 2000), ("/api/replay", hard, 200), ("/api/replay?size=3", "", 2000)]
    {
        let replay = gui.post(path, format!("{header}{}", "9\n".repeat(5000))).json();
        assert_eq!(steps(&replay).len(), 1 + limit);
        assert!(replay["fault"]["cause"].as_str().unwrap().contains(&format!("{limit} answers")));
    }
    let longest = gui.post("/api/replay", "9 ".repeat(1994) + "3 0 3 1 4 2").json();
    assert_eq!(longest["fault"], Value::Null);
}
