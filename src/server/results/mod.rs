//! `/api/games`, `/api/scores` and `/api/names`.

mod csv;
mod download;
mod failure;
mod json;
mod listing;
mod one_game;
mod replay;

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, RawQuery, State};
use axum::http::StatusCode;
use axum::routing::{MethodRouter, get, post};
use serde::Serialize;

use super::App;
use crate::contest::ranking::{Contest, Division, Leaderboard};
use crate::protocol::query::{Given, Parameters, not};
use crate::store::{DAY, Label, WEEK};
pub use csv::as_text;
pub use failure::Failure;
use json::GameJson;
use listing::{LIST_PARAMETERS, listing};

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
