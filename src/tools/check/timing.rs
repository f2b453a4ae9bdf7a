//! Judges when ticks arrived. A verdict needs both the typical gap and the sum of all gaps to be wrong, and the sum by
//! more than the link and this machine can explain.

use super::tracker::TOLERANCE;
use crate::rules::Millis;
use crate::rules::classic::TICK;

/// With less than this, a wrong clock cannot be told from chance.
const SHORTEST_TRIAL: Millis = 2500;
const FEWEST_STARTS: usize = 5;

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

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Right,
    /// With the typical gap.
    Wrong(Millis),
    Unsure,
}

/// `times` are those of the first message and then of each tick. The server still answered at `last_heard`. `noise` is
/// the most by which one message may have been delayed more than another.
pub fn judge_beat(times: &[Millis], last_heard: Millis, noise: Millis) -> Verdict {
    let mut gaps: Vec<Millis> = times.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect();
    let overdue = times.last().map(|&last| last_heard.saturating_sub(last)).filter(|&gap| gap > TICK + TOLERANCE);
    gaps.extend(overdue);
    let (count, sum, margin) = (gaps.len() as Millis, gaps.iter().sum::<Millis>(), 2 * noise + TOLERANCE);
    let Some(typical) = median(&mut gaps).filter(|_| sum >= SHORTEST_TRIAL) else { return Verdict::Unsure };
    let slow = typical > TICK + TOLERANCE && sum > count * (TICK + TOLERANCE) + margin;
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
pub fn judge_starts(delays: &mut [Millis], noise: Millis) -> Verdict {
    let Some(typical) = median(delays).filter(|_| delays.len() >= FEWEST_STARTS) else { return Verdict::Unsure };
    match typical.abs_diff(TICK) {
        error if error > 2 * TOLERANCE + noise / 2 => Verdict::Wrong(typical),
        error if error <= 2 * TOLERANCE => Verdict::Right,
        _ => Verdict::Unsure,
    }
}

fn median(values: &mut [Millis]) -> Option<Millis> {
    values.sort_unstable();
    values.get(values.len().checked_sub(1)? / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Dice;

    /// The arrivals of 7.5 s of ticks, each delayed by up to `jitter`.
    fn arrivals(period: Millis, jitter: usize, seed: u64) -> Vec<Millis> {
        let mut dice = Dice::new(seed);
        (0..=7500 / period).map(|tick| tick * period + dice.roll(jitter + 1) as Millis).collect()
    }

    #[test]
    fn jitter_neither_accuses_a_right_clock_nor_hides_a_wrong_one() {
        for seed in 0..500 {
            for period in [455, 500, 545] {
                assert!(!matches!(judge_beat(&arrivals(period, 400, seed), 0, 300), Verdict::Wrong(_)));
            }
            assert_eq!(judge_beat(&arrivals(500, 100, seed), 0, 200), Verdict::Right);
            for period in [350, 650, 1000] {
                assert!(matches!(judge_beat(&arrivals(period, 100, seed), 0, 200), Verdict::Wrong(_)));
            }
        }
    }

    #[test]
    fn a_stall_or_a_short_trial_accuses_nobody() {
        assert_eq!(judge_beat(&[0, 500, 1000, 4000, 4500, 5000], 5200, 0), Verdict::Unsure);
        assert_eq!(judge_beat(&[0, 1000, 2000], 2000, 0), Verdict::Unsure);
        assert_eq!(judge_beat(&[], 0, 0), Verdict::Unsure);
        assert_eq!(judge_starts(&mut [100, 200], 0), Verdict::Unsure);
    }

    #[test]
    fn a_server_that_answers_but_never_ticks_is_wrong() {
        assert_eq!(judge_beat(&[0], 7000, 200), Verdict::Wrong(7000));
    }
}
