//! Limits how many requests use the solver at once.

use std::sync::Mutex;

use super::http::{Refusal, Status};
use crate::dialogue::Mode;
use crate::solver::Level;

const MAX_THINKERS: usize = 4;

/// A request may use the solver while it holds one of these locks.
#[derive(Default)]
pub struct Thinkers([Mutex<()>; MAX_THINKERS]);

impl Thinkers {
    /// Does `work`, or refuses if the solver is busy. A queue would let abandoned requests pile up.
    pub fn think<T>(&self, work: impl FnOnce() -> T) -> Result<T, Refusal> {
        let seat = self.0.iter().find_map(|seat| seat.try_lock().ok());
        seat.map(|_held| work()).ok_or_else(|| Status::Busy.because("the solver is busy with other requests"))
    }

    /// Does `work`, which plays a session of this mode, and so may not need the solver at all.
    pub fn play<T>(&self, mode: Mode, work: impl FnOnce() -> T) -> Result<T, Refusal> {
        if needs_solver(mode) { self.think(work) } else { Ok(work()) }
    }
}

pub fn needs_solver(mode: Mode) -> bool {
    matches!(mode, Mode::Solo(options) if options.level == Level::Perfect)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_solver_refuses_only_those_who_need_it() {
        fn nest(thinkers: &Thinkers) -> usize {
            assert!(thinkers.play(Mode::TwoPlayers, || ()).is_ok());
            thinkers.think(|| 1 + nest(thinkers)).unwrap_or_else(|refusal| {
                assert_eq!(refusal.status, Status::Busy);
                0
            })
        }
        let thinkers = Thinkers::default();
        assert_eq!([nest(&thinkers), nest(&thinkers)], [MAX_THINKERS; 2]);
    }
}
