//! The routes about one game: its replay file, its result, and naming it.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::Deserialize;
use tokio::time::{Instant, sleep, timeout};

use super::json::RankedGame;
use super::{App, Failure};
use crate::engine::recording::unpack;
use crate::protocol::replay::{GameResult, ReplayWriter};
use crate::protocol::{GameId, Name};
use crate::server::limits::{HEAD_TIMEOUT, MAX_MESSAGE};
use crate::store::{Entry, Naming, StoredGame};

/// How long a request waits for a game that may be on its way to the database.
const PATIENCE: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// The other games of a match may end this much later, since a player may lag by 5 s.
const STRAGGLERS: Duration = Duration::from_secs(7);

pub async fn replay(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<impl IntoResponse, Failure> {
    let game = find(&app, &id).await?;
    if !game.has_replay {
        return Err(Failure(
            StatusCode::NOT_FOUND,
            "this game has a result, but was too long to keep its replay".into(),
        ));
    }
    let mut file = ReplayWriter::start();
    for id in app.store.replay_ids(&game).await? {
        let Some(StoredGame { entry, inputs }) = app.store.stored_game(&id).await? else { continue };
        let Entry { name, setup, event, figures, .. } = entry;
        let (event, ms, score, lines) = (Some(event), Some(figures.ms), Some(figures.score), Some(figures.lines));
        file.start_game(Some(&id), name.as_deref(), &setup);
        unpack(&inputs).for_each(|(time, input)| file.input(time, &input));
        file.end_game(&GameResult { event, ms, score, lines }, None);
    }
    file.end();
    Ok(([(header::CONTENT_TYPE, "application/json")], file.take()))
}

pub async fn result(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<Json<RankedGame>, Failure> {
    let game = find(&app, &id).await?;
    let ranking = app.store.placing(game.id).await?.ok_or_else(no_such_game)?.into();
    Ok(Json(RankedGame { game: game.into(), ranking }))
}

pub async fn name(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    body: Body,
) -> Result<Json<RankedGame>, Failure> {
    #[derive(Deserialize)]
    struct Wanted {
        token: String,
        name: String,
    }
    let bad = |line: String| Failure(StatusCode::BAD_REQUEST, line);
    let bytes = timeout(HEAD_TIMEOUT, to_bytes(body, MAX_MESSAGE)).await.ok().and_then(Result::ok);
    let wanted: Option<Wanted> = bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let wanted = wanted.ok_or_else(|| bad("send a JSON object with token and name, in at most 1 KiB".into()))?;
    let name = wanted.name.parse().map_err(|cause| bad(format!("bad name: {cause}; it accepts {}", Name::FORMAT)))?;
    let game = find(&app, &id).await?;
    let naming = match wanted.token.try_into() {
        Ok(token) => app.store.name(game.id, token, name).await?,
        Err(_) => Naming::WrongToken,
    };
    let (status, line) = match naming {
        Naming::Done => return result(State(app), Path(id)).await,
        Naming::WrongToken => (StatusCode::FORBIDDEN, "this is not the token of this game"),
        Naming::NamedAlready => (StatusCode::CONFLICT, "this game has a name already"),
        Naming::TooLate => (StatusCode::GONE, "a game can be named only for 10 minutes after its end"),
    };
    Err(Failure(status, line.into()))
}

/// Waits a moment for a game that has just ended, here or on another server, and for the rest of its match.
async fn find(app: &App, id: &str) -> Result<Entry, Failure> {
    let (id, start): (GameId, _) = (id.trim().parse().map_err(|_| no_such_game())?, Instant::now());
    loop {
        let may_come = app.lobby.results.waiting() > 0 || app.cluster.is_some();
        let game = app.store.game(id).await?;
        let lacks_opponents = |game: &Entry| {
            game.opponents.len() + 1 < game.players && game.ended.elapsed().unwrap_or_default() < STRAGGLERS
        };
        if !game.as_ref().map_or(may_come, lacks_opponents) || start.elapsed() > PATIENCE {
            return game.ok_or_else(no_such_game);
        }
        sleep(POLL_INTERVAL).await;
    }
}

fn no_such_game() -> Failure {
    Failure(StatusCode::NOT_FOUND, "no game that has ended and was recorded has this id".into())
}
