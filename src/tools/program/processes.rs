//! What a program and all that it has started are using. Only Linux tells, and elsewhere they seem to use nothing.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::time::Duration;

/// The state of a listening socket in `/proc/net/tcp`.
const LISTENING: &str = "0A";

/// The descendants of one process, as they are at each call.
#[derive(Clone, Copy)]
pub struct Processes {
    ancestor: Option<u32>,
}

impl Processes {
    pub(super) fn below(ancestor: Option<u32>) -> Processes {
        Processes { ancestor }
    }

    /// Those of every program that we have started.
    pub fn all() -> Processes {
        Processes::below(Some(std::process::id()))
    }

    /// Whether one has outlived its parent, and so has become the keeper's child beside the program.
    pub fn has_orphan(self) -> bool {
        self.ancestor.is_some_and(|keeper| children(keeper).len() > 1)
    }

    /// In bytes, resident or swapped out.
    pub fn memory(self) -> u64 {
        let kib = |line: &str| -> Option<u64> {
            line.strip_prefix("VmRSS:").or(line.strip_prefix("VmSwap:"))?.split_whitespace().next()?.parse().ok()
        };
        self.ids().into_iter().map(|id| read(id, "status").lines().filter_map(kib).sum::<u64>() << 10).sum()
    }

    /// The longest that one of them has been kept waiting for a core, in all.
    pub fn delay(self) -> Option<Duration> {
        let nanoseconds = |id| read(id, "schedstat").split(' ').nth(1)?.parse().ok();
        self.ids().into_iter().filter_map(nanoseconds).max().map(Duration::from_nanos)
    }

    /// The TCP ports on which they listen.
    pub fn ports(self) -> Vec<u16> {
        let descriptors = self.ids().into_iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/fd"))).flatten();
        let open: HashSet<_> = descriptors.flatten().flat_map(|entry| fs::read_link(entry.path())).collect();
        let own_port = |line: String| {
            let fields: Vec<_> = line.split_whitespace().collect();
            open.get(std::path::Path::new(&format!("socket:[{}]", fields.get(9)?)))?;
            u16::from_str_radix(fields.get(1)?.rsplit(':').next()?, 16).ok()
        };
        // Listeners come first, before what may be thousands of closed connections.
        let listeners = |table: File| {
            let lines = BufReader::new(table).lines().map_while(Result::ok).skip(1);
            lines.take_while(|line| line.split_whitespace().nth(3) == Some(LISTENING))
        };
        let tables = ["/proc/net/tcp", "/proc/net/tcp6"].into_iter().flat_map(File::open);
        tables.flat_map(listeners).filter_map(own_port).collect()
    }

    fn ids(self) -> Vec<u32> {
        let mut found = Vec::new();
        let mut waiting = self.ancestor.map(children).unwrap_or_default();
        while let Some(id) = waiting.pop() {
            waiting.extend(children(id));
            found.push(id);
        }
        found
    }
}

fn children(id: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let lists: String = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    lists.split_whitespace().flat_map(str::parse).collect()
}

/// Empty once the process has gone.
fn read(id: u32, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{file}")).unwrap_or_default()).into()
}
