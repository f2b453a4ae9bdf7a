//! The connection to NATS. Nothing that sends through it ever waits.

use std::error::Error;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use futures_util::{Stream, StreamExt, stream};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;
use tokio::sync::{Notify, mpsc};
use tokio::time::Instant;
use tracing::{debug, info, warn};

use super::message::{Envelope, Message, ServerId, To, Unreadable};

/// Messages that may wait to be published. More are dropped, as the broker itself might drop them.
const QUEUE: usize = 16_384;
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

/// The value of `--nats`. The credentials are taken out of the URLs, which the client library may log.
pub struct Address {
    servers: Vec<ServerAddr>,
    /// A user and a password, or only a token.
    credentials: Option<(String, Option<String>)>,
}

#[derive(Debug, thiserror::Error)]
#[error("--nats takes URLs such as nats://host:4222 or tls://user:password@host, with commas between them")]
pub struct BadAddress;

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Address, BadAddress> {
        let mut address = Address { servers: Vec::new(), credentials: None };
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        for part in text.split(',') {
            let given: ServerAddr = part.trim().parse().map_err(|_| BadAddress)?;
            let mut url = given.clone().into_inner();
            // A path would be the tail of a password with an unescaped slash.
            if !matches!(url.scheme(), "nats" | "tls")
                || url.path().len() > 1
                || url.query().or(url.fragment()).is_some()
            {
                return Err(BadAddress);
            }
            if let Some(user) = given.username() {
                address.credentials = Some((decoded(user), given.password().map(decoded)));
            }
            url.set_password(None).and(url.set_username("")).map_err(|()| BadAddress)?;
            address.servers.push(ServerAddr::from_url(url).map_err(|_| BadAddress)?);
        }
        Ok(address)
    }
}

pub struct Broker {
    id: ServerId,
    client: Client,
    queue: mpsc::Sender<(To, Vec<u8>)>,
    sent: AtomicU64,
    leaving: AtomicBool,
    connected: Arc<Notify>,
}

impl Broker {
    /// Returns at once, with the messages that will arrive; connecting goes on in the background for ever.
    pub async fn connect(address: Address) -> Result<(Arc<Broker>, impl Stream<Item = Envelope>), Box<dyn Error>> {
        let options = match address.credentials {
            Some((user, Some(password))) => ConnectOptions::with_user_and_password(user, password),
            Some((token, None)) => ConnectOptions::with_token(token),
            None => ConnectOptions::new(),
        };
        let (logged, connected) = (Mutex::default(), Arc::new(Notify::new()));
        let on_connect = connected.clone();
        let client = options
            .name("tetris")
            .no_echo()
            .retry_on_initial_connect()
            .max_reconnects(None)
            // A link that goes silent is given up after three pings, well within what a match survives.
            .ping_interval(Duration::from_secs(1))
            .connection_timeout(Duration::from_secs(2))
            .reconnect_delay_callback(|attempts| Duration::from_millis(if attempts <= 1 { 0 } else { 400 }))
            .event_callback(move |event| {
                log_once(&event, &mut logged.lock());
                if event == Event::Connected {
                    on_connect.notify_one();
                }
                async {}
            })
            .connect(address.servers)
            .await?;

        let id = ServerId(rand::random());
        let inboxes = (client.subscribe(To::All.subject()).await?, client.subscribe(To::Server(id).subject()).await?);
        let mut next_warnings = [Instant::now(); 2];
        let incoming = stream::select(inboxes.0, inboxes.1).filter_map(move |message| {
            std::future::ready(
                Envelope::read(&message.payload).map_err(|why| log_skipped(&why, &mut next_warnings)).ok(),
            )
        });

        let (queue, mut queued) = mpsc::channel::<(To, Vec<u8>)>(QUEUE);
        let publisher = client.clone();
        tokio::spawn(async move {
            while let Some((to, payload)) = queued.recv().await {
                let _ = publisher.publish(to.subject(), payload.into()).await;
            }
        });
        Ok((
            Arc::new(Broker { id, client, queue, sent: AtomicU64::new(0), leaving: AtomicBool::new(false), connected }),
            incoming,
        ))
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// Completes once after each connection.
    pub async fn connected(&self) {
        self.connected.notified().await;
    }

    /// Drops the message if there is no broker: it would be stale by the time that there is.
    pub fn send(&self, to: To, message: Message) {
        if self.is_connected() && !self.leaving.load(Ordering::SeqCst) {
            let _ = self.queue.try_send((to, self.encode(message)));
        }
    }

    /// Sends nothing more from this call on, except the goodbye that the future delivers.
    pub fn leave(&self) -> impl Future<Output = ()> {
        self.leaving.store(true, Ordering::SeqCst);
        async {
            if self.is_connected() {
                let _ = self.client.publish(To::All.subject(), self.encode(Message::Goodbye).into()).await;
                let _ = self.client.flush().await;
            }
        }
    }

    fn encode(&self, message: Message) -> Vec<u8> {
        let envelope = Envelope::new(self.id, self.sent.fetch_add(1, Ordering::Relaxed) + 1, message);
        serde_json::to_vec(&envelope).unwrap_or_default()
    }
}

/// Logs each kind of trouble once between two connections, however often it is retried.
fn log_once(event: &Event, logged: &mut Vec<String>) {
    let text = event.to_string();
    if *event == Event::Connected {
        logged.clear();
        info!("broker: {text}");
    } else if !logged.contains(&text) {
        warn!("broker: {text}");
        logged.push(text);
    }
}

fn log_skipped(why: &Unreadable, next_warnings: &mut [Instant; 2]) {
    let next_warning = &mut next_warnings[usize::from(matches!(why, Unreadable::Malformed))];
    if *next_warning <= Instant::now() {
        *next_warning = Instant::now() + WARNING_INTERVAL;
        warn!("skipped a message from the broker that {why}; for a minute, more like it are logged at debug level");
    } else {
        debug!("skipped a message from the broker that {why}");
    }
}
