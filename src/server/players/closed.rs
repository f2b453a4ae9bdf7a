//! `--closed`. It stands before every route that is not listed as public, so a new route is closed too.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::Response;

use super::Caller;
use crate::protocol::{self, NewGame, Wanted};
use crate::server::App;
use crate::server::refusal::Refusal;

pub async fn gate(State(app): State<Arc<App>>, request: Request, next: Next) -> Result<Response, Refusal> {
    if !app.is_closed() {
        return Ok(next.run(request).await);
    }
    let segments: Vec<_> = request.uri().path().trim_end_matches('/').split('/').skip(1).collect();
    let needs_key = match (request.method(), &segments[..]) {
        (&Method::POST, ["api", "players"] | ["api", "players", _, "name"])
        | (&Method::DELETE, ["api", "players", _]) => {
            let line = "this server is closed: only whoever runs it can add, rename or delete a player";
            return Err(Refusal::Other(StatusCode::FORBIDDEN, line.into()));
        }
        (_, ["ws"]) => !is_open_game(request.uri()),
        _ => true,
    };
    if needs_key {
        let Caller(identity) = Caller::of(&app, request.extensions().get().copied()).await?;
        identity.and_then(|identity| identity.player()).ok_or(Refusal::Closed)?;
    }
    Ok(next.run(request).await)
}

fn is_open_game(uri: &Uri) -> bool {
    match uri.query().unwrap_or_default().parse() {
        Ok(protocol::Request::Play(game)) => {
            matches!(*game, NewGame { wanted: Wanted::Solo { .. }, identity: None, .. })
        }
        Ok(protocol::Request::Party(_)) => false,
        // A token is that of a game which was let in. A bad query gets no game, and its own answer.
        Ok(protocol::Request::Rejoin(_)) | Err(_) => true,
    }
}
