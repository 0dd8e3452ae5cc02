//! Programs to test on: the C solution with one fault each, and correct ones in other habits.

// Each test file uses its own part of this module.
#![allow(dead_code)]

pub const SOLUTION: &str = include_str!("../../examples/zy12345.c");

/// Replacements in the solution's text.
pub type Edits = &'static [(&'static str, &'static str)];

/// `source` with each edit made wherever it applies. An edit that applies nowhere is a fault of the test.
pub fn edit(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.to_owned(), |source, (from, to)| {
        assert!(source.contains(from), "the source does not hold {from:?}");
        source.replace(from, to)
    })
}

pub fn solution_with(edits: &[(&str, &str)]) -> String {
    edit(SOLUTION, edits)
}

/// The edits of the named faults, together.
pub fn with_faults(names: &[&str]) -> String {
    let edits = |name: &&str| {
        LOGIC.iter().chain(FORMAT).find(|fault| fault.0 == *name).unwrap_or_else(|| panic!("no fault {name}")).1
    };
    solution_with(&names.iter().flat_map(edits).copied().collect::<Vec<_>>())
}

/// A fault's name, its edits, and words that its title and explanation must hold.
pub type Fault = (&'static str, Edits, &'static str);

#[rustfmt::skip]
pub const LOGIC: &[Fault] = &[
    // The rules.
    ("no-rows", &[("0, 1) >= needed", "0, 1) >= 99")], "in a row, but the game goes on"),
    ("no-columns", &[("1, 0) >= needed", "1, 0) >= 99")], "in a column, but the game goes on"),
    ("no-diagonal", &[("1, 1) >= needed", "1, 1) >= 99")], "in a diagonal, but the game goes on"),
    ("doubled-diagonal", &[("1, -1) >= needed", "1, 1) >= needed")], "in a diagonal, but the game goes on"),
    ("corner-diagonals-only", &[("if (RunLength(board, size, row, column, 1, 1)", "if (row == column && RunLength(board, size, row, column, 1, 1)")], "in a diagonal, but"),
    ("one-line-missed", &[("if (RunLength(board, size, row, column, 1, 0)", "if ((size != 6 || box != 7) && RunLength(board, size, row, column, 1, 0)")], "has 7, 13, 19 and 25 in a column"),
    ("one-line-missed-for-x", &[("if (RunLength(board, size, row, column, 1, -1)", "if ((size != 5 || box != 4 || board[4] != 'X') && RunLength(board, size, row, column, 1, -1)")], "Player 2 has 4, 8, 12 and 16 in a diagonal"),
    ("six-needed-on-6x6", &[("size == 3 ? 3 : 4", "size == 5 ? 4 : size")], "sees no win on 6x6"),
    ("no-wins", &[("size == 3 ? 3 : 4", "size + 9")], "never sees a win"),
    ("invented-line", &[("    int empty = 0;\n", "    int empty = 0;\n    if (size == 6 && board[3] == 'X' && board[12] == 'X' && board[29] == 'X' && board[31] == 'X')\n        return WON;\n")], "Player 2 has 3, 12, 29 and 31, which are not a line"),
    ("three-wins-on-4x4", &[("size == 3 ? 3 : 4", "size <= 4 ? 3 : 4")], "but needs 4 to win"),
    ("five-not-counted", &[("    return length;", "    if (row - down * (length + 1) >= 0 && column - right * (length + 1) >= 0 && column - right * (length + 1) < size && board[(row - down * (length + 1)) * size + column - right * (length + 1)] == mark)\n        return 0;\n    return length == 5 ? 0 : length;")], "but the game goes on"),
    ("gap-counts", &[(" && board[row * size + column] == mark) {\n        length++;", ") {\n        length += board[row * size + column] == mark;")], "with a gap between them"),
    ("rows-wrap", &[("column < size && board", "row * size + column < size * size && (!down || column < size) && board")], "go over the edge"),
    ("diagonal-wraps", &[("column >= 0 && column", "(size == 6 || column >= 0) && column")], "go over the edge"),
    ("tie-before-win", &[("    int empty = 0;\n", "    int empty = 0, marks = 0;\n    for (int box = 0; box < size * size; box++)\n        marks += board[box] != EMPTY;\n    if (marks == size * size)\n        return TIED;\n")], "Test for a win before a tie"),
    ("win-and-tie", &[("            score[winner]++;", "            score[winner]++;\n            if (full)\n                printf(\"\\nA tied game!\");"), ("enum {", "int full;\nenum {"), ("    int empty = 0;\n", "    int empty = 0;\n    full = 1;\n    for (int box = 0; box < size * size; box++)\n        full &= board[box] != EMPTY;\n")], "called a tie"),
    ("no-tie", &[("empty == 0 ?", "empty < 0 ?")], "does not see a tie"),
    ("tie-is-a-win", &[("printf(\"\\nA tied game!\");", "printf(\"\\nPlayer 2 wins!\");")], "A tie is called a win. The board is full and nobody has a line."),
    ("never-changes-turn", &[("        player = 3 - player;\n", "")], "your program gives it to player 1"),
    ("early-tie", &[("empty == 0 ?", "empty <= 1 ?")], "while 1 box is still free"),
    ("late-win", &[("        int result = ResultChecking(board, size);\n", ""), ("        board[ReadMove", "        int result = ResultChecking(board, size);\n        board[ReadMove")], "one move too late"),
    ("tie-after-nine", &[("empty == 0 ?", "empty == size * size - 9 ?")], "still free. ttt saw this on 4x4, 5x5 and 6x6."),
    ("first-move-wins", &[("1, 1) >= needed) return", "1, 1) >= needed); return")], "and no other box."),
    ("no-ampersand", &[("    int box = ReadNumber();", "    int box = 0;\n    scanf(\"%d\", box);")], "crashes. This happens after the move"),
    ("refuses-all", &[("board[box] != EMPTY) {", "board[box] != 0) {")], "is free, but the player cannot take it"),
    ("wrong-winner", &[("wins!\", winner", "wins!\", 3 - winner")], "but your program names player 2"),
    // Refusals.
    ("overwrites", &[(" || board[box] != EMPTY) {", ") {")], "A taken box is accepted"),
    ("overwrites-x", &[(" || board[box] != EMPTY) {", " || board[box] == 'O') {")], "A taken box is accepted"),
    ("one-past-the-end", &[("box >= size * size || board[box] != EMPTY", "box > size * size || (box < size * size && board[box] != EMPTY)"), ("board[MAX_SIZE * MAX_SIZE]", "board[64]")], "is not one of 0 to"),
    ("box-0-refused", &[("box < 0 ||", "box <= 0 ||")], "Box 0 is free"),
    ("refuses-only-once", &[("    while (box < 0", "    if (box < 0"), ("    return box;", "    return box % (size * size);")], "the move before it was bad too"),
    ("refusal-passes-turn", &[("        board[ReadMove(board, size, player)]", "        int box = ReadMove(board, size, &player);\n        board[box]"), ("int size, int player)", "int size, int *player)"), ("\"Player %d, enter a number: \", player", "\"Player %d, enter a number: \", *player"), ("! Player %d, enter a number: \", player", "! Player %d, enter a number: \", *player = 3 - *player")], "loses the turn"),
    ("crash-off-board", &[("box >= size * size || board[box] != EMPTY", "board[box] != EMPTY || box >= size * size")], "crashes. This happens after the move 100000000"),
    ("only-nine-boxes", &[("box >= size * size ||", "box > 8 ||")], "Boxes from 9 up cannot be played"),
    // The session.
    ("never-asks-again", &[("} while (PlayAgain());", "} while (0);")], "does not ask \"Play again?\""),
    ("ends-without-asking", &[("} while (PlayAgain());", "} while (0);"), ("    printf(\"\\nThe final score is %d - %d\", score[1], score[2]);\n", "")], "does not ask \"Play again?\""),
    ("never-stops-playing", &[("} while (PlayAgain());", "} while (1);")], "does not ask \"Play again?\""),
    ("accepts-size-7", &[("MAX_SIZE 6", "MAX_SIZE 7")], "Size 7 is not one of 3, 4, 5 and 6"),
    ("accepts-size-2", &[("MIN_SIZE 3", "MIN_SIZE 2")], "Size 2 is not one of 3, 4, 5 and 6"),
    ("refuses-size-6", &[("size > MAX_SIZE", "size >= MAX_SIZE")], "Size 6 is allowed"),
    ("lower-y-only", &[("answer == 'Y' || ", "")], "The answer Y to \"Play again?\" must start"),
    ("again-unless-n", &[("answer == 'Y' || answer == 'y'", "answer != 'N' && answer != 'n'")], "The answer q to \"Play again?\" must end"),
    ("leftover-newline", &[("\" %c%*[^ \\t\\n]\"", "\"%c\"")], "does not wait for an answer"),
    ("loser-starts", &[("    int player = 1;", "    static int player = 2;\n    player = 3 - player;")], "Player 1 starts every game"),
    ("board-not-reset", &[("    char board[MAX", "    static char board[MAX"), ("        board[box] = EMPTY;", "        board[box] = board[box] ? board[box] : EMPTY;")], "not empty when game 2 starts"),
    ("count-not-reset", &[("    int player = 1;", "    int player = 1;\n    static int moves;"), ("        if (result != GOING_ON)", "        if (++moves == size * size || result != GOING_ON)")], "left over from the last game"),
    ("asks-size-again", &[("    } while (PlayAgain());", "    } while (PlayAgain() && printf(\"Please choose the board size from 3 to 6: \") && (size = ReadNumber()));")], "asks for the size again"),
    ("score-swapped", &[("score[1], score[2]", "score[2], score[1]")], "It should be 1 - 0"),
    ("tie-scores", &[("            printf(\"\\nA tied game!\");", "            printf(\"\\nA tied game!\");\n            score[1]++;")], "It should be 0 - 0"),
    ("one-digit-score", &[("score[1], score[2]", "score[1], score[2] % 10")], "It should be 0 - 10"),
];

