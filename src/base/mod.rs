//! What any program needs: text, files, threads and Ctrl-C. Nothing here knows another folder.

pub mod files;
pub mod interrupt;
pub mod parallel;
pub mod retry;
pub mod text;
pub mod toml_file;
