//! `/api/games.csv`. It is read and sent a page at a time, so that a large one takes little memory and delays no game.

use std::sync::Arc;

use axum::BoxError;
use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use csv::{Terminator, WriterBuilder};
use futures_util::{StreamExt, stream};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{App, LIST_PARAMETERS, MAX_PAGE, Refusal, listing, patiently};
use crate::protocol::query::{Given, switch};
use crate::store::{Entry, Listing};

/// The keys of [`Entry`], for a file that has no rows to take them from.
const COLUMNS: &str = "id,name,setup,event,ms,score,lines,pieces,keys,peak_keys,opponents,ended,attack,replay,arranged,match,place,party,round,guest,presses,finesse";

pub async fn all(
    State(app): State<Arc<App>>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refusal> {
    let given = Given::decode(&query.unwrap_or_default(), "/api/games.csv", LIST_PARAMETERS)?;
    // Excel takes a file for UTF-8 only with this mark, which most programs would read as part of the first column.
    let is_browser =
        headers.get(header::ACCEPT).is_some_and(|types| types.as_bytes().starts_with(b"text/html,application/xhtml"));
    let mark = if given.read("bom", switch)?.unwrap_or(is_browser) { "\u{feff}" } else { "" };
    let listing = listing(&given, MAX_PAGE)?;
    // The first page is read now, while the status can still say that the database is down.
    let (first, next) = app.store.games(listing).await?;
    let later = stream::try_unfold(next.filter(|_| given.value("limit").is_none()), move |after| {
        let store = app.store.clone();
        async move {
            let Some(after) = after else { return Ok(None) };
            let (games, next) = patiently(|| store.games(Listing { after: Some(after), ..listing })).await?;
            Ok::<_, BoxError>(Some((rows(games)?, next)))
        }
    });
    let start = stream::iter([Ok(format!("{mark}{COLUMNS}\r\n").into_bytes()), rows(first)]);
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".into()),
        (header::CONTENT_DISPOSITION, disposition(listing)),
        (header::VARY, "Accept".into()),
    ];
    Ok((headers, Body::from_stream(start.chain(later))))
}

/// Names the file after the filter, with only such characters as every system allows in a file's name.
fn disposition(Listing { name, party, match_id, .. }: Listing) -> String {
    let filter = match (name, party.or(match_id)) {
        (Some(name), _) => name.to_string(),
        (None, Some(id)) => id.to_string(),
        (None, None) => return "attachment; filename=\"games.csv\"".into(),
    };
    let words = filter.split(|sign: char| sign.is_ascii() && !sign.is_ascii_alphanumeric());
    let words: Vec<_> = ["games"].into_iter().chain(words.filter(|word| !word.is_empty())).collect();
    let stem = words.join("-");
    let (ascii, exact) =
        (stem.replace(|letter: char| !letter.is_ascii(), "_"), utf8_percent_encode(&stem, NON_ALPHANUMERIC));
    format!("attachment; filename=\"{ascii}.csv\"; filename*=UTF-8''{exact}.csv")
}

fn rows(games: Vec<Entry>) -> Result<Vec<u8>, BoxError> {
    let mut writer = WriterBuilder::new().has_headers(false).terminator(Terminator::CRLF).from_writer(Vec::new());
    for mut game in games {
        // Each item of a list would be a cell.
        game.opponents = vec![as_text(&game.opponents.join(" | "))];
        game.name = game.name.as_deref().map(as_text);
        // These are left out where they are empty, and are no columns.
        game.owned = false;
        game.rating = None;
        game.guest_opponents.clear();
        writer.serialize(game)?;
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
