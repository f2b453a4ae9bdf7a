//! Small servers for `tetris check` to find fault with. All their chance comes from a seed.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use serde_json::{Value, json};
use tetris::rules::Dice;
use tokio::sync::Notify;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, sleep, sleep_until};
use tungstenite::{Message, Result};

use super::fault::{Fault, Manner};
use super::game::{Game, Grid, empty_grid};
use super::wire::{Host, Socket};

/// What the games of one server share.
#[derive(Clone)]
struct Mp10 {
    fault: Fault,
    manner: Manner,
    grid: Grid,
    any_timer: Arc<Notify>,
    started: Instant,
}

pub fn mp10(fault: Fault, manner: Manner, seed: u64) -> Host {
    let server = Mp10 { fault, manner, grid: empty_grid(), any_timer: Arc::default(), started: Instant::now() };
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
        let Mp10 { fault, manner, .. } = self;
        let period = if let Fault::Period(period) = fault { period } else { 500 };
        let phase = if fault == Fault::SharedClock { self.started.elapsed().as_millis() as u64 % period } else { 0 };
        let mut clock = timer(Duration::from_millis(period - phase), Duration::from_millis(period));
        let grid = if fault == Fault::SharedBoard { self.grid.clone() } else { empty_grid() };
        let mut game = Game::new(fault, grid, Dice::new(dice.roll(1 << 30) as u64));
        let (mut shown, mut queued) = (game.state(), None);
        socket.send(Message::text(shown.to_string())).await?;
        while !(game.over && manner == Manner::Terse) {
            let key = tokio::select! {
                biased;
                _ = clock.tick(), if fault != Fault::NoClock => {
                    if fault == Fault::TimersTickAllGames {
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
            if fault == Fault::LosesQueuedTurns && key != "tick" {
                let is_turn = |frame: &Result<Message>| matches!(frame, Ok(Message::Text(key)) if key.ends_with("cw"));
                queued = socket.next().now_or_never().flatten().filter(|frame| !is_turn(frame));
            }
            if manner == Manner::Busy {
                self.hold_up(&mut dice).await;
            }
            if game.over {
                if fault == if key == "tick" { Fault::TicksAfterEnd } else { Fault::RepliesAfterEnd } {
                    socket.send(Message::text(r#"{"event":"gameover"}"#)).await?;
                }
                continue;
            }
            let keys = match (fault, key.as_str()) {
                (Fault::DownFallsTwice, "down") => vec!["down"; 2],
                (Fault::DropSendsEachRow, "drop") => vec!["down"; game.room() as usize + 1],
                (_, key) => vec![key],
            };
            for key in keys {
                let Some(locked) = game.press(key) else {
                    if fault == Fault::CrashesOnIgnoredKey {
                        return Ok(());
                    }
                    continue;
                };
                if fault == Fault::KeysResetClock && key != "tick" || fault == Fault::LocksResetClock && locked {
                    clock.reset();
                } else if fault == Fault::LocksAddTimers && locked {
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
        if over && self.fault != Fault::EventApart {
            message.insert("event".into(), "gameover".into());
        }
        match self.fault {
            Fault::SendsFirst(key) if locked => vec![json!({key: message.remove(key)}), message.into()],
            Fault::EventApart if over => vec![message.into(), json!({"event": "gameover"})],
            Fault::RepeatsLocks if locked => vec![message.into(); 2],
            Fault::RepeatsReplies => vec![message.into(); 2],
            _ => vec![message.into()],
        }
    }
}

fn timer(first: Duration, period: Duration) -> Interval {
    let mut timer = interval_at(Instant::now() + first, period);
    timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
    timer
}
