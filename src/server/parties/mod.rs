//! `/api/parties`.

mod keeper;
pub mod lobby_socket;

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::future::OptionFuture;

use super::limits::json_body;
use super::refusal::Refusal;
use super::{App, access, qr};
use crate::contest::party::Party;
use crate::lobby::party::Handle;
use crate::protocol::party::{Code, Created, Denial, Settings, Summary};
use crate::protocol::{GameId, Token};
pub use keeper::Keeper;

/// The party is here, or else in the database.
pub async fn find(app: &App, code: &str) -> Result<Handle, Denial> {
    let code = code.parse().map_err(|_| Denial::Unknown)?;
    match (app.lobby.parties.find(code), &app.keeper) {
        (Some(party), _) => Ok(party),
        (None, Some(keeper)) => {
            // A party would take a player of whom this server has yet to hear for one who is deleted.
            app.players.catch_up().await.map_err(|_| Denial::Unreachable)?;
            keeper.take_over(code).await
        }
        (None, None) => Err(Denial::Unknown),
    }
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

pub async fn create(State(app): State<Arc<App>>, headers: HeaderMap, body: Body) -> Result<Response, Refusal> {
    access::check_origin(&headers, &app.settings.allowed_origins)?;
    let line = r#"send the settings as a JSON object of at most 1 KiB, such as {"wins":3}, or send no body"#;
    let changes = json_body(body).await.ok_or(Refusal::Other(StatusCode::BAD_REQUEST, line.into()))?;
    let settings = Settings::default().with(&changes)?;
    let (code, host) = (free_code(&app).await, Token::random());
    app.lobby.open_party(code, Party::new(GameId::random(), host, settings))?;
    Ok((StatusCode::CREATED, Json(Created { code, host })).into_response())
}

pub async fn summary(State(app): State<Arc<App>>, Path(code): Path<String>) -> Result<Json<Summary>, Refusal> {
    Ok(Json(find(&app, &code).await?.read(Party::summary).await?))
}

/// The page passes its own address, since a proxy may have changed the one that the server sees.
pub async fn qr_code(Path(code): Path<String>, RawQuery(query): RawQuery) -> Result<Response, Refusal> {
    let page = form_urlencoded::parse(query.as_deref().unwrap_or_default().as_bytes()).find(|(name, _)| name == "page");
    let link = page.zip(code.parse::<Code>().ok()).map(|((_, page), code)| format!("{page}?party={code}"));
    let line = "give a party's code, and page=ADDRESS of the game page";
    link.and_then(|link| qr::image(&link)).ok_or(Refusal::Other(StatusCode::BAD_REQUEST, line.into()))
}
