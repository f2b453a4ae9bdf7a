//! What a program has printed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

/// How much is kept, from the end.
const MAX_OUTPUT: usize = 256 << 10;

#[derive(Clone, Default)]
pub struct Output {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    printed: Arc<AtomicU64>,
    readers: TaskTracker,
}

impl Output {
    pub fn collect(&self, stream: Option<impl AsyncRead + Send + Unpin + 'static>) {
        let (Some(mut stream), bytes) = (stream, self.bytes.clone()) else { return };
        let printed = self.printed.clone();
        self.readers.spawn(async move {
            let mut chunk = vec![0; 16 << 10];
            while let Ok(count @ 1..) = stream.read(&mut chunk).await {
                printed.fetch_add(count as u64, Ordering::Relaxed);
                let mut bytes = bytes.lock();
                bytes.extend(&chunk[..count]);
                let excess = bytes.len().saturating_sub(MAX_OUTPUT);
                bytes.drain(..excess);
            }
        });
    }

    /// In bytes, with those that are no longer kept.
    pub fn printed(&self) -> u64 {
        self.printed.load(Ordering::Relaxed)
    }

    /// Waits a moment for what a program that has ended wrote last.
    pub async fn finish(self) -> Vec<u8> {
        self.readers.close();
        let _ = timeout(Duration::from_millis(200), self.readers.wait()).await;
        std::mem::take(&mut *self.bytes.lock()).into()
    }
}
