//! What a socket's frames travel on.

use std::task::{Context, Poll, ready};

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::end::End;
use super::piped::PipedClient;
use super::transport::{self, Transport};
use crate::server::limits::MAX_MESSAGE;

#[expect(clippy::large_enum_variant, reason = "a box would cost every plain game an allocation")]
pub enum Wire {
    Web(WebSocketStream<Transport>),
    Piped(Box<PipedClient>),
}

impl Wire {
    /// `early` is whatever arrived behind the request's head, and `limit` the bytes that may go into one message.
    pub async fn web(tcp: TcpStream, early: &[u8], limit: u64) -> Wire {
        // The default buffers, of 128 KiB each, would be 100 times the rest of a game.
        let config = WebSocketConfig::default()
            .read_buffer_size(128)
            .write_buffer_size(1024)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        Wire::Web(WebSocketStream::from_raw_socket(transport::new(tcp, early, limit), Role::Server, Some(config)).await)
    }

    pub fn queue(&mut self, message: Message) {
        match self {
            // tungstenite buffers what the kernel refuses, so this need not wait. An error comes again at the flush.
            Wire::Web(stream) => drop(stream.start_send_unpin(message)),
            Wire::Piped(client) => client.queue(message),
        }
    }

    pub fn poll_next(&mut self, context: &mut Context) -> Poll<Result<Message, End>> {
        match self {
            Wire::Web(stream) => Poll::Ready(match ready!(stream.poll_next_unpin(context)) {
                Some(Ok(message)) => Ok(message),
                // Endless empty fragments never add up to a message.
                _ if transport::is_exhausted(stream.get_ref()) => Err(End::Flood),
                Some(Err(error)) => Err(error.into()),
                None => Err(End::Lost),
            }),
            Wire::Piped(client) => client.poll_next(context),
        }
    }

    pub fn poll_flush(&mut self, context: &mut Context) -> Poll<Result<(), End>> {
        match self {
            Wire::Web(stream) => stream.poll_flush_unpin(context).map_err(End::from),
            Wire::Piped(client) => client.pipe.poll_room(context).map(Ok),
        }
    }

    /// Allows `limit` more bytes, and says how many of the last `limit` were read.
    pub fn renew(&mut self, limit: u64) -> u64 {
        match self {
            Wire::Web(stream) => transport::renew(stream.get_mut(), limit),
            Wire::Piped(_) => 0,
        }
    }
}
