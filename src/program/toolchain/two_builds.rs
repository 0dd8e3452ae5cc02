//! Builds a C file twice, side by side, and chooses the build that runs the cases.
//!
//! The [plain](super::plain) build has the last word: it gives the errors and the warnings, and a fault counts only if it
//! shows there. The [fast] build runs the cases, since it takes them all in one process. Where no Code::Blocks is
//! followed on Linux, the [bare] build stands in for the plain one.

use std::sync::Arc;

use super::build::Build;
use super::plain::Plain;
use super::{Error, Program, Toolchain, bare, fast};
use crate::base::parallel;
use crate::program::source::Source;

/// The build whose output counts.
pub enum LastWord {
    Plain(Plain),
    Bare(Program),
}

impl Program {
    /// Builds the first file with the other `.c` files. They may include each other, and nothing else of the user's.
    /// This gives the fast build, or the plain one if there can be no fast one.
    pub fn compile(toolchain: &Toolchain, sources: &[Arc<Source>]) -> Result<Self, Error> {
        let build = Build::new(toolchain, sources)?;
        let program = if toolchain.environment.is_linux() { build_beside_bare(&build) } else { build_both(&build) };
        if let Err(Error::Compile { .. } | Error::Unsupported(_)) = program {
            toolchain.shared.soundness.get_or_init(|| try_compiler(&toolchain.without_cancel())).clone()?;
        }
        program
    }

    /// The plain build of the same files, if this is the fast one.
    pub fn plain_build(&self) -> Option<Result<Self, Error>> {
        Some(match self.plain.as_deref()? {
            LastWord::Plain(plain) => plain.link(),
            LastWord::Bare(program) => Ok(program.clone()),
        })
    }

    /// The fast build again, without those differences of Windows that the plain build may lack: `long` is as wide as
    /// on this machine, and `fflush(stdin)` works. There is none where the program meets no such difference.
    pub fn without_differences_of_windows(&self) -> Option<Self> {
        let LastWord::Plain(Plain { build, .. }) = self.plain.as_deref()? else { return None };
        if build.has_wide_long {
            fast::with_wide_long(build).ok()
        } else if self.keeps_input && cfg!(windows) {
            Some(Self { keeps_input: false, ..self.clone() })
        } else {
            None
        }
    }
}

fn build_both(build: &Arc<Build>) -> Result<Program, Error> {
    let (plain, mut fast_program) = parallel::join(|| Plain::translate(build), || fast::with_index_checks(build));
    let plain = plain?;
    if let Some(release) = build.toolchain.environment.codeblocks {
        release.check_warnings(&plain.warnings)?;
    }

    // A function that ends without `return` gives what a register holds, which checks of indexes would change.
    let lacks_return = plain.warnings.iter().any(|warning| warning.kind == "-Wreturn-type");
    if lacks_return && fast_program.is_ok() {
        fast_program = fast::without_index_checks(build);
    }
    match fast_program {
        Ok(program) => {
            let warnings = plain.warnings.clone();
            Ok(Program { warnings, plain: Some(Arc::new(LastWord::Plain(plain))), ..program })
        }
        Err(error @ Error::Machine(_)) => Err(error),
        Err(_) => plain.link(),
    }
}

/// The bare build cannot tell of lines, so the plain one is there for them if the fast one cannot be made.
fn build_beside_bare(build: &Arc<Build>) -> Result<Program, Error> {
    let (bare, fast_program) = parallel::join(|| bare::build(build), || fast::with_index_checks(build));
    let bare = bare?;
    match fast_program.or_else(|_| Plain::translate(build)?.link()) {
        Ok(program) => {
            let warnings = bare.warnings.clone();
            Ok(Program { warnings, plain: Some(Arc::new(LastWord::Bare(bare))), ..program })
        }
        Err(error @ Error::Machine(_)) => Err(error),
        Err(_) => Ok(bare),
    }
}

/// Before a student is blamed, the compiler must build a file that is known to be right.
fn try_compiler(toolchain: &Toolchain) -> Result<(), Error> {
    let text = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { return puts(\"\"); }\n";
    let build = Build::new(toolchain, &[Arc::new(Source::new("test.c", text.into()))])?;
    match Plain::translate(&build).and_then(|plain| plain.link()) {
        Ok(_) => Ok(()),
        Err(Error::Compile { log, .. }) if log.is_empty() => Err(build.compiler.broken("it fails, and says nothing")),
        Err(Error::Compile { log, .. }) => Err(build.compiler.broken(&log.join("\n"))),
        Err(Error::Unsupported(_)) => Err(build.compiler.broken("it does not take the options of gcc 5 or later")),
        Err(error) => Err(error),
    }
}
