//! The page of `ttt gui`, end to end in headless Chromium.

use std::fs;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::browser::gui::Gui;
use crate::browser::{Browser, eventually, key};
use crate::common::{Folder, repo, ttt};
use crate::variants::{SOLUTION, solution_with, with_faults};
use serde_json::json;

/// The page, with a server of its own.
struct Page<'a> {
    browser: &'a Browser,
    gui: Gui,
    files: Folder,
}

impl Deref for Page<'_> {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        self.browser
    }
}

fn on_page(test: impl FnOnce(&Page)) {
    on_page_with("", test);
}

/// Runs `test` on a new page for this coursework file. The page must log no error that the test does not take.
fn on_page_with(coursework: &str, test: impl FnOnce(&Page)) {
    // Tests take turns with one browser, which ends when none waits for it. Nothing would end one in a static.
    static SHARED: Mutex<Weak<Mutex<Browser>>> = Mutex::new(Weak::new());
    let shared = {
        let mut slot = SHARED.lock().unwrap();
        let start =
            || crate::common::installed(&["chromium", "chromedriver"]).then(|| Arc::new(Browser::start().into()));
        let Some(shared) = slot.upgrade().or_else(start) else { return };
        *slot = Arc::downgrade(&shared);
        shared
    };
    let browser = shared.lock().unwrap_or_else(PoisonError::into_inner);
    let files = Folder::new();
    let gui = Gui::with_coursework(&files.write("coursework.toml", coursework).path("coursework.toml"));
    let page = Page { browser: &browser, gui, files };
    page.reset();
    // Drawing every stroke in software would take most of the tests' time.
    page.prefer("prefers-reduced-motion", "reduce");
    page.open(&page.gui.url);
    page.wait_for_text("#play .status", "Player 1 to move");
    test(&page);
    assert_eq!(page.errors(), [""; 0]);
}

fn cell(at: usize) -> String {
    format!("#play [data-box='{at}']")
}

impl Page<'_> {
    /// Waits until the server has answered all that the views have asked.
    fn settle(&self) {
        eventually(|| self.texts("[data-busy=true]").len(), 0);
    }

    fn choose(&self, name: &str, value: &str) {
        self.click(&format!("[name={name}][value='{value}']"));
        self.settle();
    }

    /// Clicks these in one go, sooner than any answer could arrive.
    fn rush(&self, selectors: impl IntoIterator<Item = String>) {
        let body = "for (const selector of arguments) document.querySelector(selector).click()";
        self.run(body, selectors.into_iter().collect());
    }

    fn play(&self, moves: &[usize]) {
        self.rush(moves.iter().copied().map(cell));
        self.settle();
    }

    /// Takes the first free box until the game is over.
    fn play_out(&self) {
        while matches!(self.text("#play .status").as_str(), "Your move") {
            self.play(&[self.marks().find('.').unwrap()]);
        }
    }

    /// The visible board, with a dot for each free box.
    fn marks(&self) -> String {
        let boxes = "[...document.querySelectorAll('.view:not([hidden]) .box')]";
        self.eval(&format!("{boxes}.map(box => box.dataset.mark || '.').join('')")).as_str().unwrap().into()
    }

    fn score(&self) -> String {
        self.texts(".score b").join(" ")
    }

    /// Keeps the server's answers from the page until `release`, which hands them over latest first.
    fn hold(&self) {
        let body = "const { fetch } = window, held = [];
            window.fetch = (path, options) => {
                const answer = fetch(path, { ...options, signal: null })
                    .then(async (response) => ({ ok: response.ok, body: await response.json() }));
                return new Promise((give) => held.push(async () => {
                    const { ok, body } = await answer;
                    give({ ok, json: async () => body });
                }));
            };
            window.held = held;
            window.release = async () => {
                window.fetch = fetch;
                for (const give of held.reverse()) await give().then(() => new Promise((go) => setTimeout(go)));
            };";
        self.run(body, json!([]));
    }

    fn release(&self, answers: usize) {
        eventually(|| self.eval("held.length"), answers);
        self.eval("release()");
    }

    fn drop_script(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.drop_file(&self.files.write(name, bytes).path(name));
        self.wait_for_text("#file-name", name);
        self.settle();
    }

    /// What the console shows of the program's own output.
    fn printed(&self) -> String {
        self.text("#console samp")
    }
}

