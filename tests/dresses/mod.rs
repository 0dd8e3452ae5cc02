//! Five programs, their faults of logic, and the changes of look and procedure that leave the logic alone.

pub mod truth;

use crate::variants::{Edits, LOGIC, SOLUTION, edit};

const HEADER: &str = include_str!("../data/dress/dress.h");

/// A program's name, its text and its faults.
type Program = (&'static str, &'static str, &'static [(&'static str, Edits)]);

#[rustfmt::skip]
const PROGRAMS: [Program; 4] = [
    ("globals", include_str!("../data/dress/globals.c"), &[
        ("no-rising", &[(" || rising == k", "")]),
        ("three-win", &[("n == 3 ? 3 : 4", "3")]),
        ("overwrites", &[(" || g[m / n][m % n]) {", ") {")]),
        ("moves-not-reset", &[("        moves = 0;\n", "")]),
        ("turn-not-reset", &[("        turn = 1;\n", "        turn += !turn;\n")]),
        ("tie-after-nine", &[("moves == n * n", "moves == 9")]),
        ("scores-one-player", &[("else wins2++", "else wins1++")]),
        ("refusal-counts", &[("                m = BOX", "                moves++;\n                m = BOX")]),
    ]),
    ("words", include_str!("../data/dress/words.c"), &[
        ("looks-one-way", &[(" + reach(game, at, -ways[w][0], -ways[w][1])", "")]),
        ("exactly-four", &[("length >= (", "length == (")]),
        ("wraps", &[(" || x >= game->side) return", " || next >= game->side * game->side) return")]),
        ("one-past-the-end", &[("at >= side * side", "at > side * side")]),
        ("second-starts", &[("int who = 1,", "int who = 0,")]),
        ("names-the-loser", &[("wins!\", who + 1", "wins!\", 2 - who"), ("points[who]", "points[!who]")]),
        ("accepts-size-2", &[("side < 3", "side < 2")]),
        ("stops-after-a-tie", &[("        } else\n", "        } else {\n"), ("game!\");\n        printf(\"\\nPlay", "game!\");\n            break;\n        }\n        printf(\"\\nPlay")]),
    ]),
    ("jumps", include_str!("../data/dress/jumps.c"), &[
        ("only-rows", &[("j < 4", "j < 1")]),
        ("two-win", &[("L = N == 3 ? 3 : 4", "L = 2")]),
        ("no-tie", &[("t < N * N) goto", "t < 99) goto")]),
        ("refusal-passes-turn", &[("        goto pick;", "        t++;\n        p = t % 2 + 1;\n        goto pick;")]),
        ("score-reset", &[("    t = 0;\n", "    t = one = two = 0;\n")]),
        ("only-3x3", &[("game:\n", "    N = 3;\ngame:\n")]),
        ("last-box-refused", &[("pick > N * N - 1", "pick >= N * N - 1")]),
        ("asks-size-again", &[("goto game;", "goto size;")]),
    ]),
    ("recursive", include_str!("../data/dress/recursive.c"), &[
        ("no-columns", &[("way++) found", "way++) if (way != 2) found")]),
        ("tie-before-win", &[("ResultChecking(side) ? side : left == 1 ? 0", "left == 1 ? 0 : ResultChecking(side) ? side")]),
        ("keeps-second-marks", &[("held[1] = held[2] = 0", "held[1] = 0")]),
        ("checks-the-other", &[("return ResultChecking(side) ? side", "return ResultChecking(3 - side) ? 3 - side")]),
        ("own-box-accepted", &[("(held[1] | held[2]) >> b", "held[3 - side] >> b")]),
        ("whole-line-on-6x6", &[("width == 6 ? 4 : width", "width")]),
        ("score-swapped", &[("tally[1], tally[2]", "tally[2], tally[1]")]),
        ("one-game-only", &[("'y') session();", "'y') return;")]),
    ]),
];

/// Each program with each of its faults, and with none, by name.
pub fn logics() -> Vec<Vec<(String, String)>> {
    let drawing = &SOLUTION[SOLUTION.find("/* Draws one line").unwrap()..SOLUTION.find("/* Counts the equal").unwrap()];
    let hooked = |edits| {
        edit(
            &edit(SOLUTION, edits),
            &[(drawing, "void BoardDawing(const char board[], int size) { Draw(board, size); }\n")],
        )
        .replace("box = ReadNumber()", "box = BOX(size, ReadNumber())")
        .replace("Player 2 wins!\"", "Player %d wins!\", 2")
    };
    let faults = LOGIC.iter().map(|(name, edits, _)| (*name, *edits)).chain([("right", &[][..])]);
    let solution = faults.map(|(name, edits)| (format!("solution/{name}"), hooked(edits))).collect();
    let others = PROGRAMS.map(|(program, source, faults)| {
        let faults = faults.iter().copied().chain([("right", &[][..])]);
        faults.map(|(name, edits)| (format!("{program}/{name}"), edit(source, edits))).collect()
    });
    [solution].into_iter().chain(others).collect()
}

