//! Small servers for `tetris check` to find fault with. They end with the test's runtime.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep_until};
use tokio_tungstenite::accept_async;
use tungstenite::{Message, Result};

use super::fault::{Fault, Manner};
use super::game::{Game, Grid, empty_grid};

/// Gives the port.
async fn listen<F: Future + Send + 'static>(serve: impl Fn(TcpStream) -> F + Send + 'static) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((tcp, _)) = listener.accept().await {
            let _ = tcp.set_nodelay(true);
            let served = serve(tcp);
            tokio::spawn(async { _ = served.await });
        }
    });
    port
}

pub async fn mp10(fault: Fault, manner: Manner) -> u16 {
    let (grid, others_tick, started) = (empty_grid(), Arc::new(Notify::new()), Instant::now());
    listen(move |tcp| {
        let grid = if fault == Fault::SharedBoard { grid.clone() } else { empty_grid() };
        play(tcp, fault, manner, grid, others_tick.clone(), started)
    })
    .await
}

async fn play(
    tcp: TcpStream,
    fault: Fault,
    manner: Manner,
    grid: Grid,
    all: Arc<Notify>,
    epoch: Instant,
) -> Result<()> {
    let mut socket = accept_async(tcp).await?;
    let period = if let Fault::Period(period) = fault { period } else { 500 };
    let phase = if fault == Fault::SharedClock { epoch.elapsed().as_millis() as u64 % period } else { 0 };
    let mut clock = interval_at(Instant::now() + Duration::from_millis(period - phase), Duration::from_millis(period));
    clock.set_missed_tick_behavior(MissedTickBehavior::Skip);
    let mut game = Game::new(fault, grid);
    let mut shown = game.state();
    socket.send(Message::text(shown.to_string())).await?;
    while !(game.over && manner == Manner::Terse) {
        let key = tokio::select! {
            _ = clock.tick(), if fault != Fault::NoClock => {
                if fault == Fault::TimersTickAllGames {
                    all.notify_waiters();
                }
                "tick".to_string()
            }
            () = all.notified() => "tick".to_string(),
            frame = socket.next() => match frame {
                Some(Ok(Message::Text(key))) => key.to_string(),
                _ => return Ok(()),
            },
        };
        if game.over {
            if fault == if key == "tick" { Fault::TicksAfterEnd } else { Fault::RepliesAfterEnd } {
                socket.send(Message::text(r#"{"event":"gameover"}"#)).await?;
            }
            continue;
        }
        for _ in 0..if fault == Fault::DownFallsTwice && key == "down" { 2 } else { 1 } {
            let Some(locked) = game.press(&key) else { continue };
            if fault == Fault::KeysResetClock && key != "tick" || fault == Fault::LocksResetClock && locked {
                clock.reset();
            }
            let before = std::mem::replace(&mut shown, game.state());
            socket.send(Message::text(write(manner, &before, &shown, locked, game.over))).await?;
        }
    }
    Ok(())
}

fn write(manner: Manner, before: &Value, now: &Value, locked: bool, over: bool) -> String {
    let mut message = now.clone();
    message.as_object_mut().unwrap().retain(|key, value| match manner {
        Manner::Exact => locked || key == "live",
        Manner::Repeating => true,
        Manner::Terse => before[key] != *value,
    });
    if over {
        message["event"] = "gameover".into();
    }
    if manner == Manner::Repeating { format!("{message:#}") } else { message.to_string() }
}

/// Sends these frames on each socket, and then nothing.
pub async fn scripted(frames: Vec<Message>) -> u16 {
    listen(move |tcp| {
        let frames = frames.clone();
        async move {
            let mut socket = accept_async(tcp).await?;
            for frame in frames {
                socket.send(frame).await?;
            }
            while socket.next().await.transpose()?.is_some() {}
            Result::<()>::Ok(())
        }
    })
    .await
}

/// Leads to `port`, and delays each way by 50 to 150 ms.
pub async fn jittery_relay(port: u16) -> u16 {
    listen(move |client| async move {
        let server = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        server.set_nodelay(true).unwrap();
        let ((from_client, to_client), (from_server, to_server)) = (client.into_split(), server.into_split());
        tokio::join!(carry(from_client, to_server), carry(from_server, to_client));
    })
    .await
}

async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf) {
    let (sender, mut chunks) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        let mut chunk = vec![0; 1 << 16];
        while let Ok(size @ 1..) = from.read(&mut chunk).await {
            let due = Instant::now() + Duration::from_millis(rand::random_range(50..=150));
            let _ = sender.send((due, chunk[..size].to_vec()));
        }
    });
    while let Some((due, chunk)) = chunks.recv().await {
        if due > Instant::now() {
            sleep_until(due).await;
        }
        let _ = to.write_all(&chunk).await;
    }
}
