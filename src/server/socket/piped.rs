//! A client of another server, the edge, as its home sees it. A change to these items needs a new cluster version.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep_until};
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
    pipe: Arc<Pipe>,
    verdict_due: Option<Instant>,
    /// What [`PipedClient::ready`] has taken from the pipe.
    pub arrived: Option<Message>,
}

impl PipedClient {
    pub fn accept(pipe: Arc<Pipe>) -> PipedClient {
        pipe.send(&ToEdge::Accepted);
        PipedClient { pipe, verdict_due: None, arrived: None }
    }

    pub fn send_text(&self, text: &str) {
        self.pipe.send(&ToEdge::Text(text.into()));
    }

    pub fn ping(&mut self) {
        self.pipe.send(&ToEdge::Ping);
        self.verdict_due.get_or_insert(Instant::now() + VERDICT_TIMEOUT);
    }

    pub fn is_full(&self) -> bool {
        self.pipe.is_full()
    }

    /// Returns when there may be something to `read`, or room to `write`. Cancel safe.
    pub async fn ready(&mut self, read: bool, write: bool) -> Result<(), End> {
        let item = tokio::select! {
            biased;
            item = self.pipe.receive(), if read => item.ok_or(End::CutOff)?,
            Some(()) = OptionFuture::from(self.verdict_due.map(sleep_until)), if read => {
                self.verdict_due = None;
                self.arrived = Some(Message::Pong(Bytes::from_static(HELD_UP)));
                return Ok(());
            }
            () = self.pipe.room(), if write => return Ok(()),
            else => pending().await,
        };
        if matches!(item, ToHome::Pong | ToHome::NoPong) {
            self.verdict_due = None;
        }
        self.arrived = match item {
            ToHome::Text(text) => Some(Message::text(text)),
            ToHome::Binary => Some(Message::Binary(Bytes::new())),
            ToHome::Pong => Some(Message::Pong(Bytes::new())),
            ToHome::NoPong => None,
            ToHome::WentAway => Some(Message::Close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() }))),
            ToHome::End(reason) => return Err(reason),
        };
        Ok(())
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
