//! Starts the binary and talks to it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;

/// Long enough for any wait of the product's, so that a slow machine fails nothing.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub const UPGRADE: &str = "Host: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                           Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

pub fn tetris(flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris"));
    command.args(flags).env_clear().current_dir(std::env::temp_dir());
    command
}

/// Needs Unix.
pub fn signal(process: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", process.id())]).status().unwrap().success());
}

pub struct Server {
    pub process: Child,
    pub port: u16,
    log: Arc<Mutex<Vec<u8>>>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Server {
        Server::spawn(tetris(flags).args(["--port", "0"]))
    }

    pub fn spawn(command: &mut Command) -> Server {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let log = Arc::new(Mutex::new(Vec::new()));
        let (mut stderr, sink) = (process.stderr.take().unwrap(), log.clone());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(size @ 1..) = stderr.read(&mut chunk) {
                sink.lock().unwrap().extend(&chunk[..size]);
            }
        });
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Server { process, port: port_in(&line), log }
    }

    /// A server whose stderr is a pipe that nobody reads.
    pub fn with_unread_log(command: &mut Command) -> Server {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Server { process, port: port_in(&line), log: Arc::default() }
    }

    pub async fn logs(&self, words: &str) {
        eventually(words, async || self.log().contains(words)).await;
    }

    /// The value of one series in `/metrics`.
    pub async fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").await.body;
        text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok()).expect(&text)
    }

    /// The status of a handshake with these further header lines, and its connection.
    pub async fn handshake(&self, path: &str, headers: &str) -> (u16, TcpStream) {
        let mut tcp = self.tcp().await;
        tcp.write_all(format!("GET {path} HTTP/1.1\r\n{headers}{UPGRADE}\r\n").as_bytes()).await.unwrap();
        let mut start = [0; 12];
        timeout(PATIENCE, tcp.read_exact(&mut start)).await.unwrap().unwrap();
        (String::from_utf8_lossy(&start[9..]).parse().unwrap(), tcp)
    }

    /// A socket whose kernel holds little, so that the server soon notices when it is not read.
    pub async fn connect_narrow(&self, path: &str) -> Client {
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(2048).unwrap();
        let tcp = socket.connect(([127, 0, 0, 1], self.port).into()).await.unwrap();
        Client(tokio_tungstenite::client_async(format!("ws://test{path}"), tcp).await.unwrap().0)
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&self.log.lock().unwrap()).into_owned()
    }

    pub fn signal(&self, name: &str) {
        signal(&self.process, name);
    }

    #[cfg(unix)]
    pub fn resident_kib(&self) -> u64 {
        let ps = Command::new("ps").args(["-o", "rss=", "-p", &self.process.id().to_string()]).output().unwrap();
        String::from_utf8(ps.stdout).unwrap().trim().parse().unwrap()
    }

    pub async fn tcp(&self) -> TcpStream {
        let tcp = TcpStream::connect(("127.0.0.1", self.port)).await.unwrap();
        tcp.set_nodelay(true).unwrap();
        tcp
    }

    pub async fn connect(&self, path: &str) -> Client {
        let url = format!("ws://127.0.0.1:{}{path}", self.port);
        Client(tokio_tungstenite::client_async(url, self.tcp().await).await.unwrap().0)
    }

    /// A game and its first message.
    pub async fn play(&self, query: &str) -> (Client, Value) {
        let mut client = self.connect(&format!("/ws?{query}")).await;
        let first = client.next().await;
        (client, first)
    }

    /// A watcher of one game, and the whole state that it gets first.
    pub async fn watch(&self, id: &Value) -> (Client, Value) {
        let mut watcher = self.connect("/snoop").await;
        let whole = watcher.ask(id.as_str().unwrap()).await;
        (watcher, whole)
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.get_with(path, "").await
    }

    pub async fn get_with(&self, path: &str, headers: &str) -> Reply {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: test\r\n{headers}Connection: close\r\n\r\n")).await
    }

    /// By HTTP/1.0, so that a streamed body does not come in chunks.
    pub async fn download(&self, path: &str) -> Reply {
        self.send(&format!("GET {path} HTTP/1.0\r\n\r\n")).await
    }

    pub async fn post(&self, path: &str, body: &str) -> Reply {
        self.send(&format!("POST {path} HTTP/1.0\r\nContent-Length: {}\r\n\r\n{body}", body.len())).await
    }

    pub async fn with_key(&self, method: &str, path: &str, key: &str, body: &str) -> Reply {
        let headers = format!("Authorization: Bearer {key}\r\nContent-Length: {}\r\n", body.len());
        self.send(&format!("{method} {path} HTTP/1.0\r\n{headers}\r\n{body}")).await
    }

    pub async fn json(&self, path: &str) -> Value {
        let reply = self.download(path).await;
        assert_eq!(reply.status, 200, "{path}: {}", reply.body);
        reply.json()
    }

    async fn send(&self, request: &str) -> Reply {
        let mut tcp = self.tcp().await;
        tcp.write_all(request.as_bytes()).await.unwrap();
        let mut reply = String::new();
        timeout(PATIENCE, tcp.read_to_string(&mut reply)).await.unwrap().unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub async fn health(&self) -> Value {
        serde_json::from_str(&self.get("/healthz").await.body).unwrap()
    }

    /// Waits until `/healthz` gives `key` this value.
    pub async fn reaches(&self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        eventually(&format!("{key} = {value}"), async || self.health().await[key] == value).await;
    }
}

