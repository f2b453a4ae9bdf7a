//! `/api/parties`.

mod lobby_socket;

use std::sync::Arc;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::json;
use tokio::time::timeout;

use super::limits::{HEAD_TIMEOUT, MAX_MESSAGE};
use super::refusal::Refusal;
use super::results::Failure;
use super::{App, access};
use crate::lobby::party::{Party, Reply, Visitor};
use crate::protocol::party::{Code, Denial, Settings};

/// A longer link gives a QR code that no phone reads across a room.
const MAX_LINK: usize = 300;

pub fn routes() -> [(&'static str, MethodRouter<Arc<App>>); 4] {
    [
        ("/api/parties", post(create)),
        ("/api/parties/{code}", get(summary)),
        ("/api/parties/{code}/lobby", get(lobby_socket::upgrade)),
        ("/api/parties/{code}/qr.svg", get(qr_code)),
    ]
}

pub async fn find(app: &App, code: &str) -> Result<Party, Denial> {
    let code = code.parse().map_err(|_| Denial::Unknown)?;
    app.lobby.parties.find(code).ok_or(Denial::Unknown)
}

async fn create(State(app): State<Arc<App>>, headers: HeaderMap, body: Body) -> Result<Response, Refusal> {
    access::check_origin(&headers, &app.settings.allowed_origins)?;
    let bytes = timeout(HEAD_TIMEOUT, to_bytes(body, MAX_MESSAGE)).await.ok().and_then(Result::ok);
    let text = bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
    let changes = text.and_then(|text| serde_json::from_str(if text.trim().is_empty() { "{}" } else { &text }).ok());
    let Some(changes) = changes else {
        let line = r#"send the settings as a JSON object of at most 1 KiB, such as {"wins":3}, or send no body"#;
        return Ok(Failure(StatusCode::BAD_REQUEST, line.into()).into_response());
    };
    let (code, host) = app.lobby.create_party(Settings::default().with(&changes)?)?;
    Ok((StatusCode::CREATED, Json(json!({"code": code, "host": host}))).into_response())
}

async fn summary(State(app): State<Arc<App>>, Path(code): Path<String>) -> Result<Response, Refusal> {
    match find(&app, &code).await?.visit(Visitor::Reader).reply().await {
        Reply::Text(json) => Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response()),
        Reply::Denied(denial) => Err(denial.into()),
        Reply::Name(_) | Reply::Seated(_) => Err(Denial::Unreachable.into()),
    }
}

/// The page passes its own address, since a proxy may have changed the one that the server sees.
async fn qr_code(Path(code): Path<String>, RawQuery(query): RawQuery) -> Result<Response, Failure> {
    let page = form_urlencoded::parse(query.as_deref().unwrap_or_default().as_bytes()).find(|(name, _)| name == "page");
    let link = page.zip(code.parse::<Code>().ok()).map(|((_, page), code)| format!("{page}?party={code}"));
    let qr = link.filter(|link| link.len() <= MAX_LINK).and_then(|link| QrCode::new(link).ok());
    let qr = qr.ok_or_else(|| {
        Failure(StatusCode::BAD_REQUEST, "give a party's code, and page=ADDRESS of the game page".into())
    })?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], qr.render::<svg::Color>().build()).into_response())
}
