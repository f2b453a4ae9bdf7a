//! The page's engine against the server's, over links that delay, stall and drop.

use proptest::prelude::*;

use super::page::{Action, Page, STEP};
use super::*;
use crate::engine::tests::any_move;
use crate::engine::{Engine, Input};
use crate::rules::Millis;
use crate::rules::tests::{filled_cells, seeded};

const LEAGUE: &str = "&rules=srs&terms=league";

/// Plays the actions, lets the links clear, and checks that each game that still runs is the same on both sides.
#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn play(query: &str, delays: &[Millis], actions: &[(Millis, usize, Action)]) -> Vec<Page> {
    let (lobby, mut now) = (lobby(), 0);
    let mut pages: Vec<_> = delays.iter().map(|&delay| Page::new(&lobby, query, delay)).collect();
    let mut wait = async |pages: &mut [Page], length: Millis| {
        for _ in 0..length / STEP {
            sleep(ms(STEP)).await;
            now += STEP;
            pages.iter_mut().for_each(|page| page.step(now, STEP));
        }
        now
    };
    let mut time = wait(&mut pages, 3400).await;
    for (gap, who, action) in actions {
        time = wait(&mut pages, *gap).await;
        pages[who % delays.len()].act(action, time);
    }
    let blocked_for = pages.iter().map(|page| page.blocked_until.saturating_sub(time)).max().unwrap();
    wait(&mut pages, blocked_for + 2000).await;
    settle(&mut pages).await;
    // A winner has yet to reach the time of a top-out in the last moment.
    if pages.iter().any(|page| page.event.is_some()) {
        wait(&mut pages, 1000).await;
        settle(&mut pages).await;
    }

    // A rejoin brings the server's own game, and must change nothing.
    for page in pages.iter_mut().filter(|page| page.event.is_none()) {
        let mut far = rejoin(&lobby, token(&page.first)).unwrap();
        page.last = far.until("snapshot").await;
        assert_eq!(page.last["engine"], crate::wasm::version());
        let snapshot: Vec<u8> = serde_json::from_value(page.last["snapshot"].clone()).unwrap();
        assert_eq!(page.engine(), &Engine::from_snapshot(&snapshot).unwrap());
        page.far = Some(far);
    }
    pages
}

/// Gravity may clear a row or end a game at any moment, so there is no time at which nothing can be on its way.
async fn settle(pages: &mut [Page]) {
    for _ in 0..3 {
        pages.iter_mut().for_each(Page::flush);
        sleep(ms(1)).await;
    }
}

fn any_actions(
    outages: u32,
    longest: Millis,
    keys: impl Strategy<Value = Key> + 'static,
) -> impl Strategy<Value = Vec<(Millis, usize, Action)>> {
    let action = prop_oneof![
        60 => Just(Action::Place),
        12 => keys.prop_map(Action::Press),
        outages => prop_oneof![(0..longest).prop_map(Action::Stall), (0..longest).prop_map(Action::Drop)],
    ];
    prop::collection::vec((0..400u64, 0..2usize, action), 20..120)
}

/// Under classic rules each cleared row is sent, and a row that rises brings nine cells. Rows that were sent in the
/// last moment have a time that the page has yet to reach.
fn assert_every_row_arrived(pages: &[Page]) {
    for (page, opponent) in [(&pages[0], &pages[1]), (&pages[1], &pages[0])] {
        let (engine, view) = (page.engine(), page.engine().view());
        let risen = (filled_cells(&view.board) + 10 * view.lines as usize - 4 * engine.locks() as usize) / 9;
        let arrivals = page.last["arriving"].as_array().into_iter().flatten();
        let arriving: usize = arrivals.map(|arrival| arrival[1].as_array().unwrap().len()).sum();
        assert_eq!(risen + engine.incoming() + arriving, opponent.engine().view().lines as usize);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_solo_game_is_the_game_of_its_keys_whatever_the_link_does(
        seed: u64,
        rules in prop::sample::select(&["classic", "srs", "srs&level=12"][..]),
        delay in 0..300u64,
        actions in any_actions(8, 40_000, prop_oneof![any_move(), Just(Key::Pause), Just(Key::Resume), Just(Key::Resume)]),
    ) {
        let page = play(&format!("seed={seed}&rules={rules}"), &[delay], &actions).remove(0);
        let mut offline = Engine::new(&page.first["setup"].as_str().unwrap().parse().unwrap());
        for &(stamp, key) in &page.pressed {
            let _ = offline.apply(stamp, &Input::Key(key));
        }
        offline.skip_to(page.engine().now());
        prop_assert_eq!(&offline, page.engine());
        prop_assert_eq!(page.event, offline.ending().map(Event::from));
        if page.event.is_none() {
            prop_assert_eq!(&page.last["ack"], page.pressed.len());
        }
    }

    #[test]
    fn a_match_loses_no_key_in_outages_of_up_to_four_seconds(seed: u64, actions in any_actions(8, 4000, any_move())) {
        let pages = play(&format!("room=r&seed={seed}"), &[60, 10], &actions);
        prop_assert!(pages.iter().all(|page| page.last.get("discarded").is_none()));
        if pages.iter().all(|page| page.event.is_none()) {
            prop_assert!(pages.iter().all(|page| page.last["ack"] == page.pressed.len()));
            assert_every_row_arrived(&pages);
        }
    }

    #[test]
    fn a_match_with_long_outages_loses_no_row_and_has_at_most_one_winner(
        seed: u64,
        actions in any_actions(4, 25_000, any_move()),
        delays in [0..300u64, 0..300u64],
    ) {
        let pages = play(&format!("room=r&seed={seed}"), &delays, &actions);
        prop_assert!(pages.iter().all(|page| page.last["ack"].as_u64() <= Some(page.pressed.len() as u64)));
        match [pages[0].event, pages[1].event] {
            [None, None] => assert_every_row_arrived(&pages),
            [Some(Event::Win), other] | [other, Some(Event::Win)] => prop_assert_eq!(other, Some(Event::GameOver)),
            events => prop_assert!(events.iter().all(Option::is_some), "one is left untold: {events:?}"),
        }
    }

    #[test]
    fn at_150_ms_a_page_never_rolls_back(seed: u64, gaps in prop::collection::vec(100..400u64, 60)) {
        let actions: Vec<_> = gaps.into_iter().zip(0..).map(|(gap, turn)| (gap, turn, Action::Place)).collect();
        for terms in ["", LEAGUE] {
            let pages = play(&format!("room=r&seed={seed}{terms}"), &[60, 60], &actions);
            prop_assert!(pages.iter().all(|page| page.rollbacks == 0 && page.engine().view().lines > 0), "{terms}");
        }
    }

    #[test]
    fn a_league_match_is_the_same_on_both_sides_after_outages(seed: u64, actions in any_actions(8, 4000, any_move())) {
        let pages = play(&format!("room=r&seed={seed}{LEAGUE}"), &[60, 10], &actions);
        prop_assert!(pages.iter().all(|page| page.last.get("discarded").is_none()));
    }
}