fn port_in(first_line: &str) -> u16 {
    let address = first_line.strip_prefix("listening on http://").expect(first_line);
    address.rsplit(':').next().unwrap().trim_end().parse().unwrap()
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds().await {
        assert!(Instant::now() < deadline, "never saw {what}");
        sleep(Duration::from_millis(20)).await;
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.body)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

pub struct Client(pub WebSocketStream<TcpStream>);

impl Client {
    pub async fn send(&mut self, text: &str) {
        self.0.send(Message::text(text)).await.unwrap();
    }

    /// The next frame that is neither ping nor pong; `None` if the connection just ends.
    async fn frame(&mut self) -> Option<Message> {
        let wanted = async {
            loop {
                match self.0.next().await?.ok()? {
                    Message::Ping(_) | Message::Pong(_) => {}
                    other => return Some(other),
                }
            }
        };
        timeout(PATIENCE, wanted).await.expect("the server said nothing")
    }

    pub async fn next(&mut self) -> Value {
        match self.frame().await {
            Some(Message::Text(text)) => serde_json::from_str(&text).unwrap(),
            other => panic!("wanted a message, got {other:?}"),
        }
    }

    /// Skips to the next message that has `key`.
    pub async fn until(&mut self, key: &str) -> Value {
        loop {
            let message = self.next().await;
            if message.get(key).is_some() {
                return message;
            }
        }
    }

    /// Sends each key, reads one reply to each, and gives the last.
    pub async fn ask(&mut self, keys: &str) -> Value {
        let mut reply = Value::Null;
        for key in keys.split(' ') {
            self.send(key).await;
            reply = self.next().await;
        }
        reply
    }

    /// Reads to the end: the messages, and the close code if a close frame came.
    pub async fn rest(&mut self) -> (Vec<Value>, Option<u16>) {
        let mut messages = Vec::new();
        loop {
            match self.frame().await {
                Some(Message::Text(text)) => messages.push(serde_json::from_str(&text).unwrap()),
                Some(Message::Close(frame)) => return (messages, frame.map(|frame| frame.code.into())),
                _ => return (messages, None),
            }
        }
    }
}

/// A message's keys, in alphabetical order.
pub fn keys(message: &Value) -> String {
    message.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

/// The first byte of a whole text frame.
pub const TEXT: u8 = 0x81;

/// A client frame, masked with zeros. `first` holds the final flag and the opcode.
pub fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    let length = match u8::try_from(payload.len()) {
        Ok(short @ ..126) => vec![0x80 | short],
        _ => [&[0xfe][..], &(payload.len() as u16).to_be_bytes()].concat(),
    };
    [&[first][..], &length, &[0; 4], payload].concat()
}
