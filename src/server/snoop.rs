//! `/snoop`: lists games and follows one.

use std::future::pending;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{self, ConnectInfo, Request};
use axum::response::Response;
use futures_util::StreamExt;
use futures_util::stream::FuturesOrdered;
use tokio_tungstenite::tungstenite::Message;
use tracing::{Span, field};

use super::App;
use super::refusal::Refusal;
use super::socket::{End, Socket};
use super::upgrade::{Purpose, Upgrade};
use crate::game::StateReceiver;
use crate::lobby::Throttle;
use crate::protocol::{Event, FromWatcher, GameId, State, ToWatcher};

/// Requests that may wait for other servers at once. Further ones stay unread until there is room.
const MAX_PENDING: usize = 16;
/// A list counts against `--max-rate` as one more message for this many ids.
const IDS_PER_MESSAGE: usize = 10;
/// What following a game counts as, for its whole state.
const FOLLOW_COST: u32 = 10;

pub async fn upgrade(
    extract::State(app): extract::State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
) -> Result<Response, Refusal> {
    let upgrade = Upgrade::check(&app, peer, request, Purpose::Watch)?;
    Span::current().record("watcher", field::display(GameId::random()));
    Ok(upgrade.spawn(|mut socket, shutdown| async move {
        if shutdown.run_until_cancelled(serve(&app, &mut socket)).await.is_none() {
            socket.end(End::Shutdown);
        }
        socket.close().await;
    }))
}

enum Answer {
    List(Vec<GameId>),
    Follow(StateReceiver),
    Error(&'static str),
}

type Followed = Option<Throttle<Option<State>>>;

async fn serve(app: &App, socket: &mut Socket) {
    let _counted = app.lobby.registry.count_watcher();
    // Answers keep the order of their requests, and the followed game flows while they are gathered.
    let mut answers = FuturesOrdered::new();
    let mut followed: Followed = None;
    while socket.ended().is_none() {
        // A watcher that is behind is sent nothing, and skips to the current state once it has caught up.
        let (keeping_up, has_room) = (!socket.is_behind(), answers.len() < MAX_PENDING);
        tokio::select! {
            biased;
            running = changed(&mut followed), if keeping_up => show(socket, &mut followed, running),
            Some(answer) = answers.next(), if keeping_up => match answer {
                Answer::List(ids) => {
                    socket.charge((ids.len() / IDS_PER_MESSAGE) as u32);
                    socket.send(&ToWatcher::Alive(ids));
                }
                Answer::Follow(receiver) => {
                    socket.charge(FOLLOW_COST);
                    followed = Some(Throttle::new(receiver));
                    show(socket, &mut followed, true);
                }
                Answer::Error(error) => socket.send(&ToWatcher::Error(error)),
            },
            message = socket.step(has_room) => {
                answers.extend(message.filter(|message| !message.is_pong()).map(|message| answer(app, message)));
            }
        }
    }
}

async fn answer(app: &App, message: Message) -> Answer {
    let request = message.to_text().ok().filter(|_| message.is_text()).and_then(FromWatcher::parse);
    match request {
        Some(FromWatcher::List) => {
            let games = app.lobby.registry.newest();
            Answer::List(games.into_iter().map(|(_, id)| id).collect())
        }
        Some(FromWatcher::Follow(id)) => {
            find(app, id).await.map_or(Answer::Error("no running game has this id"), Answer::Follow)
        }
        None => Answer::Error("send ? for the running games, or the id of one to watch it"),
    }
}

async fn find(app: &App, id: GameId) -> Option<StateReceiver> {
    let mut receiver = app.lobby.registry.watch(id)?;
    let state = (*receiver.wait_for(Option::is_some).await.ok()?)?;
    state.event.is_none().then_some(receiver)
}

async fn changed(followed: &mut Followed) -> bool {
    match followed {
        Some(states) => states.ready().await,
        None => pending().await,
    }
}

/// A game that is no longer `running` has vanished without a last word, as after a panic.
fn show(socket: &mut Socket, followed: &mut Followed, running: bool) {
    let latest = |state: &Option<State>| {
        state.map(|state| State { event: state.event.or((!running).then_some(Event::Left)), ..state })
    };
    let Some(update) = followed.as_mut().and_then(|states| states.update(latest)) else { return };
    if update.event.is_some() {
        *followed = None;
        socket.send_last(&ToWatcher::Update(&update));
    } else {
        socket.send(&ToWatcher::Update(&update));
    }
}
