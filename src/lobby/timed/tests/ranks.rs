//! What an outage does to a solo game's rank.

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
