//! Reads results, one or a page at a time, and their replays.

use std::ops::Not;

use serde::Serialize;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe, Row};

use super::sql::{parsed, rfc3339};
use super::{Lane, Store, Unavailable};
use crate::contest::ranking::Unranked;
use crate::protocol::replay::IgnoredWords;
use crate::protocol::{Event, GameId, Name};

/// A longer page is a download.
const MAX_QUICK_PAGE: usize = 100;

const PAGE: &str = "games WHERE (ended, id) < ($1, $2) ORDER BY ended DESC, id DESC LIMIT $3";
/// With `name_key = $4`, a planner may choose to go through all games by time. This order only the index of names has.
pub(super) const PAGE_OF_NAME: &str = "games WHERE name_key >= $4 AND (name_key, ended, id) < ($4, $1, $2) \
                                       ORDER BY name_key DESC, ended DESC, id DESC LIMIT $3";
/// `+ 0` keeps a planner from going through all games by time. The ids come first, so only they get their opponents.
pub(super) const PAGE_OF_MATCHES: &str = "games WHERE id IN ( \
         SELECT id FROM games WHERE match_id IN (SELECT id FROM matches WHERE party = $5 UNION SELECT $6) \
         AND ($4 = '' OR name_key = $4) AND (ended + 0, id) < ($1, $2) ORDER BY ended + 0 DESC, id DESC LIMIT $3) \
     ORDER BY ended + 0 DESC, id DESC";

/// One game's result. It serializes as the routes show it.
#[derive(Serialize)]
pub struct Entry {
    pub id: GameId,
    pub name: Option<String>,
    pub setup: String,
    pub event: Event,
    pub ms: u64,
    pub score: u64,
    pub lines: u32,
    pieces: u64,
    keys: u64,
    peak_keys: u64,
    /// Each by its name, or else by the id of its game.
    pub opponents: Vec<String>,
    ended: String,
    attack: u64,
    pub replay: bool,
    /// Its player chose the pieces, the board, the gravity or the level.
    arranged: bool,
    r#match: Option<String>,
    pub place: Option<i64>,
    pub party: Option<String>,
    pub round: Option<i64>,
    pub guest: bool,
    /// A game from before version 6 of the schema has neither of these, and a classic one has no `finesse`.
    presses: Option<i64>,
    finesse: Option<i64>,
    /// It is on a player's profile.
    #[serde(skip_serializing_if = "Not::not")]
    pub owned: bool,
    /// Those of `opponents` that are guests.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guest_opponents: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Change>,
    /// Its match goes on, so a rating may yet come.
    #[serde(skip)]
    pub is_undecided: bool,
    #[serde(skip)]
    pub ignored: Option<IgnoredWords>,
    #[serde(skip)]
    ended_micros: i64,
}

/// What a game did to its player's rating.
#[derive(Serialize)]
pub struct Change {
    pub before: i64,
    pub after: i64,
}

/// The place after a game in the list of all: when it ended, and its id.
type Cursor = (i64, GameId);

#[derive(Clone, Copy, Default)]
pub struct Listing {
    pub name: Option<Name>,
    pub party: Option<GameId>,
    pub match_id: Option<GameId>,
    pub after: Option<Cursor>,
    pub limit: usize,
}

impl Store {
    /// Packed inputs for about 100 KiB of a replay file.
    pub const SLICE_BYTES: usize = 8 << 10;

    /// Newest first, and where the next page starts if there is one.
    pub async fn games(&self, listing: Listing) -> Result<(Vec<Entry>, Option<Cursor>), Unavailable> {
        let Listing { name, party, match_id, after, limit } = listing;
        let page = match party.or(match_id) {
            Some(_) => PAGE_OF_MATCHES,
            None if name.is_some() => PAGE_OF_NAME,
            None => PAGE,
        };
        let (ended, id) = after.unwrap_or((i64::MAX, GameId::UNKNOWN));
        let query = sqlx::query(select(page))
            .bind(ended)
            .bind(id.to_string())
            .bind(limit as i64 + 1)
            .bind(name.map(|name| name.key()).unwrap_or_default())
            .bind(party.map(|id| id.to_string()))
            .bind(match_id.map(|id| id.to_string()));
        let mut games = self.entries(if limit > MAX_QUICK_PAGE { Lane::Bulk } else { Lane::Quick }, query).await?;
        let has_more = games.len() > limit;
        games.truncate(limit);
        let next = games.last().filter(|_| has_more).map(|last| (last.ended_micros, last.id));
        Ok((games, next))
    }

    pub async fn game(&self, id: GameId) -> Result<Option<Entry>, Unavailable> {
        Ok(self.entries(Lane::Quick, sqlx::query(select("games WHERE id = $1")).bind(id.to_string())).await?.pop())
    }

