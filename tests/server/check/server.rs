//! Small servers for `tetris check` to find fault with. All their chance comes from a seed.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use serde_json::{Value, json};
use tetris::rules::Dice;
use tokio::sync::Notify;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, sleep, sleep_until};
use tungstenite::{Message, Result};

use super::fault::{Fault, Faults, Manner};
use super::game::{Game, Grid, empty_grid};
use super::wire::{Host, Socket};

/// What the games of one server share.
#[derive(Clone)]
struct Mp10 {
    faults: Faults,
    manner: Manner,
    grid: Grid,
    any_timer: Arc<Notify>,
    started: Instant,
}

pub fn mp10(faults: &[Fault], manner: Manner, seed: u64) -> Host {
    let server = Mp10 {
        faults: Faults(faults.into()),
        manner,
        grid: empty_grid(),
        any_timer: Arc::default(),
        started: Instant::now(),
    };
    Host::new(seed, move |socket, dice| server.clone().play(socket, dice))
}

/// Sends these frames on each socket, and then nothing.
pub fn scripted(frames: Vec<Message>) -> Host {
    Host::new(0, move |mut socket, _| {
        let frames = frames.clone();
        async move {
            for frame in frames {
                socket.send(frame).await?;
            }
            while socket.next().await.transpose()?.is_some() {}
            Ok(())
        }
    })
}

impl Mp10 {
    async fn play(self, mut socket: Socket, mut dice: Dice) -> Result<()> {
        let (faults, manner) = (&self.faults, self.manner);
        let period = faults.0.iter().find_map(|fault| if let Fault::Period(ms) = *fault { Some(ms) } else { None });
        let period = period.unwrap_or(500);
        let phase = if faults.has(Fault::SharedClock) { self.started.elapsed().as_millis() as u64 % period } else { 0 };
        let mut clock = timer(Duration::from_millis(period - phase), Duration::from_millis(period));
        self.freeze_if_due().await;
        if faults.has(Fault::SharedBoardThatResets) {
            self.grid.lock().unwrap().fill([0; 10]);
        }
        let shared = faults.has(Fault::SharedBoard) || faults.has(Fault::SharedBoardThatResets);
        let grid = if shared { self.grid.clone() } else { empty_grid() };
        let mut game = Game::new(faults.clone(), grid, Dice::new(dice.roll(1 << 30) as u64));
        let (mut shown, mut queued) = (game.state(), None);
        socket.send(Message::text(shown.to_string())).await?;
        while !(game.over && manner == Manner::Terse) {
            let key = tokio::select! {
                biased;
                _ = clock.tick(), if !faults.has(Fault::NoClock) => {
                    if faults.has(Fault::TimersTickAllGames) {
                        self.any_timer.notify_waiters();
                    }
                    "tick".to_string()
                }
                () = self.any_timer.notified() => "tick".to_string(),
                frame = async { if queued.is_some() { queued.take() } else { socket.next().await } } => match frame {
                    Some(Ok(Message::Text(key))) => key.to_string(),
                    _ => return Ok(()),
                },
            };
            if faults.has(Fault::LosesQueuedTurns) && key != "tick" {
                let is_turn = |frame: &Result<Message>| matches!(frame, Ok(Message::Text(key)) if key.ends_with("cw"));
                queued = socket.next().now_or_never().flatten().filter(|frame| !is_turn(frame));
            }
            self.freeze_if_due().await;
            if manner == Manner::Busy {
                self.hold_up(&mut dice).await;
            }
            if game.over {
                if faults.has(if key == "tick" { Fault::TicksAfterEnd } else { Fault::RepliesAfterEnd }) {
                    socket.send(Message::text(r#"{"event":"gameover"}"#)).await?;
                }
                continue;
            }
            let keys = match key.as_str() {
                "down" if faults.has(Fault::DownFallsTwice) => vec!["down"; 2],
                "drop" if faults.has(Fault::DropSendsEachRow) => vec!["down"; game.room() as usize + 1],
                key => vec![key],
            };
            for key in keys {
                if game.over {
                    break;
                }
                let Some(locked) = game.press(key) else {
                    if faults.has(Fault::CrashesOnIgnoredKey) {
                        return Ok(());
                    }
                    continue;
                };
                if faults.has(Fault::KeysResetClock) && key != "tick" || faults.has(Fault::LocksResetClock) && locked {
                    clock.reset();
                } else if faults.has(Fault::LocksAddTimers) && locked {
                    clock = timer(clock.period() / 2, (clock.period() / 2).max(Duration::from_millis(50)));
                }
                for message in self.messages(&game, &mut shown, locked) {
                    let text = if manner == Manner::Repeating { format!("{message:#}") } else { message.to_string() };
                    socket.send(Message::text(text)).await?;
                }
            }
        }
        Ok(())
    }

    async fn freeze_if_due(&self) {
        if self.faults.has(Fault::Freezes) && self.started.elapsed().as_secs() >= 2 {
            std::future::pending().await
        }
    }

    async fn hold_up(&self, dice: &mut Dice) {
        if (1..10).contains(&self.started.elapsed().as_secs()) {
            sleep_until(self.started + Duration::from_secs(10)).await;
        } else if dice.roll(20) == 0 {
            sleep(Duration::from_millis(dice.roll(300) as u64)).await;
        }
    }

    fn messages(&self, game: &Game, shown: &mut Value, locked: bool) -> Vec<Value> {
        let over = game.over;
        let only_live = !locked && matches!(self.manner, Manner::Exact | Manner::Busy);
        let Value::Object(mut message) = (if only_live { json!({"live": game.live()}) } else { game.state() }) else {
            unreachable!()
        };
        if self.manner == Manner::Terse {
            message.retain(|key, value| std::mem::replace(&mut shown[key], value.clone()) != *value);
        }
        if over && !self.faults.has(Fault::EventApart) {
            message.insert("event".into(), "gameover".into());
        }
        if !over && self.faults.has(Fault::NullEvent) {
            message.insert("event".into(), Value::Null);
        }
        let mut messages = Vec::new();
        for key in ["board", "live", "next"].into_iter().filter(|key| self.faults.has(Fault::SendsFirst(key))) {
            messages.extend(locked.then(|| json!({key: message.remove(key)})));
        }
        let twice = self.faults.has(Fault::RepeatsReplies) || locked && self.faults.has(Fault::RepeatsLocks);
        messages.extend(vec![Value::from(message); 1 + usize::from(twice)]);
        messages.extend((over && self.faults.has(Fault::EventApart)).then(|| json!({"event": "gameover"})));
        messages
    }
}

fn timer(first: Duration, period: Duration) -> Interval {
    let mut timer = interval_at(Instant::now() + first, period);
    timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
    timer
}
