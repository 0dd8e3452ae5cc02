//! Where people meet `ttt`: the commands, the pages in a browser, and the formats of reports.

pub mod cli;
pub mod gui;
pub mod report;
