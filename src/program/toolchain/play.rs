//! Lets a person play a program from standard input.

use std::io::{self, BufRead};
use std::time::Duration;

use super::{Error, Program};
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
        let (mut script, mut shown, mut keyboard) = (Vec::new(), 0, io::stdin().lock());
        loop {
            let (run, signals) =
                self.run_with_signals(&script, Limits { time, output: MOST_OUTPUT }, self.garbage, false)?;
            let is_wanted = show(run.output.get(shown..).unwrap_or_default());
            shown = shown.max(run.output.len());
            if !is_wanted || !signals.iter().any(|signal| signal.letter == b'e') {
                return Ok(run.ending);
            }
            // All that has come is taken at once, so that a long file is not run again for each line.
            let waiting = keyboard.fill_buf()?.len();
            if waiting == 0 {
                return Ok(run.ending);
            }
            script.extend_from_slice(&keyboard.fill_buf()?[..waiting - 1]);
            keyboard.consume(waiting - 1);
            keyboard.read_until(b'\n', &mut script)?;
            script = crate::base::text::without_crlf(&script);
        }
    }
}
