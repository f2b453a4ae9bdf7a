//! Judges when ticks arrived. A verdict needs both the typical gap and the sum of all gaps to be wrong, and the sum by
//! more than the link and this machine can explain.

use super::tracker::TOLERANCE;
use crate::rules::Millis;
use crate::rules::classic::TICK;

/// With less than this, a wrong clock cannot be told from chance.
const SHORTEST_TRIAL: Millis = 2500;
const FEWEST_STARTS: usize = 5;
/// A round trip beyond these two is put down to a busy server, and not to the link.
const SLOWEST_LINK: Millis = 250;
const USUAL_JITTER: Millis = 125;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trial {
    Idle,
    Keys,
    Locks,
    /// The first tick of games that start at different moments.
    Starts,
}

impl Trial {
    pub const ALL: [Trial; 4] = [Trial::Idle, Trial::Keys, Trial::Locks, Trial::Starts];

    pub fn words(self) -> &'static str {
        match self {
            Trial::Idle => "without keys",
            Trial::Keys => "while keys are pressed",
            Trial::Locks => "while pieces are dropped",
            Trial::Starts => "counted from a game's own start",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Noise {
    /// The most by which one message may have been delayed more than another.
    spread: Millis,
    /// How much longer every gap may be, because a busy server is late to each `sleep(0.5)`.
    load: Millis,
}

impl Noise {
    pub fn is_calm(self) -> bool {
        self.spread <= 2 * TOLERANCE
    }

    /// From the round trips of the trials, the best of the whole run, and this process's longest stall.
    pub fn of(round_trips: &mut [Millis], best: Millis, stall: Millis) -> Option<Noise> {
        // A short link has little jitter, so there any delay is the server's.
        let link = best.min(SLOWEST_LINK) + best.min(USUAL_JITTER);
        let queueing = median(round_trips)?.saturating_sub(link);
        Some(Noise { spread: (round_trips.last()? - round_trips.first()?).max(stall), load: 2 * queueing })
    }
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Right,
    /// With the typical gap.
    Wrong(Millis),
    Unsure,
}

/// `times` are those of the first message and then of each tick. The server still answered at `last_heard`.
pub fn judge_beat(times: &[Millis], last_heard: Millis, noise: Noise) -> Verdict {
    let mut gaps: Vec<Millis> = times.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect();
    let overdue = times.last().map(|&last| last_heard.saturating_sub(last)).filter(|&gap| gap > TICK + TOLERANCE);
    gaps.extend(overdue);
    let (count, sum, margin) = (gaps.len() as Millis, gaps.iter().sum::<Millis>(), 2 * noise.spread + TOLERANCE);
    let Some(typical) = median(&mut gaps).filter(|_| sum >= SHORTEST_TRIAL) else { return Verdict::Unsure };
    let longest = TICK + TOLERANCE + noise.load;
    let slow = typical > longest && sum > count * longest + margin;
    let fast = typical < TICK - TOLERANCE && sum + margin < count * (TICK - TOLERANCE);
    if slow || fast {
        Verdict::Wrong(typical)
    } else if (sum / count).abs_diff(TICK) <= TOLERANCE {
        Verdict::Right
    } else {
        Verdict::Unsure
    }
}

/// `delays` are the times from each game's first message to its first tick.
pub fn judge_starts(delays: &mut [Millis], noise: Noise) -> Verdict {
    let Some(typical) = median(delays).filter(|_| delays.len() >= FEWEST_STARTS) else { return Verdict::Unsure };
    match typical.abs_diff(TICK) {
        error if error > 2 * TOLERANCE + noise.spread / 2 + noise.load => Verdict::Wrong(typical),
        error if error <= 2 * TOLERANCE => Verdict::Right,
        _ => Verdict::Unsure,
    }
}

fn median(values: &mut [Millis]) -> Option<Millis> {
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}

#[cfg(test)]
mod tests;
