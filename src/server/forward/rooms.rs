//! A player in a room, who may have to move to another server to find an opponent.

use std::sync::Arc;

use axum::extract::Request;
use axum::response::Response;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::edge::{Edge, Kind};
use super::remote::Home;
use crate::cluster::Forwarded;
use crate::lobby::Admission;
use crate::lobby::rooms::Room;
use crate::protocol::{Client, GameId, KeyHash, Name, NewGame, Opponent, Wanted};
use crate::server::App;
use crate::server::players::Caller;
use crate::server::socket::{End, Socket, Stage};
use crate::server::timed::TimedSocket;
use crate::server::upgrade::Upgrade;

pub struct Movable {
    room: String,
    path_and_query: String,
    player: Option<(KeyHash, Name)>,
}

impl Movable {
    /// `None` unless the request is for a room, in a cluster.
    pub fn of(app: &App, game: &NewGame, caller: Caller, request: &Request) -> Option<Movable> {
        let (Some(_), Wanted::Versus(Opponent::Room(name), terms)) = (&app.cluster, &game.wanted) else { return None };
        let room = Room { name: name.clone(), terms: *terms }.key();
        let player = caller.for_forwarding(request.extensions());
        Some(Movable { room, path_and_query: request.uri().to_string(), player })
    }

    pub fn start(self, app: Arc<App>, upgrade: Upgrade, id: GameId, game: Box<NewGame>) -> Response {
        let Movable { room, path_and_query, player } = self;
        let request = Forwarded { path_and_query, address: upgrade.address, player, is_upgrade: true };
        upgrade.spawn(async move |mut socket, shutdown| {
            while let Ok(admission) = app.lobby.admit(id, &game) {
                let Some(sent_away) = play_here(&app, admission, &game.client, socket, &shutdown).await else { return };
                socket = sent_away;
                // A piped player goes back to its own server first, so that no frame takes two pipes.
                if app.lobby.runner.is_draining() || shutdown.is_cancelled() || socket.is_piped() {
                    break;
                }
                socket.has_moved = true;
                let Some(cluster) = &app.cluster else { break };
                let Some(server) = cluster.room_home(&room) else { continue };
                let mut edge = Edge::new(Home::open(cluster, server, request.clone()), Kind::player(&game.client));
                let reason = edge.run(&mut socket, &app.lobby, &shutdown).await;
                if edge.stage != Stage::Waiting || !matches!(reason, End::CutOff | End::Shutdown) {
                    return Box::pin(edge.close(reason, &mut socket, &shutdown)).await;
                }
                socket.has_moved = true;
            }
            socket.end(End::Shutdown);
            Box::pin(socket.close()).await;
        })
    }
}

/// Gives the socket back if its player is sent away without a game.
async fn play_here(
    app: &App,
    admission: Admission,
    client: &Client,
    mut socket: Socket,
    shutdown: &CancellationToken,
) -> Option<Socket> {
    match client {
        Client::Untimed { extras } => {
            let played = shutdown.run_until_cancelled(app.lobby.play(admission, *extras, &mut socket)).await;
            if played != Some(Ok(())) {
                return Some(socket);
            }
            Box::pin(socket.finish(shutdown)).await;
            None
        }
        Client::Timed { engine } => {
            let (lender, returned) = oneshot::channel();
            let place = socket.permit.place.take();
            let connection = Box::new(TimedSocket { socket, shutdown: shutdown.clone(), lender: Some(lender) });
            Box::pin(app.lobby.clone().play_timed(admission, engine.is_some(), connection, place)).await;
            let mut socket = returned.await.ok()?;
            socket.permit.place = app.connections.free_place();
            Some(socket)
        }
    }
}
