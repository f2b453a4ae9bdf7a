//! The SQL against a plain model, on both databases, with times of the test's own choosing.

#[path = "../../tests/server/folder.rs"]
mod folder;
mod matches;
#[path = "../../tests/server/postgres.rs"]
#[allow(dead_code, reason = "the server's tests use the rest")]
mod postgres;
mod profiles;
mod pruning;
mod ratings;

use std::collections::HashSet;
use std::time::SystemTime;

use super::*;
use crate::contest::CONTESTS;
use crate::contest::ranking::{Division, Leaderboard, Unranked};
use crate::game::results::{Figures, Held, Outcome, Record, Results};
use crate::protocol::{Claim, Event, GameId, Identity, Token};
use crate::rules::Dice;

const BOARD: Leaderboard = Leaderboard(CONTESTS[1], Division::Players);
const HOUR: Duration = Duration::from_secs(3600);

struct Rig {
    store: Arc<Store>,
    results: Arc<Results>,
    _writer: Writer,
}

impl Rig {
    async fn new(location: &str, keep: Keep) -> Rig {
        let (store, (results, queue)) =
            (Store::open(location.parse().unwrap()).await.unwrap(), Results::new(String::new()));
        Rig { _writer: Writer::start(store.clone(), queue, keep), store, results }
    }

    async fn write(&self, records: impl IntoIterator<Item = Record>) {
        self.submit(records.into_iter().map(|record| Outcome::Solo(Box::new(record)))).await;
    }

    async fn submit(&self, outcomes: impl IntoIterator<Item = Outcome>) {
        outcomes.into_iter().for_each(|outcome| self.results.submit(outcome));
        while self.results.waiting() > 0 {
            assert!(self.store.is_available());
            sleep(Duration::from_millis(5)).await;
        }
    }

    async fn claim<const N: usize>(&self, names: [&str; N]) -> [Identity; N] {
        let mut players = names.map(|name| Identity::unowned(name.parse().unwrap()));
        self.store.add_players(&players.map(|player| player.name)).await.unwrap().unwrap();
        for player in &mut players {
            player.claim = Claim::Player(self.store.player_named(player.name).await.unwrap().unwrap().0);
        }
        players
    }

    async fn top(&self, board: Leaderboard, period: Option<Duration>) -> Vec<GameId> {
        self.store.scores(board, period).await.unwrap().iter().map(|entry| entry.id).collect()
    }

    async fn execute(&self, sql: &'static str) {
        let run = async |connection: &mut AnyConnection| sqlx::raw_sql(sql).execute(connection).await;
        self.store.connections.lend(HOUR, run).await.unwrap();
    }

    /// How the database would find a first page of games.
    async fn plan(&self, page: &str, filters: &[&str]) -> String {
        let is_postgres = matches!(self.store.location, Location::Postgres(_));
        let (explain, column) = if is_postgres { ("EXPLAIN", 0) } else { ("EXPLAIN QUERY PLAN", 3) };
        let query = sqlx::query(sqlx::AssertSqlSafe(format!("{explain} {}", games::select(page).0)))
            .bind(i64::MAX)
            .bind("")
            .bind(5_i64);
        let query = filters.iter().fold(query, |query, &filter| query.bind(filter));
        let query = query.try_map(|row: sqlx::any::AnyRow| sqlx::Row::try_get::<String, _>(&row, column));
        self.store.request(Lane::Quick, async |connection| query.fetch_all(connection).await).await.unwrap().join("\n")
    }

    async fn all(&self) -> Vec<Entry> {
        self.store.games(Listing { limit: 1000, ..Listing::default() }).await.unwrap().0
    }
}

fn record(name: &str, score: u64, age: Duration) -> Record {
    Record {
        id: GameId::random(),
        identity: name.parse().ok().map(Identity::unowned),
        timed: false,
        setup: "rules=srs&seed=1".into(),
        figures: Figures { score, ms: score, ..Figures::default() },
        event: Event::GameOver,
        ended: SystemTime::now() - age,
        ranking: Ok(BOARD),
        token: None,
        inputs: Some(Vec::new()),
        ignored: None,
        _held: Held::default(),
    }
}

async fn on_both(keep: Keep, test: impl AsyncFn(Rig)) {
    let folder = folder::Folder::create();
    test(Rig::new(&folder.path("results.db"), keep).await).await;
    if let Some(postgres) = postgres::Postgres::start() {
        test(Rig::new(&postgres.url(), keep).await).await;
    }
}