fn last_screen(transcript: &str) -> &str {
    transcript.rsplit('\x0c').next().unwrap()
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn two_people_play_keep_score_undo_and_save() {
    on_page(|page| {
        page.resize(1280, 900);
        [0, 3, 1, 4, 2].into_iter().for_each(|at| page.click(&cell(at)));
        page.wait_for_text("#play .status", "Player 1 wins!");
        assert_eq!((page.marks(), page.score()), ("OOOXX....".into(), "1 0 0".into()));
        assert_eq!(page.texts("#play .won"), ["0", "1", "2"]);
        assert!(page.is_shown("#play .sweeps path"));

        page.click("#undo");
        page.wait_for_text("#play .status", "Player 1 to move");
        assert_eq!((page.marks(), page.score()), ("OO.XX....".into(), "0 0 0".into()));
        assert!(!page.is_shown("#play .sweeps path"));
        page.play(&[8, 5]);
        page.click("#save");
        assert_eq!(fs::read_to_string(page.downloaded("3x3-two-players.txt")).unwrap(), "3\n0 3 1 4 8 5\nn\n");

        page.click("#new");
        page.play(&[0, 1, 2, 4, 3, 5, 7, 6, 8]);
        assert_eq!((page.text("#play .status"), page.score()), ("A tied game!".into(), "0 1 1".into()));

        for side in 4..=6 {
            page.choose("size", &side.to_string());
            page.play(&[0, 1, side, 2, 2 * side, 3, 3 * side]);
            assert_eq!(page.marks().len(), side * side);
            assert_eq!(page.texts("#play .won"), [0, 1, 2, 3].map(|row| (row * side).to_string()));
            if side == 4 {
                page.picture("gui", None);
            }
        }
        assert_eq!(page.score(), "3 1 1");
        page.click("#reset");
        assert_eq!(page.score(), "0 0 0");
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn a_game_against_each_level_is_saved_as_it_was_played_even_after_an_undo() {
    on_page(|page| {
        page.choose("opponent", "computer");
        for (level, size, first) in
            [("random", "6", "computer"), ("casual", "4", "person"), ("perfect", "3", "computer")]
        {
            [("size", size), ("first", first), ("level", level)].into_iter().for_each(|(n, v)| page.choose(n, v));
            let opening = page.marks();
            assert_eq!(opening.replace('.', ""), if first == "computer" { "O" } else { "" });
            page.play(&[opening.rfind('.').unwrap()]);
            assert_eq!(page.marks().matches('.').count(), opening.matches('.').count() - 2);
            page.click("#undo");
            eventually(|| page.marks(), opening);
            page.play_out();

            let (verdict, score) = match page.text("#play .status").as_str() {
                "You win!" if level != "perfect" => ("YOU WIN!", "1 0 0"),
                "Computer wins!" => ("YOU LOSE!", "0 0 1"),
                "A tied game" => ("IT'S A TIE", "0 1 0"),
                other => panic!("{other}"),
            };
            assert_eq!(page.score(), score);
            page.click("#save");
            let saved = page.downloaded(&format!("{size}x{size}-{level}.txt"));
            let script = fs::read_to_string(&saved).unwrap();
            let (header, answers) = script.split_once('\n').unwrap();
            let console = ttt(&header.split(' ').skip(2).collect::<Vec<_>>(), answers.replace(',', " "));
            assert!(console.status == 0 && console.out.contains(verdict), "{script}{console:?}");

            assert_eq!(ttt(&["replay", saved.to_str().unwrap()], "").out, console.out);

            let marks = page.marks();
            page.drop_script(&format!("{level}.txt"), &script);
            page.press(&[key::END]);
            assert_eq!((page.marks(), page.printed()), (marks, console.out));
            page.click("#to-play");
        }
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn quick_clicks_and_late_answers_never_tangle() {
    on_page(|page| {
        page.rush([cell(0), cell(0), cell(8), "#undo".into(), cell(3), cell(1), cell(4), cell(2), cell(5)]);
        page.settle();
        assert_eq!(page.marks(), "OOOXX....");

        page.click("#new");
        page.play(&[0, 3, 1, 4]);
        page.hold();
        page.rush([cell(2), "#new".into()]);
        page.release(2);
        assert_eq!((page.marks(), page.score()), (".........".into(), "2 0 0".into()));

        page.choose("opponent", "computer");
        page.hold();
        page.rush([cell(4), cell(0), cell(8)]);
        page.wait_for_text("#play .status", "Thinking…");
        assert_eq!(page.marks(), "....X....");
        page.release(1);
        page.settle();
        assert_eq!(page.marks().matches('.').count(), 7);

        page.hold();
        page.click("#play .hints");
        eventually(|| page.eval("held.length"), 1);
        page.click("#play .hints");
        page.release(1);
        assert_eq!(page.texts(".hint").len(), 0);

        page.hold();
        for (earlier, (name, script)) in [("old.txt", "4"), ("new.txt", "5")].into_iter().enumerate() {
            page.drop_file(&page.files.write(name, script).path(name));
            eventually(|| page.eval("held.length"), earlier + 1);
        }
        page.release(2);
        assert_eq!(page.text("#tape"), "5");
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn the_keyboard_and_a_screen_reader_are_enough() {
    on_page(|page| {
        let focus = || page.label(":focus");
        assert_eq!(page.text("#announcer"), "New game, 3 by 3. Player 1 to move.");
        // The links to the three views come before the board.
        page.press(&[key::TAB; 4]);
        assert_eq!(focus(), "Box 4, row 2, column 2, free");
        page.press(&[key::UP, key::UP, key::LEFT, key::ENTER]);
        page.wait_for_text("#announcer", "Player 1 played row 1, column 1. Player 2 to move.");
        assert_eq!(focus(), "Box 0, row 1, column 1, O");
        page.press(&[key::ENTER]);
        page.wait_for_text("#announcer", "That box is taken.");

        page.press(&["h"]);
        page.wait_for_text("#play .advice", "With best play, this is a tie.");
        assert_eq!(page.texts("#play .hint").join(" "), "loss loss loss draw loss loss loss loss");
        page.press(&[key::DOWN, " "]);
        page.wait_for_text("#play .advice", "Player 1 can force a win.");
        page.press(&[key::RIGHT]);
        assert_eq!(focus(), "Box 4, row 2, column 2, free, leads to a win");

        page.press(&[" ", key::END, " ", key::DOWN, " "]);
        let won = "Player 1 wins! The line runs from row 1, column 1 to row 3, column 3.";
        page.wait_for_text("#announcer", &format!("Player 1 played row 3, column 3. {won}"));
        assert_eq!(focus(), "Box 8, row 3, column 3, O, in the winning line");
        page.press(&["u"]);
        page.wait_for_text("#announcer", "Move undone. Player 1 to move.");
        page.press(&["s"]);
        let saved = fs::read_to_string(page.downloaded("3x3-two-players.txt")).unwrap();
        assert_eq!(saved, "3\n0 3 4 5\n# The game is unfinished.\n");
        page.press(&["n", key::TAB]);
        eventually(|| page.marks(), ".........");
        assert_eq!(focus().trim(), "Undo");
        page.press(&["r"]);
        assert!(page.is_shown("#replay") && !page.is_shown("#play"));
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn a_script_is_stepped_through_beside_its_exact_output() {
    on_page(|page| {
        page.play(&[4, 0]);
        page.click("#to-replay");
        page.click("#review");
        page.wait_for_text("#tape", "340");
        assert!(page.text("#replay .fault").is_empty() && page.text("#note").contains("still waits for a move"));

        page.pick("#file", &repo("fixtures/6x6/diagonal.txt"));
        page.wait_for_text("#file-name", "diagonal.txt");
        page.settle();
        let snapshot = fs::read_to_string(repo("snapshots/6x6/diagonal.out")).unwrap();
        let screens: Vec<_> = snapshot.split('\x0c').collect();
        for screen in &screens[..screens.len() - 1] {
            assert_eq!(page.printed(), *screen);
            page.press(&[key::RIGHT]);
        }
        page.click("#last");
        page.click("#spaces");
        assert!(page.is_shown("#console .spaces"));
        assert_eq!((page.printed().as_str(), page.text("#console kbd").as_str()), (last_screen(&snapshot), "n\n"));
        assert_eq!(page.texts("#replay .won").len(), 4);

        let utf16: Vec<_> = "\u{feff}# é\r\n3\r\n0 3 1 4 2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        page.drop_script("notepad.txt", utf16);
        page.click("#tape li[value='3'] :nth-child(4)");
        assert_eq!(page.marks(), "OO.XX....");
        let news = "Step 5 of 6. Line 3 answers 4. Player 2 played row 2, column 2. Player 1 to move.";
        assert_eq!(page.text("#announcer"), news);
        page.press(&["h"]);
        page.wait_for_text("#replay .hint.best", "win");
        page.press(&[key::LEFT]);
        assert_eq!(page.marks(), "OO.X.....");
        page.click("#auto");
        page.wait_for_text("#replay .status", "Player 1 wins!");
        page.press(&[key::HOME]);
        assert_eq!(page.text("#count"), "0 / 6");

        page.drop_script("moves.csv", "0,4,1,5,2,6,3\n");
        assert_eq!(page.text("#note"), "It holds moves only, and is read on 4×4.");
        page.press(&[key::END]);
        assert_eq!((page.marks(), page.text("#replay .fault")), ("OOOOXXX.........".into(), String::new()));

        page.drop_script("titled.csv", "My games\n0,3,1\n");
        assert!(page.text("#note").contains("Choose its board") && page.text("#replay .fault").is_empty());
        page.click("#reading option[value='5']");
        eventually(|| page.text("#note").ends_with("Line 1: skipped the header above the moves."), true);
        assert_eq!((page.marks().len(), page.text("#replay .fault")), (25, String::new()));
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn faults_are_explained_and_text_stays_text() {
    on_page(|page| {
        page.drop_script("&lt;b&gt;.txt", "3\n<i>0</i> 0 3 1 4 2\nn\n<b>more</b>\n");
        let left_over = "Line 4: the session has ended, but answers are left over, starting with \"<b>more</b>\"; \
            the game refuses \"<i>0</i>\" on line 2, which is no number.";
        assert_eq!(page.text("#replay .fault"), left_over);
        page.press(&[key::RIGHT, key::RIGHT]);
        assert_eq!((page.text("#console kbd"), page.text("#tape s")), ("<i>0</i>\n".into(), "<i>0</i>".into()));
        assert_eq!(page.texts("#replay :is(b, i)").len(), 0);

        page.drop_script("picture.png", b"\x89PNG");
        assert!(page.text("#replay .fault").starts_with("Line 1: this is not a text file"));
        assert!(!page.is_shown("#console"));
        assert_eq!(page.errors(), [""; 0]);
        page.drop_script("huge.txt", vec![b' '; 5 << 20]);
        assert!(page.text("#replay .fault").contains("limit of 1 MiB"));

        page.click("#to-play");
        let busy_once = "const { fetch } = window;
        window.fetch = async () => { window.fetch = fetch; return new Response('{}', { status: 503 }); }";
        page.run(busy_once, json!([]));
        page.play(&[0]);
        assert_eq!(page.marks(), "O........");
        page.devtools("Network.enable", json!({}));
        page.devtools("Network.setBlockedURLs", json!({ "urls": ["*"] }));
        page.play(&[4]);
        assert!(page.text("#play .fault").contains("still running"));
        page.devtools("Network.setBlockedURLs", json!({ "urls": [] }));
        page.play(&[8]);
        assert_eq!((page.marks(), page.text("#play .fault")), ("O.......X".into(), String::new()));
        assert_eq!(page.errors().len(), 1, "the refusal of the huge file");
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn move_files_get_the_diagnosis_of_the_command_line() {
    on_page(|page| {
        let take_offer = || {
            assert_eq!(page.text("#as-moves"), "Read it as moves on 3×3");
            page.click("#as-moves");
            page.settle();
        };
        let example = "first,second,third\n0,3,1,4,2\n4,1,5,3,0,2,7,8,6\n";
        page.drop_script("games.txt", example);
        assert!(page.text("#note").contains("ambiguous") && page.is_shown("#as-moves") && page.is_shown("#console"));
        page.drop_script("games.csv", example);
        let error = page.text("#note");
        assert!(error.contains("2 games on 3x3") && error.contains("under “Read as”") && !error.contains("--"));
        assert!(!page.is_shown("#console"));
        take_offer();
        assert_eq!(page.text("#tape"), "303142y415302786n");

        page.drop_script("said.csv", format!("# ttt: moves --size 3\n{example}"));
        assert_eq!(page.text("#tape"), "303142y415302786n");
        assert_eq!(page.text("#reading :checked"), "moves on 3×3");

        page.drop_script("letter.txt", "3\nO\n3\n1\n4\n2\nn\n");
        assert!(page.text("#replay .fault").contains("refuses \"O\" on line 2"));

        page.drop_script("faulty.csv", "0,3,1\n0,3,1,4,2\n0,3,1,4,2,5\n");
        take_offer();
        let errors = page.text("#replay .fault");
        assert_eq!(errors.lines().map(|error| &error[..7]).collect::<Vec<_>>(), ["Line 1:", "Line 3:"]);
        assert_eq!(page.texts("#tape .faulty").len(), 2);

        page.eval("document.querySelector('#reading select').focus()");
        page.press(&[key::RIGHT]);
        assert_eq!(page.text("#reading :checked"), "moves on 3×3");
        assert!(page.text("#count").starts_with("1 /"));
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn a_long_file_of_moves_is_read_as_moves_also_from_the_check_view() {
    on_page(|page| {
        page.open(&format!("{}check.html", page.gui.url));
        eventually(|| page.is_shown("nav"), true);
        // As a session this is one game on 6×6, in which nearly every answer is refused.
        page.drop_file(&page.files.write("games.csv", "6,1,5,3,0,2,7,8,4\n".repeat(250)).path("games.csv"));
        eventually(|| page.text("#note").contains("moves only, and is read on 3×3"), true);
        assert!(page.text("#note").contains("stops after 2000 answers"));
        assert!(page.text("#tape").starts_with("3615302784y615"));
    });
}

#[test]
fn other_marks_in_the_coursework_file_start_a_new_game() {
    on_page(|page| {
        page.play(&[0, 3, 1, 4]);
        page.files.write("coursework.toml", "[game]\nmarks = ['X', 'O']\n");
        eventually(|| page.gui.get("/api/coursework").json()["marks"][0].clone(), "X");
        page.rush([cell(2)]);
        eventually(|| page.text("#changed").starts_with("The coursework file has changed"), true);
        page.play(&[0, 3, 1, 4, 2]);
        assert_eq!((page.marks(), page.score()), ("XXXOO....".into(), "1 0 0".into()));
        assert_eq!(page.text("#changed"), "");
    });
}

#[test]
fn the_score_and_the_game_survive_a_reload() {
    on_page(|page| {
        let reload = || {
            page.reload();
            eventually(|| page.text("#announcer").starts_with("Game resumed"), true);
        };
        page.play(&[0, 3, 1, 4, 2]);
        reload();
        assert_eq!((page.marks(), page.score()), ("OOOXX....".into(), "1 0 0".into()));

        [("opponent", "computer"), ("level", "random"), ("size", "6")].into_iter().for_each(|(n, v)| page.choose(n, v));
        page.play(&[7]);
        let marks = page.marks();
        reload();
        assert_eq!((page.marks(), page.score()), (marks, "0 0 0".into()));
        assert_eq!(page.texts("#setup label:has(:checked)"), ["The computer", "6×6", "Random", "You"]);
        page.choose("opponent", "friend");
        assert_eq!(page.score(), "1 0 0");
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn a_replay_outlasts_a_reload_and_a_restart() {
    on_page(|page| {
        let start =
            |port: &str| Gui::spawn(&mut page.files.write("a.c", "").command(&["a.c", "--no-open", "--port", port]));
        let mut gui = start("0");
        page.open(&format!("{}index.html", gui.url));
        page.wait_for_text("#play .status", "Player 1 to move");
        page.drop_script("moves.csv", "0,3,1,4,2\n");
        page.press(&[key::END, key::LEFT, key::LEFT, "h"]);
        page.reload();
        page.wait_for_text("#replay .hint.best", "win");
        assert_eq!((page.marks(), page.text("#file-name")), ("OO.XX....".into(), "moves.csv".into()));

        gui.terminate();
        page.drop_script("next.txt", "3 4");
        assert!(page.text("#replay .fault").contains("still running"));
        let mut gui = start(&gui.port.to_string());
        page.click("#retry");
        page.wait_for_text("#tape", "34");
        page.open("about:blank");
        gui.terminate();
        assert!(page.errors().iter().all(|error| error.contains("ERR_CONNECTION_REFUSED")));
    });
}

#[test]
fn a_setting_does_not_lose_the_game() {
    on_page(|page| {
        page.play(&[0, 4]);
        page.choose("size", "3");
        page.press(&[key::RIGHT]);
        assert_eq!((page.marks().as_str(), page.label(":focus").starts_with("Box")), ("O...X....", true));
        page.choose("size", "4");
        page.choose("opponent", "computer");
        page.press(&["u"]);
        eventually(|| page.marks(), "O...X....");
        assert_eq!(page.texts("#setup label:has(:checked)")[..2], ["A friend", "3×3"]);
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn two_players_follow_the_coursework_and_the_computer_does_not() {
    let coursework =
        "[game]\nmarks = ['X', '<']\n[game.win_length]\n4 = 3\n5 = 4\n[messages]\nwin = '{mark} has won.'\n";
    on_page_with(coursework, |page| {
        assert_eq!(page.texts("label:has([name=size]:enabled)"), ["4×4", "5×5"]);
        assert_eq!(page.text("#goal"), "3 in a row wins.");
        page.press(&["h"]);
        eventually(|| page.text("#play .advice").starts_with("No hints under these rules"), true);
        page.play(&[0, 4, 1, 5, 2]);
        assert_eq!((page.marks(), page.score()), ("XXX.<<..........".into(), "1 0 0".into()));
        assert_eq!((page.text("#play .status"), page.text("#play .box .red")), ("X has won.".into(), "<<".into()));

        page.press(&["r"]);
        page.click("#review");
        page.wait_for_text("#tape", "404152n");
        page.press(&[key::END]);
        assert!(page.printed().contains("X has won."));
        assert_eq!(page.texts("#reading option").len(), 3);

        page.press(&["p"]);
        page.choose("opponent", "computer");
        assert_eq!(page.text("#goal"), "4 in a row wins.");
        page.choose("size", "3");
        page.wait_for_text("#play .advice", "With best play, this is a tie.");
    });
}

#[test]
#[ignore = "slow: many round trips to the browser"]
fn the_page_suits_a_phone_and_its_owners_preferences() {
    on_page(|page| {
        let style = |selector: &str, property: &str| {
            page.eval(&format!("getComputedStyle(document.querySelector('{selector}')).{property}"))
        };
        assert_eq!(style(".rules path", "animationName"), "none");
        page.prefer("prefers-reduced-motion", "no-preference");
        assert_eq!(style(".rules path", "animationName"), "draw");
        let brightness = |scheme| {
            page.prefer("prefers-color-scheme", scheme);
            ["backgroundColor", "color"].map(|property| {
                let colour = style("html", property);
                colour.as_str().unwrap().split(['(', ',']).nth(1).unwrap().parse::<u8>().unwrap() > 127
            })
        };
        assert_eq!([brightness("light"), brightness("dark")], [[true, false], [false, true]]);

        page.prefer("prefers-reduced-motion", "reduce");
        page.emulate_phone(390, 840);
        page.play(&[2, 0, 5, 1, 8]);
        assert_eq!(page.eval("document.documentElement.scrollWidth"), 390);
        page.emulate_phone(320, 640);
        page.choose("size", "6");
        page.tap(&cell(35));
        eventually(|| page.marks().find('O'), Some(35));
        assert!(page.eval("document.querySelector('#play .box').offsetWidth").as_u64() >= Some(44));
        assert_eq!(page.eval("document.documentElement.scrollWidth"), 320);
        page.drop_script(&format!("{}.txt", "long".repeat(30)), format!("6 {} 0", "w".repeat(200)));
        page.press(&[key::RIGHT, key::RIGHT]);
        assert_eq!(page.eval("document.documentElement.scrollWidth"), 320);

        let origins =
            "[...new Set(performance.getEntriesByType('resource').map(({ name }) => new URL('/', name).href))]";
        assert_eq!(page.eval(origins), json!([format!("http://127.0.0.1:{}/", page.gui.port)]));
    });
}

impl Page<'_> {
    /// Saves the student's file as many editors do: by putting a new one in its place.
    fn save(&self, source: impl AsRef<[u8]>) {
        fs::rename(self.files.write("work/draft", source).path("work/draft"), self.files.path("work/zy12345.c"))
            .unwrap();
    }

    #[track_caller]
    fn wait_for_mark(&self, mark: &str) {
        eventually(|| self.text("[data-phase=done] #mark"), format!("{mark} / 100"));
    }

    fn focus(&self, selector: &str) {
        self.run("document.querySelector(arguments[0]).focus()", json!([selector]));
    }

    fn is_in_sight(&self, selector: &str) -> bool {
        let body = "const element = document.querySelector(arguments[0]), { x, y } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + 8, y + 8))";
        self.run(body, json!([selector])) == true
    }

    /// Follows the first fault to its line and back, and steps through its game, by keyboard.
    fn read_first_fault(&self) {
        self.focus("#fault-1 a");
        self.press(&[key::ENTER]);
        assert!(self.is_in_sight(".marked:target"));
        self.press(&[key::TAB, key::ENTER]);
        assert!(self.is_in_sight("#fault-1:target"));

        let screens = || self.texts("#game-1 :checked + label + .columns pre");
        self.focus("#game-1 summary");
        self.press(&[key::ENTER]);
        assert!(screens()[0].contains("Player 1 wins") && screens()[1].contains("Player 2, enter a number"));
        self.press(&[key::TAB, key::LEFT]);
        assert!(screens()[0] == screens()[1] && self.is_shown("#game-1 :checked + label + .columns"));
        self.press(&[key::RIGHT]);
    }

    /// Renews a picture of the manual, if `TTT_PICTURES` is set.
    fn picture(&self, name: &str, selector: Option<&str>) {
        if std::env::var_os("TTT_PICTURES").is_some() {
            self.run("document.querySelector(arguments[0])?.scrollIntoView({ block: 'center' })", json!([selector]));
            fs::write(repo(&format!("docs/{name}.png")), self.screenshot(selector)).unwrap();
        }
    }

    /// Leaves first, since the Check view reports a server that has gone.
    fn close(&self, mut gui: Gui) {
        self.open("about:blank");
        gui.terminate();
    }
}

#[test]
#[ignore = "slow: compiles and plays"]
fn a_student_saves_until_the_mark_is_full() {
    on_page(|page| {
        let faulty = crate::variants::edit(&with_faults(&["no-diagonal"]), &[("int size;", "int size, temp;")]);
        page.save(faulty.replace("Welcome", "Wellcome"));
        let gui = Gui::spawn(page.files.command(&["zy12345.c", "--no-open"]).current_dir(page.files.path("work")));
        page.resize(1280, 900);
        page.open(&gui.url);
        page.wait_for_mark("80.4");
        assert!(page.text("#unused").contains("coursework.toml is not used"));
        fs::remove_file(page.files.path("coursework.toml")).unwrap();
        assert_eq!(page.texts(".steps .bad"), ["✗ welcome", "✗ results"]);
        assert!(page.texts(".source .keyword").contains(&"while".into()));
        assert_eq!(page.text("#source .source > span"), faulty.replace("Welcome", "Wellcome"));

        page.save(&faulty);
        page.wait_for_mark("85.4");
        assert_eq!(page.texts("#changes li"), ["Better The mark was 80.4.", "Mended The welcome message is wrong."]);
        page.picture("check", None);
        assert!(page.is_shown("#fault-1 .hint") && !page.is_shown("#fault-1 .added"));
        page.focus("#repair-1 summary");
        page.press(&[key::ENTER]);
        assert!(page.is_shown("#fault-1 .added") && page.text("#fault-1 .added").contains("1, 1) >= needed"));
        let tint =
            |part: &str| page.eval(&format!("getComputedStyle(document.querySelector('{part}')).backgroundColor"));
        assert_eq!([".added", ".removed"].map(tint), [".hint", ".source .marked"].map(tint));
        page.press(&[key::ENTER]);
        page.read_first_fault();
        page.picture("check-game", Some("#game-1"));
        assert!(page.is_in_sight("footer") && page.text("footer").contains("reconstructed"));

        page.emulate_phone(390, 840);
        page.prefer("prefers-color-scheme", "dark");
        page.reload();
        page.wait_for_mark("85.4");
        page.read_first_fault();
        page.focus("#repair-1 summary");
        page.press(&[key::ENTER]);
        assert_eq!(
            page.eval(
                "(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)(document.querySelector('.repair pre'))"
            ),
            0
        );
        for _ in 0..6 {
            page.press(&[key::TAB]);
            let top = |part: &str| page.eval(&format!("{part}.getBoundingClientRect().top")).as_f64();
            assert!(top("document.activeElement") < top("document.querySelector('footer')"));
        }
        assert_eq!(page.eval("document.documentElement.scrollWidth"), 390);
        assert_eq!(page.eval("getComputedStyle(document.querySelector('#mark')).color"), "rgb(238, 234, 221)");

        page.save(SOLUTION);
        page.wait_for_mark("100");
        assert!(page.text("#announcer").contains("Next: hand it in"));
        page.close(gui);
    });
}

#[test]
#[ignore = "slow: compiles and plays"]
fn a_report_as_a_file_needs_no_script() {
    on_page(|page| {
        page.save(with_faults(&["no-diagonal"]));
        let report = page.files.ttt(&["check", "work/zy12345.c", "--format", "html"]).out;
        assert!(!report.contains("<script"));
        page.open(&format!("file://{}", page.files.write("report.html", report).path("report.html").display()));
        page.read_first_fault();
    });
}

#[test]
#[ignore = "slow: compiles and plays"]
fn a_dropped_file_is_checked_and_stays_text() {
    on_page(|page| {
        let start = |compiler| Gui::spawn(page.files.command(&["work/zy12345.c", "--no-open"]).env("CC", compiler));
        page.save("");
        let gui = start("no-such-compiler");
        page.open(&gui.url);
        eventually(|| page.text("#trouble").contains("was not found: install gcc"), true);
        page.close(gui);

        let (gui, name) = (start("gcc"), "<img src=x> & 图.c");
        let source = solution_with(&[("Welcome", "<img src=x>欢迎")]);
        page.open(&format!("{}index.html", gui.url));
        page.wait_for_text("#play .status", "Player 1 to move");
        page.drop_file(&page.files.write(name, encoding_rs::GBK.encode(&source).0).path(name));
        eventually(|| page.text("[data-phase=done] #source h2"), name);
        assert_eq!((page.text("#name").as_str(), page.text("#source .source > span")), (name, source));
        assert!(page.text("#fault-1").contains("<img src=x>") && page.texts("img").is_empty());

        page.pick("#file", &page.files.write("zy12345.c", SOLUTION).path("zy12345.c"));
        page.wait_for_mark("100");
        assert!(page.text("#advice").starts_with("This is a copy"));
        page.press(&["b"]);
        page.wait_for_mark("0");
        assert!(page.text("#advice").starts_with("Save it") && !page.is_shown("#back"));
        page.close(gui);
    });
}

#[test]
#[ignore = "slow: learns a program"]
fn one_button_learns_the_exe_beside_the_file() {
    on_page(|page| {
        // A program for this system stands in for the exe, so that no wine is needed.
        let source = solution_with(&[("Welcome", "Hello, and welcome")]);
        page.save(&source);
        let gui = Gui::spawn(page.files.command(&["zy12345.c", "--no-open"]).current_dir(page.files.path("work")));
        page.open(&gui.url);
        page.wait_for_mark("95");
        assert!(!page.is_shown("#learn"));
        page.files.gcc("gcc", "work/zy12345.c", "work/tic_tac_toe_3x3.exe");
        eventually(|| page.is_shown("#learn"), true);
        page.focus("#learn");
        page.press(&[key::ENTER]);
        page.wait_for_mark("100");
        assert_eq!(page.text("#in-use"), "The standard is learnt from tic_tac_toe_3x3.exe.");
        assert!(page.files.read("work/coursework.toml").contains("Hello, and welcome") && !page.is_shown("#learn"));
        let replay = gui.post("/api/replay", "3").json();
        assert!(replay["steps"][0]["output"].as_str().unwrap().starts_with("Hello"));
        page.close(gui);
    });
}
