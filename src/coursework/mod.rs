//! The coursework file.

#[derive(Default)]
pub struct Coursework;
