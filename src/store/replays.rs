//! Reads what a replay file holds. Inputs come in slices, so that a download holds little of them at a time.

use sqlx::Row;
use sqlx::any::AnyRow;

use super::games::{Entry, entry, entry_columns};
use super::{Lane, Store, Unavailable};
use crate::protocol::GameId;
use crate::protocol::replay::IgnoredWords;

impl Store {
    /// Packed inputs for about 100 KiB of the file.
    pub const SLICE_BYTES: usize = 8 << 10;

    /// The games in the replay file of this one, in the same order whichever of them is asked for.
    pub async fn replay_games(&self, game: &Entry) -> Result<Vec<(Entry, Option<IgnoredWords>)>, Unavailable> {
        let query = sqlx::query(concat!(
            "SELECT ",
            entry_columns!(),
            ", ignored FROM games WHERE (id = $1 OR match_id = $2) AND inputs IS NOT NULL ORDER BY id"
        ));
        let query = query.bind(game.id.to_string()).bind(&game.match_id);
        let read = |row: AnyRow| {
            let ignored = row.try_get::<Option<&str>, _>("ignored")?.and_then(|json| serde_json::from_str(json).ok());
            Ok((entry(row)?, ignored))
        };
        self.request(Lane::Quick, async |connection| query.try_map(read).fetch_all(connection).await).await
    }

    /// The next of a game's packed inputs, after `offset` bytes. `None` if they have been removed.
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
}