    /// The games in the replay file of this one, in the same order whichever of them is asked for.
    pub async fn replay_games(&self, game: &Entry) -> Result<Vec<Entry>, Unavailable> {
        let query = sqlx::query(select("games WHERE (id = $1 OR match_id = $2) AND inputs IS NOT NULL ORDER BY id"));
        self.entries(Lane::Quick, query.bind(game.id.to_string()).bind(&game.r#match)).await
    }

    /// The next slice of a game's packed inputs, after `offset` bytes. `None` if they have been removed.
    pub async fn inputs(&self, id: GameId, offset: usize) -> Result<Option<Vec<u8>>, Unavailable> {
        let query = sqlx::query_scalar("SELECT SUBSTR(inputs, $2, $3) FROM games WHERE id = $1 AND inputs IS NOT NULL");
        let query = query.bind(id.to_string()).bind(offset as i32 + 1).bind(Store::SLICE_BYTES as i32);
        // Most replays are one slice, and need not wait behind the long ones.
        let lane = if offset == 0 { Lane::Quick } else { Lane::Bulk };
        let slice: Option<Option<Vec<u8>>> =
            self.request(lane, async |connection| query.fetch_optional(connection).await).await?;
        // SQLite gives NULL for a slice of no bytes at all.
        Ok(slice.map(Option::unwrap_or_default))
    }

    /// Runs a query that [`select`] began.
    pub(super) async fn entries(
        &self,
        lane: Lane,
        query: Query<'static, Any, AnyArguments>,
    ) -> Result<Vec<Entry>, Unavailable> {
        self.request(lane, async |connection| query.try_map(entry).fetch_all(connection).await).await
    }
}

/// Opponents are looked up and not stored with each game, so that a name that is given or forgotten later shows
/// everywhere. No name holds a line break.
pub(super) fn select(from: &str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!(
        "SELECT games.id, games.ended, name, setup, event, ms, score, lines, pieces, keys, peak_keys, attack, match_id, \
             place, COALESCE(LENGTH(inputs), -1), unranked, ignored, \
             (SELECT party FROM matches WHERE matches.id = match_id), \
             (SELECT round FROM matches WHERE matches.id = match_id), \
             (SELECT STRING_AGG(COALESCE(other.name, other.id), '\n' ORDER BY other.id) FROM games AS other \
              WHERE other.match_id = games.match_id AND other.id <> games.id), \
             games.guest, (SELECT COUNT(*) FROM players WHERE players.name_key = games.name_key AND games.guest = 0), \
             (SELECT STRING_AGG(other.name, '\n' ORDER BY other.id) FROM games AS other \
              WHERE other.match_id = games.match_id AND other.id <> games.id AND other.guest = 1), \
             (SELECT rating_before FROM rating_changes WHERE rating_changes.id = games.id), \
             (SELECT rating_after FROM rating_changes WHERE rating_changes.id = games.id), \
             (SELECT COUNT(*) FROM matches WHERE matches.id = match_id AND matches.ended IS NULL), presses, finesse \
         FROM {from}"
    ))
}

pub(super) fn entry(row: AnyRow) -> sqlx::Result<Entry> {
    let number = |column: usize| row.try_get::<i64, _>(column).map(|number| number.max(0) as u64);
    let text = |column: usize| row.try_get::<Option<&str>, _>(column).map(Option::unwrap_or_default);
    Ok(Entry {
        id: parsed(&row, 0)?,
        ended_micros: row.try_get(1)?,
        ended: rfc3339(row.try_get(1)?),
        name: row.try_get(2)?,
        setup: row.try_get(3)?,
        event: parsed(&row, 4)?,
        ms: number(5)?,
        score: number(6)?,
        lines: number(7)? as u32,
        pieces: number(8)?,
        keys: number(9)?,
        peak_keys: number(10)?,
        attack: number(11)?,
        r#match: row.try_get(12)?,
        place: row.try_get(13)?,
        replay: row.try_get::<i64, _>(14)? >= 0,
        arranged: text(15)?.parse() == Ok(Unranked::Arranged),
        ignored: row.try_get::<Option<&str>, _>(16)?.and_then(|json| serde_json::from_str(json).ok()),
        party: row.try_get(17)?,
        round: row.try_get(18)?,
        opponents: text(19)?.lines().map(String::from).collect(),
        guest: number(20)? == 1,
        owned: number(21)? == 1,
        guest_opponents: text(22)?.lines().map(String::from).collect(),
        rating: Option::zip(row.try_get(23)?, row.try_get(24)?).map(|(before, after)| Change { before, after }),
        is_undecided: number(25)? == 1,
        presses: row.try_get(26)?,
        finesse: row.try_get(27)?,
    })
}