#[rustfmt::skip]
pub const FORMAT: &[Fault] = &[
    ("welcome-typo", &[("Welcome to", "Wellcome to")], "The welcome message is wrong. It is \"Wellcome"),
    ("size-prompt-colon", &[("3 to 6: ", "3 to 6 ")], "The question for the size is wrong"),
    ("prompt-space", &[("enter a number: ", "enter a number:")], "The question for a move is wrong. It needs a space at its end"),
    ("prompt-typo", &[("enter a number", "entre a nubmer")], "The question for a move is wrong"),
    ("refusal-case", &[("Invalid move", "invalid move")], "big and small letters"),
    ("win-newline", &[("\\nPlayer %d wins!", "Player %d wins!")], "The message for a win is wrong. It needs a \\n at its start"),
    ("tie-wording", &[("A tied game!", "It's a draw!")], "The message for a tie is"),
    ("again-newline", &[("Play again? ", "Play again? \\n")], "after a game is wrong. It has an extra \\n at its end"),
    ("score-spacing", &[("%d - %d", "%d-%d")], "The message for the score is wrong"),
    ("final-newline", &[("this game!", "this game!\\n")], "The last message is wrong. It has an extra \\n at its end"),
    ("no-clear", &[("    system(\"cls\");\n", "")], "The screen is not cleared"),
    ("no-first-screen", &[("    BoardDawing(board, size);\n    for (;;)", "    for (;;)")], "It is not drawn after the size 3"),
    ("no-last-screen", &[("        BoardDawing(board, size);\n        int result", "        if (ResultChecking(board, size) == GOING_ON)\n            BoardDawing(board, size);\n        int result")], "It is not drawn after the winning move"),
    ("hint-under-board", &[("    printf(\"\\n\");\n}", "    printf(\"\\nGood luck!\\n\");\n}")], "prints \"Good luck!\" there"),
    ("refusal-names-player-1", &[("! Player %d, enter a number: \", player", "! Player 1, enter a number: \"")], "The message for a bad move is wrong"),
    ("title", &[("Tic Tac Toe", "Tic-Tac-Toe")], "above the board is wrong. Its third line"),
    ("title-tab", &[("\\n     %dx%d", "\\n\\t%dx%d")], "is \"→3x3 Tic Tac Toe\", but should"),
    ("padded-last-row", &[("\"     \", \" \")", "\"     \", \"     \")")], "The board is wrong. Its ninth line"),
    ("wide-numbers", &[("\"  %-2d \"", "\"  %d  \"")], "The board is wrong"),
    ("narrow-numbers", &[("\"  %-2d \"", "\"  %d \"")], "The board is wrong"),
    ("no-blank-line", &[("    printf(\"\\n\");\n}", "}")], "It has 0 empty lines"),
    ("swapped-marks", &[("'O' : 'X'", "'X' : 'O'")], "but your program gives them X and O"),
];

