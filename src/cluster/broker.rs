//! Sends and receives messages through NATS. Sending never waits.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, SubscribeError, Subscriber};
use futures_util::StreamExt;
use futures_util::stream::{self, Select};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval};
use tracing::warn;

use super::address::Address;
use super::connection::{self, Monitor};
use super::message::{ENVELOPE_BYTES, Envelope, Message, ServerId, To};
use super::skipped::SkippedLog;
use crate::log_limit::LogLimit;

/// Messages that may wait to be published. More are dropped, as the broker itself might drop them.
const OUTGOING_QUEUE: usize = 4096;
const INCOMING_QUEUE: usize = 256;
/// The least `max_payload` that serves, and the most of it that is used.
const MIN_PAYLOAD: usize = 256;
const MAX_PAYLOAD: usize = 64 * 1024;
/// How often denied subjects are tried again.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

/// The link to the broker. It serializes as `/healthz` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Connected,
    /// Connected, but the broker does not let this server publish or subscribe to some of its subjects.
    Denied,
    Disconnected,
}

pub struct Broker {
    pub id: ServerId,
    client: Client,
    monitor: Arc<Monitor>,
    outgoing: mpsc::Sender<(To, Message)>,
    leaving: AtomicBool,
}

impl Broker {
    /// Returns at once, with the channel on which messages will arrive.
    pub async fn connect(address: Address) -> Result<(Arc<Broker>, mpsc::Receiver<Envelope>), Box<dyn Error>> {
        let (client, monitor) = connection::connect(address).await?;
        let (outgoing, queued) = mpsc::channel(OUTGOING_QUEUE);
        let broker = Arc::new(Broker {
            id: ServerId(rand::random()),
            client,
            monitor,
            outgoing,
            leaving: AtomicBool::new(false),
        });
        tokio::spawn(broker.clone().publish(queued));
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

    /// How many bytes of segments or rooms one message can hold.
    pub fn capacity(&self) -> usize {
        self.client.max_payload().clamp(MIN_PAYLOAD, MAX_PAYLOAD) - ENVELOPE_BYTES
    }

    /// Drops the message while there is no connection, because it would be stale by the time there is one.
    pub fn send(&self, to: To, message: Message) {
        if self.status() != Status::Disconnected && !self.leaving.load(Ordering::SeqCst) {
            let _ = self.outgoing.try_send((to, message));
        }
    }

    /// Publishes to this server's own subject, so that a denial of `tetris.to.*` shows before any player needs it.
    pub fn probe(&self) {
        self.send(To::Server(self.id), Message::Heartbeat);
    }

    /// Stops sending at once, so that the sockets about to close are not reported as players who left. The future
    /// sends the goodbye.
    pub fn leave(&self) -> impl Future<Output = ()> {
        self.leaving.store(true, Ordering::SeqCst);
        async {
            if self.status() != Status::Disconnected {
                let _ = self.outgoing.send((To::All, Message::Goodbye)).await;
                self.outgoing.closed().await;
                let _ = self.client.flush().await;
            }
        }
    }

    /// Ends after the goodbye.
    async fn publish(self: Arc<Self>, mut queued: mpsc::Receiver<(To, Message)>) {
        let oversize_limit = LogLimit::per_minute(1);
        while let Some((to, message)) = queued.recv().await {
            let envelope = Envelope::new(self.id, message);
            let payload = envelope.encode();
            if payload.len() <= self.client.max_payload() {
                let _ = self.client.publish(to.subject(), payload.into()).await;
            } else if oversize_limit.allow() {
                warn!("broker: its max_payload is too small; it must be at least {MIN_PAYLOAD}");
            }
            if envelope.message == Message::Goodbye {
                return;
            }
        }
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
