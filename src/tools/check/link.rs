//! One socket to the checked server, which may be slow, silent or babbling.

use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::time::{Instant, sleep_until, timeout_at};
use tokio_tungstenite::tungstenite::{Error, Message as Frame};

use super::difference::{Difference, Stop, Symptom};
use super::message::{Message, WRONG_EVENT, printable};
use super::rule::Rule;
use super::server::Socket;
use super::session::Session;
use crate::engine::Key;
use crate::rules::{Millis, Move};

/// Waits are added up in slices, so that a stall of this process is not held against the server.
const SLICE: Duration = Duration::from_millis(100);
const RETRY: Duration = Duration::from_millis(400);

pub enum Received {
    Text(String),
    /// With a sentence that says how.
    Closed(String),
    Nothing,
}

pub struct Link<'a> {
    pub session: &'a Session,
    pub end: Instant,
    /// The last keys were sent together, or a tick came between, so what is at fault is a guess.
    pub guessing: bool,
    socket: Box<dyn Socket>,
    number: u64,
    /// Just before connecting.
    opened: Instant,
}

impl<'a> Link<'a> {
    /// A server may limit how many games it runs, so a refusal is a difference only if nothing else is heard from it.
    pub async fn open(session: &'a Session, end: Instant) -> Result<Link<'a>, Stop> {
        let mut refusals = 0;
        while Instant::now() < end {
            let connection = match session.first_socket.take() {
                Some(first) => Ok(first),
                None => {
                    let opened = Instant::now();
                    let attempt = timeout_at(end, session.server.open()).await.map_err(|_| Stop::TimeUp)?;
                    attempt.map(|socket| (socket, opened))
                }
            };
            match connection {
                Ok((socket, opened)) => {
                    return Ok(Link { session, end, guessing: false, socket, number: session.add_game(), opened });
                }
                Err(cause) if refusals >= 2 && session.last_heard.get().elapsed() > session.patience() => {
                    let detail = format!("The server stopped taking games: {}.", printable(&cause));
                    return Err(Stop::Different(Difference::new(Rule::Connection, detail).by_waiting()));
                }
                Err(cause) => session.refusal.replace(Some(printable(&cause))),
            };
            refusals += 1;
            sleep_until(end.min(Instant::now() + RETRY)).await;
        }
        Err(Stop::TimeUp)
    }

    pub fn age(&self) -> Millis {
        self.opened.elapsed().as_millis() as Millis
    }

    /// Sends the keys in one write. If that fails, the next read says why.
    pub async fn send(&mut self, keys: &[Move]) {
        let write = async {
            for &key in keys {
                self.socket.feed(Frame::text(Key::Move(key).name())).await?;
            }
            self.socket.flush().await
        };
        let _ = timeout_at(self.end, write).await;
    }

    /// Waits until `until`, or until `waited` has grown to the session's patience.
    pub async fn receive(&mut self, until: Instant, waited: &mut Duration) -> Result<Received, Stop> {
        loop {
            let start = Instant::now();
            if start >= self.end {
                return Err(Stop::TimeUp);
            } else if start >= until || *waited >= self.session.patience() {
                return Ok(Received::Nothing);
            }
            let frame = timeout_at(until.min(self.end).min(start + SLICE), self.socket.next()).await;
            *waited += start.elapsed().min(2 * SLICE);
            let malformed = |detail: String| Err(self.fail(Difference::new(Rule::Format, detail)));
            let how = match frame {
                Err(_) | Ok(Some(Ok(Frame::Ping(_) | Frame::Pong(_) | Frame::Frame(_)))) => continue,
                Ok(Some(Ok(Frame::Text(text)))) => {
                    self.session.add_message();
                    return Ok(Received::Text(text.as_str().into()));
                }
                Ok(Some(Ok(Frame::Binary(bytes)))) => {
                    return malformed(format!("A binary frame of {} bytes came.", bytes.len()));
                }
                Ok(Some(Err(Error::Capacity(_)))) => return malformed("A message of over 1 MiB came.".into()),
                Ok(Some(Err(Error::Utf8(_)))) => return malformed("A text frame was not UTF-8.".into()),
                Ok(Some(Ok(Frame::Close(Some(close))))) => {
                    format!("The server closed the socket with code {} \"{}\"", close.code, printable(&close.reason))
                }
                Ok(None | Some(Ok(Frame::Close(None)))) => "The server closed the socket".into(),
                Ok(Some(Err(error))) => format!("The connection broke ({})", printable(&error.to_string())),
            };
            return Ok(Received::Closed(format!("{how} before the game was over. Its own log may say why.")));
        }
    }

    pub fn parse(&self, text: &str) -> Result<Message, Box<Difference>> {
        let malformed = |cause: String| Difference::new(Rule::Format, format!("A message cannot be read. {cause}"));
        let message = Message::parse(text).map_err(|cause| malformed(cause).receiving(text))?;
        if message.empty_event && !self.session.goes_on {
            return Err(malformed(WRONG_EVENT.into()).receiving(text));
        } else if message.empty_event && !self.session.findings.borrow().any(Rule::Format, Symptom::Early) {
            self.pass(Difference::new(Rule::Format, WRONG_EVENT).showing(Symptom::Early).receiving(text));
        }
        if message.unknown.is_some() {
            self.session.unknown_key.replace(message.unknown.clone());
        }
        Ok(message)
    }

    /// Says which game the difference is in.
    pub fn sign(&self, mut difference: Box<Difference>) -> Box<Difference> {
        (difference.game, difference.open_games) = (Some(self.number), self.session.open_games.get());
        difference.confirmed = self.session.goes_on && !self.guessing;
        difference
    }

    pub fn fail(&self, difference: Box<Difference>) -> Stop {
        Stop::Different(self.sign(difference))
    }

    /// Notes a difference that the game goes on after.
    pub fn pass(&self, difference: Box<Difference>) {
        self.session.note_passed(self.sign(difference));
    }
}

impl Drop for Link<'_> {
    fn drop(&mut self) {
        // Without a close frame, many servers log an error. Its answer is not worth waiting for.
        let _ = self.socket.close().now_or_never();
        self.session.open_games.update(|open| open - 1);
    }
}
