//! The routes, and the only code that knows axum.

mod accept;
mod limits;
mod pages;
mod play;
mod query;
mod seats;
mod snoop;
mod socket;
#[cfg(test)]
mod tests;
mod upgrade;
mod wire;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use futures_util::future::{OptionFuture, join};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::cluster::{self, Cluster};
use crate::lobby::registry::Registry;
use crate::lobby::rooms::Rooms;
use crate::rules::TileList;
use seats::Seats;

/// How long sockets get to take their close frame at shutdown.
const GRACE: Duration = Duration::from_millis(1200);
/// A browser opens several connections for one page, so a small `--max-connections` must not cap those.
const MIN_HTTP_CONNECTIONS: usize = 1024;

pub struct Settings {
    pub tiles: Option<TileList>,
    pub static_dir: Option<PathBuf>,
    pub max_rate: u32,
    pub max_connections: usize,
}

/// What every request can reach.
pub struct App {
    settings: Settings,
    seats: Arc<Seats>,
    registry: Arc<Registry>,
    rooms: Arc<Rooms>,
    cluster: Option<Cluster>,
}

impl App {
    pub async fn start(settings: Settings, nats: Option<cluster::Address>) -> Result<Arc<App>, Box<dyn Error>> {
        let (registry, rooms) = (Arc::<Registry>::default(), Arc::<Rooms>::default());
        let cluster = match nats {
            Some(address) => Some(Cluster::join(address, registry.clone(), rooms.clone()).await?),
            None => None,
        };
        Ok(Arc::new(App { seats: Seats::new(settings.max_connections), settings, registry, rooms, cluster }))
    }
}

/// Serves until `shutdown` completes, then closes every socket.
pub async fn run(listener: TcpListener, app: Arc<App>, shutdown: impl Future<Output = ()>) {
    let capacity = app.settings.max_connections.max(MIN_HTTP_CONNECTIONS);
    let accepting = tokio::spawn(accept::forever(listener, router(app.clone()), capacity));
    shutdown.await;
    accepting.abort();
    let goodbye = OptionFuture::from(app.cluster.as_ref().map(Cluster::leave));
    let _ = tokio::time::timeout(GRACE, join(app.seats.close_all(), goodbye)).await;
}

fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(pages::index))
        .route("/ws", get(play::upgrade))
        .route("/watch", get(pages::watch))
        .route("/snoop", get(snoop::upgrade))
        .route("/healthz", get(health))
        .route("/{*file}", get(pages::file))
        .layer(from_fn(guard))
        .with_state(app)
}

/// What holds for every route.
async fn guard(request: Request, next: Next) -> Response {
    let mut response = if request.uri().path_and_query().is_some_and(|url| url.as_str().len() > limits::MAX_URL) {
        (StatusCode::URI_TOO_LONG, "the URL is over 8 KiB\n").into_response()
    } else {
        next.run(request).await
    };
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

async fn health(State(app): State<Arc<App>>) -> Json<Value> {
    let mut health = json!({ "games": app.registry.games(), "watchers": app.registry.watchers() });
    if let Some(cluster) = &app.cluster {
        health["cluster"] = cluster.status().to_string().into();
        health["peers"] = cluster.peers().into();
    }
    Json(health)
}
