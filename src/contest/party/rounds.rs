//! Starts a party's rounds, and takes in how they go.

use super::input::{Effect, Seat, Starter};
use super::members::{Kind, Member, SCRIPT_RETURN};
use super::series::PlayedRound;
use super::state::Party;
use crate::contest::referee::Status;
use crate::protocol::party::Phase;
use crate::protocol::{Identity, Terms};

impl Party {
    /// Bots alone start no round, or they would play for ever.
    pub(super) fn is_time_to_start(&self) -> bool {
        let ready = || self.members.list.iter().filter(|member| member.is_ready());
        let all_ready = || self.members.list.iter().all(|member| member.is_ready() || member.absence.has_gone);
        ready().any(|member| !member.is_bot())
            && self.settings.players.map_or_else(all_ready, |wanted| ready().count() >= wanted)
    }

    /// Seats all who are ready. A bot sits out while the server has as many playing as it allows.
    pub(super) fn start_round(&mut self) -> Result<(), &'static str> {
        if self.is_in_round() {
            return Err("a round is running");
        }
        if self.live.situation.is_draining {
            return Err("the server is shutting down");
        }
        let mut free_bots = 0..self.live.situation.free_bots;
        let starter = |member: &Member| match member.kind {
            Kind::Bot(level) => Some(Starter::Bot(level)),
            _ => member.connections.waiting.map(Starter::Game),
        };
        let ready = self.members.list.iter_mut().filter(|member| member.is_ready());
        let seated: Vec<_> = ready.filter(|member| !member.is_bot() || free_bots.next().is_some()).collect();
        if seated.len() < 2 {
            return Err("a round needs two players who are ready");
        }
        let players: Vec<_> =
            seated.iter().filter_map(|member| Some((member.tag.identity, starter(member)?))).collect();
        self.live.phase = Phase::Countdown;
        self.live.seats = seated.iter().map(|member| member.id).collect();
        self.live.bots = (0..seated.len()).filter(|&seat| seated[seat].is_bot()).collect();
        for member in seated {
            member.connections.waiting = None;
            member.connections.is_playing = true;
        }
        let own = |shown: Identity| shown.player().and_then(|player| self.player(player)).unwrap_or(shown);
        let players = players.into_iter().map(|(shown, starter)| (own(shown), starter)).collect();
        let seed = self.settings.terms.seed.map(|seed| seed.wrapping_add(self.series.number));
        let terms = Terms { seed, ..self.settings.terms };
        self.series.start_countdown(&self.members);
        self.live.effects.push(Effect::Start { number: self.series.number, terms, players });
        Ok(())
    }

    /// Like a round that a restart cuts short, it counts for nobody and uses up its number.
    pub(super) fn stop_round(&mut self) -> Result<(), &'static str> {
        if !self.is_in_round() {
            return Err("no round is running");
        }
        self.live.phase = Phase::Lobby;
        self.live.effects.push(Effect::Abort);
        for member in self.members.list.iter_mut().filter(|member| member.connections.is_playing) {
            member.connections.is_playing = false;
            if member.kind == Kind::Script {
                member.absence.expected_until = self.live.now + SCRIPT_RETURN;
            }
        }
        Ok(())
    }

    /// Brings the members and the series up to date with the referee.
    pub(super) fn follow_round(&mut self, seats: &[Seat]) {
        if self.live.phase == Phase::Countdown && seats.iter().any(|seat| seat.has_started) {
            self.live.phase = Phase::Playing;
            let removed = self.bans.removed.iter_mut().map(|removed| &mut removed.member);
            self.series.begin_round(self.members.list.iter_mut().chain(removed));
        }
        for member in &mut self.members.list {
            let Some(seat) = self.live.seat_of(member.id).and_then(|seat| seats.get(seat)) else { continue };
            member.connections.is_playing = seat.status == Status::Playing;
            member.score.has_played |= seat.has_started;
            if member.kind == Kind::Script && matches!(seat.status, Status::ToppedOut | Status::Survived) {
                member.absence.expected_until = self.live.now + SCRIPT_RETURN;
            }
        }
        if seats.iter().all(|seat| seat.place.is_some()) {
            self.end_round(seats);
        } else if !self.is_round_wanted(seats) {
            self.stop_bots(seats);
        }
    }

    fn end_round(&mut self, seats: &[Seat]) {
        self.live.phase = Phase::Lobby;
        let mut order: Vec<_> = seats.iter().zip(self.live.seats.iter().copied()).collect();
        order.sort_by_key(|(seat, _)| seat.place);
        // Those who left in the countdown get no place, and a countdown that is called off begins no round.
        order.truncate(order.iter().rposition(|(seat, _)| seat.has_started).map_or(0, |last| last + 1));
        let Some((recorded, _)) = order.iter().find(|(seat, _)| seat.has_started) else {
            self.series.number -= 1;
            return;
        };
        let places: Vec<_> = order.iter().map(|&(_, member)| member).collect();
        let winner = self.members.list.iter_mut().find(|member| member.id == places[0]);
        self.series.end_round(PlayedRound { number: self.series.number, places, replay: recorded.game }, winner);
    }

    /// Built-in bots play for people's sake. Two good ones could go on for hours, and hold up the next round.
    fn is_round_wanted(&self, seats: &[Seat]) -> bool {
        // The others' places come first, so that stopping a bot changes none of them.
        if seats.iter().enumerate().any(|(index, seat)| seat.place.is_none() && !self.live.bots.contains(&index)) {
            return true;
        }
        let looks_on = |member: &Member| {
            let seat = self.live.seat_of(member.id).and_then(|seat| seats.get(seat));
            seat.is_some_and(|seat| seat.status == Status::ToppedOut)
                && member.connections.pages > 0
                && !member.is_ready()
        };
        let is_exhibition = self.live.bots.len() == seats.len() && !self.is_empty();
        !self.live.situation.is_draining && (is_exhibition || self.members.list.iter().any(looks_on))
    }

    /// The one with the lowest stack plays on, and so wins.
    fn stop_bots(&mut self, seats: &[Seat]) {
        let playing = seats.iter().enumerate().filter(|(_, seat)| seat.status == Status::Playing);
        let mut bots: Vec<_> = playing.map(|(index, seat)| (seat.height, index)).collect();
        bots.sort_unstable();
        self.live.effects.extend(bots.iter().skip(1).rev().map(|&(_, seat)| Effect::PutOut(seat)));
    }
}