/// What a player is called, and the nine messages. `%s` is the player.
#[rustfmt::skip]
const WORDINGS: [[&str; 10]; 5] = [
    ["Player %d", "Welcome to play the game!", "Please choose the board size from 3 to 6: ", "Invalid move! %s, enter a number: ", "%s, enter a number: ", "%s wins!", "A tied game!", "Play again? ", "The final score is %d - %d", "Thanks for playing this game!"],
    ["P%d", "*** Noughts and crosses ***", "How big should the grid be (3-6)? ", "You can't go there.\\nHave another go, %s: ", "Your turn, %s > ", "Hooray, %s has won.", "Nobody wins this one.", "Another round? ", "First: %d, second: %d", "Bye."],
    ["Spieler %d", "Willkommen!", "Wie viele Felder pro Reihe? ", "Geht leider nicht. %s, dein Feld: ", "%s, dein Feld: ", "%s gewinnt!", "Unentschieden!", "Nochmal? ", "Endstand %d:%d", "Bis bald."],
    ["玩家%d", "欢迎！", "请选择棋盘大小(3-6)：", "无效！请%s重新输入：", "请%s输入：", "%s获胜！", "平局！", "再来一局？", "最终比分 %d 比 %d", "谢谢！"],
    ["player %d", "TIC TAC TOE", "size\\n", "wrong\\n", "move\\n", "the winner is %s\\n", "draw\\n", "again\\n", "%d %d", "end\\n"],
];

/// Each setting of `dress.h`, and how many values it has. 0 is the coursework's.
const SETTINGS: [(&str, usize); 9] = [
    ("LAYOUT", 6),
    ("LABELS", 6),
    ("EXTRA", 7),
    ("NUMBERING", 4),
    ("OPENING", 4),
    ("WORDING", 5),
    ("MARK_PAIR", 4),
    ("BY_MARK", 2),
    ("AGAIN", 3),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Dress(pub [usize; 9]);

impl Dress {
    /// `below(n)` is a random number under `n`. About half of the settings are changed.
    pub fn random(below: &mut impl FnMut(usize) -> usize, logic: &str) -> Self {
        let mut values = SETTINGS.map(|(_, count)| below(2) * (1 + below(count - 1)));
        // Other answers would mend these faults.
        values[8] *=
            usize::from(!["lower-y-only", "again-unless-n", "leftover-newline"].iter().any(|own| logic.ends_with(own)));
        // Only a prompt with the player's number or name shows that player 2 starts.
        if logic.ends_with("second-starts") {
            (values[5], values[7]) = (values[5] % 4, 0);
        }
        Self(values)
    }

    /// Whether it changes both the words and the board, so that the program may count as another game.
    pub fn may_be_another_game(self) -> bool {
        const WORDS_AS_RULE: usize = 5;
        let [layout, labels, _, numbering, _, wording, ..] = self.0;
        wording != 0 && (layout != 0 || labels == WORDS_AS_RULE || numbering != 0)
    }

    pub fn on(self, source: &str) -> String {
        let [.., wording, marks, _, again] = self.0;
        let ([_, plain @ ..], [who, own @ ..]) = (WORDINGS[0], WORDINGS[wording]);
        let mut source = source.replace("printf(\"Welcome", "Welcome(\"Welcome");
        for start in ["\"Invalid move! ", "\"\\n", "\""] {
            source = source.replace(&format!("printf({start}Player %d"), &format!("Say({start}%s"));
        }
        for (from, to) in plain.into_iter().zip(own) {
            let offer = if from == plain[6] { ["", "(1 = yes, 0 = no) ", "(s/n) "][again] } else { "" };
            source = source.replace(
                from,
                &format!("{}{offer}{}", to.trim_end_matches("\\n"), &to[to.trim_end_matches("\\n").len()..]),
            );
        }
        let yes = ["answer == 'Y' || answer == 'y'", "answer == '1'", "answer == 'S' || answer == 's'"];
        let settings: String =
            SETTINGS.iter().zip(self.0).map(|((name, _), value)| format!("#define {name} {value}\n")).collect();
        let (marks, clears) = (["OX", "XO", "xo", "@#"][marks], u8::from(self.0[0].is_multiple_of(2)));
        format!(
            "{settings}#define WHO \"{who}\"\n#define MARKS \"{marks}\"\n#define CLEARS {clears}\n{HEADER}{}",
            source.replace(yes[0], yes[again])
        )
    }
}
