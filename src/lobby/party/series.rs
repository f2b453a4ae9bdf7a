//! The rounds that a party has played, and who has won the series.

use std::collections::VecDeque;

use serde::Serialize;

use super::members::{Member, Members};
use crate::protocol::{GameId, Name};

const MAX_LISTED: usize = 100;

#[derive(Serialize)]
pub struct PlayedRound {
    /// The winner comes first.
    pub places: Vec<Name>,
    pub replay: GameId,
}

#[derive(Default)]
pub struct Series {
    /// How many rounds have begun, in all the party's series.
    pub begun: u64,
    /// The latest, oldest first.
    pub rounds: VecDeque<PlayedRound>,
    pub winner: Option<Name>,
}

impl Series {
    /// A countdown that is called off begins no round.
    pub fn begin_round(&mut self, members: &mut Members) {
        self.begun += 1;
        if self.winner.take().is_some() {
            members.0.iter_mut().for_each(|member| member.wins = 0);
        }
    }

    /// `winner` is `None` if that player is no longer a member.
    pub fn end_round(&mut self, round: PlayedRound, winner: Option<&mut Member>) {
        if self.rounds.len() == MAX_LISTED {
            self.rounds.pop_front();
        }
        self.rounds.push_back(round);
        if let Some(member) = winner {
            member.rounds_won += 1;
            // A change of the settings may have decided the series during this round.
            member.wins += u32::from(self.winner.is_none());
        }
    }

    /// The series goes to a sole leader with enough wins. Several can have enough only if the host has lowered the number.
    pub fn decide(&mut self, members: &Members, wins_needed: u8) {
        let most = members.0.iter().map(|member| member.wins).fold(wins_needed.into(), u32::max);
        let mut leaders = members.0.iter().filter(|member| member.wins == most);
        if let (None, Some(leader), None) = (self.winner, leaders.next(), leaders.next()) {
            self.winner = Some(leader.name);
        }
    }
}
