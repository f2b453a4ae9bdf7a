//! What everyone may see of a party.

use super::members::{Kind, Member, MemberId};
use super::series::WonSeries;
use super::state::Party;
use crate::protocol::party::{
    Code, ListedMember, ListedRound, ListedSeries, Overview, Phase, RecentRound, Standing, Summary,
};
use crate::protocol::{Identity, Name};

/// The rounds and the series that a page lists.
const RECENT: usize = 10;

impl Party {
    pub fn summary(&self) -> Summary {
        let rounds = self.series.rounds.iter();
        Summary {
            id: self.id,
            settings: self.settings,
            members: self.members.list.iter().map(standing).collect(),
            rounds: rounds
                .map(|round| ListedRound {
                    round: round.number,
                    places: self.names(&round.places),
                    replay: round.replay,
                })
                .collect(),
            series: self.series.won.iter().map(|won| self.listed_series(won)).collect(),
            winner: self.series.winner.and_then(|winner| self.series.name(winner)),
        }
    }

    pub fn overview(&self, code: Code) -> Overview {
        let host = self.host.key(&self.members);
        let members = self.members.list.iter().map(|member| ListedMember {
            standing: standing(member),
            host: host.is_some() && member.key() == host,
            owned: self.has_own_name(member),
            bot: member.is_bot(),
            script: member.kind == Kind::Script,
            away: !member.is_bot() && !member.is_connected(),
        });
        let recent = self.series.rounds.iter().rev().take(RECENT).map(|round| RecentRound {
            round: round.number,
            winner: round.places.first().and_then(|&winner| self.series.name(winner)),
            guest: round.places.first().is_some_and(|&winner| self.series.is_guest(winner)),
            replay: round.replay,
        });
        Overview {
            id: self.id,
            code,
            settings: self.settings.with_seed_as_text(),
            members: members.collect(),
            removed: self.bans.removed.len(),
            phase: self.live.phase,
            begun: self.series.number - u64::from(self.live.phase == Phase::Countdown),
            places: self.series.rounds.last().map_or_else(Vec::new, |round| self.names(&round.places)),
            recent: recent.collect(),
            series: self.series.won.iter().rev().take(RECENT).map(|won| self.listed_series(won)).collect(),
            winner: self.series.winner.and_then(|winner| self.series.name(winner)),
        }
    }

    /// Of the latest round, by seat, as the party shows them.
    pub fn players(&self) -> Vec<Option<Identity>> {
        self.live.seats.iter().map(|member| self.series.names.get(member).copied()).collect()
    }

    fn names(&self, members: &[MemberId]) -> Vec<Option<Name>> {
        members.iter().map(|&member| self.series.name(member)).collect()
    }

    fn listed_series(&self, won: &WonSeries) -> ListedSeries {
        let (winner, guest) = (self.series.name(won.winner), self.series.is_guest(won.winner));
        ListedSeries { winner, guest, wins: won.wins, round: won.round }
    }
}

fn standing(member: &Member) -> Standing {
    Standing {
        name: member.name(),
        guest: member.tag.identity.is_guest(),
        wins: member.score.wins,
        rounds_won: member.score.rounds_won,
        ready: member.is_ready(),
        playing: member.connections.is_playing,
    }
}
