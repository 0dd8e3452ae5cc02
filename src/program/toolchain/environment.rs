//! How an exercise wants its programs built and run.

use super::CodeBlocks;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    /// The Code::Blocks that a C file is built as. Without one, it is built as this machine's compiler would.
    pub codeblocks: Option<CodeBlocks>,
    pub streams: Streams,
}

/// What a program's standard streams lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Streams {
    /// A person types the input line by line, and never ends it. Standard error shows among the rest.
    Console,
    /// The program runs as in `program < input > output`. `system("cls")` prints a form feed only if it `keeps_clears`.
    Redirected { keeps_clears: bool },
}

impl Environment {
    pub const fn at_console(release: CodeBlocks) -> Self {
        Self { codeblocks: Some(release), streams: Streams::Console }
    }

    /// Whether a C file gets what Linux has, such as its `long` and its `rand`, and not what Windows has.
    pub fn is_linux(self) -> bool {
        self.codeblocks.is_none() && !cfg!(windows)
    }

    /// Whether `fflush(stdin)` drops the rest of the line.
    pub(super) fn flushes_input(self) -> bool {
        self.codeblocks.map_or(cfg!(windows), CodeBlocks::flushes_input)
    }

    pub fn is_redirected(self) -> bool {
        self.streams != Streams::Console
    }

    pub(super) fn drops_clears(self) -> bool {
        self.streams == Streams::Redirected { keeps_clears: false }
    }
}
