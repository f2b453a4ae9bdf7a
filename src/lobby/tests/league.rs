//! Who plays under league terms, and that every kind of match keeps them.

use serde_json::Value;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::*;
use crate::bots::{Bot, Pilot};
use crate::engine::{Key, MatchTerms};
use crate::lobby::bookings::Booking;

pub async fn until(client: &mut Client, key: &str) -> (u128, Value) {
    loop {
        let (time, message) = client.timed().await;
        if message.get(key).is_some() {
            return (time, message);
        }
    }
}

/// Presses the keys, and gives all that has come until they are done.
async fn replies(client: &mut Client, keys: &[String]) -> Vec<Value> {
    keys.iter().for_each(|key| client.press(key));
    client.press("sync");
    let mut messages = Vec::new();
    while let (_, message) = client.timed().await
        && message.get("sync").is_none()
    {
        messages.push(message);
    }
    messages
}

fn last(messages: &[Value], key: &str) -> u64 {
    messages.iter().rev().find_map(|message| message[key].as_u64()).unwrap_or(0)
}

/// The attacker sends more than the cap in no time at all, and the victim locks one piece before the delay and one after.
pub async fn assert_delay_and_cap(mut attacker: Client, mut victim: Client) {
    let mut news = vec![until(&mut attacker, "live").await.1];
    let (start, first) = until(&mut victim, "live").await;
    assert_eq!([&news[0]["terms"], &first["terms"]], ["league"; 2]);
    let now = std::time::Instant::now();
    let (mut pilot, mut bot, mut sent) = (Pilot::new(now, ms(0)), Bot::new(Level::Hard, 1), 0);
    while sent <= 8 {
        news.into_iter().for_each(|message| pilot.see(&serde_json::from_value(message).unwrap(), now));
        pilot.follow(bot.choose(pilot.position().unwrap()));
        let keys: Vec<_> = pilot.keys().map(|key| Key::Move(key).to_string()).collect();
        news = replies(&mut attacker, &keys).await;
        let heard = replies(&mut victim, &[]).await;
        assert_eq!(last(&heard, "ready"), 0);
        sent = sent.max(last(&heard, "incoming"));
    }
    assert_eq!(last(&replies(&mut victim, &["drop".into()]).await, "garbage"), 0);
    let (time, message) = loop {
        let (time, message) = until(&mut victim, "ready").await;
        if message["ready"] != 0 {
            break (time, message);
        }
    };
    assert_eq!((time - start, &message["ready"]), (500, &json!(8)));
    let heard = replies(&mut victim, &["drop".into()]).await;
    assert_eq!(["garbage", "incoming", "ready"].map(|key| last(&heard, key)), [8, sent - 8, sent - 8]);
}

#[tokio::test(start_paused = true)]
async fn a_room_keeps_the_delay_and_the_cap() {
    let lobby = lobby();
    assert_delay_and_cap(request(&lobby, "room=r&rules=srs"), request(&lobby, "room=r&rules=srs&terms=league")).await;
}

#[tokio::test(start_paused = true)]
async fn a_booked_match_keeps_the_delay_and_the_cap() {
    let (lobby, mut entrants) = (lobby(), Vec::new());
    let [attacker, victim] = [next_id(), next_id()].map(|id| {
        let (lobby, (entrant, seating)) = (lobby.clone(), Entrant::player(id, None));
        entrants.push(entrant);
        let (admission, stop) = (Admission::to_booked_match(seating), CancellationToken::new());
        let (arrived, ended) = (oneshot::channel().0, oneshot::channel().0);
        let booking = Booking { admission, turns: None, pieces: u64::MAX, stop, arrived, ended };
        Client::spawn(async move |mut player| lobby.play_booked(booking, true, &mut player).await)
    });
    let terms = Terms { ruleset: Ruleset::Srs, kind: Some(MatchTerms::League), seed: Some(1), ..Terms::default() };
    lobby.runner.start_round(entrants, terms, None);
    assert_delay_and_cap(attacker, victim).await;
}

#[tokio::test(start_paused = true)]
async fn one_who_names_no_terms_takes_those_of_whoever_has_waited_longest() {
    let (none, plain, league) = ("", "&terms=plain", "&terms=league");
    for (arrivals, are_league) in [
        (&[none, none][..], &[false, false][..]),
        (&[none, plain], &[false, false]),
        (&[none, league], &[true, true]),
        (&[league, league], &[true, true]),
        (&[league, plain, none, none], &[true, false, true, false]),
        (&[plain, league, none, none], &[false, true, false, true]),
        (&[plain, league, league, plain], &[false, true, true, false]),
    ] {
        let (lobby, mut players) = (lobby(), Vec::new());
        for terms in arrivals {
            players.push(request(&lobby, &format!("room=r&rules=srs{terms}")));
            sleep(ms(1)).await;
        }
        for (player, &is_league) in players.iter_mut().zip(are_league) {
            let first = until(player, "live").await.1;
            assert_eq!(first.get("terms"), is_league.then_some(&json!("league")), "{arrivals:?}");
        }
    }
}
