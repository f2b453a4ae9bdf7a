//! What the page of `tetris tournament` asks its server for.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::extract::{RawQuery, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::task::spawn_blocking;

use super::refusal::Refusal;
use super::{App, GamesWanted, TournamentPage};

pub async fn table(State(app): State<Arc<App>>) -> Result<Response, Refusal> {
    ask(&app, |page| page.standings()).await
}

pub async fn games(State(app): State<Arc<App>>, RawQuery(query): RawQuery) -> Result<Response, Refusal> {
    let bad = |line: &str| Refusal::Other(StatusCode::BAD_REQUEST, line.into());
    let mut wanted = GamesWanted { names: Vec::new(), page: 1 };
    for (key, value) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()) {
        match &*key {
            "name" | "against" if wanted.names.len() < 2 => wanted.names.push(value.into()),
            "page" => wanted.page = value.parse().map_err(|_| bad("page is a whole number"))?,
            _ => return Err(bad("this route takes one each of name, against and page")),
        }
    }
    ask(&app, |page| page.games(wanted)).await
}

async fn ask(
    app: &App,
    question: impl FnOnce(&dyn TournamentPage) -> String + Send + 'static,
) -> Result<Response, Refusal> {
    let absent = || Refusal::Other(StatusCode::NOT_FOUND, "this server runs no tournament".into());
    let not_ready = || Refusal::Other(StatusCode::SERVICE_UNAVAILABLE, "the tournament is not running".into());
    let scoreboard = app.settings.scoreboard.as_ref().ok_or_else(absent)?;
    scoreboard.has_readers.store(true, Ordering::Relaxed);
    let page = scoreboard.page.get().ok_or_else(not_ready)?.clone();
    let json = spawn_blocking(move || question(&*page)).await.map_err(|_| not_ready())?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}
