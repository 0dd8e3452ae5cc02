//! Programs whose exe must get the verdict of their C file, and the comparison of two verdicts.

use serde_json::{Value, json};

use super::Ran;

type Edits = &'static [(&'static str, &'static str)];

const HEADERS: (&str, &str) = ("<stdlib.h>", "<stdlib.h>\n#include <conio.h>\n#include <time.h>\n#include <windows.h>");

/// Edits of the solution that keep it correct, but only with a console and a clock that cost nothing.
#[rustfmt::skip]
pub const WAITS: Edits = &[
    HEADERS,
    ("    int player = 1;", "    int player = 1;\n    Sleep(20000);\n    for (clock_t start = clock(); clock() - start < 20 * CLOCKS_PER_SEC;) {}\n    for (time_t start = time(NULL); time(NULL) - start < 20;) {}"),
    ("    system(\"cls\");", "    HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);\n    CONSOLE_SCREEN_BUFFER_INFO screen;\n    DWORD filled;\n    GetConsoleScreenBufferInfo(console, &screen);\n    FillConsoleOutputCharacter(console, ' ', screen.dwSize.X * screen.dwSize.Y, (COORD){0, 0}, &filled);"),
    ("scanf(\" %c%*[^ \\t\\n]\", &answer);", "while (kbhit())\n        getch();\n    scanf(\" %c%*[^ \\t\\n]\", &answer);"),
    ("    return 0;", "    fflush(stdin);\n    getchar();\n    while (!kbhit()) {}\n    system(\"pause\");\n    return -1;"),
];
pub const WAITS_CASES: [&str; 5] = ["--suite", "fixtures", "3x3/row", "move-refused", "play-again"];

/// Edits that end the program in another bad way on each size.
#[rustfmt::skip]
pub const CRASHES: Edits = &[
    ("    return 0;", "    volatile int zero = 0;\n    if (size == 3)\n        abort();\n    if (size == 4)\n        return size / zero;\n    if (size == 5)\n        *(volatile int *)(size_t)zero = 1;\n    return Deeper(0);"),
    ("int main(void)", "int Deeper(int depth) { return depth < 0 ? 0 : Deeper(depth + 1) + 1; }\nint main(void)"),
];

/// Edits that make the program pass another limit on each size.
#[rustfmt::skip]
pub const HANGS: Edits = &[
    HEADERS,
    ("    return 0;", "    while (size == 3) {}\n    if (size == 4)\n        Sleep(INFINITE);\n    while (size == 5)\n        puts(\"more\");\n    return 0;"),
];

/// One case on each size.
pub const ROWS: [&str; 3] = ["--suite", "fixtures", "/row"];

/// What `check --format json` says of a program's behaviour. Only a C file has source lines.
pub fn verdict(ran: &Ran) -> Value {
    let report = ran.json();
    let failure = |failure: &Value| {
        json!([
            failure["case"],
            failure["kind"],
            format!("{}. {}", failure["title"], failure["explanation"]),
            failure["byte"]
        ])
    };
    let failures: Vec<_> = report["failures"].as_array().unwrap().iter().map(failure).collect();
    json!({"status": ran.status, "passed": report["passed"], "failed": report["failed"], "failures": failures})
}
