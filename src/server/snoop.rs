//! `/snoop`: lists games and follows one.

use std::future::{pending, poll_fn};
use std::sync::Arc;
use std::task::Poll;

use axum::extract::{self, Request};
use axum::response::{Response, Result};
use tungstenite::Message;

use super::App;
use super::socket::Socket;
use super::upgrade::Upgrade;
use crate::game::StateReceiver;
use crate::protocol::{Event, FromWatcher, GameId, State, ToWatcher};

pub async fn upgrade(extract::State(app): extract::State<Arc<App>>, request: Request) -> Result<Response> {
    Ok(Upgrade::check(&app, request)?.spawn(async move |mut socket| {
        serve(&app, &mut socket).await;
        socket.close().await;
    }))
}

enum Input {
    Message(Message),
    CaughtUp,
    Gone,
}

async fn serve(app: &App, socket: &mut Socket) {
    let _attendance = app.registry.attend();
    let mut followed: Option<Followed> = None;
    loop {
        // A watcher that is behind is sent nothing, and skips to the current state once it has caught up.
        let behind = socket.is_behind();
        let input = poll_fn(|cx| match socket.poll_message(cx) {
            Poll::Pending if behind && !socket.is_behind() => Poll::Ready(Input::CaughtUp),
            polled => polled.map(|message| message.map_or(Input::Gone, Input::Message)),
        });
        tokio::select! {
            biased;
            input = input => match input {
                Input::Message(message) => answer(app, socket, &message, &mut followed).await,
                Input::CaughtUp => {}
                Input::Gone => return,
            },
            state = next_state(&mut followed), if !behind => show(socket, state, &mut followed),
        }
    }
}

struct Followed {
    window: StateReceiver,
    shown: Option<State>,
}

async fn answer(app: &App, socket: &mut Socket, message: &Message, followed: &mut Option<Followed>) {
    // Asking other servers takes time, and earlier replies should not wait for that.
    socket.flush_now();
    match message.to_text().ok().filter(|_| message.is_text()).and_then(FromWatcher::parse) {
        Some(FromWatcher::List) => {
            let mut games = app.registry.newest();
            if let Some(cluster) = &app.cluster {
                games = cluster.newest(games).await;
            }
            socket.send(&ToWatcher::Alive(games.into_iter().map(|(_, id)| id).collect()));
            // A list is a thousand times the size of the question, so each one waits its turn.
            tokio::task::yield_now().await;
        }
        Some(FromWatcher::Follow(id)) => match open(app, id).await {
            Some((window, state)) => {
                *followed = Some(Followed { window, shown: None });
                show(socket, state, followed);
            }
            None => socket.send(&ToWatcher::Error("no running game has this id")),
        },
        None => socket.send(&ToWatcher::Error("send ? for the running games, or the id of one to watch it")),
    }
}

async fn open(app: &App, id: GameId) -> Option<(StateReceiver, State)> {
    let mut window = match app.registry.watch(id) {
        Some(window) => window,
        None => app.cluster.as_ref()?.watch(id).await?,
    };
    let state = (*window.wait_for(Option::is_some).await.ok()?)?;
    state.event.is_none().then_some((window, state))
}

async fn next_state(followed: &mut Option<Followed>) -> State {
    let Some(Followed { window, shown: Some(shown) }) = followed else { return pending().await };
    match window.changed().await {
        Ok(()) => window.borrow_and_update().unwrap_or(*shown),
        // It vanished without a last word, as after a panic.
        Err(_) => State { event: Some(Event::Left), ..*shown },
    }
}

fn show(socket: &mut Socket, state: State, followed: &mut Option<Followed>) {
    if let Some(update) = followed.as_mut().and_then(|followed| state.since(followed.shown.replace(state).as_ref())) {
        socket.send(&update);
    }
    if state.event.is_some() {
        *followed = None;
    }
}
