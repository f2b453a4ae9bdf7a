//! Waiting, the countdown and the bot's pace, on paused time.

pub mod league;
mod results;
mod turns;

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;
use tokio::time::sleep;

use super::bot_player::BotPlayer;
use super::*;
use crate::bots::Level;
use crate::engine::{BotSpeed, Engine, Pace, Pieces, Setup};
use crate::game::Player;
use crate::game::tests::{Client, ms};
use crate::protocol::{self, GameId, NewGame, Request, State, Terms, ToPlayer, Update};
use crate::rules::{Change, Ruleset};

pub fn lobby() -> Arc<Lobby> {
    Lobby::new(Options { max_bots: 1, ..Options::default() }, Results::new(String::new()).0)
}

fn join(lobby: &Arc<Lobby>) -> Client {
    request(lobby, "room=r")
}

/// A game that names no pieces gets those of seed 1, so that a test is the same on every run.
pub fn new_game(query: &str) -> NewGame {
    let seed = if query.contains("seed=") || query.contains("tiles=") { "" } else { "&seed=1" };
    let Ok(Request::Play(game)) = format!("{query}{seed}").parse() else { panic!("{query}") };
    *game
}

/// Each test has its own thread, and so its own count.
pub fn next_id() -> GameId {
    thread_local!(static COUNT: Cell<u64> = const { Cell::new(1) });
    format!("{:016x}", COUNT.replace(COUNT.get() + 1)).parse().unwrap()
}

pub fn request(lobby: &Arc<Lobby>, query: &str) -> Client {
    let game = new_game(query);
    let extras = matches!(game.client, protocol::Client::Untimed { extras: true });
    let (admission, lobby) = (lobby.admit(next_id(), &game).unwrap(), lobby.clone());
    Client::spawn(async move |mut player| lobby.play(admission, extras, &mut player).await.unwrap())
}

/// The bot's state after `played` ms against an opponent who never starts, and so never attacks or loses.
async fn bot_after(played: u64, level: Level, terms: Terms) -> State {
    let lobby = lobby();
    let (idle, _seating) = Entrant::player(next_id(), None);
    let bot = Entrant::bot(&lobby.runner, level, None).unwrap();
    let round = lobby.runner.start_round(vec![idle, bot], Terms { seed: terms.seed.or(Some(1)), ..terms }, None);
    sleep(ms(3000 + played)).await;
    round.inspect(|table| table.states[1].unwrap())
}

#[tokio::test(start_paused = true)]
async fn a_fast_opponent_is_shown_thirty_times_a_second_and_the_last_state_always() {
    let lobby = lobby();
    let (mut slow, fast) = (join(&lobby), join(&lobby));
    while slow.timed().await.1.get("other").is_none() {}
    for key in ["left", "cw", "right", "right", "cw", "left", "cw"].iter().cycle().take(2000) {
        fast.press(key);
        sleep(ms(1)).await;
    }
    (0..40).for_each(|_| fast.press("drop"));
    let mut others = Vec::new();
    while let (time, message) = slow.timed().await
        && message.get("event").is_none()
    {
        others.extend(message.get("other").map(|other| (time, other.clone())));
    }
    let (_, last) = others.pop().unwrap();
    assert!(last.get("board").is_some() && others.len() > 40, "{}", others.len());
    assert!(others.windows(2).all(|pair| pair[1].0 - pair[0].0 >= 34));
}

