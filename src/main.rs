//! The `ttt` command.

fn main() -> std::process::ExitCode {
    tictactoe::run()
}
