//! Closes the connections that a timed game has finished with, while the game goes on.

use std::collections::VecDeque;

use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tracing::Instrument;

use super::{Closing, Connection};

/// They take no share of `--max-connections`, so only this many wait for their client to hang up.
const MAX_WAITING: usize = 8;

/// Dropping a sender ends that wait.
#[derive(Default)]
pub struct Farewells(VecDeque<(JoinHandle<()>, oneshot::Sender<()>)>);

impl Farewells {
    pub fn close(&mut self, connection: Box<dyn Connection>, reason: Closing) {
        self.0.retain(|(task, _)| !task.is_finished());
        if self.0.len() == MAX_WAITING {
            self.0.pop_front();
        }
        let (closed, (patience, out_of_patience)) = (connection.close(reason), oneshot::channel());
        let farewell = async move {
            tokio::select! {
                // The close frame is written even if the wait was ended before this task first ran.
                biased;
                () = closed => {}
                _ = out_of_patience => {}
            }
        };
        self.0.push_back((tokio::spawn(farewell.in_current_span()), patience));
    }

    pub async fn finish(self) {
        for (task, _patience) in self.0 {
            let _ = task.await;
        }
    }
}
