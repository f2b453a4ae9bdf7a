//! `/api/me`: what a page asks before it shows anything.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::json;

use super::Caller;
use crate::server::limits::json_body;
use crate::server::refusal::Refusal;
use crate::server::{App, qr};

pub async fn show(State(app): State<Arc<App>>, Caller(player): Caller) -> impl IntoResponse {
    let me = json!({"closed": app.is_closed(), "name": player.map(|player| player.name)});
    ([(header::CACHE_CONTROL, "no-store")], Json(me))
}

/// The link holds the key, and so comes in the body.
pub async fn qr_code(Caller(player): Caller, body: Body) -> Result<impl IntoResponse, Refusal> {
    #[derive(Deserialize)]
    struct Wanted {
        link: String,
    }
    player.ok_or(Refusal::NoKey)?;
    let line = "send a JSON object with a link of at most 300 bytes";
    let image = json_body(body).await.and_then(|Wanted { link }| qr::image(&link));
    Ok(([(header::CACHE_CONTROL, "no-store")], image.ok_or(Refusal::Other(StatusCode::BAD_REQUEST, line.into()))?))
}
