//! The edge's end of a pipe.

use std::net::IpAddr;

use axum::body::Body;
use axum::response::{IntoResponse, Response};

use crate::cluster::{Cluster, Forwarded, Pipe, ServerId};
use crate::protocol::GameId;
use crate::server::refusal::Refusal;
use crate::server::socket::{End, ToEdge, ToHome};

/// What a player or watcher is told when the home is lost.
pub const ABORTED: &str = r#"{"event":"aborted"}"#;

pub struct Home {
    pub pipe: Pipe,
    /// Sent on drop. Without it, the home would take a client that left for a pipe that was lost.
    pub last_item: ToHome,
}

impl Home {
    pub fn open(cluster: &Cluster, server: ServerId, request: Forwarded) -> Home {
        Home { pipe: cluster.forward(server, request), last_item: ToHome::End(End::Lost) }
    }

    /// The home's response, unless it has accepted a handshake.
    pub async fn response(&self) -> Option<Response> {
        let response = match self.pipe.receive().await {
            Some(ToEdge::Accepted) => return None,
            Some(ToEdge::Response { status, headers, body }) => {
                let mut head = Response::builder().status(status);
                for (name, value) in headers {
                    head = head.header(name, value);
                }
                head.body(Body::from(body)).ok()
            }
            _ => None,
        };
        Some(response.unwrap_or_else(|| Refusal::ClusterSilent.into_response()))
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        self.pipe.send(&self.last_item);
    }
}

/// A game on another server, which is followed through that server's own `/snoop`.
pub struct RemoteGame(Home);

impl RemoteGame {
    /// `None` if that server refuses the watcher.
    pub async fn follow(cluster: &Cluster, server: ServerId, address: IpAddr, id: GameId) -> Option<RemoteGame> {
        let home =
            Home::open(cluster, server, Forwarded { path_and_query: "/snoop".into(), address, is_upgrade: true });
        home.pipe.send(&ToHome::Text(id.to_string()));
        home.response().await.is_none().then_some(RemoteGame(home))
    }

    /// The next message for the watcher. Cancel safe.
    pub async fn next(&self) -> String {
        match self.0.pipe.receive().await {
            Some(ToEdge::Text(text)) => text,
            _ => ABORTED.into(),
        }
    }
}
