//! The edge's end of a pipe.

use axum::body::Body;
use axum::response::{IntoResponse, Response};

use crate::cluster::{Cluster, Forwarded, Pipe, ServerId};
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
