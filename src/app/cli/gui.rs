//! `ttt gui`, and how any command serves pages to a browser until it is interrupted.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::coursework::CourseworkArgs;
use super::exercise::{ExerciseArgs, Task};
use super::exit::{Error, Status};
use super::programs::RunArgs;
use super::tools::Tools;
use super::{launch, misnamed};
use crate::app::gui::{CheckView, Checker, Page, Server, Site};

#[derive(clap::Args)]
pub struct GuiArgs {
    /// The C file to check whenever it is saved
    #[arg(value_name = "FILE.c")]
    file: Option<PathBuf>,
    #[command(flatten)]
    serve: ServeArgs,
    #[command(flatten)]
    coursework: CourseworkArgs,
    #[command(flatten)]
    exercise: ExerciseArgs,
    #[command(flatten)]
    running: RunArgs,
}

#[derive(Default, clap::Args)]
pub struct ServeArgs {
    /// The port to listen on, at 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl ServeArgs {
    /// Takes the port. A command does so before long work, so that a wrong port is refused at once.
    pub fn bind(&self) -> Result<Server, Error> {
        let port = self.port;
        let advice = "choose another, or leave out --port to get a free one";
        Server::bind(port).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse if port != 0 => Error::usage(format!("port {port} is already in use; {advice}")),
            ErrorKind::PermissionDenied if port != 0 => {
                Error::usage(format!("port {port} is not open to you; {advice}"))
            }
            _ => Error::machine(format!("cannot listen at 127.0.0.1: {error}")),
        })
    }

    /// Prints the address with its secret, opens it, and serves `site` for ever. `what` is such as "the class".
    pub fn serve(&self, server: Server, what: &str, site: impl Site) -> Result<Status, Error> {
        let url = server.url();
        announce(&url, what)?;
        if !self.no_open {
            // A launcher may not return until the browser closes, and the browser needs the server.
            std::thread::spawn(move || {
                if open::that_detached(&url).is_err() {
                    super::tell(format!("cannot start a browser; open {url} in one"));
                }
            });
        }
        let Err(error) = server.run(site);
        Err(Error::machine(format!("cannot serve the page: {error}")))
    }
}

fn announce(url: &str, what: &str) -> Result<(), Error> {
    super::print(format!("{url}\n"))?;
    let stop = if launch::has_own_console() { "keep this window open while you work" } else { "press Ctrl-C to stop" };
    super::tell(format!("{what} is served at that address; {stop}"));
    Ok(())
}

pub fn gui(GuiArgs { file, serve, mut coursework, exercise, running }: GuiArgs) -> Result<Status, Error> {
    if let Some(file) = &file {
        let metadata = file.metadata().map_err(|error| misnamed::unreadable(file, error))?;
        if !metadata.is_file() {
            return Err(Error::reading(file, "it is not a regular file"));
        }
    }
    let source_folder = file.as_deref().and_then(Path::parent).map(Path::to_owned);
    if launch::has_own_console() {
        coursework.dropped_from.clone_from(&source_folder);
    }
    let mut is_for_check = file.is_some() || launch::has_own_console();
    if let Task::Console(task) = exercise.task(&coursework)? {
        // Faulty tests are refused now, while the user still looks at this window.
        task.read()?;
        is_for_check = true;
    }
    let loaded = coursework.load_quietly()?;
    let server = serve.bind()?;
    let tools = Tools::new(coursework, exercise, running, &source_folder.unwrap_or_default());
    let standards = tools.standards();
    let check = CheckView::start(Checker::new(&loaded, Box::new(tools)), file, standards).map_err(Error::machine)?;
    let what = if is_for_check { "the Check view" } else { "the game" };
    serve.serve(server, what, Page::new(check, is_for_check))
}
