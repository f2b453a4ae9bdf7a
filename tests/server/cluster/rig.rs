//! A real broker, and a TCP relay that can cut or delay a server's link to it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use futures_util::StreamExt;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::harness::{PATIENCE, Server};

pub struct Broker {
    process: Child,
    pub port: u16,
}

impl Broker {
    /// `None` skips the test, which CI does not allow.
    pub fn start(flags: &[&str]) -> Option<Broker> {
        let broker = Broker::on("-1", flags);
        if broker.is_none() {
            assert_ne!(std::env::var("CI").as_deref(), Ok("true"), "nats-server is missing");
            eprintln!("skipped: no nats-server on PATH; on Debian, run `apt-get install nats-server`");
        }
        broker
    }

    fn on(port: &str, flags: &[&str]) -> Option<Broker> {
        let spawn =
            |path| Command::new(path).args(["-a", "127.0.0.1", "-p", port]).args(flags).stderr(Stdio::piped()).spawn();
        let mut process = spawn("nats-server").or_else(|_| spawn("/usr/sbin/nats-server")).ok()?;
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let port = log.find_map(|line| line.split_once("client connections on 127.0.0.1:")?.1.parse().ok()).unwrap();
        std::thread::spawn(move || log.count());
        Some(Broker { process, port })
    }

    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Makes the broker read its configuration file again.
    pub fn reload(&self) {
        crate::harness::signal(&self.process, "HUP");
    }

    pub fn restart(&mut self) {
        *self = Broker::on(&self.port.to_string(), &[]).unwrap();
    }

    pub async fn server(&self) -> Server {
        joined(self.port).await
    }

    pub async fn client(&self) -> async_nats::Client {
        async_nats::connect(format!("127.0.0.1:{}", self.port)).await.unwrap()
    }

    /// Two servers that reach this broker through `port`. Of two players who meet across them, the second's is piped.
    pub async fn home_and_edge(&self, port: u16, flags: &[&str]) -> [Server; 2] {
        let client = self.client().await;
        let mut heartbeats = client.subscribe("tetris.all").await.unwrap();
        let mut servers: Vec<(u64, Server)> = Vec::new();
        while servers.len() < 2 {
            let server = joined_with(port, flags).await;
            let id = loop {
                let message = timeout(PATIENCE, heartbeats.next()).await.unwrap().unwrap();
                let id = serde_json::from_slice::<Value>(&message.payload).unwrap()["from"].as_u64().unwrap();
                if servers.iter().all(|(known, _)| *known != id) {
                    break id;
                }
            };
            servers.push((id, server));
        }
        servers.sort_by_key(|(id, _)| *id);
        [servers.remove(0).1, servers.remove(0).1]
    }

    /// Every message on the broker until two rounds of heartbeats have passed: its subject and its text.
    pub async fn traffic(&self) -> Vec<(String, String)> {
        let client = self.client().await;
        let everything = client.subscribe(">").await.unwrap().take_until(sleep(Duration::from_millis(2200)));
        everything
            .map(|message| (message.subject.to_string(), String::from_utf8_lossy(&message.payload).into()))
            .collect()
            .await
    }
}

impl Drop for Broker {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A server that has reached the broker behind this port.
pub async fn joined(port: u16) -> Server {
    joined_with(port, &[]).await
}

pub async fn joined_with(port: u16, flags: &[&str]) -> Server {
    let server = Server::start(&[&["--nats", &format!("nats://127.0.0.1:{port}")], flags].concat());
    server.reaches("cluster", "connected").await;
    server
}

#[derive(Clone, Copy, PartialEq)]
pub enum Condition {
    Delayed(Duration),
    /// Connections are closed.
    Cut,
    /// Connections stay open, and whatever is sent on them is lost.
    Silent,
}

pub const CLEAR: Condition = Condition::Delayed(Duration::ZERO);

pub struct Relay {
    pub port: u16,
    condition: watch::Sender<Condition>,
}

impl Relay {
    pub async fn to(broker: &Broker) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (port, target, (condition, current)) =
            (listener.local_addr().unwrap().port(), broker.port, watch::channel(CLEAR));
        tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                let (near, far) =
                    (near.into_split(), TcpStream::connect(("127.0.0.1", target)).await.unwrap().into_split());
                tokio::spawn(pump(near.0, far.1, current.clone()));
                tokio::spawn(pump(far.0, near.1, current.clone()));
            }
        });
        Relay { port, condition }
    }

    pub fn set(&self, condition: Condition) {
        self.condition.send_replace(condition);
    }
}

async fn pump(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, condition: watch::Receiver<Condition>) {
    let (mut buffer, mut lost_some) = (vec![0; 65536], false);
    loop {
        let read = timeout(Duration::from_millis(20), from.read(&mut buffer)).await;
        let now = *condition.borrow();
        match (now, read) {
            (Condition::Cut, _) | (_, Ok(Ok(0) | Err(_))) => return,
            (_, Err(_)) => {}
            (Condition::Delayed(delay), Ok(Ok(size))) if !lost_some => {
                sleep(delay).await;
                let _ = to.write_all(&buffer[..size]).await;
            }
            // A stream with a hole in it stays dead, and the client must find that out for itself.
            _ => lost_some = true,
        }
    }
}
