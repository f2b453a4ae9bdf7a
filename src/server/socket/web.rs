//! A WebSocket on a TCP stream. An idle one holds no buffer but tungstenite's smallest.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::io::{self, ErrorKind, Read, Write};
use std::task::Poll;

use socket2::SockRef;
use tokio::io::{AsyncWriteExt, Interest};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Control, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::frame::{Frame, FrameHeader};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message, WebSocket};

use super::end::End;
use crate::server::limits::{MAX_MESSAGE, MAX_UNSENT};

/// The most that one call reads from the kernel, and the room that replies start with.
const CHUNK: usize = 1024;

pub struct WebClient {
    tcp: TcpStream,
    frames: WebSocket<Buffers>,
}

/// What tungstenite reads and writes.
struct Buffers {
    unread: VecDeque<u8>,
    unsent: Vec<u8>,
    /// How many more bytes may go into the message that is being read.
    budget: u32,
    /// tungstenite has parsed all that has arrived.
    is_drained: bool,
}

impl WebClient {
    /// `early` is whatever arrived behind the request's head, and `budget` the bytes that may go into one message.
    pub fn new(tcp: TcpStream, early: &[u8], budget: u32) -> WebClient {
        set_unsent_limit(&tcp, MAX_UNSENT);
        // The kernel's timeout cannot tell a client that takes no data from a gap in the network, which a game survives.
        #[cfg(target_os = "linux")]
        let _ = SockRef::from(&tcp).set_tcp_user_timeout(None);
        // The default buffer, of 128 KiB, would be 50 times the rest of a game.
        let config = WebSocketConfig::default()
            .read_buffer_size(24)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        let buffers = Buffers { unread: early.to_vec().into(), unsent: Vec::new(), budget, is_drained: false };
        WebClient { tcp, frames: WebSocket::from_raw_socket(buffers, Role::Server, Some(config)) }
    }

    /// Returns when there may be something to `read`, or room to `write`. Cancel safe.
    pub fn ready(&mut self, read: bool, write: bool) -> impl Future<Output = Result<(), End>> {
        // `TcpStream::ready` would take 130 bytes more in every game, and three locks in place of one.
        poll_fn(move |context| {
            if read && self.tcp.poll_read_ready(context).is_ready() {
                Poll::Ready(self.receive())
            } else if write {
                self.tcp.poll_write_ready(context).map_err(|_| End::Lost)
            } else {
                Poll::Pending
            }
        })
    }

    /// For when tungstenite has parsed all that came before.
    fn receive(&mut self) -> Result<(), End> {
        let mut chunk = Vec::with_capacity(CHUNK);
        let outcome = self.tcp.try_io(Interest::READABLE, || match self.tcp.try_read_buf(&mut chunk)? {
            // A short read has emptied the socket. Saying so saves the system call that would find that out.
            1..CHUNK if cfg!(unix) => Err(ErrorKind::WouldBlock.into()),
            count => Ok(count),
        });
        let buffers = self.frames.get_mut();
        buffers.unread = chunk.into();
        buffers.is_drained = false;
        match outcome {
            Ok(1..) => Ok(()),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(()),
            _ => Err(End::Lost),
        }
    }

    /// The next message, if all of it has been received.
    pub fn try_read(&mut self) -> Result<Option<Message>, End> {
        if self.frames.get_ref().is_drained {
            return Ok(None);
        }
        match self.frames.read() {
            Ok(message) => {
                if message.is_ping() || message.is_close() {
                    // Queues tungstenite's answer.
                    let _ = self.frames.flush();
                }
                Ok(Some(message))
            }
            // Endless empty fragments never add up to a message.
            Err(_) if self.frames.get_ref().budget == 0 => Err(End::Flood),
            Err(Error::Io(_)) => {
                self.frames.get_mut().is_drained = true;
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Allows `budget` more bytes, and says how many of the last `budget` were read.
    pub fn renew(&mut self, budget: u32) -> u32 {
        budget - std::mem::replace(&mut self.frames.get_mut().budget, budget)
    }

    pub fn send_text(&mut self, text: &str) {
        self.queue(OpCode::Data(Data::Text), text.as_bytes());
    }

    pub fn ping(&mut self) {
        self.queue(OpCode::Control(Control::Ping), &[]);
    }

    /// tungstenite's own `write` would keep a buffer for life, as large as the largest burst.
    fn queue(&mut self, opcode: OpCode, payload: &[u8]) {
        if self.frames.can_write() {
            let unsent = &mut self.frames.get_mut().unsent;
            unsent.reserve(CHUNK.saturating_sub(unsent.len()));
            let _ = FrameHeader { opcode, ..FrameHeader::default() }.format(payload.len() as u64, unsent);
            unsent.extend_from_slice(payload);
        }
    }

    /// Says whether the kernel has taken all that was queued.
    pub fn try_flush(&mut self) -> Result<bool, End> {
        let unsent = &mut self.frames.get_mut().unsent;
        while !unsent.is_empty() {
            match self.tcp.try_write(unsent) {
                Ok(count) => drop(unsent.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
                Err(_) => return Err(End::Lost),
            }
        }
        *unsent = Vec::new();
        Ok(true)
    }

    /// Writes what is queued, which may be last replies or the echo of a client's own close, and then the frame.
    pub async fn write_last(&mut self, frame: Option<CloseFrame>) {
        let unsent = &mut self.frames.get_mut().unsent;
        // The kernel may take it all, so that a slow reader gets its close frame too.
        set_unsent_limit(&self.tcp, i32::MAX as u32);
        if frame.is_some() {
            let _ = Frame::close(frame).format(unsent);
        }
        let _ = self.tcp.write_all(unsent).await;
    }

    /// Ends the output, and discards input until the client hangs up.
    pub async fn drain_until_closed(&mut self) {
        let _ = self.tcp.shutdown().await;
        let _ = tokio::io::copy(&mut self.tcp, &mut tokio::io::sink()).await;
    }
}

impl Read for Buffers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = Read::take(&mut self.unread, self.budget.into()).read(buffer)?;
        self.budget -= count as u32;
        if self.unread.is_empty() {
            self.unread = VecDeque::new();
        }
        if count == 0 { Err(ErrorKind::WouldBlock.into()) } else { Ok(count) }
    }
}

impl Write for Buffers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Write::write(&mut self.unsent, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Left to itself the kernel queues megabytes, and the server would never learn that a reader is behind.
#[cfg(target_os = "linux")]
fn set_unsent_limit(tcp: &TcpStream, bytes: u32) {
    let _ = SockRef::from(tcp).set_tcp_notsent_lowat(bytes);
}

/// Other systems can bound only the whole buffer, which also holds what is in flight.
#[cfg(not(target_os = "linux"))]
fn set_unsent_limit(tcp: &TcpStream, bytes: u32) {
    let _ = SockRef::from(tcp).set_send_buffer_size(bytes.min(1 << 16) as usize * 8);
}
