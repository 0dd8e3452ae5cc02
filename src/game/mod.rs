//! Tic-tac-toe itself: the rules, the solver, the coursework file, the dialogues and their scripts.
//! Nothing here runs or judges another program.

pub mod dialogue;
pub mod random;
mod rules;
pub mod script;
pub mod solver;
pub mod standard;

pub use rules::{Board, Illegal, Outcome, Player, ResultChecking, Size};
pub(crate) use rules::{Direction, Line, Rules, boxes_in, set_of};
