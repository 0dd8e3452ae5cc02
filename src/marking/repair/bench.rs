//! Pays for candidates, builds them in schemas, and hands them to a search to play.

use super::budget::{Budget, WORK_PER_BYTE, work_of_build};
use super::schema::{self, Guest, Rounds};
use super::{Candidate, Chain};
use crate::base::parallel;
use crate::program::toolchain::{Program, Toolchain};

/// One schema takes candidates for about this much work. The split does not depend on the number of jobs, and so
/// neither does what the budget pays for.
const WORK_PER_SHARE: usize = 320_000;

/// Where the candidates for one program are tried.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub toolchain: &'a Toolchain,
    pub chain: &'a Chain,
    pub rounds: Rounds,
    pub jobs: usize,
}

/// A candidate that is ready to run.
pub struct Entrant<'a> {
    pub candidate: &'a Candidate,
    /// Its place among the candidates that were given.
    pub index: usize,
    pub program: Program,
}

impl Bench<'_> {
    /// Builds as many of the candidates as the budget pays for, and has `play` sift each share of them.
    ///
    /// `work_to_play` is the least that playing one candidate takes. `play` must pay for its runs from the budget that
    /// it is given, and stop when none is spare.
    pub fn sift<T: Send>(
        &self,
        candidates: &[Candidate],
        work_to_play: usize,
        budget: &mut Budget,
        play: impl Fn(Vec<Entrant>, &mut Budget) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let guests = budget.pay_for_steps(|| schema::guests(&self.chain.source, candidates));
        let shares = self.shares(guests, work_to_play, budget.spare());
        let allowance = budget.spare() / shares.len().max(1);
        let results = parallel::map(self.jobs, &shares, |share| {
            let mut budget = Budget::new(allowance, 0);
            let entrants = schema::build_guests(self, share, &mut budget);
            (play(entrants, &mut budget), allowance - budget.spare())
        });
        let mut survivors = Vec::new();
        for (of_share, spent) in results {
            survivors.extend(of_share);
            budget.spend(spent);
        }
        survivors
    }

    /// Deals out the guests that the `spare` work pays for. One that is too dear is left out, and the next is tried.
    fn shares<'c>(&self, guests: Vec<Guest<'c>>, work_to_play: usize, spare: usize) -> Vec<Vec<Guest<'c>>> {
        let build = work_of_build(self.chain);
        // A large file is not worth building again for a few candidates.
        let per_share = WORK_PER_SHARE.max(2 * build);
        let builds_for = |code: usize| code.div_ceil(per_share);
        let mut paid = Vec::new();
        let mut code = 0;
        for guest in guests {
            let with_guest = code + guest.weight().map_or(build, |bytes| bytes * WORK_PER_BYTE);
            if with_guest + builds_for(with_guest) * build + (paid.len() + 1) * work_to_play <= spare {
                code = with_guest;
                paid.push(guest);
            }
        }
        let mut shares = vec![Vec::new(); builds_for(code).min(paid.len())];
        for (turn, guest) in (0..shares.len()).cycle().zip(paid) {
            shares[turn].push(guest);
        }
        shares
    }
}
