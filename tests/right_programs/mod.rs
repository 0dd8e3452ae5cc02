//! Makes programs that should be right: the solution, with pieces of C that try how a file is built.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::variants::{SOLUTION, edit};

const PIECES: &str = include_str!("../data/right/pieces.txt");
const MOST_PIECES: usize = 3;

/// Many of these are taken by a header of Linux or of Windows.
const EVERYDAY_NAMES: &str = "select kill index rindex link pause pipe random uint ulong ushort getline alarm sync nice \
    step advance gamma timezone major minor fork wait error warn key_t id_t mode_t u_int fd_set poll times tee valloc \
    initstate getpass crypt bcopy drem finite significand ffs strsep realpath clearenv mktemp stime dysize timegm \
    linux unix y0 y1 j1 read write tell eof open time round signal byte small near stat sleep getw on_exit mmap \
    LINE_MAX NAME_MAX BIG_ENDIAN MAXFLOAT NSIG SIGSTOP WAIT_ANY PIPE_BUF LONG BOOL SIZE POINT INPUT ERROR DELETE IN \
    Rectangle Move Board Player Cell Line Escape Draw count turn grid state Num COUNTER ROWS NONE x y";

/// The solution's own names that may change.
const RENAMED: &[&str] = &["RunLength", "DrawCells", "ReadNumber", "PlayAgain", "needed", "MAX_SIZE"];

struct Choices {
    random: ChaCha8Rng,
    names: Vec<&'static str>,
}

impl Choices {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    /// A name that has not been given yet.
    fn name(&mut self) -> &'static str {
        let index = self.below(self.names.len());
        self.names.swap_remove(index)
    }
}

/// Not every result is right on Windows, since a header there may take one of its names.
pub fn generate(seed: u64) -> String {
    let mut choices = Choices { random: ChaCha8Rng::seed_from_u64(seed), names: EVERYDAY_NAMES.split(' ').collect() };
    let pieces: Vec<_> = PIECES.split("\n\n").skip(1).collect();
    let (mut includes, mut definitions, mut calls) = (String::new(), String::new(), String::new());
    for number in 0..=choices.below(MOST_PIECES) {
        // The first piece goes by the seed, so that a short run meets each in turn.
        let index = if number == 0 { seed as usize % pieces.len() } else { choices.below(pieces.len()) };
        let check = format!("Works{number}");
        let piece = pieces[index].replace("$a", choices.name()).replace("$b", choices.name()).replace("$ok", &check);
        for line in piece.lines() {
            let part = if line.starts_with("#include") { &mut includes } else { &mut definitions };
            *part += &format!("{line}\n");
        }
        calls += &format!("    if (!{check}())\n        return 1;\n");
    }
    let renamed = RENAMED[choices.below(RENAMED.len())];
    let edits = [
        (renamed, choices.name()),
        ("#include <stdlib.h>\n", &format!("#include <stdlib.h>\n{includes}")),
        ("int main(void)", &format!("{definitions}\nint main(void)")),
        ("    printf(\"Welcome", &format!("{calls}    printf(\"Welcome")),
    ];
    edit(SOLUTION, &edits)
}
