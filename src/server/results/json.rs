//! A result as the routes show it.

use serde::Serialize;

use crate::contest::ranking::{Leaderboard, Unranked};
use crate::game::results::Figures;
use crate::protocol::{Event, GameId};
use crate::store::{BestGame, Entry, Label, Placing};

/// In the CSV file, `opponents` is one text.
#[derive(Serialize)]
pub struct GameJson<Opponents = Vec<String>> {
    id: GameId,
    name: Option<String>,
    setup: String,
    event: Event,
    ms: u64,
    score: u64,
    lines: u32,
    pieces: u64,
    keys: u64,
    peak_keys: u64,
    opponents: Opponents,
    ended: String,
    attack: u64,
    replay: bool,
    arranged: bool,
    r#match: Option<String>,
    place: Option<i64>,
    party: Option<String>,
    round: Option<i64>,
}

/// The keys of [`GameJson`], for a CSV file that has no rows to take them from.
pub const COLUMNS: &str = "id,name,setup,event,ms,score,lines,pieces,keys,peak_keys,opponents,ended,attack,replay,arranged,match,place,party,round";

impl<Opponents> GameJson<Opponents> {
    pub fn new(entry: Entry, opponents: Opponents) -> GameJson<Opponents> {
        let Entry { id, name, setup, event, has_replay: replay, is_arranged: arranged, .. } = entry;
        let Figures { ms, score, lines, pieces, keys, peak_keys, attack } = entry.figures;
        let ended = humantime::format_rfc3339_millis(entry.ended).to_string();
        GameJson {
            id,
            name,
            setup,
            event,
            ms,
            score,
            lines,
            pieces,
            keys,
            peak_keys,
            opponents,
            ended,
            attack,
            replay,
            arranged,
            r#match: entry.match_id,
            place: entry.place,
            party: entry.party,
            round: entry.round,
        }
    }
}

impl From<Entry> for GameJson {
    fn from(mut entry: Entry) -> GameJson {
        let opponents = std::mem::take(&mut entry.opponents);
        GameJson::new(entry, opponents)
    }
}

#[derive(Serialize)]
pub struct RankedGame {
    #[serde(flatten)]
    pub game: GameJson,
    #[serde(flatten)]
    pub ranking: Ranking,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    Standing {
        mode: &'static str,
        by: &'static str,
        rank: i64,
        best: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        best_game: Option<BestGame>,
    },
    Unranked(String),
}

impl From<Result<Placing, Unranked>> for Ranking {
    fn from(placing: Result<Placing, Unranked>) -> Ranking {
        match placing {
            Ok(Placing { board: Leaderboard(contest, division), rank, better }) => {
                let (mode, by) = (contest.name, division.label());
                Ranking::Standing { mode, by, rank, best: better.is_none(), best_game: better }
            }
            Err(cause) => Ranking::Unranked(cause.to_string()),
        }
    }
}
