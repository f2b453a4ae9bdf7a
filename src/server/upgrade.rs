//! Turns a request into a [`Socket`] with a task of its own.
//!
//! axum's own extractor keeps the TCP stream out of reach, and the limits need it: to tell a slow reader from a stuck
//! one, and to drain a flood so that its close code arrives.

use axum::body::Body;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tungstenite::handshake::server::create_response_with_body;

use super::App;
use super::limits::Allowance;
use super::seats::Seat;
use super::socket::Socket;

/// A valid handshake, for which there is room.
pub struct Upgrade {
    response: Response,
    pending: OnUpgrade,
    seat: Seat,
    allowance: Allowance,
}

pub enum Refusal {
    NotAnUpgrade,
    Full,
}

impl Refusal {
    pub const FULL: &str = "the server is full; try again shortly\n";
    pub const RETRY_AFTER: &str = "5";
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        match self {
            Refusal::NotAnUpgrade => {
                let headers = [(header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_VERSION, "13")];
                (StatusCode::UPGRADE_REQUIRED, headers, "this address is a WebSocket\n").into_response()
            }
            Refusal::Full => {
                let headers = [(header::RETRY_AFTER, Refusal::RETRY_AFTER), (header::CONNECTION, "close")];
                (StatusCode::SERVICE_UNAVAILABLE, headers, Refusal::FULL).into_response()
            }
        }
    }
}

impl Upgrade {
    pub fn check(app: &App, mut request: Request) -> Result<Upgrade, Refusal> {
        // Room comes first, so that a browser's plain GET learns why its upgrade failed.
        let seat = app.seats.take().ok_or(Refusal::Full)?;
        let response = create_response_with_body(&request, Body::empty).map_err(|_| Refusal::NotAnUpgrade)?;
        let allowance = Allowance::per_second(app.settings.max_rate);
        Ok(Upgrade { response, pending: hyper::upgrade::on(&mut request), seat, allowance })
    }

    /// Spawns `serve` once the response has been written. If it panics, only its own socket ends.
    pub fn spawn<F>(self, serve: impl FnOnce(Socket) -> F + Send + 'static) -> Response
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let Upgrade { response, pending, seat, allowance } = self;
        tokio::spawn(async move {
            let Ok(Ok(parts)) = pending.await.map(|io| io.downcast::<TokioIo<TcpStream>>()) else { return };
            let socket = Socket::new(parts.io.into_inner(), parts.read_buf.to_vec(), seat, allowance);
            // A second task, so that nothing of the handshake stays in memory for the length of the game.
            tokio::spawn(serve(socket));
        });
        response
    }
}
