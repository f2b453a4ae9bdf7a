//! `/api/games`, `/api/scores` and `/api/names`.

pub mod csv;
pub mod one_game;
pub mod ratings;
pub mod replay;

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Path, RawQuery, State};
use axum::http::StatusCode;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::App;
use super::refusal::Refusal;
use crate::contest::ranking::{Contest, Division, Leaderboard};
use crate::protocol::query::{Given, Parameters, not, number};
use crate::protocol::{BadQuery, GameId, Name};
use crate::store::{DAY, Listing, Unavailable, WEEK};

const MAX_PAGE: usize = 1000;
const LIST_PARAMETERS: Parameters = &[
    ("name", Name::FORMAT),
    ("limit", "a whole number from 1 to 1000"),
    ("after", "the `next` of an earlier answer"),
    ("party", "the `id` of a party, which is not its code"),
    ("match", "the `match` of a result"),
    ("bom", "on or off"),
];
const SCORE_PARAMETERS: Parameters = &[("by", "players or scripts"), ("since", "day, week or all")];
const NAME_PARAMETERS: Parameters = &[("like", "a part of a name")];
const DOWNLOAD_PATIENCE: Duration = Duration::from_secs(60);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

pub async fn list(State(app): State<Arc<App>>, RawQuery(query): RawQuery) -> Result<Json<Value>, Refusal> {
    let given = Given::decode(&query.unwrap_or_default(), "/api/games", &LIST_PARAMETERS[..5])?;
    let (games, next) = app.store.games(listing(&given, 50)?).await?;
    Ok(Json(json!({"games": games, "next": next.map(|(ended, id)| format!("{ended}-{id}"))})))
}

pub async fn scores(
    State(app): State<Arc<App>>,
    Path(mode): Path<String>,
    RawQuery(query): RawQuery,
) -> Result<Json<Value>, Refusal> {
    let contest = mode.parse::<Contest>().map_err(|cause| Refusal::Other(StatusCode::NOT_FOUND, cause.to_string()))?;
    let given = Given::decode(&query.unwrap_or_default(), "/api/scores", SCORE_PARAMETERS)?;
    let division = division(&given)?;
    let period = given.read("since", |text| match text {
        "day" => Ok(Some(DAY)),
        "week" => Ok(Some(WEEK)),
        "all" | "" => Ok(None),
        _ => Err(not(text)),
    })?;
    Ok(Json(json!({"scores": app.store.scores(Leaderboard(contest, division), period.flatten()).await?})))
}

pub async fn names(State(app): State<Arc<App>>, RawQuery(query): RawQuery) -> Result<Json<Value>, Refusal> {
    let given = Given::decode(&query.unwrap_or_default(), "/api/names", NAME_PARAMETERS)?;
    Ok(Json(json!({"names": app.store.names_like(given.value("like").unwrap_or_default()).await?})))
}

fn division(given: &Given) -> Result<Division, BadQuery> {
    Ok(given.read("by", |text| text.parse().map_err(|_| not(text)))?.unwrap_or(Division::Players))
}

/// An empty filter or `after`, as a form or a first turn of a loop sends, counts as none.
fn listing(given: &Given, default_limit: usize) -> Result<Listing, BadQuery> {
    let id = |text: &str| (!text.is_empty()).then(|| text.parse::<GameId>().map_err(|_| not(text))).transpose();
    let cursor = |text: &str| text.split_once('-').and_then(|(ended, id)| ended.parse().ok().zip(id.parse().ok()));
    let after = |text: &str| (!text.is_empty()).then(|| cursor(text).ok_or_else(|| not(text))).transpose();
    given.refuse_both("party", "match", "give only one of them")?;
    Ok(Listing {
        name: given.read("name", |text| (!text.is_empty()).then(|| text.parse()).transpose())?.flatten(),
        after: given.read("after", after)?.flatten(),
        party: given.read("party", id)?.flatten(),
        match_id: given.read("match", id)?.flatten(),
        limit: given.read("limit", |text| number(text, 1..=MAX_PAGE))?.unwrap_or(default_limit),
    })
}

/// Reads the next part of a download. Its status is sent already, so it waits out a short outage of the database.
async fn patiently<T, F>(read: impl Fn() -> F) -> Result<T, Unavailable>
where
    F: Future<Output = Result<T, Unavailable>>,
{
    let start = Instant::now();
    loop {
        match read().await {
            Err(Unavailable) if start.elapsed() < DOWNLOAD_PATIENCE => sleep(RETRY_INTERVAL).await,
            answer => return answer,
        }
    }
}
