//! `ttt play`, through pipes and on a real pseudo-terminal.

use crate::common::{Folder, repo, run, ttt};

#[test]
fn piped_play_prints_the_snapshot() {
    let expected = std::fs::read_to_string(repo("snapshots/3x3/row.out")).unwrap();
    for (args, input) in [(&[][..], "3\n6\n3\n7\n1\n8\nn\n"), (&["play"], "3 6\r\n\r\n3\t7 +1 08")] {
        let ran = ttt(args, input);
        assert_eq!((ran.status, &ran.out, &*ran.err), (0, &expected, ""));
    }
}

#[test]
fn input_that_ends_early_gives_one_line() {
    let ran = ttt(&[], "3 4");
    assert_eq!((ran.status, &*ran.err), (1, "ttt: the input ended while the game waited for a move by player 2\n"));
}

#[test]
fn a_recording_replays_to_the_same_bytes() {
    let folder = Folder::new();
    let played = run(
        &mut folder.command(&["play", "--record", "game.txt"]),
        b"#3 3 0,3 \"0\" \x1b[A\xff 0 3 1 4 2 y,es 0 3 1 4 2 no",
    );
    assert!(played.out.contains("2 - 0"));
    assert_eq!(folder.ttt(&["replay", "game.txt"]).out, played.out);
    assert_eq!(folder.ttt(&["play", "--record", "absent/game.txt"]).status, 2);

    let kept = folder.read("game.txt");
    folder.ttt(&["play", "--record", "game.txt"]);
    assert_eq!(folder.read("game.txt"), kept, "a session without an answer replaces nothing");
}

#[cfg(target_os = "linux")]
mod terminal {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::os::unix::process::CommandExt;
    use std::process::Child;

    use rustix::pty::{self, OpenptFlags};

    use super::*;
    use crate::common::wait_until;

    struct Terminal {
        master: File,
        child: Child,
        shown: Vec<u8>,
    }

    impl Terminal {
        fn open(folder: &Folder, args: &[&str], no_color: &str) -> Self {
            let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
            let master = pty::openpt(flags).unwrap();
            pty::unlockpt(&master).unwrap();
            let slave = || pty::ioctl_tiocgptpeer(&master, flags).unwrap();
            let mut command = folder.command(args);
            command.stdin(slave()).stdout(slave()).stderr(slave()).env("TERM", "xterm").env("NO_COLOR", no_color);
            // SAFETY: two system calls, which make the terminal send Ctrl-C to the child.
            unsafe {
                command.pre_exec(|| {
                    Ok(rustix::process::setsid()
                        .and_then(|_| rustix::process::ioctl_tiocsctty(rustix::stdio::stdin()))?)
                })
            };
            let child = command.spawn().unwrap();
            rustix::io::ioctl_fionbio(&master, true).unwrap();
            Self { master: master.into(), child, shown: Vec::new() }
        }

        /// Waits until the screen ends in `ending`, types `keys`, and gives all that was shown since the last call.
        fn answer(&mut self, ending: &str, keys: &str) -> String {
            wait_until(|| {
                _ = self.master.read_to_end(&mut self.shown);
                self.shown.ends_with(ending.as_bytes())
            });
            _ = self.master.write_all(keys.as_bytes());
            String::from_utf8(std::mem::take(&mut self.shown)).unwrap()
        }
    }

    #[test]
    fn each_prompt_comes_before_its_read_and_the_screen_clears() {
        let mut terminal = Terminal::open(&Folder::new(), &[], "1");
        terminal.answer("3 to 6: ", "3\n");
        for (player, keys) in [(1, "0\n"), (2, "3\n"), (1, "1\n"), (2, "4\n"), (1, "2\n")] {
            let shown = terminal.answer(&format!("Player {player}, enter a number: "), keys);
            assert!(shown.contains("\x1b[H\x1b[2J\r\n\r\n     3x3") && !shown.contains('\x0c'), "{shown:?}");
        }
        terminal.answer("Player 1 wins!\r\nPlay again? ", "n\n");
        terminal.answer("1 - 0\r\nThanks for playing this game!", "");
        assert!(terminal.child.wait().unwrap().success());
    }

    #[test]
    fn ctrl_c_and_ctrl_d_still_save_the_game() {
        for (key, status) in [("\x03", 130), ("\x04", 1)] {
            let folder = Folder::new();
            let mut terminal = Terminal::open(&folder, &["play", "--record", "game.txt"], "");
            terminal.answer("3 to 6: ", "4\n");
            terminal.answer("Player 1, enter a number: ", "5\n");
            terminal.answer("Player 2, enter a number: ", key);
            assert_eq!(terminal.child.wait().unwrap().code(), Some(status));
            assert_eq!(folder.read("game.txt"), "4\n5\n");
        }
    }

    #[test]
    fn colour_needs_a_terminal_and_honours_no_color() {
        let folder = Folder::new();
        assert!(Terminal::open(&folder, &["check"], "").answer("\x1b[0m\r\n", "").contains("\x1b[32m"));
        assert!(!Terminal::open(&folder, &["check"], "1").answer("skipped\r\n", "").contains('\x1b'));
    }
}
