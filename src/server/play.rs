//! `/ws`: one socket, one game.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::{SinkExt, StreamExt};
use tokio::time::timeout;
use tracing::debug;

use super::App;
use super::query::Query;
use crate::game::{Game, Options, Player};
use crate::protocol::{GameId, Key, Update};
use crate::rules::{Classic, Tiles};

/// Some course bots wait for the server to close; others crash if it closes while they are still sending.
const LINGER: Duration = Duration::from_secs(10);
const MAX_MESSAGE: usize = 1024;

pub async fn upgrade(
    State(app): State<Arc<App>>,
    RawQuery(query): RawQuery,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    // The query comes first: a browser cannot read the reason from a failed upgrade, so it asks again by plain GET.
    let query = match Query::parse(query.as_deref().unwrap_or_default()) {
        Ok(query) => query,
        Err(reason) => return (StatusCode::BAD_REQUEST, format!("{reason}\n")).into_response(),
    };
    let Ok(upgrade) = upgrade else {
        return (StatusCode::UPGRADE_REQUIRED, "this address is a WebSocket\n").into_response();
    };
    // Drawn before the reply, so that games take from --tiles in the order that they connect.
    let tiles = match (query.seed, query.tiles.or_else(|| app.settings.tiles.clone())) {
        (None, Some(list)) => Tiles::List(list),
        (seed, _) => Tiles::uniform(seed.unwrap_or_else(rand::random)),
    };
    let rules = Classic::new(query.board, tiles);
    upgrade
        .read_buffer_size(256)
        .write_buffer_size(1024)
        .max_message_size(MAX_MESSAGE)
        .max_frame_size(MAX_MESSAGE)
        .on_upgrade(move |socket| play(app, socket, rules, query.options))
}

async fn play(app: Arc<App>, socket: WebSocket, rules: Classic, options: Options) {
    let id = GameId::random();
    let mut player = Remote { id, socket, code: close_code::NORMAL };
    let listing = app.registry.list();
    Game::new(id, rules, options).run(&mut player).await;
    drop(listing);
    let _ = timeout(LINGER, async {
        while let Some(key) = poll_fn(|cx| player.poll_key(cx)).await {
            debug!(game = %id, "key {key} ignored: the game is over");
        }
    })
    .await;
    let close = Message::Close(Some(CloseFrame { code: player.code, reason: "".into() }));
    let _ = timeout(LINGER, player.socket.send(close)).await;
}

/// A player at the other end of a socket.
struct Remote {
    id: GameId,
    socket: WebSocket,
    code: u16,
}

impl Player for Remote {
    fn send(&mut self, update: &Update) {
        if let Ok(text) = serde_json::to_string(update) {
            debug!(game = %self.id, "sent {text}");
            // A failed socket shows at the next read.
            let _ = self.socket.start_send_unpin(Message::text(text));
        }
    }

    fn poll_key(&mut self, cx: &mut Context<'_>) -> Poll<Option<Key>> {
        loop {
            if ready!(self.socket.poll_ready_unpin(cx)).is_err() {
                return Poll::Ready(None);
            }
            match self.socket.poll_next_unpin(cx) {
                Poll::Ready(Some(Ok(Message::Text(text)))) => match Key::parse(&text) {
                    Some(key) => return Poll::Ready(Some(key)),
                    None => debug!(game = %self.id, "ignored: {:?} is not a key", text.as_str()),
                },
                Poll::Ready(Some(Ok(Message::Binary(_)))) => debug!(game = %self.id, "ignored: keys are text frames"),
                Poll::Ready(Some(Ok(_))) => {}
                Poll::Ready(Some(Err(error))) => {
                    let too_long = matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)));
                    self.code = if too_long { close_code::SIZE } else { close_code::PROTOCOL };
                    return Poll::Ready(None);
                }
                Poll::Ready(None) => return Poll::Ready(None),
                Poll::Pending => {
                    return match self.socket.poll_flush_unpin(cx) {
                        Poll::Ready(Err(_)) => Poll::Ready(None),
                        _ => Poll::Pending,
                    };
                }
            }
        }
    }
}