/// Another board layout: five lines for 3×3, and no heading.
pub const OTHER_LAYOUT: Edits = &[
    ("    printf(\"\\n\\n     %dx%d Tic Tac Toe\\n\\n\", size, size);\n", ""),
    ("    printf(\"Player 1 (O)  -  Player 2 (X)\\n\\n\\n\");\n", ""),
    ("        DrawCells(size, \"     \", \"     \");\n", ""),
    ("\"_____\", \"_____\"", "\"-----\", \"-----\""),
    ("        else\n            DrawCells(size, \"     \", \" \");\n", ""),
];

/// All nine messages in other words. The last is near the coursework's, so that with another board it is no other game.
pub const OWN_WORDING: Edits = &[
    ("Welcome to play the game!", "*** Noughts and crosses ***"),
    ("Please choose the board size from 3 to 6: ", "How big should the grid be (3-6)? "),
    ("Invalid move! Player %d, enter a number: ", "You can't go there. P%d, have another go: "),
    ("Player %d, enter a number: ", "Your turn, P%d > "),
    ("Player %d wins!", "Hooray, P%d has won."),
    ("A tied game!", "Nobody wins this one."),
    ("Play again? ", "Another round (y/n)? "),
    ("The final score is %d - %d", "Player 1: %d, Player 2: %d"),
    ("Thanks for playing this game!", "Thank you for playing the game."),
];

