//! Lets a person play a program from standard input.

use std::io::{self, BufRead};
use std::time::Duration;

use super::output::Event;
use super::protocol::Detail;
use super::{Error, Program};
use crate::base::text::without_crlf;
use crate::program::process::{Ending, Limits};

const MOST_OUTPUT: usize = 16 << 20;

impl Program {
    /// Hands what it prints to `show`, until it ends or `show` says no. It may compute for `time` in all.
    pub fn play(&self, time: Duration, mut show: impl FnMut(&[u8]) -> bool + Send + 'static) -> Result<Ending, Error> {
        #[cfg(target_os = "linux")]
        if let super::Console::Nothing = self.console {
            let show = move |bytes: &[u8]| show(&super::output::with_form_feeds(bytes.to_vec()));
            return Ok(self.pool.with(|slot| slot.on_its_thread(|worker| worker.attend(show)))?);
        }
        // On the shim a run depends on its script alone. So each new line is answered by running the longer script, and
        // the person sees just what a check would.
        let limits = Limits { time, output: MOST_OUTPUT };
        let mut keyboard = io::stdin().lock();
        let mut script = Vec::new();
        let mut shown_length = 0;
        loop {
            let (run, signals) = self.run_with_signals(&script, limits, self.garbage, Detail::Usual)?;
            let is_wanted = show(run.output.get(shown_length..).unwrap_or_default());
            shown_length = shown_length.max(run.output.len());
            if !is_wanted || !Event::ReadsPastEnd.is_among(&signals) {
                return Ok(run.ending);
            }
            let lines = waiting_lines(&mut keyboard)?;
            if lines.is_empty() {
                return Ok(run.ending);
            }
            script.extend(lines);
            script = without_crlf(&script);
        }
    }
}

/// Takes all that has come at once, so that a long file is not run again for each line. It is empty at the input's end.
fn waiting_lines(keyboard: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let Some((_, all_but_last)) = keyboard.fill_buf()?.split_last() else { return Ok(Vec::new()) };
    let mut lines = all_but_last.to_vec();
    keyboard.consume(lines.len());
    // The last byte either is a newline, or belongs to a line that must be read to its end.
    keyboard.read_until(b'\n', &mut lines)?;
    Ok(lines)
}
