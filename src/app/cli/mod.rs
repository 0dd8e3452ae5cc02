//! The command line: arguments, the terminal and files.

mod cases;
mod check;
mod coursework;
mod exercise;
mod exit;
mod grade;
mod gui;
mod launch;
mod learn;
mod misnamed;
mod play;
mod printer;
mod programs;
mod prune;
mod record;
mod recorder;
mod replay;
mod run;
mod solve;
mod standard;
mod tools;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use exit::{Error, Status};

/// Tic-tac-toe in one C coursework's exact console dialogue. Play it, replay move files, and check the display against
/// snapshots, as in CI. It also checks and marks students' programs.
#[derive(Parser)]
#[command(name = "ttt", bin_name = "ttt", version, max_term_width = 100, after_help = exit::STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the two-player game (the default)
    Play(play::PlayArgs),
    /// Play against the computer
    Solo(play::SoloArgs),
    /// Replay scripts or move files: print their transcripts, or a summary of their games
    Replay(replay::Args),
    /// Compare the game's display with its snapshots, or check and mark a C file
    ///
    /// With no program, each script in fixtures/ is replayed, and the output is compared with its snapshot in
    /// snapshots/, byte for byte. A difference is shown as a diff and gives status 1, which fails a CI job.
    ///
    /// A program's output is compared with the coursework's, byte for byte. A C file also gets its mark, and each
    /// fault with its cost.
    #[command(override_usage = "ttt check [FILTER]... [OPTIONS]\n       \
        ttt check FILE.c [OPTIONS]\n       \
        ttt check --program P [FILTER]... [OPTIONS]")]
    Check(check::Args),
    /// Write missing snapshots
    Record(record::Args),
    /// In a browser: play, step through a script, or check a C file whenever it is saved
    ///
    /// `ttt FILE.c` is short for `ttt gui FILE.c`.
    Gui(gui::GuiArgs),
    /// Play a C file, an exe or a program by hand, built and confined as check does it
    Run(run::Args),
    /// Mark a C file, a folder or a zip of submissions by the coursework's rubric
    Grade(grade::Args),
    /// Run a reference program, and write the coursework file that reproduces it
    Learn(learn::Args),
    /// Print or save the coursework file in use, whole and with comments
    Coursework(coursework::Args),
    /// Give the exact value of a position, and every best move
    Solve(solve::SolveArgs),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the `ttt` command with the arguments of this process, and returns its exit status.
pub fn run() -> ExitCode {
    exit::finish(match Cli::try_parse_from(launch::arguments()) {
        Ok(cli) => run_command(cli.command.unwrap_or(Command::Play(play::PlayArgs::default()))),
        Err(wrong_call) if wrong_call.use_stderr() => Ok(report_wrong_call(&wrong_call)),
        Err(help) => print_styled(&help.render().ansi().to_string()).map(|()| Status::Done),
    })
}

fn report_wrong_call(wrong_call: &clap::Error) -> Status {
    // Gradescope shows only what is in the results, so they must hold the error too.
    if std::env::args_os().any(|arg| arg == "gradescope" || arg == "--format=gradescope") {
        _ = print(crate::app::report::gradescope::failure(&wrong_call.to_string()));
    }
    _ = wrong_call.print();
    launch::hold_window();
    Status::Usage
}

fn run_command(command: Command) -> Result<Status, Error> {
    match command {
        Command::Play(args) => play::play(args),
        Command::Solo(args) => play::solo(args),
        Command::Replay(args) => replay::replay(args),
        Command::Check(args) => check::check(args),
        Command::Record(args) => record::record(args),
        Command::Grade(args) => grade::grade(args),
        Command::Learn(args) => learn::learn(args),
        Command::Coursework(args) => coursework::coursework(args),
        Command::Run(args) => run::run(args),
        Command::Solve(args) => solve::solve(args),
        Command::Gui(args) => gui::gui(args).or_else(|error| {
            let status = error.report();
            launch::hold_window();
            Ok(status)
        }),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "ttt", &mut script);
            print(script).map(|()| Status::Done)
        }
    }
}

/// Writes a whole result to standard output. A reader that has left does not change the verdict.
fn print(bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).map_err(Error::output) {
        Err(Error::ClosedPipe) => Ok(()),
        result => result,
    }
}

/// Whether standard output is a terminal that wants colour.
fn wants_colour() -> bool {
    anstream::stdout().current_choice() != anstream::ColorChoice::Never
}

/// Prints text that holds colours, with or without them.
fn print_styled(text: &str) -> Result<(), Error> {
    if wants_colour() { print(text) } else { print(anstream::adapter::strip_str(text).to_string()) }
}

/// A progress bar on standard error, if that is a terminal.
fn progress_bar(length: usize, unit: &str) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template(&format!(
        "{{bar:40}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"
    ));
    let bar = indicatif::ProgressBar::new(length as u64).with_finish(indicatif::ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is sound"))
}

/// Writes one line to standard error. If that fails, there is nobody left to tell.
fn tell(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "ttt: {}", crate::base::text::inert_lines(line.to_string()));
}
