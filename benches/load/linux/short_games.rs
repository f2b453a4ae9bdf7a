//! Games that last one frame, played beside the measured ones, so that the server has results to write.

use std::net::{Ipv4Addr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tungstenite::Message;
use tungstenite::client::client_with_config;
use tungstenite::protocol::WebSocketConfig;

use super::Result;

/// Enough that one which waits for the server does not hold up the schedule.
const THREADS: u32 = 8;
const NAMES: u32 = 1000;

#[derive(clap::Args, Clone)]
#[group(requires_all = ["short_games", "short_query"])]
pub struct ShortGames {
    /// Also start and leave this many named games a second
    #[arg(long, required = false, value_parser = clap::value_parser!(u32).range(1..))]
    short_games: u32,
    /// The rest of their query
    #[arg(long, required = false)]
    short_query: String,
}

pub struct Running {
    start: Instant,
    stop: Arc<AtomicBool>,
    threads: Vec<JoinHandle<std::result::Result<(), String>>>,
}

impl ShortGames {
    pub fn start(&self, port: u16) -> Running {
        let (start, stop) = (Instant::now(), Arc::new(AtomicBool::new(false)));
        let spawn = |first: u32| {
            let (plan, stop) = (self.clone(), stop.clone());
            thread::spawn(move || {
                for number in (first..).step_by(THREADS as usize).take_while(|_| !stop.load(Ordering::Relaxed)) {
                    let due = start + Duration::from_secs(number.into()) / plan.short_games;
                    thread::sleep(due.saturating_duration_since(Instant::now()));
                    let query = format!("name=player-{}&{}", number % NAMES, plan.short_query);
                    play(port, &query).map_err(|error| format!("a short game failed: {error}"))?;
                }
                Ok(())
            })
        };
        Running { start, threads: (0..THREADS).map(spawn).collect(), stop }
    }
}

impl Running {
    /// Says for how many seconds they ran.
    pub fn stop(self) -> Result<f64> {
        self.stop.store(true, Ordering::Relaxed);
        for thread in self.threads {
            thread.join().map_err(|_| "a thread panicked")??;
        }
        Ok(self.start.elapsed().as_secs_f64())
    }
}

fn play(port: u16, query: &str) -> Result<()> {
    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.set_nodelay(true)?;
    socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
    let config = WebSocketConfig::default().read_buffer_size(1024);
    let (mut socket, _) = client_with_config(format!("ws://127.0.0.1:{port}/ws?{query}"), stream, Some(config))?;
    socket.send(Message::text("drop"))?;
    socket.read()?;
    socket.read()?;
    Ok(())
}
