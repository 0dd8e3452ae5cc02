//! Which statements a script runs.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use super::Chain;
use super::schema::{self, Wrap};
use super::site::Site;
use crate::program::process::Limits;
use crate::program::toolchain::{Error, Program, Toolchain};

const LIMITS: Limits = Limits { time: Duration::from_secs(2), output: 1 << 18 };

pub struct Coverage {
    /// It plays as the source does, and as a schema does that chooses no candidate.
    pub program: Program,
    /// A statement comes before those inside it.
    statements: Vec<Range<usize>>,
}

impl Coverage {
    pub fn new(toolchain: &Toolchain, chain: &Chain) -> Result<Self, Error> {
        let is_counted = |site: &Site| site.is_statement() && !site.is(&["compound_statement"]);
        let statements: Vec<_> = Site::all(&chain.source).into_iter().filter(is_counted).map(Site::range).collect();
        let wrap = |(place, range): (usize, &Range<usize>)| {
            let before = format!("{{ static char __ttt_seen; if (!__ttt_seen) __ttt_seen = 1, __ttt_reach({place}); ");
            Wrap { range: range.clone(), before, after: "}".into() }
        };
        let program = schema::build(toolchain, chain, statements.iter().enumerate().map(wrap).collect()).program?;
        Ok(Self { program, statements })
    }

    /// Where each statement starts that this input runs.
    pub fn run(&self, input: &[u8]) -> BTreeSet<usize> {
        let places = self.program.reached(input, LIMITS).into_iter();
        places.filter_map(|place| Some(self.statements.get(place)?.start)).collect()
    }

    /// Whether an edit at this byte could change what ran. One outside all statements always could.
    pub fn bears_on(&self, ran: &BTreeSet<usize>, at: usize) -> bool {
        let innermost = self.statements.iter().rfind(|statement| statement.contains(&at));
        innermost.is_none_or(|statement| ran.contains(&statement.start))
    }
}
