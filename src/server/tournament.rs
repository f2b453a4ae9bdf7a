//! The booked games of the server of `tetris tournament`.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{ConnectInfo, Path, Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use tokio::time::timeout;

use super::App;
use super::refusal::Refusal;
use super::socket::End;
use super::upgrade::{Purpose, Upgrade};
use crate::lobby::ignore_keys;
use crate::protocol::{self, Client, NewGame};

/// Short, so that a program that waits for the close can end by itself before it is stopped.
const LINGER: Duration = Duration::from_millis(500);

pub async fn play(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Path(ticket): Path<String>,
    request: Request,
) -> Result<Response, Refusal> {
    let query = request.uri().query().unwrap_or_default().parse()?;
    let game = if let protocol::Request::Play(game) = query { Some(*game) } else { None };
    let Some(NewGame { client: Client::Untimed { extras }, .. }) = game else {
        let line = "a tournament's game accepts none of timed, party and rejoin";
        return Err(Refusal::Other(StatusCode::BAD_REQUEST, line.into()));
    };
    let upgrade = Upgrade::check(&app, peer, request, Purpose::Play)?;
    let booking = ticket.try_into().ok().and_then(|ticket| app.settings.scoreboard.as_ref()?.bookings.take(ticket));
    let line = "this address was for one game of a tournament, which has been played";
    let booking = booking.ok_or(Refusal::Other(StatusCode::GONE, line.into()))?;
    Ok(upgrade.spawn(async move |mut socket, shutdown| {
        let played = async {
            app.lobby.play_booked(booking, extras, &mut socket).await;
            let _ = timeout(LINGER, ignore_keys(&mut socket)).await;
        };
        if shutdown.run_until_cancelled(played).await.is_none() {
            socket.end(End::Shutdown);
        }
        socket.close().await;
    }))
}
