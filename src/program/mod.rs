//! Reads, builds and runs somebody's program. Nothing here knows the game or marks.

pub mod process;
pub mod source;
pub mod toolchain;
