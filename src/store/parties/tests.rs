use super::*;
use crate::store::Location;

async fn keep(store: &Store, home: &str, state: Option<&str>, wanted: &[&str]) -> usize {
    let changed =
        Vec::from_iter(state.map(|state| SavedParty { code_hash: "c".into(), worth: 0, state: state.into() }));
    store.keep_parties(home, &changed, &wanted.iter().copied().collect()).await.unwrap().len()
}

#[tokio::test]
async fn a_party_is_free_once_its_home_no_longer_wants_it() {
    let store = Store::open(Location::Memory).await.unwrap();
    keep(&store, "first", Some("saved"), &["c"]).await;
    assert_eq!(store.claim_party("second", "c").await.unwrap(), None);
    keep(&store, "first", None, &[]).await;
    assert_eq!(keep(&store, "first", Some("late"), &["c"]).await, 0);
    assert_eq!(store.claim_party("second", "c").await.unwrap().as_deref(), Some("saved"));
}

#[tokio::test]
async fn a_lease_ends_only_if_its_beat_has_stood_still() {
    let store = Store::open(Location::Memory).await.unwrap();
    keep(&store, "first", Some("saved"), &["c"]).await;
    let (home, beat) = store.party_lease("c").await.unwrap().flatten().unwrap();
    for (seen, held) in [(beat - 1, Some((home.clone(), beat))), (beat, None)] {
        store.end_lease(&home, Some(seen)).await.unwrap();
        assert_eq!(store.party_lease("c").await.unwrap(), Some(held));
    }
}
