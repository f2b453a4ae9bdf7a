//! Reads games: pages of results, and what a replay file holds.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row};

use super::labels::Label;
use super::{Store, Unavailable, micros, placeholders};
use crate::game::results::Figures;
use crate::protocol::{Event, GameId, Name};

/// What [`entry`] reads.
macro_rules! entry_columns {
    () => {
        "games.id, games.ended, name, setup, event, ms, score, lines, pieces, keys, peak_keys, attack, match_id, \
         players, COALESCE(LENGTH(inputs), -1)"
    };
}
pub(super) use entry_columns;

/// One game's result.
pub struct Entry {
    pub id: GameId,
    pub ended: SystemTime,
    pub name: Option<String>,
    pub setup: String,
    pub event: Event,
    pub figures: Figures,
    pub has_replay: bool,
    /// Each by its name, or else by the id of its game.
    pub opponents: Vec<String>,
    /// How many played the match. A result that has yet to come, or is gone, is missing from `opponents`.
    pub players: usize,
    match_id: Option<String>,
}

pub struct StoredGame {
    pub entry: Entry,
    pub inputs: Vec<u8>,
}

/// The place after a game in the list of all.
#[derive(Clone, Copy)]
pub struct Cursor(i64, GameId);

#[derive(Clone, Copy)]
pub struct Listing {
    pub name: Option<Name>,
    pub after: Option<Cursor>,
    pub limit: usize,
}

impl Store {
    /// Newest first, and where the next page starts if there is one.
    pub async fn games(
        &self,
        Listing { name, after, limit }: Listing,
    ) -> Result<(Vec<Entry>, Option<Cursor>), Unavailable> {
        macro_rules! page {
            ($condition:literal) => {
                sqlx::query(concat!(
                    "SELECT ",
                    entry_columns!(),
                    " FROM games WHERE (ended, id) < ($1, $2) ",
                    $condition,
                    " ORDER BY ended DESC, id DESC LIMIT $3"
                ))
            };
        }
        let Cursor(ended, id) = after.unwrap_or(Cursor(i64::MAX, GameId::UNKNOWN));
        let query = if name.is_some() { page!("AND name_key = $4") } else { page!("") };
        let query = query.bind(ended).bind(id.to_string()).bind(limit as i64 + 1);
        let query = name.iter().fold(query, |query, name| query.bind(name.key()));
        self.request(async |connection| {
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
        self.request(async |connection| {
            let mut game = query.try_map(entry).fetch_optional(&mut *connection).await?;
            add_opponents(connection, game.as_mut_slice()).await?;
            Ok(game)
        })
        .await
    }

    /// The ids of the games in the replay file of this one, in the same order whichever of them is asked for.
    pub async fn replay_ids(&self, game: &Entry) -> Result<Vec<String>, Unavailable> {
        let Some(match_id) = &game.match_id else { return Ok(vec![game.id.to_string()]) };
        let query = sqlx::query_scalar("SELECT id FROM games WHERE match_id = $1 AND inputs IS NOT NULL ORDER BY id");
        self.request(async |connection| query.bind(match_id).fetch_all(connection).await).await
    }

    pub async fn stored_game(&self, id: &str) -> Result<Option<StoredGame>, Unavailable> {
        let query = sqlx::query(concat!(
            "SELECT ",
            entry_columns!(),
            ", inputs FROM games WHERE id = $1 AND inputs IS NOT NULL"
        ));
        let read = |row: AnyRow| Ok(StoredGame { inputs: row.try_get("inputs")?, entry: entry(row)? });
        self.request(async |connection| query.bind(id).try_map(read).fetch_optional(connection).await).await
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
        players: number(13)? as usize,
        has_replay: row.try_get::<i64, _>(14)? >= 0,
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
