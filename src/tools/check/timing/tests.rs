use super::*;
use crate::rules::Dice;

fn spread(spread: Millis) -> Noise {
    Noise { spread, load: 0 }
}

/// The arrivals of 7.5 s of ticks, each delayed by up to `jitter`.
fn arrivals(period: Millis, jitter: usize, seed: u64) -> Vec<Millis> {
    let mut dice = Dice::new(seed);
    (0..=7500 / period).map(|tick| tick * period + dice.roll(jitter + 1) as Millis).collect()
}

#[test]
fn jitter_neither_accuses_a_right_clock_nor_hides_a_wrong_one() {
    for seed in 0..500 {
        for period in [455, 500, 545] {
            assert!(!matches!(judge_beat(&arrivals(period, 400, seed), 0, spread(300)), Verdict::Wrong(_)));
        }
        assert_eq!(judge_beat(&arrivals(500, 100, seed), 0, spread(200)), Verdict::Right);
        for period in [350, 650, 1000] {
            assert!(matches!(judge_beat(&arrivals(period, 100, seed), 0, spread(200)), Verdict::Wrong(_)));
        }
    }
}

#[test]
fn a_stall_or_a_short_trial_accuses_nobody() {
    assert_eq!(judge_beat(&[0, 500, 1000, 4000, 4500, 5000], 5200, spread(0)), Verdict::Unsure);
    assert_eq!(judge_beat(&[0, 1000, 2000], 2000, spread(0)), Verdict::Unsure);
    assert_eq!(judge_beat(&[], 0, spread(0)), Verdict::Unsure);
    assert_eq!(judge_starts(&mut [100, 200], spread(0)), Verdict::Unsure);
}

#[test]
fn a_server_that_is_slow_to_answer_may_be_slow_to_tick() {
    let [busy, distant] = [[480, 500, 520], [180, 200, 220]].map(|mut trips| Noise::of(&mut trips, 170, 0).unwrap());
    assert_eq!(judge_beat(&arrivals(800, 0, 0), 0, busy), Verdict::Unsure);
    assert_eq!(judge_beat(&arrivals(800, 0, 0), 0, distant), Verdict::Wrong(800));
    let near_and_busy = Noise::of(&mut [90, 100, 110], 2, 0).unwrap();
    assert_eq!(judge_beat(&arrivals(650, 0, 0), 0, near_and_busy), Verdict::Unsure);
}

#[test]
fn a_server_that_answers_but_never_ticks_is_wrong() {
    assert_eq!(judge_beat(&[0], 7000, spread(200)), Verdict::Wrong(7000));
}
