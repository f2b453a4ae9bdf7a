//! A tokio TCP stream, dressed as the non-blocking `Read + Write` that tungstenite drives.

use std::io::{self, ErrorKind, Read, Write};
use std::pin::Pin;
use std::task::{Context, Poll};

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

/// With the socket's read buffer, a turn is 1 KiB of input: about a hundred keys.
const READS_PER_TURN: u8 = 4;

pub struct Wire {
    pub tcp: TcpStream,
    reads: u8,
    /// Set by each write that the kernel takes.
    pub progressed: bool,
}

/// A [`Wire`] during one poll: where it would block, the task is woken later.
pub struct Polled<'a, 'b>(pub &'a mut Wire, pub &'a mut Context<'b>);

impl Wire {
    pub fn new(tcp: TcpStream) -> Wire {
        Wire { tcp, reads: 0, progressed: false }
    }

    /// Starts the next turn. True if the last was cut short, so that input may be waiting with no wake-up due.
    pub fn end_turn(&mut self) -> bool {
        std::mem::take(&mut self.reads) == READS_PER_TURN
    }
}

impl Read for Polled<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Polled(wire, cx) = self;
        let mut buffer = ReadBuf::new(buffer);
        if wire.reads == READS_PER_TURN || Pin::new(&mut wire.tcp).poll_read(cx, &mut buffer)?.is_pending() {
            return Err(ErrorKind::WouldBlock.into());
        }
        wire.reads += 1;
        Ok(buffer.filled().len())
    }
}

impl Write for Polled<'_, '_> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        let Polled(wire, cx) = self;
        let written = match Pin::new(&mut wire.tcp).poll_write(cx, data) {
            Poll::Ready(written) => written?,
            // The kernel reports room only once much of its buffer is free. Trying anyway tells slow from stuck.
            Poll::Pending => SockRef::from(&wire.tcp).send(data)?,
        };
        wire.progressed = true;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
