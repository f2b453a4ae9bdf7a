//! Starts a party's rounds, and takes in how they go.

use std::sync::Arc;

use tokio::time::Instant;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::Reply;
use super::members::{Kind, SCRIPT_RETURN};
use super::series::PlayedRound;
use super::task::PartyTask;
use crate::contest::referee::{Contestant, Status};
use crate::game::{PartyRound, Round};
use crate::lobby::Entrant;
use crate::protocol::{GameId, Name, Terms};

pub struct LatestRound {
    pub round: Arc<Round>,
    /// By seat.
    pub players: Vec<(Name, GameId)>,
    /// The seats of the built-in bots.
    pub bots: Vec<usize>,
    /// Whether any game has got past the countdown.
    pub has_begun: bool,
    /// Held until the round is over, so that a drain waits also for its players on other servers.
    running: Option<TaskTrackerToken>,
}

impl LatestRound {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The seats from first place to last, without those who left in the countdown.
    fn order(contestants: &[Contestant]) -> Vec<usize> {
        let mut seats: Vec<_> = (0..contestants.len()).collect();
        seats.sort_by_key(|&seat| contestants[seat].ruling.place);
        seats.truncate(seats.iter().rposition(|&seat| contestants[seat].ms.is_some()).map_or(0, |last| last + 1));
        seats
    }
}

impl PartyTask {
    pub(super) fn running_round(&self) -> Option<&LatestRound> {
        self.latest.as_ref().filter(|latest| latest.is_running())
    }

    /// Brings the members and the series up to date with the referee.
    pub(super) fn follow_round(&mut self) {
        let Some(latest) = self.latest.as_mut().filter(|latest| latest.is_running()) else { return };
        let (members, series) = (&mut self.members, &mut self.series);
        latest.round.inspect(|table| {
            let contestants = table.referee.players();
            if !latest.has_begun && contestants.iter().any(|contestant| contestant.ms.is_some()) {
                latest.has_begun = true;
                series.begin_round(members);
            }
            for member in &mut members.0 {
                let Some(contestant) = member.seat.map(|seat| &contestants[seat]) else { continue };
                member.playing = member.playing.filter(|_| contestant.is_playing());
                member.has_played |= contestant.ms.is_some();
                if member.kind == Kind::Script && matches!(contestant.status, Status::ToppedOut | Status::Survived) {
                    member.expected_until = Instant::now() + SCRIPT_RETURN;
                }
            }
            if !table.referee.is_over() {
                return;
            }
            latest.running = None;
            let order = LatestRound::order(contestants);
            if let Some(&recorded) = order.iter().find(|&&seat| contestants[seat].ms.is_some()) {
                let places = order.iter().map(|&seat| latest.players[seat].0).collect();
                let winner = members.0.iter_mut().find(|member| member.seat == order.first().copied());
                series.end_round(PlayedRound { places, replay: latest.players[recorded].1 }, winner);
                series.decide(members, self.settings.wins);
            }
        });
    }

    /// Bots alone start no round, or they would play for ever.
    pub(super) fn is_time_to_start(&self) -> bool {
        let ready = || self.members.0.iter().filter(|member| member.is_ready());
        let all_ready = || self.members.0.iter().all(|member| member.is_ready() || member.has_gone());
        ready().any(|member| !member.is_bot())
            && self.settings.players.map_or_else(all_ready, |wanted| ready().count() >= wanted)
    }

    /// Seats all who are ready. A bot sits out while the server has as many playing as it allows.
    pub(super) fn start_round(&mut self) -> Result<(), &'static str> {
        if self.running_round().is_some() {
            return Err("a round is running");
        }
        if self.lobby.is_draining() {
            return Err("the server is shutting down");
        }
        let ready = self.members.0.iter().enumerate().filter(|(_, member)| member.is_ready());
        let entrants: Vec<_> = ready
            .filter_map(|(index, member)| match member.waiting {
                Some((_, game)) => Some((index, game, None)),
                None => Some((index, GameId::random(), Some(self.lobby.bot_permit().ok()?))),
            })
            .collect();
        if entrants.len() < 2 {
            return Err("a round needs two players who are ready");
        }
        let terms = self.settings.terms;
        let terms = Terms { seed: terms.seed.map(|seed| seed.wrapping_add(self.series.begun)), ..terms };
        let (mut seated, mut seatings, mut players, mut bots) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        self.members.0.iter_mut().for_each(|member| member.seat = None);
        for (index, game, permit) in entrants {
            let member = &mut self.members.0[index];
            let entrant = match (member.kind, permit) {
                (Kind::Bot(level), Some(permit)) => Entrant::bot(level, Some(member.name), permit),
                _ => {
                    let (entrant, seating) = Entrant::player(game, Some(member.name));
                    seatings.extend(member.waiting.take().map(|(visit, _)| (visit, seating)));
                    entrant
                }
            };
            (member.seat, member.playing) = (Some(players.len()), Some(entrant.game));
            bots.extend(member.seat.filter(|_| member.is_bot()));
            players.push((member.name, entrant.game));
            seated.push(entrant);
        }
        let round =
            self.lobby.start_round(seated, terms, Some(PartyRound { party: self.id, number: self.series.begun + 1 }));
        for (visit, seating) in seatings {
            self.guests.send_last(visit, Reply::Seated(seating));
        }
        self.latest =
            Some(LatestRound { round, players, bots, has_begun: false, running: Some(self.lobby.count_player()) });
        Ok(())
    }
}
