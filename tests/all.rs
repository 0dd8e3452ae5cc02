//! The integration tests. They are one program, so that they are linked once and run side by side.

mod browser;
#[cfg(target_os = "linux")]
mod classes;
mod common;
#[cfg(target_os = "linux")]
mod dresses;
#[cfg(target_os = "linux")]
mod right_programs;
#[cfg(target_os = "linux")]
mod slips;
#[cfg(target_os = "linux")]
mod sweep;
mod variants;
#[cfg(target_os = "linux")]
mod windows_c;

mod c_marks;
mod check;
mod class;
mod class_again;
mod class_input;
mod class_late;
mod class_review;
mod class_source;
mod class_worksheet;
mod coursework;
mod dress;
mod exercises;
mod grade;
mod gui;
mod gui_check;
mod gui_page;
mod learn;
mod manual;
mod mingw;
mod misbehaviour;
mod moves;
mod places;
mod play;
mod process;
mod repairs;
mod replay;
mod report;
mod right;
mod shim;
mod solo;
mod solve;
mod stages;
mod students;
mod verdicts;
mod wine;
