//! Brings a game that a stop has interrupted back from the database, for whoever has its token.

use std::sync::Arc;

use super::App;
use super::refusal::Refusal;
use crate::lobby::rejoins::Found;
use crate::protocol::Token;
use crate::store::Unavailable;

/// Afterwards the game waits for its player on this server, if the token has one and no other server was first.
pub async fn revive(app: &Arc<App>, token: Token) -> Result<(), Refusal> {
    if !app.store.outlives_server() {
        return Ok(());
    }
    // The token's game may have just ended here, and be on its way to the database.
    if app.lobby.runner.results.is_stopping() {
        return Err(Refusal::Draining);
    }
    if !is_unknown(app, token) {
        return Ok(());
    }
    // A task of its own, so that a client that hangs up cannot leave the game taken and not started.
    tokio::spawn(take_over(app.clone(), token)).await.unwrap_or(Err(Unavailable.into()))
}

async fn take_over(app: Arc<App>, token: Token) -> Result<(), Refusal> {
    let App { lobby, store, connections, .. } = &*app;
    let _turn = lobby.rejoins.reviving.lock().await;
    if !is_unknown(&app, token) || !store.has_paused_game(token).await? {
        return Ok(());
    }
    if lobby.runner.is_draining() || lobby.runner.results.is_stopping() {
        return Err(Refusal::Draining);
    }
    // A stop waits for this, and then saves the game again.
    let _expected = lobby.runner.results.expect_one();
    let place = connections.free_place().or_else(|| lobby.rejoins.make_room()).ok_or(Refusal::Full)?;
    if let Some(game) = store.take_paused_game(token).await? {
        lobby.resume(game, Some(place));
    }
    Ok(())
}

fn is_unknown(app: &App, token: Token) -> bool {
    matches!(app.lobby.rejoins.find(token), Found::Unknown)
}
