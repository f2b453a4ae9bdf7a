//! What a socket's frames travel on.

use futures_util::future::Either;
use tokio_tungstenite::tungstenite::Message;

use super::end::End;
use super::piped::PipedClient;
use super::web::WebClient;

#[expect(clippy::large_enum_variant, reason = "a box would cost every plain game an allocation")]
pub enum Wire {
    Web(WebClient),
    Piped(Box<PipedClient>),
}

impl Wire {
    pub fn send_text(&mut self, text: &str) {
        match self {
            Wire::Web(client) => client.send_text(text),
            Wire::Piped(client) => client.send_text(text),
        }
    }

    pub fn ping(&mut self) {
        match self {
            Wire::Web(client) => client.ping(),
            Wire::Piped(client) => client.ping(),
        }
    }

    pub fn try_read(&mut self) -> Result<Option<Message>, End> {
        match self {
            Wire::Web(client) => client.try_read(),
            Wire::Piped(client) => Ok(client.arrived.take()),
        }
    }

    /// Says whether all that was queued has been taken.
    pub fn try_flush(&mut self) -> Result<bool, End> {
        match self {
            Wire::Web(client) => client.try_flush(),
            Wire::Piped(client) => Ok(!client.is_full()),
        }
    }

    /// Returns when there may be something to `read`, or room to `write`. Cancel safe.
    pub fn ready(&mut self, read: bool, write: bool) -> impl Future<Output = Result<(), End>> {
        match self {
            Wire::Web(client) => Either::Left(client.ready(read, write)),
            // Boxed, so that a plain game holds no room for it.
            Wire::Piped(client) => Either::Right(Box::pin(client.ready(read, write))),
        }
    }

    /// Allows `budget` more bytes, and says how many of the last `budget` were read.
    pub fn renew(&mut self, budget: u32) -> u32 {
        match self {
            Wire::Web(client) => client.renew(budget),
            Wire::Piped(_) => 0,
        }
    }
}
