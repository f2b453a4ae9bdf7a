//! The routes that make, change and delete a player.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{ConnectInfo, Path, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};
use tracing::debug;

use super::{Caller, Presented};
use crate::protocol::{Name, PlayerId, Token};
use crate::server::limits::json_body;
use crate::server::refusal::Refusal;
use crate::server::{App, access};
use crate::store::{Reach, Renaming, Store, Taken, Unavailable, Unusable};

pub async fn claim(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    head: Parts,
    body: Body,
) -> Result<impl IntoResponse, Refusal> {
    // The database may be that of a closed server.
    if app.settings.scoreboard.is_some() && app.store.outlives_server() {
        return Err(Refusal::Other(StatusCode::FORBIDDEN, "a tournament's server makes no players".into()));
    }
    let name = wanted_name(&app, peer, &head, body).await?;
    let keys = change(&app, move |store| async move { store.add_players(&[name]).await }).await?;
    let keys = keys.map_err(|(_, cause)| taken(cause))?;
    Ok((StatusCode::CREATED, with_key(name, keys[0])))
}

pub async fn new_key(
    State(app): State<Arc<App>>,
    Path(name): Path<String>,
    head: Parts,
) -> Result<impl IntoResponse, Refusal> {
    let (player, name) = owner(&app, &name, &head).await?;
    let key = change(&app, move |store| async move { store.new_key(player).await }).await?;
    Ok(with_key(name, key.ok_or(Refusal::WrongKey)?))
}

pub async fn rename(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Path(old): Path<String>,
    head: Parts,
    body: Body,
) -> Result<Json<Value>, Refusal> {
    let (player, _) = owner(&app, &old, &head).await?;
    let name = wanted_name(&app, peer, &head, body).await?;
    match change(&app, move |store| async move { store.rename_player(player, name, Reach::Own).await }).await? {
        Renaming::Done => Ok(Json(json!({"name": name}))),
        Renaming::Taken(cause) => Err(taken(cause)),
        Renaming::NoSuchPlayer => Err(Refusal::WrongKey),
    }
}

pub async fn delete(State(app): State<Arc<App>>, Path(name): Path<String>, head: Parts) -> Result<StatusCode, Refusal> {
    let (player, _) = owner(&app, &name, &head).await?;
    let delete = async move |store: Arc<Store>| {
        store.delete_player(player).await?;
        // If this fails, each party still drops the player when it is next opened.
        let _ = store.forget_player_in_parties(player).await;
        Ok(())
    };
    change(&app, delete).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The player of this name, if the request has that player's key.
async fn owner(app: &App, name: &str, head: &Parts) -> Result<(PlayerId, Name), Refusal> {
    let presented: Presented = *head.extensions.get().ok_or(Refusal::NoKey)?;
    // A key that was replaced a moment ago on another server must not take the player back.
    app.players.catch_up().await?;
    let caller = Caller::of(app, Some(presented)).await?.0.ok_or(Refusal::NoKey)?;
    match name.parse().ok().and_then(|name| app.lobby.roster.named(name)) {
        Some(player) if caller.player() == Some(player) => Ok((player, caller.name)),
        Some(_) => Err(Refusal::Other(StatusCode::FORBIDDEN, "the key is that of another player".into())),
        None => Err(Refusal::Other(StatusCode::NOT_FOUND, "nobody owns this name".into())),
    }
}

/// The name in the body. Asking for one counts against the limit of the client's address.
async fn wanted_name(app: &App, peer: SocketAddr, head: &Parts, body: Body) -> Result<Name, Refusal> {
    #[derive(Deserialize)]
    struct Wanted {
        name: String,
    }
    access::check_origin(&head.headers, &app.settings.allowed_origins)?;
    let bad = |line: String| Refusal::Other(StatusCode::BAD_REQUEST, line);
    let line = r#"send a JSON object of at most 1 KiB, such as {"name":"Ada"}"#;
    let Wanted { name } = json_body(body).await.ok_or_else(|| bad(line.into()))?;
    let address = access::client_address(peer.ip(), &head.headers, &app.settings.trusted_proxies);
    if app.players.claims.allow(address) {
        Name::to_own(&name).map_err(bad)
    } else {
        Err(Refusal::TooManyClaims(address))
    }
}

/// In a task of its own, so that a client that hangs up cannot leave it half done.
async fn change<T, F>(app: &Arc<App>, write: impl FnOnce(Arc<Store>) -> F) -> Result<T, Unavailable>
where
    T: Send + 'static,
    F: Future<Output = Result<T, Unusable>> + Send + 'static,
{
    let (written, app) = (write(app.store.clone()), app.clone());
    let task = tokio::spawn(async move {
        let outcome = written.await.map_err(|cause| debug!("a change to a player failed: {cause}")).ok()?;
        let _ = app.players.refresh().await;
        Some(outcome)
    });
    task.await.ok().flatten().ok_or(Unavailable)
}

fn with_key(name: Name, key: Token) -> impl IntoResponse {
    ([(header::CACHE_CONTROL, "no-store")], Json(json!({"name": name, "key": key})))
}

fn taken(cause: Taken) -> Refusal {
    Refusal::Other(StatusCode::CONFLICT, cause.to_string())
}
