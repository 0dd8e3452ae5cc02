//! The pages in a browser, and the server on loopback behind them.
//!
//! The pages know no rules. A request for a game or a script holds all of it, which is played anew through the
//! dialogue. The Check view shows an assessment.

mod changes;
mod check;
mod checker;
mod facts;
mod guard;
mod hints;
mod http;
mod play;
mod position;
mod replay;
pub mod review;
mod routes;
mod server;
mod site;
mod solver_slots;
mod watch;

pub use check::CheckView;
pub use checker::{Checker, Tools};
pub use routes::Page;
pub use site::{Server, Site};
