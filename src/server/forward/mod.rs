//! Joins a client to the server that has its party, room or game. That server, the home, answers with the same routes.

mod edge;
mod home;
mod remote;
mod requests;
mod rooms;

pub use home::serve_others;
pub use remote::{ABORTED, Home};
pub use requests::to_home;
pub use rooms::Movable;
