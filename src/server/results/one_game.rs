//! The routes about one game's result: reading it, and naming it.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::{App, Refusal};
use crate::protocol::{GameId, Name};
use crate::server::limits::json_body;
use crate::server::players::Caller;
use crate::store::{Entry, Naming, Unavailable};

/// How long a request waits for a result that this server has yet to write.
const OWN_PATIENCE: Duration = Duration::from_secs(30);
/// How long it waits for one that may be coming from elsewhere.
const PATIENCE: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(40);

pub async fn result(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<Json<Value>, Refusal> {
    let game = find(&app, &id).await?;
    let mut result = json!(game);
    if game.is_undecided {
        result["undecided"] = json!(true);
    }
    match app.store.standing(game.id).await?.ok_or_else(no_such_game)? {
        Ok(standing) => result["standing"] = json!(standing),
        Err(cause) => result["unranked"] = json!(cause.to_string()),
    }
    Ok(Json(result))
}

pub async fn name(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    caller: Caller,
    body: Body,
) -> Result<Json<Value>, Refusal> {
    #[derive(Deserialize)]
    struct Wanted {
        token: String,
        name: Option<String>,
    }
    let bad = |line: String| Refusal::Other(StatusCode::BAD_REQUEST, line);
    let wanted: Option<Wanted> = json_body(body).await;
    let wanted = wanted.ok_or_else(|| bad("send a JSON object with token and name, in at most 1 KiB".into()))?;
    let name = wanted.name.as_deref().map(Name::chosen).transpose().map_err(bad)?;
    let identity = caller.identify(&app, name)?.ok_or_else(|| bad("send a name with the token, or a key".into()))?;
    let game = find(&app, &id).await?;
    let naming = match wanted.token.try_into() {
        Ok(token) => app.store.name(game.id, token, identity).await?,
        Err(_) => Naming::WrongToken,
    };
    let (status, line) = match naming {
        Naming::Done => return result(State(app), Path(id)).await,
        Naming::WrongToken => (StatusCode::FORBIDDEN, "this is not the token of this game"),
        Naming::PlayerDeleted => return Err(Refusal::WrongKey),
        Naming::NamedAlready => (StatusCode::CONFLICT, "this game has a name already"),
    };
    Err(Refusal::Other(status, line.into()))
}

/// Waits for a game that has just ended, here or on another server.
pub async fn find(app: &App, id: &str) -> Result<Entry, Refusal> {
    let id: GameId = id.trim().parse().map_err(|_| no_such_game())?;
    let (results, start) = (&app.lobby.runner.results, Instant::now());
    loop {
        // Other servers may share the database, and a player who has left may ask before the game has noticed.
        let may_come = app.store.outlives_server() || results.expects_any();
        while results.is_on_its_way(id) && app.store.is_available() {
            if start.elapsed() > OWN_PATIENCE {
                return Err(Unavailable.into());
            }
            sleep(POLL_INTERVAL / 4).await;
        }
        match app.store.game(id).await? {
            None if may_come && start.elapsed() < PATIENCE => sleep(POLL_INTERVAL).await,
            game => return game.ok_or_else(no_such_game),
        }
    }
}

fn no_such_game() -> Refusal {
    Refusal::Other(StatusCode::NOT_FOUND, "no game that has ended and was recorded has this id".into())
}
