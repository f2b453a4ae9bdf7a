//! `/api/games`, `/api/scores` and `/api/names`.

mod csv;
mod download;
mod json;
mod one_game;
mod replay;

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, RawQuery, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use serde::Serialize;

use super::App;
use super::refusal::RETRY_AFTER;
use crate::contest::ranking::{Contest, Division, Leaderboard};
use crate::protocol::query::{Given, Parameters, not, number};
use crate::protocol::{BadQuery, GameId, Name};
use crate::store::{DAY, Group, Label, Listing, Unavailable, WEEK};
pub use csv::as_text;
use json::GameJson;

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

pub fn routes() -> [(&'static str, MethodRouter<Arc<App>>); 7] {
    [
        ("/api/games", get(list)),
        ("/api/games.csv", get(csv::all)),
        ("/api/games/{id}", get(replay::file)),
        ("/api/games/{id}/result", get(one_game::result)),
        ("/api/games/{id}/name", post(one_game::name)),
        ("/api/scores/{mode}", get(scores)),
        ("/api/names", get(names)),
    ]
}

/// A status, and one line that gives the cause.
pub struct Failure(pub StatusCode, pub String);

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let retry = (self.0 == StatusCode::SERVICE_UNAVAILABLE).then_some([(header::RETRY_AFTER, RETRY_AFTER)]);
        (self.0, retry, self.1 + "\n").into_response()
    }
}

impl From<BadQuery> for Failure {
    fn from(cause: BadQuery) -> Failure {
        Failure(StatusCode::BAD_REQUEST, cause.to_string())
    }
}

impl From<Unavailable> for Failure {
    fn from(cause: Unavailable) -> Failure {
        Failure(StatusCode::SERVICE_UNAVAILABLE, cause.to_string())
    }
}

#[derive(Serialize)]
struct Page {
    games: Vec<GameJson>,
    next: Option<String>,
}

async fn list(State(app): State<Arc<App>>, RawQuery(query): RawQuery) -> Result<Json<Page>, Failure> {
    let given = Given::decode(&query.unwrap_or_default(), "/api/games", &LIST_PARAMETERS[..5])?;
    let (games, next) = app.store.games(listing(&given, 50)?).await?;
    Ok(Json(Page { games: games.into_iter().map(GameJson::from).collect(), next: next.map(|next| next.to_string()) }))
}

/// An empty filter or `after`, as a form or a first turn of a loop sends, counts as none.
fn listing(given: &Given, default_limit: usize) -> Result<Listing, BadQuery> {
    let name = given.read("name", |text| (!text.is_empty()).then(|| text.parse()).transpose())?;
    let after =
        given.read("after", |text| (!text.is_empty()).then(|| text.parse().map_err(|()| not(text))).transpose())?;
    let id = |text: &str| (!text.is_empty()).then(|| text.parse::<GameId>().map_err(|_| not(text))).transpose();
    given.refuse_both("party", "match", "give only one of them")?;
    let party = given.read("party", id)?.flatten().map(Group::Party);
    let group = party.or(given.read("match", id)?.flatten().map(Group::Match));
    let limit = given.read("limit", |text| number(text, 1..=MAX_PAGE))?;
    Ok(Listing { name: name.flatten(), group, after: after.flatten(), limit: limit.unwrap_or(default_limit) })
}

#[derive(Serialize)]
struct Scores {
    scores: Vec<GameJson>,
}

async fn scores(
    State(app): State<Arc<App>>,
    Path(mode): Path<String>,
    RawQuery(query): RawQuery,
) -> Result<Json<Scores>, Failure> {
    let contest = mode.parse::<Contest>().map_err(|cause| Failure(StatusCode::NOT_FOUND, cause.to_string()))?;
    let given = Given::decode(&query.unwrap_or_default(), "/api/scores", SCORE_PARAMETERS)?;
    let division = given.read("by", |text| Division::from_label(text).ok_or_else(|| not(text)))?;
    let period = given.read("since", |text| match text {
        "day" => Ok(Some(DAY)),
        "week" => Ok(Some(WEEK)),
        "all" | "" => Ok(None),
        _ => Err(not(text)),
    })?;
    let scores =
        app.store.scores(Leaderboard(contest, division.unwrap_or(Division::Players)), period.flatten()).await?;
    Ok(Json(Scores { scores: scores.into_iter().map(GameJson::from).collect() }))
}

#[derive(Serialize)]
struct Names {
    names: Vec<String>,
}

async fn names(State(app): State<Arc<App>>, RawQuery(query): RawQuery) -> Result<Json<Names>, Failure> {
    let given = Given::decode(&query.unwrap_or_default(), "/api/names", NAME_PARAMETERS)?;
    Ok(Json(Names { names: app.store.names_like(given.value("like").unwrap_or_default()).await? }))
}
