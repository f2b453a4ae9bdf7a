//! Shows a player the match: the target's game as `other` messages, and in a party the place.

use tokio::sync::watch;

use super::Throttle;
use crate::contest::referee::Ruling;
use crate::game::{Link, Player, Witnesses};
use crate::protocol::timed::ToTimed;
use crate::protocol::{Event, State, ToPlayer, Update};

/// Stands between a game and its player, so that the game need not present the match.
pub struct OpponentView<'a, P> {
    player: &'a mut P,
    target: Throttle<Option<State>>,
    shows_target: bool,
    /// Where the place will come, if this game ends with one.
    placing: Option<watch::Receiver<Ruling>>,
    /// The game's last message, which waits for the place.
    last: Option<Box<Last>>,
}

enum Last {
    Untimed(Update),
    Timed(ToTimed),
}

impl<'a, P> OpponentView<'a, P> {
    pub fn new(player: &'a mut P, link: &Link, shows_target: bool) -> OpponentView<'a, P> {
        let placing = link.round().party.map(|_| link.seat().ruling.subscribe());
        let mut target = Throttle::new(link.seat().target.subscribe());
        target.start_over();
        OpponentView { player, target, shows_target, placing, last: None }
    }

    /// Follows the game's end. In a party it waits for the place, which decides the event that the player gets.
    pub async fn finish<K>(mut self, event: Event, witnesses: &mut Witnesses) -> Event
    where
        P: Player<K>,
    {
        let (Some(mut placing), Some(mut last)) = (self.placing.take(), self.last.take()) else { return event };
        let sign_of_life = match &*last {
            Last::Timed(message) => Some(ToTimed { progress: message.progress.clone(), ..ToTimed::default() }),
            Last::Untimed(_) => None,
        };
        let placed = async { placing.wait_for(|ruling| ruling.place.is_some()).await.ok()?.place };
        let answering = async {
            while self.player.key().await.is_some() {
                sign_of_life.iter().for_each(|message| self.player.send(&ToPlayer::Timed(message)));
            }
            std::future::pending().await
        };
        let place = tokio::select! {
            biased;
            place = placed => place,
            never = answering => never,
        };
        // One who is still waiting when the round is aborted gets a ruling too, which does not count.
        let place = place.and(witnesses.opponent.as_deref().and_then(Link::place));
        let outcome = place.map_or(Event::Aborted, |place| if place == 1 { Event::Win } else { Event::GameOver });
        if let Some(recorder) = witnesses.recorder.as_mut().filter(|_| outcome != event) {
            // A replay must lead to its result, so only a top-out is recorded as one, and only a win replaces it.
            recorder.event = match (event, outcome) {
                (_, Event::Win) => Event::Win,
                (Event::Win, _) => Event::Aborted,
                _ => event,
            };
        }
        let update = match &mut *last {
            Last::Untimed(update) => update,
            Last::Timed(message) => message.state.get_or_insert_default(),
        };
        (update.event, update.place) = (Some(outcome), place);
        self.player.send(&match &*last {
            Last::Untimed(update) => ToPlayer::Update(update),
            Last::Timed(message) => ToPlayer::Timed(message),
        });
        outcome
    }

    fn show<K>(&mut self)
    where
        P: Player<K>,
    {
        let mut tally = None;
        let update = self.target.update(|target| {
            let state = (*target)?;
            tally = state.tally;
            // Clients end their own game on any `event`, so the opponent's is left out.
            Some(State { event: None, ..state })
        });
        if let Some(mut update) = update {
            update.tally = tally.filter(|_| update.board.is_some()).map(Box::new);
            self.player.send(&ToPlayer::Other(&update));
        }
    }
}

impl<K, P: Player<K>> Player<K> for OpponentView<'_, P> {
    fn send(&mut self, message: &ToPlayer) {
        if message.is_last() {
            self.show();
        }
        let earns_place = self.placing.is_some() && matches!(message.event(), Some(Event::GameOver | Event::Win));
        match *message {
            ToPlayer::Update(update) if earns_place => self.last = Some(Box::new(Last::Untimed(update.clone()))),
            ToPlayer::Timed(timed) if earns_place => self.last = Some(Box::new(Last::Timed(timed.clone()))),
            // A timed game names its token to each new connection, which has seen nothing of the opponent.
            ToPlayer::Timed(timed) if timed.token.is_some() => {
                self.target.start_over();
                self.player.send(message);
            }
            _ => self.player.send(message),
        }
    }

    async fn key(&mut self) -> Option<K> {
        loop {
            tokio::select! {
                biased;
                present = self.target.ready(), if self.shows_target => {
                    self.shows_target = present;
                    if self.player.is_behind() { self.target.postpone() } else { self.show() }
                }
                key = self.player.key() => return key,
            }
        }
    }

    fn parting(&self) -> Event {
        self.player.parting()
    }
}