#[tokio::test(start_paused = true)]
async fn a_crowd_of_bots_thinks_a_few_at_a_time_with_other_games_in_between() {
    let (lobby, thoughts) = (lobby(), Arc::new(AtomicUsize::new(0)));
    let state = State::of(&Engine::new(&Setup::new(Ruleset::Srs, Pieces::Seed(1))), next_id(), None);
    for _ in 0..1000 {
        let (lobby, thoughts) = (lobby.clone(), thoughts.clone());
        tokio::spawn(async move {
            let mut bot = BotPlayer::new(Level::Hard, 1, Terms::default(), &lobby.runner.thinking);
            bot.send(&ToPlayer::Update(&Update::of(Change::Started, &state, true)));
            bot.key().await;
            thoughts.fetch_add(1, Ordering::Relaxed);
        });
    }
    // Another game, whose tick falls due just after all the bots' pieces.
    let bystander = tokio::spawn(async move {
        sleep(ms(80)).await;
        tokio::time::advance(ms(10)).await;
        let mut seen = vec![0];
        while seen.last() < Some(&900) && seen.len() < 1000 {
            tokio::task::yield_now().await;
            seen.push(thoughts.load(Ordering::Relaxed));
        }
        seen
    });
    let seen = bystander.await.unwrap();
    assert!(seen.last() >= Some(&900) && seen.windows(2).all(|pair| pair[1] - pair[0] <= 32), "{seen:?}");
}

#[tokio::test(start_paused = true)]
async fn a_bot_match_holds_its_permit_from_admission_until_the_bot_stops() {
    let lobby = lobby();
    for stay in [1000, 5000] {
        let player = request(&lobby, "bot=easy");
        sleep(ms(stay)).await;
        assert_eq!(
            lobby.check(&Wanted::Versus(Opponent::Bot(Level::Hard), Terms::default())),
            Err(Unavailable::TooManyBots)
        );
        drop(player);
        sleep(ms(1)).await;
    }
    assert_eq!(lobby.check(&Wanted::Versus(Opponent::Bot(Level::Hard), Terms::default())), Ok(()));
}

#[tokio::test(start_paused = true)]
async fn the_countdown_takes_three_seconds_and_ignores_keys() {
    let lobby = lobby();
    let mut first = join(&lobby);
    assert_eq!(first.timed().await, (0, json!({"waiting": true})));
    first.press("drop");
    sleep(ms(700)).await;
    let _second = join(&lobby);
    for (time, count) in [(700, 3), (1700, 2), (2700, 1)] {
        assert_eq!(first.timed().await, (time, json!({"countdown": count})));
        first.press("drop");
    }
    let (time, start) = first.timed().await;
    assert_eq!((time, &start["board"]), (3700, &json!(vec![0; 20])));
    assert_eq!(first.timed().await.1["other"]["live"], start["live"]);
    assert_eq!(first.timed().await.0, 4200);
}

