//! One of the connections that a timed game has in its life.

use futures_util::future::BoxFuture;

pub trait Connection: Send {
    /// Queues a text frame. It leaves during a later call of `receive` or `close`.
    fn send(&mut self, text: String);

    /// Asks the client for a [`Received::Pong`].
    fn ping(&mut self);

    /// Whether earlier frames are still waiting to leave.
    fn is_behind(&self) -> bool;

    /// Cancel safe.
    fn receive(&mut self) -> BoxFuture<'_, Received>;

    fn close(self: Box<Self>, reason: Closing) -> BoxFuture<'static, ()>;
}

#[derive(Debug, PartialEq)]
pub enum Received {
    Text(String),
    Pong,
    /// In place of a pong: the client's frames are delayed, through no fault of its own.
    HeldUp,
    /// The client ended its game or broke a limit, or the server is shutting down. It will not be back.
    Closed,
    /// The connection failed or its page is going away, and the client may be back on another.
    Lost,
    /// The way between the client's server and this one is lost for good.
    CutOff,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Closing {
    Finished,
    /// Another connection has taken over.
    Replaced,
    /// The server takes no more games.
    Draining,
    /// Nothing is said, so that a client that is still there comes back.
    Lost,
}
