//! The routes, and the only code that knows axum.

mod accept;
mod access;
mod app;
mod connections;
mod forward;
mod limits;
mod pages;
mod parties;
mod paused;
mod play;
mod players;
mod qr;
mod refusal;
mod results;
mod snoop;
mod socket;
mod standings;
mod status;
#[cfg(test)]
mod tests;
mod timed;
mod tournament;
mod upgrade;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use futures_util::future::{OptionFuture, join3};
use tokio::net::TcpListener;
use tokio::time::timeout;

pub use access::Origin;
pub use app::{App, GamesWanted, Scoreboard, Settings, TournamentPage};
use parties::Keeper;
pub use results::csv::as_text;

/// How long the goodbye to the other servers may take.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(800);
/// A browser opens several connections for one page, so a small `--max-connections` must not cap those.
const MIN_HTTP_CONNECTIONS: usize = 1024;
const PAGES: &[&str] = &["/watch", "/replay", "/scores", "/player", "/practice"];

fn router(app: Arc<App>) -> Router {
    let mut public = Router::new().route("/", get(pages::file)).route("/{*file}", get(pages::file));
    for page in PAGES {
        public = public.route(page, get(pages::file)).route(&format!("{page}/"), get(pages::without_trailing_slash));
    }
    let public_routes =
        [("/api/me", get(players::me::show)), ("/healthz", get(status::health)), ("/metrics", get(status::metrics))];
    // Under `--closed` these need a key.
    let routes = [
        ("/ws", get(play::upgrade)),
        ("/snoop", get(snoop::upgrade)),
        ("/api/games", get(results::list)),
        ("/api/games.csv", get(results::csv::all)),
        ("/api/games/{id}", get(results::replay::file)),
        ("/api/games/{id}/result", get(results::one_game::result)),
        ("/api/games/{id}/name", post(results::one_game::name)),
        ("/api/scores/{mode}", get(results::scores)),
        ("/api/ratings/{rules}", get(results::ratings::ladder)),
        ("/api/names", get(results::names)),
        ("/api/players", post(players::changes::claim)),
        ("/api/players/{name}", get(results::ratings::profile).delete(players::changes::delete)),
        ("/api/players/{name}/key", post(players::changes::new_key)),
        ("/api/players/{name}/name", post(players::changes::rename)),
        ("/api/me/qr.svg", post(players::me::qr_code)),
        ("/api/parties", post(parties::create)),
        ("/api/parties/{code}", get(parties::summary)),
        ("/api/parties/{code}/lobby", get(parties::lobby_socket::upgrade)),
        ("/api/parties/{code}/qr.svg", get(parties::qr_code)),
        ("/api/tournament", get(standings::table)),
        ("/api/tournament/games", get(standings::games)),
        ("/tournament/{ticket}/ws", get(tournament::play)),
    ];
    let mut router = with_routes(Router::new(), routes);
    if app.cluster.is_some() {
        router = router.layer(from_fn_with_state(app.clone(), forward::to_home));
    }
    if app.cluster.is_some() || app.settings.closed {
        router = router.layer(from_fn_with_state(app.clone(), players::closed::gate));
    }
    router.merge(with_routes(public, public_routes)).layer(from_fn(guard)).with_state(app)
}

fn with_routes<const N: usize>(
    mut router: Router<Arc<App>>,
    routes: [(&str, MethodRouter<Arc<App>>); N],
) -> Router<Arc<App>> {
    for (path, handler) in routes {
        router = router.route(path, handler.clone()).route(&format!("{path}/"), handler);
    }
    router
}

/// Serves until `shutdown` completes, then closes every socket.
pub async fn run(listener: TcpListener, app: Arc<App>, shutdown: impl Future<Output = ()>) {
    let _ = app.players.catch_up().await;
    tokio::spawn(forward::serve_others(app.clone(), router(app.clone())));
    let capacity = app.settings.max_connections.max(MIN_HTTP_CONNECTIONS);
    let accepting = tokio::spawn(accept::forever(listener, router(app.clone()), capacity));
    tokio::select! {
        () = shutdown => {}
        () = app.players.follow() => {}
        Some(()) = OptionFuture::from(app.keeper.as_deref().map(Keeper::run)) => {}
    }
    accepting.abort();
    let parties = app.lobby.parties.stop().await;
    let hand_over = OptionFuture::from(app.keeper.as_ref().map(|keeper| keeper.hand_over(&parties)));
    let goodbye = OptionFuture::from(app.cluster.as_ref().map(|cluster| cluster.broker.leave()));
    let _ = join3(app.connections.close_all(), hand_over, timeout(GOODBYE_TIMEOUT, goodbye)).await;
}

/// What holds for every route.
async fn guard(mut request: Request, next: Next) -> Response {
    let mut response = if request.uri().path_and_query().is_some_and(|url| url.as_str().len() > limits::MAX_URL) {
        (StatusCode::URI_TOO_LONG, "the URL is over 8 KiB\n").into_response()
    } else if let Err(refusal) = players::take_key(&mut request) {
        refusal.into_response()
    } else {
        next.run(request).await
    };
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
