//! Limits how many requests use the solver at once.

use std::sync::Mutex;

use hyper::{StatusCode, header};

use super::http::Refusal;
use crate::game::dialogue::Mode;
use crate::game::solver::Level;

const SLOTS: usize = 4;

/// A request may use the solver while it holds one of these locks.
#[derive(Default)]
pub struct SolverSlots([Mutex<()>; SLOTS]);

impl SolverSlots {
    /// Does `work`, or refuses if the solver is busy. A queue would let abandoned requests pile up.
    pub fn solve<T>(&self, work: impl FnOnce() -> T) -> Result<T, Refusal> {
        let Some(_held) = self.0.iter().find_map(|slot| slot.try_lock().ok()) else {
            let refusal = Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the solver is busy with other requests");
            return Err(refusal.with_header(header::RETRY_AFTER, "1"));
        };
        Ok(work())
    }

    /// Does `work`, which plays a session of this mode, and so may not need the solver at all.
    pub fn play<T>(&self, mode: Mode, work: impl FnOnce() -> T) -> Result<T, Refusal> {
        if needs_solver(mode) { self.solve(work) } else { Ok(work()) }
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
        fn nest(slots: &SolverSlots) -> usize {
            assert!(slots.play(Mode::TwoPlayers, || ()).is_ok());
            slots.solve(|| 1 + nest(slots)).unwrap_or_else(|refusal| {
                assert_eq!(refusal.status, StatusCode::SERVICE_UNAVAILABLE);
                0
            })
        }
        let slots = SolverSlots::default();
        assert_eq!([nest(&slots), nest(&slots)], [SLOTS; 2]);
    }
}
