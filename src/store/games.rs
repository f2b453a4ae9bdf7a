//! Reads results, one or a page at a time.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use sqlx::any::AnyRow;
use sqlx::{Any, AnyConnection, AssertSqlSafe, Row};

use super::labels::Label;
use super::{Lane, Store, Unavailable, micros, placeholders};
use crate::contest::ranking::Unranked;
use crate::game::results::Figures;
use crate::protocol::{Event, GameId, Name};

/// A longer page is a download.
const MAX_QUICK_PAGE: usize = 100;

/// What [`entry`] reads.
macro_rules! entry_columns {
    () => {
        "games.id, games.ended, name, setup, event, ms, score, lines, pieces, keys, peak_keys, attack, match_id, \
         place, COALESCE(LENGTH(inputs), -1), unranked, (SELECT party FROM matches WHERE matches.id = match_id), \
         (SELECT round FROM matches WHERE matches.id = match_id)"
    };
}
pub(super) use entry_columns;

const PAGE: &str = concat!(
    "SELECT ",
    entry_columns!(),
    " FROM games WHERE (ended, id) < ($1, $2) ORDER BY ended DESC, id DESC LIMIT $3"
);
/// With `name_key = $4`, a planner may choose to go through all games by time. This order only the index of names has.
pub(super) const PAGE_OF_NAME: &str = concat!(
    "SELECT ",
    entry_columns!(),
    " FROM games WHERE name_key >= $4 AND (name_key, ended, id) < ($4, $1, $2) \
      ORDER BY name_key DESC, ended DESC, id DESC LIMIT $3"
);

/// `+ 0` keeps a planner from going through all games by time.
pub(super) const PAGE_OF_PARTY: &str = concat!(
    "SELECT ",
    entry_columns!(),
    " FROM games WHERE match_id IN (SELECT id FROM matches WHERE party = $5) AND ($4 = '' OR name_key = $4) \
      AND (ended + 0, id) < ($1, $2) ORDER BY ended + 0 DESC, id DESC LIMIT $3"
);
const PAGE_OF_MATCH: &str = concat!(
    "SELECT ",
    entry_columns!(),
    " FROM games WHERE match_id = $5 AND ($4 = '' OR name_key = $4) \
      AND (ended + 0, id) < ($1, $2) ORDER BY ended + 0 DESC, id DESC LIMIT $3"
);

/// One game's result.
pub struct Entry {
    pub id: GameId,
    pub ended: SystemTime,
    pub name: Option<String>,
    pub setup: String,
    pub event: Event,
    pub figures: Figures,
    pub has_replay: bool,
    /// Its player chose the pieces, the board, the gravity or the level.
    pub is_arranged: bool,
    /// Each by its name, or else by the id of its game.
    pub opponents: Vec<String>,
    pub match_id: Option<String>,
    pub place: Option<i64>,
    pub party: Option<String>,
    pub round: Option<i64>,
}

/// The place after a game in the list of all.
#[derive(Clone, Copy)]
pub struct Cursor(i64, GameId);

#[derive(Clone, Copy)]
pub enum Group {
    Party(GameId),
    Match(GameId),
}

#[derive(Clone, Copy)]
pub struct Listing {
    pub name: Option<Name>,
    pub group: Option<Group>,
    pub after: Option<Cursor>,
    pub limit: usize,
}

impl Store {
    /// Newest first, and where the next page starts if there is one.
    pub async fn games(
        &self,
        Listing { name, group, after, limit }: Listing,
    ) -> Result<(Vec<Entry>, Option<Cursor>), Unavailable> {
        let Cursor(ended, id) = after.unwrap_or(Cursor(i64::MAX, GameId::UNKNOWN));
        let page = |sql| sqlx::query::<Any>(sql).bind(ended).bind(id.to_string()).bind(limit as i64 + 1);
        let name_key = name.map(|name| name.key()).unwrap_or_default();
        let query = match group {
            Some(Group::Party(party)) => page(PAGE_OF_PARTY).bind(name_key).bind(party.to_string()),
            Some(Group::Match(id)) => page(PAGE_OF_MATCH).bind(name_key).bind(id.to_string()),
            None if name.is_some() => page(PAGE_OF_NAME).bind(name_key),
            None => page(PAGE),
        };
        self.request(if limit > MAX_QUICK_PAGE { Lane::Bulk } else { Lane::Quick }, async |connection| {
            let mut games = query.try_map(entry).fetch_all(&mut *connection).await?;
            let has_more = games.len() > limit;
            games.truncate(limit);
            add_opponents(connection, &mut games).await?;
            let next = games.last().filter(|_| has_more).map(|last| Cursor(micros(last.ended), last.id));
            Ok((games, next))
        })
        .await
    }

