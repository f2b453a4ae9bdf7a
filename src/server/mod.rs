//! The routes, and the only code that knows axum.

mod pages;
mod play;
mod query;

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::registry::Registry;
use crate::rules::TileList;

pub struct Settings {
    pub tiles: Option<TileList>,
    pub static_dir: Option<PathBuf>,
}

/// What every request can reach.
struct App {
    settings: Settings,
    registry: Registry,
}

pub async fn run(listener: TcpListener, settings: Settings) -> std::io::Result<()> {
    let app = Arc::new(App { settings, registry: Registry::default() });
    // Nagle's algorithm can hold a reply back for 40 ms.
    let listener = listener.tap_io(|tcp| drop(tcp.set_nodelay(true)));
    axum::serve(listener, router(app)).await
}

fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(pages::index))
        .route("/ws", get(play::upgrade))
        .route("/healthz", get(health))
        .route("/{*file}", get(pages::file))
        .with_state(app)
}

async fn health(State(app): State<Arc<App>>) -> Json<Value> {
    Json(json!({ "games": app.registry.games(), "watchers": 0 }))
}
