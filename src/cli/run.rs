//! `ttt run`: plays a program by hand.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::exit::{Error, Status};
use super::play::TERMINAL_CLEAR;
use super::programs::{self, RunArgs};
use crate::process::Ending;
use crate::text::{Legacy, decode, inert_path};
use crate::toolchain;

#[derive(clap::Args)]
pub struct Args {
    /// A C file, a Windows exe, an executable or a script
    program: PathBuf,
    #[command(flatten)]
    running: RunArgs,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let toolchain = args.running.toolchain()?;
    let about = |error| programs::about(&args.program, error);
    let program = programs::open(&toolchain, &args.program).map_err(|error| {
        if let toolchain::Error::Compile { log, .. } = &error {
            log.iter().for_each(|line| _ = writeln!(io::stderr(), "{line}"));
        }
        about(error)
    })?;
    program.warnings.iter().for_each(|warning| super::tell(&warning.message));
    let is_terminal = io::stdout().is_terminal();
    let show = move |bytes: &[u8]| if is_terminal { draw(bytes) } else { write(&mut io::stdout(), bytes) }.is_ok();
    let ending = program.play(args.running.timeout([&program]), show).map_err(about)?;
    if is_terminal {
        super::print("\n")?;
    }
    let fault = match ending {
        Ending::Exited(_) => return Ok(Status::Done),
        Ending::WantsInput => "waits for more input, but there is none".into(),
        Ending::Spins => "runs on without end".into(),
        Ending::Sleeps => "sleeps for too long".into(),
        Ending::Floods => "prints without end".into(),
        Ending::OutOfMemory => "uses up all the memory".into(),
        Ending::Crashes(crash) => format!("crashes with {crash}"),
    };
    Err(Error::Said(Status::Failed, format!("{}: the program {fault}", inert_path(&args.program))))
}

fn write(out: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(bytes).and_then(|()| out.flush())
}

/// A clear clears. The terminal obeys nothing else that the program prints.
fn draw(bytes: &[u8]) -> io::Result<()> {
    let text = decode(bytes, Legacy::Gbk);
    let screens: Vec<_> = text.split('\x0c').map(|screen| anstream::adapter::strip_str(screen).to_string()).collect();
    write(&mut anstream::AutoStream::always(io::stdout()), screens.join(TERMINAL_CLEAR).as_bytes())
}