    pub async fn game(&self, id: GameId) -> Result<Option<Entry>, Unavailable> {
        let query = sqlx::query(concat!("SELECT ", entry_columns!(), " FROM games WHERE id = $1")).bind(id.to_string());
        self.request(Lane::Quick, async |connection| {
            let mut game = query.try_map(entry).fetch_optional(&mut *connection).await?;
            add_opponents(connection, game.as_mut_slice()).await?;
            Ok(game)
        })
        .await
    }
}

pub(super) fn entry(row: AnyRow) -> sqlx::Result<Entry> {
    let number = |column: usize| row.try_get::<i64, _>(column).map(|number| number.max(0) as u64);
    let damaged = |what: &str| sqlx::Error::Decode(format!("a game's {what} is damaged").into());
    // RFC 3339 ends with the year 9999.
    let ended = Some(Duration::from_micros(number(1)?)).filter(|since| since.as_secs() < 253_402_300_800);
    Ok(Entry {
        id: row.try_get::<&str, _>(0)?.parse().map_err(|_| damaged("id"))?,
        ended: SystemTime::UNIX_EPOCH + ended.ok_or_else(|| damaged("time"))?,
        name: row.try_get(2)?,
        setup: row.try_get(3)?,
        event: Event::from_label(row.try_get(4)?).ok_or_else(|| damaged("event"))?,
        figures: Figures {
            ms: number(5)?,
            score: number(6)?,
            lines: number(7)? as u32,
            pieces: number(8)?,
            keys: number(9)?,
            peak_keys: number(10)?,
            attack: number(11)?,
        },
        match_id: row.try_get(12)?,
        place: row.try_get(13)?,
        party: row.try_get(16)?,
        round: row.try_get(17)?,
        has_replay: row.try_get::<i64, _>(14)? >= 0,
        is_arranged: row.try_get::<Option<&str>, _>(15)? == Some(Unranked::Arranged.label()),
        opponents: Vec::new(),
    })
}

/// They are looked up and not stored with each game, so that a name that is given or forgotten later shows everywhere.
async fn add_opponents(connection: &mut AnyConnection, games: &mut [Entry]) -> sqlx::Result<()> {
    let mut matches: Vec<_> = games.iter().filter_map(|game| game.match_id.as_deref()).collect();
    matches.sort_unstable();
    matches.dedup();
    if matches.is_empty() {
        return Ok(());
    }
    let sql =
        format!("SELECT match_id, id, name FROM games WHERE match_id IN ({}) ORDER BY id", placeholders(matches.len()));
    let query =
        matches.into_iter().fold(sqlx::query_as(AssertSqlSafe(sql)).persistent(false), |query, id| query.bind(id));
    let mut players: HashMap<String, Vec<(String, Option<String>)>> = HashMap::new();
    for (match_id, id, name) in query.fetch_all(connection).await? {
        players.entry(match_id).or_default().push((id, name));
    }
    for game in games {
        let (own, all) = (game.id.to_string(), game.match_id.as_ref().and_then(|id| players.get(id)));
        let others = all.into_iter().flatten().filter(|(id, _)| *id != own);
        game.opponents = others.map(|(id, name)| name.as_ref().unwrap_or(id).clone()).collect();
    }
    Ok(())
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Cursor, ()> {
        let (ended, id) = text.split_once('-').ok_or(())?;
        Ok(Cursor(ended.parse().map_err(drop)?, id.parse().map_err(drop)?))
    }
}
