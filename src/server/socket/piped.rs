//! A client of another server, the edge, as its home sees it. A change to these items needs a new cluster version.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::{Sleep, sleep};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::end::End;
use crate::cluster::Pipe;

/// How long the edge waits for its client's pong, before it says [`ToHome::NoPong`].
pub const PONG_TIMEOUT: Duration = Duration::from_millis(600);
/// A ping of which the edge has said nothing by then counts as answered, since the fault lies between the servers. It is
/// less than any check on the home waits.
const VERDICT_TIMEOUT: Duration = Duration::from_millis(900);
/// The payload of the pong that stands in for that answer. Those that the edge passes on have none.
pub const HELD_UP: &[u8] = b"held up";

#[derive(Serialize, Deserialize)]
pub enum ToEdge {
    /// The first item, if the handshake succeeds.
    Accepted,
    /// Otherwise the only one.
    Response {
        status: u16,
        headers: Vec<(String, Vec<u8>)>,
        body: Vec<u8>,
    },
    Text(String),
    Ping,
    End(End),
}

#[derive(Serialize, Deserialize)]
pub enum ToHome {
    Text(String),
    Binary,
    Pong,
    NoPong,
    /// The client closed with code 1001.
    WentAway,
    End(End),
}

pub struct PipedClient {
    pub pipe: Arc<Pipe>,
    verdict_due: Option<Pin<Box<Sleep>>>,
}

impl PipedClient {
    pub fn accept(pipe: Arc<Pipe>) -> PipedClient {
        pipe.send(&ToEdge::Accepted);
        PipedClient { pipe, verdict_due: None }
    }

    pub fn queue(&mut self, message: Message) {
        match message {
            Message::Text(text) => self.pipe.send(&ToEdge::Text(text.as_str().into())),
            Message::Ping(_) => {
                self.pipe.send(&ToEdge::Ping);
                self.verdict_due.get_or_insert_with(|| Box::pin(sleep(VERDICT_TIMEOUT)));
            }
            _ => {}
        }
    }

    pub fn poll_next(&mut self, context: &mut Context) -> Poll<Result<Message, End>> {
        loop {
            let item = match (self.pipe.poll_receive(context), &mut self.verdict_due) {
                (Poll::Ready(item), _) => item.ok_or(End::CutOff)?,
                (Poll::Pending, Some(due)) => {
                    ready!(due.as_mut().poll(context));
                    self.verdict_due = None;
                    return Poll::Ready(Ok(Message::Pong(Bytes::from_static(HELD_UP))));
                }
                (Poll::Pending, None) => return Poll::Pending,
            };
            if matches!(item, ToHome::Pong | ToHome::NoPong) {
                self.verdict_due = None;
            }
            return Poll::Ready(match item {
                ToHome::Text(text) => Ok(Message::text(text)),
                ToHome::Binary => Ok(Message::Binary(Bytes::new())),
                ToHome::Pong => Ok(Message::Pong(Bytes::new())),
                ToHome::NoPong => continue,
                ToHome::WentAway => Ok(Message::Close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() }))),
                ToHome::End(reason) => Err(reason),
            });
        }
    }

    pub fn close(&self, reason: End) {
        self.pipe.send(&ToEdge::End(reason));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_items_of_cluster_version_4() {
        let response = ToEdge::Response { status: 9, headers: vec![("a".into(), vec![7])], body: vec![8] };
        let to_edge = [ToEdge::Accepted, response, ToEdge::Text("a".into()), ToEdge::Ping, ToEdge::End(End::Finished)];
        assert_eq!(postcard::to_allocvec(&to_edge).unwrap(), [0, 1, 9, 1, 1, 97, 1, 7, 1, 8, 2, 1, 97, 3, 4, 0]);
        let (text, end) = (ToHome::Text("a".into()), ToHome::End(End::CutOff));
        let to_home = [text, ToHome::Binary, ToHome::Pong, ToHome::NoPong, ToHome::WentAway, end];
        assert_eq!(postcard::to_allocvec(&to_home).unwrap(), [0, 1, 97, 1, 2, 3, 4, 5, 11]);
    }
}
