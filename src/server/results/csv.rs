//! `/api/games.csv`. It is read and sent a page at a time, so that a large one takes little memory and delays no game.

use std::sync::Arc;

use axum::BoxError;
use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::header;
use axum::response::IntoResponse;
use csv::{Terminator, WriterBuilder};
use futures_util::{StreamExt, stream};

use super::json::{COLUMNS, GameJson};
use super::{App, Failure, LIST_PARAMETERS, MAX_PAGE, listing};
use crate::protocol::query::{Given, switch};
use crate::store::{Entry, Listing};

pub async fn all(State(app): State<Arc<App>>, RawQuery(query): RawQuery) -> Result<impl IntoResponse, Failure> {
    let given = Given::decode(&query.unwrap_or_default(), "/api/games.csv", LIST_PARAMETERS)?;
    // Excel takes a file for UTF-8 only with this mark, which most programs would read as part of the first column.
    let mark = if given.read("bom", switch)? == Some(true) { "\u{feff}" } else { "" };
    let listing = listing(&given, MAX_PAGE)?;
    // The first page is read now, while the status can still say that the database is down.
    let (first, next) = app.store.games(listing).await?;
    let later = stream::try_unfold(next.filter(|_| given.value("limit").is_none()), move |after| {
        let store = app.store.clone();
        async move {
            let Some(after) = after else { return Ok(None) };
            let (games, next) = store.games(Listing { after: Some(after), ..listing }).await?;
            Ok::<_, BoxError>(Some((rows(games)?, next)))
        }
    });
    let start = stream::iter([Ok(format!("{mark}{COLUMNS}\r\n").into_bytes()), rows(first)]);
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"games.csv\""),
    ];
    Ok((headers, Body::from_stream(start.chain(later))))
}

fn rows(games: Vec<Entry>) -> Result<Vec<u8>, BoxError> {
    let mut writer = WriterBuilder::new().has_headers(false).terminator(Terminator::CRLF).from_writer(Vec::new());
    for mut game in games {
        let opponents = as_text(&game.opponents.join(" | "));
        game.name = game.name.as_deref().map(as_text);
        writer.serialize(GameJson::new(game, opponents))?;
    }
    Ok(writer.into_inner()?)
}

/// Puts an apostrophe before what a spreadsheet would run as a formula. In many countries a cell also starts after `;`.
pub fn as_text(cell: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    cell.split(';').map(guarded).collect::<Vec<_>>().join(";")
}
