//! One run: connect, settle, measure, then check that every key was answered.

use std::os::fd::{AsRawFd, OwnedFd};
use std::time::{Duration, Instant};

use mio::unix::SourceFd;
use mio::{Interest, Poll, Token};
use rustix::time::{Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, timerfd_create, timerfd_settime};
use serde_json::{Value, json};

use super::broker::Broker;
use super::clients::{BATCH, Clients, Script};
use super::measurements::Measurements;
use super::usage::{CpuTimes, resident_kib, stolen_and_total};
use super::{Plan, Result, short_games};

/// How long a server may lag behind the connects, or behind the last key.
const TIMEOUT: Duration = Duration::from_secs(40);
/// Below every server's listen backlog: a dropped SYN would cost a second.
const MAX_HANDSHAKES: u32 = 256;
/// Waking more often would make the load generator the limit.
const SHORTEST_SLEEP: Duration = Duration::from_micros(100);
const SHORT_WAIT: Duration = Duration::from_millis(1);

/// When the clients send.
#[derive(Clone, Copy, PartialEq)]
pub enum Sending {
    /// This many frames a second each.
    Steady(u32),
    /// As soon as the last keys are answered.
    ClosedLoop,
    /// Never: each is in a match against the server's bot.
    Nothing,
}

pub fn measure<S: Script>(plan: &Plan, sending: Sending, script: impl Fn(usize) -> S) -> Result<Value> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let idle_kib = resident_kib(plan.pid)?;
    let mut clients = connect(plan, script)?;
    let mut schedule = match sending {
        Sending::Steady(rate) => Some(Schedule::start(plan.games, rate, &clients.poll)?),
        Sending::ClosedLoop | Sending::Nothing => None,
    };
    if sending == Sending::ClosedLoop {
        clients.closed_loop = true;
        (0..plan.games as usize).try_for_each(|index| clients.act(index, Instant::now()))?;
    }
    let short_games = plan.short_games.as_ref().map(|games| games.start(plan.port[0]));
    play(&mut clients, &mut schedule, plan.settle)?;
    let settled_kib = resident_kib(plan.pid)?;

    let broker = plan.broker.as_ref().map(Broker::read).transpose()?;
    clients.measured = Measurements::default();
    let before = stolen_and_total()?;
    let (start, server, load) = (Instant::now(), CpuTimes::read(plan.pid)?, CpuTimes::read(std::process::id())?);
    play(&mut clients, &mut schedule, plan.window)?;
    let server = CpuTimes::read(plan.pid)?.since(&server).as_secs_f64();
    let load = CpuTimes::read(std::process::id())?.since(&load).as_secs_f64();
    let seconds = start.elapsed().as_secs_f64();
    let after = stolen_and_total()?;
    let traffic = broker.map(|reading| reading.until_now(seconds * f64::from(plan.games) / 2.0)).transpose()?;
    let mut measured = std::mem::take(&mut clients.measured);
    let busy_kib = resident_kib(plan.pid)?;

    drain(&mut clients)?;
    let short_games_seconds = short_games.map(short_games::Running::stop).transpose()?;
    let awaited = if sending == Sending::Nothing { measured.others } else { measured.replies };
    if awaited == 0 {
        return Err("no message came within the window".into());
    }
    let messages = measured.replies + measured.others + measured.tick_errors.count();
    let mut report = json!({
        "seconds": seconds,
        "replies": measured.replies,
        "ticks": measured.tick_errors.count(),
        "keys_per_second": measured.replies as f64 / seconds,
        "cpu_us_per_message": server * 1e6 / messages as f64,
        "cpu_us_per_player_second": server * 1e6 / seconds / f64::from(plan.games),
        "server_cpu_share": server / seconds,
        "load_cpu_share": load / seconds,
        "stolen_share": (after.0 - before.0) / (after.1 - before.1),
        "kib_per_game": (busy_kib as f64 - idle_kib as f64) / f64::from(plan.games),
        "bytes_per_key": (busy_kib as f64 - settled_kib as f64) * 1024.0 / measured.replies as f64,
        "lobby_bytes": measured.lobby_bytes,
        "game_bytes": measured.game_bytes,
        "short_games_seconds": short_games_seconds,
        "reply_p50_ms": measured.latencies.percentile_ms(50),
        "reply_p99_ms": measured.latencies.percentile_ms(99),
        "relay_p50_ms": measured.relays.percentile_ms(50),
        "relay_p99_ms": measured.relays.percentile_ms(99),
        "tick_p50_ms": measured.tick_errors.percentile_ms(50),
        "tick_p99_ms": measured.tick_errors.percentile_ms(99),
        "tick_max_ms": measured.tick_errors.percentile_ms(100),
        "send_lag_p99_ms": measured.send_lags.percentile_ms(99),
    });
    if sending == Sending::Nothing {
        let match_seconds = seconds * f64::from(plan.games);
        report["cpu_us_per_match_second"] = json!(server * 1e6 / match_seconds);
        report["messages_per_match_second"] = json!(messages as f64 / match_seconds);
    }
    for (name, value) in traffic.iter().flat_map(Value::as_object).flatten() {
        report[name] = value.clone();
    }
    Ok(report)
}

