//! What any program needs: text, files, threads, seeded numbers and Ctrl-C. Nothing here knows another folder.

pub mod files;
pub mod interrupt;
pub mod parallel;
pub mod random;
pub mod text;
