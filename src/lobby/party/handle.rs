//! How others talk to a party's task.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::Instant;

use super::feed::Frame;
use crate::contest::party::{ConnectionId, Credential, Input, Parting, Party};
use crate::lobby::{Entrant, Seating};
use crate::protocol::party::{Denial, Greeting, ToPage};
use crate::protocol::{GameId, Name, PlayerId};

#[derive(Clone)]
pub struct Handle {
    pub code_hash: Arc<str>,
    /// Each message gets a few replies at most, and a socket pays for its messages, so no queue here needs a bound.
    pub(super) inbox: mpsc::UnboundedSender<Message>,
    pub frames: watch::Receiver<Arc<Frame>>,
    pub record: Arc<Mutex<Record>>,
}

/// What decides whether a party is saved, and whether it stays in memory.
#[derive(Default)]
pub struct Record {
    pub text: Arc<str>,
    /// What the database has, if anything.
    pub saved: Option<Arc<str>>,
    pub worth: u8,
    pub empty_since: Option<Instant>,
}

impl Record {
    pub fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.text)
    }
}

pub enum Message {
    Page(ConnectionId, Greeting, Option<PlayerId>, mpsc::UnboundedSender<ToPage>),
    Game(ConnectionId, Credential, Box<Entrant>, oneshot::Sender<Result<Name, Denial>>),
    Input(Input),
    Read(Box<dyn FnOnce(&Party) + Send>),
    Stop,
    Abandon,
}

impl Handle {
    pub async fn read<T: Send + 'static>(&self, read: impl FnOnce(&Party) -> T + Send + 'static) -> Result<T, Denial> {
        let (sender, answer) = oneshot::channel();
        self.send(Message::Read(Box::new(|party| drop(sender.send(read(party))))));
        answer.await.map_err(|_| Denial::Unreachable)
    }

    /// The messages end when the party has left this server.
    pub fn open_page(
        &self,
        greeting: Greeting,
        player: Option<PlayerId>,
    ) -> (Connection, mpsc::UnboundedReceiver<ToPage>) {
        let (connection, (sender, messages)) = (self.connect(), mpsc::unbounded_channel());
        self.send(Message::Page(connection.id, greeting, player, sender));
        (connection, messages)
    }

    /// The server is stopping. Once this returns, the record is final.
    pub(super) async fn stop(&self) {
        self.send(Message::Stop);
        self.inbox.closed().await;
    }

    /// The party goes on elsewhere or not at all, while the server stays.
    pub fn abandon(&self) {
        self.send(Message::Abandon);
    }

    pub fn is_here(&self) -> bool {
        !self.inbox.is_closed()
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.inbox.strong_count() > 1
    }

    pub fn connect(&self) -> Connection {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Connection { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), party: self.clone(), parting: Parting::Lost }
    }

    fn send(&self, message: Message) {
        let _ = self.inbox.send(message);
    }
}

/// Dropping it closes it.
pub struct Connection {
    id: ConnectionId,
    pub party: Handle,
    pub parting: Parting,
}

impl Connection {
    /// Waits for the next round as a game socket. A script that gave no name keeps the one that it is given.
    pub async fn open_game(&self, credential: &mut Credential, game: GameId) -> Result<Seating, Denial> {
        let ((entrant, seating), (sender, answer)) = (Entrant::player(game, None), oneshot::channel());
        self.party.send(Message::Game(self.id, credential.clone(), Box::new(entrant), sender));
        let name = answer.await.map_err(|_| Denial::Unreachable)??;
        if let Credential::Name(given) = credential {
            given.get_or_insert(name);
        }
        Ok(seating)
    }

    pub fn say(&self, text: String) {
        self.party.send(Message::Input(Input::Text(self.id, text)));
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.party.send(Message::Input(Input::Close(self.id, self.parting)));
    }
}
