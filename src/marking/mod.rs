//! Marks a C program, or a class of them, on any [`Exercise`]. Nothing here knows the game.

pub mod assess;
pub mod class;
pub mod description;
mod exercise;
mod file_name;
mod judgement;
mod late;
pub mod place;
mod points;
pub mod repair;
mod scheme;
pub mod words;

pub use exercise::{Exercise, Judged, RepairSearch, Settings};
pub use file_name::FileName;
pub use judgement::{Advice, COMPILES, Column, Fault, Judgement, Review, Row, State, Step, Table, TableCell};
pub use late::LatePolicy;
pub use points::Points;
pub use scheme::{RequiredFunction, Rule, Scheme};