fn connect<S: Script>(plan: &Plan, script: impl Fn(usize) -> S) -> Result<Clients<S>> {
    let (mut clients, start, mut opened) = (Clients::new()?, Instant::now(), 0);
    while clients.begun < plan.games {
        let elapsed = start.elapsed();
        if elapsed > plan.ramp + TIMEOUT {
            return Err(format!("only {} of {} games began", clients.begun, plan.games).into());
        }
        let due = opened < plan.games.min(clients.begun + MAX_HANDSHAKES) && plan.ramp * opened / plan.games <= elapsed;
        if due {
            clients.connect(
                plan.port[opened as usize % plan.port.len()],
                script(opened as usize),
                plan.query.as_deref(),
            )?;
            opened += 1;
        }
        // Receiving between connects keeps the time of each first message, the origin of its ticks, exact.
        clients.receive(if due { Duration::ZERO } else { SHORT_WAIT })?;
    }
    Ok(clients)
}

fn play<S: Script>(clients: &mut Clients<S>, schedule: &mut Option<Schedule>, length: Duration) -> Result<()> {
    let end = Instant::now() + length;
    while Instant::now() < end {
        let behind = schedule.as_mut().map_or(Ok(false), |schedule| schedule.send_due(clients))?;
        // A timeout past the kernel's next tick is cheaper to arm than a near one.
        clients.receive(if behind { Duration::ZERO } else { 20 * SHORT_WAIT })?;
    }
    Ok(())
}

fn drain<S: Script>(clients: &mut Clients<S>) -> Result<()> {
    clients.closed_loop = false;
    let end = Instant::now() + TIMEOUT;
    while clients.unanswered() > 0 {
        if Instant::now() > end {
            return Err(format!("{} keys got no reply", clients.unanswered()).into());
        }
        clients.receive(SHORT_WAIT)?;
    }
    Ok(())
}

/// Keys at even intervals, going round the clients.
struct Schedule {
    /// epoll's own timeout counts in milliseconds, which would send the keys in clumps.
    timer: OwnedFd,
    fires_at: Instant,
    due: Instant,
    interval: Duration,
    index: usize,
    games: usize,
}

impl Schedule {
    fn start(games: u32, rate: u32, poll: &Poll) -> Result<Schedule> {
        let timer = timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::NONBLOCK)?;
        poll.registry().register(&mut SourceFd(&timer.as_raw_fd()), Token(usize::MAX), Interest::READABLE)?;
        let (now, interval) = (Instant::now(), Duration::from_secs(1) / games / rate);
        Ok(Schedule { timer, fires_at: now, due: now, interval, index: 0, games: games as usize })
    }

    /// Sends one batch at most, so that catching up does not keep replies waiting; true if more are due.
    fn send_due<S: Script>(&mut self, clients: &mut Clients<S>) -> Result<bool> {
        for _ in 0..BATCH {
            let now = Instant::now();
            if now < self.due {
                self.set_timer(now)?;
                return Ok(false);
            }
            clients.act(self.index, now)?;
            clients.measured.send_lags.add(now - self.due);
            self.index = (self.index + 1) % self.games;
            self.due += self.interval;
        }
        Ok(true)
    }

    fn set_timer(&mut self, now: Instant) -> Result<()> {
        if self.fires_at <= now {
            let sleep = (self.due - now).max(SHORTEST_SLEEP);
            let once = Itimerspec { it_interval: Duration::ZERO.try_into()?, it_value: sleep.try_into()? };
            timerfd_settime(&self.timer, TimerfdTimerFlags::empty(), &once)?;
            self.fires_at = now + sleep;
        }
        Ok(())
    }
}
