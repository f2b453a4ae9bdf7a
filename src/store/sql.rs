//! What all queries share.

use std::str::FromStr;
use std::time::{Duration, SystemTime};

use sqlx::any::AnyRow;
use sqlx::{Any, AnyConnection, ColumnIndex, Connection, Row, Transaction};

/// Starts a transaction that other writers wait for. The one row of `totals` is their lock, and its value means nothing.
pub async fn begin_writing(connection: &mut AnyConnection) -> sqlx::Result<Transaction<'_, Any>> {
    let mut transaction = connection.begin().await?;
    sqlx::query("UPDATE totals SET games = games").execute(&mut *transaction).await?;
    Ok(transaction)
}

pub fn micros(time: SystemTime) -> i64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_micros() as i64
}

pub fn rfc3339(micros: i64) -> String {
    // It ends with the year 9999.
    let time = Duration::from_micros(micros.max(0) as u64).min(Duration::from_secs(253_402_300_799));
    humantime::format_rfc3339_millis(SystemTime::UNIX_EPOCH + time).to_string()
}

pub fn parsed<T: FromStr>(row: &AnyRow, column: impl ColumnIndex<AnyRow> + Copy) -> sqlx::Result<T> {
    let text: &str = row.try_get(column)?;
    text.parse().map_err(|_| sqlx::Error::Decode(format!("column {column:?} of a game is damaged").into()))
}
