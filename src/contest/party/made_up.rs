//! The names that a party makes up.

use crate::protocol::{GameId, Level, Name};

const ADJECTIVES: [&str; 24] = [
    "Bold", "Brave", "Bright", "Calm", "Clever", "Cosmic", "Daring", "Eager", "Gentle", "Golden", "Happy", "Jolly",
    "Keen", "Kind", "Lively", "Lucky", "Merry", "Mighty", "Nimble", "Noble", "Quick", "Sunny", "Swift", "Wise",
];
const ANIMALS: [&str; 24] = [
    "Badger", "Bison", "Crane", "Dolphin", "Eagle", "Falcon", "Finch", "Fox", "Gecko", "Heron", "Koala", "Lemur",
    "Lion", "Llama", "Lynx", "Moose", "Otter", "Owl", "Panda", "Penguin", "Puffin", "Robin", "Tiger", "Zebra",
];
const PAIRS: usize = ADJECTIVES.len() * ANIMALS.len();
/// It has no factor in common with `PAIRS`, so the steps reach every pair. Each step changes both words.
const STRIDE: usize = 175;

pub fn numbered() -> impl Iterator<Item = Name> {
    (1..).filter_map(|number| format!("Player {number}").parse().ok())
}

/// Such as "Brave Otter". Each party starts at a pair of its own.
pub fn generated(party: GameId) -> impl Iterator<Item = Name> {
    let start = party.to_string().bytes().fold(0, |start, byte| (start * 31 + usize::from(byte)) % PAIRS);
    let pairs = (0..PAIRS).map(move |step| (start + step * STRIDE) % PAIRS);
    let words = pairs.map(|pair| format!("{} {}", ADJECTIVES[pair / ANIMALS.len()], ANIMALS[pair % ANIMALS.len()]));
    words.filter_map(|text| text.parse().ok()).chain(numbered())
}

pub fn of_bots(level: Level) -> impl Iterator<Item = Name> {
    let text = move |number| if number == 1 { format!("Bot ({level})") } else { format!("Bot {number} ({level})") };
    (1..).filter_map(move |number| text(number).parse().ok())
}
