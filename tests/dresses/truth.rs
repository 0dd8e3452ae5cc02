//! Replays a finding's answers on a build that `ttt` had no part in, and holds its sentence to what happened.

use std::process::Command;

use serde_json::Value;

use crate::common::{Folder, run};

/// Stands in for the Windows console, and saves the counts of the lines however the program is ended.
const CONSOLE: &str = r#"#include <signal.h>
#include <stdio.h>
#include <unistd.h>
void __gcov_dump(void);
static void end(int signal) { __gcov_dump(); _exit(0); }
__attribute__((constructor)) static void start(void) {
    setbuf(stdout, 0);
    signal(SIGSEGV, end), signal(SIGPIPE, end), signal(SIGALRM, end);
    alarm(5);
}
int system(const char *command) { return command[0] == 'c' && putchar('\f'); }
"#;

/// After these words a sentence quotes the coursework, and not the program.
const OF_THE_STANDARD: [&str; 5] = ["should be ", "Y or y to ", "scanf(", "system(", "the plain "];

/// After these words it names something that was typed.
const TYPED: [&str; 9] = [
    "Box ",
    "the move ",
    "winning move ",
    "takes box ",
    "Size ",
    "the size ",
    "The answer ",
    "the answer ",
    "The move is ",
];

pub struct Replayer<'a>(&'a Folder);

impl<'a> Replayer<'a> {
    /// The folder holds `zy12345.c`.
    pub fn new(folder: &'a Folder) -> Self {
        let build = ["-w", "--coverage", "zy12345.c", "console.c", "-o", "game"];
        assert_eq!(
            run(Command::new("gcc").args(build).current_dir(folder.write("console.c", CONSOLE).path("")), "").status,
            0
        );
        Self(folder)
    }

    fn shell(&self, command: &str, input: &str) -> String {
        run(Command::new("sh").args(["-c", command]).current_dir(self.0.path("")), input).out
    }

    /// Each claim of a finding, with whether it is true.
    pub fn claims(&self, finding: &Value) -> Vec<(String, bool)> {
        let answers: Vec<_> = finding["answers"].as_array().unwrap().iter().map(|own| own.as_str().unwrap()).collect();
        let transcript = self.shell("rm -f *.gcda; ./game | head -c 300000", &(answers.join("\n") + "\n"));
        let (sentence, mut claims) = (finding["explanation"].as_str().unwrap(), Vec::new());

        let quotes = quotes(sentence);
        for (_, text) in
            quotes.iter().filter(|(before, _)| !OF_THE_STANDARD.iter().any(|words| before.ends_with(words)))
        {
            claims.push((
                format!("{text:?} was printed"),
                transcript.contains(text.trim_matches('…').trim_end_matches(' ')),
            ));
        }
        if let [(_, is), (between, should)] = &quotes[..]
            && between.ends_with("should be ")
        {
            claims.push(("the two texts differ".into(), is != should));
        }

        let typed = format!(" {} ", answers.join(" "));
        let outside: String = quotes.iter().map(|(before, _)| *before).chain(sentence.rsplit('"').next()).collect();
        let named =
            TYPED.iter().flat_map(|words| outside.split(words).skip(1)).filter_map(|rest| rest.split(' ').next());
        let held = outside.strip_prefix("Player ").and_then(|rest| rest[1..].strip_prefix(" has ")).unwrap_or_default();
        let held = held.split(' ').take_while(|word| *word == "and" || word.contains(|c: char| c.is_ascii_digit()));
        for name in named.chain(held).map(|name| name.trim_matches([',', '.', ':', '(', ')']).replace(',', " ")) {
            let is_answer = name.len() == 1 || name.starts_with(|c: char| c.is_ascii_digit());
            claims.extend(is_answer.then(|| (format!("{name} was typed"), typed.contains(&format!(" {name} ")))));
        }

        if let Some(line) = finding["source"]["line"].as_u64() {
            let counts = self.shell("gcov -t game-zy12345.gcda", "");
            let count = counts.lines().find_map(|row| {
                row.split_once(':').filter(|(_, rest)| rest.trim_start().starts_with(&format!("{line}:")))
            });
            // A crash loses the counts of the function that it stops.
            let ran = count.is_some_and(|(count, _)| count.contains(|c: char| c.is_ascii_digit()));
            claims.extend((finding["kind"] == "mismatch").then(|| (format!("line {line} ran"), ran)));
        }
        claims
    }
}

/// Each text in quotes, without C's escapes, and the words before it.
fn quotes(sentence: &str) -> Vec<(&str, String)> {
    let pieces: Vec<_> = sentence.split('"').collect();
    let plain = |text: &str| text.replace("\\n", "\n").replace("\\f", "\x0c").replace("\\t", "\t").replace('→', "\t");
    pieces.chunks_exact(2).map(|pair| (pair[0], plain(pair[1]))).collect()
}
