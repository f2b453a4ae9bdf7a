//! Many sockets on one thread, each with its own script.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use mio::{Events, Interest, Poll, Token};

use crate::Result;
use crate::link::{Link, after};
use crate::tally::Tally;

/// The most sockets to read, or keys to send, before turning to the other job.
pub const BATCH: usize = 64;

/// What one client sends, and what it makes of the answers.
pub trait Script {
    fn path(&self) -> &str;
    /// The frames to send as soon as the socket is open.
    fn greeting(&self) -> Vec<u8> {
        Vec::new()
    }
    /// The frames to send next.
    fn act(&mut self, now: Instant) -> &[u8];
    fn hear(&mut self, message: &[u8], now: Instant, tally: &mut Tally) -> Result<()>;
    /// How many keys are still unanswered.
    fn owed(&self) -> usize;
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
    link: Link,
    script: S,
    begun: bool,
}

pub struct Swarm<S> {
    pub poll: Poll,
    pub tally: Tally,
    /// How many games have sent their first message.
    pub begun: u32,
    /// Whether a client acts again as soon as it is owed nothing.
    pub closed_loop: bool,
    clients: Vec<Client<S>>,
    events: Events,
    buffer: Vec<u8>,
}

impl<S: Script> Swarm<S> {
    pub fn new() -> Result<Self> {
        Ok(Swarm {
            poll: Poll::new()?,
            tally: Tally::default(),
            begun: 0,
            closed_loop: false,
            clients: Vec::new(),
            events: Events::with_capacity(BATCH),
            buffer: vec![0; 1 << 17],
        })
    }

    pub fn join(&mut self, port: u16, script: S) -> Result<()> {
        let mut link = Link::open(port, script.path()).map_err(|error| format!("cannot connect: {error}"))?;
        link.send(&script.greeting())?;
        self.poll.registry().register(&mut link.stream, Token(self.clients.len()), Interest::READABLE)?;
        self.clients.push(Client { link, script, begun: false });
        Ok(())
    }

    pub fn act(&mut self, place: usize, now: Instant) -> Result<()> {
        let Client { link, script, .. } = &mut self.clients[place];
        link.send(script.act(now))
    }

    pub fn owed(&self) -> usize {
        self.clients.iter().map(|client| client.script.owed()).sum()
    }

    /// Waits for any event, and takes what has arrived. A token that is no client's only ends the wait.
    pub fn listen(&mut self, timeout: Duration) -> Result<()> {
        match self.poll.poll(&mut self.events, Some(timeout)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result?,
        }
        for event in &self.events {
            let Some(Client { link, script, begun }) = self.clients.get_mut(event.token().0) else { continue };
            let mut arrival = None;
            link.receive(&mut self.buffer, |message| {
                let now = *arrival.get_or_insert_with(Instant::now);
                self.begun += u32::from(!std::mem::replace(begun, true));
                script.hear(message, now, &mut self.tally)
            })?;
            if let Some(now) = arrival.filter(|_| self.closed_loop && script.owed() == 0) {
                link.send(script.act(now))?;
            }
        }
        Ok(())
    }
}
