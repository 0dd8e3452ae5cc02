//! Seeks the small edits that are proved to remove the faults of a game that compiles.
//!
//! [`search`] leads the work. It gets each edit from [`wording`] or from [`sifting`], which plays candidates in a
//! [`sieve`]. The [`checker`] then builds it afresh, and [`checked`] says whether it is a repair.

mod checked;
mod checker;
mod search;
mod sieve;
mod sifting;
mod wording;

pub use search::search;
