//! `/api/ratings` and a player's profile.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, RawQuery, State};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::{App, MAX_PAGE, Refusal, division};
use crate::contest::rating::Ladder;
use crate::protocol::query::{Given, Parameters, number, ruleset};
use crate::store::Profile;

const DEFAULT_PAGE: usize = 100;
const PARAMETERS: Parameters = &[
    ("by", "players or scripts"),
    ("limit", "a whole number from 1 to 1000"),
    ("after", "the `next` of an earlier answer"),
];

pub async fn ladder(
    State(app): State<Arc<App>>,
    Path(rules): Path<String>,
    RawQuery(query): RawQuery,
) -> Result<Json<Value>, Refusal> {
    let rules = ruleset(&rules.trim().to_lowercase()).map_err(|_| not_found("the rules are classic and srs"))?;
    let given = Given::decode(&query.unwrap_or_default(), "/api/ratings", PARAMETERS)?;
    let limit = given.read("limit", |text| number(text, 1..=MAX_PAGE))?.unwrap_or(DEFAULT_PAGE);
    let after = given.read("after", |text| if text.is_empty() { Ok(0) } else { number(text, 0..=u32::MAX) })?;
    let skipped = after.unwrap_or(0);
    let ratings = app.store.ladder(Ladder(rules, division(&given)?), skipped, limit + 1).await?;
    Ok(Json(if ratings.len() > limit {
        json!({"ratings": ratings[..limit], "next": (skipped as usize + limit).to_string()})
    } else {
        json!({"ratings": ratings})
    }))
}

pub async fn profile(State(app): State<Arc<App>>, Path(name): Path<String>) -> Result<Json<Profile>, Refusal> {
    let profile = match name.parse() {
        Ok(name) => app.store.profile(name).await?,
        Err(_) => None,
    };
    profile.map(Json).ok_or_else(|| not_found("nobody owns this name"))
}

fn not_found(line: &str) -> Refusal {
    Refusal::Other(StatusCode::NOT_FOUND, line.into())
}
