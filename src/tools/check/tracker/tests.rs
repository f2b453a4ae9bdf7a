use super::*;

/// A game whose O has just appeared, and to which `keys` were sent at 1 s.
fn game(keys: &[Move]) -> Tracker {
    let mut tracker = Tracker::new(&at(4, 1));
    tracker.press(keys, 1000);
    tracker
}

fn at(x: i64, y: i64) -> Message {
    Message { live: Some([1, 0, x, y, 19 - y]), ..Message::default() }
}

fn causes(mut tracker: Tracker, messages: &[(i64, i64, Millis)]) -> String {
    messages.iter().for_each(|&(x, y, time)| tracker.receive(&at(x, y), time).unwrap());
    tracker.history.iter().map(|entry| entry.step.cause.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_tick_may_come_between_any_two_keys() {
    let tracker = game(&[Move::Left, Move::Right]);
    assert_eq!(causes(tracker, &[(3, 1, 1100), (3, 2, 1100), (4, 2, 1100)]), "left tick right");
}

#[test]
fn the_fall_that_comes_apart_from_the_replies_is_the_tick() {
    let early = game(&[Move::Down, Move::Down, Move::Left]);
    assert_eq!(causes(early, &[(4, 2, 1010), (4, 3, 1200), (4, 4, 1200), (3, 4, 1200)]), "tick down down left");

    let mut late = game(&[Move::Down, Move::Down]);
    late.press(&[Move::Left], 1600);
    assert_eq!(causes(late, &[(4, 2, 1010), (4, 3, 1010), (4, 4, 1500), (3, 4, 1610)]), "down down tick left");
}

#[test]
fn ticks_explain_neither_two_rows_at_once_nor_more_falls_than_there_was_time_for() {
    let mut tracker = game(&[]);
    assert_eq!(tracker.receive(&at(4, 3), 1000), Err(Unexplained::Values));
    assert_eq!(tracker.receive(&at(4, 2), 600), Ok(()));
    assert_eq!(tracker.receive(&at(4, 3), 700), Err(Unexplained::Ticks(2)));
}
