//! Joins a socket on one server to a timed game on another.
//!
//! The broker may lose a message. A tunnel does not repair that: it fails as a socket would, and the client rejoins.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};

use super::RETRY_INTERVAL;
use super::broker::Broker;
use super::message::{Message, ServerId, To, TunnelItem};
use crate::lobby::{Closing, Connection, Received};
use crate::protocol::Token;

/// A tunnel that hears nothing for this long has failed.
const TIMEOUT: Duration = Duration::from_secs(3);
/// The least time between two frames of one client, so that its flood is not a flood on the broker.
const FRAME_SPACING: Duration = Duration::from_millis(2);
/// Items that may wait for their reader. One more fails the tunnel.
const QUEUE: usize = 1024;

/// Where the items of each tunnel go, and the number of the next.
#[derive(Default)]
pub struct Tunnels(HashMap<(ServerId, u64), (mpsc::Sender<TunnelItem>, u64)>);

impl Tunnels {
    /// `next` is the number of the first item that is still to come.
    pub fn open(&mut self, broker: &Arc<Broker>, peer: ServerId, id: u64, next: u64) -> TunnelEnd {
        let ((sender, items), now) = (mpsc::channel(QUEUE), Instant::now());
        self.0.insert((peer, id), (sender, next));
        TunnelEnd { broker: broker.clone(), peer, id, items, sent: 0, sent_at: now, heard_at: now }
    }

    pub fn deliver(&mut self, peer: ServerId, id: u64, number: u64, item: TunnelItem) {
        let Some((sender, next)) = self.0.get_mut(&(peer, id)) else { return };
        if number == *next && sender.try_send(item).is_ok() {
            *next += 1;
        } else {
            self.0.remove(&(peer, id));
        }
    }

    pub fn on_server_left(&mut self, server: ServerId) {
        self.0.retain(|&(peer, _), _| peer != server);
    }

    pub fn remove_closed(&mut self) {
        self.0.retain(|_, (sender, _)| !sender.is_closed());
    }
}

pub struct TunnelEnd {
    broker: Arc<Broker>,
    peer: ServerId,
    id: u64,
    items: mpsc::Receiver<TunnelItem>,
    sent: u64,
    sent_at: Instant,
    heard_at: Instant,
}

impl TunnelEnd {
    /// On the socket's server: forwards both ways until either side ends.
    pub async fn forward(mut self, token: Token, mut socket: Box<dyn Connection>) {
        self.put(TunnelItem::Open(token));
        let reason = loop {
            tokio::select! {
                biased;
                item = self.take() => match item {
                    TunnelItem::Text(text) => socket.send(text),
                    TunnelItem::Ping => socket.ping(),
                    TunnelItem::Finished => break Closing::Finished,
                    TunnelItem::Replaced => break Closing::Replaced,
                    _ => break Closing::Lost,
                },
                received = socket.receive() => {
                    match received {
                        Received::Text(text) => self.put(TunnelItem::Text(text)),
                        Received::Pong => self.put(TunnelItem::Pong),
                        Received::Closed => {
                            self.put(TunnelItem::Closed);
                            break Closing::Lost;
                        }
                        Received::Lost => break Closing::Lost,
                    }
                    sleep(FRAME_SPACING).await;
                }
            }
        };
        drop(self);
        socket.close(reason).await;
    }

    fn put(&mut self, item: TunnelItem) {
        self.broker.send(To::Server(self.peer), Message::Tunnel { tunnel: self.id, number: self.sent, item });
        (self.sent, self.sent_at) = (self.sent + 1, Instant::now());
    }

    /// The next item, which is `Lost` if the tunnel has failed. Cancel safe.
    async fn take(&mut self) -> TunnelItem {
        loop {
            tokio::select! {
                biased;
                item = self.items.recv() => {
                    self.heard_at = Instant::now();
                    if item != Some(TunnelItem::KeepAlive) {
                        return item.unwrap_or(TunnelItem::Lost);
                    }
                }
                () = sleep_until(self.heard_at + TIMEOUT) => return TunnelItem::Lost,
                () = sleep_until(self.sent_at + RETRY_INTERVAL) => self.put(TunnelItem::KeepAlive),
            }
        }
    }
}

impl Drop for TunnelEnd {
    fn drop(&mut self) {
        self.put(TunnelItem::Lost);
    }
}

/// On the game's server, the tunnel stands in for the socket.
impl Connection for TunnelEnd {
    fn send(&mut self, text: String) {
        self.put(TunnelItem::Text(text));
    }

    fn ping(&mut self) {
        self.put(TunnelItem::Ping);
    }

    fn is_behind(&self) -> bool {
        false
    }

    fn receive(&mut self) -> BoxFuture<'_, Received> {
        Box::pin(async {
            match self.take().await {
                TunnelItem::Text(text) => Received::Text(text),
                TunnelItem::Pong => Received::Pong,
                TunnelItem::Closed => Received::Closed,
                _ => Received::Lost,
            }
        })
    }

    fn close(mut self: Box<Self>, reason: Closing) -> BoxFuture<'static, ()> {
        match reason {
            Closing::Finished => self.put(TunnelItem::Finished),
            Closing::Replaced => self.put(TunnelItem::Replaced),
            Closing::Draining | Closing::Lost => {}
        }
        Box::pin(async {})
    }
}
