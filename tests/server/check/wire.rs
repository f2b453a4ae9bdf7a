//! How the checker reaches a test's server: in memory, on paused time, or through a port.

use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

use futures_util::future::{BoxFuture, LocalBoxFuture};
use tetris::check::{self, Marks, Points, Report};
use tetris::rules::Dice;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, DuplexStream, ReadHalf, WriteHalf, duplex, split};
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::{WebSocketStream, accept_async};
use tungstenite::Result;
use tungstenite::protocol::{Role, WebSocketConfig};

const BUFFER: usize = 1 << 16;

pub trait Bytes: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Bytes for T {}

pub type Socket = WebSocketStream<Box<dyn Bytes>>;

/// Its games end with the test's runtime.
pub struct Host {
    serve: Box<dyn Fn(Socket, Dice) -> BoxFuture<'static, Result<()>> + Send + Sync>,
    dice: Mutex<Dice>,
    jittery: bool,
}

impl Host {
    pub fn new<F>(seed: u64, serve: impl Fn(Socket, Dice) -> F + Send + Sync + 'static) -> Host
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        Host {
            serve: Box::new(move |socket, dice| Box::pin(serve(socket, dice))),
            dice: Dice::new(seed).into(),
            jittery: false,
        }
    }

    /// Delays each way by 50 to 150 ms.
    pub fn jittery(self) -> Host {
        Host { jittery: true, ..self }
    }

    pub async fn check(self, seconds: u64) -> Report {
        check::run(self, Duration::from_secs(seconds)).await.unwrap()
    }

    pub async fn mark(self, most_pieces: u64) -> Marks {
        check::mark_within(self, &Points::default(), most_pieces).await.unwrap()
    }

    /// Gives the port.
    pub async fn listen(self) -> u16 {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        tokio::spawn(async move {
            while let Ok((tcp, _)) = listener.accept().await {
                let _ = tcp.set_nodelay(true);
                if let Ok(socket) = accept_async(Box::new(tcp) as Box<dyn Bytes>).await {
                    tokio::spawn((self.serve)(socket, self.new_dice()));
                }
            }
        });
        port
    }

    fn new_dice(&self) -> Dice {
        Dice::new(self.dice.lock().unwrap().roll(1 << 30) as u64)
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a server in memory")
    }
}

impl check::Server for Host {
    fn open(&self) -> LocalBoxFuture<'_, Result<Box<dyn check::Socket>, String>> {
        Box::pin(async {
            let (client, mut server) = duplex(BUFFER);
            if self.jittery {
                let (relay, far) = duplex(BUFFER);
                let ((from_client, to_client), (from_server, to_server)) = (split(server), split(relay));
                tokio::spawn(carry(from_client, to_server, self.new_dice()));
                tokio::spawn(carry(from_server, to_client, self.new_dice()));
                server = far;
            }
            // Each read fills the buffer with zeros first.
            let config = Some(WebSocketConfig::default().read_buffer_size(1024));
            let server = Socket::from_raw_socket(Box::new(server), Role::Server, config).await;
            tokio::spawn((self.serve)(server, self.new_dice()));
            Ok(Box::new(WebSocketStream::from_raw_socket(client, Role::Client, config).await) as Box<dyn check::Socket>)
        })
    }
}

async fn carry(mut from: ReadHalf<DuplexStream>, mut to: WriteHalf<DuplexStream>, mut dice: Dice) {
    let (sender, mut chunks) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        let mut chunk = vec![0; BUFFER];
        while let Ok(size @ 1..) = from.read(&mut chunk).await {
            let due = Instant::now() + Duration::from_millis(50 + dice.roll(101) as u64);
            let _ = sender.send((due, chunk[..size].to_vec()));
        }
    });
    while let Some((due, chunk)) = chunks.recv().await {
        sleep_until(due).await;
        let _ = to.write_all(&chunk).await;
    }
    let _ = to.shutdown().await;
}
