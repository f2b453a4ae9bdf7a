//! What an outage or a restart does to a solo game's rank.

use std::time::SystemTime;

use super::page::{Action, Page, STEP};
use super::*;
use crate::contest::ranking::{Division, Unranked};
use crate::game::results::{Results, Waiting};
use crate::lobby::Options;
use crate::rules::{Millis, Move};

const OUTAGES: [fn(Millis) -> Action; 2] = [Action::Stall, Action::Drop];

struct Solo {
    page: Page,
    now: Millis,
    /// The time played in each step of the clock.
    speed: Millis,
    results: UnboundedReceiver<Waiting>,
}

impl Solo {
    /// It has played 30 rows.
    async fn start(query: &str, speed: Millis) -> Solo {
        let (sink, results) = Results::new(String::new());
        let page = Page::new(&Lobby::new(Options::default(), sink), &format!("rules=srs&record=on&{query}"), 40);
        let mut solo = Solo { page, now: 0, speed, results };
        solo.wait(100).await;
        solo.play_to(30).await;
        solo
    }

    async fn wait(&mut self, length: Millis) {
        for _ in 0..length / STEP {
            sleep(ms(STEP)).await;
            self.now += STEP;
            self.page.step(self.now, self.speed);
        }
    }

    fn act(&mut self, action: Action) {
        self.page.act(&action, self.now);
    }

    async fn play_to(&mut self, rows: u32) {
        while self.page.engine().view().lines < rows {
            assert_eq!(self.page.engine().ending(), None);
            self.wait(200).await;
            self.act(Action::Place);
        }
    }

    /// Stops the server, and has the game go on on another once `meanwhile` has passed.
    async fn restart(&mut self, meanwhile: impl AsyncFnOnce(&mut Solo)) {
        self.wait(300).await;
        self.page.drop_link(Millis::MAX / 2);
        self.page.lobby.runner.results.stop();
        self.page.lobby.rejoins.end_all();
        self.page.lobby.runner.results.all_submitted().await;
        let mut paused = self.page.lobby.runner.results.paused.lock().pop().unwrap();
        let (stopped, silent_for) = (self.now, paused.progress.heard.elapsed().unwrap());
        meanwhile(self).await;
        paused.progress.heard = SystemTime::now() - silent_for - ms(self.now - stopped);
        // The contest that `start` gave it, in spite of any seed.
        paused.is_arranged = false;
        let (sink, results) = Results::new(String::new());
        self.results = results;
        self.page.lobby = Lobby::new(Options::default(), sink);
        self.page.lobby.resume(paused, None);
        self.page.blocked_until = self.now;
    }

    /// Lets the clock run while the game stands still.
    async fn think(&mut self, length: Millis) {
        sleep(ms(length)).await;
        self.now += length;
    }

    fn top_out(&mut self) {
        (0..30).for_each(|_| self.act(Action::Press(Key::Move(Move::Drop))));
    }

    async fn rank(mut self) -> Result<Division, Unranked> {
        self.wait(self.page.blocked_until.saturating_sub(self.now) + 1000).await;
        let waiting = self.results.try_recv().unwrap();
        let record = waiting.outcome.records()[0];
        assert_eq!(record.figures.score, self.page.engine().view().score);
        record.ranking.map(|board| board.1)
    }
}

#[tokio::test(start_paused = true)]
async fn a_marathon_that_ends_in_an_outage_is_ranked() {
    for outage in OUTAGES.into_iter().flat_map(|outage| [3500, 60_000].map(outage)) {
        let mut solo = Solo::start("", STEP).await;
        solo.act(outage.clone());
        solo.top_out();
        assert_eq!(solo.rank().await, Ok(Division::Players), "{outage:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_marathon_may_pause_in_an_outage() {
    for outage in OUTAGES.into_iter().flat_map(|outage| [5000, 20_000].map(outage)) {
        let mut solo = Solo::start("", STEP).await;
        solo.act(outage.clone());
        solo.act(Action::Press(Key::Pause));
        solo.wait(8000).await;
        solo.act(Action::Press(Key::Resume));
        solo.play_to(70).await;
        solo.top_out();
        assert_eq!(solo.rank().await, Ok(Division::Players), "{outage:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_sprint_that_ends_in_an_outage_is_ranked_if_that_is_short() {
    for (length, rank) in [(8500, Ok(Division::Players)), (11_000, Err(Unranked::Behind))] {
        for outage in OUTAGES {
            let mut solo = Solo::start("goal=40", STEP).await;
            solo.act(outage(length));
            solo.play_to(40).await;
            assert_eq!(solo.rank().await, rank);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn no_outage_gets_a_sprint_in_slow_motion_ranked() {
    for outage in [Action::Stall(0), Action::Stall(7000), Action::Drop(7000)] {
        let mut solo = Solo::start("goal=40", STEP * 8 / 10).await;
        solo.act(outage);
        solo.play_to(40).await;
        assert_eq!(solo.rank().await, Err(Unranked::Behind));
    }
}

#[tokio::test(start_paused = true)]
async fn a_sprint_gains_nothing_by_slow_motion_that_hides_in_an_outage() {
    let mut solo = Solo::start("goal=40", STEP).await;
    solo.act(Action::Drop(8000));
    solo.speed = STEP / 5;
    solo.play_to(40).await;
    assert_eq!(solo.rank().await, Err(Unranked::Behind));
}

#[tokio::test(start_paused = true)]
async fn a_marathon_is_ranked_after_restarts_in_which_it_went_on_stood_still_and_ended() {
    let mut solo = Solo::start("", STEP).await;
    solo.restart(async |solo| solo.play_to(40).await).await;
    solo.wait(1000).await;
    solo.restart(async |solo| solo.think(60_000).await).await;
    solo.play_to(44).await;
    solo.restart(async |solo| {
        solo.wait(12_000).await;
        solo.top_out();
    })
    .await;
    assert_eq!(solo.rank().await, Ok(Division::Players));
}

#[tokio::test(start_paused = true)]
async fn a_restart_excuses_no_slow_motion_before_it_or_after_it() {
    for (before, after) in [(STEP / 2, STEP), (STEP, 0)] {
        let mut solo = Solo::start("", before).await;
        solo.speed = STEP;
        solo.restart(async |solo| if before < STEP { solo.think(20_000).await } else { solo.wait(8000).await }).await;
        solo.wait(1000).await;
        solo.speed = after;
        solo.wait(7000).await;
        solo.top_out();
        assert_eq!(solo.rank().await, Err(Unranked::Behind));
    }
}

#[tokio::test(start_paused = true)]
async fn a_sprint_may_end_while_the_server_is_down_but_gains_no_time_there() {
    for (ends_unseen, speed, rank) in [
        (true, STEP, Ok(Division::Players)),
        (true, STEP / 5, Err(Unranked::Behind)),
        (false, STEP, Err(Unranked::Behind)),
    ] {
        let mut solo = Solo::start("goal=40", STEP).await;
        solo.restart(async |solo| {
            solo.speed = speed;
            if ends_unseen {
                solo.play_to(40).await;
            }
            solo.think(60_000).await;
        })
        .await;
        solo.play_to(40).await;
        assert_eq!(solo.rank().await, rank, "{ends_unseen} {speed}");
    }
}
