//! Rates each match as it is written, and reads the ladders.

use std::collections::HashMap;

use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use super::labels::ladder_label;
use super::{Lane, Store, Unavailable};
use crate::contest::rating::{Contender, LADDERS, Ladder, Placed, Rating, is_provisional};
use crate::game::results::MatchResult;

/// `OFFSET` counts no deleted player, and the ids come first so that only they get their names.
const LADDER: &str = "SELECT rating, deviation, matches, name FROM ( \
         SELECT * FROM ratings WHERE ladder = $1 AND (SELECT id FROM players WHERE id = player) IS NOT NULL \
         ORDER BY rating DESC, player LIMIT $2 OFFSET $3) AS page \
     LEFT JOIN players ON players.id = page.player ORDER BY rating DESC, player";

/// It serializes as the routes show it.
#[derive(Serialize)]
pub struct ShownRating {
    pub rating: i64,
    deviation: i64,
    pub matches: i64,
    provisional: bool,
}

#[derive(Serialize)]
pub struct Rung {
    pub name: String,
    #[serde(flatten)]
    pub rating: ShownRating,
}

impl ShownRating {
    /// From the first three columns.
    pub(super) fn read(row: &AnyRow) -> sqlx::Result<ShownRating> {
        let (rating, matches) = (Rating { value: row.try_get(0)?, deviation: row.try_get(1)? }, row.try_get(2)?);
        let deviation = rating.deviation.round() as i64;
        Ok(ShownRating { rating: rating.rounded(), deviation, matches, provisional: is_provisional(matches) })
    }
}

impl Store {
    /// Best first, after the `skipped` best.
    pub async fn ladder(&self, ladder: Ladder, skipped: u32, limit: usize) -> Result<Vec<Rung>, Unavailable> {
        self.request(Lane::Quick, async |connection| rungs(connection, ladder, skipped, limit as i64).await).await
    }
}

/// Each rated player's rating on each of the [`LADDERS`].
pub(super) async fn by_name(connection: &mut AnyConnection) -> sqlx::Result<HashMap<String, [Option<i64>; 4]>> {
    let mut ratings = HashMap::<_, [_; 4]>::new();
    for (index, ladder) in LADDERS.into_iter().enumerate() {
        for rung in rungs(connection, ladder, 0, i64::MAX).await? {
            ratings.entry(rung.name).or_default()[index] = Some(rung.rating.rating);
        }
    }
    Ok(ratings)
}

async fn rungs(connection: &mut AnyConnection, ladder: Ladder, skipped: u32, limit: i64) -> sqlx::Result<Vec<Rung>> {
    let query = sqlx::query(LADDER).bind(ladder_label(ladder)).bind(limit).bind(i64::from(skipped));
    let query = query.try_map(|row: AnyRow| Ok(Rung { name: row.try_get(3)?, rating: ShownRating::read(&row)? }));
    query.fetch_all(connection).await
}

/// For the writer that has just decided the match. Writers take turns, so all servers rate in one order.
pub(super) async fn rate(connection: &mut AnyConnection, result: &MatchResult) -> sqlx::Result<()> {
    let label = |division| ladder_label(Ladder(result.terms.ruleset, division));
    let (mut games, mut seats) = (Vec::new(), Vec::new());
    for seat in &result.seats {
        let contender = seat.contender.filter(|contender| contender.counts_under(result.terms));
        let Some((contender, place)) = contender.zip(seat.place) else { continue };
        let rating = match contender {
            Contender::Bot(level) => Rating::of_bot(level),
            Contender::Player(player, division) => {
                let stored = sqlx::query_as("SELECT rating, deviation FROM ratings WHERE player = $1 AND ladder = $2");
                let stored = stored.bind(player.0).bind(label(division)).fetch_optional(&mut *connection).await?;
                stored.map_or(Rating::FIRST, |(value, deviation)| Rating { value, deviation })
            }
        };
        games.push(seat.game);
        seats.push(Placed { contender, place, rating });
    }
    for (game, seat) in games.iter().zip(&seats) {
        let (Contender::Player(player, division), Some(after)) = (seat.contender, seat.rating_after(&seats)) else {
            continue;
        };
        let update = sqlx::query_scalar(
            "INSERT INTO ratings (player, ladder, rating, deviation, matches) VALUES ($1, $2, $3, $4, 1) \
             ON CONFLICT (player, ladder) DO UPDATE SET rating = $3, deviation = $4, matches = ratings.matches + 1 \
             RETURNING matches",
        );
        let update = update.bind(player.0).bind(label(division)).bind(after.value).bind(after.deviation);
        let number: i64 = update.fetch_one(&mut *connection).await?;
        // A game that went ahead may have been forgotten since.
        let note = sqlx::query(
            "INSERT INTO rating_changes (id, player, ladder, number, ended, rating_before, rating_after) \
             SELECT id, player, $2, $3, ended, $4, $5 FROM games WHERE id = $1 AND player IS NOT NULL",
        );
        let note = note.bind(game.to_string()).bind(label(division)).bind(number);
        note.bind(seat.rating.rounded()).bind(after.rounded()).execute(&mut *connection).await?;
    }
    Ok(())
}
