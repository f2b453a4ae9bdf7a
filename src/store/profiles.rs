//! Reads a player's profile. No part of it costs more for a player with more games.

use std::collections::BTreeMap;

use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use super::games::{Change, Entry, entry, select};
use super::labels::{board_label, ladder_label};
use super::ratings::ShownRating;
use super::sql::rfc3339;
use super::{Lane, Store, Unavailable};
use crate::contest::CONTESTS;
use crate::contest::ranking::{Division, Leaderboard};
use crate::contest::rating::{LADDERS, Ladder, rules_name};
use crate::protocol::Name;

const MAX_HISTORY: i64 = 100;
const MAX_OPPONENTS: usize = 500;

/// With `board = $2`, a planner may choose to go through all games by time. This order only the index of boards has.
const RESULTS: &str = "SELECT id, ended, score, ms FROM games WHERE name_key = $1 AND board >= $2 AND board <= $2 \
                                  ORDER BY board DESC, ended DESC LIMIT $3";
/// `+ 0` keeps a planner from going through the whole board by merit.
const BEST: &str = "games WHERE id = (SELECT id FROM bests WHERE name_key = $1 AND board = $2 \
                    ORDER BY merit + 0 DESC, ended, id LIMIT 1)";
/// An opponent goes by its player's name of today, or else by the name in its last game.
const OPPONENTS: &str = "SELECT COALESCE(keyed.name_key, rival_key), COALESCE(keyed.name, named.name, ( \
             SELECT name FROM games WHERE games.name_key = rival_key AND guest = 0 ORDER BY ended DESC LIMIT 1)), \
         COALESCE(keyed.id, named.id), matches, wins \
     FROM (SELECT * FROM rivalries WHERE player = $1 AND name_key = $2 ORDER BY matches DESC LIMIT $3) AS met \
     LEFT JOIN players AS keyed ON keyed.id = rival AND rival_key = '' \
     LEFT JOIN players AS named ON named.name_key = rival_key";

/// It serializes as the route shows it.
#[derive(Serialize)]
pub struct Profile {
    name: String,
    games: i64,
    totals: Totals,
    bests: BTreeMap<&'static str, Divided<Best>>,
    ratings: BTreeMap<&'static str, Divided<Career>>,
    opponents: Vec<Opponent>,
}

#[derive(Serialize)]
struct Totals {
    ms: i64,
    lines: i64,
    pieces: i64,
    matches: i64,
    wins: i64,
}

/// What the player has done as a person, or else as a script. One who did both has the latter in `scripts`.
#[derive(Serialize)]
struct Divided<T> {
    #[serde(flatten)]
    part: T,
    by: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    scripts: Option<Box<Divided<T>>>,
}

#[derive(Serialize)]
struct Best {
    #[serde(flatten)]
    game: Entry,
    history: Vec<Past<Figures>>,
}

#[derive(Serialize)]
struct Career {
    #[serde(flatten)]
    rating: ShownRating,
    history: Vec<Past<Change>>,
}

#[derive(Serialize)]
struct Past<T> {
    id: String,
    ended: String,
    #[serde(flatten)]
    figures: T,
}

#[derive(Serialize)]
struct Figures {
    score: i64,
    ms: i64,
}

#[derive(Serialize)]
struct Opponent {
    name: String,
    owned: bool,
    wins: i64,
    losses: i64,
}

impl Store {
    /// `None` if nobody owns the name.
    pub async fn profile(&self, name: Name) -> Result<Option<Profile>, Unavailable> {
        let key = name.key();
        self.request(Lane::Quick, async |connection| {
            let owner = sqlx::query_as("SELECT id, name FROM players WHERE name_key = $1").bind(&key);
            let Some((player, name)) = owner.fetch_optional(&mut *connection).await? else { return Ok(None) };
            let (games, totals) = totals(connection, player, &key).await?;
            let opponents = opponents(connection, player, &key).await?;
            let (mut bests, mut ratings) = (BTreeMap::new(), BTreeMap::new());
            for division in [Division::Scripts, Division::Players] {
                for &contest in CONTESTS {
                    let best = best(connection, &key, Leaderboard(contest, division)).await?;
                    put_first(&mut bests, contest.name, division, best);
                }
                for ladder in LADDERS.into_iter().filter(|ladder| ladder.1 == division) {
                    put_first(&mut ratings, rules_name(ladder.0), division, career(connection, player, ladder).await?);
                }
            }
            Ok(Some(Profile { name, games, totals, bests, ratings, opponents }))
        })
        .await
    }
}

