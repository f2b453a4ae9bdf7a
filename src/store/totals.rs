//! The one row that counts the games, and that writers lock to take turns.

use sqlx::{Any, AnyConnection, Connection, Transaction};

/// Starts a transaction that other writers wait for.
pub async fn begin_writing(connection: &mut AnyConnection) -> sqlx::Result<Transaction<'_, Any>> {
    let mut transaction = connection.begin().await?;
    add_to_total(&mut transaction, 0).await?;
    Ok(transaction)
}

/// Returns the new number of games.
pub async fn add_to_total(connection: &mut AnyConnection, games: i64) -> sqlx::Result<i64> {
    sqlx::query_scalar("UPDATE totals SET games = games + $1 RETURNING games").bind(games).fetch_one(connection).await
}
