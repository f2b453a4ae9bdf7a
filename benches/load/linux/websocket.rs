//! A WebSocket client that does no more than a benchmark needs, so that it costs less than the servers.

use std::io::{ErrorKind, Read, Write};
use std::net::Ipv4Addr;
use std::time::Duration;

use mio::net::TcpStream;

use super::Result;

const TEXT: u8 = 0x81;
const CLOSE: u8 = 0x88;
const PING: u8 = 0x89;
const PONG: u8 = 0x8a;
/// Not zero, which would let a server skip unmasking.
const MASK: [u8; 4] = [0x37, 0xfa, 0x21, 0x3d];

/// One frame for each key, ready to send.
pub fn frames(keys: &[&str]) -> Vec<u8> {
    keys.iter().flat_map(|key| frame(TEXT, key.as_bytes())).collect()
}

fn frame(kind: u8, payload: &[u8]) -> Vec<u8> {
    let masked = payload.iter().zip(MASK.iter().cycle()).map(|(byte, mask)| byte ^ mask);
    [kind, 0x80 | payload.len() as u8].into_iter().chain(MASK).chain(masked).collect()
}

/// What follows the first `marker`.
pub fn after<'a>(bytes: &'a [u8], marker: &[u8]) -> Option<&'a [u8]> {
    bytes.windows(marker.len()).position(|window| window == marker).map(|at| &bytes[at + marker.len()..])
}

pub struct WebSocket {
    pub stream: TcpStream,
    upgraded: bool,
    /// The start of a response or frame whose end has not arrived.
    unfinished: Vec<u8>,
}

impl WebSocket {
    pub fn open(port: u16, path: &str) -> Result<WebSocket> {
        let stream = std::net::TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), Duration::from_secs(5))?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        // Closing by reset leaves no TIME_WAIT entries to slow the next run.
        socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
        let mut socket = WebSocket { stream: TcpStream::from_std(stream), upgraded: false, unfinished: Vec::new() };
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
        );
        socket.send(request.as_bytes())?;
        Ok(socket)
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.stream.write_all(bytes).map_err(|error| format!("cannot send: {error}").into())
    }

    /// Hands over each message that has arrived.
    pub fn receive(&mut self, buffer: &mut [u8], mut on_message: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        loop {
            let kept = self.unfinished.len();
            buffer[..kept].copy_from_slice(&self.unfinished);
            let end = match self.stream.read(&mut buffer[kept..]) {
                Ok(0) => return Err("the server closed a socket".into()),
                Ok(count) => kept + count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                Err(error) => return Err(format!("cannot receive: {error}").into()),
            };
            self.unfinished = self.parse(&buffer[..end], &mut on_message)?.to_vec();
            // A short read has emptied the socket, so a second one would only say so.
            if end < buffer.len() {
                return Ok(());
            }
        }
    }

    /// Returns what is left after the last whole frame.
    fn parse<'a>(&mut self, mut input: &'a [u8], on_message: &mut impl FnMut(&[u8]) -> Result<()>) -> Result<&'a [u8]> {
        if !self.upgraded {
            let Some(rest) = after(input, b"\r\n\r\n") else { return Ok(input) };
            if !input.starts_with(b"HTTP/1.1 101") {
                return Err(format!("refused: {}", String::from_utf8_lossy(input).lines().next().unwrap_or("")).into());
            }
            (self.upgraded, input) = (true, rest);
        }
        loop {
            let (kind, length, rest) = match *input {
                [kind, length @ 0..=125, ref rest @ ..] => (kind, u16::from(length), rest),
                [kind, 126, high, low, ref rest @ ..] => (kind, u16::from_be_bytes([high, low]), rest),
                [_, 127..=255, ..] => return Err("a frame is masked or too long".into()),
                _ => return Ok(input),
            };
            let Some((payload, rest)) = rest.split_at_checked(length.into()) else { return Ok(input) };
            match (kind, payload) {
                (TEXT, _) => on_message(payload)?,
                (PING, _) => self.send(&frame(PONG, payload))?,
                (CLOSE, &[high, low, ..]) => {
                    return Err(format!("the server closed a socket with {}", u16::from_be_bytes([high, low])).into());
                }
                _ => return Err(format!("an unexpected frame, of kind {kind:#x}").into()),
            }
            input = rest;
        }
    }
}
