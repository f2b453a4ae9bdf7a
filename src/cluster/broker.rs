//! Sends and receives messages through NATS. Sending never waits.

use std::error::Error;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, SubscribeError, Subscriber};
use futures_util::StreamExt;
use futures_util::stream::{self, Select};
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval};

use super::address::Address;
use super::connection::{self, Monitor};
use super::message::{Envelope, Message, ServerId, To};
use super::skipped::SkippedLog;

/// Messages that may wait to be published. More are dropped, as the broker itself might drop them.
const OUTGOING_QUEUE: usize = 16_384;
const INCOMING_QUEUE: usize = 256;
/// How often denied subjects are tried again.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

/// The link to the broker. It prints as `/healthz` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Connected,
    /// Connected, but the broker does not let this server publish or subscribe to some of its subjects.
    Denied,
    Disconnected,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Status::Connected => "connected",
            Status::Denied => "denied",
            Status::Disconnected => "disconnected",
        })
    }
}

pub struct Broker {
    id: ServerId,
    client: Client,
    monitor: Arc<Monitor>,
    outgoing: mpsc::Sender<(To, Vec<u8>)>,
    last_seq: AtomicU64,
    leaving: AtomicBool,
}

impl Broker {
    /// Returns at once, with the channel on which messages will arrive.
    pub async fn connect(address: Address) -> Result<(Arc<Broker>, mpsc::Receiver<Envelope>), Box<dyn Error>> {
        let (client, monitor) = connection::connect(address).await?;
        let (outgoing, mut queued) = mpsc::channel::<(To, Vec<u8>)>(OUTGOING_QUEUE);
        let publisher = client.clone();
        tokio::spawn(async move {
            while let Some((to, payload)) = queued.recv().await {
                let _ = publisher.publish(to.subject(), payload.into()).await;
            }
        });
        let broker = Arc::new(Broker {
            id: ServerId(rand::random()),
            client,
            monitor,
            outgoing,
            last_seq: AtomicU64::new(0),
            leaving: AtomicBool::new(false),
        });
        let (received, incoming) = mpsc::channel(INCOMING_QUEUE);
        tokio::spawn(broker.clone().receive(broker.subscribe().await?, received));
        Ok((broker, incoming))
    }

    pub fn status(&self) -> Status {
        match self.client.connection_state() {
            State::Connected if self.monitor.is_denied() => Status::Denied,
            State::Connected => Status::Connected,
            _ => Status::Disconnected,
        }
    }

    /// Completes once after each connection.
    pub async fn connected(&self) {
        self.monitor.connected.notified().await;
    }

    /// Drops the message while there is no connection, because it would be stale by the time there is one.
    pub fn send(&self, to: To, message: Message) {
        if self.status() == Status::Disconnected || self.leaving.load(Ordering::SeqCst) {
            return;
        }
        let _ = self.outgoing.try_send((to, self.envelope(message).encode()));
    }

    /// Publishes to this server's own subject, so that a denial of `tetris.to.*` shows before any player needs it.
    pub fn probe(&self) {
        let _ = self.outgoing.try_send((To::Server(self.id), self.envelope(Message::Heartbeat).encode()));
    }

    /// Sends nothing more from this call on, except the goodbye that the future delivers.
    pub fn leave(&self) -> impl Future<Output = ()> {
        self.leaving.store(true, Ordering::SeqCst);
        async {
            if self.status() != Status::Disconnected {
                let _ = self.client.publish(To::All.subject(), self.envelope(Message::Goodbye).encode().into()).await;
                let _ = self.client.flush().await;
            }
        }
    }

    fn envelope(&self, message: Message) -> Envelope {
        Envelope::new(self.id, self.last_seq.fetch_add(1, Ordering::Relaxed) + 1, message)
    }

    async fn subscribe(&self) -> Result<Select<Subscriber, Subscriber>, SubscribeError> {
        let to_all = self.client.subscribe(To::All.subject()).await?;
        Ok(stream::select(to_all, self.client.subscribe(To::Server(self.id).subject()).await?))
    }

    /// Passes on each readable message. It also subscribes again after a denial, which the client library does not.
    async fn receive(self: Arc<Self>, mut messages: Select<Subscriber, Subscriber>, received: mpsc::Sender<Envelope>) {
        let (mut skipped, mut probes) = (SkippedLog::new(), interval(PROBE_INTERVAL));
        probes.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !received.is_closed() {
            tokio::select! {
                Some(message) = messages.next() => match Envelope::decode(&message.payload) {
                    Ok(envelope) => drop(received.send(envelope).await),
                    Err(why) => skipped.record(&why),
                },
                _ = probes.tick() => if self.status() == Status::Denied {
                    self.monitor.count_probe();
                    self.probe();
                    // The old subscriptions end first, in case the broker limits their number.
                    let (to_all, to_this_server) = messages.get_mut();
                    let _ = (to_all.unsubscribe().await, to_this_server.unsubscribe().await);
                    let Ok(renewed) = self.subscribe().await else { return };
                    messages = renewed;
                },
            }
        }
    }
}
