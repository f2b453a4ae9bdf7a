//! The clients of multiplayer workloads, where one sees what another does.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use super::Result;
use super::clients::{Script, is_lock};
use super::measurements::Measurements;
use super::player::{Player, column};
use super::websocket::{after, frames};

/// When a player last sent a key.
type LastKey = Rc<Cell<Instant>>;

pub struct Participant {
    path: String,
    role: Role,
    /// The player whose moves this one is shown, and the column in which it last saw the piece.
    sees: Option<(LastKey, Option<i32>)>,
}

enum Role {
    Plays(Player, LastKey),
    /// What it will send next: `?` until a list gives it an id.
    Watches(Vec<u8>, bool),
    Idles,
}

fn last_key() -> LastKey {
    Rc::new(Cell::new(Instant::now()))
}

impl Participant {
    /// Each two in turn share a room.
    pub fn in_matches(games: u32) -> impl Fn(usize) -> Participant {
        let keys: Vec<_> = (0..games + 1).map(|_| last_key()).collect();
        move |index| Participant {
            path: format!("/ws?room={}", index / 2),
            role: Role::Plays(Player::default(), keys[index].clone()),
            sees: Some((keys[index ^ 1].clone(), None)),
        }
    }

    /// The first plays, and all the rest watch.
    pub fn watching_one_game() -> impl Fn(usize) -> Participant {
        let key = last_key();
        move |index| match index {
            0 => Participant::alone(key.clone()),
            _ => Participant {
                path: "/snoop".into(),
                role: Role::Watches(Vec::new(), false),
                sees: Some((key.clone(), None)),
            },
        }
    }

    /// The first few sit opposite the hard bot, and the rest play alone.
    pub fn beside_bots(matches: usize) -> impl Fn(usize) -> Participant {
        move |index| match index < matches {
            true => Participant::idle("/ws?bot=hard"),
            false => Participant::alone(last_key()),
        }
    }

    /// Reads, and presses nothing.
    pub fn idle(path: &str) -> Participant {
        Participant { path: path.into(), role: Role::Idles, sees: None }
    }

    fn alone(key: LastKey) -> Participant {
        let player = Player::default();
        Participant { path: player.path().into(), role: Role::Plays(player, key), sees: None }
    }

    fn on_other_game(&mut self, message: &[u8], now: Instant, measured: &mut Measurements) -> Result<()> {
        measured.others += 1;
        // Changes that come close together share a message, so its length alone does not show a lock.
        let lock = is_lock(message)? && after(message, b"\"board\"").is_some();
        if let (Some((pressed, seen)), Some(x)) = (&mut self.sees, column(message))
            && seen.replace(x).is_some_and(|before| before != x && !lock)
        {
            measured.relays.add(now - pressed.get());
        }
        Ok(())
    }
}

impl Script for Participant {
    fn path(&self) -> &str {
        &self.path
    }

    fn first_frames(&self) -> Vec<u8> {
        if matches!(self.role, Role::Watches(..)) { frames(&["?"]) } else { Vec::new() }
    }

    fn act(&mut self, now: Instant) -> &[u8] {
        match &mut self.role {
            Role::Plays(player, pressed) => {
                pressed.set(now);
                player.act(now)
            }
            Role::Watches(question, due @ true) => {
                *due = false;
                question
            }
            _ => &[],
        }
    }

    fn on_message(&mut self, message: &[u8], now: Instant, measured: &mut Measurements) -> Result<()> {
        match &mut self.role {
            Role::Plays(player, _) if message.starts_with(b"{\"live\"") => player.on_message(message, now, measured),
            Role::Watches(question, due) if message.starts_with(b"{\"alive\"") => {
                let id = after(message, b"[\"").and_then(|rest| str::from_utf8(rest).ok()?.split('"').next());
                (*question, *due) = (frames(&[id.unwrap_or("?")]), true);
                Ok(())
            }
            _ => self.on_other_game(message, now, measured),
        }
    }

    fn unanswered(&self) -> usize {
        if let Role::Plays(player, _) = &self.role { player.unanswered() } else { 0 }
    }
}
