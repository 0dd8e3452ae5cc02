//! The releases of Code::Blocks that `ttt` can follow, and how they differ.

use serde::{Deserialize, Serialize};

use super::compile::Family;
use super::{Error, Warning};

/// gcc has taken names in any script, such as Chinese, since this version.
pub const NAMES_IN_ANY_SCRIPT: u32 = 10;

/// The release of Code::Blocks in which a file must compile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CodeBlocks {
    #[serde(rename = "20.03")]
    WithGcc8,
    #[serde(rename = "25.03")]
    WithGcc14,
}

impl CodeBlocks {
    pub(super) fn number(self) -> &'static str {
        match self {
            Self::WithGcc8 => "20.03",
            Self::WithGcc14 => "25.03",
        }
    }

    /// The major version of its gcc.
    pub(super) fn gcc(self) -> u32 {
        match self {
            Self::WithGcc8 => 8,
            Self::WithGcc14 => 14,
        }
    }

    /// The C library of 25.03 ignores `fflush(stdin)`, where the older one drops the rest of the line.
    pub fn flushes_input(self) -> bool {
        self == Self::WithGcc8
    }

    /// The options with which a compiler of this family comes nearest to that gcc.
    pub(super) fn options(self, family: Family) -> Vec<&'static str> {
        let mut options = vec![if self == Self::WithGcc8 { "-fcommon" } else { "-fno-common" }];
        let Family::Gcc(version) = family else { return options };
        if self == Self::WithGcc8 && version >= NAMES_IN_ANY_SCRIPT {
            options.push("-fno-extended-identifiers");
        }
        if self == Self::WithGcc8 && version >= 9 {
            // `newer_c.rs` reads these warnings.
            options.extend(["-Wc11-c2x-compat", "-Wvla"]);
        }
        if version >= 15 {
            options.push("-Wc23-c2y-compat");
        }
        if version >= 16 {
            // By default it no longer takes `count++` for a use of `count`.
            options.push("-Wunused-but-set-variable=1");
        }
        options
    }

    /// Fails if this release makes an error of one of these warnings, as gcc 14 does of some old C.
    pub(super) fn check_warnings(self, warnings: &[Warning]) -> Result<(), Error> {
        if self != Self::WithGcc14 {
            return Ok(());
        }
        for warning in warnings {
            if let Some(message) = &warning.gcc_14_error {
                let message = message.replacen(": warning: ", ": error: ", 1);
                let reason = format!("The file does not compile in Code::Blocks 25.03: {message}");
                let at = Some(Box::new(warning.source.clone()));
                return Err(Error::Compile { reason, at, log: Vec::new(), hit_limit: false });
            }
        }
        Ok(())
    }
}
