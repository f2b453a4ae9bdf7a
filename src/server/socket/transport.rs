//! The bytes under a WebSocket, put together from tokio's adapters.

use std::io::Cursor;

use futures_util::SinkExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt, Chain, Join, Take};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;

use crate::server::limits::MAX_UNSENT;

/// It reads first what arrived behind the request's head, and then the TCP stream. tungstenite could take those early
/// bytes itself, but would keep a buffer of their size for life. `Take` counts the bytes that go into one message.
pub type Transport = Join<Take<Chain<Cursor<Box<[u8]>>, OwnedReadHalf>>, OwnedWriteHalf>;

pub fn new(tcp: TcpStream, early: &[u8], limit: u64) -> Transport {
    set_unsent_limit(&tcp, MAX_UNSENT);
    // The kernel's timeout cannot tell a client that takes no data from a gap in the network, which a game survives.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&tcp).set_tcp_user_timeout(None);
    let (reader, writer) = tcp.into_split();
    tokio::io::join(Cursor::new(Box::from(early)).chain(reader).take(limit), writer)
}

/// Allows `limit` more bytes, and says how many of the last `limit` were read.
pub fn renew(transport: &mut Transport, limit: u64) -> u64 {
    let reader = transport.reader_mut();
    let used = limit - reader.limit();
    reader.set_limit(limit);
    let (early, _) = reader.get_mut().get_mut();
    if early.position() == early.get_ref().len() as u64 {
        *early = Cursor::default();
    }
    used
}

pub fn is_exhausted(transport: &Transport) -> bool {
    transport.reader().limit() == 0
}

/// Ends the output, and discards input until the client hangs up.
pub async fn drain_until_closed(transport: &mut Transport) {
    let _ = transport.shutdown().await;
    let (_, tcp) = transport.reader_mut().get_mut().get_mut();
    let _ = tokio::io::copy(tcp, &mut tokio::io::sink()).await;
}

/// Writes what is queued, which may be last replies or the echo of a client's own close, and then the frame.
pub async fn write_last(stream: &mut WebSocketStream<Transport>, frame: Option<CloseFrame>) -> Result<(), Error> {
    // The kernel may take it all, so that a slow reader gets its close frame too.
    set_unsent_limit(stream.get_ref().writer().as_ref(), i32::MAX as u32);
    stream.flush().await?;
    if frame.is_some() {
        // tungstenite would send nothing once its input has ended, as it does at the limit on bytes.
        let mut bytes = Vec::new();
        Frame::close(frame).format(&mut bytes)?;
        stream.get_mut().write_all(&bytes).await?;
    }
    Ok(())
}

/// Left to itself the kernel queues megabytes, and the server would never learn that a reader is behind.
#[cfg(target_os = "linux")]
fn set_unsent_limit(tcp: &TcpStream, bytes: u32) {
    let _ = socket2::SockRef::from(tcp).set_tcp_notsent_lowat(bytes);
}

/// Other systems can bound only the whole buffer, which also holds what is in flight.
#[cfg(not(target_os = "linux"))]
fn set_unsent_limit(tcp: &TcpStream, bytes: u32) {
    let _ = socket2::SockRef::from(tcp).set_send_buffer_size(bytes.min(1 << 16) as usize * 8);
}
