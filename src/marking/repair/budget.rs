//! What a search may spend, and what each piece of its work costs.
//!
//! A unit of work is about a microsecond of one core. It is counted and never timed, so that every machine finds the
//! same repairs.

use std::cell::Cell;

use super::Chain;

/// A build costs this much, and more for each byte of its source.
const WORK_PER_BUILD: usize = 45_000;
pub const WORK_PER_BYTE: usize = 6;

/// What one unit pays for, of the steps that are taken in a syntax tree.
const STEPS_PER_WORK: usize = 5;

/// The work that a search has left.
pub struct Budget {
    left: usize,
    /// Making and sifting candidates leave this much, so that the best of them can still be proved.
    reserve: usize,
}

thread_local! {
    /// The steps that this thread may still take in syntax trees. There is no limit outside [`Budget::pay_for_steps`].
    #[allow(clippy::missing_const_for_thread_local, reason = "it is const, which clippy misses for Windows")]
    static STEPS_LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Counts some steps in a syntax tree, and says whether they are paid for.
pub(super) fn take_steps(steps: usize) -> bool {
    STEPS_LEFT.set(STEPS_LEFT.get().map(|left| left.saturating_sub(steps)));
    has_steps_left()
}

pub(super) fn has_steps_left() -> bool {
    STEPS_LEFT.get() != Some(0)
}

/// What one build of the program costs.
pub fn work_of_build(chain: &Chain) -> usize {
    WORK_PER_BUILD + chain.sources().iter().map(|source| source.text().len() * WORK_PER_BYTE).sum::<usize>()
}

impl Budget {
    pub fn new(work: usize, reserve: usize) -> Self {
        Self { left: work, reserve }
    }

    /// What can be spent without the reserve.
    pub fn spare(&self) -> usize {
        self.left.saturating_sub(self.reserve)
    }

    pub fn spend(&mut self, work: usize) {
        self.left = self.left.saturating_sub(work);
    }

    /// Spends the work only if all of it is there, if need be in the reserve.
    pub fn try_spend(&mut self, work: usize) -> bool {
        let is_there = work <= self.left;
        if is_there {
            self.spend(work);
        }
        is_there
    }

    /// Does work in syntax trees, such as making candidates, and pays for its steps.
    ///
    /// It may take a quarter of what is spare. After that every node seems to have no parent and no children, so any
    /// loop over them ends at once, and what is made from then on must be thrown away.
    pub fn pay_for_steps<T>(&mut self, work: impl FnOnce() -> T) -> T {
        struct LiftsLimit;
        impl Drop for LiftsLimit {
            fn drop(&mut self) {
                STEPS_LEFT.set(None);
            }
        }
        let allowed = self.spare() / 4 * STEPS_PER_WORK;
        STEPS_LEFT.set(Some(allowed));
        let _even_after_a_panic = LiftsLimit;
        let result = work();
        self.spend((allowed - STEPS_LEFT.get().unwrap_or_default()) / STEPS_PER_WORK);
        result
    }
}
