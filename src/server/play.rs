//! `/ws`: one socket, one game.

use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::{Response, Result};
use tokio::time::timeout;
use tracing::debug;
use tungstenite::Message;

use super::App;
use super::query::{Opponent, Query};
use super::socket::Socket;
use super::upgrade::Upgrade;
use crate::game::{Game, Link, Player, Robot, ignore_keys};
use crate::protocol::{GameId, Key, Update};
use crate::rules::{Ruleset, Setup, Tiles};

/// Some course bots wait for the server to close; others crash if it closes while they are still sending.
const LINGER: Duration = Duration::from_secs(10);

pub async fn upgrade(State(app): State<Arc<App>>, request: Request) -> Result<Response> {
    // The query comes first: a browser cannot read the reason from a failed upgrade, so it asks again by plain GET.
    let query = Query::parse(request.uri().query().unwrap_or_default())?;
    let upgrade = Upgrade::check(&app, request)?;
    let Query { tiles, seed, board, ruleset, level, goal, options, opponent } = query;
    if let Some(opponent) = opponent {
        return Ok(upgrade.spawn(async move |mut socket| {
            versus(app, opponent, ruleset, options.extras, &mut socket).await;
            linger(&mut socket).await;
        }));
    }
    let shared = app.settings.tiles.clone().filter(|_| ruleset == Ruleset::Classic && seed.is_none());
    let tiles = tiles.or(shared).map_or_else(|| ruleset.random_tiles(seed.unwrap_or_else(rand::random)), Tiles::List);
    // Started before the reply, so that games draw from --tiles in the order that they connect.
    let rules = ruleset.start(Setup { board, tiles, gravity: options.gravity, level, goal, garbage: None });
    Ok(upgrade.spawn(move |mut socket| {
        let mut game = Game::solo(socket.id(), rules, options);
        async move {
            let listing = app.registry.list(&game);
            game.run(&mut socket, listing).await;
            Box::pin(linger(&mut socket)).await;
        }
    }))
}

async fn versus(app: Arc<App>, opponent: Opponent, ruleset: Ruleset, extras: bool, socket: &mut Socket) {
    match opponent {
        Opponent::Room(room) => {
            if let Some(link) = app.rooms.meet(&room, socket.id(), socket).await {
                play_match(&app, link, ruleset, extras, socket).await;
            }
        }
        Opponent::Bot(level) => {
            let (mut link, its_link) = Link::pair(socket.id(), GameId::random(), rand::random());
            if link.count_down(socket).await.is_ok() {
                let its_app = app.clone();
                tokio::spawn(
                    async move { play_match(&its_app, its_link, ruleset, true, &mut Robot::new(level)).await },
                );
                play_match(&app, link, ruleset, extras, socket).await;
            }
        }
    }
}

async fn play_match(app: &App, link: Link, ruleset: Ruleset, extras: bool, player: &mut impl Player) {
    let mut game = Game::versus(link, ruleset, extras);
    let listing = app.registry.list(&game);
    game.run(player, listing).await;
}

/// What follows a game. A solo game boxes it, so that its timers do not count towards the size of a running one.
async fn linger(socket: &mut Socket) {
    let _ = timeout(LINGER, ignore_keys(socket.id(), socket)).await;
    socket.close().await;
}

impl Player for Socket {
    fn send(&mut self, update: &Update) {
        Socket::send(self, update);
    }

    fn poll_key(&mut self, cx: &mut Context<'_>) -> Poll<Option<Key>> {
        while let Some(message) = ready!(self.poll_message(cx)) {
            match message {
                Message::Text(text) => match Key::parse(&text) {
                    Some(key) => return Poll::Ready(Some(key)),
                    None => debug!(game = %self.id(), "ignored: {:?} is not a key", text.as_str()),
                },
                _ => debug!(game = %self.id(), "ignored: keys are text frames"),
            }
        }
        Poll::Ready(None)
    }

    fn is_behind(&self) -> bool {
        Socket::is_behind(self)
    }
}