#[tokio::test(start_paused = true)]
async fn leaving_at_any_moment_ends_in_waiting_or_one_event() {
    for stay in [0, 1, 999, 1000, 2999, 3000, 3001, 3500, 9000] {
        let lobby = lobby();
        let mut stayer = join(&lobby);
        stayer.timed().await;
        let leaver = join(&lobby);
        sleep(ms(stay) + ms(1) / 2).await;
        drop(leaver);
        let mut started = false;
        let last = loop {
            let message = stayer.timed().await.1;
            started |= message.get("live").is_some();
            if message.get("waiting").or(message.get("event")).is_some() {
                break message;
            }
        };
        assert_eq!(last, if started { json!({"event": "opponent-left"}) } else { json!({"waiting": true}) });
        assert!(stayer.is_silent().await);
        drop(stayer);
        sleep(ms(1)).await;
        assert!(lobby.rooms.waiting().is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn each_level_of_the_bot_keeps_its_pace() {
    let paces = [(Level::Easy, 9..=11), (Level::Normal, 19..=21), (Level::Hard, 38..=41), (Level::Expert, 58..=61)];
    for (ruleset, (level, pieces)) in
        paces.iter().flat_map(|pace| [Ruleset::Classic, Ruleset::Srs].map(|rules| (rules, pace.clone())))
    {
        let locked = bot_after(20_100, level, Terms { ruleset, ..Terms::default() }).await.locks;
        assert!(pieces.contains(&locked), "{level:?} under {ruleset:?} locked {locked}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_speed_replaces_that_of_the_level_and_a_pace_still_limits_it() {
    for (level, pps, pace, pieces) in
        [(Level::Hard, 0.1, 0, 2), (Level::Normal, 5.0, 0, 100), (Level::Expert, 2.5, 0, 50), (Level::Hard, 5.0, 1, 20)]
    {
        let terms = Terms { ruleset: Ruleset::Srs, pps: BotSpeed::new(pps), pace: Pace::new(pace), ..Terms::default() };
        assert_eq!(bot_after(20_150, level, terms).await.locks, pieces, "{level} at {pps}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_best_bots_survive_the_fastest_gravity() {
    for (level, seconds) in [(Level::Hard, 280), (Level::Expert, 190)] {
        let state = bot_after(1000 * seconds, level, Terms { ruleset: Ruleset::Srs, ..Terms::default() }).await;
        assert_eq!((state.event, state.view.modern.unwrap().level), (None, 20), "{level}");
    }
}

#[tokio::test(start_paused = true)]
async fn sync_is_answered_after_all_earlier_keys_even_those_that_wait_for_the_pace() {
    let mut player = request(&lobby(), "tiles=O&gravity=off&extras=on&pace=2");
    player.timed().await;
    "sync flip SYNC drop drop sync left sync".split(' ').for_each(|key| player.press(key));
    let mut heard = Vec::new();
    for _ in 0..7 {
        let (time, message) = player.timed().await;
        heard.push((time, message.get("sync").map(|_| message.to_string())));
    }
    let sync = |count| Some(format!(r#"{{"sync":{count}}}"#));
    assert_eq!(
        heard,
        [(0, sync(1)), (0, sync(2)), (0, None), (500, None), (500, sync(3)), (500, None), (500, sync(4))]
    );

    let mut plain = request(&lobby(), "gravity=off");
    plain.timed().await;
    plain.press("sync");
    assert!(plain.is_silent().await);
}

#[tokio::test(start_paused = true)]
async fn a_pace_holds_back_each_lock_with_the_keys_behind_it_and_drops_none() {
    for (query, locking) in
        [("tiles=O", vec!["drop"]), ("tiles=O", vec!["down"; 19]), ("tiles=O&rules=srs", vec!["drop"])]
    {
        let mut player = request(&lobby(), &format!("{query}&gravity=off&pace=3"));
        player.timed().await;
        let keys = [&locking[..], &["left", "left"], &locking, &["right", "right"], &locking, &["cw"]].concat();
        keys.iter().for_each(|key| player.press(key));
        let (mut locks, mut last) = (Vec::new(), 0);
        for _ in &keys {
            let (time, message) = player.timed().await;
            locks.extend(message.get("board").map(|_| time));
            last = time;
        }
        assert_eq!((locks, last), (vec![0, 334, 668], 668), "{query}");
    }
}

#[tokio::test(start_paused = true)]
async fn only_equal_terms_meet_and_a_seed_deals_as_it_does_alone() {
    let lobby = lobby();
    let _others = ["room=r", "room=r&seed=8&pace=2", "room=r&seed=7"].map(|query| request(&lobby, query));
    let mut players = ["seed=7", "room=r&seed=7&pace=2", "room=r&seed=7&pace=2", "bot=easy&seed=7"]
        .map(|query| request(&lobby, query));
    let mut deals = Vec::new();
    for player in &mut players {
        let mut deal = Vec::new();
        while deal.len() < 5 {
            if let Some(next) = player.timed().await.1.get("next") {
                deal.push(next.clone());
                player.press("drop");
            }
        }
        deals.push(deal);
    }
    assert!(deals.iter().all(|deal| *deal == deals[0]));
    assert_eq!(lobby.rooms.waiting().len(), 3);
}

#[tokio::test(start_paused = true)]
async fn a_seed_fixes_the_bots_mistakes_and_a_pace_slows_it() {
    let play =
        |level, pace| bot_after(40_100, level, Terms { seed: Some(7), pace: Pace::new(pace), ..Terms::default() });
    assert_eq!(play(Level::Easy, 20).await.view, play(Level::Easy, 20).await.view);
    assert_eq!(play(Level::Hard, 1).await.locks, 40);
}
