//! `--record`: keeps a session's answers, and saves them however the session ends.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use super::exit::{Error, INTERRUPTED};
use crate::base::{files, interrupt};
use crate::game::dialogue::{Mode, Question};
use crate::game::script;

#[derive(Clone)]
pub struct Recorder {
    path: PathBuf,
    header: String,
    answers: Arc<Mutex<String>>,
}

impl Recorder {
    /// Fails now, rather than after the game, if the file cannot be written.
    pub fn start(path: PathBuf, mode: Mode) -> Result<Self, Error> {
        try_writing(&path).map_err(|error| Error::writing(&path, error))?;
        let recorder = Self { path, header: script::write_header(mode), answers: Arc::default() };
        let rescuer = recorder.clone();
        let save_and_give_status = move || match rescuer.save() {
            Ok(()) => INTERRUPTED,
            Err(error) => error.report() as i32,
        };
        interrupt::before_exit(save_and_give_status).map_err(Error::machine)?;
        Ok(recorder)
    }

    /// Keeps the answer to `question`. A game's moves share a line.
    pub fn note(&self, question: Question, word: &[u8], next: Option<Question>) {
        let in_game = |question: Question| question != Question::Size && !question.is_again();
        let mut answers = self.answers.lock().expect("no holder of this lock panics");
        answers.push_str(&script::write_answer(word));
        answers.push(if in_game(question) && next.is_some_and(in_game) { ' ' } else { '\n' });
    }

    /// Writes the script. With no answer given there is none, and an older file stays as it is.
    pub fn save(&self) -> Result<(), Error> {
        let answers = self.answers.lock().expect("no holder of this lock panics");
        if answers.is_empty() {
            return Ok(());
        }
        let text = format!("{}{}\n", self.header, answers.trim_end());
        files::write_atomically(&self.path, text.as_bytes()).map_err(|error| Error::writing(&self.path, error))
    }
}

/// Finds out whether a file can be written at `path`, and leaves an older one as it is.
fn try_writing(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // A device or a pipe is written in place, so its folder does not matter.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Ok(());
    }
    tempfile::tempfile_in(Path::new(".").join(path.parent().unwrap_or(path)))?;
    Ok(())
}
