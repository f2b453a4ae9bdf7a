//! What everyone may see of a party.

use super::members::{Kind, Member, MemberId};
use super::series::WonSeries;
use super::state::Party;
use crate::protocol::Name;
use crate::protocol::party::{
    Code, ListedMember, ListedRound, ListedSeries, Overview, Phase, RecentRound, Standing, Summary,
};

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
            bot: member.is_bot(),
            script: member.kind == Kind::Script,
            away: !member.is_bot() && !member.is_connected(),
        });
        let recent = self.series.rounds.iter().rev().take(RECENT).map(|round| RecentRound {
            round: round.number,
            winner: round.places.first().and_then(|&winner| self.series.name(winner)),
            replay: round.replay,
        });
        Overview {
            id: self.id,
            code,
            settings: self.settings.with_seed_as_text(),
            members: members.collect(),
            phase: self.live.phase,
            begun: self.series.number - u64::from(self.live.phase == Phase::Countdown),
            places: self.series.rounds.last().map_or_else(Vec::new, |round| self.names(&round.places)),
            recent: recent.collect(),
            series: self.series.won.iter().rev().take(RECENT).map(|won| self.listed_series(won)).collect(),
            winner: self.series.winner.and_then(|winner| self.series.name(winner)),
        }
    }

    /// Of the latest round, by seat.
    pub fn players(&self) -> Vec<Option<Name>> {
        self.names(&self.live.seats)
    }

    fn names(&self, members: &[MemberId]) -> Vec<Option<Name>> {
        members.iter().map(|&member| self.series.name(member)).collect()
    }

    fn listed_series(&self, won: &WonSeries) -> ListedSeries {
        ListedSeries { winner: self.series.name(won.winner), wins: won.wins, round: won.round }
    }
}

fn standing(member: &Member) -> Standing {
    Standing {
        name: member.name,
        wins: member.score.wins,
        rounds_won: member.score.rounds_won,
        ready: member.is_ready(),
        playing: member.connections.is_playing,
    }
}
