//! Answers the requests that other servers forward.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{ConnectInfo, Request};
use axum::http::StatusCode;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use tracing::{Instrument, debug_span, field};

use crate::cluster::{Forwarded, Pipe};
use crate::server::App;
use crate::server::players::Presented;
use crate::server::socket::ToEdge;
use crate::server::upgrade::Piped;

pub async fn serve_others(app: Arc<App>, router: Router) {
    let Some(cluster) = &app.cluster else { return };
    while let Some((request, pipe)) = cluster.next_request().await {
        let span = debug_span!("piped", peer = %request.address, game = field::Empty, watcher = field::Empty);
        tokio::spawn(serve(router.clone(), request, Arc::new(pipe)).instrument(span));
    }
}

async fn serve(router: Router, forwarded: Forwarded, pipe: Arc<Pipe>) {
    let request = Request::get(forwarded.path_and_query)
        .extension(ConnectInfo(SocketAddr::new(forwarded.address, 0)))
        .extension(Piped(forwarded.is_upgrade.then(|| pipe.clone())));
    let Ok(mut request) = request.body(Body::empty()) else { return };
    if let Some((key_hash, name)) = forwarded.player {
        request.extensions_mut().insert(Presented { key_hash, forwarded_as: Some(name) });
    }
    let Ok(response) = TowerToHyperService::new(router).call(request).await;
    let (head, body) = response.into_parts();
    if head.status != StatusCode::SWITCHING_PROTOCOLS
        && let Ok(body) = to_bytes(body, usize::MAX).await
    {
        let headers = head.headers.iter().map(|(name, value)| (name.to_string(), value.as_bytes().into())).collect();
        pipe.send(&ToEdge::Response { status: head.status.as_u16(), headers, body: body.into() });
    }
}
