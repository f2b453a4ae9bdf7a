//! What a round hands to the database, and when.

use tokio::sync::mpsc::UnboundedReceiver;

use super::*;
use crate::contest::referee::Status;
use crate::game::results::{Outcome, Waiting};
use crate::game::{PartyRound, Round};
use crate::protocol::Event::{self, Aborted, GameOver, Left, OpponentLeft, Win};

struct Rig {
    lobby: Arc<Lobby>,
    queue: UnboundedReceiver<Waiting>,
    round: Arc<Round>,
    players: Vec<Client>,
}

impl Rig {
    /// Half a second into a round. With more than two players it is a party's.
    async fn new(count: usize) -> Rig {
        let (results, queue) = Results::new(String::new());
        let lobby = Lobby::new(Options::default(), results);
        let (entrants, seatings): (_, Vec<_>) = (0..count).map(|_| Entrant::player(next_id(), None)).unzip();
        let party = (count > 2).then(|| PartyRound { party: next_id(), number: 1 });
        let round = lobby.runner.start_round(entrants, Terms { seed: Some(1), ..Terms::default() }, party);
        let players = seatings.into_iter().map(Admission::to_booked_match).map(|admission| {
            let lobby = lobby.clone();
            Client::spawn(async move |mut player| lobby.play(admission, true, &mut player).await.unwrap())
        });
        let players = players.collect();
        sleep(ms(3600)).await;
        Rig { lobby, queue, round, players }
    }

    fn top_out(&self, seat: usize) {
        (0..30).for_each(|_| self.players[seat].press("drop"));
    }

    /// The one result of the next second: whether the match is over, and each seat's place and the event of its game.
    async fn submitted(&mut self) -> (bool, Vec<(Option<u8>, Option<Event>)>) {
        sleep(ms(1000)).await;
        let Outcome::Match(result) = self.queue.try_recv().unwrap().outcome else { panic!("a solo game") };
        assert!(self.queue.is_empty() && result.id == self.round.id && result.party == self.round.party);
        (
            result.is_over,
            result.seats.iter().map(|seat| (seat.place, seat.record.as_ref().map(|it| it.event))).collect(),
        )
    }
}

#[tokio::test(start_paused = true)]
async fn a_duel_comes_whole_with_its_places() {
    let mut rig = Rig::new(2).await;
    rig.top_out(0);
    assert_eq!(rig.submitted().await, (true, vec![(Some(2), Some(GameOver)), (Some(1), Some(Win))]));

    let mut rig = Rig::new(2).await;
    rig.players.pop();
    assert_eq!(rig.submitted().await, (true, vec![(Some(1), Some(OpponentLeft)), (Some(2), Some(Left))]));
}

#[tokio::test(start_paused = true)]
async fn a_game_that_ends_long_before_its_round_goes_ahead() {
    let mut rig = Rig::new(3).await;
    rig.top_out(1);
    assert_eq!(rig.submitted().await, (false, vec![(None, None), (Some(3), Some(GameOver)), (None, None)]));
    rig.top_out(2);
    assert_eq!(rig.submitted().await, (true, vec![(Some(1), Some(Win)), (Some(3), None), (Some(2), Some(GameOver))]));
}

#[tokio::test(start_paused = true)]
async fn the_loser_of_a_duel_need_not_wait_for_an_opponent_who_lags() {
    let mut rig = Rig::new(2).await;
    let (entrants, mut seatings): (_, Vec<_>) = (0..2).map(|_| Entrant::player(next_id(), None)).unzip();
    rig.round = rig.lobby.runner.start_round(entrants, Terms { seed: Some(1), ..Terms::default() }, None);
    let (lobby, admission) = (rig.lobby.clone(), Admission::to_booked_match(seatings.remove(0)));
    let loser = Client::spawn(async move |mut player| lobby.play(admission, true, &mut player).await.unwrap());
    rig.players.insert(0, loser);
    sleep(ms(5100)).await;
    rig.top_out(0);
    assert_eq!(rig.submitted().await, (false, vec![(None, Some(GameOver)), (None, None)]));
    drop(seatings);
    assert_eq!(rig.submitted().await, (true, vec![(Some(1), None), (Some(2), None)]));
}

#[tokio::test(start_paused = true)]
async fn a_player_who_is_cut_off_aborts_a_duel_but_not_a_party() {
    let mut rig = Rig::new(2).await;
    rig.round.put_out(0, Status::Aborted);
    assert_eq!(rig.submitted().await, (true, vec![(None, Some(Aborted)); 2]));

    let mut rig = Rig::new(3).await;
    rig.round.put_out(0, Status::Aborted);
    assert_eq!(rig.submitted().await, (false, vec![(Some(3), Some(Aborted)), (None, None), (None, None)]));
}

#[tokio::test(start_paused = true)]
async fn a_shutdown_ends_the_whole_round_with_no_winner() {
    let mut rig = Rig::new(3).await;
    rig.lobby.runner.results.stop();
    rig.players.pop();
    assert_eq!(rig.submitted().await, (true, vec![(None, Some(Aborted)); 3]));
}
