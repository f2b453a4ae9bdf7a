//! Whom each attack hits, who takes which place, and who wins, for any number of players.
//!
//! Places follow time played: the last player standing wins only on lasting as long as all the others, so lagging on
//! purpose wins nothing.

#[cfg(test)]
mod tests;

use crate::protocol::Event;
use crate::rules::Millis;

/// How long a place waits for players who lag. Whoever calls [`Referee::settle`] has the rest of 5 s to do so.
pub const PATIENCE: Millis = 4900;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Playing,
    ToppedOut,
    /// It outlasted all the others.
    Survived,
    Left,
    /// Its game was ended through no fault of its own.
    Aborted,
}

impl From<Event> for Status {
    fn from(event: Event) -> Status {
        match event {
            Event::GameOver => Status::ToppedOut,
            Event::Win | Event::OpponentLeft | Event::Finished => Status::Survived,
            Event::Left => Status::Left,
            Event::Aborted => Status::Aborted,
        }
    }
}

/// All that the referee has decided for one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ruling {
    /// Set for the last player standing: how and when the best of the others went out.
    pub last_out: Option<(Status, Millis)>,
    /// 1 is the winner's. Once it is set, it never changes.
    pub place: Option<u8>,
}

#[derive(Debug, Default)]
pub struct Contestant {
    pub status: Status,
    /// The time played. `None` during the countdown.
    pub ms: Option<Millis>,
    /// The player whom its next attack hits.
    pub target: usize,
    pub ruling: Ruling,
    /// How many were out before it, and the referee's clock when it heard of this one.
    exit: (usize, Millis),
}

impl Contestant {
    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }

    /// The least goes out first.
    fn merit(&self) -> (bool, Option<Millis>, usize) {
        (self.status == Status::Survived, self.ms, self.exit.0)
    }
}

#[derive(Debug)]
pub struct Referee(Vec<Contestant>);

impl Referee {
    pub fn new(players: usize) -> Referee {
        Referee((1..=players).map(|next| Contestant { target: next % players, ..Contestant::default() }).collect())
    }

    pub fn players(&self) -> &[Contestant] {
        &self.0
    }

    /// Whether every place has been given.
    pub fn is_over(&self) -> bool {
        self.0.iter().all(|player| player.ruling.place.is_some())
    }

    /// How many are not out yet.
    pub fn playing(&self) -> usize {
        self.0.iter().filter(|player| player.is_playing()).count()
    }

    /// Says whom a player's attack hits, and turns that player to the next opponent.
    pub fn attack(&mut self, attacker: usize) -> Option<usize> {
        let target = self.0[attacker].target;
        if !self.0[attacker].is_playing() || !self.0[target].is_playing() {
            return None;
        }
        self.turn_to_next(attacker);
        Some(target)
    }

    /// Takes in how a game stands after `ms` of play.
    pub fn report(&mut self, index: usize, ms: Millis, status: Status, clock: Millis) {
        if !self.0[index].is_playing() {
            return;
        }
        self.0[index].ms = Some(ms);
        match status {
            Status::Playing => self.settle(clock),
            status => self.put_out(index, status, clock),
        }
    }

    /// Ends a player's part at the time that it last reported. It changes nothing for one who is out already.
    pub fn put_out(&mut self, index: usize, status: Status, clock: Millis) {
        let playing = self.playing();
        if !self.0[index].is_playing() {
            return;
        }
        (self.0[index].status, self.0[index].exit) = (status, (self.0.len() - playing, clock));
        for attacker in 0..self.0.len() {
            if self.0[attacker].is_playing() && self.0[attacker].target == index {
                self.turn_to_next(attacker);
            }
        }
        if playing == 2 {
            let best = self.0.iter().filter(|player| !player.is_playing()).max_by_key(|player| player.merit());
            let last_out = best.map(|best| (best.status, best.ms.unwrap_or(0)));
            self.0.iter_mut().filter(|player| player.is_playing()).for_each(|last| last.ruling.last_out = last_out);
        }
        self.settle(clock);
    }

    /// Gives each place that is certain, and each that has waited long enough. The last place goes first.
    pub fn settle(&mut self, clock: Millis) {
        loop {
            let unplaced = || self.0.iter().enumerate().filter(|(_, player)| player.ruling.place.is_none());
            let out = || unplaced().filter(|(_, player)| !player.is_playing());
            let Some((index, worst)) = out().min_by_key(|(_, player)| player.merit()) else { return };
            let is_certain = unplaced().all(|(_, other)| !other.is_playing() || other.ms >= worst.ms);
            if !is_certain && out().all(|(_, player)| clock < player.exit.1 + PATIENCE) {
                return;
            }
            self.0[index].ruling.place = Some(unplaced().count() as u8);
        }
    }

    /// With no opponent left, the target stays as it was.
    fn turn_to_next(&mut self, attacker: usize) {
        let (count, target) = (self.0.len(), self.0[attacker].target);
        let mut in_turn = (1..=count).map(|step| (target + step) % count);
        self.0[attacker].target = in_turn.find(|&next| next != attacker && self.0[next].is_playing()).unwrap_or(target);
    }
}
