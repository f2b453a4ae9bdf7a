//! `/api/games/ID`. The file is made a slice at a time, as fast as its reader takes it.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::BoxError;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream;

use super::one_game::find;
use super::{App, Refusal, patiently};
use crate::engine::recording::Unpacker;
use crate::protocol::replay::{GameResult, ReplayWriter};
use crate::rules::Millis;
use crate::store::{Entry, Store};

pub async fn file(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<Response, Refusal> {
    const JSON: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];
    if let Some(file) = saved_by_tournament(&app, &id).await {
        return Ok((JSON, file).into_response());
    }
    let game = find(&app, &id).await?;
    let games = app.store.replay_games(&game).await?;
    if !games.iter().any(|entry| entry.id == game.id) {
        let line = "this game has a result, but no replay: it was too long, or its player has been removed";
        return Err(Refusal::Other(StatusCode::NOT_FOUND, line.into()));
    }
    let download =
        Download { store: app.store.clone(), games: games.into(), offset: 0, time: 0, file: ReplayWriter::start() };
    let parts = stream::try_unfold(download, |mut download| async {
        Ok::<_, BoxError>(download.next_part().await?.map(|part| (part, download)))
    });
    Ok((JSON, Body::from_stream(parts)).into_response())
}

async fn saved_by_tournament(app: &App, id: &str) -> Option<Vec<u8>> {
    let path = app.settings.scoreboard.as_ref()?.replays.lock().get(&id.trim().parse().ok()?)?.clone();
    tokio::fs::read(path).await.ok()
}

struct Download {
    store: Arc<Store>,
    /// Those that are not written whole.
    games: VecDeque<Entry>,
    /// How many bytes of the first one's inputs are written, and the time of the last of them.
    offset: usize,
    time: Millis,
    file: ReplayWriter,
}

impl Download {
    async fn next_part(&mut self) -> Result<Option<Vec<u8>>, BoxError> {
        let Some(game) = self.games.front() else { return Ok(None) };
        if self.offset == 0 {
            self.file.start_game(Some(&game.id.to_string()), game.name.as_deref(), game.guest, &game.setup);
        }
        let slice = patiently(|| self.store.inputs(game.id, self.offset)).await?.ok_or("the game has been removed")?;
        let mut inputs = Unpacker { bytes: &slice, time: self.time };
        for (time, input) in &mut inputs {
            self.file.input(time, &input);
        }
        let read = slice.len() - inputs.bytes.len();
        self.offset += read;
        self.time = inputs.time;
        if slice.len() < Store::SLICE_BYTES || read == 0 {
            let Entry { event, ms, score, lines, .. } = *game;
            let result = GameResult { event: Some(event), ms: Some(ms), score: Some(score), lines: Some(lines) };
            self.file.end_game(&result, game.ignored.as_ref());
            self.games.pop_front();
            self.offset = 0;
            self.time = 0;
        }
        if self.games.is_empty() {
            self.file.end();
        }
        Ok(Some(self.file.take()))
    }
}
