//! The page's engine against the server's, over links that delay, stall and drop.

use std::collections::VecDeque;

use proptest::prelude::*;

use super::*;
use crate::arena::bot::{Bot, Level, Position, Steering};
use crate::engine::tests::any_move;
use crate::engine::{Engine, Input};
use crate::protocol::timed::Progress;
use crate::rules::Millis;
use crate::rules::tests::{filled_cells, seeded};
use crate::wasm::LocalGame;

const STEP: Millis = 20;

#[derive(Clone, Debug)]
enum Action {
    Press(Key),
    /// Places the piece as the bot would, so that rows are cleared and sent.
    Place,
    Stall(Millis),
    Drop(Millis),
}

/// Does with a [`LocalGame`] what the page's scripts do.
struct Page {
    lobby: Arc<Lobby>,
    in_match: bool,
    /// One way. Each message takes up to 30 ms more.
    delay: Millis,
    far: Option<Far>,
    /// The connection's first message has come.
    greeted: bool,
    up: VecDeque<(Millis, String)>,
    down: VecDeque<(Millis, String)>,
    /// Nothing crosses the link before this.
    blocked_until: Millis,
    first: Value,
    game: Option<LocalGame>,
    /// Each key that was pressed, with its stamp.
    pressed: Vec<(Millis, Key)>,
    rollbacks: usize,
    last: Value,
    event: Option<Event>,
}

impl Page {
    fn new(lobby: &Arc<Lobby>, query: &str, delay: Millis) -> Page {
        Page {
            lobby: lobby.clone(),
            in_match: query.contains("room"),
            delay,
            far: Some(start(lobby, &format!("engine=any&{query}"))),
            greeted: false,
            up: VecDeque::new(),
            down: VecDeque::new(),
            blocked_until: 0,
            first: Value::Null,
            game: None,
            pressed: Vec::new(),
            rollbacks: 0,
            last: Value::Null,
            event: None,
        }
    }

    fn act(&mut self, action: &Action, now: Millis) {
        let Some(game) = &mut self.game else { return };
        let mut press = |game: &mut LocalGame, key: Key| {
            self.pressed.extend(game.engine().ending().is_none().then_some((game.engine().now(), key)));
            game.press(&key.to_string());
        };
        match *action {
            Action::Press(key) => press(game, key),
            Action::Place => {
                let position = Position::of(&game.engine().view(), Default::default(), 0);
                let mut steering = Steering::new(Position { can_hold: false, ..position });
                steering.follow(Bot::new(Level::Hard, 0).choose(&steering.position));
                steering.keys().for_each(|key| press(game, Key::Move(key)));
            }
            // Outages do not run into each other, so that the longest is known.
            _ if now < self.blocked_until + 1000 => {}
            Action::Stall(length) => self.blocked_until = now + length,
            Action::Drop(length) => self.drop_link(now + length),
        }
    }

    fn drop_link(&mut self, until: Millis) {
        (self.far, self.greeted, self.blocked_until) = (None, false, until);
        self.up.clear();
        self.down.clear();
    }

    /// The game's time runs on by `elapsed`, and messages travel.
    fn step(&mut self, now: Millis, elapsed: Millis) {
        let arrives = now + self.delay + now * 7919 % 31;
        if let Some(game) = &mut self.game {
            let time = game.now() + elapsed as f64;
            while game.advance(time).is_some() {}
            if self.greeted && now.is_multiple_of(5 * STEP) {
                self.up.extend(game.take_frames().lines().map(|frame| (arrives, frame.into())));
            }
        }
        if self.game.is_none() && now.is_multiple_of(1000) {
            self.up.push_back((arrives, "@0".into()));
        }
        if now < self.blocked_until || self.event.is_some() {
            return;
        }
        if self.far.is_none() {
            rejoin(&self.lobby, token(&self.first))
                .map_or_else(|event| self.event = Some(event), |far| self.far = Some(far));
        }
        let Some(far) = &mut self.far else { return };
        self.down.extend(std::iter::from_fn(|| far.1.try_recv().ok()).map(|text| (arrives, text)));
        while self.up.front().is_some_and(|&(time, _)| time <= now) {
            let _ = far.0.send(Received::Text(self.up.pop_front().unwrap().1));
        }
        while self.down.front().is_some_and(|&(time, _)| time <= now) {
            let (_, text) = self.down.pop_front().unwrap();
            self.receive(&text);
        }
    }

    fn receive(&mut self, text: &str) {
        let message: Value = serde_json::from_str(text).unwrap();
        if message.get("ack").is_none() || self.game.is_none() && message.get("setup").is_none() {
            return;
        }
        self.greeted = true;
        self.event = serde_json::from_value(message["event"].clone()).unwrap();
        match &mut self.game {
            Some(_) if self.event.is_some() => {}
            Some(game) => self.rollbacks += usize::from(take_in(game, text).is_some()),
            None => {
                self.game = Some(LocalGame::start(message["setup"].as_str().unwrap(), self.in_match).unwrap());
                self.first = message.clone();
            }
        }
        self.last = message;
    }

