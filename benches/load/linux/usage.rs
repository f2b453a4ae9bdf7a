//! What a process has used, from Linux's /proc.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use super::Result;

/// Nanoseconds on a CPU for each thread, user and kernel together.
pub struct CpuTimes(HashMap<OsString, u64>);

impl CpuTimes {
    pub fn read(pid: u32) -> Result<CpuTimes> {
        let mut times = HashMap::new();
        for thread in fs::read_dir(format!("/proc/{pid}/task"))? {
            let thread = thread?;
            // A thread may end between the listing and the read.
            if let Ok(text) = fs::read_to_string(thread.path().join("schedstat")) {
                times.insert(thread.file_name(), text.split(' ').next().unwrap_or("").parse()?);
            }
        }
        if times.is_empty() {
            return Err(format!("no schedstat for process {pid}").into());
        }
        Ok(CpuTimes(times))
    }

    /// Thread by thread, so that one that has ended does not take its whole past off the sum.
    pub fn since(&self, earlier: &CpuTimes) -> Duration {
        let spent = self.0.iter().map(|(thread, time)| time.saturating_sub(*earlier.0.get(thread).unwrap_or(&0)));
        Duration::from_nanos(spent.sum())
    }
}

/// Of all CPUs together: the clock ticks so far that a hypervisor gave to other guests, and all clock ticks.
pub fn stolen_and_total() -> Result<(f64, f64)> {
    let text = fs::read_to_string("/proc/stat")?;
    let ticks: Vec<f64> = text.split_whitespace().skip(1).take(8).map_while(|field| field.parse().ok()).collect();
    Ok((*ticks.get(7).ok_or("no steal time in /proc/stat")?, ticks.iter().sum()))
}

/// From `smaps_rollup`, which counts pages, where `status` only estimates.
pub fn resident_kib(pid: u32) -> Result<u64> {
    let text = fs::read_to_string(format!("/proc/{pid}/smaps_rollup"))?;
    let field = text.lines().find_map(|line| line.strip_prefix("Rss:")).ok_or("no Rss in smaps_rollup")?;
    Ok(field.trim_end_matches("kB").trim().parse()?)
}
