//! Which statements a script runs.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use super::Chain;
use super::budget::{Budget, WORK_PER_BYTE, take_steps, work_of_build};
use super::schema::{self, OUT_OF_ROUNDS, Rounds, Wrap};
use super::site::Site;
use crate::program::process::Limits;
use crate::program::toolchain::{Error, Program, Toolchain};

const LIMITS: Limits = Limits { time: Duration::from_secs(2), output: 1 << 18 };

/// A program whose loops take more rounds than this is taken to hang.
const MOST_ROUNDS: Rounds = Rounds(26);

/// A candidate may take 2 to the power of this times the rounds that the program takes.
const MARGIN: usize = 2;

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

    /// What building one costs.
    pub fn work(chain: &Chain) -> usize {
        work_of_build(chain) + 2 * WORK_PER_BYTE * chain.source.text().len()
    }

    /// Raises the limit of rounds from `least`, until it is well above what these inputs need. The program must be known
    /// to end on them.
    pub fn allow_rounds<'i>(
        &mut self,
        least: Rounds,
        inputs: impl IntoIterator<Item = &'i [u8]>,
        budget: &mut Budget,
    ) -> Rounds {
        let mut needed = Rounds(least.0 - MARGIN);
        for input in inputs {
            let runs_out = |rounds: Rounds| {
                rounds.of(&self.program, 0).run(input, LIMITS).is_ok_and(|run| run.ending == OUT_OF_ROUNDS)
            };
            while needed < MOST_ROUNDS && budget.try_spend(needed.work()) && runs_out(needed) {
                needed.0 += 1;
            }
        }
        let allowed = Rounds(needed.0 + MARGIN);
        self.limit_to(allowed);
        allowed
    }

    pub fn limit_to(&mut self, rounds: Rounds) {
        self.program = rounds.of(&self.program, 0);
    }

    /// How many statements none of these inputs runs.
    pub fn count_unused<'i>(&self, inputs: impl IntoIterator<Item = &'i [u8]>) -> usize {
        let ran: BTreeSet<_> = inputs.into_iter().flat_map(|input| self.run(input)).collect();
        self.statements.iter().filter(|statement| !ran.contains(&statement.start)).count()
    }

    /// Where each statement starts that this input runs.
    pub fn run(&self, input: &[u8]) -> BTreeSet<usize> {
        let reached = self.program.reached(input, LIMITS).into_iter();
        reached.filter_map(|reached| Some(self.statements.get(reached.place as usize)?.start)).collect()
    }

    /// Whether an edit at this byte could change what ran. One outside all statements always could.
    pub fn bears_on(&self, ran: &BTreeSet<usize>, at: usize) -> bool {
        take_steps(self.statements.len() / 100);
        let innermost = self.statements.iter().rfind(|statement| statement.contains(&at));
        innermost.is_none_or(|statement| ran.contains(&statement.start))
    }
}