#[tokio::test]
async fn each_period_shows_each_names_best_also_after_games_are_forgotten() {
    on_both(Keep::All, async |rig| {
        let mut dice = Dice::new(1);
        // In any order of time, as when servers catch up after an outage.
        let mut random = |number| {
            let name = format!("{}{}", ["a", "A"][dice.roll(2)], dice.roll(130));
            record(&name, dice.roll(1000) as u64 * 1000 + number, HOUR * dice.roll(300) as u32 + HOUR / 2)
        };
        let records: Vec<_> = (0..800).map(&mut random).collect();
        let mut model: Vec<_> = records
            .iter()
            .map(|game| (game.figures.score, game.id, game.identity.unwrap().name.key(), game.ended))
            .collect();
        model.sort_by_key(|game| std::cmp::Reverse(game.0));
        rig.write(records).await;
        for _ in 0..3 {
            for period in [None, Some(WEEK), Some(DAY)] {
                let recent = model.iter().filter(|game| period.is_none_or(|period| game.3.elapsed().unwrap() < period));
                let mut names = HashSet::new();
                let bests: Vec<_> = recent.filter(|game| names.insert(&game.2)).map(|game| game.1).take(100).collect();
                assert_eq!(rig.top(BOARD, period).await, bests);
            }
            let tenth = rig.store.standing(rig.top(BOARD, None).await[9]).await.unwrap().unwrap().ok().unwrap();
            assert_eq!((tenth.rank, tenth.best_game.is_none()), (10, true));
            for (_, id, ..) in model.drain(..20) {
                assert_eq!(rig.store.forget(&Target::Game(id)).await.unwrap(), 1);
            }
        }
    })
    .await;
}

#[tokio::test]
async fn the_least_time_wins_a_sprint_and_the_first_of_equal_games_keeps_its_place() {
    on_both(Keep::All, async |rig| {
        let sprint = Leaderboard(CONTESTS[2], Division::Scripts);
        let games =
            [("ada", 50, 400), ("bob", 50, 300), ("ada", 50, 200), ("eve", 40, 100), ("ada", 50, 2), ("eve", 45, 1)];
        let games = games.map(|(name, ms, hours)| Record { ranking: Ok(sprint), ..record(name, ms, HOUR * hours) });
        let ids = games.each_ref().map(|game| game.id);
        rig.write(games).await;
        assert_eq!(rig.top(sprint, None).await, [ids[3], ids[0], ids[1]]);
        assert_eq!(rig.top(sprint, Some(DAY)).await, [ids[5], ids[4]]);
        let slower = rig.store.standing(ids[5]).await.unwrap().unwrap().ok().unwrap();
        let best = slower.best_game.unwrap();
        assert_eq!((slower.rank, best.id, best.ms, best.rank), (1, ids[3].to_string(), 40, 1));
        let equal = rig.store.standing(ids[4]).await.unwrap().unwrap().ok().unwrap();
        assert_eq!((equal.rank, equal.best_game.map(|best| (best.id, best.rank))), (3, Some((ids[0].to_string(), 2))));
    })
    .await;
}

#[tokio::test]
async fn a_game_can_be_named_long_after_its_end() {
    on_both(Keep::All, async |rig| {
        let token = Token::random();
        let game = Record { token: Some(token), ..record("", 999, 2 * WEEK) };
        let id = game.id;
        rig.write([game]).await;
        assert!(matches!(rig.store.name(id, token, Identity::unowned("ada".parse().unwrap())).await, Ok(Naming::Done)));
        assert_eq!(rig.top(BOARD, None).await, [id]);
    })
    .await;
}

#[tokio::test]
async fn names_are_found_by_a_part_whatever_their_accents() {
    on_both(Keep::All, async |rig| {
        let names = ["Grace Hopper", "Disgrace", "JOSÉ MÜLLER", "Łukasz", "100%", "李雷", ""];
        rig.write(names.map(|name| record(name, 1, HOUR))).await;
        rig.write((0..12).map(|number| record(&format!("bot {number:02}"), 1, HOUR))).await;
        rig.write([record("José Müller", 1, Duration::ZERO)]).await;
        for (text, expected) in [
            ("grace", &["Grace Hopper", "Disgrace"][..]),
            ("Jose Muller", &["José Müller"]),
            ("müller jose", &["José Müller"]),
            ("lukasz", &["Łukasz"]),
            ("%", &["100%"]),
            ("雷", &["李雷"]),
            ("\0", &[]),
        ] {
            assert_eq!(rig.store.names_like(text).await.unwrap(), expected);
        }
        assert_eq!(
            rig.store.names_like("BOT").await.unwrap(),
            (0..10).map(|n| format!("bot {n:02}")).collect::<Vec<_>>()
        );
    })
    .await;
}

#[tokio::test]
async fn the_games_of_a_name_are_found_by_its_index() {
    on_both(Keep::All, async |rig| {
        // A planner is most tempted to go by time when one name has most of the games.
        rig.write((0..900).map(|number| record(if number % 300 == 0 { "ada" } else { "bot" }, 1, HOUR))).await;
        rig.execute("ANALYZE").await;
        for name in ["ada", "bot"] {
            let plan = rig.plan(games::PAGE_OF_NAME, &[name]).await;
            assert!(plan.contains("games_by_name") && !plan.contains("games_by_time"), "{plan}");
        }
    })
    .await;
}
