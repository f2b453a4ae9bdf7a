//! Connects to the broker, tracks whether it denies our subjects, and logs why a connection fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

use async_nats::{Client, ClientError, ConnectError, ConnectErrorKind, ConnectOptions, Event, Server, ServerError};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tracing::{info, warn};

use super::address::{Address, Credentials};
use crate::log_limit::LogLimit;

/// NATS reports a denial but never a permission, so a denial counts until this many probes have not repeated it.
const PROBES_AFTER_DENIAL: u8 = 3;
const MAX_WARNINGS_PER_CONNECTION: usize = 32;
const MAX_QUOTED_CHARS: usize = 300;

/// Receives the client library's callbacks.
pub struct Monitor {
    /// Notified once after each connection.
    pub connected: Notify,
    probes_left: AtomicU8,
    log: Mutex<Log>,
}

struct Log {
    /// What has been logged since the last connection, so that retries do not repeat it.
    warnings: Vec<String>,
    /// False until the first attempt after a connection. Until then, the brokers' errors are from an earlier outage.
    attempted: bool,
    denial_limit: LogLimit,
}

/// Returns at once. The client connects and reconnects in the background, for ever.
pub async fn connect(address: Address) -> Result<(Client, Arc<Monitor>), ConnectError> {
    let log = Mutex::new(Log { warnings: Vec::new(), attempted: false, denial_limit: LogLimit::per_minute(1) });
    let monitor = Arc::new(Monitor { connected: Notify::new(), probes_left: AtomicU8::new(0), log });
    let (for_events, for_attempts) = (monitor.clone(), monitor.clone());
    let options = match address.credentials {
        Credentials::None => ConnectOptions::new(),
        Credentials::Token(token) => ConnectOptions::with_token(token),
        Credentials::Password { user, password } => ConnectOptions::with_user_and_password(user, password),
    };
    let options = options
        .name("tetris")
        .no_echo()
        .retry_on_initial_connect()
        .max_reconnects(None)
        // A link that goes silent is given up after three pings, well within what a match survives.
        .ping_interval(Duration::from_secs(1))
        .connection_timeout(Duration::from_secs(2))
        .reconnect_delay_callback(|attempts| Duration::from_millis(if attempts <= 1 { 0 } else { 400 }))
        // Events say only "IO error", and this callback is given the cause. `None` keeps the usual choice of broker.
        .reconnect_to_server_callback(move |brokers, _| {
            for_attempts.before_attempt(&brokers);
            async { None }
        })
        .event_callback(move |event| {
            for_events.on_event(event);
            async {}
        });
    Ok((options.connect(address.brokers).await?, monitor))
}

impl Monitor {
    pub fn is_denied(&self) -> bool {
        self.probes_left.load(Ordering::Relaxed) > 0
    }

    /// Call it before each new try of the subjects.
    pub fn count_probe(&self) {
        let _ = self.probes_left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
    }

    fn on_event(&self, event: Event) {
        let mut log = self.log.lock();
        match event {
            Event::Connected => {
                log.warnings.clear();
                log.attempted = false;
                info!("broker: connected");
                self.connected.notify_one();
            }
            Event::ServerError(ServerError::Other(error)) if is_denial(&error) => {
                self.probes_left.store(PROBES_AFTER_DENIAL, Ordering::Relaxed);
                if log.denial_limit.allow() {
                    warn!(
                        "broker: {}; this server must be allowed to publish and subscribe to tetris.>",
                        one_line(&error)
                    );
                }
            }
            // `before_attempt` logs these with their cause. Only a failed name look-up does not reach it.
            Event::ClientError(ClientError::Other(error)) if error != ConnectErrorKind::Dns.to_string() => {}
            event => log.warn_once(one_line(&event.to_string())),
        }
    }

    fn before_attempt(&self, brokers: &[Server]) {
        let mut log = self.log.lock();
        if !std::mem::replace(&mut log.attempted, true) {
            return;
        }
        for Server { addr, last_error, .. } in brokers {
            let Some(error) = last_error else { continue };
            let advice = if error.contains("UnknownIssuer") {
                "; its certificate is not trusted, so set SSL_CERT_FILE to a PEM file that holds the issuer's"
            } else {
                ""
            };
            log.warn_once(format!(
                "cannot connect to {}:{}: {}{advice}",
                one_line(addr.host()),
                addr.port(),
                one_line(error)
            ));
        }
    }
}

impl Log {
    fn warn_once(&mut self, text: String) {
        if self.warnings.len() < MAX_WARNINGS_PER_CONNECTION && !self.warnings.contains(&text) {
            warn!("broker: {text}");
            self.warnings.push(text);
        }
    }
}

fn is_denial(error: &str) -> bool {
    let error = error.to_ascii_lowercase();
    error.contains("permissions violation") || error.contains("maximum subscriptions exceeded")
}

/// Makes text that the broker chose fit on one line of the log.
fn one_line(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(MAX_QUOTED_CHARS).collect()
}
