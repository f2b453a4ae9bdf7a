//! `/ws`: one socket, one game.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::{Response, Result};
use tokio::time::timeout;
use tracing::debug;

use super::App;
use super::query::Query;
use super::socket::Socket;
use super::upgrade::Upgrade;
use crate::game::{Game, Player};
use crate::protocol::{Key, Update};
use crate::rules::{Classic, Tiles};

/// Some course bots wait for the server to close; others crash if it closes while they are still sending.
const LINGER: Duration = Duration::from_secs(10);

pub async fn upgrade(State(app): State<Arc<App>>, request: Request) -> Result<Response> {
    // The query comes first: a browser cannot read the reason from a failed upgrade, so it asks again by plain GET.
    let query = Query::parse(request.uri().query().unwrap_or_default())?;
    let upgrade = Upgrade::check(&app, request)?;
    // Drawn before the reply, so that games take from --tiles in the order that they connect.
    let tiles = match (query.seed, query.tiles.or_else(|| app.settings.tiles.clone())) {
        (None, Some(list)) => Tiles::List(list),
        (seed, _) => Tiles::uniform(seed.unwrap_or_else(rand::random)),
    };
    let rules = Classic::new(query.board, tiles);
    Ok(upgrade.spawn(move |mut socket| {
        let mut game = Game::new(socket.id(), rules, query.options);
        async move {
            let listing = app.registry.list();
            game.run(&mut socket).await;
            drop(listing);
            Box::pin(linger(&mut socket)).await;
        }
    }))
}

/// What follows a game. Callers box it, so that its timers do not count towards the size of every running game.
async fn linger(socket: &mut Socket) {
    let _ = timeout(LINGER, async {
        while let Some(key) = poll_fn(|cx| socket.poll_key(cx)).await {
            debug!(game = %socket.id(), "key {key} ignored: the game is over");
        }
    })
    .await;
    socket.close().await;
}

impl Player for Socket {
    fn send(&mut self, update: &Update) {
        Socket::send(self, update);
    }

    fn poll_key(&mut self, cx: &mut Context<'_>) -> Poll<Option<Key>> {
        while let Some(text) = ready!(self.poll_text(cx)) {
            match Key::parse(&text) {
                Some(key) => return Poll::Ready(Some(key)),
                None => debug!(game = %self.id(), "ignored: {:?} is not a key", text.as_str()),
            }
        }
        Poll::Ready(None)
    }
}
