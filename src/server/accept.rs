//! Accepts connections and speaks HTTP on them, or turns them away.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};
use tracing::{debug, warn};

use super::limits::{HEAD_TIMEOUT, MAX_HEAD};
use super::upgrade::Refusal;

/// How long a refusal waits for the request that it answers, and a failed accept before the next.
const PAUSE: Duration = Duration::from_millis(50);
const WARNING_INTERVAL: Duration = Duration::from_secs(600);

/// Never returns. At most `capacity` connections speak plain HTTP at a time; an upgraded one no longer counts.
pub async fn forever(listener: TcpListener, router: Router, capacity: usize) {
    let room = Arc::new(Semaphore::new(capacity.min(Semaphore::MAX_PERMITS)));
    // A descriptor held in reserve, so that a client can be answered when there is no other.
    let reserve = || SockRef::from(&listener).try_clone();
    let mut spare = reserve();
    let mut next_warning = Instant::now();
    loop {
        match listener.accept().await {
            Ok((tcp, _)) => match room.clone().try_acquire_owned() {
                Ok(permit) => {
                    let router = router.clone();
                    tokio::spawn(async move {
                        serve(tcp, router).await;
                        drop(permit);
                    });
                    // One handshake at a time reuses hyper's buffers; a crowd at once leaves holes in the heap.
                    tokio::task::yield_now().await;
                }
                Err(_) => refuse(tcp).await,
            },
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                if next_warning <= Instant::now() {
                    warn!("cannot accept more connections: {error}");
                    next_warning = Instant::now() + WARNING_INTERVAL;
                }
                drop(spare);
                match poll_fn(|cx| Poll::Ready(listener.poll_accept(cx))).await {
                    Poll::Ready(Ok((tcp, _))) => refuse(tcp).await,
                    Poll::Ready(Err(_)) => sleep(PAUSE).await,
                    Poll::Pending => {}
                }
                spare = reserve();
            }
        }
    }
}

async fn serve(tcp: TcpStream, router: Router) {
    // Nagle's algorithm can hold a reply back for 40 ms.
    let _ = tcp.set_nodelay(true);
    // Data also waits in the kernel's buffer, where only the kernel can see that it is stuck.
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(&tcp).set_tcp_user_timeout(Some(super::limits::STALL_TIMEOUT));

    // A connection that has said nothing yet gets no buffers.
    let deadline = Instant::now() + HEAD_TIMEOUT;
    if tokio::time::timeout_at(deadline, tcp.readable()).await.is_err() {
        return;
    }
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(deadline.saturating_duration_since(Instant::now()))
        .max_buf_size(MAX_HEAD)
        .serve_connection(TokioIo::new(tcp), TowerToHyperService::new(router))
        .with_upgrades();
    if let Err(error) = connection.await {
        debug!("HTTP connection ended: {error}");
    }
}

async fn refuse(mut tcp: TcpStream) {
    let reply = format!(
        "HTTP/1.1 503 Service Unavailable\r\nretry-after: {}\r\ncontent-type: text/plain\r\ncontent-length: {}\r\n\
         connection: close\r\n\r\n{}",
        Refusal::RETRY_AFTER,
        Refusal::FULL.len(),
        Refusal::FULL,
    );
    // Closing over an unread request would reset the connection and lose the reply.
    let _ = timeout(PAUSE, tcp.read(&mut [0; 4096])).await;
    let _ = timeout(PAUSE, tcp.write_all(reply.as_bytes())).await;
}
