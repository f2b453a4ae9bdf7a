//! Accepts connections and speaks HTTP on them, or turns them away.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tracing::{Instrument, debug, debug_span, field};

use super::limits::{HEAD_TIMEOUT, MAX_HEAD};
use super::refusal::{RETRY_AFTER, Refusal};

/// How long to wait before accepting again, when not even a refusal can be accepted.
const RETRY: Duration = Duration::from_millis(50);
/// How long a refused connection may take to send the request that the refusal answers.
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_WAITING_REFUSALS: usize = 256;

/// Never returns. At most `capacity` connections speak plain HTTP at a time; an upgraded one no longer counts.
pub async fn forever(listener: TcpListener, router: Router, capacity: usize) {
    let permits = Arc::new(Semaphore::new(capacity.min(Semaphore::MAX_PERMITS)));
    let waiting_refusals = Arc::new(Semaphore::new(MAX_WAITING_REFUSALS));
    // A descriptor held in reserve, so that a client can be answered when there is no other.
    let reserve = || SockRef::from(&listener).try_clone().ok();
    let mut spare = reserve();
    loop {
        let (tcp, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => continue,
            Err(error) => {
                debug!("cannot accept: {error}");
                if spare.take().is_none() {
                    sleep(RETRY).await;
                }
                continue;
            }
        };
        spare = spare.or_else(reserve);
        if spare.is_none() {
            refuse(tcp, &Refusal::NoDescriptor);
        } else if let Ok(permit) = permits.clone().try_acquire_owned() {
            let span = debug_span!("connection", %peer, game = field::Empty, watcher = field::Empty);
            tokio::spawn(serve(tcp, peer, router.clone(), permit).instrument(span));
            // One handshake at a time reuses hyper's buffers; a crowd at once leaves holes in the heap.
            tokio::task::yield_now().await;
        } else if let Ok(permit) = waiting_refusals.clone().try_acquire_owned() {
            tokio::spawn(async move {
                let _ = timeout(REFUSAL_TIMEOUT, tcp.peek(&mut [0])).await;
                refuse(tcp, &Refusal::TooManyRequests);
                drop(permit);
            });
        } else {
            refuse(tcp, &Refusal::TooManyRequests);
        }
    }
}

async fn serve(tcp: TcpStream, peer: SocketAddr, router: Router, _permit: OwnedSemaphorePermit) {
    // A connection that has said nothing yet gets no buffers, and no room for hyper's state.
    let deadline = Instant::now() + HEAD_TIMEOUT;
    if let Ok(Ok(1..)) = timeout_at(deadline, tcp.peek(&mut [0])).await {
        Box::pin(speak_http(tcp, peer, router, deadline)).await;
    }
}

async fn speak_http(tcp: TcpStream, peer: SocketAddr, router: Router, deadline: Instant) {
    // Nagle's algorithm can hold a reply back for 40 ms.
    let _ = tcp.set_nodelay(true);
    // hyper has no timeout for a client that takes no reply.
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(&tcp).set_tcp_user_timeout(Some(super::limits::STALL_TIMEOUT));

    let routes = TowerToHyperService::new(router);
    let service = service_fn(move |mut request| {
        hyper::Request::extensions_mut(&mut request).insert(ConnectInfo(peer));
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(deadline.saturating_duration_since(Instant::now()))
        .max_buf_size(MAX_HEAD)
        .serve_connection(TokioIo::new(tcp), service)
        .with_upgrades();
    if let Err(error) = connection.await {
        debug!("HTTP connection ended: {error}");
    }
}

/// Answers 503 and closes, without waiting for anything.
fn refuse(tcp: TcpStream, refusal: &Refusal) {
    refusal.record();
    let line = format!("{refusal}\n");
    let reply = format!(
        "HTTP/1.1 503 Service Unavailable\r\nretry-after: {RETRY_AFTER}\r\ncontent-type: text/plain\r\n\
         content-length: {}\r\nconnection: close\r\n\r\n{line}",
        line.len(),
    );
    if let Ok(mut tcp) = tcp.into_std() {
        let _ = tcp.write(reply.as_bytes());
        let _ = tcp.shutdown(Shutdown::Write);
        // Closing over an unread request would reset the connection, and the client might lose the reply.
        let _ = tcp.read(&mut [0; 8192]);
    }
}
