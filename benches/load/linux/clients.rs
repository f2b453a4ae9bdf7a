//! Many sockets on one thread, each with its own script.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use mio::{Events, Interest, Poll, Token};

use super::Result;
use super::measurements::Measurements;
use super::websocket::{WebSocket, after};

/// The most sockets to read, or keys to send, before turning to the other job.
pub const BATCH: usize = 64;

/// What one client sends, and what it makes of the answers.
pub trait Script {
    fn path(&self) -> &str;
    /// The frames to send as soon as the socket is open.
    fn first_frames(&self) -> Vec<u8> {
        Vec::new()
    }
    /// The frames to send next.
    fn act(&mut self, now: Instant) -> &[u8];
    fn on_message(&mut self, message: &[u8], now: Instant, measured: &mut Measurements) -> Result<()>;
    /// How many keys are still unanswered.
    fn unanswered(&self) -> usize;
}

/// Whether the message brings a new piece. Scripts are chosen so that no game ends, so an end is an error.
pub fn is_lock(message: &[u8]) -> Result<bool> {
    // Twenty rows need at least this much, which spares the search on most messages.
    if message.len() < 40 {
        return Ok(false);
    }
    match after(message, b"\"event\"") {
        Some(_) => Err("a game ended".into()),
        None => Ok(true),
    }
}

struct Client<S> {
    socket: WebSocket,
    script: S,
    begun: bool,
}

pub struct Clients<S> {
    pub poll: Poll,
    pub measured: Measurements,
    /// How many games have sent their first message.
    pub begun: u32,
    /// Whether a client acts again as soon as it has all its replies.
    pub closed_loop: bool,
    all: Vec<Client<S>>,
    events: Events,
    buffer: Vec<u8>,
}

impl<S: Script> Clients<S> {
    pub fn new() -> Result<Self> {
        Ok(Clients {
            poll: Poll::new()?,
            measured: Measurements::default(),
            begun: 0,
            closed_loop: false,
            all: Vec::new(),
            events: Events::with_capacity(BATCH),
            buffer: vec![0; 1 << 17],
        })
    }

    pub fn connect(&mut self, port: u16, script: S, query: Option<&str>) -> Result<()> {
        let path = [script.path()].into_iter().chain(query).collect::<Vec<_>>().join("&");
        let mut socket = WebSocket::open(port, &path).map_err(|error| format!("cannot connect: {error}"))?;
        socket.send(&script.first_frames())?;
        self.poll.registry().register(&mut socket.stream, Token(self.all.len()), Interest::READABLE)?;
        self.all.push(Client { socket, script, begun: false });
        Ok(())
    }

    pub fn act(&mut self, index: usize, now: Instant) -> Result<()> {
        let Client { socket, script, .. } = &mut self.all[index];
        socket.send(script.act(now))
    }

    pub fn unanswered(&self) -> usize {
        self.all.iter().map(|client| client.script.unanswered()).sum()
    }

    /// Waits for any event, and takes what has arrived. A token that is no client's only ends the wait.
    pub fn receive(&mut self, timeout: Duration) -> Result<()> {
        match self.poll.poll(&mut self.events, Some(timeout)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result?,
        }
        for event in &self.events {
            let Some(Client { socket, script, begun }) = self.all.get_mut(event.token().0) else { continue };
            let mut arrival = None;
            socket.receive(&mut self.buffer, |message| {
                let now = *arrival.get_or_insert_with(Instant::now);
                self.begun += u32::from(!std::mem::replace(begun, true));
                script.on_message(message, now, &mut self.measured)
            })?;
            if let Some(now) = arrival.filter(|_| self.closed_loop && script.unanswered() == 0) {
                socket.send(script.act(now))?;
            }
        }
        Ok(())
    }
}
