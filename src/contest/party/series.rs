//! The rounds that a party has played, and who has won its series.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::members::{Member, MemberId, Members};
use crate::protocol::{GameId, Identity, Name};

const MAX_LISTED: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct PlayedRound {
    pub number: u64,
    /// The winner comes first.
    pub places: Vec<MemberId>,
    pub replay: GameId,
}

#[derive(Serialize, Deserialize)]
pub struct WonSeries {
    pub winner: MemberId,
    pub wins: u32,
    /// The number of the round after which it was decided.
    pub round: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Series {
    /// Of the latest round, from its countdown on. So no later round has the number of one that a restart has cut short.
    pub number: u64,
    /// The latest, oldest first.
    pub rounds: Vec<PlayedRound>,
    pub won: Vec<WonSeries>,
    pub winner: Option<MemberId>,
    /// Of those who have played, also after they have left.
    pub names: BTreeMap<MemberId, Identity>,
}

impl Series {
    /// `None` for one who has been removed or forgotten.
    pub fn name(&self, member: MemberId) -> Option<Name> {
        self.names.get(&member).map(|identity| identity.name)
    }

    pub fn is_guest(&self, member: MemberId) -> bool {
        self.names.get(&member).is_some_and(|identity| identity.is_guest())
    }

    pub fn follow_names(&mut self, members: &Members) {
        for member in &members.list {
            self.names.entry(member.id).and_modify(|listed| *listed = member.tag.identity);
        }
    }

    pub fn start_countdown(&mut self, members: &Members) {
        self.number += 1;
        let placed = self.rounds.iter().flat_map(|round| round.places.iter().copied());
        let listed: BTreeSet<_> = placed.chain(self.won.iter().map(|won| won.winner)).chain(self.winner).collect();
        self.names.retain(|member, _| listed.contains(member));
        self.names.extend(members.list.iter().map(|member| (member.id, member.tag.identity)));
    }

    pub fn begin_round<'a>(&mut self, members: impl Iterator<Item = &'a mut Member>) {
        if self.winner.take().is_some() {
            members.for_each(|member| member.score.wins = 0);
        }
    }

    /// `winner` is `None` if that player is no longer a member.
    pub fn end_round(&mut self, round: PlayedRound, winner: Option<&mut Member>) {
        list(&mut self.rounds, round);
        if let Some(member) = winner {
            member.score.rounds_won += 1;
            // A change of the settings may have decided the series during this round.
            member.score.wins += u32::from(self.winner.is_none());
        }
    }

    /// The series goes to a sole leader with enough wins. Several can have enough only if the host has lowered the number.
    pub fn decide(&mut self, members: &Members, wins_needed: u8) {
        let wins = members.list.iter().map(|member| member.score.wins).fold(wins_needed.into(), u32::max);
        let mut leaders = members.list.iter().filter(|member| member.score.wins == wins);
        let (None, Some(leader), None) = (self.winner, leaders.next(), leaders.next()) else { return };
        self.winner = Some(leader.id);
        // A series of one win is only a round, and would push the real ones off the list.
        if let Some(last) = self.rounds.last().filter(|_| wins > 1) {
            list(&mut self.won, WonSeries { winner: leader.id, wins, round: last.number });
        }
    }
}

fn list<T>(latest: &mut Vec<T>, item: T) {
    if latest.len() >= MAX_LISTED {
        latest.remove(0);
    }
    latest.push(item);
}