    fn engine(&self) -> &Engine {
        self.game.as_ref().unwrap().engine()
    }
}

fn take_in(game: &mut LocalGame, text: &str) -> Option<String> {
    let Progress { ack, discarded, at, clock, arriving, snapshot, .. } = serde_json::from_str(text).unwrap();
    for (time, rows) in arriving {
        game.add_arrival(time as f64, &rows.iter().map(|row| row.bits()).collect::<Vec<_>>());
    }
    game.receive(ack as f64, discarded as f64, at as f64, clock as f64, snapshot)
}

/// Plays the actions, lets the links clear, and checks that each game that still runs is the same on both sides.
#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn play(query: &str, delays: &[Millis], actions: &[(Millis, usize, Action)]) -> Vec<Page> {
    let (lobby, mut now) = (lobby(), 0);
    let mut pages: Vec<_> = delays.iter().map(|&delay| Page::new(&lobby, query, delay)).collect();
    let mut wait = async |pages: &mut Vec<Page>, length: Millis, game_runs: bool| {
        for _ in 0..length / STEP {
            sleep(ms(STEP)).await;
            now += STEP;
            pages.iter_mut().for_each(|page| page.step(now, if game_runs { STEP } else { 0 }));
        }
        now
    };
    let mut time = wait(&mut pages, 3400, true).await;
    for (gap, who, action) in actions {
        time = wait(&mut pages, *gap, true).await;
        pages[who % delays.len()].act(action, time);
    }
    let blocked_for = pages.iter().map(|page| page.blocked_until.saturating_sub(time)).max().unwrap();
    time = wait(&mut pages, blocked_for + 2000, true).await;

    // A rejoin brings the server's own game, and must change nothing.
    for page in &mut pages {
        let frames = page.game.as_mut().unwrap().take_frames();
        page.up.extend(frames.lines().map(|frame| (time, frame.into())));
    }
    for page in pages.iter_mut().filter(|page| page.event.is_none()) {
        page.up.drain(..).for_each(|(_, frame)| drop(page.far.as_ref().unwrap().0.send(Received::Text(frame))));
        sleep(ms(1)).await;
        let Ok(mut far) = rejoin(&lobby, token(&page.first)) else { continue };
        page.last = far.until("snapshot").await;
        let snapshot: Vec<u8> = serde_json::from_value(page.last["snapshot"].clone()).unwrap();
        assert_eq!(page.engine(), &Engine::from_snapshot(&snapshot).unwrap());
        page.far = Some(far);
    }
    pages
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

/// Under classic rules each cleared row is sent, and a row that rises brings nine cells.
fn assert_every_row_arrived(pages: &[Page]) {
    for (page, opponent) in [(&pages[0], &pages[1]), (&pages[1], &pages[0])] {
        let (engine, view) = (page.engine(), page.engine().view());
        let risen = (filled_cells(&view.board) + 10 * view.lines as usize - 4 * engine.locks() as usize) / 9;
        assert_eq!(risen + engine.incoming(), opponent.engine().view().lines as usize);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_solo_game_is_the_game_of_its_keys_whatever_the_link_does(
        rules in prop::sample::select(&["classic", "srs", "srs&level=12"][..]),
        delay in 0..300u64,
        actions in any_actions(8, 40_000, prop_oneof![any_move(), Just(Key::Pause), Just(Key::Resume), Just(Key::Resume)]),
    ) {
        let page = play(&format!("seed=5&rules={rules}"), &[delay], &actions).remove(0);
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
    fn a_match_loses_no_key_in_outages_of_up_to_four_seconds(actions in any_actions(8, 4000, any_move())) {
        let pages = play("room=r", &[60, 10], &actions);
        prop_assert!(pages.iter().all(|page| page.last.get("discarded").is_none()));
        if pages.iter().all(|page| page.event.is_none()) {
            prop_assert!(pages.iter().all(|page| page.last["ack"] == page.pressed.len()));
            assert_every_row_arrived(&pages);
        }
    }

    #[test]
    fn a_match_with_long_outages_loses_no_row_and_has_at_most_one_winner(
        actions in any_actions(4, 25_000, any_move()),
        delays in [0..300u64, 0..300u64],
    ) {
        let pages = play("room=r", &delays, &actions);
        prop_assert!(pages.iter().all(|page| page.last["ack"].as_u64() <= Some(page.pressed.len() as u64)));
        match [pages[0].event, pages[1].event] {
            [None, None] => assert_every_row_arrived(&pages),
            [Some(Event::Win), other] | [other, Some(Event::Win)] => prop_assert_eq!(other, Some(Event::GameOver)),
            _ => {}
        }
    }

    #[test]
    fn at_150_ms_a_page_never_rolls_back(gaps in prop::collection::vec(100..400u64, 60)) {
        let actions: Vec<_> = gaps.into_iter().zip(0..).map(|(gap, turn)| (gap, turn, Action::Place)).collect();
        let pages = play("room=r", &[60, 60], &actions);
        prop_assert!(pages.iter().all(|page| page.rollbacks == 0 && page.engine().view().lines > 0));
    }
}
