//! The checked server, as something that opens sockets. Tests put one in memory, where time can be paused.

use std::fmt::Display;

use futures_util::future::LocalBoxFuture;
use futures_util::{Sink, Stream};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::tools::socket::Address;

pub trait Socket: Stream<Item = Result<Message, Error>> + Sink<Message, Error = Error> + Unpin {}

impl<T: Stream<Item = Result<Message, Error>> + Sink<Message, Error = Error> + Unpin> Socket for T {}

/// It displays as its address.
pub trait Server: Display {
    /// Opens one game. An error says why it could not.
    fn open(&self) -> LocalBoxFuture<'_, Result<Box<dyn Socket>, String>>;
}

impl Server for Address {
    fn open(&self) -> LocalBoxFuture<'_, Result<Box<dyn Socket>, String>> {
        Box::pin(async { Ok(Box::new(self.connect().await?) as Box<dyn Socket>) })
    }
}
