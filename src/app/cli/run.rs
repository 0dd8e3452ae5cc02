//! `ttt run`: plays a program by hand.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::exit::{Error, Status};
use super::play::TERMINAL_CLEAR;
use super::programs::{self, RunArgs};
use crate::base::text::{Legacy, decode, inert_path};
use crate::program::process::Ending;
use crate::program::toolchain;

#[derive(clap::Args)]
pub struct Args {
    /// A C file, a Windows exe, an executable or a script
    program: PathBuf,
    #[command(flatten)]
    running: RunArgs,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let toolchain = args.running.toolchain()?;
    let program = match programs::open(&toolchain, &args.program) {
        Ok(program) => program,
        Err(error) => {
            print_compiler_log(&error);
            return Err(programs::about(&args.program, error));
        }
    };
    for warning in &program.warnings {
        super::tell(&warning.message);
    }
    let is_terminal = io::stdout().is_terminal();
    let show = move |bytes: &[u8]| {
        let shown = if is_terminal { draw(bytes) } else { write(&mut io::stdout(), bytes) };
        shown.is_ok()
    };
    let timeout = args.running.timeout([&program]);
    let ending = program.play(timeout, show).map_err(|error| programs::about(&args.program, error))?;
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

fn print_compiler_log(error: &toolchain::Error) {
    if let toolchain::Error::Compile { log, .. } = error {
        for line in log {
            _ = writeln!(io::stderr(), "{line}");
        }
    }
}

fn write(out: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(bytes).and_then(|()| out.flush())
}

/// Shows output on a terminal, which obeys a clear and no other control that the program prints.
fn draw(bytes: &[u8]) -> io::Result<()> {
    let text = decode(bytes, Legacy::Gbk);
    let screens: Vec<_> = text.split('\x0c').map(|screen| anstream::adapter::strip_str(screen).to_string()).collect();
    write(&mut anstream::AutoStream::always(io::stdout()), screens.join(TERMINAL_CLEAR).as_bytes())
}
