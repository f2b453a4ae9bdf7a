//! The floor's server.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use tungstenite::handshake::derive_accept_key;

const TICK: Duration = Duration::from_millis(500);
const LISTENER: Token = Token(usize::MAX);
const TEXT: u8 = 0x81;
const CLOSE: u8 = 0x88;

/// Just enough state for a client to tell a key's reply from a tick.
struct Piece {
    x: u8,
    y: u8,
}

impl Piece {
    const SPAWN: Piece = Piece { x: 4, y: 1 };

    fn press(&mut self, key: &[u8], out: &mut Vec<u8>) {
        match key {
            b"left" => self.x = self.x.wrapping_sub(1),
            b"right" => self.x = self.x.wrapping_add(1),
            b"cw" | b"ccw" => {}
            b"down" if self.y < 19 => self.y += 1,
            b"down" | b"drop" => return self.spawn(out),
            _ => return,
        }
        self.frame("}", out);
    }

    fn spawn(&mut self, out: &mut Vec<u8>) {
        *self = Piece::SPAWN;
        self.frame(r#","next":1,"board":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,153391104,153391104]}"#, out);
    }

    fn frame(&self, tail: &str, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend([TEXT, 0]);
        write!(out, r#"{{"live":[1,0,{},{},{}]{tail}"#, self.x, self.y, 19 - self.y).expect("a Vec takes any write");
        out[start + 1] = (out.len() - start - 2) as u8;
    }
}

struct Client {
    stream: TcpStream,
    /// `None` until the handshake.
    piece: Option<Piece>,
    /// The start of a request or frame whose end has not arrived.
    unfinished: Vec<u8>,
}

impl Client {
    /// Answers what has arrived; true if that started a game with gravity.
    fn serve(&mut self, buffer: &mut [u8], out: &mut Vec<u8>) -> io::Result<bool> {
        let mut falls = false;
        loop {
            let kept = self.unfinished.len();
            buffer[..kept].copy_from_slice(&self.unfinished);
            let end = match self.stream.read(&mut buffer[kept..]) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => kept + count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(falls),
                Err(error) => return Err(error),
            };
            let input = &mut buffer[..end];
            out.clear();
            let used = match &mut self.piece {
                Some(piece) => play(piece, input, out)?,
                None if input.ends_with(b"\r\n\r\n") => {
                    let head = String::from_utf8_lossy(input);
                    upgrade(&head, out)?;
                    self.piece.insert(Piece::SPAWN).spawn(out);
                    falls = !head.contains("gravity=off");
                    end
                }
                None => 0,
            };
            self.unfinished = input[used..].to_vec();
            self.stream.write_all(out)?;
            // A short read has emptied the socket, so a second one would only say so.
            if end < buffer.len() {
                return Ok(falls);
            }
        }
    }

    fn tick(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        out.clear();
        if let Some(piece) = &mut self.piece {
            piece.press(b"down", out);
        }
        self.stream.write_all(out)
    }
}

fn upgrade(head: &str, out: &mut Vec<u8>) -> io::Result<()> {
    let mut headers = head.lines().filter_map(|line| line.split_once(':'));
    let (_, key) =
        headers.find(|(name, _)| name.eq_ignore_ascii_case("sec-websocket-key")).ok_or(ErrorKind::InvalidData)?;
    out.extend(b"HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: websocket\r\n");
    write!(out, "Sec-WebSocket-Accept: {}\r\n\r\n", derive_accept_key(key.trim().as_bytes()))
}

/// Answers each whole frame, and returns how many bytes they took. Only short, masked frames are understood.
fn play(piece: &mut Piece, input: &mut [u8], out: &mut Vec<u8>) -> io::Result<usize> {
    let mut used = 0;
    while let [kind, length, a, b, c, d, rest @ ..] = &mut input[used..] {
        if *kind == CLOSE || !(0x80..0xfe).contains(length) {
            return Err(ErrorKind::ConnectionAborted.into());
        }
        let Some(key) = rest.get_mut(..usize::from(*length & 0x7f)) else { break };
        key.iter_mut().zip([*a, *b, *c, *d].iter().cycle()).for_each(|(byte, mask)| *byte ^= mask);
        if *kind == TEXT {
            piece.press(key, out);
        }
        used += 6 + key.len();
    }
    Ok(used)
}

pub fn main() -> io::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let mut listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0).into())?;
    socket2::SockRef::from(&listener).listen(4096)?;
    let mut poll = Poll::new()?;
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    println!("listening on http://{}", listener.local_addr()?);

    // Places are never reused, so a closed game's tick cannot reach a new one.
    let mut clients: Vec<Option<Client>> = Vec::new();
    // All games share one period, so a queue keeps their ticks in order.
    let mut ticks: VecDeque<(Instant, usize)> = VecDeque::new();
    let (mut events, mut buffer, mut out) = (Events::with_capacity(1024), [0; 8192], Vec::new());
    loop {
        let timeout = ticks.front().map(|(due, _)| due.saturating_duration_since(Instant::now()));
        match poll.poll(&mut events, timeout) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => result?,
        }
        let now = Instant::now();
        while let Some(&(due, place)) = ticks.front().filter(|(due, _)| *due <= now) {
            ticks.pop_front();
            match clients[place].as_mut().map(|client| client.tick(&mut out)) {
                Some(Ok(())) => ticks.push_back((due + TICK, place)),
                _ => clients[place] = None,
            }
        }
        for event in &events {
            let Token(place) = event.token();
            if event.token() == LISTENER {
                while let Ok((mut stream, _)) = listener.accept() {
                    stream.set_nodelay(true)?;
                    poll.registry().register(&mut stream, Token(clients.len()), Interest::READABLE)?;
                    clients.push(Some(Client { stream, piece: None, unfinished: Vec::new() }));
                }
            } else if let Some(client) = &mut clients[place] {
                match client.serve(&mut buffer, &mut out) {
                    Ok(true) => ticks.push_back((Instant::now() + TICK, place)),
                    Ok(false) => {}
                    Err(_) => clients[place] = None,
                }
            }
        }
    }
}
