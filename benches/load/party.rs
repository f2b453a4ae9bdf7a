//! The clients of multiplayer workloads, where one sees what another does.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use crate::Result;
use crate::link::{after, frames};
use crate::player::{Player, column};
use crate::swarm::{Script, is_lock};
use crate::tally::Tally;

/// When a player last sent a key.
type Pressed = Rc<Cell<Instant>>;

pub struct Guest {
    path: String,
    role: Role,
    /// The player whose moves this one is shown, and the column in which it last saw the piece.
    sees: Option<(Pressed, Option<i32>)>,
}

enum Role {
    Plays(Player, Pressed),
    /// What it will send next: `?` until a list gives it an id.
    Watches(Vec<u8>, bool),
    Idles,
}

fn pressed() -> Pressed {
    Rc::new(Cell::new(Instant::now()))
}

impl Guest {
    /// Each two in turn share a room.
    pub fn in_matches(games: u32) -> impl Fn(usize) -> Guest {
        let keys: Vec<_> = (0..games + 1).map(|_| pressed()).collect();
        move |place| Guest {
            path: format!("/ws?room={}", place / 2),
            role: Role::Plays(Player::default(), keys[place].clone()),
            sees: Some((keys[place ^ 1].clone(), None)),
        }
    }

    /// The first plays, and all the rest watch.
    pub fn around_one_game() -> impl Fn(usize) -> Guest {
        let key = pressed();
        move |place| match place {
            0 => Guest::alone(key.clone()),
            _ => {
                Guest { path: "/snoop".into(), role: Role::Watches(Vec::new(), false), sees: Some((key.clone(), None)) }
            }
        }
    }

    /// The first few sit opposite the hard bot, and the rest play alone.
    pub fn beside_bots(matches: usize) -> impl Fn(usize) -> Guest {
        move |place| match place < matches {
            true => Guest { path: "/ws?bot=hard".into(), role: Role::Idles, sees: None },
            false => Guest::alone(pressed()),
        }
    }

    fn alone(key: Pressed) -> Guest {
        let player = Player::default();
        Guest { path: player.path().into(), role: Role::Plays(player, key), sees: None }
    }

    fn look(&mut self, message: &[u8], now: Instant, tally: &mut Tally) -> Result<()> {
        tally.others += 1;
        let lock = is_lock(message)?;
        if let (Some((pressed, seen)), Some(x)) = (&mut self.sees, column(message))
            && seen.replace(x).is_some_and(|before| before != x && !lock)
        {
            tally.relays.add(now - pressed.get());
        }
        Ok(())
    }
}

impl Script for Guest {
    fn path(&self) -> &str {
        &self.path
    }

    fn greeting(&self) -> Vec<u8> {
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

    fn hear(&mut self, message: &[u8], now: Instant, tally: &mut Tally) -> Result<()> {
        match &mut self.role {
            Role::Plays(player, _) if message.starts_with(b"{\"live\"") => player.hear(message, now, tally),
            Role::Watches(question, due) if message.starts_with(b"{\"alive\"") => {
                let id = after(message, b"[\"").and_then(|rest| str::from_utf8(rest).ok()?.split('"').next());
                (*question, *due) = (frames(&[id.unwrap_or("?")]), true);
                Ok(())
            }
            _ => self.look(message, now, tally),
        }
    }

    fn owed(&self) -> usize {
        if let Role::Plays(player, _) = &self.role { player.owed() } else { 0 }
    }
}
