//! `/api/parties/CODE/lobby`: a page's own connection to its party, as a member or as a watcher.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{ConnectInfo, Path, Request, State};
use axum::response::Response;
use tokio::time::{MissedTickBehavior, interval, timeout};
use tokio_tungstenite::tungstenite::Message;
use tracing::{Span, field};

use super::find;
use crate::contest::party::Parting;
use crate::lobby::party::{FrameReader, Handle};
use crate::protocol::party::{Denial, Greeting, ToPage};
use crate::protocol::{GameId, PlayerId};
use crate::server::App;
use crate::server::limits::HEAD_TIMEOUT;
use crate::server::players::{Caller, Presented};
use crate::server::refusal::Refusal;
use crate::server::socket::{End, Socket};
use crate::server::upgrade::{Purpose, Upgrade};

/// The page gets a message this often, and so can tell that its link is alive.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A member who answers no ping for this many heartbeats is away.
const MISSED_PINGS: u8 = 4;
/// What a command counts as against `--max-rate`, since it may make the party tell everyone.
const COMMAND_COST: u32 = 100;

pub async fn upgrade(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Path(code): Path<String>,
    caller: Caller,
    request: Request,
) -> Result<Response, Refusal> {
    let party = find(&app, &code).await?;
    let player = caller.0.and_then(|identity| identity.player());
    let key = request.extensions().get::<Presented>().filter(|_| player.is_some()).map(|presented| presented.key_hash);
    let upgrade = Upgrade::check(&app, peer, request, Purpose::Watch)?;
    Span::current().record("watcher", field::display(GameId::random()));
    Ok(upgrade.spawn(move |mut socket, shutdown| async move {
        let _counted = app.lobby.runner.registry.count_watcher();
        let is_revoked = || key.is_some_and(|key| app.lobby.roster.with_key(key).is_none());
        if shutdown.run_until_cancelled(serve(party, &mut socket, player, is_revoked)).await.is_none() {
            socket.end(End::Shutdown);
        }
        socket.close().await;
    }))
}

async fn greeting(socket: &mut Socket) -> Option<Greeting> {
    while socket.ended().is_none() {
        if let Some(Message::Text(text)) = socket.step(true).await {
            match serde_json::from_str(&text) {
                Ok(greeting) => return Some(greeting),
                Err(cause) => socket.send(&ToPage::Error(format!("the first message is join or watch: {cause}"))),
            }
        }
    }
    None
}

async fn serve(party: Handle, socket: &mut Socket, player: Option<PlayerId>, is_revoked: impl Fn() -> bool) {
    let Ok(Some(greeting)) = timeout(HEAD_TIMEOUT, greeting(socket)).await else { return };
    let is_member = matches!(greeting, Greeting::Join { .. });
    let (mut connection, mut messages) = party.open_page(greeting, player);
    let (mut frames, mut reader) = (party.frames, FrameReader::default());
    let (mut heartbeats, mut unanswered, mut is_admitted) = (interval(HEARTBEAT), 0, false);
    heartbeats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    heartbeats.reset();
    frames.mark_changed();
    while socket.ended().is_none() {
        if is_member && is_revoked() {
            return socket.send(&ToPage::from(Denial::NeedsKey));
        }
        // A page that is behind is sent nothing, and skips to the current state once it has caught up.
        let keeping_up = !socket.is_behind();
        tokio::select! {
            biased;
            message = messages.recv(), if keeping_up => {
                let message = message.unwrap_or_else(|| Denial::Unreachable.into());
                socket.send(&message);
                if matches!(message, ToPage::Closed { .. }) {
                    return;
                }
                is_admitted = true;
            }
            Ok(()) = frames.changed(), if keeping_up && is_admitted => {
                let frame = frames.borrow_and_update().clone();
                reader.news(&frame).for_each(|text| socket.send_text(text));
            }
            message = socket.step(keeping_up) => match message {
                Some(Message::Text(text)) => {
                    socket.charge(COMMAND_COST);
                    connection.say(text.as_str().into());
                }
                Some(Message::Pong(_)) => unanswered = 0,
                _ => {}
            },
            _ = heartbeats.tick() => if unanswered == MISSED_PINGS {
                socket.end(End::Silent);
            } else {
                unanswered += u8::from(is_member);
                if keeping_up {
                    socket.send_text("{}");
                    socket.ping();
                }
            },
        }
    }
    if socket.ended() == Some(End::Closed) {
        connection.parting = Parting::Closed;
    }
}
