//! What long answers share. Once their status is sent, they can report a failure only by breaking off.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::store::Unavailable;

const PATIENCE: Duration = Duration::from_secs(60);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// Reads the next part of a download, and waits out a short outage of the database to do so.
pub async fn patiently<T, F>(read: impl Fn() -> F) -> Result<T, Unavailable>
where
    F: Future<Output = Result<T, Unavailable>>,
{
    let start = Instant::now();
    loop {
        match read().await {
            Err(Unavailable) if start.elapsed() < PATIENCE => sleep(RETRY_INTERVAL).await,
            answer => return answer,
        }
    }
}
