//! The SQL against a plain model, on both databases, with times of the test's own choosing.

#[path = "../../tests/server/folder.rs"]
mod folder;
#[path = "../../tests/server/postgres.rs"]
mod postgres;

use std::collections::HashSet;

use super::*;
use crate::arena::ranking::{Contest, Division, Leaderboard, Unranked};
use crate::game::results::{Figures, Record, Results};
use crate::protocol::{Event, GameId, Token};
use crate::rules::Dice;

const BOARD: Leaderboard = Leaderboard(Contest::Marathon, Division::Players);
const HOUR: Duration = Duration::from_secs(3600);

struct Rig {
    store: Arc<Store>,
    results: Arc<Results>,
    _writer: Writer,
}

impl Rig {
    async fn new(location: &str, keep: u64) -> Rig {
        let (store, (results, queue)) =
            (Store::open(location.parse().unwrap()).await.unwrap(), Results::new(String::new()));
        Rig { _writer: Writer::start(store.clone(), queue, keep), store, results }
    }

    async fn write(&self, records: impl IntoIterator<Item = Record>) {
        records.into_iter().for_each(|record| self.results.submit(record, None));
        while self.results.waiting() > 0 {
            assert!(self.store.is_available());
            sleep(Duration::from_millis(5)).await;
        }
    }

    async fn top(&self, board: Leaderboard, period: Option<Duration>) -> Vec<GameId> {
        self.store.scores(board, period).await.unwrap().iter().map(|entry| entry.id).collect()
    }

    async fn all(&self) -> Vec<Entry> {
        self.store.games(Listing { name: None, after: None, limit: 1000 }).await.unwrap().0
    }
}

fn record(name: &str, score: u64, age: Duration) -> Record {
    Record {
        id: GameId::random(),
        name: name.parse().ok(),
        setup: "rules=srs&seed=1".into(),
        round: None,
        figures: Figures { score, ms: score, ..Figures::default() },
        event: Event::GameOver,
        ended: SystemTime::now() - age,
        ranking: Ok(BOARD),
        token: None,
        inputs: Some(Vec::new()),
        ignored: None,
    }
}

async fn on_both(keep: u64, test: impl AsyncFn(Rig)) {
    test(Rig::new("", keep).await).await;
    if let Some(postgres) = postgres::Postgres::start() {
        test(Rig::new(&postgres.url(), keep).await).await;
    }
}

#[tokio::test]
async fn each_period_shows_each_names_best_also_after_games_are_forgotten() {
    on_both(1000, async |rig| {
        let mut dice = Dice::new(1);
        // In any order of time, as when servers catch up after an outage.
        let mut random = |number| {
            let name = format!("{}{}", ["a", "A"][dice.roll(2)], dice.roll(130));
            record(&name, dice.roll(1000) as u64 * 1000 + number, HOUR * dice.roll(300) as u32 + HOUR / 2)
        };
        let records: Vec<_> = (0..800).map(&mut random).collect();
        let mut model: Vec<_> =
            records.iter().map(|game| (game.figures.score, game.id, game.name.unwrap().key(), game.ended)).collect();
        model.sort_by_key(|game| std::cmp::Reverse(game.0));
        rig.write(records).await;
        for _ in 0..3 {
            for period in [None, Some(WEEK), Some(DAY)] {
                let recent = model.iter().filter(|game| period.is_none_or(|period| game.3.elapsed().unwrap() < period));
                let mut names = HashSet::new();
                let bests: Vec<_> = recent.filter(|game| names.insert(&game.2)).map(|game| game.1).take(100).collect();
                assert_eq!(rig.top(BOARD, period).await, bests);
            }
            let tenth = rig.store.placing(rig.top(BOARD, None).await[9]).await.unwrap().unwrap().ok().unwrap();
            assert_eq!((tenth.rank, tenth.best), (10, true));
            for (_, id, ..) in model.drain(..20) {
                assert_eq!(rig.store.forget(&Target::Game(id)).await.unwrap(), 1);
            }
        }
    })
    .await;
}

#[tokio::test]
async fn the_least_time_wins_a_sprint_and_the_first_of_equal_games_keeps_its_place() {
    on_both(1000, async |rig| {
        let sprint = Leaderboard(Contest::Sprint40, Division::Scripts);
        let games =
            [("ada", 50, 400), ("bob", 50, 300), ("ada", 50, 200), ("eve", 40, 100), ("ada", 50, 2), ("eve", 45, 1)];
        let games = games.map(|(name, ms, hours)| Record { ranking: Ok(sprint), ..record(name, ms, HOUR * hours) });
        let ids = games.each_ref().map(|game| game.id);
        rig.write(games).await;
        assert_eq!(rig.top(sprint, None).await, [ids[3], ids[0], ids[1]]);
        assert_eq!(rig.top(sprint, Some(DAY)).await, [ids[5], ids[4]]);
        let slower = rig.store.placing(ids[5]).await.unwrap().unwrap().ok().unwrap();
        assert_eq!((slower.rank, slower.best), (1, false));
    })
    .await;
}

#[tokio::test]
async fn a_game_is_named_for_ten_minutes_and_stays_while_a_board_shows_it() {
    on_both(5, async |rig| {
        let token = Token::random();
        let games =
            [601, 590].map(|seconds| Record { token: Some(token), ..record("", 999, Duration::from_secs(seconds)) });
        let [late, in_time] = games.each_ref().map(|game| game.id);
        rig.write(games).await;
        assert!(matches!(rig.store.name(late, token, "ada".parse().unwrap()).await, Ok(Naming::TooLate)));
        assert!(matches!(rig.store.name(in_time, token, "ada".parse().unwrap()).await, Ok(Naming::Done)));

        rig.write((0..150).map(|score| record(&format!("n{score}"), 500 - score, Duration::ZERO))).await;
        let scores: Vec<_> = rig.all().await.iter().rev().map(|game| game.figures.score).collect();
        let expected: Vec<_> = [999].into_iter().chain((402..=500).rev()).chain((351..=355).rev()).collect();
        assert_eq!(HashSet::<u64>::from_iter(scores), HashSet::from_iter(expected));
    })
    .await;
}

#[tokio::test]
async fn memory_holds_the_newest_games_that_fit_and_then_drops_replays_from_the_boards() {
    let rig = Rig::new("", 1000).await;
    let large = |name: &str| Record { inputs: Some(vec![0; 1 << 20]), ..record(name, 1, Duration::ZERO) };
    rig.write((0..70).map(|_| Record { ranking: Err(Unranked::Arranged), ..large("ada") })).await;
    assert!((45..=50).contains(&rig.all().await.len()));
    rig.write((0..70).map(|number| large(&format!("n{number}")))).await;
    let games = rig.all().await;
    assert_eq!(games.len(), 70);
    assert!((45..=50).contains(&games.iter().filter(|game| game.has_replay).count()));
}