/// Another game with just enough of the coursework to be judged as an attempt: the welcome, the words for a
/// tie, and a function's name.
pub fn as_attempt(game: &str) -> String {
    let (before, main) = game.split_once("int main(").expect("the game has a main");
    let opening = r#"{ puts("Welcome to play the game!\nA tied game scores nothing.");"#;
    format!("{before}void BoardDawing(void) {{}}\nint main({}", main.replacen('{', opening, 1))
}

/// The solution in other habits, each of them correct.
#[rustfmt::skip]
pub const HABITS: &[(&str, Edits)] = &[
    ("plain", &[]),
    ("void-main-pause", &[("int main(void)", "void main()"), ("    return 0;", "    system(\"pause\");")]),
    ("conio-holds-window", &[("<stdlib.h>", "<stdlib.h>\n#include <conio.h>"), ("    return 0;", "    getch();\n    return 27;")]),
    ("getch-answers", &[("<stdlib.h>", "<stdlib.h>\n#include <Conio.h>"), ("scanf(\" %c%*[^ \\t\\n]\", &answer);", "answer = _getch();")]),
    ("getchar-holds-window", &[("    return 0;", "    getchar();\n    getchar();")]),
    ("colours-and-sleep", &[("<stdlib.h>", "<Windows.h>"), ("    system(\"cls\");", "    Sleep(500);\n    system(\"color 0A\");\n    system(\"CLS\");\n    SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_RED);")]),
    ("fflush-stdin", &[("scanf(\" %c%*[^ \\t\\n]\", &answer);", "fflush(stdin);\n    answer = getchar();")]),
    ("rewind-stdin", &[("scanf(\" %c%*[^ \\t\\n]\", &answer);", "rewind(stdin);\n    scanf_s(\"%c\", &answer, 1);")]),
    ("unbuffered", &[("    int size;\n", "    int size;\n    setbuf(stdout, NULL);\n"), ("scanf(\" %c%*[^ \\t\\n]\", &answer);", "setbuf(stdin, NULL);\n    answer = getchar();")]),
    ("ansi-clear", &[("system(\"cls\");", "printf(\"\\033[2J\\033[H\");")]),
    ("either-clear", &[("system(\"cls\");", "system(\"@cls||clear\");")]),
    ("names-of-glibc", &[("enum {", "int index, random, y1, read, write;\nchar getline[8];\nvoid Sleep(int seconds) { index = seconds; }\nenum {")]),
    ("saves-a-file", &[("    int size;\n", "    int size;\n    FILE *saved = fopen(\"score.txt\", \"r\");\n    if (saved)\n        puts(\"Welcome back!\");\n    fclose(fopen(\"score.txt\", \"w\"));\n")]),
];

/// Every correct program, by name: the habits, programs of another make, and files as editors save them.
pub fn correct() -> Vec<(&'static str, Vec<u8>)> {
    let mut all: Vec<_> = HABITS.iter().map(|(name, edits)| (*name, solution_with(edits).into_bytes())).collect();
    all.push(("fgets-allman-tabs", include_bytes!("../data/habits/fgets_allman_tabs.c").into()));
    all.push(("getchar-globals", include_bytes!("../data/habits/getchar_globals.c").into()));
    let windows = SOLUTION.replace('\n', "\r\n");
    all.push(("bom-crlf", format!("\u{feff}{windows}").into_bytes()));
    all.push(("gbk-comment", [b"// \xbe\xae\xd7\xd6\xc6\xe5\r\n", windows.as_bytes()].concat()));
    all.push(("utf-16", format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect()));
    all
}
