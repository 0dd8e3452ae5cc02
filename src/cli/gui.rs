//! `ttt gui`: serves the game to a browser until it is interrupted.

use std::io::ErrorKind;

use super::coursework::CourseworkArgs;
use super::exit::{Error, Status};
use crate::dialogue::Engine;
use crate::gui::Server;

#[derive(clap::Args)]
pub struct GuiArgs {
    /// The port to listen on, at 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    coursework: CourseworkArgs,
}

pub fn gui(GuiArgs { port, no_open, coursework }: GuiArgs) -> Result<Status, Error> {
    let engine = Engine::new(&coursework.load()?);
    let advice = "choose another, or leave out --port to get a free one";
    let server = Server::bind(port).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse if port != 0 => Error::usage(format!("port {port} is already in use; {advice}")),
        ErrorKind::PermissionDenied if port != 0 => Error::usage(format!("port {port} is not open to you; {advice}")),
        _ => Error::machine(format!("cannot listen at 127.0.0.1: {error}")),
    })?;
    let url = server.url();
    super::print(format!("{url}\n"))?;
    super::tell("the game is served at that address; press Ctrl-C to stop");
    if !no_open {
        // A launcher may not return until the browser closes, and the browser needs the server.
        std::thread::spawn(move || {
            if open::that_detached(&url).is_err() {
                super::tell(format!("cannot start a browser; open {url} in one"));
            }
        });
    }
    let Err(error) = server.run(engine);
    Err(Error::machine(format!("cannot serve the page: {error}")))
}
