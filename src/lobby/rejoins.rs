//! Who may come back: the tokens of timed games, and the places that those games hold.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::mpsc::error::SendError;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::Instant;

use super::{Closing, Connection};
use crate::protocol::{Event, Token};

/// How long a spent token still tells how its game ended, for a player who missed the last message.
const SPENT_FOR: Duration = Duration::from_secs(600);
const MAX_SPENT: usize = 50_000;

/// Hands a game its next connection.
#[derive(Clone)]
pub struct ConnectionSender(mpsc::Sender<Box<dyn Connection>>);

impl ConnectionSender {
    /// Rejoins that come at once take turns. If the game has just ended, the client's next try is told so.
    pub async fn hand_over(self, connection: Box<dyn Connection>) {
        if let Err(SendError(connection)) = self.0.send(connection).await {
            connection.close(Closing::Lost).await;
        }
    }
}

pub enum Found {
    Running(ConnectionSender),
    Ended(Event),
    Unknown,
}

#[derive(Default)]
pub struct Rejoins {
    tokens: Mutex<Tokens>,
    /// Held while a saved game is brought back, so that a second request for it finds it running.
    pub reviving: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Tokens {
    running: HashMap<Token, Running>,
    /// The solo games that have no connection, by how long they have waited.
    waiting: BTreeSet<(Instant, Token)>,
    spent: HashMap<Token, Event>,
    spent_in_order: VecDeque<(Instant, Token)>,
}

struct Running {
    sender: ConnectionSender,
    /// The game's share of `--max-connections`. Its sockets take none of their own.
    place: Option<OwnedSemaphorePermit>,
}

/// A game can be rejoined for as long as this lives.
pub struct Rejoinable {
    rejoins: Arc<Rejoins>,
    pub token: Token,
    /// It closes if the game has to give way to a new player.
    pub connections: mpsc::Receiver<Box<dyn Connection>>,
    waiting_since: Option<Instant>,
}

impl Rejoins {
    pub fn register(self: &Arc<Rejoins>, token: Token, place: Option<OwnedSemaphorePermit>) -> Rejoinable {
        let (sender, connections) = mpsc::channel(1);
        self.tokens.lock().running.insert(token, Running { sender: ConnectionSender(sender), place });
        Rejoinable { rejoins: self.clone(), token, connections, waiting_since: None }
    }

    pub fn find(&self, token: Token) -> Found {
        let mut tokens = self.tokens.lock();
        tokens.forget_old();
        match (tokens.running.get(&token), tokens.spent.get(&token)) {
            (Some(game), _) => Found::Running(game.sender.clone()),
            (None, Some(&event)) => Found::Ended(event),
            (None, None) => Found::Unknown,
        }
    }

    /// Ends every timed game, so that those which wait for their player are recorded and saved before the server exits.
    pub fn end_all(&self) {
        self.tokens.lock().running.clear();
    }

    pub fn can_make_room(&self) -> bool {
        !self.tokens.lock().waiting.is_empty()
    }

    /// Ends the solo game that has waited longest for its player, if one waits, and gives its place.
    pub fn make_room(&self) -> Option<OwnedSemaphorePermit> {
        let mut tokens = self.tokens.lock();
        let (_, token) = tokens.waiting.pop_first()?;
        tokens.running.remove(&token)?.place
    }
}

impl Tokens {
    fn forget_old(&mut self) {
        while let Some(&(since, token)) = self.spent_in_order.front()
            && (since.elapsed() > SPENT_FOR || self.spent.len() > MAX_SPENT)
        {
            self.spent.remove(&token);
            self.spent_in_order.pop_front();
        }
    }
}

impl Rejoinable {
    /// Whether the game gives way to a new player on a full server.
    pub fn set_waiting(&mut self, waiting: bool) {
        let mut tokens = self.rejoins.tokens.lock();
        if let Some(since) = std::mem::replace(&mut self.waiting_since, waiting.then(Instant::now)) {
            tokens.waiting.remove(&(since, self.token));
        }
        tokens.waiting.extend(self.waiting_since.map(|since| (since, self.token)));
    }

    /// Spends the token. The game's last socket holds the returned place until it has closed.
    pub fn end(self, event: Event) -> Option<OwnedSemaphorePermit> {
        let mut tokens = self.rejoins.tokens.lock();
        tokens.spent.insert(self.token, event);
        tokens.spent_in_order.push_back((Instant::now(), self.token));
        tokens.forget_old();
        tokens.running.remove(&self.token)?.place
    }
}

impl Drop for Rejoinable {
    fn drop(&mut self) {
        self.set_waiting(false);
        self.rejoins.tokens.lock().running.remove(&self.token);
    }
}