fn put_first<T>(all: &mut BTreeMap<&'static str, Divided<T>>, name: &'static str, by: Division, part: Option<T>) {
    let Some(part) = part else { return };
    let scripts = all.remove(name).map(Box::new);
    all.insert(name, Divided { part, by: by.into(), scripts });
}

async fn totals(connection: &mut AnyConnection, player: i64, key: &str) -> sqlx::Result<(i64, Totals)> {
    let tallies = sqlx::query(
        "SELECT games, ms, lines, pieces, matches, wins FROM tallies \
         WHERE player = $1 AND name_key = '' OR player = 0 AND name_key = $2",
    );
    let rows = tallies.bind(player).bind(key).fetch_all(connection).await?;
    let sum = |column: usize| rows.iter().map(|row| row.try_get::<i64, _>(column)).sum::<sqlx::Result<i64>>();
    Ok((sum(0)?, Totals { ms: sum(1)?, lines: sum(2)?, pieces: sum(3)?, matches: sum(4)?, wins: sum(5)? }))
}

async fn best(connection: &mut AnyConnection, key: &str, board: Leaderboard) -> sqlx::Result<Option<Best>> {
    let game = sqlx::query(select(BEST)).bind(key).bind(board_label(board)).try_map(entry);
    let Some(game) = game.fetch_optional(&mut *connection).await? else { return Ok(None) };
    let latest = sqlx::query_as(RESULTS).bind(key).bind(board_label(board)).bind(MAX_HISTORY);
    Ok(Some(Best { game, history: history(latest.fetch_all(connection).await?, |score, ms| Figures { score, ms }) }))
}

async fn career(connection: &mut AnyConnection, player: i64, ladder: Ladder) -> sqlx::Result<Option<Career>> {
    let rating = sqlx::query("SELECT rating, deviation, matches FROM ratings WHERE player = $1 AND ladder = $2");
    let rating = rating.bind(player).bind(ladder_label(ladder)).try_map(|row: AnyRow| ShownRating::read(&row));
    let Some(rating) = rating.fetch_optional(&mut *connection).await? else { return Ok(None) };
    let latest = sqlx::query_as(
        "SELECT id, ended, rating_before, rating_after FROM rating_changes WHERE player = $1 AND ladder = $2 \
         ORDER BY number DESC LIMIT $3",
    );
    let latest = latest.bind(player).bind(ladder_label(ladder)).bind(MAX_HISTORY).fetch_all(connection).await?;
    Ok(Some(Career { rating, history: history(latest, |before, after| Change { before, after }) }))
}

fn history<T>(newest_first: Vec<(String, i64, i64, i64)>, figures: impl Fn(i64, i64) -> T) -> Vec<Past<T>> {
    let past = |(id, ended, one, other)| Past { id, ended: rfc3339(ended), figures: figures(one, other) };
    newest_first.into_iter().rev().map(past).collect()
}

/// Those met most often come first. Either side may have played both with a key and before its claim.
async fn opponents(connection: &mut AnyConnection, player: i64, key: &str) -> sqlx::Result<Vec<Opponent>> {
    type Met = (String, Option<String>, Option<i64>, i64, i64);
    let mut by_key = BTreeMap::new();
    for (player, name_key) in [(player, ""), (0, key)] {
        let met = sqlx::query_as::<_, Met>(OPPONENTS).bind(player).bind(name_key).bind(MAX_OPPONENTS as i64);
        for (rival_key, name, owner, matches, wins) in met.fetch_all(&mut *connection).await? {
            let Some(name) = name.filter(|_| rival_key != key) else { continue };
            let sum = by_key.entry(rival_key).or_insert(Opponent { name, owned: owner.is_some(), wins: 0, losses: 0 });
            sum.wins += wins;
            sum.losses += matches - wins;
        }
    }
    let mut opponents: Vec<_> = by_key.into_values().collect();
    opponents.sort_by_key(|opponent| -(opponent.wins + opponent.losses));
    opponents.truncate(MAX_OPPONENTS);
    Ok(opponents)
}
