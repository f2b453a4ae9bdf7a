//! `/api/parties`.

mod find;
mod keeper;
mod lobby_socket;

use std::sync::Arc;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use futures_util::future::OptionFuture;
use qrcode::QrCode;
use qrcode::render::svg;
use tokio::time::timeout;

use super::limits::{HEAD_TIMEOUT, MAX_MESSAGE};
use super::refusal::Refusal;
use super::results::Failure;
use super::{App, access};
use crate::contest::party::Party;
use crate::protocol::party::{Code, Created, Settings, Summary};
use crate::protocol::{GameId, Token};
pub use find::find;
pub use keeper::Keeper;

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

async fn free_code(app: &App) -> Code {
    loop {
        let code = Code::random();
        let is_saved = OptionFuture::from(app.keeper.as_ref().map(|keeper| keeper.has(code))).await;
        if is_saved != Some(true) && app.lobby.parties.find(code).is_none() {
            return code;
        }
    }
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
    let settings = Settings::default().with(&changes)?;
    let (code, host) = (free_code(&app).await, Token::random());
    app.lobby.open_party(code, Party::new(GameId::random(), host, settings))?;
    Ok((StatusCode::CREATED, Json(Created { code, host })).into_response())
}

async fn summary(State(app): State<Arc<App>>, Path(code): Path<String>) -> Result<Json<Summary>, Refusal> {
    Ok(Json(find(&app, &code).await?.read(Party::summary).await?))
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
