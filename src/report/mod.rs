//! Turns results into bytes. Nothing here knows files or processes.

pub mod solution;
