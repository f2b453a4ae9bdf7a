//! Built-in bots play for people's sake. Two good ones could go on for hours, and hold up the next round.

use super::members::Member;
use super::rounds::LatestRound;
use super::task::PartyTask;
use crate::contest::referee::{Contestant, Status};
use crate::protocol::State;

impl PartyTask {
    /// Ends a round in which only bots are left and nobody is looking on. The bot with the lowest stack plays on, and so wins.
    pub(super) fn stop_unwatched_bots(&self) {
        let Some(latest) = self.running_round().filter(|latest| latest.bots.len() > 1) else { return };
        let mut bots = latest.round.inspect(|table| {
            let contestants = table.referee.players();
            let is_playing = |&&seat: &&usize| contestants[seat].is_playing();
            let bots = latest.bots.iter().filter(is_playing).map(|&seat| (height(table.states[seat]), seat));
            if self.is_wanted(latest, contestants) { Vec::new() } else { bots.collect() }
        });
        bots.sort_unstable();
        for &(_, seat) in bots.iter().skip(1).rev() {
            latest.round.put_out(seat, Status::Left);
        }
    }

    fn is_wanted(&self, latest: &LatestRound, contestants: &[Contestant]) -> bool {
        // The others' places come first, so that stopping a bot changes none of them.
        let mut others = (0..contestants.len()).filter(|seat| !latest.bots.contains(seat));
        if others.any(|seat| contestants[seat].ruling.place.is_none()) {
            return true;
        }
        let has_topped_out =
            |member: &Member| member.seat.is_some_and(|seat| contestants[seat].status == Status::ToppedOut);
        let looks_on = |member: &Member| has_topped_out(member) && member.pages > 0 && !member.is_ready();
        let is_exhibition = latest.bots.len() == contestants.len();
        !self.lobby.is_draining() && (self.members.0.iter().any(looks_on) || is_exhibition && !self.is_empty())
    }
}

/// With the rows that are on their way.
fn height(state: Option<State>) -> usize {
    state.map_or(0, |state| state.incoming + state.view.board.visible().iter().filter(|row| row.bits() != 0).count())
}
