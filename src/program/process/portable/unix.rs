//! A process under the standard library alone: timed by the wall clock, with no limit on memory.

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use crate::program::process::{Crash, Ending};

static RUNNING: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());

pub fn end_all() {
    RUNNING.lock().expect("no holder panics").iter().filter_map(Weak::upgrade).for_each(|child| end(&child));
}

fn end(child: &Mutex<Child>) {
    let mut child = child.lock().expect("no holder panics");
    _ = child.kill();
    _ = child.wait();
}

pub struct Group {
    child: Arc<Mutex<Child>>,
    started: Instant,
}

impl Group {
    pub fn start(mut command: Command, _memory: Option<u64>) -> io::Result<Self> {
        let child = Arc::new(Mutex::new(command.spawn()?));
        let mut running = RUNNING.lock().expect("no holder panics");
        running.retain(|child| child.strong_count() > 0);
        running.push(Arc::downgrade(&child));
        Ok(Self { child, started: Instant::now() })
    }

    /// How the process ended, if it has, or is past its limit.
    pub fn wait_briefly(&mut self, limit: Duration) -> io::Result<Option<Ending>> {
        std::thread::sleep(Duration::from_millis(1));
        let status = self.child.lock().expect("no holder panics").try_wait()?;
        let ending = status.map(|status| status.code().map_or(Ending::Crashes(Crash::OtherSignal), Ending::Exited));
        Ok(ending.or((self.processor_time() > limit).then_some(Ending::Spins)))
    }

    pub fn processor_time(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        end(&self.child);
    }
}
